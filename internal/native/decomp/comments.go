package decomp

import (
	"cmp"
	"slices"
	"strings"

	"rea/internal/native/csyntax"
)

// addComments puts each of the user's comments by the first statement at or after its address.
func (g *generator) addComments() {
	if _, none := g.notes.(noNotes); none {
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
		at, _ := slices.BinarySearchFunc(statements, pc, func(s *csyntax.Stmt, pc uint64) int { return cmp.Compare(s.PC, pc) })
		s := statements[min(at, len(statements)-1)]
		if text != "" && pc != g.f.Source.Entry() {
			above[s] = append(above[s], &csyntax.Stmt{Kind: csyntax.Comment, Text: text})
		}
		s.Note = strings.TrimSpace(s.Note + " " + beside)
	})
	var insert func(list *[]*csyntax.Stmt)
	insert = func(list *[]*csyntax.Stmt) {
		var out []*csyntax.Stmt
		for _, s := range *list {
			for _, inner := range s.Lists() {
				insert(inner)
			}
			if s.Init != nil {
				s.Note = strings.TrimSpace(s.Init.Note + " " + s.Note)
			}
			out = append(append(append(out, above[s.Init]...), above[s]...), s)
		}
		*list = out
	}
	insert(&g.out.Body)
}
