package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/fault"
	"rea/internal/fixture"
	"rea/internal/tool"
)

// TestEveryToolAnswers fails for a tool without a case, so none is advertised untried.
func TestEveryToolAnswers(t *testing.T) {
	b := compile(t, fixture.GCC, shop)
	c := open(t, b.full)
	checkout, verify, main := b.address("checkout"), b.address("verify_licence"), b.address("main")
	callSite := result[[]string](c, "xrefs", `{"address":"verify_licence"}`)[0]
	dossier := c.record("analyze_function", `{"procedure":"checkout"}`).Links[0]
	const ofCheckout = `{"procedure":"checkout"}`
	cases := []struct{ tool, arguments, want string }{
		{"binary_session", `{}`, `"open":true`},
		{"list_documents", `{}`, `["program"]`},
		{"current_document", `{}`, `"program"`},
		{"binary_overview", `{}`, `"main":"` + main},
		{"list_segments", `{}`, `".text"`},
		{"inspect_native_load_image", `{}`, `libc.so`},
		{"list_procedures", `{}`, `"value":"checkout"`},
		{"list_names", `{"address":"sink"}`, `"value":"sink"`},
		{"list_strings", `{}`, `"out of stock"`},
		{"search_strings", `{"pattern":"^CARD .*d$","mode":"regex"}`, `"card was declined"`},
		{"search_procedures", `{"pattern":"shipping"}`, `computeShippingCost`},
		{"search_bytes", `{"pattern":"e3 bd ?? 00"}`, `computeShippingCost`},
		{"read_bytes", `{"address":"file-offset:0","length":4}`, `"7f454c46"`},
		{"address_to_file_offset", `{"address":"file-offset:0x40"}`, `"file_offset":64`},
		{"procedure_address", ofCheckout, checkout},
		{"procedure_info", ofCheckout, `checkout(`},
		{"procedure_assembly", ofCheckout, `verify_licence`},
		{"read_function_instructions", ofCheckout, checkout + `: `},
		{"procedure_pseudo_code", ofCheckout, `verify_licence(`},
		{"procedure_callers", ofCheckout, `["` + main + `"]`},
		{"procedure_callees", ofCheckout, verify},
		{"procedure_references", ofCheckout, `"target_address":"` + verify},
		{"resolve_containing_procedure", `{"address":"checkout+4"}`, `"name":"checkout"`},
		{"xrefs", `{"address":"verify_licence"}`, callSite},
		{"find_xrefs_to_name", `{"name":"verify_license"}`, `"suggestions":["verify_licence"]`},
		{"inspect_native_instruction", `{"address":"` + callSite + `"}`, `"flow":"call"`},
		{"resolve_native_call_targets", `{"address":"` + callSite + `"}`, `"name":"verify_licence"`},
		{"goto_address", `{"address":"checkout"}`, checkout},
		{"current_address", `{}`, checkout},
		{"current_procedure", `{}`, `"checkout"`},
		{"address_name", `{}`, `"checkout"`},
		{"next_address", `{"address":"` + fmt.Sprintf("%x", b.symbols["checkout"]-1) + `"}`, checkout},
		{"prev_address", `{"address":"checkout+1"}`, checkout},
		{"get_navigation_context", `{}`, `"name":"checkout"`},
		{"inspect_address_context", `{"address":"` + verify + `"}`, `"value":"verify_licence"`},
		{"analyze_function", `{"procedure":"verify_licence","detail":"complete"}`, `"value":"shop"`},
		{"inspect_native_api", `{"procedure":"main"}`, `"imports_called":["atoi"]`},
		{"batch_decompile", `{"addresses":["nonesuch","checkout"]}`, `"succeeded":1`},
		{"decompile_all", fmt.Sprintf(`{"output_directory":%q,"name":"check"}`, filepath.Join(t.TempDir(), "out")), `"written":1`},
		{"export_c", `{"procedures":["checkout"]}`, `computeShippingCost(`},
		{"get_call_graph", `{"address":"main"}`, `"name":"verify_licence"`},
		{"trace_call_path", `{"start":"main","goal":"verify_licence"}`, fmt.Sprintf(`"traversal_path":[%q,%q,%q]`, main, checkout, verify)},
		{"trace_feature", `{"query":"coupon has"}`, `"name":"complain"`},
		{"locate_feature", `{"query":"not valid"}`, `"callers":["checkout"]`},
		{"search_code", `{"pattern":"complain("}`, `"name":"checkout"`},
		{tool.ViewTool, `{"source":{"kind":"retained-evidence","evidence_id":"` + dossier + `"},"view":{"kind":"native","facet":"callers"}}`, `"name":"main"`},
		{"close_binary", `{}`, `null`},
		{"open_binary", fmt.Sprintf(`{"path":%q}`, b.stripped), `"format":"elf"`},
	}
	var tried []string
	for _, x := range cases {
		tried = append(tried, x.tool)
		text, failed := c.try(x.tool, "%s", x.arguments)
		reply := decode[map[string]any](t, text)
		answer, _ := json.Marshal([]any{reply["result"], reply["normalized_result"]}, json.Deterministic(true))
		if failed || !strings.Contains(string(answer), x.want) {
			t.Errorf("%s %s: no %s in %.600s", x.tool, x.arguments, x.want, text)
		}
	}
	for advertised, err := range c.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(tried, advertised.Name) {
			t.Errorf("%s has no case", advertised.Name)
		}
	}
}

