package tidy

import (
	"cmp"
	"slices"
	"testing"

	"rea/internal/native/csyntax"
)

// A rewrite is C before and after. parse_test.go has the types of its variables.
type rewrite struct{ name, before, after string }

// refused stands for an after that is the same as before.
const refused = ""

func check(t *testing.T, apply func(*csyntax.Function), rewrites []rewrite) {
	t.Helper()
	for _, r := range rewrites {
		t.Run(r.name, func(t *testing.T) {
			f := parse(t, r.before)
			apply(f)
			if got, want := show(f), cmp.Or(r.after, r.before); got != want {
				t.Errorf("from %s\n got %s\nwant %s", r.before, got, want)
			}
		})
	}
}

func TestStatements(t *testing.T) {
	check(t, func(f *csyntax.Function) { f.Body = Statements(f.Body) }, []rewrite{
		{"compound", "x = x - y;", "x -= y;"},
		{"commuted", "x = y * x;", "x *= y;"},
		{"does not commute", "x = y - x;", refused},
		{"step", "x = x + 1;", "x++;"},
		{"step of a bool", "flag = flag + 1;", "flag += 1;"},
		{"call may change the target", "*p = *p + f();", refused},
		{"step folds into its use", "x = *p; y = 0; p = p + 1;", "x = *p++; y = 0;"},
		{"pointer used twice", "*p = *p / *q + 1; p++;", refused},
		{"pointer used as a value", "f(p); p++;", refused},
		{"use may be skipped", "x = a && *p; p++;", refused},
		{"use too far back", "x = *p; a = 1; b = 2; c = 3; y = 4; p++;", refused},
	})
}

func TestBranches(t *testing.T) {
	check(t, Function, []rewrite{
		{"test against zero", "if (a != 0 && b == 0) f();", "if (a && !b) f();"},
		{"float against zero", "if (d != 0) f();", refused},
		{"empty first arm", "if (a < b) {} else f();", "if (a >= b) f();"},
		{"no opposite with NaN", "if (d < b) {} else f();", "if (!(d < b)) f();"},
		{"shared end", "if (a) { f(); h(); } else { g(); h(); }", "if (a) f(); else g(); h();"},
		{"same arms", "if (a) f(); else f();", "f();"},
		{"same arms after a call", "if (g()) f(); else f();", "if (!g()) {} f();"},
		{"nested tests", "if (a) if (b) f();", "if (a && b) f();"},
		{"nested test with an else", "if (a) { if (b) f(); else g(); }", refused},
		{"tests that leave alike", "if (a) return 2; if (b) return 2; f();", "if (a || b) return 2; f();"},
		{"tests that leave differently", "if (a) return 2; if (b) return 3; f();", refused},
		{"tests that do not leave", "if (a) f(); if (b) f();", refused},
		{"choice", "if (a) x = 2; else x = y;", "x = a ? 2 : y;"},
		{"choice with a negated test", "if (!a) x = 2; else x = y;", "x = a ? y : 2;"},
		{"choice of truth", "if (a) x = 1; else x = 0;", "x = a != 0;"},
		{"choice of its opposite", "if (a < b) x = 0; else x = 1;", "x = a >= b;"},
		{"arms assign different variables", "if (a) x = 2; else y = 3;", refused},
		{"unsigned arm would convert the other", "if (a) wide = u; else wide = x;", refused},
		{"integer arm beside a float", "if (a) d = x; else d = d * d;", refused},
		{"choice that keeps the value", "x = a ? x : x + 1;", "if (!a) x++;"},
		{"repeated assignment", "x = 0; if (a) { x = 0; f(); }", "x = 0; if (a) f();"},
		{"changed in between", "x = 0; if (a) { x++; x = 0; }", refused},
		{"call may change the source", "x = memory; f(); x = memory;", refused},
		{"label in between", "x = 0; again: x = 0; if (f(x++)) goto again;", refused},
	})
}

func TestSwitches(t *testing.T) {
	check(t, Function, []rewrite{
		{
			"case that does what the default does",
			"switch (a) { case 1: return 5; case 2: return 6; default: return 5; }",
			"switch (a) { case 2: return 6; default: return 5; }",
		},
		{"case that another falls into", "switch (a) { case 1: f(); case 2: return 5; default: return 5; }", refused},
		{"last break", "switch (a) { case 1: f(); break; }", "switch (a) { case 1: f(); }"},
		{"only a break", "switch (a) { case 1: break; }", refused},
	})
}

