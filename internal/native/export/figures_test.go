package export_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"rea/internal/fixture"
	"rea/internal/fixture/golden"
)

// sweeping says to run every build of every case, which takes minutes, and not a rotation of a few.
var sweeping = os.Getenv("REA_ROUNDTRIP") == "all"

// figures adds up the round trips for the table in docs/decompiler.md.
type figures struct {
	mu   sync.Mutex
	rows map[string]*tally // by target
}

type tally struct{ builds, same, tokens, sourceTokens, gotos int }

// newFigures returns figures that are printed once t's subtests are over.
func newFigures(t *testing.T) *figures {
	f := &figures{rows: map[string]*tally{}}
	for _, c := range targets {
		f.rows[c.name] = &tally{}
	}
	t.Cleanup(func() {
		if sweeping {
			fmt.Print(f)
		}
	})
	return f
}

var subjectBody = regexp.MustCompile(`(?ms)\bsubject\([^;{]*\) (\{[^\n]*\}$|\{.*?^\})`)

func measureSubject(code string) golden.Row {
	return golden.Measure("", subjectBody.FindStringSubmatch(code)[1])
}

// count runs one round trip, which returns its pseudocode. A trip that ends the test counts as one that differs.
func (f *figures) count(t *testing.T, target, source string, trip func() string) {
	f.add(target, tally{builds: 1})
	shown := measureSubject(trip())
	if !t.Failed() {
		written := measureSubject(string(fixture.Read(t, source)))
		f.add(target, tally{same: 1, tokens: shown.Tokens, sourceTokens: written.Tokens, gotos: shown.Gotos})
	}
}

func (f *figures) add(target string, more tally) {
	f.mu.Lock()
	defer f.mu.Unlock()
	row := f.rows[target]
	row.builds += more.builds
	row.same += more.same
	row.tokens += more.tokens
	row.sourceTokens += more.sourceTokens
	row.gotos += more.gotos
}

func (f *figures) String() string {
	var table strings.Builder
	table.WriteString("| Compiler | Behave the same | Tokens against the source | Gotos a function |\n")
	for _, c := range targets {
		row := f.rows[c.name]
		fmt.Fprintf(&table, "| %s | %d of %d | %.2f | %.2f |\n", c.name, row.same, row.builds,
			float64(row.tokens)/float64(row.sourceTokens), float64(row.gotos)/float64(row.same))
	}
	return table.String()
}
