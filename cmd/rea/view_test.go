package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/base/fault"
	"rea/internal/fixture"
)

// A viewing is one run of rea view.
type viewing struct {
	t                   testing.TB
	link, origin, token string
}

func view(t testing.TB, args ...string) viewing {
	t.Helper()
	var complaints strings.Builder
	command := reaCommand(t, append([]string{"view"}, args...)...)
	command.Stderr = &complaints
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stop := func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
	t.Cleanup(stop)
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		stop()
		t.Fatalf("rea view printed no link: %s", complaints.String())
	}
	v := viewing{t: t, link: strings.TrimSpace(line)}
	v.origin, v.token, _ = strings.Cut(v.link, "/#token=")
	v.token, _, _ = strings.Cut(v.token, "&")
	return v
}

// send makes a request as the page does, but for the headers given, and returns the status and the body.
func (v viewing) send(method, path, body string, headers ...string) (int, string) {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.origin+path, strings.NewReader(body))
	if err != nil {
		v.t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+v.token)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer reply.Body.Close()
	if policy := reply.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") {
		v.t.Errorf("%s has the policy %q", path, policy)
	}
	data, _ := io.ReadAll(reply.Body)
	return reply.StatusCode, string(data)
}

func (v viewing) call(name, path, arguments string) string {
	v.t.Helper()
	status, reply := v.send("POST", "/api/tools/"+name, fmt.Sprintf(`{"path":%q,"arguments":%s}`, path, arguments))
	if status != http.StatusOK {
		v.t.Fatalf("%s: %s", name, reply)
	}
	return reply
}

func (v viewing) refusal(name, path, arguments string) *fault.Error {
	v.t.Helper()
	status, reply := v.send("POST", "/api/tools/"+name, fmt.Sprintf(`{"path":%q,"arguments":%s}`, path, arguments))
	if status == http.StatusOK {
		v.t.Fatalf("%s of %s succeeded: %.300s", name, path, reply)
	}
	return decode[map[string]*fault.Error](v.t, []byte(reply))["error"]
}

func TestViewerAnswersOnlyItsOwnPage(t *testing.T) {
	parallel(t)
	notes := fixture.Write(t, "notes.txt", "private text")
	v := view(t, notes)
	if !strings.HasPrefix(v.origin, "http://127.0.0.1:") || len(v.token) < 26 || view(t, notes).token == v.token {
		t.Errorf("the link is %s", v.link)
	}
	port := v.origin[strings.LastIndex(v.origin, ":"):]
	body := fmt.Sprintf(`{"path":%q}`, notes)
	for name, c := range map[string]struct {
		method, body string
		headers      []string
		want         int
	}{
		"the page":       {"POST", body, []string{"Origin", v.origin}, 200},
		"localhost":      {"POST", body, []string{"Host", "localhost" + port}, 200},
		"no token":       {"POST", body, []string{"Authorization", ""}, 401},
		"wrong token":    {"POST", body, []string{"Authorization", "Bearer " + strings.ToLower(v.token)}, 401},
		"another name":   {"POST", body, []string{"Host", "rebound.example" + port}, 403},
		"another site":   {"POST", body, []string{"Origin", "http://site.example"}, 403},
		"another port":   {"POST", body, []string{"Origin", "http://127.0.0.1:1"}, 403},
		"opaque origin":  {"POST", body, []string{"Origin", "null"}, 403},
		"a plain link":   {"GET", "", nil, 404},
		"a broken body":  {"POST", `{"path":`, nil, 400},
		"an unknown key": {"POST", `{"file":"x"}`, nil, 400},
	} {
		status, reply := v.send(c.method, "/api/tools/read_artifact", c.body, c.headers...)
		if status != c.want || strings.Contains(reply, "private text") != (c.want == 200) {
			t.Errorf("%s: status %d, %s", name, status, reply)
		}
	}
}

func TestViewerReachesOnlyWhatItWasGiven(t *testing.T) {
	parallel(t)
	home := t.TempDir()
	fixture.Shell(t, home, `mkdir app app2; echo inside > app/a; echo secret > secret; cp secret app2; tar cf app/p.tar -C app a
		ln -s ../secret app/link; ln -s .. app/up; tar cf outer.tar secret; ln -s ../outer.tar app/linked.tar`, "tar")
	app := filepath.Join(home, "app")
	v := view(t, app)
	wantIn(t, v.call("read_artifact", app+"/p.tar!/a", `{}`), "inside")
	for _, path := range []string{home + "/secret", app + "2/secret", app + "/../secret", app + "/link", app + "/up/secret", app + "/linked.tar!/secret", app + "/linked.tar!", ""} {
		wantIn(t, v.refusal("read_artifact", path, `{}`).Message, "outside what rea view was given")
		wantIn(t, v.refusal("list_procedures", path, `{}`).Message, "outside what rea view was given")
	}
	for _, name := range []string{"extract_artifact", "decompile_all", "export_evidence_bundle", "open_binary", "inspect_with_objdump", "absent"} {
		wantIn(t, v.refusal(name, app, `{}`).Message, "does not offer")
	}
	wantIn(t, v.refusal("read_artifact", app+"/a", fmt.Sprintf(`{"path":%q}`, home+"/secret")).Message, "does not pass")
	wantIn(t, v.refusal("get_evidence_bundle", "", fmt.Sprintf(`{"path":%q}`, home+"/secret")).Message, "does not pass")
	wantIn(t, v.refusal("diff_versions", "", `{}`).Message, "no two versions")

	wantIn(t, execute(t, "", "view", home+"/absent").stderr, "absent")
	wantIn(t, execute(t, "", "view", app, app+"2", home).stderr, "too many")
	wantIn(t, execute(t, "", "view", app, "--port", v.origin[strings.LastIndex(v.origin, ":")+1:]).stderr, "cannot listen")
}

