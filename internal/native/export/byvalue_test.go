package export_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/check"
)

var valueTypes = strings.Fields(`bytes3 ints ints3 longs mixed floats3 doubles4 union bits large array int128 long_double holds_long_double`)

// TestValuesOfEveryClassArePassedAndReturned gives each type a build on each CPU, stripped and with debug
// data, and rotates the optimisation. With REA_ROUNDTRIP=all it gives each every level.
func TestValuesOfEveryClassArePassedAndReturned(t *testing.T) {
	const source = "testdata/by_value.c"
	for i, name := range valueTypes {
		for j, c := range targets {
			if c.name == "avx2" || name == "int128" && c.name == "i686" {
				continue
			}
			for k, debug := range []string{"-s", "-g"} {
				for level := range 4 {
					if level != (i+j+k)%4 && !sweeping {
						continue
					}
					t.Run(fmt.Sprintf("%s/%s%s-O%d", name, c.name, debug, level), func(t *testing.T) {
						t.Parallel()
						c.passValues(t, source, "-DTYPE_"+name, debug, fmt.Sprint("-O", level))
					})
				}
			}
		}
	}
}

func (c target) passValues(t *testing.T, source, choice, debug, level string) {
	t.Helper()
	// The driver has the library's compiler, since gcc and clang differ on where an __int128 goes.
	driver := c.compiler.CompileFile(t, source, "-w", "-DDRIVER", choice, "-O2", "-c")
	original := c.compiler.CompileFile(t, source, slices.Concat(sameMath, []string{choice, "-c"})...)
	library := c.compiler.CompileFile(t, source, slices.Concat(sameMath, []string{choice, debug, level, "-shared", "-fPIC"})...)
	functions := []string{"make", "take", "crowded", "twice", "first", "outward"}
	file, _ := exported(t, library, functions...)
	// The checker places values by the same tables, but runs the C in its own way.
	d := decompiler(t, library)
	for _, name := range functions {
		report, err := check.Function(t.Context(), d, named(t, d, name), check.Options{Inputs: 24})
		if err != nil || report.Verdict == check.Differed || strings.Contains(report.Reason, "cannot be run") {
			t.Errorf("checking %s: %v %+v", name, err, report)
		}
	}
	got := c.output(t, fixture.Write(t, "unit.c", file.Source), append([]string{driver}, rebuild...)...)
	if want := c.output(t, original, driver); got != want || want == "" {
		t.Errorf("printed\n%s\nwant\n%s\nfrom\n%s", got, want, file.Source)
	}
}
