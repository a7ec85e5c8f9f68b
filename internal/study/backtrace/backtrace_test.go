package backtrace

import (
	"context"
	"testing"

	"rea/internal/analysis"
	"rea/internal/live/crash"
)

// madeUp has one function, f, of three instructions at 0x1100. The second has no token of its own.
type madeUp struct{ analysis.Program }

var body = analysis.Range{Start: 0x1100, End: 0x110c}

func (madeUp) Header() analysis.Header { return analysis.Header{Architecture: "x86_64"} }

func (madeUp) Lookup(_ context.Context, name string) ([]analysis.Address, error) {
	return map[string][]analysis.Address{"f": {body.Start}}[name], nil
}

func (madeUp) Containing(_ context.Context, at analysis.Address) (*analysis.Procedure, error) {
	if !body.Contains(at) {
		return nil, nil
	}
	return &analysis.Procedure{Entry: body.Start, Name: "f"}, nil
}

func (madeUp) Blocks(context.Context, analysis.Address) ([]analysis.Block, error) {
	return []analysis.Block{{Range: body}}, nil
}

func (madeUp) Instructions(context.Context, analysis.Range) (all []analysis.Instruction, err error) {
	for at := body.Start; at < body.End; at += 4 {
		all = append(all, analysis.Instruction{Address: at, Bytes: make([]byte, 4)})
	}
	return all, nil
}

func (madeUp) Decompile(context.Context, analysis.Address) (*analysis.Pseudocode, error) {
	return &analysis.Pseudocode{
		Signature: "void f(void)", Code: "void f(void) {\n  g = 1;\n  abort();\n}\n",
		Mentions: []analysis.Mention{{Line: 0, Address: 0x1100}, {Line: 1, Address: 0x1100}, {Line: 2, Address: 0x1108}},
	}, nil
}

func TestAFrameIsPlaced(t *testing.T) {
	program := analysis.Bind(madeUp{})
	for name, c := range map[string]struct {
		frame crash.Mention
		want  Placed
	}{
		"a name and an offset":  {crash.Mention{Symbol: "f", Offset: new(uint64(4))}, Placed{0x1104, true}},
		"under GDB":             {crash.Mention{Address: new(uint64(0x555555555108))}, Placed{0x1108, true}},
		"at a random address":   {crash.Mention{Symbol: "f", Address: new(uint64(0x7f00aaaa7104))}, Placed{0x1104, true}},
		"after the last call":   {crash.Mention{Offset: new(uint64(0x110c)), Returns: true}, Placed{0x110c, true}},
		"only by its name":      {crash.Mention{Symbol: "f"}, Placed{0x1100, false}},
		"outside all functions": {crash.Mention{Address: new(uint64(0x9000))}, Placed{}},
	} {
		if got, found := Place(t.Context(), &program, c.frame, nil); got != c.want || found != (c.want != Placed{}) {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAnAddressGetsItsInstructionAndLine(t *testing.T) {
	program := analysis.Bind(madeUp{})
	for _, c := range []struct {
		at      analysis.Address
		returns bool
		start   analysis.Address
		line    int
	}{
		{0x1100, false, 0x1100, 2},
		{0x1105, false, 0x1104, 3},
		{0x110c, true, 0x1108, 3},
	} {
		if got := SiteAt(t.Context(), &program, c.at, c.returns); got.Address != c.start || got.Line != c.line {
			t.Errorf("%s: %+v, want line %d at %s", c.at, got, c.line, c.start)
		}
	}
}