func TestViewerRecordsEditsButNotBrowsing(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	v := view(t, b.full)
	wantIn(t, v.call("read_function_instructions", b.full, `{"procedure":"checkout","linked":true}`), `"name":"verify_licence"`, `"pseudocode":"`)
	// The string is in the middle of a table, and only the table is named by code.
	expired := decode[struct {
		Result []row `json:"normalized_result"`
	}](t, []byte(rea(t, "search", b.full, "coupon has expired", "--json"))).Result[0].Address
	wantIn(t, v.call("inspect_address_context", b.full, `{"address":"`+expired+`","max_uses":9}`), `"kind":"table"`, `"name":"complain"`, `"kind":"pointer"`)
	wantIn(t, v.call("get_evidence_bundle", "", `{"detail":"summary"}`), `"total_retained_records":0`)
	v.call("set_address_name", b.full, `{"address":"checkout","name":"pay"}`)
	wantIn(t, v.call("get_evidence_bundle", "", `{"detail":"summary"}`), `"total_retained_records":1`)
}

func TestViewerLooksThroughALibrarysOwnStubs(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop, "-shared", "-fPIC")
	v := view(t, b.full)
	wantIn(t, v.call("read_function_instructions", b.full, `{"procedure":"checkout","linked":true}`), `{"address":"`+b.address("verify_licence")+`","name":"verify_licence"`)
	wantIn(t, v.call("inspect_address_context", b.full, `{"address":"verify_licence","max_uses":9}`), `"kind":"call"`, `"name":"checkout"`)
}

func TestViewerFollowsAWorkspaceThatIsInUse(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	workspace := t.TempDir()
	agent := connect(t, nil, "--workspace", workspace)
	agent.reply("open_binary", `{"path":%q}`, b.full)
	first := agent.record("procedure_pseudo_code", `{"procedure":"checkout"}`).ID
	v := view(t, workspace)
	second := agent.record("procedure_pseudo_code", `{"procedure":"usage"}`).ID
	journal := fixture.Read(t, filepath.Join(workspace, "journal.jsonl"))
	if listed := v.call("get_evidence_bundle", "", `{"detail":"summary"}`); !strings.Contains(listed, first) || strings.Contains(listed, second) {
		t.Errorf("at first the records are %s", listed)
	}
	v.send("POST", "/api/reread", `{}`)
	wantIn(t, v.call("get_evidence_bundle", "", `{"detail":"summary"}`), first, second)
	wantIn(t, v.call("list_procedures", b.full, `{}`), "verify_licence")
	if string(journal) != string(fixture.Read(t, filepath.Join(workspace, "journal.jsonl"))) {
		t.Error("viewing changed the workspace")
	}

	// A record vouches for bytes, not for whatever is at their path.
	if err := os.WriteFile(b.full, []byte("something else"), 0o600); err != nil {
		t.Fatal(err)
	}
	if refused := view(t, workspace).refusal("read_artifact", b.full, `{}`); refused.Code != fault.ArtifactChanged {
		t.Errorf("a replaced subject gives %v", refused)
	}
}

func TestGraphCommandsPrintMermaidAndDOT(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	const chain = "flowchart LR\n  n0[\"main\"]\n  n1[\"checkout\"]\n  n2[\"complain\"]\n  n0 --> n1\n  n1 --> n2\n"
	if got := rea(t, "trace-call-path", b.full, "main", "complain", "--format", "mermaid"); got != chain {
		t.Errorf("the chain is:\n%s", got)
	}
	// Walked from the callee, the arrows still lead from the callers.
	wantIn(t, rea(t, "get-call-graph", b.full, "complain", "--direction", "backward", "--format", "dot"), `n0 [label="complain"]`, `n1 [label="checkout"]`, "n1 -> n0\n", "n2 -> n1\n")
	wantIn(t, rea(t, "function", b.full, "checkout", "--format", "dot"), `n0 [label="`+b.address("checkout")+`\l`, `call verify_licence\l`, `[label="taken"]`)
	wantIn(t, rea(t, "trace-native-values", b.full, "computeShippingCost", "--format", "mermaid"), "computeShippingCost at 0x", "-->|")

	app := t.TempDir()
	fixture.Shell(t, app, `echo '{"name":"app","main":"main.js"}' > package.json; echo 'require("./util.js")' > main.js; echo 'exports.f = () => 1' > util.js`)
	wantIn(t, rea(t, "analyze-javascript-application", app, "--format", "dot"), "main.js", "util.js", " -> ")

	wantIn(t, execute(t, "", "decompile", b.full, "main", "--format", "dot").stderr, "decompile gives no graph", "get-call-graph")
	wantIn(t, execute(t, "", "trace-call-path", b.full, "usage", "main", "--format", "dot").stderr, "holds no graph")
	wantIn(t, execute(t, "", "function", b.full, "main", "--format", "dot", "--json").stderr, "neither --json")
}
