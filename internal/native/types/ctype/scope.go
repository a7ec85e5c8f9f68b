package ctype

import "fmt"

// A Scope holds the typedefs, tags and enumerators declared so far. It is not
// safe for concurrent use.
type Scope struct {
	model     DataModel
	typedefs  map[string]*Type
	tags      map[string]*Type // by "struct name", "union name" or "enum name"
	constants map[string]int64
	unnamed   int
}

// NewScope returns a scope that knows the types of <stdint.h> and <stddef.h>.
func NewScope(model DataModel) *Scope {
	s := &Scope{model: model, typedefs: map[string]*Type{}, tags: map[string]*Type{}, constants: map[string]int64{}}
	for size := 1; size <= 16; size *= 2 {
		s.Alias(fmt.Sprintf("int%d_t", 8*size), Integer(size, true))
		s.Alias(fmt.Sprintf("uint%d_t", 8*size), Integer(size, false))
	}
	word := model.PointerSize
	s.Alias("intptr_t", Integer(word, true))
	s.Alias("ptrdiff_t", Integer(word, true))
	s.Alias("uintptr_t", Integer(word, false))
	s.Alias("size_t", Named("size_t", Integer(word, false)))
	s.Alias("ssize_t", Named("ssize_t", Integer(word, true)))
	s.Alias("wchar_t", Named("wchar_t", Integer(model.WcharSize, model.WcharSize == 4)))
	s.Alias("FILE", Named("FILE", VoidType))
	s.Alias("va_list", PointerTo(VoidType, word))
	return s
}

// Named returns t under a typedef name. A record keeps its tag instead.
func Named(name string, t *Type) *Type {
	if t.IsRecord() {
		return t
	}
	named := *t
	named.Name = name
	return &named
}

// Alias makes name mean t, without changing how t is printed.
func (s *Scope) Alias(name string, t *Type) { s.typedefs[name] = t }

// Lookup returns the type with a typedef name, or with a tag as in "struct point", or nil.
func (s *Scope) Lookup(name string) *Type {
	if t := s.typedefs[name]; t != nil {
		return t
	}
	return s.tags[name]
}

// A layout places the members of one record. Positions are in bits, for the sake of bit fields.
type layout struct {
	union      bool
	next, size int64
	align      int
}

// place returns the position of a member. width is -1 unless it is a bit field.
func (l *layout) place(size, align int, width int64) int64 {
	at, unit := l.next, 8*int64(align)
	if l.union {
		at = 0
	}
	if width <= 0 || at%unit+width > 8*int64(size) {
		at = (at + unit - 1) / unit * unit
	}
	if width != 0 {
		l.align = max(l.align, align)
	}
	if width < 0 {
		width = 8 * int64(size)
	}
	l.next, l.size = at+width, max(l.size, at+width)
	return at
}

func (l *layout) bytes() int64 {
	unit := 8 * int64(l.align)
	return (l.size + unit - 1) / unit * unit / 8
}
