// Package dwarf reads names and types from the DWARF inside an image.
package dwarf

import (
	"bytes"
	"compress/zlib"
	"debug/dwarf"
	"io"
	"slices"
	"sync"

	"rea/internal/base/binread"
	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/types/decl"
)

// Info is an image's debug information, read when first asked for. It is a decl.Source. What is damaged is unknown.
type Info struct {
	decl.Silent
	img      *image.Image
	platform *abi.Platform
	present  bool

	mu        sync.Mutex
	indexed   bool
	data      *dwarf.Data
	sections  map[string][]byte
	functions map[uint64]place // by entry
	globals   map[uint64]place // by address
	read      map[uint64]*function
	types     typeTable
}

// A place is where an entry is.
type place struct {
	offset dwarf.Offset
	unit   *unit
}

// A unit holds what a compilation unit's entries have in common.
type unit struct {
	passesAsC                bool // its language passes records by the platform's rules
	version                  int
	typed                    bool   // it describes types; one that only serves line tables gives every function as void(void)
	base                     uint64 // of its location lists' offsets
	addresses, locationLists uint64 // where its parts of those sections start
}

// Open returns the image's debug information, which knows nothing when it has none.
func Open(img *image.Image) *Info {
	present := slices.ContainsFunc(img.Debug, func(s image.DebugSection) bool { return s.Name == "info" })
	return &Info{img: img, platform: abi.Of(img), present: present}
}

// Functions implements decl.Source. There is no prototype when the compiler recorded
// no types, or changed how the function is called, so that the source's would mislead.
func (in *Info) Functions(entry uint64) []*decl.Function {
	if prototype := in.function(entry).prototype; prototype != nil {
		return []*decl.Function{prototype}
	}
	return nil
}

// Locals implements decl.Source. Those of inlined calls are left out.
func (in *Info) Locals(entry uint64) []decl.Local { return in.function(entry).locals }

func (in *Info) function(entry uint64) (f function) {
	in.query(func() {
		at, ok := in.functions[entry]
		if !ok {
			return
		}
		if in.read[entry] == nil {
			described := in.readFunction(at, entry)
			in.completeRecords()
			in.read[entry] = described
		}
		f = *in.read[entry]
	})
	return f
}

// Global implements decl.Source.
func (in *Info) Global(address uint64) (g *decl.Global) {
	in.query(func() {
		if at, ok := in.globals[address]; ok {
			e := in.entry(at.offset)
			described := in.typeOf(e, 0)
			in.completeRecords()
			g = &decl.Global{Name: in.name(e), Type: described, Origin: decl.Debug}
		}
	})
	return g
}

func (in *Info) query(ask func()) {
	if !in.present {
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
	in.functions, in.globals, in.read = map[uint64]place{}, map[uint64]place{}, map[uint64]*function{}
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

// cFamily holds the DW_LANG codes of every version of C, C++ and Objective-C.
var cFamily = []int64{0x01, 0x02, 0x04, 0x0c, 0x10, 0x11, 0x19, 0x1a, 0x1d, 0x21, 0x2a, 0x2b, 0x2c, 0x3a, 0x3e}

func (in *Info) readUnit(e *dwarf.Entry) *unit {
	u := &unit{version: 4}
	u.passesAsC = slices.Contains(cFamily, number(e, dwarf.AttrLanguage))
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
