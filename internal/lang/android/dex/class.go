package dex

import (
	"strings"

	"rea/internal/base/binread"
)

// Access is the flags of a class or a member.
type Access uint32

// The flags that decide how something is read.
const (
	Public    Access = 0x1
	Static    Access = 0x8
	Native    Access = 0x100
	Interface Access = 0x200
	Abstract  Access = 0x400
	Synthetic Access = 0x1000
	Enum      Access = 0x4000
)

// words spells the flags that have a word in list, whose words are by bit. Each is followed by a space.
func (a Access) words(list ...string) string {
	var b strings.Builder
	for bit, word := range list {
		if a>>bit&1 != 0 && word != "" {
			b.WriteString(word + " ")
		}
	}
	return b.String()
}

// A Class is one that the file defines.
type Class struct {
	File       *File
	Offset     int // of its row
	Type       Type
	Super      Type // "" for Object itself
	Interfaces []Type
	Access     Access
	Source     string
	Fields     []*Member // the static ones first
	Methods    []*Member
}

// A Member is a field or a method that a class defines.
type Member struct {
	Ref
	Owner  *Class
	Index  int // in the file's table of fields or of methods
	Access Access
	// Overloaded says that its name does not tell it from the class's other methods, bridges apart.
	Overloaded bool
	bridge     bool
	code       int
}

const noIndex = 0xffffffff

func (f *File) readClasses(defs list) {
	// Damage can make every class share one long list of members.
	budget := f.fields.count + f.methods.count + 1024
	for i := range defs.count {
		at := defs.at(i)
		c := &Class{File: f, Offset: at, Type: f.Type(f.Data.LE32(at)), Access: Access(f.Data.LE32(at + 4)), Source: f.name(f.Data.LE32(at + 16))}
		if super := f.Data.LE32(at + 8); uint32(super) != noIndex {
			c.Super = f.Type(super)
		}
		c.Interfaces = f.typeList(f.Data.LE32(at + 12))
		if members := f.Data.LE32(at + 24); members != 0 && !c.readMembers(members, &budget) {
			f.note(members, "the members of %s cannot all be read", c.Type.Java())
		}
		c.findOverloads()
		f.Classes = append(f.Classes, c)
	}
}

func (c *Class) readMembers(offset int, budget *int) (whole bool) {
	f, r := c.File, binread.At(c.File.Data, uint64(offset))
	for kind, count := range [4]uint64{r.ULEB(), r.ULEB(), r.ULEB(), r.ULEB()} {
		index := 0
		for range count {
			index += int(uint32(r.ULEB()))
			m := &Member{Owner: c, Index: index, Access: Access(r.ULEB())}
			if kind < 2 {
				m.Ref = f.FieldRef(index)
			} else {
				m.Ref, m.code = f.MethodRef(index), int(uint32(r.ULEB()))
			}
			if *budget--; r.Failed() || m.Offset == 0 || *budget < 0 {
				return false
			}
			if m.Field {
				c.Fields = append(c.Fields, m)
			} else {
				c.Methods = append(c.Methods, m)
			}
		}
	}
	return !r.Failed()
}

// IsBridge reports whether m is a method that the compiler added to lead to another of the same name.
func (m *Member) IsBridge() bool { return m.bridge }

func (c *Class) findOverloads() {
	const bridge = 0x40
	written, added := map[string]int{}, map[string]int{}
	for _, m := range c.Methods {
		if m.Access&bridge == 0 {
			written[m.Name]++
		} else {
			added[m.Name]++
		}
	}
	for _, m := range c.Methods {
		// Obfuscators set the flag freely, so the other method must be there.
		m.bridge, m.Overloaded = m.Access&bridge != 0 && written[m.Name] > 0, written[m.Name] > 1
		if m.Access&bridge != 0 {
			m.Overloaded = added[m.Name] > 1
		}
	}
}

// HasCode reports whether m is a method with a body.
func (m *Member) HasCode() bool { return m.code != 0 }

// Declaration returns the class's first line, as Java would write it.
func (c *Class) Declaration() string {
	kind, link, access := "class ", " implements ", c.Access
	if c.Access&Interface != 0 {
		kind, link, access = "interface ", " extends ", access&^Abstract
	} else if c.Access&Enum != 0 {
		kind, access = "enum ", access&7
	}
	text := access.words("public", "private", "protected", "static", "final", "", "", "", "", "", "abstract") + kind + c.Type.Java()
	if c.Super != "" && c.Super != "Ljava/lang/Object;" && c.Super != "Ljava/lang/Enum;" {
		text += " extends " + c.Super.Java()
	}
	for _, t := range c.Interfaces {
		text, link = text+link+t.Java(), ", "
	}
	return text
}

// Declaration returns a member's, as Java would write it.
func (m *Member) Declaration() string {
	if m.Field {
		return m.Access.words("public", "private", "protected", "static", "final", "", "volatile", "transient") + m.Result.Simple() + " " + m.Name
	}
	if m.Name == "<clinit>" {
		return "static <clinit>()"
	}
	code, _ := m.Code()
	return m.function(code).Signature
}

// StaticValues returns the initial values of the first of the class's fields. The others start as zero.
func (c *Class) StaticValues() []Value {
	offset := c.File.Data.LE32(c.Offset + 28)
	if offset == 0 {
		return nil
	}
	values := c.File.valuesAt(offset).array(0)
	return values[:min(len(values), len(c.Fields))]
}

// Annotations returns those of the class, or with a member those of that. The compiler's own are left out.
func (c *Class) Annotations(of *Member) (all []string) {
	data := c.File.Data
	directory := data.LE32(c.Offset + 20)
	if directory == 0 {
		return nil
	}
	set := data.LE32(directory)
	if of != nil {
		rows := list{data.LE32(directory + 4), directory + 16, 8}
		if set = 0; !of.Field {
			rows = list{data.LE32(directory + 8), rows.offset + 8*rows.count, 8}
		}
		for i := range min(rows.count, len(c.Fields)+len(c.Methods)) {
			if data.LE32(rows.at(i)) == of.Index {
				set = data.LE32(rows.at(i) + 4)
			}
		}
	}
	for i := 0; set != 0 && i < min(data.LE32(set), 64); i++ {
		const system = 2
		if item := data.LE32(set + 4 + 4*i); data.U8(item) != system {
			all = append(all, c.File.valuesAt(item+1).annotation(0))
		}
	}
	return all
}
