package bytecode

import "slices"

// isJavaCondition also takes "if (a) return true; return b", which is how Java's compilers write return a || b.
func isJavaCondition(p returnPair) bool {
	if p.no.Op == Const {
		return p.isShortTruth()
	}
	return !p.inRow && p.test.size()+p.no.size() < maxJoined
}

// MonitorEnter is the Intrinsic that starts a synchronized block. A lifter that leaves out the exits
// must check that the pseudocode does not still hold it.
const MonitorEnter = "monitorEnter"

// synchronizedScope finds an entry followed by a try whose last handler only throws again.
func synchronizedScope(_ *Function, out []*stmt) []*stmt {
	s, before := splitLast(out)
	if s.kind != tryStmt {
		return out
	}
	last, others := splitLast(s.arms)
	if len(last.body) != 1 || !last.rethrows() {
		return out
	}
	// What cannot throw may have been left before the try.
	at := len(before) - 1
	for at >= 0 && before[at].kind != labelStmt && isHarmless(before[at]) {
		at--
	}
	if at < 0 || before[at].kind != simple || !before[at].expr.isIntrinsic(MonitorEnter) {
		return out
	}
	body := s.body
	if len(others) > 0 {
		s.arms = others
		body = []*stmt{s}
	}
	lock := &stmt{kind: lockStmt, expr: before[at].expr.Args[0], body: slices.Concat(before[at+1:], body)}
	return append(before[:at:at], lock)
}

// rethrows reports whether a handler, which is not empty, ends by throwing what it caught.
func (a *arm) rethrows() bool {
	last := a.body[len(a.body)-1].expr
	return last.isKeyword("throw") && last.Args[0].is(a.bound)
}

func isHarmless(s *stmt) bool {
	harmless := true
	walkExprs([]*stmt{s}, func(e *Expr) { harmless = harmless && e.own() == 0 })
	return harmless
}

// maxFinally bounds the statements of a finally that is looked for.
const maxFinally = 8

// copiedFinally undoes javac's copying of a finally into a handler, and after the one way out of the try:
//
//	try { ... } catch (Throwable e) { work; throw e; } work;
func copiedFinally(_ *Function, out []*stmt) []*stmt {
	for n := 1; n < min(len(out), maxFinally); n++ {
		kept, work := out[:len(out)-n], out[len(out)-n:]
		s := kept[len(kept)-1]
		if s.kind != tryStmt || len(s.arms) != 1 {
			continue
		}
		a := s.arms[0]
		catchesAll := a.Kind == Catch && a.Types[0].Name == CatchAll && a.bound != nil
		if !catchesAll || a.bound.uses != 1 || len(a.body) != n+1 {
			continue
		}
		if a.rethrows() && sameStatements(a.body[:n], work) && !leaves(s.body) {
			a.Kind, a.bound = Finally, nil
			a.body = a.body[:n]
			joinFinally(s)
			return kept
		}
	}
	return out
}

// sameStatements knows only simple statements and ifs.
func sameStatements(a, b []*stmt) bool {
	return slices.EqualFunc(a, b, func(x, y *stmt) bool {
		if x.kind != y.kind || x.kind != simple && x.kind != ifStmt {
			return false
		}
		return equal(x.expr, y.expr) && sameStatements(x.body, y.body) && sameStatements(x.other, y.other)
	})
}

// leaves reports whether list may jump out, other than by throwing.
func leaves(list []*stmt) bool {
	found := breaks(list) || continues(list)
	walkStatements(list, func(s *stmt) { found = found || s.kind == gotoStmt || s.expr.isKeyword("return") })
	return found
}

// minUnnested is how many statements are worth an early return.
const minUnnested = 8

// returnEarly undoes the nesting that comes of giving a method one return:
// "if (c) { much } return" becomes "if (!c) return; much".
func (m *Method) returnEarly() {
	for len(m.body) >= 2 {
		last, before := splitLast(m.body)
		s := before[len(before)-1]
		if !s.isPlainIf() || !last.expr.isBareReturn() {
			return
		}
		size := 0
		walkStatements(s.body, func(*stmt) { size++ })
		if size < minUnnested {
			return
		}
		rest := s.body
		if !jumps(rest) {
			rest = append(rest, last)
		}
		s.expr, s.body = Negate(s.expr), []*stmt{{expr: last.expr.Clone()}}
		m.body = append(before, rest...)
	}
}

// labelBlocks turns forward gotos, which Java lacks, into labelled breaks.
func (m *Method) labelBlocks() { m.body = labelBlocksIn(m.body, m.body) }

// labelBlocksIn does that in list, which is part of all.
func labelBlocksIn(list, all []*stmt) []*stmt {
	for _, s := range list {
		s.lists(func(inner *[]*stmt) { *inner = labelBlocksIn(*inner, all) })
	}
	for at := 0; at < len(list); at++ {
		if list[at].kind != labelStmt {
			continue
		}
		label := list[at].label
		first := slices.IndexFunc(list[:at], func(s *stmt) bool { return len(gotos([]*stmt{s}, label)) > 0 })
		if first < 0 {
			continue
		}
		inside, after := gotos(list[first:at], label), list[at:]
		if len(inside) == len(gotos(all, label)) {
			after = after[1:] // nothing else needs the label
		}
		for _, s := range inside {
			s.kind = breakStmt
		}
		block := &stmt{kind: blockStmt, label: label, body: slices.Clone(list[first:at])}
		// The list may be part of all, which must stay whole until it is replaced.
		list = slices.Concat(list[:first], []*stmt{block}, after)
		at = first
	}
	return list
}

func gotos(list []*stmt, label int) (found []*stmt) {
	walkStatements(list, func(s *stmt) {
		if s.kind == gotoStmt && s.label == label {
			found = append(found, s)
		}
	})
	return found
}
