package decomp

import (
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// labelled returns e with the name of its enumerator, if it is a number that meets an enum.
// The name is a comment, so that it can never collide with a macro, a variable or another enum.
func labelled(e *csyntax.Expr, t *ctype.Type) *csyntax.Expr {
	if e == nil || t == nil || e.Kind != csyntax.Number || strings.HasSuffix(e.Text, "*/") {
		return e
	}
	mask := ir.Mask(t.Size)
	i := slices.IndexFunc(t.Enumerators, func(c ctype.Enumerator) bool { return uint64(c.Value)&mask == e.Value&mask })
	if i < 0 {
		return e
	}
	named := *e
	named.Text += " /* " + Identifier(t.Enumerators[i].Name) + " */"
	return &named
}

// labelEnumerators labels the numbers that are compared with, assigned to, passed as or returned as an enum.
func (g *generator) labelEnumerators() {
	csyntax.WalkStmts(g.out.Body, func(s *csyntax.Stmt) {
		switch {
		case s.Kind == csyntax.Return:
			s.X = labelled(s.X, g.out.Result)
		case s.Kind == csyntax.Declare && len(s.Vars) == 1:
			s.X = labelled(s.X, s.Vars[0].Type)
		}
		for _, c := range s.Cases {
			for i, value := range c.Values {
				c.Values[i] = labelled(value, s.X.Type)
			}
		}
	})
	csyntax.WalkExprs(g.out.Body, func(e *csyntax.Expr) {
		switch {
		case e.Op == "==", e.Op == "!=", e.Op == "=":
			e.Y = labelled(e.Y, e.X.Type)
		case e.Kind == csyntax.Call && e.X.Type != nil:
			for i, p := range e.X.Type.Params[:min(len(e.X.Type.Params), len(e.Args))] {
				e.Args[i] = labelled(e.Args[i], p.Type)
			}
		}
	})
}
