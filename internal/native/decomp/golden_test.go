package decomp_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/fixture/golden"
)

var compileMissing = flag.Bool("compile", false, "write the assembly of each round-trip case that the corpus lacks")

// The corpus is what gcc -O2 made of the round-trip cases. It is kept as assembly, so that a newer compiler changes nothing.
var corpus = []struct {
	cpu       string
	toolchain fixture.Toolchain
}{{"x86-64", fixture.GCC}, {"aarch64", fixture.ARM64}, {"i386", fixture.I686}}

// Names such as sub_10040 and g_30000 come from addresses, which must not depend on the linker's version either.
var fixedLayout = []string{
	"-shared", "-nostdlib", "-s",
	"-Wl,-Ttext=0x10000,-Tdata=0x60000,-Tbss=0x70000",
	"-Wl,--section-start=.rodata=0x20000,--section-start=.data.rel.ro=0x40000,--section-start=.got.plt=0x50000",
}

func TestGoldenPseudocode(t *testing.T) {
	for _, c := range corpus {
		t.Run(c.cpu, func(t *testing.T) {
			t.Parallel()
			folder := filepath.Join("testdata", c.cpu)
			if *compileMissing {
				extendCorpus(t, c.toolchain, folder)
			}
			inputs, _ := filepath.Glob(filepath.Join(folder, "*.s"))
			if len(inputs) == 0 {
				t.Fatalf("%s holds no assembly", folder)
			}
			var text strings.Builder
			var rows []golden.Row
			for _, input := range inputs {
				name := strings.TrimSuffix(filepath.Base(input), ".s")
				code := open(t, c.toolchain.CompileFile(t, input, fixedLayout...)).everyFunction()
				fmt.Fprintf(&text, "// ---- %s ----\n\n%s", name, code)
				rows = append(rows, golden.Measure(name, code))
			}
			golden.Check(t, folder+".golden", text.String())
			golden.Ratchet(t, folder+".tsv", rows)
		})
	}
}

// everyFunction returns the pseudocode of all but the linker's stubs.
func (b binary) everyFunction() string {
	b.Helper()
	var text strings.Builder
	for _, fn := range b.Program.Functions() {
		if section := b.Program.Image.SectionAt(fn.Entry()); section.Name != ".text" {
			continue
		}
		result, err := b.Function(b.Context(), fn, nil)
		if err != nil {
			b.Fatal(err)
		}
		text.WriteString(result.Code + "\n")
	}
	return text.String()
}

var needlessDirective = regexp.MustCompile(`(?m)^\s*(\.(file|ident)\b.*|\.LF[BE]\d+:)\n`)

func extendCorpus(t *testing.T, toolchain fixture.Toolchain, folder string) {
	t.Helper()
	sources, _ := filepath.Glob("../export/testdata/cases/*.c")
	known, _ := filepath.Glob(filepath.Join(folder, "*.s"))
	for _, source := range sources {
		path := filepath.Join(folder, strings.TrimSuffix(filepath.Base(source), "c")+"s")
		if slices.Contains(known, path) {
			continue
		}
		assembly := toolchain.CompileFile(t, source, "-S", "-O2", "-fPIC", "-w", "-fsigned-char", "-ffp-contract=off")
		if err := os.WriteFile(path, needlessDirective.ReplaceAll(fixture.Read(t, assembly), nil), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
