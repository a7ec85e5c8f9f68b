package valueflow_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image"
	"rea/internal/native/decomp"
	"rea/internal/native/program"
	"rea/internal/native/valueflow"
)

const source = `
int atoi(const char *); void exit(int);
#define KEEP __attribute__((noipa))
int saved; int (*volatile hook)(int);
KEEP int scale(int x) { return x * 48611; }
KEEP int price(int unused, int weight) { return scale(weight + 7) ^ 5; }
KEEP int other(void) { return scale(1234) + 1; }
KEEP void keep(int x) { saved = x; }
KEEP int recall(void) { return hook(saved) + 2; }
KEEP int down(int n, int *p) { return n < 2 ? *p : down(n - 1, p) * down(n - 2, p); }
int main(int argc, char **argv) {
	keep(price(argc, atoi(argv[1])));
	exit(other() + recall() + down(argc, &saved));
}`

func load(t *testing.T, with fixture.Toolchain, level string) *decomp.Decompiler {
	t.Helper()
	img, err := image.Load(fixture.Read(t, with.Compile(t, source, level, "-fno-builtin")), image.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := program.Analyze(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	return decomp.New(p)
}

func request(d *decomp.Decompiler, name string, kind valueflow.Kind) valueflow.Request {
	return valueflow.Request{Function: d.Program.FunctionsNamed(name)[0], Kind: kind, MaxDepth: 8, MaxFunctions: 32, MaxNodes: 100}
}

// lines spells a trace's edges and gaps.
func lines(t *testing.T, d *decomp.Decompiler, r valueflow.Request) (out []string, g *valueflow.Graph) {
	t.Helper()
	g, err := valueflow.Trace(t.Context(), d, r)
	if err != nil {
		t.Fatal(err)
	}
	name := func(id int) string { return g.Nodes[id].Name + ": " + g.Nodes[id].Text }
	for _, e := range g.Edges {
		out = append(out, fmt.Sprintf("%s -> %s %s%v", name(e.From), name(e.To), e.Link, e.Operations))
	}
	for _, gap := range g.Gaps {
		out = append(out, name(gap.Node)+" ? "+gap.Reason)
	}
	return out, g
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("no %q in:\n%s", line, strings.Join(got, "\n"))
		}
	}
}

func TestAValueIsFollowedAcrossTwoCalls(t *testing.T) {
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.ARM64, fixture.MinGW} {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(with.Name+level, func(t *testing.T) {
				d := load(t, with, level)
				chain := []string{
					"main: result of atoi -> main: argument 2 of price copied[]",
					"main: argument 2 of price -> price: parameter 2 passed[]",
					"price: parameter 2 -> price: argument 1 of scale computed[x + 7]",
					"price: argument 1 of scale -> scale: parameter 1 passed[]",
					"scale: parameter 1 -> scale: return value computed[x * 0xbde3]",
					"scale: return value -> price: result of scale passed[]",
					"price: result of scale -> price: return value computed[x ^ 5]",
					"price: return value -> main: result of price passed[]",
					"main: result of price -> main: argument 1 of keep copied[]",
				}
				forward := request(d, "main", valueflow.Result)
				forward.Import, forward.Forward = "atoi", true
				backward := request(d, "keep", valueflow.Parameter)
				backward.Backward = true
				for _, r := range []valueflow.Request{forward, backward} {
					got, g := lines(t, d, r)
					expect(t, got, chain...)
					if g.Truncated || strings.Contains(strings.Join(got, "\n"), "other: ") {
						t.Errorf("the trace was cut, or left scale by a call that it did not enter:\n%s", strings.Join(got, "\n"))
					}
				}
			})
		}
	}
}

func TestUnresolvedStepsAreKept(t *testing.T) {
	d := load(t, fixture.GCC, "-O1")
	r := request(d, "keep", valueflow.Parameter)
	r.Backward, r.Forward = true, true
	got, _ := lines(t, d, r)
	expect(t, got,
		"keep: store of 4 bytes to &saved -> recall: load of 4 bytes from &saved memory[]",
		"recall: argument 1 of an indirect call ? the target of the call is not known",
		"main: argument 1 of atoi -> main: result of atoi library[]",
		"main: result of atoi ? atoi is imported, so its code is not in this file")
}

func TestAConstantIsFollowedIntoItsCallee(t *testing.T) {
	d := load(t, fixture.GCC, "-O1")
	r := request(d, "other", valueflow.Constant)
	r.Constant, r.Forward = 1234, true
	got, _ := lines(t, d, r)
	expect(t, got, "other: 1234 -> other: argument 1 of scale copied[]", "scale: return value -> other: result of scale passed[]")

	r.Constant = 4321
	_, err := valueflow.Trace(t.Context(), d, r)
	if _, ok := errors.AsType[*valueflow.SeedError](err); !ok {
		t.Errorf("a constant that is not there gave %v", err)
	}
}

func TestBoundsCutATraceAndSaySo(t *testing.T) {
	d := load(t, fixture.GCC, "-O1")
	for reason, bound := range map[string]func(*valueflow.Request){
		"max_depth":     func(r *valueflow.Request) { r.MaxDepth = 1 },
		"max_functions": func(r *valueflow.Request) { r.MaxFunctions = 2 },
		"max_nodes":     func(r *valueflow.Request) { r.MaxNodes = 3 },
		"too many":      func(r *valueflow.Request) { r.Function, r.MaxDepth = d.Program.FunctionsNamed("down")[0], 32 },
	} {
		r := request(d, "keep", valueflow.Parameter)
		r.Backward, r.Forward = true, reason == "too many"
		bound(&r)
		got, g := lines(t, d, r)
		if !g.Truncated || len(g.Nodes) > r.MaxNodes || g.Functions > r.MaxFunctions || !strings.Contains(strings.Join(got, "\n"), "? "+reason) {
			t.Errorf("%s: %d nodes in %d functions:\n%s", reason, len(g.Nodes), g.Functions, strings.Join(got, "\n"))
		}
	}
}
