package decomp_test

import (
	"strings"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/decomp"
	"rea/internal/native/nativetest"
)

// An example is a function for x86-64, and a part of its pseudocode with each run of white space as one blank.
// It may call puts through [0x404000] and strchr through [0x404008], and read constants.
type example struct{ name, want, code string }

const constants = `
	68 69 00 00             ; 0x402000 "hi"
	41 00 00 00 42 00 00 00 ; 0x402004 the ints 65 and 66
	00 00 00 40             ; 0x40200c 2.0f`

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			source := nativetest.One(image.X8664, e.code)
			source.Constants = constants
			source.Imports = []string{"puts", "strchr"}
			code := binary{t, decomp.New(nativetest.Program(t, source))}.code("f")
			if !strings.Contains(strings.Join(strings.Fields(code), " "), e.want) {
				t.Errorf("want %s in\n%s", e.want, code)
			}
		})
	}
}

func TestSpellingOfNumbers(t *testing.T) {
	check(t, []example{
		{"count", "return 86400;", `
			b8 80 51 01 00 ; mov eax, 86400
			c3             ; ret`},
		{"mask", "return a1 & 0x3ff;", `
			89 f8          ; mov eax, edi
			25 ff 03 00 00 ; and eax, 0x3ff
			c3             ; ret`},
		{"complement", "return a1 & ~0xf;", `
			89 f8    ; mov eax, edi
			83 e0 f0 ; and eax, -16
			c3       ; ret`},
		{"subtraction", "return a1 - 7;", `
			8d 47 f9 ; lea eax, [rdi-7]
			c3       ; ret`},
		{"character", "return *a1 == '/';", `
			80 3f 2f ; cmp byte [rdi], '/'
			0f 94 c0 ; sete al
			c3       ; ret`},
		{"character argument", "strchr(text, '/')", `
			be 2f 00 00 00       ; mov esi, '/'
			ff 24 25 08 40 40 00 ; jmp [0x404008]`},
		{"whole float", "return a1 * 2;", `
			f3 0f 59 04 25 0c 20 40 00 ; mulss xmm0, [0x40200c]
			c3                         ; ret`},
	})
}

func TestCastsOnlyWhereTheyMatter(t *testing.T) {
	check(t, []example{
		{"bytes cannot overflow", "return *a1 + a1[1];", `
			0f b6 07    ; movzx eax, byte [rdi]
			0f b6 57 01 ; movzx edx, byte [rdi+1]
			01 d0       ; add eax, edx
			c3          ; ret`},
		{"wide product", "return (int64_t)a1 * a2;", `
			48 63 c7    ; movsxd rax, edi
			48 63 f6    ; movsxd rsi, esi
			48 0f af c6 ; imul rax, rsi
			c3          ; ret`},
		{"read with both signs", "return (a1 >> 3) + ((uint32_t)a1 >> 5);", `
			89 f8    ; mov eax, edi
			c1 f8 03 ; sar eax, 3
			c1 ef 05 ; shr edi, 5
			01 f8    ; add eax, edi
			c3       ; ret`},
		{"bits of a float", "float_bits(a1 + a1)", `
			f3 0f 58 c0 ; addss xmm0, xmm0
			66 0f 7e c0 ; movd eax, xmm0
			ff c0       ; inc eax
			c3          ; ret`},
	})
}

func TestIdiomsGetTheirNames(t *testing.T) {
	check(t, []example{
		{"min", "return min(", `
			89 f0    ; mov eax, esi
			39 f7    ; cmp edi, esi
			0f 4c c7 ; cmovl eax, edi
			c3       ; ret`},
		{"abs", "return abs(a1);", `
			89 f8    ; mov eax, edi
			f7 d8    ; neg eax
			85 ff    ; test edi, edi
			0f 49 c7 ; cmovns eax, edi
			c3       ; ret`},
		{"rotation", "return rotl32(a1, 5);", `
			89 f8    ; mov eax, edi
			c1 c0 05 ; rol eax, 5
			c3       ; ret`},
		{"shift among bit operations", "a1 << 4 | a2", `
			c1 e7 04 ; shl edi, 4
			89 f8    ; mov eax, edi
			09 f0    ; or eax, esi
			c3       ; ret`},
		{"atomic", "return atomic_fetch_add(a1, 1);", `
			b8 01 00 00 00 ; mov eax, 1
			f0 0f c1 07    ; lock xadd [rdi], eax
			c3             ; ret`},
		{"distance in items", "return a2 - a1;", `
			c7 07 00 00 00 00 ; mov dword [rdi], 0
			c7 06 00 00 00 00 ; mov dword [rsi], 0
			48 89 f0          ; mov rax, rsi
			48 29 f8          ; sub rax, rdi
			48 c1 f8 02       ; sar rax, 2
			c3                ; ret`},
	})
}

