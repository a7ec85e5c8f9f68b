package image

import (
	"errors"
	"fmt"

	"rea/internal/format/image/header"
)

// A Cause is why a file did not load.
type Cause uint8

// The causes.
const (
	Empty          Cause = iota + 1
	UnknownFormat        // not ELF, PE or Mach-O
	Truncated            // a needed part lies past the end of the file
	Corrupt              // a field holds an impossible value
	UnsupportedCPU       // or the requested slice is absent
	Unsupported          // a kind of file with nothing to map, such as an object file
	BadOptions           // the Options do not fit the file
)

// An Error says why a file did not load.
type Error struct {
	Cause  Cause
	Format Format // "" when unknown
	Offset uint64 // in the file, for Truncated and Corrupt
	Detail string // the part at fault, or the CPU
}

func (e *Error) Error() string {
	switch e.Cause {
	case Empty:
		return "the file is empty"
	case UnknownFormat:
		return "not an ELF, PE or Mach-O file"
	case Truncated:
		return fmt.Sprintf("truncated %s file: %s at offset %#x runs past the end", e.Format, e.Detail, e.Offset)
	case Corrupt:
		return fmt.Sprintf("corrupt %s file at offset %#x: %s", e.Format, e.Offset, e.Detail)
	case UnsupportedCPU:
		return fmt.Sprintf("unsupported CPU in %s file: %s", e.Format, e.Detail)
	case Unsupported:
		return fmt.Sprintf("unsupported %s file: %s", e.Format, e.Detail)
	}
	return e.Detail
}

// fromProblem turns the error of a header that starts at an offset in the file into an *Error, and leaves nil alone.
func fromProblem(format Format, start uint64, err error) error {
	problem, ok := errors.AsType[*header.Problem](err)
	if !ok {
		return err
	}
	e := &Error{Cause: Corrupt, Format: format, Offset: start + problem.Offset, Detail: problem.Detail}
	if problem.CutShort {
		e.Cause = Truncated
	}
	return e
}

func errObjectFile(format Format) error {
	return &Error{Cause: Unsupported, Format: format, Detail: "an object file has no addresses until it is linked"}
}
