package main

import (
	"cmp"
	"context"
	"debug/elf"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rea/internal/fixture"
)

var (
	sweepFiles     = flag.Int("sweep", 0, "how many installed programs and libraries of under 1 MB to run the main commands on")
	sweepMegabytes = flag.Int64("sweep-mb", 0, "the largest installed file on which to measure the main commands")
)

type installed struct {
	path string
	size int64
}

// installedPrograms lists the system's linked ELF files for the CPUs that rea knows, smallest first.
func installedPrograms() (all []installed) {
	for _, root := range []string{"/usr/bin", "/usr/sbin", "/usr/lib", "/usr/libexec", "/usr/aarch64-linux-gnu", "/usr/i686-linux-gnu"} {
		_ = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
			if err != nil || !d.Type().IsRegular() {
				return nil
			}
			f, err := elf.Open(path)
			if err != nil {
				return nil
			}
			defer f.Close()
			text, known := f.Section(".text"), f.Machine == elf.EM_X86_64 || f.Machine == elf.EM_386 || f.Machine == elf.EM_AARCH64
			// A file that is nearly all data would flatter the figures.
			if info, err := d.Info(); err == nil && known && f.Type != elf.ET_REL && text != nil && text.Type == elf.SHT_PROGBITS &&
				(info.Size() < 1e6 || int64(text.Size) > info.Size()/3) {
				all = append(all, installed{path, info.Size()})
			}
			return nil
		})
	}
	slices.SortStableFunc(all, func(a, b installed) int { return cmp.Compare(a.size, b.size) })
	return all
}

type cost struct{ seconds, megabytes float64 }

// sweep runs inspect, find and decompile-all on a file, each in a new process with bounded time and memory.
func (f installed) sweep(t *testing.T, decompileFlags ...string) (costs []cost) {
	out := t.TempDir()
	defer os.RemoveAll(out)
	for _, args := range [][]string{
		{"inspect", f.path}, {"find", f.path, "out of memory"}, append([]string{"decompile-all", f.path, out}, decompileFlags...),
	} {
		seconds := 60 + 2*f.size/1e6
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Duration(seconds)*time.Second)
		command := exec.CommandContext(ctx, "prlimit", append([]string{fmt.Sprint("--cpu=", seconds), fmt.Sprint("--data=", 1<<30+50*f.size), binary}, args...)...)
		output, err := command.CombinedOutput()
		if cancel(); err != nil || strings.Contains(string(output), "of an internal error") {
			t.Errorf("rea %q: %v\n%.500s", args, err, output)
		}
		state := command.ProcessState
		costs = append(costs, cost{(state.UserTime() + state.SystemTime()).Seconds(), peakMegabytes(state)})
	}
	index, _ := os.ReadFile(filepath.Join(out, "decompile-index.json"))
	for _, sign := range []string{"internal error", `"failed"`} {
		if _, rest, found := strings.Cut(string(index), sign); found {
			t.Errorf("%s: the index has %s%.300s", f.path, sign, rest)
		}
	}
	return costs
}

func TestSweepOfInstalledPrograms(t *testing.T) {
	parallel(t)
	if *sweepFiles == 0 {
		t.Skip("give -sweep 300")
	}
	fixture.Need(t, "prlimit")
	small := slices.DeleteFunc(installedPrograms(), func(f installed) bool { return f.size >= 1e6 })
	count, size, seconds, peak := min(*sweepFiles, len(small)), int64(0), 0.0, 0.0
	for i := range count {
		f := small[i*len(small)/count]
		size += f.size
		for _, c := range f.sweep(t) {
			seconds, peak = seconds+c.seconds, max(peak, c.megabytes)
		}
	}
	t.Logf("%d of %d files, %d MB: %.0f s of CPU, at most %.0f MB", count, len(small), size/1e6, seconds, peak)
}

// TestSweepBySize prints the cost per megabyte for the first file past each of a rising series of sizes.
func TestSweepBySize(t *testing.T) {
	parallel(t)
	if *sweepMegabytes == 0 {
		t.Skip("give -sweep-mb 300")
	}
	fixture.Need(t, "prlimit")
	next := int64(1e6)
	for _, f := range installedPrograms() {
		if f.size < next || f.size > *sweepMegabytes*1e6 {
			continue
		}
		next = f.size * 7 / 4
		megabytes := float64(f.size) / 1e6
		row := fmt.Sprintf("| `%s` | %.0f |", filepath.Base(f.path), megabytes)
		for _, c := range f.sweep(t, "--limit", "1000") {
			row += fmt.Sprintf(" %.2f s, %.0f MB |", c.seconds/megabytes, c.megabytes/megabytes)
		}
		t.Log(row)
	}
}
