//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

func replace(path, text string) error {
	return Replace(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func TestAReplacedFileKeepsItsLinksAndItsMode(t *testing.T) {
	for name, link := range map[string]func(old, name string) error{"symbolic": os.Symlink, "hard": os.Link} {
		file, other := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
		if err := errors.Join(os.WriteFile(file, []byte("middle"), 0o600), os.Chmod(file, 0o664), link(file, other)); err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{"rather longer", "short"} {
			if err := replace(other, text); err != nil {
				t.Fatal(err)
			}
			data, _ := os.ReadFile(file)
			info, _ := os.Stat(file)
			if string(data) != text || info.Mode().Perm() != 0o664 {
				t.Errorf("through a %s link, the file holds %q with mode %v", name, data, info.Mode())
			}
		}
		if err := errors.Join(os.Chmod(file, 0o444), replace(other, "no")); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("a read-only file gave %v", err)
		}
	}
}

func TestWritersOfOneFileTakeTurnsUnderAnyOfItsNames(t *testing.T) {
	directory := t.TempDir()
	names := []string{filepath.Join(directory, "count"), filepath.Join(t.TempDir(), "link")}
	if err := os.Symlink(names[0], names[1]); err != nil {
		t.Fatal(err)
	}
	const writers = 12
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() {
			lock, err := LockFile(t.Context(), names[i%2])
			if err != nil {
				t.Error(err)
				return
			}
			data, _ := os.ReadFile(names[i%2])
			count, _ := strconv.Atoi(string(data))
			if err := errors.Join(replace(names[i%2], strconv.Itoa(count+1)), lock.Close()); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	left, _ := os.ReadDir(directory)
	if data, _ := os.ReadFile(names[0]); string(data) != strconv.Itoa(writers) || len(left) != 1 {
		t.Errorf("the count is %s, and the directory holds %v", data, left)
	}
}
