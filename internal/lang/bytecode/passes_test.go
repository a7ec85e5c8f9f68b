package bytecode

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

// everyPass lists the passes of both dialects, with those that repeat.
func everyPass() []pass {
	all := slices.Concat(buildPasses, sugarPasses(CSharp), sugarPasses(Java), printPasses)
	for _, p := range all {
		all = append(all, p.repeat...)
	}
	return all
}

// A passCase is a graph in the notation of sketch, and what comes of it.
type passCase struct {
	pass, name string
	only       Dialect // nil when both do the same
	in, want   string
}

func (c passCase) run(t *testing.T, result func(*testing.T, *sketch) string) {
	for language, d := range map[string]Dialect{"csharp": CSharp, "java": Java} {
		if c.only != nil && c.only != d {
			continue
		}
		t.Run(c.pass+"/"+c.name+"/"+language, func(t *testing.T) {
			if got := result(t, draw(t, d, c.in)); got != c.want {
				t.Errorf("from %s\n got %s\nwant %s", c.in, got, c.want)
			}
		})
	}
}

var blockCases = []passCase{
	{"propagateConstants", "one zero", nil, "r1 = 0; f(r1); return r1", "r1 = 0; f(0); return 0"},
	{"propagateConstants", "changed in a loop", nil,
		"r1 = 0 | r1 = r1 + 1; if c: 2 3 | f(r1); return",
		"r1 = 0; goto 2 | r1 += 1; if c: 2 3 | f(r1); return"},
	{"propagateConstants", "own returns", nil,
		"if c: 2 3 | r1 = 1; goto 4 | r1 = f() | return r1",
		"if c: 2 4 | r1 = 1; goto 3 | return 1 | r1 = f(); goto 5 | return r1"},
	{"splitRegisters", "two uses", nil, "r1 = f(); h(r1); r1 = f(); return r1", "v1 = f(); h(v1); v2 = f(); return v2"},
	{"splitRegisters", "paths meet", nil,
		"r1 = f(); if c: 2 3 | r1 = h() | return r1",
		"v1 = f(); if c: 2 3 | v1 = h(); goto 3 | return v1"},
	{"coalesce", "copy", nil,
		"t1 = f(); x = t1; if c: 2 3 | x = h() | return x",
		"x = f(); if c: 2 3 | x = h(); goto 3 | return x"},
	{"coalesce", "both live", nil,
		"t1 = f(); x = t1; if c: 2 3 | x = h() | return x + t1",
		"t1 = f(); x = t1; if c: 2 3 | x = h(); goto 3 | return x + t1"},
	{"shareLandings", "same code", nil,
		"{3=E} f() | {4=E} h(); return | x = thrown3; goto 5 | x = thrown4 | throw x",
		"{3=E} f(); goto 2 | {3=E} h(); return | x = thrown3; goto 4 | throw x"},
	{"nestHandlers", "one try", nil,
		"{3=E} f() | return | throw thrown3",
		"goto 3 | [1] f(); goto 4 | try 2 6 | [1] return | [2] throw thrown3 | [2] E v1 = caught(); thrown3 = v1; goto 5"},
	{"joinRuns", "straight", nil, "f() | goto 3 | h(); return", "f(); h(); return"},
	{"joinRuns", "idle test", nil, "if f(): 2 2 | return", "_ = f(); return"},
	{"repeatReturns", "result", nil,
		"if c: 2 3 | x = 1; goto 4 | x = 2 | return x",
		"if c: 2 4 | x = 1; goto 3 | return x | x = 2; goto 5 | return x"},
	{"link", "unreachable", nil, "return | f(); goto 1", "return"},
	{"propagateCopies", "constant and copy", nil, "t1 = 5; t2 = a; return t1 + t2", "t1 = 5; t2 = a; return 5 + a"},
	{"propagateCopies", "source changes", nil, "t1 = a; a = 1; return t1", "t1 = a; int a = 1; return t1"},
	{"inline", "in order", nil, "t1 = f(); t2 = h(); return t1 - t2", "return f() - h()"},
	{"inline", "out of order", nil, "t1 = f(); t2 = h(); return t2 - t1", "t1 = f(); return h() - t1"},
	{"inline", "store between", nil, "t1 = o.n; o.n = 1; return t1", "t1 = o.n; o.n = 1; return t1"},
	{"inline", "unread", nil, "t1 = f(); t2 = o.n; return", "f(); return"},
	{"inline", "step", nil, "t1 = o.n; o.n = t1 + 1; return t1", "return o.n++"},
	{"inline", "copied and used", nil, "t1 = f(); x = t1; h(t1); return x * x", "x = f(); h(x); return x * x"},
	{"inline", "initialiser", nil, "t1 = array(3); t1[0] = a; t1[2] = b; return t1", "return new int[] { a, 0, b }"},
	{"inline", "stored and used", CSharp, "t1 = f(); o.n = t1; return t1", "return o.n = f()"},
	{"inline", "stored and used", Java, "t1 = f(); o.n = t1; return t1", "t1 = f(); o.n = t1; return t1"},
	{"inline", "appends", Java,
		"t1 = StringBuilder(); t1.append(a); t1.append(s); return t1.toString()",
		"return new StringBuilder().append(a).append(s).toString()"},
	{"rewrite", "compound", nil, "o.n = o.n * 2; f().n = f().n * 2; return *&a", "o.n *= 2; f().n = f().n * 2; return a"},
	{"rewrite", "not a number", nil, "f(cmpg(a, b) < 0); return cmpg(a, b) > 0", "f(a < b); return !(a <= b)"},
	{"joinSwitches", "sparse", nil,
		"if a == 1: 5 2 | if a == 50: 6 3 | if a == 900: 7 4 | if a == 7: 5 8 | return 1 | return 2 | return 3 | return 0",
		"switch a: 1=2 7=2 50=3 900=4 5 | return 1 | return 2 | return 3 | return 0"},
	{"joinSwitches", "binary search", nil,
		"if a > 9: 2 3 | switch a: 10=4 20=5 6 | if a == 1: 4 6 | return 1 | return 2 | return 0",
		"switch a: 1=2 10=2 20=3 4 | return 1 | return 2 | return 0"},
	{"joinSwitches", "too few", nil,
		"if a == 1: 3 2 | if a == 5: 3 4 | return 1 | return 0",
		"if a == 1: 3 2 | if a == 5: 3 4 | return 1 | return 0"},
	{"joinSwitches", "gaps", nil, "switch a: 0=2 1=3 3 | return 1 | return 0", "switch a: 0=2 3 | return 1 | return 0"},
	{"joinConditions", "and", nil, "if c: 2 4 | if d: 3 4 | return 1 | return 0", "if c && d: 2 3 | return 1 | return 0"},
	{"joinConditions", "choice", nil, "if c: 2 3 | t1 = a; goto 4 | t1 = b | return t1", "t1 = c ? a : b; return t1"},
	{"joinConditions", "local", CSharp,
		"if c: 2 3 | x = a; goto 4 | x = b | return x",
		"if c: 2 3 | x = a; goto 4 | x = b; goto 4 | return x"},
	{"joinConditions", "default first", Java, "t1 = 0; if c: 2 3 | t1 = a | return t1", "t1 = c ? a : 0; return t1"},
	{"fold", "nested choices", nil,
		"if c: 2 6 | if d: 3 4 | t1 = 1; goto 5 | t1 = 2 | t2 = t1; goto 7 | t2 = 3 | return t2",
		"return c ? (d ? 1 : 2) : 3"},
	{"fold", "null default", CSharp, "if o: 2 3 | t1 = o; goto 4 | t1 = s | return t1", "return o ?? s"},
	{"inferTypes", "from value and use", CSharp,
		"x = s; y = 0; g(y); z = 1; return", "string x = s; uint y = 0; g(y); bool z = 1; return"},
	{"inferTypes", "two classes", Java, "x = A(); x = B(); return", "Object x = new A(); Object x = new B(); return"},
	{"coerce", "tests", nil,
		"if o: 2 3 | if c == 0: 3 4 | return c | return a + -1",
		"if o != null: 2 3 | if !c: 3 4 | return c ? 1 : 0 | return a - 1"},
	{"coerce", "sign", CSharp, "g(a); return", "g((uint)a); return"},
	{"coerce", "sign", Java, "g(a); return", "g(a); return"},
	{"coerce", "concatenation", CSharp, "return String.Concat(a, b)", `return "" + a + b`},
	{"coerce", "concatenation", Java, "return StringBuilder(s).append(a).toString()", "return s + a"},
}

