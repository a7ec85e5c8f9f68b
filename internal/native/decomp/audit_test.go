package decomp_test

import (
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image"
	"rea/internal/native/decomp"
	"rea/internal/native/ir"
	"rea/internal/native/nativetest"
	"rea/internal/native/ssa"
)

func TestCodeThatGoesMissingGivesTheListing(t *testing.T) {
	source := nativetest.One(image.X8664, `
		50                   ; push rax
		ff 14 25 00 40 40 00 ; call [0x404000]
		31 c0                ; xor eax, eax
		59                   ; pop rcx
		c3                   ; ret`)
	source.Imports = []string{"puts"}
	isCall := func(v *ssa.Value) bool { return v.Op == ir.Call }
	for name, spoil := range map[string]func(b *ssa.Block){
		"by a pass":     func(b *ssa.Block) { b.Values = slices.DeleteFunc(b.Values, isCall) },
		"in writing it": func(b *ssa.Block) { b.Values[slices.IndexFunc(b.Values, isCall)].Inlined = true },
	} {
		d := decomp.New(nativetest.Program(t, source))
		d.Inspect = func(pass string, f *ssa.Func) {
			if pass == ssa.Passes[len(ssa.Passes)-1].Name {
				spoil(f.Blocks[0])
			}
		}
		r, err := d.Function(t.Context(), d.Program.Function(0), nil)
		if err != nil {
			t.Fatal(err)
		}
		if !r.Fallback || !strings.Contains(r.Limitations[0], "the call at 0x401001 would be missing") {
			t.Errorf("a call that is lost %s gave\n%s", name, r.Code)
		}
	}
}

func TestNothingGoesMissingInRealFiles(t *testing.T) {
	const libraries = "/usr/lib/x86_64-linux-gnu/"
	// Each file gives about so many functions, evenly spread.
	const sample = 250
	goProgram := fixture.Go(t, "package main\n\nfunc main() { println(1) }", "linux", "amd64")
	for name, path := range map[string]string{
		"sqlite": libraries + "libsqlite3.so.0", "libc": libraries + "libc.so.6", "libm": libraries + "libm.so.6",
		"go": goProgram,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := open(t, fixture.Need(t, path))
			count := b.Program.NumFunctions()
			for i := 0; i < count; i += 1 + count/sample {
				r, err := b.Function(t.Context(), b.Program.Function(i), nil)
				if err != nil {
					t.Fatal(err)
				}
				if r.Fallback {
					t.Error(r.Limitations[0])
				}
			}
		})
	}
}
