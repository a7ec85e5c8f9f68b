package decomp_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image"
	"rea/internal/native/decomp"
	"rea/internal/native/emu/invoke"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
)

const assorted = `struct item { struct item *next; int weight; char name[8]; };
int total(struct item *it, int by) { int s = 0; for (; it; it = it->next) s += it->name[by & 7] ? it->weight / 7 : it->weight % by; return s; }
double dot(float *a, float *b, int n) { double s = 0; while (n--) s += a[n] * b[n]; return s < 1 ? -s : s; }
__attribute__((noinline)) void fill(struct item *it, int n) { *it = (struct item){it, n, "abcdefg"}; }
long long local(int n) { struct item it; fill(&it, n); return (long long)it.weight << n; }`

// FuzzRawCode decompiles and emulates whatever discovery takes for functions.
func FuzzRawCode(f *testing.F) {
	cpus := []image.Architecture{image.X8664, image.X86, image.ARM64}
	for i, with := range []fixture.Toolchain{fixture.GCC, fixture.I686, fixture.ARM64} {
		path := with.Compile(f, assorted, "-O2", "-nostdlib", "-static", "-fno-pie", "-Wl,-e,total")
		img, err := image.Load(fixture.Read(f, path), image.Options{})
		if err != nil {
			f.Fatal(err)
		}
		for _, name := range []string{"total", "dot", "local"} {
			code := img.Bytes(with.Symbols(f, path)[name])
			f.Add(uint8(i), code[:min(len(code), 160)])
		}
	}
	f.Fuzz(func(t *testing.T, cpu uint8, code []byte) {
		fixture.Frugal(t)
		const entry = 0x1000
		img, err := image.Load(code, image.Options{Raw: true, Architecture: cpus[int(cpu)%len(cpus)], LoadAddress: entry, Entry: entry})
		if err != nil {
			return
		}
		p, err := program.Analyze(t.Context(), img)
		if err != nil {
			t.Fatal(err)
		}
		d := decomp.New(p)
		d.Inspect = func(string, *ssa.Func) {} // with it, an internal error carries its stack
		for _, fn := range p.Functions() {
			if r, err := d.Function(t.Context(), fn, nil); err != nil || r.Fallback && strings.Contains(r.Code, "internal error") {
				t.Fatalf("%v: %+v", err, r)
			}
		}
		_, _ = invoke.Run(t.Context(), p, invoke.Request{Entry: entry, MaxSteps: 200, Arguments: []invoke.Argument{{Kind: invoke.Buffer, Bytes: make([]byte, 64)}}})
	})
}