// Each pass runs alone, on a graph that is linked and counted.
func TestPassesOnBlocks(t *testing.T) {
	all := everyPass()
	for _, c := range blockCases {
		c.run(t, func(t *testing.T, s *sketch) string {
			p := all[slices.IndexFunc(all, func(p pass) bool { return p.name == c.pass })]
			p.when = nil
			m := &Method{Function: s.Function, holds: p.needs}
			m.Link()
			m.count()
			if err := m.run(verifying(t), []pass{p}); err != nil {
				t.Fatal(err)
			}
			return s.String()
		})
	}
}

var statementCases = []passCase{
	{"nest", "if and loop", nil,
		"f() | h(); if c: 2 3 | if d: 4 5 | f() | return a",
		"f(); do { h(); } while (c); if (d) { f(); } return a;"},
	{"nest", "table from 0", nil,
		"switch a - 5: 0=2 1=3 4 | return f() | return h() | return 0",
		"switch (a) { case 5: return f(); case 6: return h(); default: return 0; }"},
	{"returnInstead", "out of two loops", CSharp,
		"try 2 7=E | [1] if f(): 3 5 | [1] if h(): 4 2 | [1] if c: 6 3 | [1] h(); goto 6 | return a | [2] throw o",
		"try { while (f() != 0) { while (h() != 0) { if (c) { return a; } } } h(); } catch (E) { throw o; } return a;"},
	{"count", "kept in a loop", nil,
		"x = f() | if x: 3 4 | h(x); goto 2 | return", "int num = f(); while (num != 0) { h(num); }"},
	{"tidy", "for", nil,
		"x = 0 | if x < a: 3 4 | f(x); x = x + 1; goto 2 | return", "for (int i = 0; i < a; i++) { f(i); }"},
	{"tidy", "array", CSharp,
		"y = array(a); x = 0 | if x < y.Length: 3 4 | z = y[x]; f(z, z); x = x + 1; goto 2 | return",
		"foreach (int num in new int[a]) { f(num, num); }"},
	{"tidy", "iterator", Java,
		"x = o.iterator() | if x.hasNext(): 3 4 | f(x.next()); goto 2 | return", "for (int num : o) { f(num); }"},
	{"tidy", "enumerator", CSharp,
		"x = o.GetEnumerator() | try 3 6=finally | [1] if x.MoveNext(): 4 5 | [1] f(x.Current); goto 3 | return | " +
			"[2] x.Dispose(); endfinally",
		"foreach (int num in o) { f(num); }"},
	{"tidy", "using", CSharp,
		"x = File() | try 3 5=finally | [1] f(x) | return | [2] x.Dispose(); endfinally",
		"using (File file = new File()) { f(file); }"},
	{"tidy", "lock", CSharp,
		"Monitor.Enter(o) | try 3 5=finally | [1] f() | return | [2] Monitor.Exit(o); endfinally", "lock (o) { f(); }"},
	{"tidy", "synchronized", Java,
		"monitorEnter(o) | {4=Throwable} f() | return | throw thrown4", "synchronized (o) { f(); }"},
	{"tidy", "when", CSharp,
		"try 2 4=when | [1] f() | return | [2] t1 = caught(); x = t1.(IO); if x: 5 7 | [2] if c: 6 7 | [2] h(x); goto 3 | " +
			"[2] decline",
		"try { f(); } catch (IO ex) when (c) { h(ex); }"},
	{"tidy", "copied finally", Java,
		"{3=Throwable} f() | {} h(); return | {} h(); throw thrown3", "try { f(); } finally { h(); }"},
	{"tidy", "unused exception", CSharp,
		"{3=IO} f() | return | h(); goto 2", "try { f(); } catch (IO) { h(); }"},
	{"tidy", "unused exception", Java,
		"{3=IO} f() | return | h(); goto 2", "try { f(); } catch (IO unused) { h(); }"},
	{"tidy", "check first", nil, "if c: 2 3 | return a | throw E(a, b, s, o)",
		"if (!c) { throw new E(a, b, s, o); } return a;"},
	{"returnEarly", "much", Java,
		"if c: 2 3 | f(); f(); f(); f(); f(); f(); f(); f() | return",
		"if (!c) { return; } f(); f(); f(); f(); f(); f(); f(); f();"},
	{"labelBlocks", "out of two loops", Java, twoLoops,
		"label1: while (true) { if (f() == 0) { h(); break; } while (true) { if (h() == 0) { f(); break; } " +
			"h(); if (c) { break label1; } } } do { " + long + "; } while (d);"},
	{"labelBlocks", "stays a goto", CSharp, twoLoops,
		"while (true) { if (f() == 0) { h(); break; } while (true) { if (h() == 0) { f(); break; } " +
			"h(); if (c) { goto label1; } } } label1: do { " + long + "; } while (d);"},
	{"dropLastReturn", "in both arms", nil,
		"if c: 2 3 | f(); goto 4 | h() | return", "if (c) { f(); } else { h(); }"},
	{"declare", "innermost list", nil,
		"if c: 2 3 | x = o.getSize(); f(x, x); y = 1; goto 4 | h(); y = 2 | f(y, y); return",
		"int num; if (c) { int size = o.getSize(); f(size, size); num = 1; } else { h(); num = 2; } f(num, num);"},
	{"declare", "counters", nil,
		"x = 0 | if x < a: 3 7 | y = 0 | if y < b: 5 6 | f(x, y); y = y + 1; goto 4 | x = x + 1; goto 2 | return",
		"for (int i = 0; i < a; i++) { for (int j = 0; j < b; j++) { f(i, j); } }"},
}

