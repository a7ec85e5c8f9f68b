package process

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A File is an entry below an observed path. Path starts with root_N, which stands for the Nth of those.
type File struct {
	Path   string `json:"path"`
	Type   string `json:"type"` // file, directory, symlink or other
	Mode   string `json:"mode"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256,omitzero"`
	Target string `json:"symlink_target,omitzero"`

	holdsSecret bool
}

// An Effect is what became of an entry.
type Effect struct {
	Path   string `json:"path"`
	Status string `json:"status"` // created, modified or deleted
	Before *File  `json:"before"`
	After  *File  `json:"after"`
}

// files lists the observed paths, without following a link below them.
func (r *run) files() (files []File) {
	budget := int64(r.Limits.FileBytes)
	for i, root := range r.Observed {
		if resolved, err := filepath.EvalSymlinks(root); err == nil {
			root = resolved
		}
		_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			var info fs.FileInfo
			if err == nil {
				info, err = entry.Info()
			}
			relative, _ := filepath.Rel(root, name)
			relative = path.Join(fmt.Sprint("root_", i), filepath.ToSlash(relative))
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil
			case len(files) >= r.Limits.Files:
				r.cut("filesystem")
				return fs.SkipAll
			case err != nil || strings.Count(relative, "/") > r.Limits.Depth:
				r.cut("filesystem")
				return fs.SkipDir
			}
			f := File{Path: spell([]byte(relative)), Type: "other", Mode: fmt.Sprintf("%04o", info.Mode().Perm())}
			switch {
			case info.IsDir():
				f.Type = "directory"
			case info.Mode()&fs.ModeSymlink != 0:
				f.Type = "symlink"
				f.Target, _ = os.Readlink(name)
			case info.Mode().IsRegular():
				f.Type, f.Size = "file", info.Size()
				if f.Size <= budget {
					finder := secretFinder{secrets: r.secrets}
					f.SHA256, budget = digest(name, &finder), budget-f.Size
					f.holdsSecret = finder.found
				}
				if f.SHA256 == "" {
					r.cut("filesystem")
				}
			}
			files = append(files, f)
			return nil
		})
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	return files
}

// Digest returns a file's SHA-256, or "" if it cannot be read.
func Digest(name string) string { return digest(name, io.Discard) }

func digest(name string, also io.Writer) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	h := sha256.New()
	if _, err := io.Copy(io.MultiWriter(h, also), file); err != nil {
		return ""
	}
	return hex.EncodeToString(h.Sum(nil))
}

func effects(before, after []File) (found []Effect) {
	for len(before)+len(after) > 0 {
		switch {
		case len(after) == 0 || len(before) > 0 && before[0].Path < after[0].Path:
			found, before = append(found, Effect{before[0].Path, "deleted", &before[0], nil}), before[1:]
		case len(before) == 0 || after[0].Path < before[0].Path:
			found, after = append(found, Effect{after[0].Path, "created", nil, &after[0]}), after[1:]
		default:
			a, b := before[0], after[0]
			if a.SHA256 == "" || b.SHA256 == "" {
				a.SHA256, b.SHA256 = "", "" // one was not read, which is no change
			}
			a.holdsSecret = b.holdsSecret // the run may have given a secret away
			if a != b {
				found = append(found, Effect{a.Path, "modified", &before[0], &after[0]})
			}
			before, after = before[1:], after[1:]
		}
	}
	return found
}
