//go:build unix

package tools

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"rea/internal/fixture"
	"rea/internal/provider/builtin"
	"rea/internal/session"
	"rea/internal/tool"
)

func dispatcher(t *testing.T) *tool.Dispatcher {
	t.Setenv("REA_STATE_DIR", t.TempDir())
	d := &tool.Dispatcher{Catalog: Catalog("test"), Session: session.New(builtin.Provider{Version: "test"})}
	t.Cleanup(func() { _ = d.Session.End() })
	return d
}

func call(ctx context.Context, d *tool.Dispatcher, name, arguments string, args ...any) (string, error) {
	outcome, err := d.Run(ctx, d.Catalog.Find(name), tool.Request{Arguments: fmt.Appendf(nil, arguments, args...)})
	if err != nil {
		return "", err
	}
	reply, err := outcome.JSON()
	return string(reply), err
}

// .ci/run also runs this test under the race detector.
func TestEightCallersShareOneSession(t *testing.T) {
	const callers = 8
	var source strings.Builder
	for i := range callers {
		fmt.Fprintf(&source, "int f%d(int x) { return x * %d; }\n", i, 1001+i)
	}
	source.WriteString("int main(int n) { return f0(f1(f2(f3(f4(f5(f6(f7(n)))))))); }")
	paths := []string{fixture.GCC.Compile(t, source.String(), "-O0"), fixture.GCC.Compile(t, source.String(), "-O1", "-fno-inline")}
	d, files := dispatcher(t), t.TempDir()
	if err := d.Session.Resume(t.Context(), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	for i := range callers {
		running.Go(func() {
			expect := func(want, name, arguments string, args ...any) {
				if reply, err := call(t.Context(), d, name, arguments, args...); err != nil || !strings.Contains(reply, want) {
					t.Errorf("%s: %v; no %s in %.300s", name, err, want, reply)
				}
			}
			for round := range 4 {
				path, name := paths[(i+round)%2], fmt.Sprintf("g%d_%d", i, round)
				bundle := filepath.Join(files, name)
				expect(path, "open_binary", `{"path":%q,"keep_open":true}`, path)
				expect("true", "set_address_name", `{"document":%q,"address":"f%d","name":%q}`, path, i, name)
				expect(name+"(", "procedure_pseudo_code", `{"document":%q,"procedure":"main"}`, path)
				expect(name, "search_code", `{"document":%q,"pattern":%q}`, path, name)
				expect(name, "record_unknown", `{"question":%q,"domain":"d","severity":"low"}`, name)
				expect("revision", "update_analysis_settings", `{"changes":[{"setting":"call_graph.max_nodes","action":"set","value":%d}]}`, 10+i)
				expect(bundle, "export_evidence_bundle", `{"path":%q}`, bundle)
				expect(`"imported":0`, "import_evidence_bundle", `{"path":%q}`, bundle)
				expect(name, "get_evidence_bundle", `{"detail":"summary"}`)
				expect(`"open":true`, "binary_session", `{}`)
			}
		})
	}
	running.Wait()
	if held := d.Session.Ledger.Census(); held.Unknowns != 4*callers || len(d.Session.Targets()) != 2 {
		t.Errorf("%+v, %d targets", held, len(d.Session.Targets()))
	}
}

// worked returns the processor time used so far. Unlike the clock, it does not depend on the machine's load.
func worked() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func TestCancelledAnalysisStopsWorking(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	d := dispatcher(t)
	if _, err := call(t.Context(), d, "open_binary", `{"path":%q}`, fixture.Need(t, "/usr/lib/x86_64-linux-gnu/libsqlite3.so.0")); err != nil {
		t.Fatal(err)
	}
	// Each phase is cancelled in its midst, and then finished to reach the next.
	for _, phase := range []struct{ name, arguments string }{
		{"binary_overview", `{}`}, {"procedure_pseudo_code", `{"procedure":"sqlite3_step"}`}, {"search_code", `{"pattern":"never written"}`},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		cancelled := make(chan time.Duration)
		go func() {
			for start := worked(); worked()-start < 20*time.Millisecond; {
				time.Sleep(time.Millisecond)
			}
			cancel()
			cancelled <- worked()
		}()
		_, err := call(ctx, d, phase.name, "%s", phase.arguments)
		at := <-cancelled
		time.Sleep(300 * time.Millisecond) // for any work that was left running
		after := worked() - at
		if t.Logf("%s worked %v more", phase.name, after); !errors.Is(err, context.Canceled) || after > 200*time.Millisecond {
			t.Errorf("%s: %v", phase.name, err)
		}
		if phase.name != "search_code" {
			if _, err := call(t.Context(), d, phase.name, "%s", phase.arguments); err != nil {
				t.Fatal(err)
			}
		}
	}
}
