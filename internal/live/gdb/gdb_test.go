package gdb

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"rea/internal/fixture"
)

func TestOutputThatOverflowsKeepsItsEndAndCountsTheRest(t *testing.T) {
	const size = MaxOutput + 50_000
	script := `head -c $0 /dev/zero | tr '\0' x; printf end`
	s, err := Start(t.Context(), Options{GDB: fixture.Need(t, "gdb"), Program: fixture.Need(t, "sh"), Arguments: []string{"-c", script, strconv.Itoa(size)}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	if _, err := s.Console(t.Context(), "continue", time.Minute); err != nil {
		t.Fatal(err)
	}
	output, dropped := s.Printed()
	if !strings.HasSuffix(output, "xend") || len(output) > MaxOutput || len(output)+dropped != size+len("end") {
		t.Errorf("%d bytes are kept and %d dropped", len(output), dropped)
	}
	if output, dropped := s.Printed(); output != "" || dropped != 0 {
		t.Errorf("the next call has %d bytes, and %d dropped", len(output), dropped)
	}
}
