package decomp

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"rea/internal/native/csyntax"
)

// addComments puts each of the user's comments by the first statement at or after its address.
func (g *generator) addComments() {
	if _, isEmpty := g.notes.(noNotes); isEmpty {
		return
	}
	var statements []*csyntax.Stmt
	csyntax.WalkStmts(g.out.Body, func(s *csyntax.Stmt) {
		if s.PC != 0 {
			statements = append(statements, s)
		}
	})
	slices.SortStableFunc(statements, func(a, b *csyntax.Stmt) int { return cmp.Compare(a.PC, b.PC) })
	if len(statements) == 0 {
		return
	}
	above := map[*csyntax.Stmt][]*csyntax.Stmt{}
	eachInstruction(g.f.Source, func(pc uint64) {
		text, beside := g.notes.Comments(pc)
		at := sort.Search(len(statements), func(i int) bool { return statements[i].PC >= pc })
		s := statements[min(at, len(statements)-1)]
		// The comment above the entry is the function's own.
		if text != "" && pc != g.f.Source.Entry() {
			above[s] = append(above[s], &csyntax.Stmt{Kind: csyntax.Comment, Text: text})
		}
		s.Note = strings.TrimSpace(s.Note + " " + beside)
	})
	insertComments(&g.out.Body, above)
}

// insertComments puts comments above their statements. Those of a loop's first assignment go to the loop.
func insertComments(list *[]*csyntax.Stmt, above map[*csyntax.Stmt][]*csyntax.Stmt) {
	var out []*csyntax.Stmt
	for _, s := range *list {
		for _, inner := range s.Lists() {
			insertComments(inner, above)
		}
		if s.Init != nil {
			s.Note = strings.TrimSpace(s.Init.Note + " " + s.Note)
			out = append(out, above[s.Init]...)
		}
		out = append(out, above[s]...)
		out = append(out, s)
	}
	*list = out
}
