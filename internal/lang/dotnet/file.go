// Package dotnet reads .NET assemblies (ECMA-335): metadata, IL, and C#-like pseudocode.
// Damage is recorded as an Issue with its offset, and the rest is still read.
package dotnet

import (
	"debug/pe"
	"fmt"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

// An Issue is a part of the file that could not be read.
type Issue struct {
	Code   string `json:"code"`
	Scope  string `json:"scope"`
	Offset int    `json:"offset"`
	Detail string `json:"detail"`
}

func (i Issue) Error() string {
	return fmt.Sprintf("%s, at offset %#x: %s", i.Scope, i.Offset, i.Detail)
}

// A Directory is a range of relative virtual addresses.
type Directory struct {
	RVA  uint32 `json:"rva"`
	Size uint32 `json:"size"`
}

// A File is the PE file around an assembly.
type File struct {
	Data            []byte
	Machine         uint16
	Characteristics uint16
	Wide            bool // PE32+
	CLI             *CLI // nil for a native file
	sections        header.PESections
	win32Resources  header.PEDirectory
}

// The flags of the CLI header.
const (
	ILOnly           = 0x1
	Requires32Bit    = 0x2
	StrongNameSigned = 0x8
	NativeEntryPoint = 0x10
	Prefers32Bit     = 0x20000
)

// A CLI is the header that makes a PE file managed.
type CLI struct {
	Offset       int
	Major, Minor uint16
	Flags        uint32
	EntryPoint   uint32 // a token, or with NativeEntryPoint an RVA

	Metadata, Resources, StrongName, VTableFixups, NativeHeader Directory
	// ReadyToRun is the version of its precompiled code, or "".
	ReadyToRun string
}

// ReadFile reads only the headers.
func ReadFile(data []byte) (*File, error) {
	// Headers that are cut short leave the file without sections, and so without a CLI header.
	h, _ := header.ReadPE(data)
	if h == nil {
		return nil, header.ErrNotPE
	}
	f := &File{Data: data, Machine: h.Machine, Characteristics: h.Characteristics, Wide: h.Magic == header.PE32Plus}
	f.sections, _ = h.Sections()
	f.win32Resources = h.UncountedDirectory(pe.IMAGE_DIRECTORY_ENTRY_RESOURCE)
	if offset, ok := f.Offset(h.UncountedDirectory(pe.IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR).RVA); ok {
		f.readCLI(offset)
	}
	return f, nil
}

func (f *File) readCLI(offset int) {
	r := binread.At(f.Data, uint64(offset)+4)
	directory := func() Directory { return Directory{r.U32(), r.U32()} }
	c := &CLI{
		Offset: offset, Major: r.U16(), Minor: r.U16(), Metadata: directory(), Flags: r.U32(), EntryPoint: r.U32(),
		Resources: directory(), StrongName: directory(),
	}
	r.Skip(8)
	c.VTableFixups = directory()
	r.Skip(8)
	c.NativeHeader = directory()
	if native := binread.At(f.At(c.NativeHeader.RVA), 0); string(native.Bytes(4)) == "RTR\x00" {
		c.ReadyToRun = fmt.Sprintf("%d.%d", native.U16(), native.U16())
	}
	f.CLI = c
}

// Sections returns how many the file has.
func (f *File) Sections() int { return len(f.sections) }

// Offset returns where the file holds an RVA.
func (f *File) Offset(rva uint32) (int, bool) {
	offset, _, found := f.sections.Find(rva)
	if !found || offset >= uint64(len(f.Data)) {
		return 0, false
	}
	return int(offset), true
}

// At returns the file from an RVA on, or nil.
func (f *File) At(rva uint32) []byte {
	if offset, ok := f.Offset(rva); ok {
		return f.Data[offset:]
	}
	return nil
}

// Architecture names the CPU. ReadyToRun files for other systems than Windows disguise the number.
func (f *File) Architecture() string {
	for _, system := range []uint16{0, 0x7b79, 0x4644, 0xadc4, 0x1993, 0x1992} {
		switch f.Machine ^ system {
		case 0x14c:
			return "x86"
		case 0x8664:
			return "x86_64"
		case 0xaa64:
			return "arm64"
		case 0x1c0, 0x1c4:
			return "arm"
		}
	}
	return "unknown"
}

// Mixed reports whether the file also holds code that was compiled from C++.
func (c *CLI) Mixed() bool { return c.Flags&ILOnly == 0 && c.ReadyToRun == "" }

// A heap is one stream of the metadata.
type heap struct {
	data   []byte
	offset int // in the file
}

// readStreams finds the heaps, and returns the stream of tables.
func (a *Assembly) readStreams() (tables heap, err error) {
	root, ok := a.Offset(a.CLI.Metadata.RVA)
	if !ok {
		return tables, Issue{
			"invalid-metadata-directory", "the CLI header", a.CLI.Offset + 8, "the metadata lies outside the file",
		}
	}
	r := binread.At(a.Data, uint64(root))
	if string(r.Bytes(4)) != "BSJB" {
		return tables, Issue{"invalid-metadata-root", "the metadata root", root, "its signature is not BSJB"}
	}
	r.Skip(8)
	a.Version = binread.CString(r.Bytes(uint64(r.U32())))
	r.Skip(2)
	streams := map[string]*heap{
		"#~": &tables, "#-": &tables, "#strings": &a.strings, "#us": &a.userStrings, "#blob": &a.blobs,
		"#guid": &a.guids,
	}
	for count := r.U16(); count > 0 && !r.Failed(); count-- {
		at, offset, size := int(r.Offset()), uint64(root)+uint64(r.U32()), uint64(r.U32())
		name := r.CString()
		r.Skip(uint64(3 - len(name)%4))
		if h := streams[strings.ToLower(name)]; h != nil && h.data == nil {
			*h = heap{binread.Clamp(a.Data, offset, size), int(offset)}
			if uint64(len(h.data)) < size {
				a.note("truncated-stream", "the stream "+name, at, "it declares %d bytes, and the file holds %d", size, len(h.data))
			}
		}
	}
	if len(tables.data) < 24 {
		return tables, Issue{"missing-tables", "the metadata root", root, "it has no stream of tables"}
	}
	return tables, nil
}

// maxIssues bounds what one file can make a reader look at.
const maxIssues = 50

func (a *Assembly) note(code, scope string, offset int, format string, args ...any) {
	if len(a.Issues) < maxIssues {
		a.Issues = append(a.Issues, Issue{code, scope, offset, fmt.Sprintf(format, args...)})
	}
}
