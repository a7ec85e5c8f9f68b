package check_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/native/decomp"
	"rea/internal/native/program"
)

var (
	shareOf    = flag.String("share", "", "files, separated as in PATH, for TestShareOfAgreedFunctions")
	sampleSize = flag.Int("sample", 40, "how many functions of each file it checks")
	sampleSeed = flag.Uint64("draw", 0, "another number draws another sample")
)

// shortFunction is the most lines that a function has if it is not counted.
const shortFunction = 10

// TestShareOfAgreedFunctions checks a sample of the functions over ten lines in each file, and prints those that
// do not agree. None may differ, and half must agree.
func TestShareOfAgreedFunctions(t *testing.T) {
	if *shareOf == "" {
		t.Skip("-share names the files")
	}
	var all tally
	for _, path := range filepath.SplitList(*shareOf) {
		fmt.Fprintln(t.Output(), path)
		d := load(t, path)
		all.check(t, d, sampleOfLong(t, d))
	}
	fmt.Fprintln(t.Output(), "in all:", &all)
	if all.differed > 0 || 2*all.agreed < all.functions {
		t.Fail()
	}
}

func sampleOfLong(t *testing.T, d *decomp.Decompiler) (sample []program.Function) {
	for _, i := range rand.New(rand.NewPCG(*sampleSeed, 0)).Perm(d.Program.NumFunctions()) {
		if len(sample) == *sampleSize {
			break
		}
		r, err := d.Function(t.Context(), d.Program.Function(i), nil)
		if err != nil {
			t.Fatal(err)
		}
		// The structs before the function are not its lines.
		body := r.Code[max(strings.Index(r.Code, r.Signature), 0):]
		if strings.Count(body, "\n") > shortFunction {
			sample = append(sample, d.Program.Function(i))
		}
	}
	return sample
}
