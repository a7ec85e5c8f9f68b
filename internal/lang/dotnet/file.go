// Package dotnet reads .NET assemblies (ECMA-335): metadata, IL, and C#-like pseudocode.
// Damage is recorded as an Issue with its offset, and the rest is still read.
package dotnet

import (
	"errors"
	"fmt"
	"strings"

	"rea/internal/base/binread"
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

// ErrNotPE is the error for a file of another format.
var ErrNotPE = errors.New("it is not a PE file")

// A Directory is a range of relative virtual addresses.
type Directory struct {
	RVA  uint32 `json:"rva"`
	Size uint32 `json:"size"`
}

type section struct{ rva, size, offset uint32 }

// A File is the PE file around an assembly.
type File struct {
	Data            []byte
	Machine         uint16
	Characteristics uint16
	Wide            bool // PE32+
	CLI             *CLI // nil for a native file
	sections        []section
	win32Resources  Directory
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
	dos := binread.At(data, 0x3c)
	r := binread.At(data, uint64(dos.U32()))
	if len(data) < 2 || string(data[:2]) != "MZ" || string(r.Bytes(4)) != "PE\x00\x00" {
		return nil, ErrNotPE
	}
	f := &File{Data: data, Machine: r.U16()}
	count := r.U16()
	r.Skip(12)
	optionalSize := r.U16()
	f.Characteristics = r.U16()
	optional := binread.At(r.Bytes(uint64(optionalSize)), 0)
	for range count {
		r.Skip(12)
		if s := (section{r.U32(), r.U32(), r.U32()}); !r.Failed() {
			f.sections = append(f.sections, s)
		}
		r.Skip(16)
	}
	if f.Wide = optional.U16() == 0x20b; f.Wide {
		optional.Skip(16)
	}
	// The loader ignores the count of directories, so obfuscators lower it.
	optional.Skip(94 + 2*8)
	f.win32Resources = Directory{optional.U32(), optional.U32()}
	optional.Skip(11 * 8)
	if offset, ok := f.Offset(optional.U32()); ok {
		f.readCLI(offset)
	}
	return f, nil
}

func (f *File) readCLI(offset int) {
	r := binread.At(f.Data, uint64(offset)+4)
	directory := func() Directory { return Directory{r.U32(), r.U32()} }
	c := &CLI{Offset: offset, Major: r.U16(), Minor: r.U16(), Metadata: directory(), Flags: r.U32(), EntryPoint: r.U32(), Resources: directory(), StrongName: directory()}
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
	for _, s := range f.sections {
		if offset := uint64(s.offset) + uint64(rva-s.rva); rva != 0 && rva >= s.rva && rva-s.rva < s.size && offset < uint64(len(f.Data)) {
			return int(offset), true
		}
	}
	return 0, false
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
		return tables, Issue{"invalid-metadata-directory", "the CLI header", a.CLI.Offset + 8, "the metadata lies outside the file"}
	}
	r := binread.At(a.Data, uint64(root))
	if string(r.Bytes(4)) != "BSJB" {
		return tables, Issue{"invalid-metadata-root", "the metadata root", root, "its signature is not BSJB"}
	}
	r.Skip(8)
	a.Version = binread.CString(r.Bytes(uint64(r.U32())))
	r.Skip(2)
	streams := map[string]*heap{"#~": &tables, "#-": &tables, "#strings": &a.strings, "#us": &a.userStrings, "#blob": &a.blobs, "#guid": &a.guids}
	for count := r.U16(); count > 0 && !r.Failed(); count-- {
		at, offset, size := int(r.Offset()), uint64(root)+uint64(r.U32()), uint64(r.U32())
		name := r.CString()
		r.Skip(uint64(3 - len(name)%4))
		if h := streams[strings.ToLower(name)]; h != nil && h.data == nil {
			if *h = (heap{binread.Clamp(a.Data, offset, size), int(offset)}); uint64(len(h.data)) < size {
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