func TestReturns(t *testing.T) {
	const long = "f(1); f(2); f(3); f(4); f(5);"
	check(t, Function, []rewrite{
		{"assigned and returned", "x = f(); return x;", "return f();"},
		{"assignment converts", "ch = f(); return ch;", refused},
		{"assignment to memory", "memory = f(); return memory;", refused},
		{"record rebuilt", "pair = f(); return {pair.a, pair.b};", "return f();"},
		{"record swapped", "pair = f(); return {pair.b, pair.a};", "pair = f(); return (struct pair){pair.b, pair.a};"},
		{"truth", "if (a < b) return 1; return 0;", "return a < b;"},
		{"truth of a number", "if (a) return 1; return 0;", "return a != 0;"},
		{"opposite", "if (a < b) return 0; return 1;", "return a >= b;"},
		{"other numbers", "if (a) return 2; return 0;", refused},
		{"bare returns at the end", "if (a) { f(); return; } else return;", "if (a) f();"},
		{"guard clause", "if (a) { " + long + " return 2; } return 3;", "if (!a) return 3; " + long + " return 2;"},
		{"too short to guard", "if (a) { f(); return 2; } return 3;", refused},
		{"body does not leave", "if (a) { " + long + " g(); } return 3;", refused},
		{"copy forwarded", "joined = 7; f(joined); return 0;", "f(7); return 0;"},
		{"copy used twice", "joined = 7; f(joined); g(joined); return 0;", refused},
		{"source changes first", "joined = *p; g(); f(joined); return 0;", refused},
		{"inner call may come first", "joined = *p; f(joined, g()); return 0;", refused},
		{"copy outlives the list", "joined = 7; f(joined);", refused},
	})
}

func TestLoops(t *testing.T) {
	check(t, Function, []rewrite{
		{"constant bounds", "i = 0; do f(i); while (++i < 8);", "for (i = 0; i < 8; i++) f(i);"},
		{"first test fails", "i = 9; do { f(i); } while (++i < 8);", refused},
		{"first test unknown", "i = 0; do { f(i); } while (++i < n);", refused},
		{"test of the old value", "i = 0; do { f(i); } while (i++ < 8);", refused},
		{"guarded by an exit", "if (n <= 0) return; i = 0; do f(i); while (++i != n);",
			"if (n <= 0) return; for (i = 0; i < n; i++) f(i);"},
		{"guard dropped", "if (n > 0) { i = 0; do { f(i); i++; } while (i < n); }", "for (i = 0; i < n; i++) f(i);"},
		{"guard dropped with the step in the test", "if (n > 0) { i = 0; do f(i); while (++i < n); }",
			"for (i = 0; i < n; i++) f(i);"},
		{"counter from such a test is read afterwards", "if (n > 0) { i = 0; do f(i); while (++i < n); } g(i);",
			"if (n > 0) { for (i = 0; i < n; i++) f(i); } g(i);"},
		{"stricter guard stays", "if (n > 3) { i = 0; do { f(i); i++; } while (i < n); }",
			"if (n > 3) { for (i = 0; i < n; i++) f(i); }"},
		{"counter is read afterwards", "if (n > 0) { i = 0; do { f(i); i++; } while (i < n); } g(i);",
			"if (n > 0) { for (i = 0; i < n; i++) f(i); } g(i);"},
		{"unsigned counter passes a negative bound", "if (n > 0) { u = 0; while (u < n) { f(u); u++; } }",
			"if (n > 0) { for (u = 0; u < n; u++) f(u); }"},
		{"widened bound", "if (n > 0) { wide = 0; do { f(wide); wide++; } while (wide != (int64_t)n); }",
			"for (wide = 0; wide < n; wide++) f(wide);"},
		{"bound in memory", "if (memory > 0) { i = 0; do f(i); while (++i != memory); } g(i);",
			"if (memory > 0) { for (i = 0; i != memory; i++) f(i); } g(i);"},
		{"counter may start above", "i = a; while (i != n) { f(i); i++; }", "for (i = a; i != n; i++) f(i);"},
		{"step goes into the test", "do { f(); n--; } while (n);", "do { f(); } while (--n);"},
		{"continue skips the step", "do { if (f()) continue; n--; } while (n);", refused},
		{"continue in a while loop", "while (i < n) { if (f()) continue; i++; }", refused},
		{"empty body", "do { n--; } while (n);", "while (--n) {}"},
		{"step is all that it does", "while (*p) p++;", refused},
		{"use after the step", "while (i < n) { i++; f(i); }", refused},
		{"first value set early", "i = 0; x = 5; while (i < n) { f(i); i++; }", "x = 5; for (i = 0; i < n; i++) f(i);"},
		{"first value used early", "i = a; x = i; while (i < n) { f(i); i++; }", "i = a; x = i; for (; i < n; i++) f(i);"},
	})
}

