package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/fixture"
)

// revise returns the arguments of an update that cites supporting, if given, and resolves by it.
func revise(id string, revision int, status, supporting string) string {
	cited, resolution := "", "null"
	if supporting != "" {
		cited = fmt.Sprintf("%q", supporting)
		resolution = fmt.Sprintf(`{"disposition":"verified","rationale":"seen","evidence_ids":[%s]}`, cited)
	}
	return fmt.Sprintf(`{"unknown_id":%q,"expected_revision":%d,"status":%q,"severity":"low","supporting_evidence_ids":[%s],"contradicting_evidence_ids":[],
		"required_authority":null,"required_confidence":"observed","required_environment":null,"recommended_probes":[],"relationships":[],"resolution":%s}`,
		id, revision, status, cited, resolution)
}

type recordPage struct {
	Records []jsontext.Value `json:"records"`
	Next    *int             `json:"next_offset"`
}

// retained pages through the session's records, checking each against its ID.
func (c client) retained() (ids []string) {
	c.t.Helper()
	for offset := new(0); offset != nil; {
		page := wrapped[recordPage](c, "get_evidence_bundle", `{"detail":"records","limit":50,"offset":%d}`, *offset)
		for _, data := range page.Records {
			r, err := evidence.Parse(data)
			if err != nil {
				c.t.Fatal(err)
			}
			ids = append(ids, r.ID)
		}
		offset = page.Next
	}
	return ids
}

func TestAnExportedInvestigationComesBackByteForByte(t *testing.T) {
	parallel(t)
	first, second := filepath.Join(t.TempDir(), "1.json"), filepath.Join(t.TempDir(), "2.json")
	c := open(t, compile(t, fixture.GCC, shop).stripped)
	seen := c.record("search_strings", `{"pattern":"licence"}`).ID
	dossier := c.record("analyze_function", `{"procedure":"main"}`).Links[0]
	id := wrapped[evidence.Unknown](c, "record_unknown", `{"question":"Is a  licence\nneeded?","domain":"licence","severity":"high"}`).ID
	if e := c.failure("update_unknown", "%s", revise(id, 1, "resolved", dossier)); e.Code != fault.InvalidRequest {
		t.Errorf("a derived record settled a question that needs an observed one: %v", e)
	}
	c.reply("update_unknown", "%s", revise(id, 1, "resolved", seen))
	if e := c.failure("update_unknown", "%s", revise(id, 1, "open", "")); e.Code != fault.RevisionConflict || !e.Retryable {
		t.Errorf("a stale update gave %+v", e)
	}
	c.reply("close_binary", `{}`)
	c.reply("export_evidence_bundle", `{"path":%q}`, first)
	wantIn(t, c.failure("export_evidence_bundle", `{"path":%q}`, first).Message, "already exists")

	fresh := connect(t, nil)
	fresh.reply("import_evidence_bundle", `{"path":%q}`, first)
	wantIn(t, string(fresh.reply("import_evidence_bundle", `{"path":%q}`, first)), `"imported":0,"unknowns_added":0`)
	wantIn(t, string(fresh.reply("verify_unknown_resolution", `{"unknown_id":%q}`, id)), `"truthVerified":true`, "Is a licence needed?")
	fresh.reply("reset_investigation", `{"save_path":%q}`, second)
	if !bytes.Equal(fixture.Read(t, first), fixture.Read(t, second)) || fresh.retained() != nil {
		t.Error("the second export differs, or the reset left records")
	}
	fresh.record("inspect_analysis_view", `{"source":{"kind":"evidence-file","path":%q,"evidence_id":%q},"view":{"kind":"summary"}}`, first, dossier)
}

func TestAWorkflowRegistersItsOpenQuestionOnce(t *testing.T) {
	parallel(t)
	c := open(t, compile(t, fixture.GCC, shop).full)
	var id string
	for range 2 {
		id = c.record("trace_feature", `{"query":"GLIBC_"}`).ID
	}
	wantIn(t, string(c.reply("list_unknowns", `{"domain":"trace_feature"}`)), `"total":1`, `"supporting_evidence_ids":["`+id)
}

