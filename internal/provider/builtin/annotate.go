package builtin

import (
	"slices"
	"strconv"

	"rea/internal/analysis"
	"rea/internal/fault"
	"rea/internal/image"
	"rea/internal/native/ctype"
	"rea/internal/native/decomp"
)

// notes are annotations with their types parsed, as the decompiler takes them.
type notes struct {
	*analysis.Annotations
	types map[string]*ctype.Type // by spelling
	named map[string][]analysis.Address
}

func (n *notes) Name(at uint64) string { return n.Addresses[address(at)].Name }

func (n *notes) Comments(at uint64) (above, beside string) {
	a := n.Addresses[address(at)]
	return a.Comment, a.Inline
}

func (n *notes) Type(at uint64) *ctype.Type { return n.types[n.Addresses[address(at)].Type] }

func (n *notes) Variable(function uint64, id string) (string, *ctype.Type) {
	v := n.Addresses[address(function)].Variables[id]
	return v.Name, n.types[v.Type]
}

// annotations returns what to decompile under, which is nil when nothing has been said.
func (e *engine) annotations() decomp.Annotations {
	if e.notes.Empty() {
		return nil
	}
	return &e.notes
}

func notC(text string, err error) error {
	return fault.New(fault.InvalidRequest, "cannot read %.80q as C: %v", text, err).
		Try("Write plain C, without the preprocessor. Declare a struct, an enum or a typedef with define_native_data_types before using it.")
}

// scope returns a new scope that has read types, and what each of them declares.
func (e *engine) scope(types []string) (*ctype.Scope, [][]ctype.Declaration, error) {
	scope := ctype.NewScope(ctype.ModelOf(e.image.PointerSize, e.image.Format == image.PE))
	declared := make([][]ctype.Declaration, len(types))
	for i, source := range types {
		var err error
		if declared[i], err = scope.Parse(source); err != nil {
			return nil, nil, notC(source, err)
		}
	}
	return scope, declared, nil
}

func (e *engine) Under(annotations *analysis.Annotations) (analysis.Engine, error) {
	scope, _, err := e.scope(annotations.Types)
	if err != nil {
		return nil, err
	}
	n := notes{annotations, map[string]*ctype.Type{}, map[string][]analysis.Address{}}
	for _, at := range annotations.Annotated() {
		a := annotations.Addresses[at]
		if a.Name != "" {
			n.named[a.Name] = append(n.named[a.Name], at)
		}
		spellings := []string{a.Type}
		for _, v := range a.Variables {
			spellings = append(spellings, v.Type)
		}
		slices.Sort(spellings)
		for _, spelling := range spellings {
			if spelling == "" || n.types[spelling] != nil {
				continue
			}
			if n.types[spelling], err = scope.ParseType(spelling); err != nil {
				return nil, notC(spelling, err)
			}
		}
	}
	return &engine{loaded: e.loaded, notes: n}, nil
}

func declaredName(d ctype.Declaration) string {
	if d.Kind == ctype.Tag && d.Type.IsRecord() {
		return d.Type.String()
	} else if d.Kind == ctype.Tag {
		return "enum " + d.Name
	}
	return d.Name
}

func (e *engine) Declare(types []string, source string) ([]string, []analysis.DataType, error) {
	appended := append(slices.Clone(types), source)
	_, declared, err := e.scope(appended)
	if err != nil {
		return nil, nil, err
	}
	var described []analysis.DataType
	for _, d := range declared[len(types)] {
		if d.Kind == ctype.Object {
			return nil, nil, fault.Argument("declarations", "%s is a variable or a function, not a type", d.Name).Try("Give it a type with set_address_type.")
		}
		t := dataType(d.Type)
		t.Name = declaredName(d)
		described = append(described, t)
	}
	survives := func(d ctype.Declaration) bool {
		return !slices.ContainsFunc(described, func(t analysis.DataType) bool { return t.Name == declaredName(d) })
	}
	// A new version takes the old one's place, so that the types built on it follow.
	for i := len(types) - 1; i >= 0; i-- {
		if len(declared[i]) > 0 && !slices.ContainsFunc(declared[i], survives) {
			for _, candidate := range [][]string{slices.Concat(types[:i], []string{source}, types[i+1:]), slices.Concat(types[:i], appended[i+1:])} {
				if _, now, err := e.scope(candidate); err == nil && lastToDeclare(now, slices.Index(candidate, source), survives) {
					return candidate, described, nil
				}
			}
		}
	}
	return appended, described, nil
}

// lastToDeclare reports whether nothing after source i declares one of its names again.
func lastToDeclare(declared [][]ctype.Declaration, i int, other func(ctype.Declaration) bool) bool {
	return !slices.ContainsFunc(slices.Concat(declared[i+1:]...), func(d ctype.Declaration) bool { return !other(d) })
}

func (e *engine) DataType(spelling string) (analysis.DataType, error) {
	scope, _, err := e.scope(e.notes.Types)
	if err != nil {
		return analysis.DataType{}, err
	}
	for _, keyword := range []string{"struct ", "union ", "enum "} {
		if t := scope.Lookup(keyword + spelling); t != nil && scope.Lookup(spelling) == nil {
			return dataType(t), nil
		}
	}
	t, err := scope.ParseType(spelling)
	if err == nil && t.IsRecord() && t.Size == 0 {
		return analysis.DataType{}, fault.New(fault.InvalidRequest, "%s has not been declared", t).Try("Declare it with define_native_data_types.")
	} else if err != nil {
		return analysis.DataType{}, notC(spelling, err)
	}
	return dataType(t), nil
}

var typeKinds = [...]string{
	ctype.Void: "void", ctype.Bool: "bool", ctype.Char: "char", ctype.Int: "integer", ctype.Float: "float",
	ctype.Pointer: "pointer", ctype.Array: "array", ctype.Struct: "struct", ctype.Union: "union", ctype.Func: "function",
}

func dataType(t *ctype.Type) analysis.DataType {
	d := analysis.DataType{Name: t.String(), Kind: typeKinds[t.Kind], Size: t.Size}
	if t.Elem != nil {
		d.Element = t.Elem.String()
	}
	for _, f := range t.Fields {
		d.Members = append(d.Members, analysis.Member{Name: f.Name, Type: f.Type.String(), Offset: f.Offset, Size: f.Type.Size})
	}
	for _, p := range t.Params {
		d.Members = append(d.Members, analysis.Member{Name: p.Name, Type: p.Type.String(), Size: p.Type.Size})
	}
	for _, c := range t.Enumerators {
		d.Kind, d.Enumerators = "enum", append(d.Enumerators, analysis.Enumerator{Name: c.Name, Value: strconv.FormatInt(c.Value, 10)})
	}
	return d
}
