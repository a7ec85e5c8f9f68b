package session

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"rea/internal/evidence"
	"rea/internal/fault"
)

// maxFileBytes bounds what is read into memory, since running out of it cannot be recovered.
const maxFileBytes = 4 << 30

// A File is a file read once: the bytes that were hashed are the bytes analysed.
type File struct {
	Path   string
	Data   []byte
	SHA256 string
}

// ReadFile reads and hashes a regular file. Every tool reads its input through it.
func ReadFile(path string) (*File, error) {
	// Stat comes first because opening a FIFO would block.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, unreadable(path, err)
	case info.IsDir():
		e := fault.New(fault.TargetUnavailable, "%s is a directory", path).Try("Give the path of a file inside it.")
		e.Details.Constraint = "directory_requires_file"
		return nil, e
	case !info.Mode().IsRegular():
		return nil, fault.New(fault.TargetUnavailable, "%s is a device, pipe or socket", path).Try("Save its contents to a regular file first.")
	case info.Size() > maxFileBytes:
		e := fault.New(fault.ResourceConstraint, "%s is larger than the limit of 4 GiB", path).Try("Cut out the part to analyse.")
		e.Details.Resource = "memory"
		return nil, e
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, unreadable(path, err)
	}
	return &File{Path: path, Data: data, SHA256: evidence.SHA256(data)}, nil
}

func unreadable(path string, err error) error {
	switch {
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
