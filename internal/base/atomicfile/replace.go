package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const maxLinks = 40

// Follow returns the file that path leads to through symbolic links, even if that does not exist yet.
func Follow(path string) (string, error) {
	for range maxLinks {
		directory, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		path = filepath.Join(directory, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(directory, target)
		}
		path = target
	}
	return "", fmt.Errorf("%s: its symbolic links form a loop", path)
}

// Replace is Write for a file that a user keeps. Its links go on leading to it, its mode
// stays, and one that is read-only is refused.
func Replace(path string, fill func(io.Writer) error) error {
	path, err := Follow(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Write(path, fill)
	case err != nil:
		return err
	case old.Mode().Perm()&0o222 == 0:
		return fmt.Errorf("%s is read-only: %w", path, fs.ErrPermission)
	case hasOtherNames(path):
		return publish(path, 0o600, fill, copyOver)
	}
	return publish(path, old.Mode().Perm(), fill, os.Rename)
}

// copyOver puts the staged bytes into the file itself, since a rename would part it from its hard links.
func copyOver(staged, path string) error {
	content, err := os.Open(staged)
	if err != nil {
		return err
	}
	defer content.Close()
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(overwrite(file, content), file.Close()); err != nil {
		return err
	}
	_ = content.Close()
	_ = os.Remove(staged) // the file is written either way
	return nil
}

// overwrite writes what lies past the old end first, so that a full disk leaves the old bytes as they were.
func overwrite(file, content *os.File) error {
	oldSize, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	newSize, err := content.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	overlap := min(oldSize, newSize)
	if _, err := io.Copy(file, io.NewSectionReader(content, overlap, newSize-overlap)); err != nil {
		return errors.Join(err, file.Truncate(oldSize))
	}
	if _, err := io.Copy(io.NewOffsetWriter(file, 0), io.NewSectionReader(content, 0, overlap)); err != nil {
		return err
	}
	return errors.Join(file.Truncate(newSize), file.Sync())
}