func TestLinksShowWhichSourcesAreMissing(t *testing.T) {
	parallel(t)
	saved := fixture.Write(t, "strings.json", rea(t, "list-strings", compile(t, fixture.GCC, shop).full, "--json"))
	c := connect(t, nil)
	parent := c.record("inspect_analysis_view", `{"source":{"kind":"evidence-file","path":%q},"view":{"kind":"summary"}}`, saved).Links[0]
	wantIn(t, string(c.reply("get_evidence_bundle", `{"detail":"links","traversal":"retained-closure"}`)),
		`"retained_closure":"incomplete"`, `"linked_evidence_id":"`+parent+`","status":"missing"`)
	wantIn(t, string(c.reply("get_evidence_bundle", `{"detail":"summary","filters":{"operation":"xrefs"}}`)), `"total_retained_records":1,"matching_records":0`)
	if e := c.failure("import_evidence_bundle", `{"path":%q}`, saved); e.Code != fault.InvalidRequest {
		t.Errorf("importing one record gave %+v", e)
	}
}

func TestBundlesOfTwoBuildsArePairedByQuestion(t *testing.T) {
	parallel(t)
	var bundles []string
	for _, source := range []string{shop, strings.Replace(shop, "48611", "51001", 1)} {
		bundles = append(bundles, filepath.Join(t.TempDir(), "bundle.json"))
		rea(t, "decompile", compile(t, fixture.GCC, source).full, "computeShippingCost", "--evidence_output", bundles[len(bundles)-1])
	}
	wantIn(t, rea(t, "compare", bundles[0], bundles[1], "--json"), `"summary":{"records_changed":1}`, `"normalized_result"`)
}

func TestAFullDiskLeavesTheOldBundleAndTheSession(t *testing.T) {
	parallel(t)
	// A limit on the size of files fails a write partway, as a full disk does.
	server := fixture.Command(t, fixture.Need(t, "sh"), "-c", `ulimit -f 4; exec "$0" mcp`, binary)
	c := attach(t, nil, &mcp.CommandTransport{Command: server})
	c.reply("open_binary", `{"path":%q}`, compile(t, fixture.GCC, shop).full)
	id := c.record("list_names", `{}`).ID
	path := fixture.Write(t, "bundle.json", "the old bundle")
	for name, argument := range map[string]string{"export_evidence_bundle": "path", "reset_investigation": "save_path", "close_binary": "snapshot_path"} {
		if e := c.failure(name, `{%q:%q,"overwrite":true}`, argument, path); e.Code != fault.ResourceConstraint || e.Details.Resource != "disk" {
			t.Errorf("%s: %+v", name, e)
		}
	}
	left, _ := os.ReadDir(filepath.Dir(path))
	if len(left) != 1 || string(fixture.Read(t, path)) != "the old bundle" || !slices.Equal(c.retained(), []string{id}) {
		t.Errorf("the failures changed something; the directory holds %v", left)
	}
	c.reply("current_document", `{}`)
}

