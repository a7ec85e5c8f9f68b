package decomp_test

import (
	"strings"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/decomp"
	"rea/internal/native/nativetest"
	"rea/internal/native/program"
)

func TestMicrosoftsNameOfAMethodPlacesItsObjectAndSaysWhatItPops(t *testing.T) {
	source := nativetest.One(image.X86, `
		8b 4c 24 04       ; mov ecx, [esp+4]
		6a 07             ; push 7
		ff 15 00 40 40 00 ; call [0x404000]
		03 44 24 08       ; add eax, [esp+8]
		c3                ; ret`)
	source.Imports = []string{"?read@Meter@@QAEHH@Z"}
	img := nativetest.Image(t, source)
	img.Format = image.PE
	p, err := program.Analyze(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	if code := (binary{t, decomp.New(p)}).code("f"); !strings.Contains(code, "(a1, 7) + a2;\n") {
		t.Errorf("got\n%s", code)
	}
}

func TestFurtherArgumentsAreShownOnlyWhereTheyMayBe(t *testing.T) {
	check(t, []example{
		{"a jump through a pointer", "return (*a1)(a1, more_args);", `
			ff 27 ; jmp [rdi]`},
		{"a callback after another call", "return (*a1)(a1);", `
			53                   ; push rbx
			48 89 fb             ; mov rbx, rdi
			bf 00 20 40 00       ; mov edi, 0x402000
			ff 14 25 00 40 40 00 ; call [0x404000]
			48 89 df             ; mov rdi, rbx
			5b                   ; pop rbx
			ff 27                ; jmp [rdi]`},
	})
}
