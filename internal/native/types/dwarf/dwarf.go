// Package dwarf reads names and types from the DWARF inside an image.
package dwarf

import (
	"bytes"
	"compress/zlib"
	"debug/dwarf"
	"io"
	"sync"

	"rea/internal/base/binread"
	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
)

// Info is an image's debug information, read when first asked for. It is safe
// for concurrent use, and a nil *Info knows nothing. What is damaged is unknown.
type Info struct {
	img *image.Image

	mu        sync.Mutex
	indexed   bool
	data      *dwarf.Data
	sections  map[string][]byte
	functions map[uint64]place // by entry
	globals   map[uint64]place // by address
	read      map[uint64]*Function
	types     typeTable
}

// A place is where an entry is.
type place struct {
	offset dwarf.Offset
	unit   *unit
}

// A unit holds what a compilation unit's entries have in common.
type unit struct {
	file                     string
	version                  int
	typed                    bool   // it describes types; one that only serves line tables gives every function as void(void)
	base                     uint64 // of its location lists' offsets
	addresses, locationLists uint64 // where its parts of those sections start
}

// A Function is what the compiler recorded about one function.
type Function struct {
	Name string
	// Type has the parameters' names. It is nil when the compiler recorded no types, or changed
	// how the function is called, so that the source's prototype would mislead.
	Type   *ctype.Type
	File   string  // of its compilation unit
	Locals []Local // parameters first; those of inlined calls are left out
}

// A Local is a parameter or a local variable.
type Local struct {
	Name      string
	Type      *ctype.Type
	Parameter bool
	Locations []Location // where the whole of it is in one place; may be empty
}

// A Location is where a variable is while the program counter is in [Start, End).
type Location struct {
	Start, End uint64
	// Register is a name in arch.Spec.Registers, or "" for the stack.
	Register string
	// Offset is from the stack pointer on entry, where x86 has the return address.
	Offset int64
}

// Open returns the image's debug information, or nil when it has none.
func Open(img *image.Image) *Info {
	for _, s := range img.Debug {
		if s.Name == "info" {
			return &Info{img: img}
		}
	}
	return nil
}

// Function describes the function that starts at entry, or returns nil. The
// caller must not change the result.
func (in *Info) Function(entry uint64) (f *Function) {
	in.query(func() {
		at, ok := in.functions[entry]
		if f = in.read[entry]; f == nil && ok {
			described := in.readFunction(at, entry)
			in.completeRecords()
			f, in.read[entry] = described, described
		}
	})
	return f
}

// Global returns the name and type of the variable that starts at address, or "" and nil.
func (in *Info) Global(address uint64) (name string, t *ctype.Type) {
	in.query(func() {
		if at, ok := in.globals[address]; ok {
			e := in.entry(at.offset)
			described := in.typeOf(e, 0)
			in.completeRecords()
			name, t = in.name(e), described
		}
	})
	return name, t
}

