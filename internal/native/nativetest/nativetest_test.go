package nativetest

import (
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

func TestEachCPUGivesAFunction(t *testing.T) {
	for cpu, code := range map[image.Architecture]string{
		image.X8664: `
			8d 04 37    ; lea eax, [rdi+rsi]
			c3          ; ret`,
		image.X86: `
			8b 44 24 04 ; mov eax, [esp+4]
			03 44 24 08 ; add eax, [esp+8]
			c3          ; ret`,
		image.ARM64: `
			00 00 01 0b ; add w0, w0, w1
			c0 03 5f d6 ; ret`,
	} {
		f := SSA(t, One(cpu, code), ssa.Passes)
		returned := f.Blocks[len(f.Blocks)-1].Control
		if len(f.Params) != 2 || len(returned) != 1 || returned[0].Op != ir.Add {
			t.Errorf("%s: want the sum of two parameters, got\n%v", cpu, f)
		}
	}
}

func TestCodeReachesEachPart(t *testing.T) {
	p := Program(t, Source{
		CPU: image.X8664,
		Functions: []Function{
			{"f", `
				e8 fb 00 00 00       ; call g
				bf 00 20 40 00       ; mov edi, ConstantsAt
				ff 24 25 00 40 40 00 ; jmp [ImportsAt]`},
			{"g", `c3 ; ret`},
		},
		Constants: `68 69 00 ; "hi"`,
		Imports:   []string{"puts"},
	})
	f, table := p.Function(0), Prototypes(t, p)
	if callee := table.SiteAt(f, CodeAt, false).Callee; !callee.Exists() || callee.Name() != "g" {
		t.Error("the first call is not of g")
	}
	if site := table.SiteAt(f, CodeAt+10, true); site.Import == nil || len(site.Prototype.Params) != 1 {
		t.Errorf("the jump is not to puts: %+v", site)
	}
	if text, _ := p.StringAt(ConstantsAt); text.Value != "hi" {
		t.Errorf("the constants hold %q", text.Value)
	}
}
