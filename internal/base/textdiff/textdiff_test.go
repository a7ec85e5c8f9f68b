package textdiff

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEditsTurnOneIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		size, alphabet := 12, 4
		if round < 4 {
			size, alphabet = 3*maxEdits, 20*maxEdits // past the bound, so anchors are used
		}
		sequence := func() (s []int) {
			for range size/2 + random.IntN(size/2) - 6 {
				s = append(s, random.IntN(alphabet))
			}
			return s
		}
		a, b := sequence(), sequence()
		got := slices.Clone(a)
		for _, e := range slices.Backward(Edits(a, b)) {
			got = slices.Replace(got, e.Old, e.OldEnd, b[e.New:e.NewEnd]...)
		}
		if !slices.Equal(got, b) {
			t.Fatalf("round %d: %v became %v, not %v", round, a, got, b)
		}
	}
}

func TestUnified(t *testing.T) {
	a, b := Lines("a\nb\nc\nd\ne\nf\ng\n"), Lines("a\nB\nc\nd\ne\nf\nx\ng\n")
	const want = "@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n@@ -6,2 +6,3 @@\n f\n+x\n g\n"
	if got := Unified(a, b, Edits(a, b), 1); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFocusKeepsTheDifferenceOfLongLinesInView(t *testing.T) {
	diff := []string{" 0123456789abcdef", "-0123456789abcdef", "-short", "+0123456789abCdef", "+shirt", "+0123456789abcdef"}
	Focus(diff, 12)
	if want := []string{" 0123456789abcdef", "-...9abcdef", "-short", "+...9abCdef", "+shirt", "+0123456789abcdef"}; !slices.Equal(diff, want) {
		t.Errorf("%q", diff)
	}
}
