package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/infer"
	"rea/internal/native/nativetest"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// An example is a function for x86-64, and the types of its parameters. It may call strlen through [0x404000].
type example struct{ name, want, code string }

// check infers each example's types. first, unless nil, is the declared type of the first parameter.
func check(t *testing.T, first *ctype.Type, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			source := nativetest.One(image.X8664, e.code)
			source.Imports = []string{"strlen"}
			f := nativetest.SSA(t, source, ssa.Passes)
			declared := func(v *ssa.Value) *ctype.Type {
				if v == f.Param(0) {
					return first
				}
				return nil
			}
			types := infer.New(f, infer.Facts{Declared: declared, IsText: func(*ssa.Value) bool { return false }, Tag: "s"})
			var params []string
			for i := range f.Params {
				params = append(params, spell(types.Of(f.Param(i))))
			}
			if got := strings.Join(params, ", "); got != e.want {
				t.Errorf("got %s, want %s, for\n%v", got, e.want, f)
			}
		})
	}
}

// spell writes a pointer to an inferred struct as its fields by offset, and its size.
func spell(t *ctype.Type) string {
	if t.Kind != ctype.Pointer || t.Elem.Kind != ctype.Struct {
		return t.String()
	}
	var fields []string
	for _, f := range t.Elem.Fields {
		fields = append(fields, fmt.Sprintf("%d: %s", f.Offset, f.Type))
	}
	return fmt.Sprintf("{%s} of %d", strings.Join(fields, ", "), t.Elem.Size)
}

func TestUsesVoteOnTheSign(t *testing.T) {
	check(t, nil, []example{
		{"no vote", "int, int", `
			8d 04 37 ; lea eax, [rdi+rsi]
			c3       ; ret`},
		{"logical shift", "uint32_t", `
			89 f8    ; mov eax, edi
			c1 e8 03 ; shr eax, 3
			c3       ; ret`},
		{"vote reaches the terms of a sum", "uint32_t, uint32_t", `
			8d 04 37 ; lea eax, [rdi+rsi]
			d1 e8    ; shr eax, 1
			c3       ; ret`},
		{"unsigned comparison", "uint32_t", `
			83 ff 09 ; cmp edi, 9
			0f 96 c0 ; setbe al
			c3       ; ret`},
		{"range check says nothing", "int", `
			83 ef 30 ; sub edi, 48
			83 ff 09 ; cmp edi, 9
			0f 96 c0 ; setbe al
			c3       ; ret`},
		{"sign extension", "int8_t *", `
			0f be 07 ; movsx eax, byte [rdi]
			c3       ; ret`},
		{"zero extension", "uint8_t *", `
			0f b6 07 ; movzx eax, byte [rdi]
			c3       ; ret`},
		{"compared with a character", "char *", `
			80 3f 2f ; cmp byte [rdi], '/'
			0f 94 c0 ; sete al
			c3       ; ret`},
	})
}

func TestWhichTermIsThePointer(t *testing.T) {
	check(t, nil, []example{
		{"the unscaled one", "int64_t, int *", `
			8b 04 be ; mov eax, [rsi+rdi*4]
			c3       ; ret`},
		{"the first parameter", "uint8_t *, int64_t", `
			0f b6 04 3e ; movzx eax, byte [rsi+rdi]
			c3          ; ret`},
		{"not one that is multiplied", "int64_t, uint8_t *", `
			0f b6 04 37 ; movzx eax, byte [rdi+rsi]
			48 0f af c7 ; imul rax, rdi
			c3          ; ret`},
		{"end of a loop", "int *, int *", `
			c7 07 00 00 00 00 ; loop: mov dword [rdi], 0
			48 83 c7 04       ; add rdi, 4
			48 39 f7          ; cmp rdi, rsi
			75 f1             ; jne loop
			c3                ; ret`},
		{"passed to the library", "char *", `
			ff 24 25 00 40 40 00 ; jmp [0x404000]`},
		{"called", "void (*)(more_args_t)", `
			50    ; push rax
			ff d7 ; call rdi
			59    ; pop rcx
			31 c0 ; xor eax, eax
			c3    ; ret`},
	})
}

func TestArrayOrStruct(t *testing.T) {
	check(t, nil, []example{
		{"one scalar", "int *", `
			8b 07 ; mov eax, [rdi]
			c3    ; ret`},
		{"two fields", "{0: int, 8: int} of 12", `
			8b 07    ; mov eax, [rdi]
			03 47 08 ; add eax, [rdi+8]
			c3       ; ret`},
		{"floats are a vector", "float *", `
			f3 0f 10 07    ; movss xmm0, [rdi]
			f3 0f 58 47 04 ; addss xmm0, [rdi+4]
			c3             ; ret`},
		{"negative offset", "int *", `
			8b 07    ; mov eax, [rdi]
			03 47 fc ; add eax, [rdi-4]
			c3       ; ret`},
		{"array of records", "{0: int, 4: int} of 8, int64_t", `
			8b 04 f7    ; mov eax, [rdi+rsi*8]
			03 44 f7 04 ; add eax, [rdi+rsi*8+4]
			c3          ; ret`},
		{"list", "{0: struct s_1 *} of 8", `
			48 89 f8 ; loop: mov rax, rdi
			48 8b 3f ; mov rdi, [rdi]
			48 85 ff ; test rdi, rdi
			75 f5    ; jne loop
			c3       ; ret`},
		{"array inside a struct", "{0: uint8_t [16], 16: int} of 20, int64_t", `
			0f b6 04 37 ; movzx eax, byte [rdi+rsi]
			03 47 10    ; add eax, [rdi+16]
			c3          ; ret`},
		{"read in wider pieces", "uint8_t *", `
			0f b6 07 ; movzx eax, byte [rdi]
			03 07    ; add eax, [rdi]
			c3       ; ret`},
		{"long double is padded", "{0: int, 16: long double} of 32", `
			c7 07 01 00 00 00 ; mov dword [rdi], 1
			db 6f 10          ; fld tbyte [rdi+16]
			c3                ; ret`},
	})
}

func TestDeclaredTypeSpreads(t *testing.T) {
	check(t, ctype.PointerTo(ctype.Float32, 8), []example{
		{"to what is stored", "float *, float *", `
			8b 06    ; mov eax, [rsi]
			89 47 04 ; mov [rdi+4], eax
			c3       ; ret`},
	})
}
