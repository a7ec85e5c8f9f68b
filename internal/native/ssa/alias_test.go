package ssa_test

import (
	"testing"

	"rea/internal/base/binread"
	"rea/internal/native/nativetest"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
)

// AArch64 stores its instructions in one order, whichever its data has.
func TestPartsOfMemoryFollowTheByteOrder(t *testing.T) {
	for _, c := range []struct {
		name        string
		code        nativetest.Source
		little, big string
	}{
		{"a narrowed load", arm64(`
			02 00 40 f9 ; ldr x2, [x0]
			22 00 00 b9 ; str w2, [x1]
			c0 03 5f d6 ; ret`),
			"Load4(p0)", "Load4(Add8(p0, 4))"},
		{"a part of a cell", arm64(`
			e0 0f 1f f8 ; str x0, [sp, #-16]!
			e2 07 41 b8 ; ldr w2, [sp], #16
			22 00 00 b9 ; str w2, [x1]
			c0 03 5f d6 ; ret`),
			"Store4(p1, p0)", "Store4(p1, Extract4[4](p0))"},
		{"a split store", arm64(`
			20 00 27 1e ; fmov s0, w1
			40 1c 0c 4e ; mov v0.s[1], w2
			00 00 00 fd ; str d0, [x0]
			c0 03 5f d6 ; ret`),
			"Store4(p0, p1)", "Store4(p0, p2)"},
		{"a split load", arm64(`
			05 00 40 fd ; ldr d5, [x0]
			a2 3c 0c 0e ; mov w2, v5.s[1]
			22 00 00 b9 ; str w2, [x1]
			c0 03 5f d6 ; ret`),
			"Load4(Add8(p0, 4))", "Load4(p0)"},
		{"a string", arm64(`
			21 4c 8c d2 ; mov x1, #0x6261
			61 8c ac f2 ; movk x1, #0x6463, lsl #16
			a1 cc cc f2 ; movk x1, #0x6665, lsl #32
			e1 0c ed f2 ; movk x1, #0x6867, lsl #48
			01 00 00 f9 ; str x1, [x0]
			c0 03 5f d6 ; ret`),
			"abcdefgh", "hgfedcba"},
	} {
		for order, want := range map[binread.Order]string{binread.LittleEndian: c.little, binread.BigEndian: c.big} {
			img := nativetest.Image(t, c.code)
			img.Order = order
			p, err := program.Analyze(t.Context(), img)
			if err != nil {
				t.Fatal(err)
			}
			if got := text(nativetest.SSAOf(t, p, ssa.Passes)); !holds(got, want) {
				t.Errorf("%s: want %s in\n%s", c.name, want, got)
			}
		}
	}
}
