package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rea/internal/base/atomicfile"
	"rea/internal/base/fault"
	"rea/internal/session"
	"rea/internal/tool"
)

type counter struct {
	io.Writer
	bytes int64
}

func (c *counter) Write(data []byte) (int, error) {
	n, err := c.Writer.Write(data)
	c.bytes += int64(n)
	return n, err
}

// Publish writes a whole file or none at the path given as argument, and returns its size.
func Publish(call *tool.Call, argument, path string, overwrite bool, fill func(io.Writer) error) (int64, error) {
	if existing, err := os.Stat(path); err == nil {
		isTarget := func(t *session.Document) bool {
			info, err := os.Stat(t.Path)
			return err == nil && os.SameFile(existing, info)
		}
		if !existing.Mode().IsRegular() || slices.ContainsFunc(call.Session.Documents(), isTarget) ||
			call.Session.Owns(existing) {
			return 0, fault.Argument(argument, "%s is a directory, a device, an open target or the workspace's journal", path).
				Try("Name another file.")
		}
	}
	write := atomicfile.Create
	if overwrite {
		write = atomicfile.Replace
	}
	var written counter
	err := write(path, func(w io.Writer) error {
		written.Writer = w
		return fill(&written)
	})
	if err != nil {
		return 0, NotWritten(argument, path, err)
	}
	call.Committed = true
	return written.bytes, nil
}

// NotWritten explains a failure to write the file given as argument.
func NotWritten(argument, path string, cause error) error {
	switch {
	case errors.Is(cause, fs.ErrExist):
		return fault.Argument(argument, "%s already exists", path).Try("Choose a new path, or set overwrite.")
	case errors.Is(cause, fs.ErrNotExist):
		return fault.Argument(argument, "the directory %s does not exist", filepath.Dir(path)).
			Try("Create it, or choose another path.")
	}
	e := *fault.From(cause)
	e.Message = path + " was not written: " + e.Message
	return &e
}
