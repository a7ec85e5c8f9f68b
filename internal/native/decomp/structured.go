package decomp

import (
	"fmt"
	"slices"

	"rea/internal/cfg/structure"
	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/landing"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// This file writes what is particular to MSVC's handlers. A __try block is nested as a try with one clause, which
// for __except holds the filter, then its verdict, then the block. They are taken apart once the function is tidy.

// isStructured reports whether the function's handlers are those of __try blocks.
func (g *generator) isStructured() bool {
	return g.f.Plan.HasFunclets() && g.f.Plan.Funclets.Structured
}

func (g *generator) isApart() bool { return g.f.Plan.HasFunclets() && g.f.Plan.Funclets.Apart }

// fitsAnyClause reports whether b may be in a clause that its code has left. Leaving one of a __try changes nothing,
// and the copy of an outer handler for a call in a clause has to be in that clause too.
func (g *generator) fitsAnyClause(b *block) bool {
	return g.isStructured() || g.isApart() && b.Handler != nil
}

// keepApart keeps a handler of MSVC's from sharing a try where it must not.
func (g *generator) keepApart(h *structure.Handler) {
	h.Alone = g.isStructured()
	// Where each call has its own handlers, none of them can be a shadowed one of another call.
	h.All = h.All && !g.isApart()
}

// microsoftCatch is catchOf for MSVC's tables.
func (g *generator) microsoftCatch(e *landing.Edge) *csyntax.Catch {
	switch s := &g.f.Plan.Funclets.List[e.Scope]; {
	case s.Kind == image.ExceptScope:
		return &csyntax.Catch{Form: csyntax.Except}
	case s.Kind == image.FinallyScope:
		return &csyntax.Catch{Form: csyntax.FinallyOnException}
	case e.TakesAll():
		return &csyntax.Catch{}
	default:
		t := landing.ParseMicrosoft(s.Type, g.model)
		if s.IsConst && g.takesPointer(e) {
			t.Spelling = "const " + t.Spelling
		}
		return &csyntax.Catch{Caught: s.Type, Type: csyntax.TypeSpelling(t.Spelling), IsPointer: g.takesPointer(e)}
	}
}

// takesPointer reports whether a clause names a pointer that was thrown, rather than referring to an object.
func (g *generator) takesPointer(e *landing.Edge) bool {
	if !g.f.Plan.HasFunclets() {
		return catchesPointer(e.Type)
	}
	s := &g.f.Plan.Funclets.List[e.Scope]
	return landing.ParseMicrosoft(s.Type, g.model).IsPointer && !s.ByReference
}

// runtimeStatement writes a Step, or a load that is only there to fault. It returns nil for any other value.
func (g *generator) runtimeStatement(v *ssa.Value) *csyntax.Expr {
	switch {
	case v.Op == ir.Load && v.Uses == 0:
		return g.helper(csyntax.Touch, ctype.VoidType, g.as(v.Args[0], g.pointerTo(ctype.VoidType)))
	case v.Op != ssa.Step:
		return nil
	case v.Role() == landing.Decides:
		return g.helper(csyntax.Verdict, ctype.VoidType, g.as(v.Args[0], ctype.Integer(4, true)))
	case v.Role() == landing.Resumes:
		return g.helperName(csyntax.Rethrow, ctype.VoidType)
	}
	return nil
}

func isHelper(e *csyntax.Expr, name string) bool {
	if e != nil && e.Kind == csyntax.Call {
		e = e.X
	}
	return e != nil && e.Symbol != nil && e.Symbol.Helper == name
}

// splitClauses gives each __except its filter, and ends each __finally block.
func (g *generator) splitClauses() {
	if !g.isStructured() {
		return
	}
	labels := 0
	csyntax.WalkStmts(g.out.Body, func(s *csyntax.Stmt) {
		for _, c := range s.Cases {
			switch {
			case c.Catch == nil:
			case c.Catch.Form == csyntax.FinallyOnException:
				labels++
				c.Body = endFinally(c.Body, fmt.Sprintf("passed_%d", labels))
			case !g.takeFilter(s, c):
				g.failure = ssa.ErrNotFolded
			}
		}
	})
}

// takeFilter moves the first statements of a clause to the filter of its try,
// and reports whether they can be an expression.
func (g *generator) takeFilter(try *csyntax.Stmt, c *csyntax.Case) bool {
	c.Body = withVerdictOutside(c.Body)
	at := slices.IndexFunc(c.Body, isVerdict)
	if at < 0 {
		return false
	}
	leaves := false
	csyntax.WalkStmts(c.Body[:at], func(s *csyntax.Stmt) {
		leaves = leaves || s.Kind == csyntax.Goto || s.Kind == csyntax.Label || isVerdict(s)
	})
	c.Body[at].X = c.Body[at].X.Args[0]
	try.Else, c.Body = c.Body[:at+1:at+1], c.Body[at+1:]
	g.spellOutInformation(try)
	return !leaves
}

func isVerdict(s *csyntax.Stmt) bool { return isHelper(s.X, csyntax.Verdict) }

// withVerdictOutside takes the verdict out of an if whose other side never returns, as when it calls terminate.
func withVerdictOutside(list []*csyntax.Stmt) []*csyntax.Stmt {
	for i, s := range list {
		if isVerdict(s) {
			break
		}
		if s.Kind != csyntax.If {
			continue
		}
		test, fatal, goesOn := s.X, s.Body, withVerdictOutside(s.Else)
		if !slices.ContainsFunc(goesOn, isVerdict) {
			test, fatal, goesOn = tidy.Not(s.X), s.Else, withVerdictOutside(s.Body)
		}
		rest := list[i+1:]
		if len(fatal) == 0 {
			fatal, rest = rest, nil
		}
		if slices.ContainsFunc(goesOn, isVerdict) && len(fatal) > 0 && fatal[len(fatal)-1].Final {
			guard := &csyntax.Stmt{Kind: csyntax.If, X: test, Body: fatal, PC: s.PC}
			return slices.Concat(list[:i], []*csyntax.Stmt{guard}, goesOn, rest)
		}
	}
	return list
}

// spellOutInformation writes GetExceptionInformation() wherever a filter needs it, unless other code does too.
func (g *generator) spellOutInformation(try *csyntax.Stmt) {
	first := try.Else[0].X
	if first == nil || first.Kind != csyntax.Assign || first.X.Kind != csyntax.Variable {
		return
	}
	isInformation := func(e *csyntax.Expr) bool { return isHelper(e, csyntax.ExceptionInformation) }
	v, value := first.X.Var, first.Y
	count := func(list []*csyntax.Stmt) (mentions, changes int) {
		csyntax.WalkExprs(list, func(e *csyntax.Expr) {
			if e.Var == v {
				mentions++
			} else if e.Modifies() && e.X.Var == v {
				changes++
			}
		})
		return mentions, changes
	}
	inFilter, changes := count(try.Else)
	if inAll, _ := count(g.out.Body); !value.Has(isInformation) || changes > 1 || inAll > inFilter {
		return
	}
	spelled := func(e *csyntax.Expr) *csyntax.Expr {
		if e.Var == v {
			return value.Copy()
		}
		return nil
	}
	try.Else = try.Else[1:]
	csyntax.WalkStmts(try.Else, func(s *csyntax.Stmt) { s.X, s.Step = s.X.Replace(spelled), s.Step.Replace(spelled) })
}

// endFinally lets a __finally block run to its end, where the exception goes on by itself.
func endFinally(list []*csyntax.Stmt, label string) []*csyntax.Stmt {
	list = withoutLastRethrow(list)
	jumps := false
	csyntax.WalkStmts(list, func(s *csyntax.Stmt) {
		if isHelper(s.X, csyntax.Rethrow) {
			*s, jumps = csyntax.Stmt{Kind: csyntax.Goto, Text: label}, true
		}
	})
	if jumps {
		list = append(list, &csyntax.Stmt{Kind: csyntax.Label, Text: label})
	}
	return list
}

func withoutLastRethrow(list []*csyntax.Stmt) []*csyntax.Stmt {
	if len(list) == 0 {
		return list
	}
	switch last := list[len(list)-1]; {
	case isHelper(last.X, csyntax.Rethrow):
		return list[:len(list)-1]
	case last.Kind == csyntax.If:
		last.Body, last.Else = withoutLastRethrow(last.Body), withoutLastRethrow(last.Else)
	}
	return list
}
