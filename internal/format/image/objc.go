package image

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"rea/internal/base/binread"
)

// ObjC is the Objective-C metadata of an image. Stripping cannot remove it, since the runtime needs it.
type ObjC struct {
	Classes   []ObjCClass // categories too
	Protocols []ObjCClass
	// Cut says that the metadata is out of proportion to the file, and was read only in part.
	Cut bool
}

// An ObjCClass is a class, a category or a protocol.
type ObjCClass struct {
	Address         uint64
	Name            string // of the class that a category extends
	Category, Super string
	Protocols       []string
	Methods         []ObjCMethod
	Variables       []ObjCVariable
	Properties      []string
}

// An ObjCMethod ties a selector to its code, which a protocol's lacks.
type ObjCMethod struct {
	Name, Selector, Types string // Name is as in -[Class selector:]
	Code, SelectorAt      uint64
}

// An ObjCVariable is an instance variable.
type ObjCVariable struct {
	Name, Type string
	Offset     uint64
	offsetAt   uint64
}

type objcReader struct {
	*Image
	room int
}

func (r *objcReader) word(address uint64, index int) uint64 {
	value, _ := r.Pointer(address + uint64(index*r.PointerSize))
	return value
}

func (r *objcReader) u32(address uint64) uint64 {
	value, _ := r.Uint(address, 4)
	return value
}

func (r *objcReader) text(address uint64) string {
	if address == 0 {
		return ""
	}
	text := binread.CString(r.Bytes(address))
	r.room -= len(text)
	return text
}

// rows yields the addresses of a table's rows, while they are in the file and there is room.
func (r *objcReader) rows(start, count, size uint64) func(func(uint64) bool) {
	return func(yield func(uint64) bool) {
		for i := uint64(0); i < count && size > 0 && r.room > 0 && r.Bytes(start+i*size) != nil; i++ {
			if r.room -= 64; !yield(start + i*size) {
				return
			}
		}
	}
}

func (r *objcReader) section(name string, size int) func(func(uint64) bool) {
	s := r.Section(name)
	if s == nil {
		s = &Section{}
	}
	return r.rows(s.Start, (s.End-s.Start)/uint64(size), uint64(size))
}

// list yields the rows of a table that starts with their size and count.
func (r *objcReader) list(address uint64) func(func(uint64) bool) {
	if address == 0 {
		return r.rows(0, 0, 0)
	}
	return r.rows(address+8, r.u32(address+4), r.u32(address)&0xfffc)
}

func (m *Image) objcReader() *objcReader {
	r := &objcReader{m, 1 << 20}
	for _, s := range m.Segments {
		r.room += 16 * len(s.Data)
	}
	return r
}

// ObjC reads the metadata of the modern runtime.
func (m *Image) ObjC() *ObjC {
	r, o := m.objcReader(), &ObjC{}
	for slot := range r.section("__objc_classlist", m.PointerSize) {
		o.Classes = append(o.Classes, r.class(r.word(slot, 0)))
	}
	for slot := range r.section("__objc_catlist", m.PointerSize) {
		at := r.word(slot, 0)
		c := ObjCClass{Address: at, Category: r.text(r.word(at, 0)), Name: r.classAt(at + uint64(m.PointerSize))}
		r.members(&c, r.word(at, 2), r.word(at, 3), r.word(at, 4), r.word(at, 5))
		o.Classes = append(o.Classes, c)
	}
	for slot := range r.section("__objc_protolist", m.PointerSize) {
		at := r.word(slot, 0)
		p := ObjCClass{Address: at, Name: SwiftClassName(r.text(r.word(at, 1)))}
		r.members(&p, r.word(at, 3), r.word(at, 4), r.word(at, 2), r.word(at, 7))
		r.members(&p, r.word(at, 5), r.word(at, 6), 0, 0) // the optional methods
		o.Protocols = append(o.Protocols, p)
	}
	o.Cut = r.room <= 0
	return o
}

// fields returns where the pointers of a class's constant data begin.
func (r *objcReader) fields(class uint64) uint64 {
	const swiftFlags = 3
	return r.word(class, 4)&^swiftFlags + 8 + uint64(r.PointerSize)
}

// classAt names the class that a slot points to, in this image or another.
func (r *objcReader) classAt(slot uint64) string {
	if x := r.RelocationAt(slot); x != nil && x.Kind == External {
		return SwiftClassName(strings.TrimPrefix(r.Imports[x.Import].Name, "OBJC_CLASS_$_"))
	}
	if class := r.word(slot, 0); class != 0 {
		return SwiftClassName(r.text(r.word(r.fields(class), 1)))
	}
	return ""
}

func (r *objcReader) class(at uint64) ObjCClass {
	own, meta := r.fields(at), r.fields(r.word(at, 0))
	c := ObjCClass{Address: at, Name: SwiftClassName(r.text(r.word(own, 1))), Super: r.classAt(at + uint64(r.PointerSize))}
	r.members(&c, r.word(own, 2), r.word(meta, 2), r.word(own, 3), r.word(own, 6))
	for row := range r.list(r.word(own, 4)) {
		c.Variables = append(c.Variables, ObjCVariable{r.text(r.word(row, 1)), r.text(r.word(row, 2)), r.u32(r.word(row, 0)), r.word(row, 0)})
	}
	return c
}

