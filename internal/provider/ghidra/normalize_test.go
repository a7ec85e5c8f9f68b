package ghidra

import (
	"context"
	"strings"
	"testing"

	"rea/internal/analysis"
)

const dataAt = 0x410120

// A listing is one function as Ghidra spells it. A line that ends in "*" refers to dataAt.
type listing []string

func (l listing) Instructions(context.Context, analysis.Range) (all []analysis.Instruction, _ error) {
	for i, line := range l {
		flow, text, _ := strings.Cut(strings.TrimSuffix(line, "*"), ": ")
		all = append(all, analysis.Instruction{Address: analysis.Address(i), Bytes: []byte{0}, Text: text, Flow: flow})
	}
	return all, nil
}

func (l listing) ReferencesFrom(_ context.Context, from analysis.Range) ([]analysis.Reference, error) {
	if !strings.HasSuffix(l[from.Start], "*") {
		return nil, nil
	}
	return []analysis.Reference{{From: from.Start, To: dataAt, Kind: analysis.Reads}}, nil
}

func (listing) Containing(context.Context, analysis.Address) (*analysis.Procedure, error) {
	return &analysis.Procedure{}, nil
}

func (listing) NameAt(context.Context, analysis.Address) (string, error) { return "", nil }

func TestNormalisingLeavesOutAddresses(t *testing.T) {
	cases := [][2]string{
		{"next: lui gp,0x2", "lui gp,@"},
		{"next: lui v1,0x41", "lui v1,@"},
		{"next: lui v1,0x7fff", "lui v1,0x7fff"},
		{"next: lw v0,-0x7fe4(gp)", "lw v0,@"},
		{"next: _addiu a0,v0,0x8c0", "_addiu a0,v0,@"},
		{"next: addiu a1,a1,0x8c0", "addiu a1,a1,0x8c0"},
		{"branch: beq v0,zero,0x00400780", "beq v0,zero,@"},
		{"call: call std::map<int,int>::at", "call @"},
		{"next: mov eax,dword ptr [0x00410120]*", "mov eax,dword ptr [@]"},
		{"next: ldr d0,[x1, #0x120]*", "ldr d0,[x1]"},
	}
	var code listing
	for _, c := range cases {
		code = append(code, c[0])
	}
	n := normalizer{source: code, segments: []analysis.Region{{Range: analysis.Range{Start: 0x400000, End: 0x420000}}}}
	got, err := n.normalize(t.Context(), []analysis.Range{{}})
	if err != nil {
		t.Fatal(err)
	}
	for i, in := range got[0] {
		if in.Text != cases[i][1] {
			t.Errorf("%s became %s, want %s", cases[i][0], in.Text, cases[i][1])
		}
	}
	if throughTable, double := got[0][3], got[0][9]; throughTable.DataSize != 0 || double.DataSize != 8 {
		t.Errorf("they read %d and %d bytes", throughTable.DataSize, double.DataSize)
	}
}
