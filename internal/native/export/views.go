package export

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// views returns the macros that go round a function. Its types are its own, so
// each global and each callee is presented to it as it expects.
func (u *unit) views(def *definition) (before, after string) {
	calls := map[*csyntax.Symbol][]*csyntax.Expr{}
	csyntax.WalkExprs(def.Body, func(e *csyntax.Expr) {
		if e.Kind == csyntax.Call && e.X.Symbol != nil {
			calls[e.X.Symbol] = append(calls[e.X.Symbol], e)
		}
	})
	members := memberNames(def)
	var define, undefine strings.Builder
	for _, s := range def.Symbols {
		view := ""
		switch {
		case s.Kind == csyntax.Data || s.Kind == csyntax.ThreadLocal:
			view = u.objectView(s)
		case s.PassedOn != nil:
			view = u.furtherView(s.PassedOn)
		case s.Kind == csyntax.Code && len(calls[s]) > 0 && (s.Function != def.fn || len(def.passedOn()) > 0):
			view = u.callView(s, calls[s])
		}
		if view != "" {
			// A macro would also replace a field or a tag of its name, and main may be a macro already.
			for members[s.Name] || s.Name == "main" {
				s.Name += "_"
			}
			if u.isCXX {
				view = strings.ReplaceAll(view, "(*)()", "(*)(...)") // how C++ spells a function that takes anything
			}
			fmt.Fprintf(&define, "#define %s%s\n", s.Name, view)
			fmt.Fprintf(&undefine, "#undef %s\n", s.Name)
		}
	}
	return define.String(), undefine.String()
}

// memberNames returns the fields that a function names, and the words in the types that it spells.
func memberNames(def *definition) map[string]bool {
	names := map[string]bool{}
	types := map[*ctype.Type]bool{def.Type(): true}
	csyntax.WalkExprs(def.Body, func(e *csyntax.Expr) {
		if e.Kind == csyntax.Member {
			names[e.Text] = true
		}
		types[e.Type] = true
	})
	for t := range types {
		if t != nil {
			addTypeNames(t, names)
		}
	}
	return names
}

func addTypeNames(t *ctype.Type, names map[string]bool) {
	if t.Name != "" {
		names[t.Name] = true
		return
	}
	if t.Elem != nil {
		addTypeNames(t.Elem, names)
	}
	for _, p := range t.Params {
		addTypeNames(p.Type, names)
	}
}

func (u *unit) objectView(s *csyntax.Symbol) string {
	address := s.Name
	switch {
	case s.Kind == csyntax.ThreadLocal:
		address = fmt.Sprintf("(image_tls + %#x)", s.Address)
	case s.Import == nil:
		address = fmt.Sprintf("IMAGE(%#x)", s.Address)
	}
	pointer := strings.ReplaceAll(ctype.PointerTo(s.Type, u.image.PointerSize).String(), "[0]", "[]")
	return fmt.Sprintf(" (*(%s)%s)", pointer, address)
}

// callView returns a macro that converts between the caller's idea of a function
// and its declaration, or "" when C's own conversions do.
func (u *unit) callView(s *csyntax.Symbol, calls []*csyntax.Expr) string {
	var actual *ctype.Type
	if s.Import != nil {
		actual = u.libraryType(s)
	} else {
		actual = u.byEntry[s.Address].Type()
	}
	view, callee := s.Type, s.Name
	switch {
	case s.GivenMore:
		// The arguments are placed by their own types, since they are not in the order of its further parameters.
		actual = &ctype.Type{Kind: ctype.Func, Elem: actual.Elem, Params: view.Params, Variadic: view.Variadic, More: view.More}
		callee = fmt.Sprintf("((%s)opaque_((void *)%s))", ctype.PointerTo(actual, u.image.PointerSize), s.Name)
	case actual == nil || actual.Variadic && len(actual.Params) == 0:
		actual = view
		callee = fmt.Sprintf("((%s)%s)", ctype.PointerTo(view, u.image.PointerSize), s.Name)
	}
	plain := callee == s.Name && (view.Elem.Kind == ctype.Void || ctype.Same(view.Elem, actual.Elem))
	var params, args []string
	given, room := view.Params, -1
	if s.Import == nil {
		room = u.byEntry[s.Address].roomPosition()
	}
	if room >= 0 && room < len(given) {
		given = slices.Delete(slices.Clone(given), room, room+1)
	}
	for i, p := range actual.Params {
		if i >= len(given) {
			args, plain = append(args, "0"), false
			continue
		}
		name := fmt.Sprintf("x%d_", i+1)
		params = append(params, name)
		args = append(args, convert("("+name+")", given[i].Type, p.Type))
		plain = plain && sameClass(given[i].Type, p.Type)
		for _, call := range calls {
			plain = plain && convertsUnasked(call.Args[i], p.Type)
		}
	}
	if room >= 0 {
		params = slices.Insert(params, min(room, len(params)), "to_")
		store := fmt.Sprintf("%[1]s *room_ = (%[1]s *)(to_); *room_ = %[2]s(%[3]s);", actual.Elem, callee, strings.Join(args, ", "))
		return fmt.Sprintf("(%s) ({ %s (%s)(uintptr_t)room_; })", strings.Join(params, ", "), store, view.Elem)
	}
	if plain {
		return ""
	}
	if slices.ContainsFunc(calls, passesLiteral) {
		// The commas of (struct p){1, 2} would part a macro's arguments. Only a declared function
		// is given one, and then both types put each argument in the same place.
		return fmt.Sprintf("(...) ((%s)%s)(__VA_ARGS__)", ctype.PointerTo(view, u.image.PointerSize), s.Name)
	}
	list := strings.Join(args, ", ")
	if len(view.Params) > len(actual.Params) || view.Variadic || view.More {
		params = append(params, "...")
		if actual.Variadic || actual.More {
			list += map[bool]string{true: ", ##__VA_ARGS__", false: "__VA_ARGS__"}[len(args) > 0]
		}
	}
	return fmt.Sprintf("(%s) (%s)", strings.Join(params, ", "), convertResult(callee+"("+list+")", actual.Elem, view.Elem))
}

