package dwarf

import (
	"debug/dwarf"
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
)

const maxScopeDepth = 32

func (in *Info) readFunction(at place, entry uint64) *Function {
	e := in.entry(at.offset)
	f := &Function{Name: in.name(e), File: at.unit.file}
	if at.unit.typed && !in.altered(e, entry) {
		// An out-of-line copy of an inline function may list its parameters in any order.
		declaration := e
		if origin, ok := e.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset); ok {
			declaration = in.entry(origin)
		}
		f.Type = in.prototype(declaration, 0)
	}
	base, _ := e.Val(dwarf.AttrFrameBase).([]byte)
	frame := newFrame(in.img, entry, base)
	var readScope func(scope *dwarf.Entry, ranges []image.Range, depth int)
	readScope = func(scope *dwarf.Entry, ranges []image.Range, depth int) {
		if own := in.ranges(scope); len(own) > 0 {
			ranges = own
		}
		for _, child := range in.children(scope) {
			switch child.Tag {
			case dwarf.TagLexDwarfBlock:
				if depth < maxScopeDepth {
					readScope(child, ranges, depth+1)
				}
			case dwarf.TagFormalParameter, dwarf.TagVariable:
				expression, _ := child.Val(dwarf.AttrLocation).([]byte)
				if name := in.name(child); name != "" && in.fixedAddress(expression, at.unit) == 0 && child.Val(dwarf.AttrDeclaration) == nil {
					f.Locals = append(f.Locals, Local{identifier(name), in.typeOf(child, 0), child.Tag == dwarf.TagFormalParameter, in.locations(child, at.unit, frame, ranges)})
				}
			}
		}
	}
	readScope(e, nil, 0)
	parameters := slices.DeleteFunc(slices.Clone(f.Locals), func(l Local) bool { return !l.Parameter })
	f.Locals = append(parameters, slices.DeleteFunc(f.Locals, func(l Local) bool { return l.Parameter })...)
	return f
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

// prototype reads a function or a function type.
func (in *Info) prototype(e *dwarf.Entry, depth int) *ctype.Type {
	t := &ctype.Type{Kind: ctype.Func, Elem: in.typeOf(e, depth)}
	for _, child := range in.children(e) {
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
