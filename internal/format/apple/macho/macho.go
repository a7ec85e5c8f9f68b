// Package macho reads what a Mach-O file's load commands declare, for any CPU and either byte order.
package macho

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image"
)

// A Slice is one CPU's part of a file. A thin file has one.
type Slice struct {
	Name      string `json:"name"`
	CPU       int    `json:"cpu_type"`
	Subtype   int    `json:"cpu_subtype"`
	Offset    int    `json:"offset"`
	Size      int    `json:"size"`
	Alignment int    `json:"alignment"`
}

// ErrNotMachO is the error for a file of another format.
var ErrNotMachO = errors.New("it is not a Mach-O file")

// ErrCutShort is the error of a file that ends inside a header.
var ErrCutShort = errors.New("the file is cut short")

func orderOf(data binread.View) binary.ByteOrder {
	switch {
	case data.LE32(0)|1 == 0xfeedfacf:
		return binary.LittleEndian
	case data.BE32(0)|1 == 0xfeedfacf:
		return binary.BigEndian
	}
	return nil
}

// Slices lists the parts of a thin or universal file.
func Slices(data binread.View) (all []Slice, err error) {
	add := func(cpu, subtype, offset, size, alignment int) {
		all = append(all, Slice{image.MachOName(uint32(cpu), uint32(subtype)), cpu, subtype, offset, size, alignment})
	}
	if order := orderOf(data); order != nil {
		add(data.Uint(order, 4, 4), data.Uint(order, 8, 4), 0, len(data), 1)
		return all, nil
	}
	// A Java class has the same magic, and a version of at least 45 where the count is.
	if data.BE32(0)|1 != 0xcafebabf || data.BE32(4) == 0 || data.BE32(4) >= 40 {
		return nil, ErrNotMachO
	}
	word := 4 << (data.U8(3) & 1)
	for i := range data.BE32(4) {
		row := data.From(8 + i*(8+3*word))
		add(row.BE32(0), row.BE32(4), row.Uint(binary.BigEndian, 8, word), row.Uint(binary.BigEndian, 8+word, word), 1<<min(row.BE32(8+2*word), 30))
	}
	return all, nil
}

// A File is one slice, described.
type File struct {
	Format        string       `json:"format"`
	Architecture  string       `json:"architecture"`
	Endian        string       `json:"endian"`
	WordSize      int          `json:"word_size"`
	Type          string       `json:"file_type"`
	Flags         []string     `json:"flags"`
	UUID          *string      `json:"uuid"`
	InstallName   string       `json:"install_name,omitzero"`
	RPaths        []string     `json:"rpaths"`
	EntryPoints   []string     `json:"entrypoints"`
	Architectures []Slice      `json:"architectures"`
	Builds        []Build      `json:"build_metadata"`
	Commands      []Command    `json:"load_commands"`
	Dependencies  []Dependency `json:"dependencies"`
	Imports       []Symbol     `json:"imports"`
	Exports       []Symbol     `json:"exports"`
	Segments      []Segment    `json:"segments"`
	Encryption    []Encryption `json:"encryption"`
	Provenance    []string     `json:"provenance"`
	Limitations   []string     `json:"limitations"`

	Data      binread.View `json:"-"`
	Signature binread.View `json:"-"` // nil when there is none
	Symbols   []Symbol     `json:"-"`
	order     binary.ByteOrder
	base      int
}

// A Build says what the file was built for.
type Build struct {
	Platform string `json:"platform"`
	Minimum  string `json:"minimum_os"`
	SDK      string `json:"sdk"`
}

