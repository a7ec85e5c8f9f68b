package mangled

import (
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

type itanium struct{ model ctype.DataModel }

// outline returns nil for a copy such as f.isra.0, whose parameters the optimiser has changed.
func (m itanium) outline(symbol string) *decl.Outline {
	tree, err := demangle.ToAST(symbol, demangle.NoRust)
	if err != nil {
		return nil
	}
	special, isThunk := tree.(*demangle.Special)
	if isThunk && strings.HasSuffix(special.Prefix, "thunk to ") {
		tree = special.Val
	}
	typed, ok := tree.(*demangle.Typed)
	if !ok {
		return nil
	}
	o := &decl.Outline{Room: decl.Perhaps}
	m.readName(o, typed.Name, symbol)
	signature := typed.Type
	qualified, isQualified := signature.(*demangle.MethodWithQualifiers)
	if isQualified {
		signature = qualified.Method
	}
	if isQualified || isThunk {
		o.Object = decl.Always
	}
	function, ok := signature.(*demangle.FunctionType)
	if !ok || !m.addParams(o, function.Args) {
		return nil
	}
	// Only a template's symbol has its result.
	if result, _ := m.typeOf(function.Return); result != nil {
		o.Result, o.Room = result, decl.Never
	}
	return o
}

// namespaces are the scopes that are known to be no class.
var namespaces = []string{"std", "__1", "__ndk1", "__cxx11", "__detail", "__gnu_cxx", "(anonymous namespace)"}

// readName finds what a function's name says of its hidden arguments.
func (m itanium) readName(o *decl.Outline, name demangle.AST, symbol string) {
	name, scope := lastPart(name)
	if scope == nil {
		return
	}
	scope, _ = lastPart(scope)
	if plain, ok := scope.(*demangle.Name); ok && slices.Contains(namespaces, plain.Name) {
		return
	}
	o.Object = decl.Perhaps
	switch name := name.(type) {
	case *demangle.Constructor, *demangle.Destructor:
		o.Object, o.Room = decl.Always, decl.Never
		// The tree does not keep the variant. That for a base takes a table, and gcc's unified one also a flag.
		switch {
		case strings.Contains(symbol, "C4") || strings.Contains(symbol, "D4"):
			o.Leading = 2
		case strings.Contains(symbol, "C2") || strings.Contains(symbol, "CI2") || strings.Contains(symbol, "D2"):
			o.Leading = 1
		}
	case *demangle.Cast:
		o.Object = decl.Always
	case *demangle.Operator:
		if slices.Contains([]string{"=", "->"}, name.Name) {
			o.Object = decl.Always
		}
	}
}

// lastPart returns the end of a name without its template arguments and tags, and the scope that it is in, or nil.
func lastPart(name demangle.AST) (last, scope demangle.AST) {
	for {
		switch n := name.(type) {
		case *demangle.Template:
			name = n.Name
		case *demangle.TaggedName:
			name = n.Name
		case *demangle.Qualified:
			name, scope = n.Name, n.Scope
		default:
			return name, scope
		}
	}
}

// addParams reports false if it cannot tell how many parameters there are.
func (m itanium) addParams(o *decl.Outline, params []demangle.AST) bool {
	for _, param := range params {
		if pack, ok := param.(*demangle.ExprList); ok {
			if !m.addParams(o, pack.Exprs) {
				return false
			}
			continue
		}
		if builtin, ok := param.(*demangle.BuiltinType); ok && builtin.Name == "..." {
			o.Variadic = true
			continue
		}
		t, understood := m.typeOf(param)
		if !understood || t == ctype.VoidType {
			return false
		}
		o.Params = append(o.Params, t)
	}
	return true
}

// typeOf returns void, a scalar, or nil for any other type. It reports whether the node is one type that travels
// as a scalar or a class does, which a vector does not.
func (m itanium) typeOf(node demangle.AST) (t *ctype.Type, understood bool) {
	switch n := node.(type) {
	case *demangle.TypeWithQualifiers:
		return m.typeOf(n.Base)
	case *demangle.BuiltinType:
		t = m.builtin(n.Name)
		return t, t != nil || strings.HasSuffix(n.Name, "__int128")
	case *demangle.PointerType:
		elem, _ := m.typeOf(n.Base)
		return pointer(elem, m.model), true
	case *demangle.ReferenceType, *demangle.RvalueReferenceType:
		return pointer(nil, m.model), true
	case *demangle.Name, *demangle.Qualified, *demangle.Template, *demangle.TaggedName, *demangle.PtrMem:
		return nil, true
	}
	return nil, false
}

func (m itanium) builtin(name string) *ctype.Type {
	stem, unsigned := strings.CutPrefix(name, "unsigned ")
	sizes := map[string]int{"char": 1, "signed char": 1, "short": 2, "int": 4, "long": m.model.LongSize, "long long": 8}
	switch name {
	case "void":
		return ctype.VoidType
	case "bool":
		return ctype.BoolType
	case "char":
		return ctype.CharType
	case "float":
		return ctype.Float32
	case "double":
		return ctype.Float64
	case "long double":
		return m.model.LongDouble
	case "wchar_t":
		return ctype.Integer(m.model.WcharSize, !m.model.Windows)
	case "char8_t":
		return ctype.Integer(1, false)
	case "char16_t":
		return ctype.Integer(2, false)
	case "char32_t":
		return ctype.Integer(4, false)
	case "decltype(nullptr)":
		return pointer(nil, m.model)
	}
	if sizes[stem] == 0 {
		return nil
	}
	return ctype.Integer(sizes[stem], !unsigned)
}
