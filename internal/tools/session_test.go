package tools

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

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
	if err := d.Session.Resume(t.Context(), t.TempDir(), session.Owning); err != nil {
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
	if held := d.Session.Ledger.Census(); held.Unknowns != 4*callers || len(d.Session.Documents()) != 2 {
		t.Errorf("%+v, %d targets", held, len(d.Session.Documents()))
	}
}

func TestEightCallersByPathEachGetTheirOwnFileWhileOthersAreEvicted(t *testing.T) {
	d := dispatcher(t)
	const files, callers = 14, 8
	var paths []string
	for i := range files {
		paths = append(paths, fixture.Write(t, "app.js", fmt.Sprintf(`function speak() { return "greeting %d." }`, i)))
	}
	var running sync.WaitGroup
	for caller := range callers {
		running.Go(func() {
			for round := range 2 * files {
				i := (caller + 3*round) % files
				name, arguments := "list_strings", `{"path":%q}`
				if round%4 == 0 {
					name, arguments = "locate_feature", `{"path":%q,"query":"greeting"}`
				}
				reply, err := call(t.Context(), d, name, arguments, paths[i])
				if err != nil || !strings.Contains(reply, fmt.Sprintf("greeting %d.", i)) {
					t.Errorf("%s of file %d: %v in %s", name, i, err, reply)
				}
			}
		})
	}
	running.Wait()
}
