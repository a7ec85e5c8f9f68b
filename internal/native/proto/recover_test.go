package proto_test

import (
	"fmt"
	"strings"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/nativetest"
	"rea/internal/native/proto"
)

// spell writes a prototype as its places and sizes: "rdi:4, stack0:8 -> rax:8". A part of a whole value has its offset after an @.
func spell(p *proto.Prototype) string {
	list := func(scalars []proto.Scalar) string {
		var words []string
		for _, s := range scalars {
			word := fmt.Sprintf("stack%d:%d", s.Offset(), s.Pieces[0].Size)
			if !s.IsStack() {
				word = fmt.Sprintf("%s:%d", p.Convention.Platform.Spec.Registers[s.Reg()].Name, s.Size)
			}
			switch {
			case s.Unused:
				word = "_"
			case s.IsAddress():
				word = "&" + word
			case s.Whole != nil:
				word += fmt.Sprint("@", s.At)
			case s.Pointee != proto.Anything:
				word += [...]string{proto.Pointer: "*", proto.Text: `"`}[s.Pointee]
			}
			words = append(words, word)
		}
		return strings.Join(words, ", ")
	}
	text := list(p.Params)
	if p.Variadic {
		text += ", ..."
	}
	if len(p.Results) > 0 {
		text += " -> " + list(p.Results)
	}
	if p.Pops > 0 {
		text += fmt.Sprint(" pops ", p.Pops)
	}
	return strings.TrimSpace(text)
}

// source names the functions f, g and h, and imports strlen and a function that nothing is known of.
func source(cpu image.Architecture, code ...string) nativetest.Source {
	s := nativetest.Source{CPU: cpu, Imports: []string{"strlen", "unheard_of"}}
	for i, listing := range code {
		s.Functions = append(s.Functions, nativetest.Function{Name: "fgh"[i : i+1], Code: listing})
	}
	return s
}

func TestRecovery(t *testing.T) {
	for _, c := range []struct {
		name   string
		want   []string // by function
		source nativetest.Source
	}{
		{"a parameter is as wide as it is read", []string{"rdi:4, _, rdx:8* -> rax:4"},
			source(image.X8664, `
			8b 02 ; mov eax, [rdx]
			01 f8 ; add eax, edi
			c3    ; ret`)},
		{"a float is returned when it is written last", []string{"rdi:4 -> xmm0:8"},
			source(image.X8664, `
			8d 47 01    ; lea eax, [rdi+1]
			66 0f ef c0 ; pxor xmm0, xmm0
			f2 0f 2a c0 ; cvtsi2sd xmm0, eax
			c3          ; ret`)},
		{"a push for alignment is no parameter", []string{"-> rax:4", "-> rax:4"},
			source(image.X8664, `
			51             ; push rcx
			e8 fa 00 00 00 ; call g
			5a             ; pop rdx
			c3             ; ret`, `
			b8 01 00 00 00 ; mov eax, 1
			c3             ; ret`)},
		{"what a callee reads is the caller's too, and a library says that it is text", []string{`rdi:8" -> rax:8`, `rdi:8" -> rax:8`},
			source(image.X8664, `
			e9 fb 00 00 00 ; jmp g`, `
			ff 25 fa 2e 00 00 ; jmp [rip+import0]`)},
		{"a result that no caller reads is dropped", []string{"rdi:8* -> rax:4", "rdi:8*"},
			source(image.X8664, `
			e8 fb 00 00 00 ; call g
			31 c0          ; xor eax, eax
			c3             ; ret`, `
			8b 07    ; mov eax, [rdi]
			89 47 04 ; mov [rdi+4], eax
			c3       ; ret`)},
		{"a stack parameter fills the registers before it", []string{"_, _, _, _, _, _, stack0:8 -> rax:8"},
			source(image.X8664, `
			48 8b 44 24 08 ; mov rax, [rsp+8]
			c3             ; ret`)},
		{"one saved register and a va_list make a variadic function", []string{"rdi:4, ... -> rax:4"},
			source(image.X8664, `
			48 89 74 24 d8          ; mov [rsp-40], rsi
			48 8d 44 24 08          ; lea rax, [rsp+8]
			c7 44 24 b8 08 00 00 00 ; mov dword ptr [rsp-72], 8
			48 89 44 24 c0          ; mov [rsp-64], rax
			8d 47 01                ; lea eax, [rdi+1]
			c3                      ; ret`)},
		{"a caller bounds a record whose end its callee does not show", []string{"rdi:4 -> rax:4", "rdi:8, _, _, _, _, _, &stack0:48 -> rax:4"},
			source(image.X8664, `
			48 83 ec 38    ; sub rsp, 56
			89 7c 24 30    ; mov [rsp+48], edi
			31 ff          ; xor edi, edi
			e8 f1 00 00 00 ; call g
			03 44 24 30    ; add eax, [rsp+48]
			48 83 c4 38    ; add rsp, 56
			c3             ; ret`,
				`
			8b 44 bc 08 ; mov eax, [rsp+8+rdi*4]
			c3          ; ret`)},
		{"a 64-bit result takes a pair, and the callee may pop", []string{"stack0:4, stack4:4 -> eax:8 pops 8"},
			source(image.X86, `
			8b 44 24 04 ; mov eax, [esp+4]
			8b 54 24 08 ; mov edx, [esp+8]
			c2 08 00    ; ret 8`)},
		{"a long double fills its register", []string{"x0:8*, v0:8@0, v0_1:8@8 -> v0:8@0, v0_1:8@8"},
			source(image.ARM64, `
			00 00 80 3d ; str q0, [x0]
			00 04 c0 3d ; ldr q0, [x0, 16]
			c0 03 5f d6 ; ret`)},
		{"a double that is copied whole is still a double", []string{"v0:8, v1:8 -> v0:8"},
			source(image.ARM64, `
			01 28 61 1e ; fadd d1, d0, d1
			20 1c a1 4e ; mov v0.16b, v1.16b
			c0 03 5f d6 ; ret`)},
		{"later members show that the first is returned", []string{"x0:4 -> v0:8, v1:8"},
			source(image.ARM64, `
			e0 03 00 4b ; neg w0, w0
			00 00 62 1e ; scvtf d0, w0
			01 28 60 1e ; fadd d1, d0, d0
			c0 03 5f d6 ; ret`)},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := nativetest.Program(t, c.source)
			table := nativetest.Prototypes(t, p)
			for i, want := range c.want {
				if got := spell(table.Of(p.Function(i))); got != want {
					t.Errorf("%s is %s, want %s", p.Function(i).Name(), got, want)
				}
			}
		})
	}
}

