package mangled

import (
	"strings"

	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// microsoft reads one of MSVC's symbols. It only steps over names, since an outline needs none.
// Whatever it does not know, such as a function that is local to another, fails the whole symbol.
type microsoft struct {
	model  ctype.DataModel
	rest   string
	failed bool
	// earlier holds the parameter types that a digit may repeat.
	earlier []*ctype.Type
}

const mostRepeatable = 10

// next consumes one byte.
func (m *microsoft) next() byte {
	if m.rest == "" {
		m.failed = true
		return 0
	}
	c := m.rest[0]
	m.rest = m.rest[1:]
	return c
}

// take consumes the first of some prefixes that is there, and reports whether one was.
func (m *microsoft) take(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(m.rest, prefix); ok {
			m.rest = rest
			return true
		}
	}
	return false
}

// takeDigit consumes a digit and returns its value, or returns -1.
func (m *microsoft) takeDigit() int {
	if m.rest == "" || m.rest[0] < '0' || m.rest[0] > '9' {
		return -1
	}
	return int(m.next() - '0')
}

func (m *microsoft) fail() *ctype.Type {
	m.failed, m.rest = true, ""
	return nil
}

// endsList consumes the @ that ends a list, and reports whether the list is over.
func (m *microsoft) endsList() bool { return m.failed || m.take("@") }

func (m *microsoft) outline() *decl.Outline {
	o := &decl.Outline{}
	if strings.HasPrefix(m.rest, "?0") || strings.HasPrefix(m.rest, "?$?0") {
		o.Trailing = 1 // a constructor is told whether it is to make the virtual bases
	}
	if !strings.HasPrefix(m.rest, "?$") && m.take("?") {
		m.operator()
	}
	m.name()
	// A to X are three kinds of access, each with a pair of letters for plain, static, virtual and thunk.
	const static, thunk = 1, 3
	switch kind := m.next(); {
	case kind < 'A' || kind > 'Z':
		return nil // a variable
	case kind < 'Y' && (kind-'A')/2%4 != static:
		o.Object = decl.Always
		if (kind-'A')/2%4 == thunk {
			m.number()
		}
		m.qualifiers()
	}
	convention := m.function(o)
	if m.failed || m.rest != "" {
		return nil
	}
	switch convention {
	case 'A', 'B': // cdecl
	case 'E', 'F':
		o.Pops, o.ObjectInRegister = true, o.Object == decl.Always
	case 'G', 'H': // stdcall
		o.Pops = true
	default:
		return nil
	}
	return o
}

// function reads a function type into o, and returns the letter of its convention.
func (m *microsoft) function(o *decl.Outline) (convention byte) {
	convention = m.next()
	// A constructor and a destructor have no result type.
	if !m.take("@") {
		m.take("?A", "?B", "?C", "?D")
		o.Result = m.typeOf()
		switch {
		case o.Result != nil:
		case o.Object == decl.Always:
			o.Room = decl.Always // a method returns even the smallest class in memory
		default:
			o.Room = decl.Perhaps
		}
	}
	if !m.take("X") {
		m.params(o)
	}
	if !m.take("Z", "_E") {
		m.fail()
	}
	return convention
}

func (m *microsoft) params(o *decl.Outline) {
	for !m.endsList() {
		if m.take("Z") {
			o.Variadic = true
			return
		}
		if i := m.takeDigit(); i >= len(m.earlier) {
			m.fail()
			return
		} else if i >= 0 {
			o.Params = append(o.Params, m.earlier[i])
			continue
		}
		before := len(m.rest)
		t := m.typeOf()
		if t == ctype.VoidType {
			m.fail()
		}
		if before-len(m.rest) > 1 && len(m.earlier) < mostRepeatable {
			m.earlier = append(m.earlier, t)
		}
		o.Params = append(o.Params, t)
	}
}

// operator steps over the code that follows the ? of a special name.
func (m *microsoft) operator() {
	m.take("__", "_")
	m.next()
}

