package ssa_test

import (
	"slices"
	"testing"

	"rea/internal/native/nativetest"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
)

func TestAnExportedFunctionFillsItsResult(t *testing.T) {
	code := arm64(`
		00 01 00 f9 ; str x0, [x8]
		01 09 00 f9 ; str x1, [x8, #16]
		c0 03 5f d6 ; ret`)
	if size := resultSize(t, code, true); size != 24 {
		t.Errorf("the result has %d bytes, want 24", size)
	}
	if size := resultSize(t, code, false); size != 0 {
		t.Errorf("a private function has a result of %d bytes", size)
	}
}

func TestRoomInX8IsAResult(t *testing.T) {
	code := arm64(`
		fd 7b bd a9 ; stp x29, x30, [sp, #-48]!
		e8 43 00 91 ; add x8, sp, #16
		09 00 88 d2 ; mov x9, #0x4000
		09 08 a0 f2 ; movk x9, #0x40, lsl #16
		29 01 40 f9 ; ldr x9, [x9]
		20 01 3f d6 ; blr x9
		e0 0f 40 f9 ; ldr x0, [sp, #24]
		fd 7b c3 a8 ; ldp x29, x30, [sp], #48
		c0 03 5f d6 ; ret`)
	code = importing(code, "mystery")
	gives(t, "sizeGuessedResults", code, "gives 32 bytes")
}

// resultSize returns the size of the struct that the function returns in memory after all passes, or 0.
func resultSize(t *testing.T, source nativetest.Source, exported bool) int {
	t.Helper()
	img := nativetest.Image(t, source)
	img.Symbols[0].Exported = exported
	p, err := program.Analyze(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	f := nativetest.SSAOf(t, p, ssa.Passes)
	at := slices.IndexFunc(f.Params, proto.Scalar.IsResultAddress)
	if at < 0 {
		return 0
	}
	return f.Params[at].Whole.Size
}
