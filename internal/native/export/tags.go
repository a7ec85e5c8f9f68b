package export

import (
	"fmt"
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// A retagger gives each declared record of a unit a tag of its own. The user's struct item and the one in the debug
// data are two types, and one file cannot define both under one name.
type retagger struct {
	owners map[string]*ctype.Record // by tag
	copies map[*ctype.Type]*ctype.Type
}

// separateTags changes the types of the unit's functions where two records share a tag. The first to be met keeps it.
func (u *unit) separateTags() {
	r := retagger{owners: map[string]*ctype.Record{}, copies: map[*ctype.Type]*ctype.Type{}}
	// The decompiler's own structs are known by their tags alone, so a declared one gives way.
	madeUp := &ctype.Record{}
	for _, def := range u.functions {
		csyntax.WalkExprs(def.Body, func(e *csyntax.Expr) {
			if t := e.Type; t != nil && t.IsRecord() && t.Record == nil && t.Size > 0 {
				r.owners[t.Name] = madeUp
			}
		})
	}
	// Imports are declared from their own types, so those must keep their tags.
	for _, s := range u.imports {
		r.of(u.libraryType(s))
	}
	retagged := map[*csyntax.Var]bool{}
	variable := func(v *csyntax.Var) {
		if v != nil && !retagged[v] {
			v.Type = r.of(v.Type)
			retagged[v] = true
		}
	}
	for _, def := range u.functions {
		def.Result = r.of(def.Result)
		for _, v := range def.Params {
			variable(v)
		}
		for _, s := range def.Symbols {
			s.Type = r.of(s.Type)
		}
		csyntax.WalkExprs(def.Body, func(e *csyntax.Expr) {
			e.Type = r.of(e.Type)
			variable(e.Var)
		})
		csyntax.WalkStmts(def.Body, func(s *csyntax.Stmt) {
			for _, v := range s.Vars {
				variable(v)
			}
		})
	}
}

// of returns a copy of t with the tags settled. Types are shared, so t itself must not change.
func (r retagger) of(t *ctype.Type) *ctype.Type {
	if t == nil || t.Elem == nil && !t.IsRecord() {
		return t
	}
	if known := r.copies[t]; known != nil {
		return known
	}
	c := new(*t)
	r.copies[t], r.copies[c] = c, c
	if t.Record != nil && t.Size > 0 {
		for n := 2; r.owners[c.Name] != nil && r.owners[c.Name] != t.Record; n++ {
			c.Name = fmt.Sprintf("%s_%d", t.Name, n)
		}
		r.owners[c.Name] = t.Record
	}
	c.Elem = r.of(t.Elem)
	c.Fields, c.Params = slices.Clone(t.Fields), slices.Clone(t.Params)
	for i := range c.Fields {
		c.Fields[i].Type = r.of(c.Fields[i].Type)
	}
	// The union through which a record is made from its bytes is named after that record.
	if t.Kind == ctype.Union && t.Record == nil && len(t.Fields) > 0 && c.Fields[0].Type.Name != t.Fields[0].Type.Name {
		c.Name += "_" + c.Fields[0].Type.Name
	}
	for i := range c.Params {
		c.Params[i].Type = r.of(c.Params[i].Type)
	}
	return c
}