// name steps over the parts of a qualified name, and the @ that ends them.
func (m *microsoft) name() {
	for !m.endsList() {
		switch {
		case m.takeDigit() >= 0:
		case m.take("?$"):
			m.template()
		case m.take("?A"), !strings.HasPrefix(m.rest, "?"): // the first is an anonymous namespace
			m.word()
		default:
			m.fail()
		}
	}
}

func (m *microsoft) word() {
	_, rest, ended := strings.Cut(m.rest, "@")
	m.rest, m.failed = rest, m.failed || !ended
}

func (m *microsoft) template() {
	if m.take("?") {
		m.operator()
	} else {
		m.word()
	}
	// Its arguments have repetitions of their own.
	outer := m.earlier
	m.earlier = nil
	for !m.endsList() {
		switch {
		case m.take("$S", "$$V", "$$$V", "$$Z"): // an empty pack, or the end of one
		case m.take("$0"):
			m.number()
		case m.take("$$C"):
			m.qualifiers()
			m.typeOf()
		default:
			m.take("$$B")
			m.typeOf()
		}
	}
	m.earlier = outer
}

// number reads a digit for 1 to 10, or hexadecimal digits from A to P.
func (m *microsoft) number() (n int) {
	m.take("?")
	if digit := m.takeDigit(); digit >= 0 {
		return digit + 1
	}
	for !m.endsList() {
		n = n<<4 | int(m.next()-'A')
	}
	return n
}

// qualifiers steps over __ptr64 and its kin, and returns the letter for const and volatile.
func (m *microsoft) qualifiers() byte {
	for m.take("E", "I", "F", "G", "H") {
	}
	return m.next()
}

// microsoftScalars are the types that have a code of their own. A long double is a double.
var microsoftScalars = map[string]*ctype.Type{
	"X": ctype.VoidType, "D": ctype.CharType, "_N": ctype.BoolType, "M": ctype.Float32, "N": ctype.Float64, "O": ctype.Float64,
	"C": ctype.Integer(1, true), "E": ctype.Integer(1, false), "_Q": ctype.Integer(1, false),
	"F": ctype.Integer(2, true), "G": ctype.Integer(2, false), "_W": ctype.Integer(2, false), "_S": ctype.Integer(2, false),
	"H": ctype.Integer(4, true), "J": ctype.Integer(4, true),
	"I": ctype.Integer(4, false), "K": ctype.Integer(4, false), "_U": ctype.Integer(4, false),
	"_J": ctype.Integer(8, true), "_K": ctype.Integer(8, false),
}

// typeOf returns void, a scalar, or nil for any other type.
func (m *microsoft) typeOf() *ctype.Type {
	switch {
	case m.take("T", "U", "V"):
		m.name()
		return nil
	case m.take("W4"):
		// An enum has this code whatever its size. On 32-bit x86 one of 64 bits is rare, and would take two words.
		m.name()
		return ctype.Integer(m.model.PointerSize, true)
	case m.take("P", "Q", "R", "S"):
		return m.pointee()
	case m.take("A", "B", "$$Q", "$$R"):
		m.pointee()
		return pointer(nil, m.model)
	case m.take("$$T"):
		return pointer(nil, m.model)
	case m.take("$$A6"):
		m.function(&decl.Outline{})
		return nil
	case m.take("Y"):
		for dimensions := m.number(); dimensions > 0 && !m.failed; dimensions-- {
			m.number()
		}
		m.take("$$CA", "$$CB", "$$CC", "$$CD")
		m.typeOf()
		return nil
	}
	code := string(m.next())
	if code == "_" {
		code += string(m.next())
	}
	if microsoftScalars[code] == nil {
		return m.fail()
	}
	return microsoftScalars[code]
}

// pointee reads what follows the letter of a pointer, and returns the pointer. One to a member has any size, and gives nil.
func (m *microsoft) pointee() *ctype.Type {
	switch {
	case m.take("6"):
		m.function(&decl.Outline{})
		return pointer(nil, m.model)
	case m.take("8"):
		m.name()
		m.qualifiers()
		m.function(&decl.Outline{})
		return nil
	}
	if isMember := m.qualifiers() >= 'Q'; isMember {
		m.name()
		m.typeOf()
		return nil
	}
	return pointer(m.typeOf(), m.model)
}
