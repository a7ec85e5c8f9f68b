// Package macho describes what a Mach-O file's load commands declare, for any CPU and either byte order.
package macho

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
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

// ErrCutShort is the error of a file that ends inside a header.
var ErrCutShort = errors.New("the file is cut short")

// Slices lists the parts of a thin or universal file. Its only error is header.ErrNotMachO.
func Slices(data binread.View) (all []Slice, err error) {
	const largestAlignmentLog = 30
	rows, _, _ := header.MachOSlices(data) // Open reports a slice that is cut short
	if rows == nil {
		return nil, header.ErrNotMachO
	}
	for _, s := range rows {
		all = append(all, Slice{
			Name: cpuName(s.CPU, s.Subtype), CPU: int(s.CPU), Subtype: int(s.Subtype),
			Offset: int(s.Offset), Size: int(s.Size), Alignment: 1 << min(s.AlignmentLog, largestAlignmentLog),
		})
	}
	return all, nil
}

// cpuName names a CPU type and subtype as Apple's tools do.
func cpuName(cpu, subtype uint32) string {
	const anySubtype = 1 << 24
	const x86, arm, ppc, wide = header.CPUX86, header.CPUARM, header.CPUPowerPC, header.CPU64
	names := map[[2]uint32]string{
		{x86, anySubtype}: "i386", {x86 | wide, anySubtype}: "x86_64", {x86 | wide, 8}: "x86_64h",
		{arm, anySubtype}: "arm", {arm, 6}: "armv6", {arm, 9}: "armv7", {arm, 11}: "armv7s", {arm, 12}: "armv7k",
		{arm | wide, anySubtype}: "arm64", {arm | wide, 2}: "arm64e", {arm | header.CPU64On32, anySubtype}: "arm64_32",
		{ppc, anySubtype}: "ppc", {ppc | wide, anySubtype}: "ppc64",
	}
	return cmp.Or(names[[2]uint32{cpu, subtype % anySubtype}], names[[2]uint32{cpu, anySubtype}], fmt.Sprintf("cpu-%#x", cpu))
}