func TestPlaces(t *testing.T) {
	check(t, []example{
		{"item", "return a1[a2 + 1];", `
			8b 44 b7 04 ; mov eax, [rdi+rsi*4+4]
			c3          ; ret`},
		{"field of an item", "a1[a2].field_4", `
			48 c1 e6 04 ; shl rsi, 4
			8b 04 37    ; mov eax, [rdi+rsi]
			03 44 37 04 ; add eax, [rdi+rsi+4]
			c3          ; ret`},
		{"record as large as a long double", "return a1[a2].field_0 + a1[a2].field_2;", `
			48 6b f6 0a    ; imul rsi, rsi, 10
			0f b7 04 37    ; movzx eax, word [rdi+rsi]
			0f b7 54 37 02 ; movzx edx, word [rdi+rsi+2]
			01 d0          ; add eax, edx
			c3             ; ret`},
		{"one store to two fields", "a1->field_0 = 0; a1->field_4 = 0;", `
			8b 07                ; mov eax, [rdi]
			03 47 04             ; add eax, [rdi+4]
			48 c7 07 00 00 00 00 ; mov qword [rdi], 0
			c3                   ; ret`},
		{"short text passed as a string", `puts("hi")`, `
			48 8d 3d f9 0f 00 00 ; lea rdi, [rip+0xff9]
			ff 24 25 00 40 40 00 ; jmp [0x404000]`},
		{"table that starts like text", "return g_402004[a1];", `
			48 8d 05 fd 0f 00 00 ; lea rax, [rip+0xffd]
			8b 04 b8             ; mov eax, [rax+rdi*4]
			c3                   ; ret`},
		{"buffer in the frame", "char local_28[", `
			48 83 ec 28          ; sub rsp, 40
			c6 04 3c 61          ; mov byte [rsp+rdi], 'a'
			48 89 e7             ; mov rdi, rsp
			ff 14 25 00 40 40 00 ; call [0x404000]
			48 83 c4 28          ; add rsp, 40
			c3                   ; ret`},
	})
}

func TestControlFlow(t *testing.T) {
	check(t, []example{
		{"counted loop", "for (int64_t i = 0; i < a2; i++) a1[i] = 7;", `
			48 85 f6             ; test rsi, rsi
			7e 11                ; jle done
			31 c0                ; xor eax, eax
			c7 04 87 07 00 00 00 ; loop: mov dword [rdi+rax*4], 7
			48 ff c0             ; inc rax
			48 39 f0             ; cmp rax, rsi
			75 f1                ; jne loop
			c3                   ; done: ret`},
		{"guard keeps the old value of the counter", "if (a2 > 0) { for (a1 = 0; a1 < a2; a1++) {", `
			85 f6       ; test esi,esi
			7e 1c       ; jle done
			31 ff       ; xor edi,edi
			39 3a       ; loop: cmp [rdx], edi
			7c 08       ; jl body
			83 02 02    ; add dword [rdx], 2
			39 7a 04    ; cmp [rdx+4], edi
			74 08       ; je next
			01 7a 04    ; body: add [rdx+4], edi
			31 3a       ; xor [rdx], edi
			01 7a 08    ; add [rdx+8], edi
			ff c7       ; next: inc edi
			39 f7       ; cmp edi, esi
			7c e6       ; jl loop
			89 39       ; done: mov [rcx], edi
			6b 02 03    ; imul eax, [rdx], 3
			89 41 08    ; mov [rcx+8], eax
			6b 42 08 05 ; imul eax, [rdx+8], 5
			89 41 10    ; mov [rcx+16], eax
			c3          ; ret`},
		{"exchange takes a temporary", "int v1 = a1; a1 = a2; a2 = v1;", `
			87 f7 ; loop: xchg edi, esi
			ff ca ; dec edx
			75 fa ; jne loop
			89 f8 ; mov eax, edi
			29 f0 ; sub eax, esi
			c3    ; ret`},
		{"copied tail is shared", `else *a3 = 2; *a2 = *a4 * 3; return puts("hi");`, `
			85 ff                ; test edi, edi
			74 17                ; je other
			c7 02 01 00 00 00    ; mov dword [rdx], 1
			6b 01 03             ; imul eax, [rcx], 3
			89 06                ; mov [rsi], eax
			bf 00 20 40 00       ; mov edi, 0x402000
			ff 24 25 00 40 40 00 ; jmp [0x404000]
			c7 02 02 00 00 00    ; other: mov dword [rdx], 2
			6b 01 03             ; imul eax, [rcx], 3
			89 06                ; mov [rsi], eax
			bf 00 20 40 00       ; mov edi, 0x402000
			ff 24 25 00 40 40 00 ; jmp [0x404000]`},
	})
}
