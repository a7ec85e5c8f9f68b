// Package container is the interface between the readers of container formats and
// the code that walks, hashes and extracts what they list.
package container

import (
	"errors"
	"fmt"
	"io"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
)

// A Format reads one kind of container.
type Format struct {
	Name string
	// Match recognises the format by content. It is asked of every file, so it must be quick.
	Match func(data binread.View) bool
	// List fails only when nothing can be read. Damage to one entry goes in that entry.
	List func(in Input, out *Listing) error
	// Magic and Extent, when set, let the format be found inside a larger image: Magic lies
	// MagicAt bytes in, and Extent gives the length of what Match accepted, or 0 to reject it.
	Magic   string
	MagicAt int
	Extent  func(in Input) int
	// Firmware says that members of no known format are worth searching for regions.
	Firmware bool
}

// Input is what a reader is given.
type Input struct {
	Name   string // of the file, for formats that do not name their content
	Data   binread.View
	Budget *Budget
	// Beside reads a companion file, by a path relative to the container's directory.
	Beside func(path string) ([]byte, error)
}

// A Kind says what an entry is.
type Kind uint8

// The kinds of entry.
const (
	File Kind = iota
	Directory
	Symlink
	Slice    // one CPU's part of a universal binary
	Metadata // a declaration or a device node, with no content
)

func (k Kind) String() string {
	return [...]string{"file", "directory", "symlink", "slice", "metadata"}[k]
}

// HasContent reports whether an entry of this kind has bytes to read.
func (k Kind) HasContent() bool { return k == File || k == Slice }

// Unknown is the size of an entry that declares none.
const Unknown = -1

// Info is what a container declares about an entry.
type Info struct {
	Name                  string // as stored
	Kind                  Kind
	Executable, Encrypted bool
	Size                  int
	// Offset and Stored place the entry's bytes in the container; Stored is 0 when they have no one place.
	Offset, Stored int
	Link           string
	Unpacked       *bool // whether an ASAR entry is a companion file
	Checksum       Checksum
	Declared       *Declaration
	Notes          []string
}

// A Declaration holds the fields that only one format has.
type Declaration struct {
	Kind   string            `json:"kind"`
	Fields map[string]string `json:"fields"`
}

// Declare builds a declaration from names and values in turn.
func Declare(kind string, pairs ...string) *Declaration {
	d := &Declaration{Kind: kind, Fields: map[string]string{}}
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			d.Fields[pairs[i]] = pairs[i+1]
		}
	}
	return d
}

// Hex spells an address or an offset.
func Hex(n int) string { return fmt.Sprintf("%#x", uint64(n)) }

// An Entry is one member of a container. Its content is Data, unless Open is set.
type Entry struct {
	Info
	Data []byte
	// Open may be called from several goroutines. The reader is closed if it is an io.Closer.
	Open   func() (io.Reader, error)
	Damage error // why the content cannot be read
}

// ErrTruncated is the damage of an entry whose bytes are not all there.
var ErrTruncated = errors.New("its bytes run past the end of the container")

// ErrCutShort stands for a decoder's io.ErrUnexpectedEOF, which names no cause.
var ErrCutShort = errors.New("its data is cut short")

// Explain returns an error of a decoder in words for a user.
func Explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	}
	return err
}

// Span returns the entry stored plainly at an offset in data.
func Span(name string, data binread.View, offset, size int) Entry {
	if !data.Has(offset, size) {
		return Entry{Info: Info{Name: name, Size: Unknown}, Damage: ErrTruncated}
	}
	return Entry{Info: Info{Name: name, Size: size, Offset: offset, Stored: size}, Data: data.Slice(offset, size)}
}

// Bytes returns an entry whose content has no one place in its container.
func Bytes(name string, data []byte) Entry {
	return Entry{Info: Info{Name: name, Size: len(data)}, Data: data}
}

// SetMode takes the kind and the execute permission from a Unix mode.
func (e *Entry) SetMode(mode int) {
	switch mode & 0o170000 {
	case 0o040000:
		e.Kind = Directory
	case 0o120000:
		e.Kind = Symlink
	case 0o100000, 0:
		e.Executable = mode&0o111 != 0
	default:
		e.Kind = Metadata
	}
}

// Note records a caveat about the entry.
func (e *Entry) Note(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

// A Listing collects what a reader finds.
type Listing struct {
	Format  string // a reader may refine it, as from zip to apk
	Entries []Entry
	Notes   []string
	// Incomplete says that there may be entries which could not be listed.
	Incomplete bool
	// Mismatch is set when a checksum over the container's own bytes fails.
	Mismatch *Mismatch
	Declared *Declaration
	// Unclaimed is what Leave was given.
	Unclaimed []Stretch
	// End, when set, is where the container stops within the input. What follows is unclaimed too.
	End    int
	budget *Budget
}

// NewListing returns an empty listing whose entries count against a budget.
func NewListing(format string, budget *Budget) *Listing {
	return &Listing{Format: format, budget: budget}
}

// Add lists an entry. It returns false once there are too many, and the reader should stop.
func (l *Listing) Add(e Entry) bool {
	if l.budget.countEntry() != nil {
		return false
	}
	// Doubling leaves less than half the garbage that append does, and entries are large.
	if len(l.Entries) == cap(l.Entries) {
		l.Entries = memory.Grow("listing the entries", l.Entries, len(l.Entries)+1)
	}
	l.Entries = append(l.Entries, e)
	return true
}

// Note records a caveat about the container.
func (l *Listing) Note(format string, args ...any) {
	l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
}

// Cut records why some entries may be missing.
func (l *Listing) Cut(format string, args ...any) {
	const enough = 20
	if l.Incomplete = true; len(l.Notes) < enough {
		l.Note(format, args...)
	}
}

// Verify checks a checksum that covers the container's own bytes.
func (l *Listing) Verify(sum Checksum, data []byte) {
	if l.Mismatch == nil {
		l.Mismatch = sum.Check(data)
	}
}

// Pieces reads content that is stored in count separately decoded pieces.
func Pieces(count int, piece func(i int) ([]byte, error)) io.Reader {
	return &pieces{count: count, piece: piece}
}

type pieces struct {
	next, count int
	piece       func(i int) ([]byte, error)
	rest        []byte
}

func (p *pieces) Read(into []byte) (n int, err error) {
	for ; len(p.rest) == 0; p.next++ {
		if p.next >= p.count {
			return 0, io.EOF
		}
		if p.rest, err = p.piece(p.next); err != nil {
			return 0, err
		}
	}
	n = copy(into, p.rest)
	p.rest = p.rest[n:]
	return n, nil
}

// ExtentByListing measures a format whose end is found only by reading it through.
func ExtentByListing(list func(Input, *Listing) error) func(Input) int {
	return func(in Input) int {
		out := NewListing("", in.Budget)
		if list(in, out) != nil || len(out.Entries) == 0 {
			return 0
		}
		return out.End
	}
}
