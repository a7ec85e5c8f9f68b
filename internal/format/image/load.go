package image

import (
	"fmt"
)

// Options choose how a file is loaded. The zero value suits most files.
type Options struct {
	// Architecture picks the slice of a universal file (by default the first
	// supported one) and is required for a raw image.
	Architecture Architecture
	// Raw maps the whole file at LoadAddress, with code starting at Entry.
	Raw                bool
	LoadAddress, Entry uint64
}

// Load maps a file. It never modifies data, but keeps references to it. Its
// errors are of type *Error.
func Load(data []byte, options Options) (*Image, error) {
	if options.Raw {
		return loadRaw(data, options)
	}
	id, err := Identify(data)
	if err != nil {
		return nil, err
	}
	slice, err := chooseSlice(id, options.Architecture, uint64(len(data)))
	if err != nil {
		return nil, err
	}
	l := newLoader(data, id.Format, slice.Architecture)
	switch id.Format {
	case ELF:
		err = loadELF(l)
	case PE:
		err = loadPE(l)
	default:
		err = loadMachO(l, slice)
	}
	if err != nil {
		return nil, err
	}
	return l.finish(), nil
}

// chooseSlice treats a thin file as one slice.
func chooseSlice(id Identity, want Architecture, size uint64) (Slice, error) {
	if want == "" {
		want = id.Architecture
	}
	all := id.Slices
	if all == nil {
		all = []Slice{{Architecture: id.Architecture, Size: size}}
	}
	var have []Architecture
	for _, s := range all {
		if s.Architecture != want {
			have = append(have, s.Architecture)
		} else if want.isMapped() {
			return s, nil
		}
	}
	detail := string(want)
	if len(have) == len(all) {
		detail = fmt.Sprintf("%s was requested, but the file holds %v", want, have)
	}
	return Slice{}, &Error{Cause: UnsupportedCPU, Format: id.Format, Detail: detail}
}

func loadRaw(data []byte, o Options) (*Image, error) {
	end := o.LoadAddress + uint64(len(data))
	switch {
	case len(data) == 0:
		return nil, &Error{Cause: Empty}
	case o.Architecture == "":
		return nil, &Error{Cause: BadOptions, Format: Raw, Detail: "a raw image needs an architecture"}
	case !o.Architecture.isMapped():
		return nil, &Error{Cause: UnsupportedCPU, Format: Raw, Detail: string(o.Architecture)}
	case end < o.LoadAddress || o.Architecture.pointerSize() == 4 && end > 1<<32:
		return nil, &Error{Cause: BadOptions, Format: Raw, Detail: "the image does not fit above the load address"}
	case o.Entry < o.LoadAddress || o.Entry >= end:
		detail := fmt.Sprintf("entry point %#x is outside the image at [%#x, %#x)", o.Entry, o.LoadAddress, end)
		return nil, &Error{Cause: BadOptions, Format: Raw, Detail: detail}
	}
	l := newLoader(data, Raw, o.Architecture)
	l.Base, l.Entry = o.LoadAddress, o.Entry
	l.Segments = []Segment{
		{Name: "image", Start: o.LoadAddress, End: end, Data: data, Readable: true, Writable: true, Executable: true},
	}
	return l.finish(), nil
}
