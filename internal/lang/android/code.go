package android

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/lang/android/dex"
)

// Code is the classes of all a package's DEX files.
//
// An address is an offset in a DEX file, with that file's number, from 1, in the upper 32 bits; a bare
// DEX file has the number 0. A method's is that of its first instruction, and whatever has no code has that of its row.
type Code struct {
	Files    []*dex.File
	Classes  []*dex.Class // by name; the first of equal ones is the one that Android loads
	Problems []string

	bases   map[*dex.File]analysis.Address
	byType  map[dex.Type]*dex.Class
	entries map[*dex.Member]analysis.Address
	methods []placed // by address
}

type placed struct {
	analysis.Range
	*dex.Member
}

func (p *Package) readCode() *Code {
	c := &Code{bases: map[*dex.File]analysis.Address{}, byType: map[dex.Type]*dex.Class{}, entries: map[*dex.Member]analysis.Address{}}
	for _, m := range p.Modules {
		for _, file := range m.DEXFiles() {
			name := file.Name
			if m.Name != "base" {
				name = m.Name + "/" + name
			}
			data, err := file.Read()
			var f *dex.File
			if err == nil {
				f, err = dex.Read(name, data)
			}
			if err != nil {
				c.Problems = append(c.Problems, fmt.Sprintf("%s cannot be read: %v.", name, err))
				continue
			}
			if c.Files = append(c.Files, f); p.Format != "dex" {
				c.bases[f] = analysis.Address(len(c.Files)) << 32
			}
			c.add(f)
		}
	}
	slices.SortStableFunc(c.Classes, func(a, b *dex.Class) int { return cmp.Compare(a.Type, b.Type) })
	slices.SortFunc(c.methods, func(a, b placed) int { return cmp.Compare(a.Start, b.Start) })
	return c
}

func (c *Code) add(f *dex.File) {
	c.Classes, c.Problems = append(c.Classes, f.Classes...), append(c.Problems, f.Problems...)
	taken, spare := map[int]bool{}, len(f.Data)
	for _, class := range f.Classes {
		if c.byType[class.Type] == nil {
			c.byType[class.Type] = class
		}
		for _, m := range class.Methods {
			offset, size := m.Extent()
			if size == 0 {
				offset, size = m.Offset, 1
			}
			// R8 stores equal bodies once, and each method still needs addresses of its own.
			if taken[offset] {
				offset, spare = spare, spare+size
			}
			start := c.address(f, offset)
			taken[offset], c.entries[m] = true, start
			c.methods = append(c.methods, placed{analysis.Range{Start: start, End: start + analysis.Address(size)}, m})
		}
	}
}

func (c *Code) address(f *dex.File, offset int) analysis.Address {
	return c.bases[f] + analysis.Address(offset)
}

// Address returns that of a field or a method.
func (c *Code) Address(m *dex.Member) analysis.Address {
	if m.Field {
		return c.address(m.Owner.File, m.Offset)
	}
	return c.entries[m]
}

// Class returns the class of a type, or nil.
func (c *Code) Class(t dex.Type) *dex.Class { return c.byType[t] }

// MethodAt returns the method that holds an address.
func (c *Code) MethodAt(at analysis.Address) (*dex.Member, error) {
	i := sort.Search(len(c.methods), func(i int) bool { return c.methods[i].Start > at }) - 1
	if i < 0 || !c.methods[i].Contains(at) {
		return nil, fault.Argument("procedure", "no method is at %s", at)
	}
	return c.methods[i].Member, nil
}

// Ancestors returns a class and those that it extends or implements, as far as the app defines them, superclasses first.
func (c *Code) Ancestors(t dex.Type) (all []*dex.Class) {
	const limit = 128
	var visit func(t dex.Type)
	visit = func(t dex.Type) {
		if class := c.byType[t]; class != nil && len(all) < limit && !slices.Contains(all, class) {
			all = append(all, class)
			visit(class.Super)
			for _, i := range class.Interfaces {
				visit(i)
			}
		}
	}
	visit(t)
	return all
}

// Declared returns the member of a class with the name and type of r, or nil.
func Declared(class *dex.Class, r dex.Ref) *dex.Member {
	members := class.Methods
	if r.Field {
		members = class.Fields
	}
	for _, m := range members {
		if m.Name == r.Name && m.Result == r.Result && slices.Equal(m.Params, r.Params) {
			return m
		}
	}
	return nil
}

// Resolve returns the member that a reference means, which its class may inherit; or nil if the app does not define it.
func (c *Code) Resolve(r dex.Ref) *dex.Member {
	for _, class := range c.Ancestors(r.Class) {
		if m := Declared(class, r); m != nil {
			return m
		}
	}
	return nil
}

// Name returns a member's qualified name, with its parameter types if it is overloaded.
// A bridge is marked, so that the plain name means the method that it leads to.
func Name(m *dex.Member) string {
	name := m.Class.Source() + "." + m.Name
	if m.IsBridge() {
		name += "$bridge"
	}
	if m.Overloaded {
		name += m.ParamList()
	}
	return name
}
