package artifact

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"rea/internal/format/artifact/container"
)

var errNoCompanion = errors.New("its companion file is absent from the .unpacked folder")

// ReadNamedBy reads a file that another names by a relative path, as a script names its source
// map. The name is the target's choice, so neither it nor a link may lead out of the container
// that holds the file or, on disk, out of its folder or the npm package around that.
func ReadNamedBy(file, relative string) ([]byte, error) {
	if _, inner := split(file, onDisk); inner == nil {
		return readInPackage(file, relative)
	}
	it, err := Resolve(file, container.Limits{})
	if err != nil {
		return nil, err
	}
	if it.parent == nil {
		return nil, fs.ErrNotExist
	}
	m, _, err := it.parent.Find(it.folder() + "/" + relative)
	if m == nil {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	named, err := it.parent.Item(m)
	if err != nil {
		return nil, err
	}
	if named.Mismatch != nil {
		return nil, Contradiction(named.Path, named.Mismatch, named.Unpacked)
	}
	return named.Data, nil
}

func readInPackage(file, relative string) ([]byte, error) {
	folder, err := filepath.Abs(filepath.Dir(storedPath(file)))
	if err != nil {
		return nil, err
	}
	root := packageAround(folder)
	name, err := filepath.Rel(root, filepath.Join(folder, filepath.FromSlash(relative)))
	if err != nil {
		return nil, err
	}
	return readWithin(root, name, container.NewBudget(container.Limits{}))
}

// packageAround returns the nearest directory with a package.json, or else folder itself. A stray
// manifest in the home or the temporary directory does not make all that is below it one package.
func packageAround(folder string) string {
	home, _ := os.UserHomeDir() // without one, the search ends at the root
	for at := folder; at != home && at != filepath.Clean(os.TempDir()) && at != filepath.Dir(at); at = filepath.Dir(at) {
		if onDisk(filepath.Join(at, "package.json")) {
			return at
		}
	}
	return folder
}

// folder is the directory that holds a member, within its container.
func (it *Item) folder() string { return path.Dir(strings.TrimPrefix(it.Path, it.parent.Prefix)) }

// beside reads a file that a container names as lying next to it.
func (it *Item) beside(relative string) ([]byte, error) {
	if it.parent == nil {
		return readWithin(filepath.Dir(storedPath(it.Path)), filepath.FromSlash(relative), it.Budget)
	}
	m, _, err := it.parent.Find(path.Join(it.folder(), logicalPath(relative)))
	if m == nil {
		return nil, cmp.Or(err, errNoCompanion)
	}
	return it.parent.Read(m)
}

// readWithin reads a file below a directory, and lets neither its name nor a link lead elsewhere.
func readWithin(directory, name string, budget *container.Budget) ([]byte, error) {
	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if _, err := root.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, errNoCompanion
	} else if err != nil || filepath.Clean(name) != name {
		return nil, ErrEscapes
	}
	it, err := readDisk(filepath.Join(directory, name), budget)
	if err != nil {
		return nil, err
	}
	return it.Data, nil
}
