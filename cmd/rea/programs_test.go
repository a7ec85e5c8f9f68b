package main

import (
	"context"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"rea/internal/fixture"
)

var programSection = regexp.MustCompile(`(?m)^\[(\S+) \S+\]\n((?:.+\n)+)`)

// TestShippedProgramsStillWorkWhenRebuilt exports some of Debian's programs from main, and runs both builds on the same commands.
// With REA_ROUNDTRIP=all it takes every program of the list that is installed.
func TestShippedProgramsStillWorkWhenRebuilt(t *testing.T) {
	usual := []string{"make", "jq", "lzip"}
	for _, section := range programSection.FindAllStringSubmatch(string(fixture.Read(t, "testdata/programs.txt")), -1) {
		name, commands := section[1], strings.Split(strings.TrimSpace(section[2]), "\n")
		if !slices.Contains(usual, name) && os.Getenv("REA_ROUNDTRIP") != "all" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			parallel(t)
			original := fixture.Need(t, "/usr/bin/"+name)
			rebuilt, work := rebuildProgram(t, original), t.TempDir()
			for _, command := range commands {
				want := behaviourOf(t, original, name, command, work)
				if got := behaviourOf(t, rebuilt, name, command, work); got != want {
					t.Errorf("%s\nprinted\n%.2000s\nwant\n%.2000s", command, got, want)
				}
			}
		})
	}
}

func rebuildProgram(t *testing.T, original string) string {
	t.Helper()
	file, err := elf.Open(original)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	libraries, err := file.ImportedLibraries()
	if err != nil {
		t.Fatal(err)
	}
	source := rea(t, "export-c", original, "main")
	unit, build := "unit.c", []string{"-w", "-fwrapv", "-fno-strict-aliasing", "-fexceptions"}
	if first, _, _ := strings.Cut(source, "\n"); strings.Contains(first, "C++") {
		unit, build = "unit.cpp", append(build, "-fpermissive")
	}
	rebuilt := filepath.Join(t.TempDir(), "rebuilt")
	build = append(build, fixture.Write(t, unit, source), "-o", rebuilt)
	for _, library := range libraries {
		build = append(build, "-l:"+library)
	}
	fixture.Need(t, "g++")
	fixture.Run(t, fixture.Need(t, "gcc"), append(build, "-lstdc++")...)
	return rebuilt
}

// behaviourOf runs a command in an empty folder. Every build gets the same path, since programs print their own.
func behaviourOf(t *testing.T, program, name, command, work string) string {
	t.Helper()
	bin, folder := filepath.Join(work, "bin"), filepath.Join(work, "folder")
	for _, path := range []string{bin, folder} {
		if err := os.RemoveAll(path); err != nil {
			t.Fatal(err)
		}
		if err := os.Mkdir(path, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(program, filepath.Join(bin, name)); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	shell := exec.CommandContext(ctx, fixture.Need(t, "bash"), "-c", command)
	shell.Dir, shell.Stdout, shell.Stderr = folder, &stdout, &stderr
	shell.Env = []string{"PATH=" + bin + ":/usr/bin:/bin", "HOME=" + folder, "LC_ALL=C.UTF-8", "TZ=UTC"}
	err := shell.Run()
	if stdout.Len() == 0 {
		t.Errorf("%s printed nothing for %s: %s", program, command, &stderr)
	}
	return fmt.Sprintf("%s%s%v", &stdout, &stderr, err)
}
