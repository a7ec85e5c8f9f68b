package program

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image"
)

func load(t testing.TB, path string) *image.Image {
	t.Helper()
	img, err := image.Load(fixture.Read(t, path), image.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func analyzeImage(t testing.TB, img *image.Image) *Program {
	t.Helper()
	p, err := Analyze(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func analyze(t testing.TB, path string) *Program {
	t.Helper()
	return analyzeImage(t, load(t, path))
}

// linkWhole links all of an installed static library into a program.
func linkWhole(t *testing.T, tools fixture.Toolchain, library string, more ...string) string {
	t.Helper()
	archive := strings.TrimSpace(fixture.Run(t, tools.Compiler, "-print-file-name="+library))
	if !filepath.IsAbs(archive) {
		archive = library
	}
	flags := []string{"-O2", "-Wl,--whole-archive", fixture.Need(t, archive), "-Wl,--no-whole-archive", "-lm", "-lpthread"}
	if !strings.Contains(tools.Compiler, "mingw") {
		flags = append(flags, "-Wl,--unresolved-symbols=ignore-all")
	}
	return tools.Compile(t, "int main(void) { return 0; }", append(flags, more...)...)
}

// score compares the functions found in a stripped file's text section with
// the symbols of the full one. Split-off parts count neither way.
func score(t *testing.T, full *image.Image, p *Program) float64 {
	t.Helper()
	text := full.Section(".text")
	if text == nil {
		text = full.Section("__text")
	}
	inText := func(address uint64) bool { return address >= text.Start && address < text.End }
	truth, unknown := map[uint64]string{}, map[uint64]bool{}
	for _, s := range full.Symbols {
		// MinGW leaves the type off its import stubs.
		stub := s.Kind == image.Label && full.Format == image.PE && strings.HasPrefix(string(full.Bytes(s.Address)[:2]), "\xff\x25")
		if strings.Contains(s.Name, ".cold") {
			unknown[s.Address] = true
		} else if (s.Kind == image.Function || stub) && inText(s.Address) {
			truth[s.Address] = s.Name
		}
	}
	if full.Format == image.PE {
		// MinGW's installed libraries have lost the symbols of their static functions.
		for _, u := range full.Unwind {
			if truth[u.Start] == "" {
				unknown[u.Start] = true
			}
		}
	}
	verbose := os.Getenv("REA_TEST_MISSES") != ""
	found, right, tables, unresolved := 0, 0, 0, 0
	for _, f := range p.Functions() {
		for _, b := range f.Blocks() {
			if b.Exit() == Switches {
				tables++
			} else if b.Exit() == Unresolved && inText(b.Start()) {
				if unresolved++; verbose {
					t.Logf("unresolved jump before %#x in %s", b.End(), truth[f.Entry()])
				}
			}
		}
		if !inText(f.Entry()) || unknown[f.Entry()] {
			continue
		}
		if found++; truth[f.Entry()] != "" {
			right++
		} else if verbose {
			t.Logf("false function at %#x", f.Entry())
		}
	}
	for address, name := range truth {
		if verbose && !p.FunctionAt(address).Exists() {
			t.Logf("missed %s at %#x", name, address)
		}
	}
	f1 := 2 * float64(right) / float64(found+len(truth))
	t.Logf("%d functions: precision %.4f, recall %.4f, F1 %.4f; %d tables, %d unresolved jumps",
		len(truth), float64(right)/float64(found), float64(right)/float64(len(truth)), f1, tables, unresolved)
	return f1
}

// checkDiscovery scores a stripped copy with its unwind tables, and then without.
func checkDiscovery(t *testing.T, tools fixture.Toolchain, path string, least, leastBare float64) {
	t.Helper()
	full, stripped := load(t, path), tools.Strip(t, path)
	for _, want := range []float64{least, leastBare} {
		img := load(t, stripped)
		if want != least {
			// Mach-O exports a program's functions, which would give them away.
			img.Unwind, img.Symbols = nil, nil
		}
		p := analyzeImage(t, img)
		checkInvariants(t, p)
		if got := score(t, full, p); got < want || len(p.Limitations) > 0 {
			t.Errorf("F1 %.4f is below %v; limitations %q", got, want, p.Limitations)
		}
	}
}

func TestDiscoveryInStrippedLibraries(t *testing.T) {
	for _, c := range []struct {
		tools       fixture.Toolchain
		library     string
		least, bare float64
	}{
		{fixture.GCC, "libsqlite3.a", 0.998, 0.98},
		{fixture.GCC, "liblua5.4.a", 0.998, 0.98},
		{fixture.GCC, "libzstd.a", 0.998, 0.98},
		{fixture.ARM64, "libgomp.a", 0.998, 0.98},
		{fixture.I686, "libgomp.a", 0.99, 0.97},
		{fixture.MinGW, "libgomp.a", 0.99, 0.97},
		{fixture.MinGW32, "libgomp.a", 0.99, 0.97},
	} {
		t.Run(c.tools.Name+"/"+c.library, func(t *testing.T) {
			t.Parallel()
			checkDiscovery(t, c.tools, linkWhole(t, c.tools, c.library), c.least, c.bare)
		})
	}
}

// checkInvariants verifies what the decompiler relies on.
func checkInvariants(t *testing.T, p *Program) {
	t.Helper()
	for i, f := range p.Functions() {
		if f.Index() != i || f.Name() == "" || f.Block(0).Start() != f.Entry() || i > 0 && p.Function(i-1).Entry() >= f.Entry() {
			t.Fatalf("function %d at %#x is out of place", i, f.Entry())
		}
		for j, b := range f.Blocks() {
			want, fixed := map[Exit]int{Falls: 1, Branches: 2, BranchesAway: 1}[b.Exit()], b.Exit() != Switches
			if fixed && len(b.Succs()) != want || (b.Table() != nil) == fixed || j > 1 && f.Block(j-1).Start() >= b.Start() || !p.startsInstruction(b.row.place(), b.End()) {
				t.Fatalf("%s has a bad block %+v", f.Name(), b)
			}
			for _, s := range b.Succs() {
				if s < 0 || int(s) >= f.NumBlocks() {
					t.Fatalf("%s has a bad successor in %+v", f.Name(), b)
				}
			}
		}
	}
}

var benchmarked = flag.String("library", "/usr/lib/x86_64-linux-gnu/libsqlite3.so.0", "the file to benchmark discovery on")

// BenchmarkLoadAndAnalyze also reports how much memory the result holds on to.
func BenchmarkLoadAndAnalyze(b *testing.B) {
	data := fixture.Read(b, fixture.Need(b, *benchmarked))
	b.SetBytes(int64(len(data)))
	var p *Program
	for b.Loop() {
		img, err := image.Load(data, image.Options{})
		if err != nil {
			b.Fatal(err)
		}
		p = analyzeImage(b, img)
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	runtime.KeepAlive(p)
	b.ReportMetric(float64(int(stats.HeapAlloc)-len(data)), "kept-B")
}