func TestAnUnknownCalleeIsSeenToReturnInMemory(t *testing.T) {
	for _, c := range []struct {
		name     string
		call     uint64 // its offset
		inMemory bool
		source   nativetest.Source
	}{
		{"the caller frees one word fewer than it pushed", 6, true,
			source(image.X86, `
			83 ec 18       ; sub esp, 24
			89 e0          ; mov eax, esp
			50             ; push eax
			e8 f9 2f 00 00 ; call [import1]
			83 c4 18       ; add esp, 24
			c3             ; ret`)},
		{"the caller frees all that it pushed", 6, false,
			source(image.X86, `
			83 ec 18       ; sub esp, 24
			89 e0          ; mov eax, esp
			50             ; push eax
			e8 f9 2f 00 00 ; call [import1]
			83 c4 1c       ; add esp, 28
			c3             ; ret`)},
		{"x8 is set for nothing else", 8, true, source(image.ARM64, `
			fd 7b bd a9 ; stp x29, x30, [sp, -48]!
			e8 43 00 91 ; add x8, sp, 16
			00 00 3f d6 ; blr x0
			fd 7b c3 a8 ; ldp x29, x30, [sp], 48
			c0 03 5f d6 ; ret`)},
		{"x8 holds the target", 8, false, source(image.ARM64, `
			fd 7b bd a9 ; stp x29, x30, [sp, -48]!
			08 00 40 f9 ; ldr x8, [x0]
			00 01 3f d6 ; blr x8
			fd 7b c3 a8 ; ldp x29, x30, [sp], 48
			c0 03 5f d6 ; ret`)},
	} {
		p := nativetest.Program(t, c.source)
		if site := nativetest.Prototypes(t, p).SiteAt(p.Function(0), nativetest.CodeAt+c.call, false); site.ReturnsInMemory != c.inMemory {
			t.Errorf("%s: %+v", c.name, site)
		}
	}
}
