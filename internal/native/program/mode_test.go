package program

import (
	"fmt"
	"strings"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// toyListing is both the source of the toy program and what discovery must find in it.
const toyListing = `entry
 100 callx.w 120
 104 call.w 140
 108 return.w 0
sub_120
 120 above2.n 130
 122 dispatch.n 800
 124 set.n 7
 126 return.n 0
 128 set.n 8
 12a return.n 0
 12c set.n 9
 12e return.n 0
 130 return.n 0
sub_140
 140 above2.w 14c
 144 flip.w 0
 148 set.n 1
 14a flip.n 0
 14c set.w 5
 150 jumpx.w 154
 154 return.n 0
named
 160 set.n 2
 162 return.n 0
sub_170
 170 set.w 3
 174 return.w 0
sub_180
 180 set.n 4
 182 return.n 0
`

func toyImage(order binread.Order) *image.Image {
	const codeAt, dataAt = 0x100, 0x800
	code := make([]byte, 0x90)
	for line := range strings.Lines(toyListing) {
		var pc, operand uint64
		var mnemonic string
		if n, _ := fmt.Sscanf(line, " %x %s %x", &pc, &mnemonic, &operand); n < 3 {
			continue
		}
		for op, name := range toyNames {
			for mode, suffix := range []string{".w", ".n"} {
				if mnemonic == name+suffix {
					copy(code[pc-codeAt:], toyEncode(arch.State{Mode: arch.Mode(mode), Order: order}, toyOpcode(op), operand))
				}
			}
		}
	}
	// A jump table, then pointers to two functions that nothing calls.
	words := []uint64{0x125, 0x129, 0x12d, 0, 0x170, 0x181}
	data := make([]byte, 4*len(words))
	for i, word := range words {
		order.Put(data[4*i:][:4], word)
	}
	codeEnd, dataEnd := codeAt+uint64(len(code)), dataAt+uint64(len(data))
	return &image.Image{
		Format: image.Raw, PointerSize: 4, Order: order, Base: codeAt, Entry: codeAt,
		Segments: []image.Segment{{Start: codeAt, End: codeEnd, Data: code}, {Start: dataAt, End: dataEnd, Data: data}},
		Sections: []image.Section{{Start: codeAt, End: codeEnd, Code: true}, {Start: dataAt, End: dataEnd, Constant: true}},
		Symbols:  []image.Symbol{{Name: "named", Address: 0x161, Size: 4, Kind: image.Function}},
	}
}

func analyzeToy(t *testing.T, order binread.Order) *Program {
	t.Helper()
	p, err := discover(t.Context(), newProgram(toyImage(order), toy{}, toyPlatform))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestDiscoveryCarriesModeAndByteOrder(t *testing.T) {
	for name, order := range map[string]binread.Order{"little": binread.LittleEndian, "big": binread.BigEndian} {
		t.Run(name, func(t *testing.T) {
			p := analyzeToy(t, order)
			var listing strings.Builder
			for _, f := range p.Functions() {
				fmt.Fprintln(&listing, f.Name())
				for _, b := range f.Blocks() {
					for w := b.Walk(); w.Decode(); {
						fmt.Fprintf(&listing, " %x %s\n", w.PC, w.Text(nil))
						if alone := p.Code.Text(w.PC, nil); alone != w.Text(nil) {
							t.Errorf("by its address alone, %#x is %q", w.PC, alone)
						}
					}
				}
			}
			if listing.String() != toyListing {
				t.Errorf("found\n%s", &listing)
			}
			if f := p.FunctionAt(0x180); !f.Exists() || f.Mode() != narrow || !f.AddressTaken() {
				t.Error("a pointer did not give its function's mode")
			}
			if refs := p.ReferencesTo(0x180, 0x181); len(refs) != 1 || refs[0].From != 0x814 {
				t.Errorf("the pointer to 0x180 is listed as %+v", refs)
			}
			if address, _ := p.Lookup("named"); address != 0x160 {
				t.Errorf("named is at %#x", address)
			}
		})
	}
}

func TestLiftingCarriesTheMode(t *testing.T) {
	p := analyzeToy(t, binread.BigEndian)
	var b ir.Builder
	var got []arch.Place
	for w := p.FunctionAt(0x140).BlockHolding(0x144).Walk(); w.Lift(&b); {
		got = append(got, w.Place())
	}
	if want := "[{324 0} {328 1} {330 1}]"; fmt.Sprint(got) != want {
		t.Errorf("lifted %v, want %s", got, want)
	}
}

func TestWalkingDoesNotAllocate(t *testing.T) {
	p := analyzeToy(t, binread.LittleEndian)
	var builder ir.Builder
	edges := 0
	allocations := testing.AllocsPerRun(3, func() {
		for _, f := range p.Functions() {
			for _, b := range f.Blocks() {
				edges += len(b.Succs()) + len(f.Name())
				for w := b.Walk(); w.Decode(); {
				}
				builder.Reset()
				for w := p.Code.Range(b.Start(), b.End()); w.Lift(&builder); {
				}
			}
		}
	})
	if allocations > 0 || edges == 0 {
		t.Errorf("%v allocations for %d edges", allocations, edges)
	}
}
