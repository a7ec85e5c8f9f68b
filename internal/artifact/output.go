package artifact

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"rea/internal/fault"
)

// An Output is a new directory that files are extracted into. Nothing is written outside it,
// and no link is made in it.
type Output struct {
	Path string
	root *os.Root
	made string // the directory that was made last
}

// NewOutput makes the directory, or a temporary one for "". It may not exist, or lie inside source.
func NewOutput(directory string, source *Item) (*Output, error) {
	if directory == "" {
		directory = filepath.Join(os.TempDir(), "rea-extracted-"+strings.ToLower(rand.Text()))
	}
	parent, err := filepath.EvalSymlinks(filepath.Dir(filepath.Clean(directory)))
	if err != nil {
		return nil, fault.Argument("output_root", "the parent of %s does not exist", directory)
	}
	if resolved, err := filepath.EvalSymlinks(source.Path); err == nil && source.IsDirectory() {
		if relative, err := filepath.Rel(resolved, parent); err == nil && filepath.IsLocal(relative) {
			return nil, fault.Argument("output_root", "%s is inside the directory being extracted", directory)
		}
	}
	if err := os.Mkdir(directory, 0o700); errors.Is(err, fs.ErrExist) {
		return nil, fault.Argument("output_root", "%s already exists", directory).Try("Choose a path that does not exist; nothing is overwritten.")
	} else if err != nil {
		return nil, fault.From(err)
	}
	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, errors.Join(err, os.Remove(directory))
	}
	return &Output{Path: directory, root: root}, nil
}

// Write makes a new file, and returns its name: another, if the filesystem takes this one for an earlier one.
func (o *Output) Write(name string, data []byte, executable bool) (written string, err error) {
	if directory := path.Dir(name); directory != o.made {
		if err := o.root.MkdirAll(filepath.FromSlash(directory), 0o755); err != nil {
			return "", err
		}
		o.made = directory
	}
	mode := fs.FileMode(0o644)
	if executable {
		mode = 0o755
	}
	written = name
	for n := 2; ; n++ {
		file, err := o.root.OpenFile(filepath.FromSlash(written), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if errors.Is(err, fs.ErrExist) {
			written = fmt.Sprintf("%s~%d", name, n)
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		return written, errors.Join(err, file.Close())
	}
}

// Finish closes the output. After a failure it removes all that was written.
func (o *Output) Finish(failure error) error {
	if failure = errors.Join(failure, o.root.Close()); failure == nil {
		return nil
	}
	e := *fault.From(failure)
	if err := os.RemoveAll(o.Path); err != nil {
		e.Message += fmt.Sprintf("; and %s could not be removed: %v", o.Path, err)
	}
	return &e
}
