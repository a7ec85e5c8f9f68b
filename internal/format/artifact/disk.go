package artifact

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/format/artifact/container"
)

const directoryFormat = "directory"

// maxFileBytes bounds what is read into memory, whatever the memory budget allows.
const maxFileBytes = 4 << 30

var errChanged = errors.New("it changed while it was read")

func onDisk(path string) bool {
	_, err := os.Lstat(storedPath(path))
	return err == nil
}

func readDisk(path string, budget *container.Budget) (*Item, error) {
	stored := storedPath(path)
	// Stat comes first because opening a FIFO would block.
	info, err := os.Stat(stored)
	switch {
	case err != nil:
		return nil, unreadable(path, err)
	case info.IsDir():
		return &Item{Path: path, Budget: budget, directory: func() (*Container, error) { return listDirectory(path, budget) }}, nil
	case !info.Mode().IsRegular():
		return nil, fault.New(fault.TargetUnavailable, "%s is a device, pipe or socket", path).Try("Save its contents to a regular file first.")
	case info.Size() > maxFileBytes:
		e := fault.New(fault.ResourceConstraint, "%s is larger than the limit of 4 GiB", path).Try("Cut out the part to analyse.")
		e.Details.Resource = "memory"
		return nil, e
	}
	file, err := openSteady(stored, info)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	data, err := memory.Make("reading "+path, int(info.Size()))
	if err != nil {
		return nil, err
	}
	_, err = io.ReadFull(file, data)
	if err = cmp.Or(file.unchanged(), err); err != nil {
		return nil, unreadable(path, err)
	}
	budget.Grant(len(data))
	return &Item{Path: path, Data: data, Budget: budget}, nil
}

// A steadyFile is an open file that must stay as it was when it was sized or listed.
type steadyFile struct {
	file *os.File
	seen fs.FileInfo
}

func openSteady(path string, seen fs.FileInfo) (*steadyFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return &steadyFile{file, seen}, nil
}

func (f *steadyFile) Close() error { return f.file.Close() }

func (f *steadyFile) Read(into []byte) (n int, err error) {
	if n, err = f.file.Read(into); errors.Is(err, io.EOF) {
		err = cmp.Or(f.unchanged(), err)
	}
	return n, err
}

func (f *steadyFile) unchanged() error {
	now, err := f.file.Stat()
	if err == nil && (now.Size() != f.seen.Size() || !now.ModTime().Equal(f.seen.ModTime())) {
		return errChanged
	}
	return err
}

func changedMidway(path string) *fault.Error {
	return fault.New(fault.ArtifactChanged, "%s changed while it was read", path).Try("Call again once it has been written, or work on a copy.")
}

func unreadable(path string, err error) error {
	switch {
	case errors.Is(err, errChanged):
		return changedMidway(path)
	case errors.Is(err, fs.ErrPermission):
		return fault.From(err)
	case !errors.Is(err, fs.ErrNotExist):
		return fault.New(fault.TargetUnavailable, "cannot read %s: %v", path, err).Try("Check the path.")
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	siblings := make([]string, len(entries))
	for i, entry := range entries {
		siblings[i] = entry.Name()
	}
	return fault.New(fault.TargetUnavailable, "%s does not exist", path).Try("Check the path.").Suggest(filepath.Base(path), siblings)
}

// listDirectory lists a tree without following its links.
func listDirectory(root string, budget *container.Budget) (*Container, error) {
	out := container.NewListing(directoryFormat, budget)
	prefix := asPrefix(storedPath(root))
	err := filepath.WalkDir(prefix, func(path string, d fs.DirEntry, err error) error {
		if path == prefix {
			return err
		}
		name, _ := filepath.Rel(prefix, path)
		var info fs.FileInfo
		if err == nil {
			info, err = d.Info()
		}
		if err != nil {
			out.Cut("%q could not be listed: %v.", name, errors.Unwrap(err))
			return nil
		}
		e := container.Bytes(filepath.ToSlash(name), nil)
		switch mode := info.Mode(); {
		case mode.IsDir():
			e.Kind = container.Directory
		case mode&fs.ModeSymlink != 0:
			e.Kind = container.Symlink
			e.Link, e.Damage = os.Readlink(path)
		case !mode.IsRegular():
			e.Kind = container.Metadata
			out.Cut("%q is a %s, and was not opened.", name, specialKind(mode))
		case info.Size() > maxFileBytes:
			e.Size, e.Damage = int(info.Size()), errors.New("it is larger than the limit of 4 GiB")
		default:
			e.Size, e.Executable, e.Open = int(info.Size()), mode&0o111 != 0, func() (io.Reader, error) { return openSteady(path, info) }
			budget.Grant(e.Size)
		}
		out.Add(e)
		return budget.Err()
	})
	if err != nil {
		return nil, fault.From(err)
	}
	return &Container{Listing: out, Members: arrangeOnDisk(out.Entries), Prefix: asPrefix(root), budget: budget}, nil
}

func asPrefix(directory string) string {
	return strings.TrimSuffix(filepath.Clean(directory), string(filepath.Separator)) + string(filepath.Separator)
}

func specialKind(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeNamedPipe != 0:
		return "FIFO"
	case mode&fs.ModeSocket != 0:
		return "socket"
	case mode&fs.ModeDevice != 0:
		return "device"
	}
	return "special file"
}
