package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/base/fault"
	"rea/internal/fixture"
)

func (c client) wantNoMemory(name, arguments string, args ...any) {
	c.t.Helper()
	if e := c.failure(name, arguments, args...); e.Code != fault.ResourceConstraint || e.Details.Resource != "memory" || !strings.Contains(e.Message, "memory budget") {
		c.t.Errorf("%s: %+v", name, e)
	}
}

// Each of these files is within every other limit. The cap is small so that they can be.
func TestAServerRefusesWhatWouldNotFitAndLivesOn(t *testing.T) {
	parallel(t)
	program, directory := compile(t, fixture.GCC, shop).full, t.TempDir()
	fixture.Shell(t, directory, `set +o pipefail
		yes 'f(1,2);' | head -c 30M >a.js; zip -q calls.zip a.js
		seq 200000 | sed 's/.*/function f&(a,b){return g(a,"s&")+b.x}/' >functions.js
		echo 'a()' >mapped.js; (echo -n '{"version":3,"sources":["a"],"mappings":"'; yes AAAA, | head -n 12000000 | tr -d '\n'; echo 'AAAA"}') >mapped.js.map
		truncate -s 400M large; truncate -s 90M bytes; (head -c 4M /dev/urandom; head -c 300M /dev/zero) | zstd -q -1 >stream.zst
		(echo '{"openapi":"3.0.0","x":['; yes 0, | head -c 10M; echo '0]}') >api.json
		(echo '{"log":{"entries":['; yes '{},' | head -c 30M; echo '{}]}}') >empty.har
		(echo '<plist><array>'; yes '<true/>' | head -c 40M; echo '</array></plist>') >list.plist
		(echo '{"records":["'; head -c 150M /dev/zero | tr '\0' a) | tr -d '\n' >bundle.json`, "zip", "zstd")
	capMemory(t)
	fixture.Setenv(t, memoryCapVariable, fmt.Sprint(400<<20))
	server := reaCommand(t, "mcp")
	server.Stderr = t.Output() // which says why, if it dies
	c := attach(t, nil, &mcp.CommandTransport{Command: server})
	c.reply("open_binary", `{"path":%q}`, program)
	want := c.record("procedure_pseudo_code", `{"procedure":"checkout"}`).ID
	for _, call := range []struct{ tool, arguments, file string }{
		{"analyze_javascript_application", `{"input_path":%q}`, "calls.zip"},
		{"analyze_javascript_application", `{"input_path":%q}`, "functions.js"},
		{"locate_feature", `{"path":%q,"query":"s99"}`, "calls.zip"},
		{"locate_feature", `{"path":%q,"query":"a"}`, "mapped.js"},
		{"open_binary", `{"path":%q}`, "large"},
		{"read_artifact", `{"path":%q,"length":90000000}`, "bytes"},
		{"list_artifact", `{"path":%q}`, "stream.zst"},
		{"inspect_api_contract", `{"path":%q}`, "api.json"},
		{"inspect_web_network_capture", `{"capture_path":%q}`, "empty.har"},
		{"inspect_plist", `{"path":%q}`, "list.plist"},
		{"import_evidence_bundle", `{"path":%q}`, "bundle.json"},
	} {
		c.wantNoMemory(call.tool, call.arguments, filepath.Join(directory, call.file))
		if got := c.record("procedure_pseudo_code", `{"document":%q,"procedure":"checkout"}`, program).ID; got != want {
			t.Errorf("after %s, the same question has another answer", call.file)
		}
	}
	c.wantNoMemory("inspect_managed_members", `{"path":%q}`, fixture.Need(t, mscorlib))
	c.reply("binary_session", `{}`)
}

func TestTheMemoryBudgetCanBeChanged(t *testing.T) {
	parallel(t)
	fixture.Setenv(t, "REA_MEMORY_MAX_MIB", "64")
	c, script := connect(t, nil), fixture.Write(t, "a.js", strings.Repeat("f(1,2);\n", 400_000))
	wantIn(t, string(c.reply("binary_session", `{}`)), `"memory_budget_mib":64`)
	c.wantNoMemory("analyze_javascript_application", `{"input_path":%q,"detail":"summary"}`, script)
	c.reply("update_analysis_settings", `{"changes":[{"setting":"memory.max_mib","action":"set","value":1024}]}`)
	c.reply("analyze_javascript_application", `{"input_path":%q,"detail":"summary"}`, script)
}

func TestProgramsStartedUnderAMemoryCapGetTheUsersEnvironment(t *testing.T) {
	parallel(t)
	capMemory(t)
	fixture.Setenv(t, "GODEBUG", "x509negativeserial=1")
	wantIn(t, rea(t, "capture-process", "--", "sh", "-c", `echo "[$(env | grep GODEBUG)]"`), "[GODEBUG=x509negativeserial=1]")
}

// It runs alone, since what a collector has yet to give back depends on the time that it gets.
func TestManySearchesTakeBoundedMemoryAndGiveItBack(t *testing.T) {
	library, directory := fixture.Read(t, fixture.Need(t, sqlite)), t.TempDir()
	server := reaCommand(t, "mcp")
	c := attach(t, nil, &mcp.CommandTransport{Command: server})
	resident := func() (kibibytes int) {
		_, status, _ := strings.Cut(string(fixture.Read(t, fmt.Sprintf("/proc/%d/status", server.Process.Pid))), "RssAnon:")
		if _, err := fmt.Sscan(status, &kibibytes); err != nil {
			t.Fatal(err)
		}
		return kibibytes
	}
	const files = 48
	var early int
	for i := range files {
		path := filepath.Join(directory, fmt.Sprint(i))
		if err := os.WriteFile(path, append(library, byte(i)), 0o600); err != nil {
			t.Fatal(err)
		}
		c.reply("search_strings", `{"path":%q,"pattern":"malformed"}`, path)
		if i < files/3 {
			early = max(early, resident())
		}
	}
	late := resident()
	c.reply("close_binary", `{}`)
	if closed := resident(); late > early*3/2 || closed > early/3 {
		t.Errorf("it held %d KiB at first, %d later, and %d once all was closed", early, late, closed)
	}
}
