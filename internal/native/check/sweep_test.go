package check_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"rea/internal/fixture"
	"rea/internal/image"
	"rea/internal/native/check"
	"rea/internal/native/decomp"
	"rea/internal/native/program"
	"rea/internal/parallel"
)

func load(t testing.TB, path string) *decomp.Decompiler {
	t.Helper()
	img, err := image.Load(fixture.Read(t, path), image.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := program.Analyze(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	return decomp.New(p)
}

type tally struct{ functions, agreed, halfCovered, differed, unchecked, blocks, covered, inputs, complete, setAside int }

// sweep checks every nth function whose name matches, and prints those that did not agree.
func sweep(t *testing.T, d *decomp.Decompiler, names *regexp.Regexp, every int) (n tally) {
	t.Helper()
	var functions []*program.Function
	for i, fn := range d.Program.Functions {
		if !fn.Stub && fn.Import == nil && len(fn.Blocks) > 0 && i%every == 0 && names.MatchString(fn.Name) {
			functions = append(functions, fn)
		}
	}
	err := parallel.Ordered(t.Context(), len(functions), func(ctx context.Context, i int) (*check.Report, error) {
		return check.Function(ctx, d, functions[i], check.Options{})
	}, func(i int, r *check.Report, err error) bool {
		if n.functions++; err != nil {
			t.Errorf("%s: %v", functions[i].Name, err)
			return true
		}
		n.blocks, n.covered = n.blocks+r.Blocks, n.covered+r.Covered()
		n.inputs, n.complete = n.inputs+r.Tried, n.complete+r.Complete
		for cause, count := range r.SetAside {
			if n.setAside += count; 4*count > r.Tried {
				fmt.Fprintf(t.Output(), "doubtful %#x %s: %d of %d inputs were set aside, as %s\n", functions[i].Entry, functions[i].Name, count, r.Tried, cause)
			}
		}
		switch r.Verdict {
		case check.Agreed:
			if n.agreed++; 2*r.Covered() >= r.Blocks {
				n.halfCovered++
			}
			return true
		case check.Differed:
			n.differed++
		default:
			n.unchecked++
		}
		fmt.Fprintf(t.Output(), "%s %#x %s (%d blocks): %s\n", r.Verdict, functions[i].Entry, functions[i].Name, r.Blocks, r.Reason)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// TestSweep checks the files listed in REA_SWEEP. REA_SWEEP_NAMES, a regular
// expression, and REA_SWEEP_EVERY, a number, pick some of their functions.
func TestSweep(t *testing.T) {
	paths := filepath.SplitList(os.Getenv("REA_SWEEP"))
	if len(paths) == 0 {
		t.Skip("REA_SWEEP lists no files")
	}
	every, _ := strconv.Atoi(os.Getenv("REA_SWEEP_EVERY"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			n := sweep(t, load(t, path), regexp.MustCompile(os.Getenv("REA_SWEEP_NAMES")), max(every, 1))
			fmt.Fprintf(t.Output(), "%d functions: %d agreed, %d (%.1f%%) with half their blocks; %d differed; %d unchecked; %.1f%% of %d blocks covered\n",
				n.functions, n.agreed, n.halfCovered, percent(n.halfCovered, n.functions), n.differed, n.unchecked, percent(n.covered, n.blocks), n.blocks)
			fmt.Fprintf(t.Output(), "%d inputs: %.1f%% compared to the end, %.1f%% set aside\n", n.inputs, percent(n.complete, n.inputs), percent(n.setAside, n.inputs))
			if n.differed > 0 || percent(n.halfCovered, n.functions) < 80 {
				t.Fail()
			}
		})
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
