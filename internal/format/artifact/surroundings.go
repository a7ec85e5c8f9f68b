package artifact

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"rea/internal/format/artifact/container"
)

// Surroundings are the files that were shipped with one: those of the container that holds it or, on disk, those
// in its folder or in the package around that. No path and no link leads out of them. Paths are slash-separated,
// and start at their top.
type Surroundings struct {
	// Folder is the path of the folder that holds the file, which may be ".".
	Folder string

	container *sharedContainer
	top       string // on disk
}

// Around returns the surroundings of a file. On disk, a folder whose name passes isPackage counts as a package.
func Around(file string, isPackage func(folder string) bool) (*Surroundings, error) {
	if outer, inner := split(file, onDisk); inner != nil {
		return aroundMember(outer, file)
	}
	folder, err := filepath.Abs(filepath.Dir(storedPath(file)))
	if err != nil {
		return nil, err
	}
	top := packageAround(folder)
	for at := top; at != filepath.Dir(at); at = filepath.Dir(at) {
		if isPackage(at) {
			top = at
		}
	}
	relative, err := filepath.Rel(top, folder)
	return &Surroundings{Folder: filepath.ToSlash(relative), top: top}, err
}

// Locate returns the path that an absolute one stands for, and reports whether that is in the surroundings.
// A container is taken to be installed at the root.
func (s *Surroundings) Locate(absolute string) (string, bool) {
	if s.container != nil {
		return strings.TrimPrefix(path.Clean(absolute), "/"), true
	}
	relative, err := filepath.Rel(s.top, filepath.FromSlash(absolute))
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// Named returns the paths of the files whose name is base in any case: in a container wherever they are,
// and on disk in Folder.
func (s *Surroundings) Named(base string) (paths []string) {
	if s.container != nil {
		for _, m := range s.container.Members {
			if strings.EqualFold(path.Base(m.Path), base) {
				paths = append(paths, m.Path)
			}
		}
		return paths
	}
	entries, _ := os.ReadDir(filepath.Join(s.top, filepath.FromSlash(s.Folder))) // what cannot be listed is not at hand
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), base) {
			paths = append(paths, path.Join(s.Folder, entry.Name()))
		}
	}
	return paths
}

// Read returns the content of a file of at most so many bytes. A larger one counts as absent.
func (s *Surroundings) Read(name string, largest int64) ([]byte, error) {
	if s.container == nil {
		return s.readOnDisk(filepath.FromSlash(path.Clean(name)), largest)
	}
	return s.container.read(name, largest)
}

func (s *Surroundings) readOnDisk(name string, largest int64) ([]byte, error) {
	root, err := os.OpenRoot(s.top)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if _, err := root.Stat(name); err != nil {
		return nil, err
	}
	return ReadSmall(filepath.Join(s.top, name), largest)
}

// ReadSmall returns the content of a regular file on disk, of at most so many bytes. Anything else counts as absent.
func ReadSmall(name string, largest int64) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	it, err := readDisk(name, container.NewBudget(container.Limits{}))
	if err != nil {
		return nil, err
	}
	return it.Data, nil
}
