package artifact

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rea/internal/format/artifact/container"
)

// storedPath returns the path on disk that a listing spells as given, such as bad%FF for a
// name with the byte 0xff. A path that exists, or that nothing is spelled as, stays as it is.
func storedPath(given string) string {
	if _, err := os.Lstat(given); err == nil {
		return given
	}
	for _, stored := range spelledAs(filepath.Clean(given)) {
		if _, err := os.Lstat(stored); err == nil {
			return stored
		}
	}
	return given
}

// spelledAs may give several directories, because a listing merges those whose names it spells alike.
func spelledAs(given string) (stored []string) {
	parent, name := filepath.Dir(given), filepath.Base(given)
	if parent == given {
		return []string{given}
	}
	mayBeRespelled := strings.ContainsFunc(name, func(r rune) bool { return r == '%' || r >= '~' })
	var files []container.Entry
	for _, directory := range spelledAs(parent) {
		if !mayBeRespelled {
			stored = append(stored, filepath.Join(directory, name))
			continue
		}
		entries, _ := os.ReadDir(directory) // what cannot be listed has no other spelling
		for _, entry := range entries {
			e := container.Entry{Info: container.Info{Name: entry.Name(), Link: filepath.Join(directory, entry.Name())}}
			if entry.IsDir() {
				e.Kind = container.Directory
			}
			if entry.Name() == name || entry.IsDir() && logicalPath(e.Name) == name {
				stored = append(stored, e.Link)
			}
			files = append(files, e)
		}
	}
	for _, m := range arrangeOnDisk(files) {
		if m.Path == name && !slices.Contains(stored, m.Link) {
			stored = append(stored, m.Link)
		}
	}
	return stored
}

// arrangeOnDisk lets a file whose name needs no other spelling keep it, since that path leads to it.
func arrangeOnDisk(entries []container.Entry) []Member {
	rank := func(e container.Entry) int {
		if name := path.Base(e.Name); logicalPath(name) != name {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(entries, func(a, b container.Entry) int { return rank(a) - rank(b) })
	return arrange(entries)
}
