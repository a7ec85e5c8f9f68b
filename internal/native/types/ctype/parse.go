package ctype

import (
	"maps"
	"strings"
)

// A DeclarationKind says what a declaration introduces.
type DeclarationKind uint8

// The kinds of declaration.
const (
	Object  DeclarationKind = iota // a variable or a function
	Typedef                        //
	Tag                            // the body of a struct, union or enum
)

// A Declaration is one name that source text introduces.
type Declaration struct {
	Kind     DeclarationKind
	Name     string
	Type     *Type
	NoReturn bool
	Stdcall  bool
}

// Limits that keep hostile text from exhausting the stack or overflowing a size.
const (
	maxNesting = 64
	maxSize    = 1<<31 - 1
)

type parser struct {
	lexer
	*Scope
	depth        int
	marks        marks
	declarations []Declaration
	completed    []*Type // records whose bodies this text gave
}

// marks are the attributes met since they were last cleared.
type marks struct{ noReturn, stdcall, packed bool }

// Parse reads C declarations into the scope and returns them in order. On an
// error, which is a *SyntaxError, the scope is left as it was.
func (s *Scope) Parse(source string) ([]Declaration, error) {
	var all []Declaration
	err := s.parse(source, func(p *parser) {
		for p.token != "" {
			p.declaration()
		}
		all = p.declarations
	})
	return all, err
}

// ParseType reads one type as in a cast, such as "struct node *[4]". A declared name is ignored.
func (s *Scope) ParseType(source string) (*Type, error) {
	var result *Type
	err := s.parse(source, func(p *parser) {
		_, t := p.declarator(p.specifiers().base)
		if p.accept(";"); p.token != "" {
			p.fail("expected the end, found %s", p.found())
		}
		result = t
	})
	return result, err
}

func (s *Scope) parse(source string, read func(*parser)) (err error) {
	p := &parser{lexer: lexer{source: source}, Scope: s}
	saved := *s
	s.typedefs, s.tags, s.constants = maps.Clone(s.typedefs), maps.Clone(s.tags), maps.Clone(s.constants)
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *SyntaxError:
			for _, t := range p.completed {
				t.Size, t.Fields = 0, nil
				*t.Record = Record{}
			}
			*s, err = saved, r
		default:
			panic(r)
		}
	}()
	p.next()
	read(p)
	return nil
}

func (p *parser) nest() func() {
	if p.depth++; p.depth > maxNesting {
		p.fail("the declaration is nested too deeply")
	}
	return func() { p.depth-- }
}

func (p *parser) declaration() {
	p.marks = marks{}
	spec := p.specifiers()
	for p.token != ";" && p.token != "" {
		at := p.lexer
		name, t := p.declarator(spec.base)
		if name == "" {
			at.fail("expected a name, found %s", at.found())
		}
		d := Declaration{Name: name, Type: t, NoReturn: p.marks.noReturn, Stdcall: p.marks.stdcall}
		if spec.typedef {
			if spec.unnamed && t == spec.base && t.IsRecord() {
				p.retag(t, name)
				spec.unnamed = false
			}
			d.Kind, d.Type = Typedef, Named(name, t)
			p.typedefs[name] = d.Type
		}
		if p.declarations = append(p.declarations, d); !p.accept(",") {
			break
		}
	}
	// The last semicolon may be left out.
	if p.token != "" {
		p.expect(";")
	}
}

type specifiers struct {
	base    *Type
	typedef bool
	unnamed bool // base is a record with no tag of its own
}

// qualifier passes over a word that does not change a type's shape.
func (p *parser) qualifier() bool {
	switch p.token {
	case "const", "volatile", "restrict", "__restrict", "extern", "static", "inline", "register", "__cdecl", "__fastcall", "__thiscall":
	case "_Noreturn", "noreturn":
		p.marks.noReturn = true
	case "__stdcall", "WINAPI", "CALLBACK":
		p.marks.stdcall = true
	case "__attribute__", "__declspec":
		p.next()
		at := p.lexer
		text := p.skipGroup()
		if strings.Contains(text, "align") {
			at.fail("explicit alignment is not supported; add padding members instead")
		}
		p.marks.noReturn = p.marks.noReturn || strings.Contains(text, "noreturn")
		p.marks.stdcall = p.marks.stdcall || strings.Contains(text, "stdcall")
		p.marks.packed = p.marks.packed || strings.Contains(text, "packed")
		return true
	default:
		return false
	}
	p.next()
	return true
}

func isBasicWord(word string) bool {
	switch word {
	case "void", "bool", "_Bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "__int64", "__int128":
		return true
	}
	return false
}