func (in *Info) query(ask func()) {
	if in == nil {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.indexed {
		in.indexed = true
		tolerate(in.index)
	}
	tolerate(ask)
}

// tolerate abandons work that panics: debug/dwarf does not promise to survive hostile input.
func tolerate(work func()) {
	defer func() { _ = recover() }()
	work()
}

// inflate returns a section's content, or nil.
func inflate(s image.DebugSection) []byte {
	const largest = 1 << 30
	if s.Inflated == 0 {
		return s.Data
	}
	r, err := zlib.NewReader(bytes.NewReader(s.Data))
	if err != nil || s.Inflated > min(largest, 64*uint64(len(s.Data))+1<<20) {
		return nil
	}
	data := make([]byte, s.Inflated)
	if _, err := io.ReadFull(r, data); err != nil {
		return nil
	}
	return data
}

func (in *Info) open() bool {
	in.sections = map[string][]byte{}
	for _, s := range in.img.Debug {
		// Mach-O cuts names to sixteen bytes.
		name := s.Name
		if name == "str_offs" {
			name = "str_offsets"
		}
		switch name {
		case "abbrev", "info", "ranges", "str", "addr", "line_str", "str_offsets", "rnglists", "loc", "loclists":
			if in.sections[name] == nil {
				in.sections[name] = inflate(s)
			}
		}
	}
	s := in.sections
	data, err := dwarf.New(s["abbrev"], nil, nil, s["info"], nil, nil, s["ranges"], s["str"])
	for _, name := range []string{"addr", "line_str", "str_offsets", "rnglists"} {
		if err == nil && s[name] != nil {
			err = data.AddSection(".debug_"+name, s[name])
		}
	}
	in.data = data
	return err == nil
}

// index reads every entry once, to find functions and globals and to give each record its tag.
func (in *Info) index() {
	in.functions, in.globals, in.read = map[uint64]place{}, map[uint64]place{}, map[uint64]*Function{}
	in.types = newTypeTable()
	if !in.open() {
		return
	}
	var records recordIndex
	defer func() { records.assignTags(&in.types) }()
	u := &unit{}
	r := in.data.Reader()
	// Every entry takes at least a byte, which bounds a reader that stops advancing.
	for range len(in.sections["info"]) {
		e, err := r.Next()
		if e == nil || err != nil {
			return
		}
		records.visit(e)
		u.typed = u.typed || e.Val(dwarf.AttrType) != nil
		switch e.Tag {
		case dwarf.TagCompileUnit, dwarf.TagPartialUnit:
			u = in.readUnit(e)
		case dwarf.TagSubprogram:
			if entry := in.entryPoint(e); entry != 0 && in.functions[entry].unit == nil {
				in.functions[entry] = place{e.Offset, u}
			}
		case dwarf.TagVariable:
			expression, _ := e.Val(dwarf.AttrLocation).([]byte)
			if address := in.fixedAddress(expression, u); address != 0 && in.globals[address].unit == nil {
				in.globals[address] = place{e.Offset, u}
			}
		}
	}
}

func (in *Info) readUnit(e *dwarf.Entry) *unit {
	u := &unit{version: 4}
	u.file, _ = e.Val(dwarf.AttrName).(string)
	u.base, _ = e.Val(dwarf.AttrLowpc).(uint64)
	u.addresses, u.locationLists = uint64(number(e, dwarf.AttrAddrBase)), uint64(number(e, dwarf.AttrLoclistsBase))
	// The header before the entry is one byte longer from version 5 on.
	if header := binread.At(in.sections["info"], uint64(e.Offset)-8); header.U16() == 5 {
		u.version = 5
	}
	return u
}

// entryPoint returns where a function's code starts, or 0. A split function lists its entry first.
func (in *Info) entryPoint(e *dwarf.Entry) uint64 {
	if low, ok := e.Val(dwarf.AttrLowpc).(uint64); ok {
		return low
	}
	if ranges := in.ranges(e); len(ranges) > 0 {
		return ranges[0].Start
	}
	return 0
}

func (in *Info) ranges(e *dwarf.Entry) []image.Range {
	if e.Val(dwarf.AttrLowpc) == nil && e.Val(dwarf.AttrRanges) == nil {
		return nil
	}
	pairs, _ := in.data.Ranges(e) // on an error, those read before it
	var ranges []image.Range
	for _, p := range pairs {
		ranges = append(ranges, image.Range{Start: p[0], End: p[1]})
	}
	return ranges
}

// entry returns an empty entry for one that cannot be read.
func (in *Info) entry(offset dwarf.Offset) *dwarf.Entry {
	r := in.data.Reader()
	r.Seek(offset)
	if e, err := r.Next(); e != nil && err == nil {
		return e
	}
	return &dwarf.Entry{}
}

func (in *Info) children(parent *dwarf.Entry) []*dwarf.Entry {
	if !parent.Children {
		return nil
	}
	r := in.data.Reader()
	r.Seek(parent.Offset)
	var all []*dwarf.Entry
	// Depth is counted here because the sibling links that SkipChildren follows may lead backwards.
	for depth, left := 0, len(in.sections["info"]); left > 0; left-- {
		e, err := r.Next()
		if e == nil || err != nil {
			break
		}
		if depth == 1 && e.Tag != 0 {
			all = append(all, e)
		}
		if e.Children {
			depth++
		} else if e.Tag == 0 {
			depth--
		}
		if depth <= 0 {
			break
		}
	}
	return all
}

// inherited returns an attribute of e or of the declaration that e completes.
func (in *Info) inherited(e *dwarf.Entry, attribute dwarf.Attr) any {
	const longestChain = 4
	for range longestChain {
		if v := e.Val(attribute); v != nil {
			return v
		}
		origin, ok := e.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset)
		if !ok {
			if origin, ok = e.Val(dwarf.AttrSpecification).(dwarf.Offset); !ok {
				break
			}
		}
		e = in.entry(origin)
	}
	return nil
}

func (in *Info) name(e *dwarf.Entry) string {
	name, _ := in.inherited(e, dwarf.AttrName).(string)
	return name
}

func number(e *dwarf.Entry, attribute dwarf.Attr) int64 {
	n, _ := e.Val(attribute).(int64)
	return n
}
