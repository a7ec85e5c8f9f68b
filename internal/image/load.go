package image

// Options choose how a file is loaded. The zero value suits most files.
type Options struct {
	// Architecture picks the slice of a universal file (by default the first
	// supported one) and is required for a raw image.
	Architecture Architecture
	// Raw maps the whole file at LoadAddress, with code starting at Entry.
	Raw                bool
	LoadAddress, Entry uint64
}

// An Identity is what a file's headers say it is.
type Identity struct {
	Format Format
	// Architecture also names CPUs that the engine lacks ("arm", "riscv64", "mips").
	// For a universal file it is that of the default slice.
	Architecture Architecture
	Supported    bool    // the engine decodes Architecture
	Slices       []Slice // of a universal file
}

// A Slice is one CPU's part of a universal Mach-O file.
type Slice struct {
	Architecture Architecture
	Offset, Size uint64
}

// Identify reads only a file's headers. Its errors are of type *Error.
func Identify(data []byte) (Identity, error) { panic("pending") }

// Load maps a file. It never modifies data, but keeps references to it. Its
// errors are of type *Error.
func Load(data []byte, options Options) (*Image, error) { panic("pending") }
