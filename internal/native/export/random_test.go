package export_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"rea/internal/fixture"
)

// randomCase has Csmith write a program, and makes a case of it whose subject prints a checksum.
func randomCase(t *testing.T, seed int) string {
	t.Helper()
	const script = `cd "$1" && "$2" --seed "$3" --no-argc --max-funcs 4`
	text := fixture.Run(t, "sh", "-c", script, "sh", t.TempDir(), fixture.Need(t, "csmith"), strconv.Itoa(seed))
	text = regexp.MustCompile(`\bint main\b`).ReplaceAllString(text, "int subject")
	text = strings.Replace(text, `"csmith.h"`, "<csmith/csmith.h>", 1)
	const driver = "int subject(void);\nint main(void) { return subject(); }\n"
	return fixture.Write(t, "random.c", "#ifdef DRIVER\n"+driver+"#else\n"+text+"#endif\n")
}

func TestRandomProgramsBehaveTheSame(t *testing.T) {
	for i, c := range targets {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			const firstThatEndsSoon = 2
			c.roundTrip(t, randomCase(t, firstThatEndsSoon+i), "-O1", "-shared", "-fPIC", "-s")
		})
	}
}

// TestManyRandomPrograms prints the figure that docs/decompiler.md gives.
func TestManyRandomPrograms(t *testing.T) {
	if !sweeping {
		t.Skip("set REA_ROUNDTRIP=all")
	}
	const seeds = 100
	var builds, same atomic.Int32
	t.Cleanup(func() { fmt.Printf("%d of %d builds behave the same\n", same.Load(), builds.Load()) })
	for seed := 1; seed <= seeds; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			source, c := randomCase(t, seed), targets[0]
			original := c.builder.CompileFile(t, source, "-w", c.builder.CompileFile(t, source, "-DDRIVER", "-c"))
			if fixture.Command(t, "timeout", "2", original).Run() != nil {
				t.Skip("Csmith does not promise that a program ends")
			}
			for _, level := range []string{"-O1", "-O2"} {
				builds.Add(1)
				if t.Run(level, func(t *testing.T) { c.roundTrip(t, source, level, "-shared", "-fPIC", "-s") }) {
					same.Add(1)
				}
			}
		})
	}
}
