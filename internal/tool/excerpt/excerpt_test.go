package excerpt

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func block(random *rand.Rand, out *strings.Builder, depth int) {
	margin := strings.Repeat("    ", depth)
	for range 1 + random.IntN(9) {
		if depth > 4 || random.IntN(3) > 0 {
			fmt.Fprintf(out, "%swork(\"%d\");\n", margin, random.Int())
			continue
		}
		fmt.Fprintf(out, "%sif (test(%d)) {\n", margin, random.Int())
		block(random, out, depth+1)
		fmt.Fprintf(out, "%s} else {\n", margin)
		block(random, out, depth+1)
		fmt.Fprintf(out, "%s}\n", margin)
	}
}

func TestAnExcerptFitsBalancesAndUnfoldsToTheOriginal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var body strings.Builder
		block(random, &body, 1)
		code := "void f(void) {\n" + body.String() + "}\n"
		lines := Lines(code)
		focus, budget := random.IntN(len(lines)), 1500+random.IntN(3000)
		e := Around(code, []int{focus}, budget)

		shown := Lines(e.Text)
		if Cost(e.Text) > budget+budget/20 || shown[0] != lines[0] || shown[e.Focus[0]] != lines[focus] ||
			strings.Count(e.Text, "{") != strings.Count(e.Text, "}") {
			t.Fatalf("budget %d, focus %q:\n%s", budget, lines[focus], e.Text)
		}
		var unfolded []string
		for _, line := range shown {
			var first, last int
			if _, err := fmt.Sscanf(strings.TrimSpace(line), "/* ... lines %d-%d folded", &first, &last); err == nil {
				unfolded = append(unfolded, lines[first-1:last]...)
			} else {
				unfolded = append(unfolded, line)
			}
		}
		if strings.Join(unfolded, "\n")+"\n" != code {
			t.Fatalf("the folds do not account for every line:\n%s", e.Text)
		}
	}
}

func TestAMatchKeepsItsCaseLabelAndSwitch(t *testing.T) {
	filler := strings.Repeat("        filler();\n", 100)
	code := "void f(int op) {\n    switch (op) {\n    case 1:\n" + filler + "    case 2:\n" + filler +
		"done:\n        wanted();\n" + filler + "    }\n}\n"
	text := Around(code, []int{205}, 600).Text
	for _, want := range []string{"void f(", "switch (op)", "case 2:", "wanted();"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}
