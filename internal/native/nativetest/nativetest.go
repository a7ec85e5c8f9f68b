// Package nativetest makes programs for tests from a few bytes of machine code, so that they need no compiler.
// It imports proto and ssa, whose tests can therefore use it only from an external test package.
package nativetest

import (
	"encoding/hex"
	"strings"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/program"
)

// Where the parts of a Source lie. The addresses are fixed, so that hand-written code can refer to them.
const (
	CodeAt       = 0x401000 // function i starts at CodeAt + i*FunctionRoom
	FunctionRoom = 0x100
	ConstantsAt  = 0x402000
	VariablesAt  = 0x403000 // writable, and zero at the start
	ImportsAt    = 0x404000 // import i has the pointer-sized slot i

	variablesSize = 0x100
)

// A Source describes a program. Code and data are in the notation of Bytes.
type Source struct {
	CPU       image.Architecture // image.X8664, image.X86 or image.ARM64
	Functions []Function
	Constants string
	Imports   []string // names, as in "printf"
}

// A Function is named machine code.
type Function struct{ Name, Code string }

// One returns the source of a program with a single function, named f.
func One(cpu image.Architecture, code string) Source {
	return Source{CPU: cpu, Functions: []Function{{Name: "f", Code: code}}}
}

// Bytes decodes hex digits in the order of memory. It ignores white space, and a line's rest after a semicolon:
//
//	8d 04 37 ; lea eax, [rdi+rsi]
//	c3       ; ret
func Bytes(t testing.TB, listing string) []byte {
	t.Helper()
	var digits strings.Builder
	for line := range strings.Lines(listing) {
		code, _, _ := strings.Cut(line, ";")
		digits.WriteString(strings.Join(strings.Fields(code), ""))
	}
	data, err := hex.DecodeString(digits.String())
	if err != nil {
		t.Fatalf("%v in\n%s", err, listing)
	}
	return data
}

// Program discovers the program that source describes. Its functions have the indices that they have in source.
func Program(t testing.TB, source Source) *program.Program {
	t.Helper()
	p, err := program.Analyze(t.Context(), Image(t, source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Image returns a raw image with a section for each part of source, and a symbol for each function.
func Image(t testing.TB, source Source) *image.Image {
	t.Helper()
	code, symbols := layOut(t, source.Functions)
	img, err := image.Load(code, image.Options{Raw: true, Architecture: source.CPU, LoadAddress: CodeAt, Entry: CodeAt})
	if err != nil {
		t.Fatal(err)
	}
	// The loader's one segment is writable and may hold anything.
	img.Segments, img.Sections = nil, nil
	img.Sectionless = false
	img.Symbols = symbols
	addSection(img, image.Section{Name: ".text", Start: CodeAt, Code: true}, code)
	addSection(img, image.Section{Name: ".rodata", Start: ConstantsAt, Constant: true}, Bytes(t, source.Constants))
	addSection(img, image.Section{Name: ".data", Start: VariablesAt}, make([]byte, variablesSize))
	slots := make([]byte, len(source.Imports)*img.PointerSize)
	addSection(img, image.Section{Name: ".got", Start: ImportsAt, Constant: true, Slots: true}, slots)
	for i, name := range source.Imports {
		slot := uint64(ImportsAt + i*img.PointerSize)
		img.Imports = append(img.Imports, image.Import{Name: name, Kind: image.Function})
		img.Relocations = append(img.Relocations, image.Relocation{Address: slot, Import: int32(i), Kind: image.External})
	}
	return img
}

func layOut(t testing.TB, functions []Function) (code []byte, symbols []image.Symbol) {
	t.Helper()
	for i, fn := range functions {
		start := i * FunctionRoom
		if len(code) > start {
			t.Fatalf("the function before %s has more than %d bytes", fn.Name, FunctionRoom)
		}
		body := Bytes(t, fn.Code)
		code = append(code, make([]byte, start-len(code))...)
		code = append(code, body...)
		symbols = append(symbols, image.Symbol{
			Name: fn.Name, Address: uint64(CodeAt + start), Size: uint64(len(body)), Kind: image.Function,
		})
	}
	return code, symbols
}

// addSection maps data as a section, in a segment of its own.
func addSection(img *image.Image, section image.Section, data []byte) {
	if len(data) == 0 {
		return
	}
	section.End = section.Start + uint64(len(data))
	img.Sections = append(img.Sections, section)
	img.Segments = append(img.Segments, image.Segment{
		Name: section.Name, Start: section.Start, End: section.End, FileOffset: section.Start - CodeAt, Data: data,
		Readable: true, Writable: !section.Code && !section.Constant, Executable: section.Code,
	})
}
