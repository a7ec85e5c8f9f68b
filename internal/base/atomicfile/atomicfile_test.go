package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesOnlyTheOldFile(t *testing.T) {
	directory, full := t.TempDir(), errors.New("disk full")
	path := filepath.Join(directory, "file")
	write := func(text string, failure error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, failure)
		})
	}
	if err := write("old", nil); err != nil {
		t.Fatal(err)
	}
	if err := write("new", full); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	entries, _ := os.ReadDir(directory)
	if data, _ := os.ReadFile(path); string(data) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %q, among %d entries", data, len(entries))
	}
}
