package dwarf

import (
	"debug/dwarf"
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

const maxScopeDepth = 32

// A function is what the compiler recorded about one function.
type function struct {
	prototype *decl.Function
	locals    []decl.Local
}

func (in *Info) readFunction(at place, entry uint64) *function {
	e := in.entry(at.offset)
	f := &function{}
	if at.unit.typed && !in.altered(e, entry) {
		// An out-of-line copy of an inline function may list its parameters in any order.
		declaration := e
		if origin, ok := e.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset); ok {
			declaration = in.entry(origin)
		}
		f.prototype = &decl.Function{Type: in.prototype(declaration, 0), Origin: decl.Debug, Trust: decl.Recorded, ForeignABI: !at.unit.passesAsC}
	}
	base, _ := e.Val(dwarf.AttrFrameBase).([]byte)
	frame := in.newFrame(entry, base)
	var readScope func(scope *dwarf.Entry, ranges []image.Range, depth int)
	readScope = func(scope *dwarf.Entry, ranges []image.Range, depth int) {
		if own := in.ranges(scope); len(own) > 0 {
			ranges = own
		}
		for _, child := range in.unpacked(scope) {
			switch child.Tag {
			case dwarf.TagLexDwarfBlock:
				if depth < maxScopeDepth {
					readScope(child, ranges, depth+1)
				}
			case dwarf.TagFormalParameter, dwarf.TagVariable:
				if local, ok := in.readLocal(child, at.unit, frame, ranges); ok {
					f.locals = append(f.locals, local)
				}
			}
		}
	}
	readScope(e, nil, 0)
	parameters := slices.DeleteFunc(slices.Clone(f.locals), func(l decl.Local) bool { return !l.Parameter })
	f.locals = append(parameters, slices.DeleteFunc(f.locals, func(l decl.Local) bool { return l.Parameter })...)
	return f
}

// readLocal reports false for a variable that has no name, is static or is only declared.
func (in *Info) readLocal(e *dwarf.Entry, u *unit, frame *frame, scope []image.Range) (decl.Local, bool) {
	expression, _ := e.Val(dwarf.AttrLocation).([]byte)
	name := in.name(e)
	if name == "" || in.fixedAddress(expression, u) != 0 || e.Val(dwarf.AttrDeclaration) != nil {
		return decl.Local{}, false
	}
	return decl.Local{
		Name: identifier(name), Type: in.typeOf(e, 0), Origin: decl.Debug,
		Parameter: e.Tag == dwarf.TagFormalParameter, Locations: in.locations(e, u, frame, scope),
	}, true
}

// altered reports whether the function is not called as C would call its declaration.
func (in *Info) altered(e *dwarf.Entry, entry uint64) bool {
	const doNotCall = 3
	if convention, _ := in.inherited(e, dwarf.AttrCalling).(int64); convention == doNotCall {
		return true
	}
	// GCC names its copies f.isra.0, f.constprop.0 or f.part.0; Go's names have dots too.
	return slices.ContainsFunc(in.img.SymbolsAt(entry), func(s image.Symbol) bool {
		return s.Kind == image.Function && strings.Contains(s.Name, ".") && !strings.Contains(s.Name, ".lto_priv")
	}) || strings.Contains(in.name(e), ".")
}

// unpacked returns a function's children, with the parameters in place of the pack in which gcc lists those of a variadic template.
func (in *Info) unpacked(function *dwarf.Entry) (all []*dwarf.Entry) {
	const tagParameterPack dwarf.Tag = 0x4108
	for _, child := range in.children(function) {
		if child.Tag == tagParameterPack {
			all = append(all, in.children(child)...)
		} else {
			all = append(all, child)
		}
	}
	return all
}

// prototype reads a function or a function type.
func (in *Info) prototype(e *dwarf.Entry, depth int) *ctype.Type {
	t := &ctype.Type{Kind: ctype.Func, Elem: in.typeOf(e, depth)}
	for _, child := range in.unpacked(e) {
		switch child.Tag {
		case dwarf.TagFormalParameter:
			t.Params = append(t.Params, ctype.Param{Name: identifier(in.name(child)), Type: in.typeOf(child, depth)})
		case dwarf.TagUnspecifiedParameters:
			t.Variadic = true
		}
	}
	return t
}

// identifier makes a name from any language fit for C.
func identifier(name string) string {
	if name == "" {
		return ""
	}
	return ctype.Usable(strings.Map(func(r rune) rune {
		if ctype.InIdentifier(r) {
			return r
		}
		return '_'
	}, name[:min(len(name), 128)]))
}