// A Command is a load command's place in the slice.
type Command struct {
	Kind   string `json:"kind"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
}

// A Dependency is a library that the file loads.
type Dependency struct {
	Path       string `json:"path"`
	Kind       string `json:"kind"`
	Current    string `json:"current_version"`
	Compatible string `json:"compatibility_version"`
}

// A Segment is a mapped range and its sections.
type Segment struct {
	Name        string    `json:"name"`
	Address     string    `json:"address"`
	Size        string    `json:"size"`
	Offset      int       `json:"file_offset"`
	FileSize    int       `json:"file_size"`
	Permissions string    `json:"permissions"`
	Sections    []Section `json:"sections"`
}

// A Section is a named part of a segment.
type Section struct {
	Name        string `json:"name"`
	Address     string `json:"address"`
	Size        int    `json:"size"`
	Offset      int    `json:"file_offset"`
	Relocations int    `json:"relocation_count"`
}

// Encryption is a range that the App Store may have encrypted.
type Encryption struct {
	Offset    int  `json:"offset"`
	Size      int  `json:"size"`
	Encrypted bool `json:"encrypted"`
}

func hex(n int) string { return fmt.Sprintf("%#x", uint64(n)) }

func nth(names string, i int) string {
	if all := strings.Fields(names); i >= 0 && i < len(all) && all[i] != "-" {
		return all[i]
	}
	return hex(i)
}

func version(v int) string { return fmt.Sprintf("%d.%d.%d", v>>16, v>>8&0xff, v&0xff) }

const commandNames = `- SEGMENT SYMTAB SYMSEG THREAD UNIXTHREAD LOADFVMLIB IDFVMLIB IDENT FVMFILE PREPAGE DYSYMTAB LOAD_DYLIB ID_DYLIB
	LOAD_DYLINKER ID_DYLINKER PREBOUND_DYLIB ROUTINES SUB_FRAMEWORK SUB_UMBRELLA SUB_CLIENT SUB_LIBRARY TWOLEVEL_HINTS PREBIND_CKSUM
	LOAD_WEAK_DYLIB SEGMENT_64 ROUTINES_64 UUID RPATH CODE_SIGNATURE SEGMENT_SPLIT_INFO REEXPORT_DYLIB LAZY_LOAD_DYLIB ENCRYPTION_INFO
	DYLD_INFO LOAD_UPWARD_DYLIB VERSION_MIN_MACOSX VERSION_MIN_IPHONEOS FUNCTION_STARTS DYLD_ENVIRONMENT MAIN DATA_IN_CODE SOURCE_VERSION
	DYLIB_CODE_SIGN_DRS ENCRYPTION_INFO_64 LINKER_OPTION LINKER_OPTIMIZATION_HINT VERSION_MIN_TVOS VERSION_MIN_WATCHOS NOTE BUILD_VERSION
	DYLD_EXPORTS_TRIE DYLD_CHAINED_FIXUPS FILESET_ENTRY ATOM_INFO`

const flagNames = `NOUNDEFS INCRLINK DYLDLINK BINDATLOAD PREBOUND SPLIT_SEGS LAZY_INIT TWOLEVEL FORCE_FLAT NOMULTIDEFS NOFIXPREBINDING
	PREBINDABLE ALLMODSBOUND SUBSECTIONS_VIA_SYMBOLS CANONICAL WEAK_DEFINES BINDS_TO_WEAK ALLOW_STACK_EXECUTION ROOT_SAFE SETUID_SAFE
	NO_REEXPORTED_DYLIBS PIE DEAD_STRIPPABLE_DYLIB HAS_TLV_DESCRIPTORS NO_HEAP_EXECUTION APP_EXTENSION_SAFE NLIST_OUTOFSYNC_WITH_DYLDINFO
	SIM_SUPPORT - - - DYLIB_IN_CACHE`

// Open describes the slice for an architecture, or the first for "".
func Open(data binread.View, architecture string) (*File, error) {
	all, err := Slices(data)
	var names []string
	for _, s := range all {
		if names = append(names, s.Name); architecture != "" && architecture != s.Name && (architecture != "x86" || s.Name != "i386") && architecture+"e" != s.Name {
			continue
		}
		f := &File{Format: "mach-o", Architecture: s.Name, Architectures: all, Data: data.Slice(s.Offset, s.Size), Provenance: []string{"built-in reader"}}
		if len(f.Data) < 28 {
			return nil, fmt.Errorf("%w, and lacks some of its %s slice", ErrCutShort, s.Name)
		}
		f.order = orderOf(f.Data)
		if f.order == nil {
			return nil, fmt.Errorf("its %s slice is not Mach-O", s.Name)
		}
		f.read()
		if declared := f.declaredSize(); declared > len(f.Data) {
			f.Limitations = append(f.Limitations, fmt.Sprintf("The file is cut short: it has %d of at least %d bytes, so symbols and the signature may be missing.", len(f.Data), declared))
		}
		return f, nil
	}
	if err == nil {
		err = fmt.Errorf("it holds %s, and no %s", strings.Join(names, " and "), architecture)
	}
	return nil, err
}

func (f *File) declaredSize() int {
	size := 24 + f.WordSize/8 + f.u32(f.Data, 20) // the header and the load commands
	for _, s := range f.Segments {
		size = max(size, s.Offset+s.FileSize)
	}
	return size
}

func (f *File) u32(data binread.View, at int) int { return data.Uint(f.order, at, 4) }

func (f *File) word(data binread.View, at int) int { return data.Uint(f.order, at, f.WordSize/8) }

func (f *File) read() {
	const required = 1 << 31
	d := f.Data
	f.WordSize, f.Endian = 32<<(f.u32(d, 0)&1), strings.ToLower(strings.TrimSuffix(f.order.String(), "Endian"))
	f.Type = nth("- object execute fvmlib core preload dylib dylinker bundle dylib_stub dsym kext_bundle fileset", f.u32(d, 12))
	for bit := range 32 {
		if f.u32(d, 24)>>bit&1 != 0 {
			f.Flags = append(f.Flags, nth(flagNames, bit))
		}
	}
	var symbols, trie binread.View
	for n, at := f.u32(d, 16), 24+f.WordSize/8; n > 0; n-- {
		c := d.Slice(at, f.u32(d, at+4))
		if len(c) < 8 {
			f.Limitations = append(f.Limitations, fmt.Sprintf("The load command at offset %#x is damaged, so it and %d more were not read.", at, n-1))
			break
		}
		kind := nth(commandNames, f.u32(c, 0)&^required)
		switch f.command(kind, c); kind {
		case "SYMTAB":
			symbols = c
		case "DYLD_EXPORTS_TRIE":
			trie = d.Slice(f.u32(c, 8), f.u32(c, 12))
		case "DYLD_INFO":
			if trie = d.Slice(f.u32(c, 40), f.u32(c, 44)); f.u32(c, 0)&required != 0 {
				kind += "_ONLY"
			}
		}
		f.Commands, at = append(f.Commands, Command{"LC_" + kind, at, len(c)}), at+len(c)
	}
	f.readSymbols(symbols, trie)
}

func (f *File) command(kind string, c binread.View) {
	switch field := func(i int) int { return f.u32(c, 8+4*i) }; kind {
	case "SEGMENT", "SEGMENT_64":
		f.segment(c)
	case "UUID":
		if u := []byte(c.Slice(8, 16)); u != nil {
			f.UUID = new(fmt.Sprintf("%X-%X-%X-%X-%X", u[:4], u[4:6], u[6:8], u[8:10], u[10:]))
		}
	case "ID_DYLIB":
		f.InstallName = c.CString(field(0))
	case "RPATH":
		f.RPaths = append(f.RPaths, c.CString(field(0)))
	case "LOAD_DYLIB", "LOAD_WEAK_DYLIB", "REEXPORT_DYLIB", "LAZY_LOAD_DYLIB", "LOAD_UPWARD_DYLIB":
		f.Dependencies = append(f.Dependencies, Dependency{c.CString(field(0)), strings.ToLower(strings.TrimSuffix(kind, "_DYLIB")), version(field(2)), version(field(3))})
	case "MAIN":
		f.EntryPoints = append(f.EntryPoints, hex(f.base+c.Uint(f.order, 8, 8)))
	case "UNIXTHREAD":
		before := map[string]int{"i386": 10, "x86_64": 16, "arm64": 32, "armv6": 15, "armv7": 15}[f.Architecture]
		f.EntryPoints = append(f.EntryPoints, hex(f.word(c, 16+before*f.WordSize/8)))
	case "BUILD_VERSION":
		platform := nth("- macos ios tvos watchos bridgeos maccatalyst ios-simulator tvos-simulator watchos-simulator driverkit visionos visionos-simulator", field(0))
		f.Builds = append(f.Builds, Build{platform, version(field(1)), version(field(2))})
	case "VERSION_MIN_MACOSX", "VERSION_MIN_IPHONEOS", "VERSION_MIN_TVOS", "VERSION_MIN_WATCHOS":
		platform := strings.NewReplacer("macosx", "macos", "iphoneos", "ios").Replace(strings.ToLower(strings.TrimPrefix(kind, "VERSION_MIN_")))
		f.Builds = append(f.Builds, Build{platform, version(field(0)), version(field(1))})
	case "ENCRYPTION_INFO", "ENCRYPTION_INFO_64":
		f.Encryption = append(f.Encryption, Encryption{field(0), field(1), field(2) != 0})
	case "CODE_SIGNATURE":
		if f.Signature = f.Data.Slice(field(0), field(1)); f.Signature == nil {
			f.Signature = binread.View{}
		}
	}
}

// Permissions spells the bits for read, write and execute.
func Permissions(read, write, execute bool) string {
	text := []byte("---")
	for i, set := range []bool{read, write, execute} {
		if set {
			text[i] = "rwx"[i]
		}
	}
	return string(text)
}

func (f *File) segment(c binread.View) {
	w := f.WordSize / 8
	access := f.u32(c, 28+4*w)
	s := Segment{c.Text(8, 16), hex(f.word(c, 24)), hex(f.word(c, 24+w)), f.word(c, 24+2*w), f.word(c, 24+3*w), Permissions(access&1 != 0, access&2 != 0, access&4 != 0), nil}
	if s.Name == "__TEXT" {
		f.base = f.word(c, 24)
	}
	for row, size := c.From(40+4*w), 56+3*w; len(row) >= size; row = row[size:] {
		s.Sections = append(s.Sections, Section{row.Text(0, 16), hex(f.word(row, 32)), f.word(row, 32+w), f.u32(row, 32+2*w), f.u32(row, 44+2*w)})
	}
	f.Segments = append(f.Segments, s)
}