// answersTo reports whether the slice is what a user means by an architecture. Any is, by "".
func (s Slice) answersTo(architecture string) bool {
	return slices.Contains([]string{"", s.Name}, architecture) || architecture+"e" == s.Name ||
		architecture == "x86" && s.Name == "i386"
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
	header    *header.MachO
	base      uint64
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

func hex(n uint64) string { return fmt.Sprintf("%#x", n) }

func nth(names string, i uint32) string {
	if all := strings.Fields(names); int(i) < len(all) && all[i] != "-" {
		return all[i]
	}
	return hex(uint64(i))
}

func version(v uint32) string { return fmt.Sprintf("%d.%d.%d", v>>16, v>>8&0xff, v&0xff) }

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

const platformNames = `- macos ios tvos watchos bridgeos maccatalyst ios-simulator tvos-simulator watchos-simulator driverkit
	visionos visionos-simulator`

const typeNames = "- object execute fvmlib core preload dylib dylinker bundle dylib_stub dsym kext_bundle fileset"

// platformOf gives the platform of each command that came before LC_BUILD_VERSION.
var platformOf = map[header.CommandKind]string{
	header.LCMinMacOS: "macos", header.LCMinIOS: "ios", header.LCMinTVOS: "tvos", header.LCMinWatchOS: "watchos",
}

// Open describes the slice for an architecture, or the first for "".
func Open(data binread.View, architecture string) (*File, error) {
	all, err := Slices(data)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, s := range all {
		if s.answersTo(architecture) {
			return open(data.Slice(s.Offset, s.Size), s.Name, all)
		}
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("it holds %s, and no %s", strings.Join(names, " and "), architecture)
}

func open(data binread.View, name string, all []Slice) (*File, error) {
	const shortestHeader = 28
	if len(data) < shortestHeader {
		return nil, fmt.Errorf("%w, and lacks some of its %s slice", ErrCutShort, name)
	}
	h, _ := header.ReadMachO(data) // a limitation says so when the rest is cut short
	if h == nil {
		return nil, fmt.Errorf("its %s slice is not Mach-O", name)
	}
	f := &File{
		Format: "mach-o", Architecture: name, Architectures: all, Data: data, Provenance: []string{"built-in reader"},
		WordSize: 8 * h.Word, Endian: "little", Type: nth(typeNames, h.Type), header: h,
	}
	if h.Order == binread.BigEndian {
		f.Endian = "big"
	}
	for bit := range uint32(32) {
		if h.Flags>>bit&1 != 0 {
			f.Flags = append(f.Flags, nth(flagNames, bit))
		}
	}
	f.readCommands()
	if declared := f.declaredSize(); declared > len(data) {
		f.limit(
			"The file is cut short: it has %d of at least %d bytes, so symbols and the signature may be missing.",
			len(data), declared,
		)
	}
	return f, nil
}

func (f *File) limit(format string, args ...any) {
	f.Limitations = append(f.Limitations, fmt.Sprintf(format, args...))
}

func (f *File) declaredSize() int {
	size := int(f.header.CommandsEnd)
	for _, s := range f.Segments {
		size = max(size, s.Offset+s.FileSize)
	}
	return size
}

func (f *File) readCommands() {
	commands, err := f.header.Commands()
	var symbols, exports header.Command
	for _, c := range commands {
		name := nth(commandNames, uint32(c.Kind))
		f.describe(c, name)
		switch c.Kind {
		case header.LCSymtab:
			symbols = c
		case header.LCExportsTrie, header.LCDyldInfo:
			exports = c
		}
		if c.Kind == header.LCDyldInfo && c.Required {
			name += "_ONLY"
		}
		f.Commands = append(f.Commands, Command{"LC_" + name, int(c.Offset), len(c.Data)})
	}
	if problem, ok := errors.AsType[*header.Problem](err); ok {
		unread := f.header.CommandCount - len(commands) - 1
		f.limit("The load command at offset %#x is damaged, so it and %d more were not read.", problem.Offset, unread)
	}
	f.readSymbols(symbols, exports)
}

func (f *File) describe(c header.Command, name string) {
	fields := c.Fields()
	switch kind := c.Kind; {
	case kind.IsSegment():
		f.addSegment(c)
	case kind == header.LCUUID:
		if u := fields.Bytes(16); u != nil {
			f.UUID = new(fmt.Sprintf("%X-%X-%X-%X-%X", u[:4], u[4:6], u[6:8], u[8:10], u[10:]))
		}
	case kind == header.LCIDDylib:
		f.InstallName = c.Path()
	case kind == header.LCRPath:
		f.RPaths = append(f.RPaths, c.Path())
	case kind.IsDependency():
		how := strings.ToLower(strings.TrimSuffix(name, "_DYLIB"))
		f.Dependencies = append(f.Dependencies, Dependency{c.Path(), how, version(c.Field(2)), version(c.Field(3))})
	case kind == header.LCMain:
		f.EntryPoints = append(f.EntryPoints, hex(f.base+fields.U64()))
	case kind == header.LCUnixThread:
		f.EntryPoints = append(f.EntryPoints, hex(f.header.ThreadEntry(c)))
	case kind == header.LCBuildVersion:
		f.Builds = append(f.Builds, Build{nth(platformNames, c.Field(0)), version(c.Field(1)), version(c.Field(2))})
	case platformOf[kind] != "":
		f.Builds = append(f.Builds, Build{platformOf[kind], version(c.Field(0)), version(c.Field(1))})
	case kind.IsEncryption():
		f.Encryption = append(f.Encryption, Encryption{int(c.Field(0)), int(c.Field(1)), c.Field(2) != 0})
	case kind == header.LCCodeSignature:
		// A signature that is cut off is empty, which differs from none.
		signature, _ := f.header.LinkTable(c, 0, 1)
		f.Signature = signature
		if signature == nil {
			f.Signature = binread.View{}
		}
	}
}

func (f *File) addSegment(c header.Command) {
	row, _ := f.header.Segment(c) // the sections that are there are still listed
	s := Segment{
		Name: row.Name, Address: hex(row.Address), Size: hex(row.Size),
		Offset: int(row.FileOffset), FileSize: int(row.FileSize), Permissions: row.Access.String(),
	}
	if s.Name == "__TEXT" {
		f.base = row.Address
	}
	for _, part := range row.Sections {
		s.Sections = append(
			s.Sections,
			Section{part.Name, hex(part.Address), int(part.Size), int(part.FileOffset), int(part.Relocations)},
		)
	}
	f.Segments = append(f.Segments, s)
}
