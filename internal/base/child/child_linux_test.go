package child

import (
	"context"
	"errors"
	"io/fs"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shell(script string) Spec { return Spec{Path: "/bin/sh", Args: []string{"-c", script}} }

func TestRunReportsOutputAndExit(t *testing.T) {
	out, err := Run(t.Context(), shell("echo out; echo err >&2; exit 3"), 100)
	if err != nil || string(out.Stdout) != "out\n" || string(out.Stderr) != "err\n" || out.Exit != (Exit{Code: 3}) {
		t.Errorf("%+v, %v", out, err)
	}
	if out, _ := Run(t.Context(), shell("kill -SEGV $$"), 100); out.Exit != (Exit{-1, int(syscall.SIGSEGV)}) {
		t.Errorf("%+v", out)
	}
	if _, err := Run(t.Context(), Spec{Path: "/nonesuch"}, 100); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing program gave %v", err)
	}
}

func TestNoDescendantSurvives(t *testing.T) {
	out, err := Run(t.Context(), shell(`(env -i setsid sh -c 'trap "" TERM HUP; echo $$; exec sleep 600 >&-' &) | head -1`), 100)
	pid, _ := strconv.Atoi(strings.TrimSpace(string(out.Stdout)))
	if err != nil || pid == 0 {
		t.Fatalf("%+v, %v", out, err)
	}
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("process %d is still there: %v", pid, err)
	}
}

func TestAFloodAndAHangAreStopped(t *testing.T) {
	if out, err := Run(t.Context(), shell("yes"), 1000); err != nil || !out.Flooded || len(out.Stdout) != 1000 {
		t.Errorf("%d bytes, %v, %v", len(out.Stdout), out.Flooded, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, shell("sleep 600"), 1000); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a hang gave %v", err)
	}
}

func TestTheEnvironmentIsTheProgramsAlone(t *testing.T) {
	environment := []string{"GODEBUG=inittrace=1", "GOMEMLIMIT=lots", "KEPT_A=1"}
	out, err := Run(t.Context(), Spec{Path: "/usr/bin/env", Env: environment}, 1000)
	if err != nil || string(out.Stdout) != strings.Join(environment, "\n")+"\n" || len(out.Stderr) > 0 {
		t.Errorf("%q, %q, %v", out.Stdout, out.Stderr, err)
	}
}

func TestATidyProgramIsAskedToEndFirst(t *testing.T) {
	spec := shell(`trap 'echo undone >&2; exit' INT; echo too much to take; while :; do sleep 0.01; done`)
	spec.Tidy = true
	if out, err := Run(t.Context(), spec, 10); err != nil || string(out.Stderr) != "undone\n" {
		t.Errorf("%q, %v", out.Stderr, err)
	}
}