func TestRounder(t *testing.T) {
	check(t, func(f *csyntax.Function) { f.Body[0].X = Rounder(f.Body[0].X) }, []rewrite{
		{"ten", "x <= 9;", "x < 10;"},
		{"power of two", "x > 63;", "x >= 64;"},
		{"zero", "x < 1;", "x <= 0;"},
		{"large", "x <= 65535;", "x < 0x10000;"},
		{"already round", "x <= 10;", refused},
		{"character", "ch > '/';", "ch >= '0';"},
		{"end of a class", "ch <= '9';", refused},
		{"float", "d <= 9;", refused},
		{"largest int", "x <= 2147483647;", refused},
	})
}

func TestSequence(t *testing.T) {
	// The last statement stands for the test.
	join := func(f *csyntax.Function) {
		f.Body = []*stmt{{X: Sequence(f.Body[:len(f.Body)-1], last(f.Body).X)}}
	}
	check(t, join, []rewrite{
		{"assignment", "x = *p; x != 5;", "(x = *p) != 5;"},
		{"step", "a++; i++; i < n;", "a++, ++i < n;"},
		{"first of two tests", "x = f(); x && a;", "(x = f()) && a;"},
		{"second of two tests", "x = f(); a && x;", "x = f(), a && x;"},
		{"used twice", "x = *p; x * x > 5;", "x = *p, x * x > 5;"},
		{"call races with a read", "x = f(); x < *p;", "x = f(), x < *p;"},
		{"read through the result", "p = f(); *p < n;", "*(p = f()) < n;"},
	})
}

func TestForwardWholes(t *testing.T) {
	forward := func(f *csyntax.Function) {
		mentions := map[*csyntax.Var]int{}
		csyntax.WalkExprs(f.Body, func(e *expr) { mentions[e.Var]++ })
		f.Body = ForwardWholes(f.Body, func(v *csyntax.Var) int { return mentions[v] })
	}
	check(t, forward, []rewrite{
		{"returned", "pair = f(); return pair;", "return f();"},
		{"passed", "pair = f(); x = g(a, pair);", "x = g(a, f());"},
		{"beside a read", "pair = f(); g(*p, pair);", refused},
		{"used again", "pair = f(); g(pair); h(pair);", refused},
		{"in the frame", "framed = f(); g(framed);", refused},
	})
}

func TestDeclare(t *testing.T) {
	check(t, func(f *csyntax.Function) { Function(f); Declare(f, false) }, []rewrite{
		{"at the first assignment", "if (f()) { x = g(); h(x); }", "if (f()) { int x = g(); h(x); }"},
		{"used outside the block", "if (f()) x = g(); h(x);", "int x; if (f()) x = g(); h(x);"},
		{"in a loop's head", "i = 0; do f(i); while (++i < 8);", "for (int i = 0; i < 8; i++) f(i);"},
		{"used after the loop", "i = 0; do f(i); while (++i < 8); g(i);", "int i; for (i = 0; i < 8; i++) f(i); g(i);"},
		{"reads itself", "x = f(x);", "int x; x = f(x);"},
		{"in memory", "memory = 1;", "int memory; memory = 1;"},
		{"jump past it", "if (f()) { joined = 1; in: g(joined); } goto in;",
			"int joined; if (f()) { joined = 1; in: g(joined); } goto in;"},
		{"grouped by type", "f(x, p, y, q);", "int x, y; int *p, *q; f(x, p, y, q);"},
	})
}

func TestCountersAreSteppedIntegers(t *testing.T) {
	f := parse(t, "do { x++; f(); } while (++i < n); while (k < n) { f(); k += 2; } while (*p) p++;")
	var names []string
	for v := range Counters(f.Body) {
		names = append(names, v.Name)
	}
	slices.Sort(names)
	if want := []string{"i", "k"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestLoopOnAVariableThatHoldsAComparison(t *testing.T) {
	check(t, Function, []rewrite{
		{"tested at the bottom", "x = a < b; do { x = f(x); } while (x);", refused},
		{"behind a guard", "if (c) { x = 0 < b; while (x) { g(); x = x / 2; } }",
			"if (c) { for (x = 0 < b; x; x = x / 2) g(); }"},
	})
}