func TestAWorkspaceKeepsEveryAcknowledgedRecordThroughKills(t *testing.T) {
	parallel(t)
	path, workspace := compile(t, fixture.GCC, shop).full, t.TempDir()
	var acknowledged []string
	for round := range 5 {
		server := reaCommand(t, "mcp", "--workspace", workspace)
		c := attach(t, nil, &mcp.CommandTransport{Command: server})
		c.reply("open_binary", `{"path":%q}`, path)
		c.reply("record_unknown", `{"question":"round %d","domain":"d","severity":"low"}`, round)
		// Several callers keep writes in flight at the moment of the kill.
		const callers = 4
		ids := make(chan string)
		for caller := range callers {
			go func() {
				for n := 1; ; n++ {
					arguments := map[string]any{"address": fmt.Sprintf("file-offset:%x", round*callers+caller), "length": n}
					reply, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "read_bytes", Arguments: arguments})
					if err != nil || reply.IsError {
						ids <- ""
						return
					}
					ids <- reply.StructuredContent.(map[string]any)["evidence_id"].(string)
				}
			}()
		}
		for answered, stopped := 0, 0; stopped < callers; {
			if id := <-ids; id == "" {
				stopped++
			} else if acknowledged, answered = append(acknowledged, id), answered+1; answered == 10+7*round {
				_ = server.Process.Kill()
			}
		}
	}
	c := connect(t, nil, "--workspace", workspace)
	held := c.retained()
	if lost := slices.DeleteFunc(slices.Clone(acknowledged), func(id string) bool { return slices.Contains(held, id) }); len(lost) > 0 || len(acknowledged) < 100 {
		t.Errorf("%d of %d acknowledged records were lost", len(lost), len(acknowledged))
	}
	wantIn(t, string(c.reply("binary_session", `{}`)), `"unknown_heads":5`, `"persistence":"workspace"`)
	wantIn(t, c.failure("export_evidence_bundle", `{"path":%q,"overwrite":true}`, filepath.Join(workspace, "journal.jsonl")).Message, "journal")
	wantIn(t, execute(t, "", "mcp", "--workspace", workspace).stderr, "in use by another process")
}

func TestCommandsShareEvidenceThroughFiles(t *testing.T) {
	parallel(t)
	path, directory := compile(t, fixture.GCC, shop).full, t.TempDir()
	bundle, workspace, copied := filepath.Join(directory, "b.json"), filepath.Join(directory, "work"), filepath.Join(directory, "c.json")
	wantIn(t, execute(t, "", "function", path, "main", "--detail", "summary").stderr, "--evidence_output")
	parent := decode[evidence.Record](t, []byte(rea(t, "function", path, "main", "--detail", "summary", "--evidence_output", bundle, "--json"))).Links[0]
	view := fmt.Sprintf(`{"source":{"kind":"retained-evidence","evidence_id":%q},"view":{"kind":"native","facet":"pseudocode"}}`, parent)
	wantIn(t, rea(t, "inspect-analysis-view", view, "--evidence-bundle", bundle), "checkout(")
	wantIn(t, rea(t, "inspect-evidence-bundle", fmt.Sprintf(`{"path":%q,"detail":"summary"}`, bundle), "--json"), parent)
	rea(t, "evidence-import", bundle, "--workspace", workspace)
	rea(t, "evidence-export", workspace, copied)
	if !bytes.Equal(fixture.Read(t, bundle), fixture.Read(t, copied)) {
		t.Error("the bundle changed on its way through a workspace")
	}
}

// The files in testdata/formats were written by release 0.1.0, and are never regenerated.
func TestEveryStoredFormatStillOpens(t *testing.T) {
	parallel(t)
	directory := t.TempDir()
	if err := os.CopyFS(directory, os.DirFS("testdata/formats")); err != nil {
		t.Fatal(err)
	}
	at := func(name string) string { return filepath.Join(directory, name) }
	// lea eax, [rdi+rdi*2]; ret
	program := fixture.Write(t, "triple.bin", "\x8d\x04\x7f\xc3")
	decompile := []string{"decompile", program, "0", "--target-format=raw-binary", "--architecture=x86_64", "--entry-point=0"}

	fixture.Setenv(t, "REA_STATE_DIR", at("state"))
	wantIn(t, rea(t, decompile...), "triple(", "count", "Three of each.")
	fixture.Setenv(t, "REA_STATE_DIR", t.TempDir())
	wantIn(t, rea(t, append(decompile, "--snapshot", at("snapshot.json"))...), "triple(", "count")
	wantIn(t, rea(t, "list-unknowns", "--evidence-bundle", at("bundle.json")), "Can it overflow?", "revision 2")
	wantIn(t, rea(t, "list-unknowns", "--workspace", at("workspace")), "Can it overflow?", "revision 2")
	wantIn(t, rea(t, "inspect-analysis-view", fmt.Sprintf(`{"source":{"kind":"evidence-file","path":%q},"view":{"kind":"native","facet":"pseudocode"}}`, at("record.json"))), "triple(")
}
