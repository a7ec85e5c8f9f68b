package program_test

import (
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/nativetest"
)

func TestSetjmpIsKnownByWhereItStoresRegisters(t *testing.T) {
	p := nativetest.Program(t, nativetest.Source{CPU: image.X8664, Functions: []nativetest.Function{
		{Name: "entry", Code: `
			31 f6          ; xor esi, esi
			e9 f9 00 00 00 ; jmp saves`},
		{Name: "saves", Code: `
			48 89 1f    ; mov [rdi], rbx
			4c 89 67 10 ; mov [rdi+16], r12
			4c 89 6f 18 ; mov [rdi+24], r13
			c3          ; ret`},
		{Name: "ordinary", Code: `
			53 41 54 41 55 ; push rbx, r12 and r13
			41 5d 41 5c 5b ; pop them
			c3             ; ret`},
	}})
	for i, want := range []bool{true, true, false} {
		if fn := p.Function(i); fn.SavesContext() != want {
			t.Errorf("%s: want %v", fn.Name(), want)
		}
	}
}
