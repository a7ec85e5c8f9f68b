package types

import (
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// user is the source of the types that annotations give to functions and globals.
// Those of locals are not here: they are stored by the decompiler's variables, and apply once it has made them.
type user struct {
	decl.Silent
	typeAt func(address uint64) *ctype.Type
}

func (u user) Functions(entry uint64) []*decl.Function {
	t := u.typeAt(entry)
	if t == nil || t.Kind != ctype.Func {
		return nil
	}
	return []*decl.Function{{Type: t, Origin: decl.User, Trust: decl.Stated}}
}

func (u user) Global(address uint64) *decl.Global {
	t := u.typeAt(address)
	if t == nil || t.Kind == ctype.Func {
		return nil
	}
	return &decl.Global{Type: t, Origin: decl.User}
}