func passesLiteral(call *csyntax.Expr) bool {
	return call.Has(func(e *csyntax.Expr) bool { return e.Kind == csyntax.Literal && len(e.Args) > 1 })
}

// roomPosition returns which argument of a decompiled call says where the function's result goes, if the
// function is written as returning that result. Otherwise it returns -1.
func (def *definition) roomPosition() int {
	if def.HiddenResult == nil || def.ResultRoom == nil {
		return -1
	}
	return def.HiddenResult.Position
}

func sameClass(a, b *ctype.Type) bool {
	return (a.Kind == ctype.Float) == (b.Kind == ctype.Float) && (a.Kind != ctype.Float || a.Size == b.Size)
}

func convertsUnasked(arg *csyntax.Expr, to *ctype.Type) bool {
	from := arg.Type
	switch {
	case to.IsRecord():
		return true // a record is only ever passed as its own type
	case to.Kind != ctype.Pointer:
		return from.IsInteger() || from.Kind == ctype.Float
	case from.Kind == ctype.Func:
		return false
	case from.Kind == ctype.Pointer || from.Kind == ctype.Array:
		return ctype.Same(from.Elem, to.Elem) || from.Elem.Kind == ctype.Void || to.Elem.Kind == ctype.Void
	}
	return arg.Kind == csyntax.Number && arg.Value == 0
}

// convert passes the bits of x, which the caller takes for a from, as a to.
func convert(x string, from, to *ctype.Type) string {
	if to.IsRecord() || to.IsWide() {
		return x
	}
	if !sameClass(from, to) && from.Size != 10 && to.Size != 10 {
		if from.Kind == ctype.Float {
			x = fmt.Sprintf("(union { %s x; uint%d_t bits; }){%s}.bits", ctype.FloatOf(from.Size), 8*from.Size, x)
		}
		if to.Kind == ctype.Float {
			return fmt.Sprintf("(union { uint%[1]d_t bits; %[2]s x; }){(uint%[1]d_t)%[3]s}.x", 8*to.Size, ctype.FloatOf(to.Size), x)
		}
	}
	if to.Kind == ctype.Float || to.Size > from.Size && from.Kind == ctype.Pointer || to.Size == 8 && to.Kind != ctype.Pointer {
		return fmt.Sprintf("(%s)%s", to, x)
	}
	return fmt.Sprintf("(%s)(uintptr_t)%s", to, x)
}

// convertResult gives what the result register would hold. A function is only
// given a narrow result when the bytes above it are zero or mean nothing.
func convertResult(call string, actual, view *ctype.Type) string {
	switch {
	case view.Kind == ctype.Void, ctype.Same(actual, view):
		return call
	case actual.Kind == ctype.Void, actual.IsRecord(), view.IsRecord():
		return fmt.Sprintf("%s, (%s){0}", call, view)
	case actual.IsInteger() && actual.Size < view.Size:
		call = fmt.Sprintf("(%s)%s", ctype.Integer(actual.Size, false), call)
	}
	return convert(call, actual, view)
}