// twoLoops leaves both from the inner one, for code that is too long to repeat.
const twoLoops = "if f(): 2 5 | if h(): 3 4 | h(); if c: 6 2 | f(); goto 1 | h() | " + long + "; if d: 6 7 | return"

const long = "k(a, a, a, a, a, a, a, a)"

// These passes need those before them, so each case goes through all three steps.
func TestPassesOnStatements(t *testing.T) {
	for _, c := range statementCases {
		c.run(t, func(_ *testing.T, s *sketch) string { return s.decompiled() })
	}
}

func TestEveryPassHasACase(t *testing.T) {
	for _, p := range everyPass() {
		isFor := func(c passCase) bool { return c.pass == p.name }
		if !slices.ContainsFunc(slices.Concat(blockCases, statementCases), isFor) {
			t.Errorf("%s has none", p.name)
		}
	}
}

func TestReturnedTruths(t *testing.T) {
	for _, c := range []passCase{
		{"tidy", "constants", nil, "if a > b: 2 3 | return 1 | return 0", "return a > b;"},
		{"tidy", "or", Java, "if c: 2 3 | return 1 | return d", "return c || d;"},
		{"tidy", "or", CSharp, "if c: 2 3 | return 1 | return d", "if (c) { return true; } return d;"},
	} {
		c.run(t, func(_ *testing.T, s *sketch) string {
			s.Result = s.Dialect.boolType()
			return s.decompiled()
		})
	}
}