func (r *objcReader) members(c *ObjCClass, instanceMethods, classMethods, protocols, properties uint64) {
	const relative = 1 << 31
	owner := c.Name
	if c.Category != "" {
		owner += "(" + c.Category + ")"
	}
	for i, list := range []uint64{instanceMethods, classMethods} {
		for row := range r.list(list) {
			selector, types, code := r.word(row, 0), r.word(row, 1), r.word(row, 2)
			if r.u32(list)&relative != 0 {
				follow := func(at uint64) uint64 { return at + uint64(int32(r.u32(at))) }
				if selector, types, code = r.word(follow(row), 0), follow(row+4), follow(row+8); code == row+8 {
					code = 0
				}
			}
			name := r.text(selector)
			r.room -= len(owner)
			c.Methods = append(c.Methods, ObjCMethod{"-+"[i:i+1] + "[" + owner + " " + name + "]", name, r.text(types), code, selector})
		}
	}
	if size := uint64(r.PointerSize); protocols != 0 {
		for slot := range r.rows(protocols+size, r.word(protocols, 0), size) {
			c.Protocols = append(c.Protocols, SwiftClassName(r.text(r.word(r.word(slot, 0), 1))))
		}
	}
	for row := range r.list(properties) {
		c.Properties = append(c.Properties, r.text(r.word(row, 0)))
	}
}

var swiftRuntimeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^_Tt[CVOP]+(\d.*)$`) })

// SwiftClassName turns the name that Swift gives the runtime, such as _TtC3App4Cart, into App.Cart.
func SwiftClassName(name string) string {
	if !strings.HasPrefix(name, "_Tt") {
		return name
	}
	found := swiftRuntimeName().FindStringSubmatch(name)
	if found == nil {
		return name
	}
	var parts []string
	for rest := found[1]; rest != "" && rest != "_"; {
		// A private class has a hash of its file before its name.
		counted, private := strings.CutPrefix(rest, "P")
		text := strings.TrimLeft(counted, "0123456789")
		n, err := strconv.Atoi(counted[:len(counted)-len(text)])
		if err != nil || n > len(text) {
			return name
		}
		if rest = text[n:]; !private {
			parts = append(parts, text[:n])
		}
	}
	return strings.Join(parts, ".")
}

// nameObjC adds the names that the metadata gives. It also marks the tables of selectors and
// classes as constant, so that a message send reads as its receiver and its selector.
func (l *machoLoader) nameObjC() {
	if l.Section("__objc_imageinfo") == nil && l.Section("__cfstring") == nil {
		return
	}
	for i := range l.Sections {
		switch l.Sections[i].Name {
		case "__objc_selrefs", "__objc_classrefs", "__objc_superrefs", "__objc_protorefs":
			l.Sections[i].Constant, l.Sections[i].Slots = true, true
		}
	}
	named := map[uint64]bool{0: true}
	for _, s := range l.Symbols {
		named[s.Address] = true
	}
	name := func(address uint64, kind SymbolKind, name string) {
		if !named[address] {
			named[address] = true
			l.addSymbol(Symbol{Name: name, Address: address, Kind: kind})
		}
	}
	o, r := l.ObjC(), l.objcReader()
	for _, c := range o.Classes {
		if c.Category == "" {
			name(c.Address, Object, "OBJC_CLASS_$_"+c.Name)
		}
		for _, v := range c.Variables {
			name(v.offsetAt, Object, "OBJC_IVAR_$_"+c.Name+"."+v.Name)
		}
		for _, m := range c.Methods {
			if s := l.SectionAt(m.Code); s != nil && s.Code {
				name(m.Code, Function, m.Name)
			}
		}
	}
	for _, p := range o.Protocols {
		name(p.Address, Object, "OBJC_PROTOCOL_$_"+p.Name)
	}
	for row := range r.section("__cfstring", 4*l.PointerSize) {
		const longest = 48
		text := r.text(r.word(row, 2))
		if text = text[:min(len(text), longest)]; uint64(len(text)) >= min(r.word(row, 3), longest) {
			name(row, Object, "cfstr_"+strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), "_"))
		}
	}
	for at := range r.section("__objc_stubs", 1) {
		if selector := r.text(r.word(r.selectorLoadedAt(at), 0)); selector != "" {
			name(at, Function, "objc_msgSend$"+selector)
		}
	}
}

// selectorLoadedAt returns the slot that a message stub starts by loading into the second argument, or 0.
func (r *objcReader) selectorLoadedAt(at uint64) uint64 {
	code := binread.View(r.Bytes(at))
	if r.Architecture == X8664 && code.Is(0, "\x48\x8b\x35") {
		return at + 7 + uint64(int32(code.LE32(3)))
	}
	const adrpX1, ldrX1 = 0x90000001, 0xf9400021
	if adrp, ldr := code.LE32(0), code.LE32(4); r.Architecture == ARM64 && adrp&0x9f00001f == adrpX1 && ldr&0xffc003ff == ldrX1 {
		pages := int64(adrp>>5&0x7ffff<<2|adrp>>29&3) << 43 >> 31
		return at&^0xfff + uint64(pages) + uint64(ldr>>10&0xfff<<3)
	}
	return 0
}
