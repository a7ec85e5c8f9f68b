package session

import (
	"testing"

	"rea/internal/base/fault"
	"rea/internal/fixture"
	"rea/internal/format/artifact/container"
)

func TestAnOpenContainerMustStayAsItWas(t *testing.T) {
	for _, change := range []string{"truncate -s 700 x", "echo new >a; tar cf y a; mv y x", "rm x", "rm x; mkdir x"} {
		directory := t.TempDir()
		fixture.Shell(t, directory, "echo old >a; tar cf x a", "tar")
		file, err := ReadFile(directory + "/x")
		if err != nil {
			t.Fatal(err)
		}
		s := New()
		if err := s.OpenContainer(&Container{Path: file.Path, Format: "tar", SHA256: file.SHA256}, false); err != nil {
			t.Fatal(err)
		}
		fixture.Shell(t, directory, "cp x y; mv y x")
		if it, err := s.Resolve(file.Path+"!/a", container.Limits{}); err != nil || string(it.Data) != "old\n" {
			t.Fatalf("the same bytes in a new file gave %v", err)
		}
		fixture.Shell(t, directory, change)
		for _, path := range []string{"", file.Path + "!/a"} {
			if _, err := s.Resolve(path, container.Limits{}); err == nil || fault.From(err).Code != fault.ArtifactChanged {
				t.Errorf("%s, path %q: %v", change, path, err)
			}
		}
	}
}
