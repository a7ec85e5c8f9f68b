package check_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"

	"rea/internal/base/parallel"
	"rea/internal/fixture"
	"rea/internal/format/image"
	"rea/internal/native/check"
	"rea/internal/native/decomp"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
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

type tally struct {
	functions, agreed, differed, unchecked int
	blocks, covered                        int
	inputs, setAside                       int
	calls, calleesRun                      int
}

func (n *tally) String() string {
	return fmt.Sprintf("%d functions: %d agreed (%.1f%%), %d differed, %d unchecked; %.1f%% of blocks covered, %.1f%% of calls run, %.1f%% of inputs set aside",
		n.functions, n.agreed, percent(n.agreed, n.functions), n.differed, n.unchecked,
		percent(n.covered, n.blocks), percent(n.calleesRun, n.calls), percent(n.setAside, n.inputs))
}

// choose returns every nth function, if it has a body and its name matches.
func choose(d *decomp.Decompiler, names *regexp.Regexp, every int) (functions []program.Function) {
	for i, fn := range d.Program.Functions() {
		if !fn.Stub() && fn.Import() == nil && fn.NumBlocks() > 0 && i%every == 0 && names.MatchString(fn.Name()) {
			functions = append(functions, fn)
		}
	}
	return functions
}

// sweep checks the chosen functions, and prints those that did not agree.
func sweep(t *testing.T, d *decomp.Decompiler, names *regexp.Regexp, every int) (n tally) {
	t.Helper()
	n.check(t, d, choose(d, names, every))
	return n
}

func (n *tally) check(t *testing.T, d *decomp.Decompiler, functions []program.Function) {
	t.Helper()
	err := parallel.Ordered(t.Context(), len(functions), func(ctx context.Context, i int) (*check.Report, error) {
		return check.Function(ctx, d, functions[i], check.Options{})
	}, func(i int, r *check.Report, err error) bool {
		n.functions++
		if err != nil {
			t.Errorf("%s: %v", functions[i].Name(), err)
			return true
		}
		n.blocks, n.covered = n.blocks+r.Blocks, n.covered+r.Covered()
		n.inputs += r.Tried
		n.calls, n.calleesRun = n.calls+r.CalleesRun+len(r.Stubbed), n.calleesRun+r.CalleesRun
		for cause, count := range r.SetAside {
			n.setAside += count
			if 4*count > r.Tried {
				fmt.Fprintf(t.Output(), "doubtful %#x %s: %d of %d inputs were set aside, as %s\n", functions[i].Entry(), functions[i].Name(), count, r.Tried, cause)
			}
		}
		switch r.Verdict {
		case check.Agreed:
			n.agreed++
			return true
		case check.Differed:
			n.differed++
		default:
			n.unchecked++
		}
		fmt.Fprintf(t.Output(), "%s %#x %s (%d blocks): %s\n", r.Verdict, functions[i].Entry(), functions[i].Name(), r.Blocks, r.Reason)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
}

// swaps are the faults that TestSweepOfPlantedFaults plants.
var swaps = map[ir.Opcode]ir.Opcode{
	ir.Add: ir.Sub, ir.And: ir.Or, ir.Xor: ir.Or, ir.Eq: ir.Ne, ir.Ne: ir.Eq, ir.ShrS: ir.ShrU, ir.ShrU: ir.ShrS,
	ir.LessS: ir.LessU, ir.LessEqS: ir.LessS, ir.LessU: ir.LessEqU, ir.LessEqU: ir.LessEqS, ir.SignExt: ir.ZeroExt, ir.ZeroExt: ir.SignExt,
}

// TestSweepOfPlantedFaults measures how keen the check is, by changing one operation in each
// function of the file REA_PLANT. Some such changes do no harm, so it can never catch all.
func TestSweepOfPlantedFaults(t *testing.T) {
	if os.Getenv("REA_PLANT") == "" {
		t.Skip("REA_PLANT names no file")
	}
	d, planted := load(t, os.Getenv("REA_PLANT")), new(sync.Map)
	d.Inspect = func(pass string, f *ssa.Func) {
		var candidates []*ssa.Value
		f.Each(func(v *ssa.Value) {
			if swaps[v.Op] != ir.Invalid && pass == "findRegions" {
				candidates = append(candidates, v)
			}
		})
		if len(candidates) > 0 {
			v := candidates[rand.New(rand.NewPCG(1, f.Source.Entry())).IntN(len(candidates))]
			planted.Store(f.Source, v.Op)
			v.Op = swaps[v.Op]
		}
	}
	var tried, caught [ir.NumOpcodes]int
	for _, fn := range choose(d, regexp.MustCompile(""), sweepStride()) {
		r, err := check.Function(t.Context(), d, fn, check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if op, ok := planted.Load(fn); ok && r.Verdict != check.Unchecked {
			tried[op.(ir.Opcode)]++
			if r.Verdict == check.Differed {
				caught[op.(ir.Opcode)]++
			}
		}
	}
	for op, n := range tried {
		if n > 0 {
			fmt.Fprintf(t.Output(), "%s to %s: %d of %d caught\n", ir.Opcode(op), swaps[ir.Opcode(op)], caught[op], n)
		}
	}
	if slices.Max(caught[:]) == 0 {
		t.Error("no fault was caught")
	}
}

func sweepStride() int {
	every, _ := strconv.Atoi(os.Getenv("REA_SWEEP_EVERY"))
	return max(every, 1)
}

// TestSweep checks the files listed in REA_SWEEP. REA_SWEEP_NAMES, a regular
// expression, and REA_SWEEP_EVERY, a number, pick some of their functions.
func TestSweep(t *testing.T) {
	paths := filepath.SplitList(os.Getenv("REA_SWEEP"))
	if len(paths) == 0 {
		t.Skip("REA_SWEEP lists no files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			n := sweep(t, load(t, path), regexp.MustCompile(os.Getenv("REA_SWEEP_NAMES")), sweepStride())
			fmt.Fprintln(t.Output(), &n)
			if n.differed > 0 || percent(n.agreed, n.functions) < 80 {
				t.Fail()
			}
		})
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