func (p *parser) specifiers() specifiers {
	var spec specifiers
	var words []string
	start := p.lexer
	for {
		switch fresh := spec.base == nil && words == nil; {
		case p.qualifier():
		case p.accept("typedef"):
			spec.typedef = true
		case isBasicWord(p.token) && spec.base == nil:
			words = append(words, p.next())
		case fresh && (p.token == "struct" || p.token == "union"):
			spec.base, spec.unnamed = p.record()
		case fresh && p.token == "enum":
			spec.base = p.enum()
		case fresh && p.typedefs[p.token] != nil:
			spec.base = p.typedefs[p.next()]
		case fresh && p.isName():
			p.fail("unknown type %s", p.found())
		case fresh:
			p.fail("expected a type, found %s", p.found())
		case words == nil:
			return spec
		default:
			if spec.base = p.basic(words); spec.base == nil {
				start.fail("%q is not a type", strings.Join(words, " "))
			}
			return spec
		}
	}
}

func (p *parser) basic(words []string) *Type {
	signed, marked := true, 0
	var rest []string
	for _, word := range words {
		switch word {
		case "signed", "unsigned":
			signed, marked = word == "signed", marked+1
		case "int":
		default:
			rest = append(rest, word)
		}
	}
	name := strings.Join(rest, " ")
	if len(rest) == len(words) {
		plain := map[string]*Type{"void": VoidType, "bool": BoolType, "_Bool": BoolType, "char": CharType, "float": Float32, "double": Float64, "long double": p.model.LongDouble}
		if t := plain[name]; t != nil {
			return t
		}
	}
	size := map[string]int{"char": 1, "short": 2, "": 4, "long": p.model.LongSize, "long long": 8, "__int64": 8, "__int128": 16}[name]
	if size == 0 || marked > 1 || len(words)-len(rest)-marked > 1 {
		return nil
	}
	return Integer(size, signed)
}

// declarator reads pointers, a name if there is one, and suffixes, and applies them to t.
func (p *parser) declarator(t *Type) (string, *Type) {
	defer p.nest()()
	for p.qualifier() {
	}
	if p.accept("*") {
		return p.declarator(PointerTo(t, p.model.PointerSize))
	}
	if p.opensDeclarator() {
		// What follows the parentheses applies first, so read that and come back.
		inner := p.lexer
		p.skipGroup()
		t = p.suffixes(t)
		after := p.lexer
		p.lexer = inner
		p.next()
		name, whole := p.declarator(t)
		p.expect(")")
		p.lexer = after
		return name, whole
	}
	var name string
	if p.isName() {
		name = p.next()
	}
	return name, p.suffixes(t)
}

// opensDeclarator tells the parenthesis of "(*f)" from that of a parameter list.
func (p *parser) opensDeclarator() bool {
	ahead := *p
	if !ahead.accept("(") {
		return false
	}
	for ahead.qualifier() {
	}
	startsType := isBasicWord(ahead.token) || p.typedefs[ahead.token] != nil || ahead.token == "struct" || ahead.token == "union" || ahead.token == "enum"
	return ahead.token == "*" || ahead.token == "(" || ahead.isName() && !startsType
}

func (p *parser) suffixes(t *Type) *Type {
	defer p.nest()()
	at := p.lexer
	switch {
	case p.accept("["):
		var n int64
		if p.token != "]" {
			n = p.expression(0)
		}
		p.expect("]")
		elem := p.suffixes(t)
		size, _ := p.model.Storage(elem)
		if size == 0 {
			at.fail("an array cannot hold %s, which has no size", elem)
		} else if n < 0 || n > maxSize/int64(size) {
			at.fail("the array's length %d is out of range", n)
		}
		return &Type{Kind: Array, Size: int(n) * size, Elem: elem, Len: int(n)}
	case p.accept("("):
		f := p.parameters()
		if f.Elem = p.suffixes(t); f.Elem.Kind == Array || f.Elem.Kind == Func {
			at.fail("a function cannot return %s", f.Elem)
		}
		return f
	}
	for p.qualifier() {
	}
	return t
}

func (p *parser) parameters() *Type {
	outer := p.marks
	f := &Type{Kind: Func}
	for p.token != ")" {
		if f.Variadic = p.accept("..."); f.Variadic {
			break
		}
		at := p.lexer
		name, t := p.declarator(p.specifiers().base)
		switch t.Kind {
		case Void:
			if name != "" || len(f.Params) > 0 || p.token != ")" {
				at.fail("a parameter cannot have type %s", t)
			}
			continue
		case Array:
			t = PointerTo(t.Elem, p.model.PointerSize)
		case Func:
			t = PointerTo(t, p.model.PointerSize)
		}
		if f.Params = append(f.Params, Param{name, t}); !p.accept(",") {
			break
		}
	}
	p.expect(")")
	p.marks = outer
	return f
}