func TestResourcesAndPromptsAreListedCleanly(t *testing.T) {
	c := connect(t, nil)
	if _, err := c.ListResources(t.Context(), nil); err != nil {
		t.Error(err)
	}
	if _, err := c.ListPrompts(t.Context(), nil); err != nil {
		t.Error(err)
	}
}

func TestViewPagesJoinIntoTheWhole(t *testing.T) {
	type page struct {
		Rows []struct {
			Record row `json:"record"`
		} `json:"rows"`
		Item struct {
			Text string `json:"text"`
		} `json:"item"`
		Next *tool.Next `json:"next"`
	}
	c := open(t, compile(t, fixture.GCC, hugeSwitch(600), "-O0").full)
	var rows []row
	for p := result[page](c, "list_strings", `{"detail":"summary"}`); p.Next != nil; {
		p = follow[page](c, p.Next)
		for _, r := range p.Rows {
			rows = append(rows, r.Record)
		}
	}
	if whole := result[[]row](c, "list_strings", `{}`); len(rows) < 600 || !slices.Equal(rows, whole) {
		t.Errorf("pages hold %d strings, the list %d", len(rows), len(whole))
	}
	var code strings.Builder
	for p := result[page](c, "analyze_function", `{"procedure":"dispatch"}`); p.Next != nil; {
		p = follow[page](c, p.Next)
		code.WriteString(p.Item.Text)
	}
	if whole := result[string](c, "procedure_pseudo_code", `{"procedure":"dispatch"}`); code.String() != whole {
		t.Errorf("pages hold %d bytes, the function %d", code.Len(), len(whole))
	}
}

func TestTheSameQuestionHasTheSameIDEverywhere(t *testing.T) {
	b := compile(t, fixture.GCC, shop)
	fresh := open(t, b.full).record("procedure_pseudo_code", `{"procedure":"checkout"}`).ID
	used := open(t, b.stripped)
	used.reply("open_binary", `{"path":%q,"keep_open":true}`, b.full)
	used.reply("search_code", `{"pattern":"puts"}`)
	if again := used.record("procedure_pseudo_code", `{"procedure":"checkout"}`).ID; again != fresh {
		t.Errorf("after other work the ID is %s, want %s", again, fresh)
	}
	wantIn(t, rea(t, "decompile", b.full, "checkout", "--json"), fresh)
}

func TestTargetsWithOneFileNameStayApart(t *testing.T) {
	b := compile(t, fixture.GCC, shop)
	c := open(t, b.full)
	c.reply("open_binary", `{"path":%q,"keep_open":true}`, b.stripped)
	var names []string
	for _, document := range result[[]string](c, "list_documents", `{}`) {
		names = append(names, result[string](c, "address_name", `{"address":%q,"document":%q}`, b.address("checkout"), document))
	}
	if want := []string{"checkout", "sub_" + b.address("checkout")[2:]}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
	c.reply("close_binary", `{}`)
	if e := c.failure("list_procedures", `{}`); e.Code != fault.TargetUnavailable {
		t.Errorf("after closing: %v", e)
	}
}

func TestLongWorkReportsProgressAndCanBeCancelled(t *testing.T) {
	path := fixture.Need(t, sqlite)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := connect(t, &mcp.ClientOptions{ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { cancel() }})
	params := &mcp.CallToolParams{Name: "search_code", Arguments: map[string]string{"path": path, "pattern": "never written"}}
	params.SetProgressToken("search")
	if _, err := c.CallTool(ctx, params); err == nil {
		t.Fatal("the call finished without reporting progress")
	}
	if rows := result[[]row](c, "search_procedures", `{"pattern":"sqlite3_step"}`); len(rows) == 0 {
		t.Error("the target did not survive the cancellation")
	}
}

func TestAScriptCanBePipedWithoutWaiting(t *testing.T) {
	path := compile(t, fixture.GCC, shop).stripped
	script := `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"open_binary","arguments":{"path":"` + path + `"}}}
{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"search_strings","arguments":{"pattern":"declined"}}}
{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"close_binary"}}`
	e := execute(t, script, "mcp")
	if e.status != 0 || strings.Count(e.stdout, "\n") != 4 || strings.Contains(e.stdout, "isError") {
		t.Errorf("%+v", e)
	}
	wantIn(t, e.stdout, "card was declined")
}