func TestTheVerifierNamesTheFaultAndThePass(t *testing.T) {
	first := func(m *Method) *Block { return m.Blocks[1] }
	for want, damage := range map[string]func(*Method){
		"has 0 successors, not 1":  func(m *Method) { first(m).Succs = nil },
		"reached but not listed":   func(m *Method) { m.Blocks = m.Blocks[:2] },
		"is in two places":         func(m *Method) { first(m).Code = append(first(m).Code, first(m).Code[0]) },
		"has the wrong operands":   func(m *Method) { first(m).Code[0].Args = first(m).Code[0].Args[:1] },
		"is not linked":            func(m *Method) { first(m).dropEdge() },
		"is not counted":           func(m *Method) { first(m).Code = append(first(m).Code, first(m).Code[0].Clone()) },
		"a register is left":       func(m *Method) { first(m).Code[0].assigned().Register = 1 },
		"jumps into a try":         func(m *Method) { first(m).Region = 1 },
		"an untyped constant":      func(m *Method) { m.holds |= typed },
		"a nameless variable":      func(m *Method) { m.holds |= named },
		"label 3 is missing":       func(m *Method) { m.holds, m.body = nested, []*stmt{{kind: gotoStmt, label: 3}} },
		"is outside every loop":    func(m *Method) { m.holds, m.body = nested, []*stmt{{kind: breakStmt}} },
		"needs a method that is n": nil,
	} {
		broken := pass{name: "broken", run: plain(damage)}
		if damage == nil {
			broken = pass{name: "broken", run: plain(func(*Method) {}), needs: nested}
		}
		var faults []error
		ctx := Verifying(t.Context(), func(err error) { faults = append(faults, err) })
		m := &Method{Function: draw(t, Java, "x = 1 | return x").Function, holds: registerless | guarded}
		if err := m.run(ctx, []pass{linkPass, countPass, broken}); err != nil {
			t.Fatal(err)
		}
		if len(faults) != 1 || !strings.Contains(faults[0].Error(), want) || !strings.Contains(faults[0].Error(), "broken") {
			t.Errorf("got %v, want %q", faults, want)
		}
	}
}

func TestWorkStopsAtItsLimits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := draw(t, Java, "return").Decompile(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancellation: %v", err)
	}
	if _, err := draw(t, Java, "return r9000000").Decompile(t.Context()); !errors.Is(err, ErrTooLarge) {
		t.Errorf("with too many registers: %v", err)
	}
}
