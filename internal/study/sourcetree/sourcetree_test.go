package sourcetree

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestARunResumesWithOnlyTheFilesThatAreIntact(t *testing.T) {
	directory, target := t.TempDir(), Identity{SHA256: "a"}
	first, err := Open(directory, target, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range []Entry{{Address: 1, Name: "../kept"}, {Address: 2, Name: "edited"}} {
		if err := first.Write(entry, "code"); err != nil {
			t.Fatal(err)
		}
	}
	edited := filepath.Join(directory, first.Entries[2].Path)
	if err := errors.Join(first.Close(), os.WriteFile(edited, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(directory, target, false); err == nil {
		t.Error("a new run took a directory that is in use")
	}
	if _, err := Open(directory, Identity{SHA256: "b"}, true); err == nil {
		t.Error("a run resumed that of another target")
	}
	second, err := Open(directory, target, true)
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	if len(second.Entries) != 1 || second.Entries[1].Path != "functions/00000001____kept.c" {
		t.Errorf("it resumed with %+v", second.Entries)
	}
}
