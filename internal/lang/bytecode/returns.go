package bytecode

import (
	"slices"

	"rea/internal/cfg/structure"
)

// plainReturn reports whether b only returns, and what variable if any.
func (b *Block) plainReturn() (v *Var, ok bool) {
	if len(b.Code) > 0 || !b.Test.isKeyword("return") {
		return nil, false
	}
	if len(b.Test.Args) == 0 || b.Test.Args[0].Op == Const {
		return nil, true
	}
	v = b.Test.Args[0].Var
	return v, v != nil && !v.Escapes
}

// giveReturn gives the edge from b its own copy of the return that it leads to.
func (b *Block) giveReturn(edge int) *Block {
	b.Succs[edge] = &Block{At: b.At, Kind: structure.Exit, Test: b.Succs[edge].Test.Clone(), Region: b.Region}
	return b.Succs[edge]
}

// A guardMap has the Guard of each region.
type guardMap map[int]*Block

// left lists the tries that an edge leads out of.
func (guards guardMap) left(from, to *Block) (left []*Block) {
	if from.Kind == structure.Guard {
		return nil
	}
	for from.Region != to.Region && guards[from.Region] != nil && len(left) <= len(guards) {
		from = guards[from.Region]
		left = append(left, from)
	}
	return left
}

// repeatReturns undoes the compiler's sharing of one return, which it must do to leave a try.
func (m *Method) repeatReturns() {
	m.Link()
	guards := guardMap{}
	for _, b := range m.Blocks {
		if b.Kind == structure.Guard {
			for _, s := range b.Succs {
				guards[s.Region] = b
			}
		}
	}
	// A try that also leads to other code cannot simply be followed by the return.
	goesOn := blockSet{}
	for _, b := range m.Blocks {
		for _, s := range b.Succs {
			if _, returns := s.plainReturn(); !returns {
				for _, guard := range guards.left(b, s) {
					goesOn[guard] = true
				}
			}
		}
	}
	var added []*Block
	for _, b := range m.Blocks {
		for edge, s := range b.Succs {
			v, returns := s.plainReturn()
			if !returns || b.Kind == structure.Guard {
				continue
			}
			// result = x; goto end; ... end: return result;
			justSet := v != nil && !v.Temp && v.Name == "" && b.setsLast() == v
			if justSet || slices.ContainsFunc(guards.left(b, s), func(guard *Block) bool { return goesOn[guard] }) {
				added = append(added, b.giveReturn(edge))
			}
		}
	}
	m.Add(added...)
}

// maxBareReturn is the size of a return of one variable or constant.
const maxBareReturn = 2

func (e *Expr) isBareReturn() bool { return e.isKeyword("return") && e.size() <= maxBareReturn }

// returnInstead replaces a goto to a plain return by that return, which the structurer will not copy into a try.
func (m *Method) returnInstead() {
	returns := map[int]*Expr{} // by label
	var prune func(list *[]*stmt)
	prune = func(list *[]*stmt) {
		var out []*stmt
		for i, s := range *list {
			s.lists(prune)
			if s.kind == labelStmt && i+1 < len(*list) {
				if e := (*list)[i+1].expr; e.isBareReturn() && effects(e) == 0 {
					returns[s.label] = e
					continue
				}
			}
			// Without its label, the return may no longer be reached.
			if s.kind == labelStmt || !jumps(out) {
				out = append(out, s)
			}
		}
		*list = out
	}
	prune(&m.body)
	walkStatements(m.body, func(s *stmt) {
		if e := returns[s.label]; s.kind == gotoStmt && e != nil {
			*s = stmt{expr: e.Clone()}
		}
	})
}

func (m *Method) dropLastReturn() { m.body = dropTail(m.body, "return") }

// dropTail removes the bare keyword wherever running off the end of list does the same.
func dropTail(list []*stmt, word string) []*stmt {
	if len(list) == 0 {
		return nil
	}
	last, before := splitLast(list)
	switch last.kind {
	case simple:
		needsStatement := len(before) > 0 && before[len(before)-1].kind == labelStmt
		if last.expr.isKeyword(word) && len(last.expr.Args) == 0 && !needsStatement {
			return dropTail(before, word)
		}
	case ifStmt, tryStmt, usingStmt, lockStmt:
		last.lists(func(inner *[]*stmt) { *inner = dropTail(*inner, word) })
		if last.kind == ifStmt {
			tidyIf(last)
		}
	}
	return list
}
