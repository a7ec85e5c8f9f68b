package process

import (
	"strings"
	"testing"
)

func runScript(t *testing.T, script string, events ...Event) *Capture {
	t.Helper()
	s := &Scenario{
		Arguments: []string{"-c", script}, Directory: t.TempDir(), Events: events, Timeout: 10_000, IdleTimeout: 10_000,
		Terminal: Terminal{Columns: 80, Rows: 24}, Limits: Limits{OutputBytes: 1000, Processes: 100}, Normalization: Normalization{Bucket: 10},
	}
	if err := s.Check(); err != nil {
		t.Fatal(err)
	}
	c, err := Run(t.Context(), s, "/bin/sh", NewSecrets(false))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantOutput(t *testing.T, c *Capture, want string) {
	t.Helper()
	if got := strings.Join(c.output(), "\n"); c.Exit.Reason != "exited" || !strings.Contains(got, want) {
		t.Errorf("%s, after printing %q", c.Exit, got)
	}
}

func TestAnEventThatWaitsForOutputKeepsItsPlace(t *testing.T) {
	wantOutput(t, runScript(t, "read a; echo next; read b; echo $a-$b",
		Event{Type: "input", At: 20, Data: "1\r"}, Event{Type: "input", After: "next", Data: "2\r"}), "1-2")
}

func TestTwoCuesMayArriveInOneRead(t *testing.T) {
	wantOutput(t, runScript(t, "echo ready, name?; read a; echo hello $a",
		Event{Type: "resize", After: "ready", Columns: 40, Rows: 10}, Event{Type: "input", After: "name?", Data: "Ada\r"}), "hello Ada")
}
