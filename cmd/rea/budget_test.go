package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/evidence"
	"rea/internal/fixture"
	"rea/internal/tool"
)

// An agent is a client that shows only so much of a reply.
type agent struct {
	*mcp.ClientSession
	t                *testing.T
	tokens           int
	called           map[string]bool
	oversized, pages int
}

func newAgent(t *testing.T, name string, tokens int) *agent {
	t.Helper()
	c := attachAs(t, name, nil, &mcp.CommandTransport{Command: reaCommand(t, "mcp")})
	return &agent{ClientSession: c.ClientSession, t: t, tokens: tokens, called: map[string]bool{}}
}

// send makes one call, and returns the blocks of its reply, which must fit together.
func (a *agent) send(name, arguments string, args ...any) (blocks []string, failed bool) {
	a.t.Helper()
	reply, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: name, Arguments: jsontext.Value(fmt.Sprintf(arguments, args...))})
	if err != nil {
		a.t.Fatalf("%s: %v", name, err)
	}
	for _, content := range reply.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			blocks = append(blocks, text.Text)
		}
	}
	if size := len(strings.Join(blocks, "")); size > a.tokens*tool.BytesPerToken {
		a.t.Errorf("%s: the reply has %d tokens", name, size/tool.BytesPerToken)
	}
	a.called[name] = true
	return blocks, reply.IsError
}

// An answer is a whole result, however many replies it took.
type answer struct {
	id     string // of the complete record, if it is Evidence
	result jsontext.Value
	names  string
}

type sentPage struct {
	Kind        string     `json:"kind"`
	Parent      string     `json:"parent_evidence_id"`
	ResultBytes int        `json:"result_bytes"`
	Exhausted   bool       `json:"exhausted"`
	Next        *tool.Next `json:"next"`
}

// whole calls a tool, and follows the pages of a result that is too large for one reply.
func (a *agent) whole(name, arguments string, args ...any) (got answer) {
	t := a.t
	t.Helper()
	var joined fixture.Joined
	for {
		blocks, failed := a.send(name, arguments, args...)
		if failed {
			t.Fatalf("%s: %s", name, blocks[0])
		}
		got.names += strings.Join(blocks[1:], "")
		record, err := evidence.Parse([]byte(blocks[0]))
		if err != nil {
			got.result = decode[map[string]jsontext.Value](t, []byte(blocks[0]))["result"]
			return got
		}
		got.id, got.result = record.ID, record.Result
		if record.Operation != tool.ViewTool {
			return got
		}
		page := decode[sentPage](t, record.Result)
		got.id = page.Parent
		if page.Kind != tool.ResultKind {
			return got
		}
		a.pages++
		joined.Add(t, record.Result)
		if page.Exhausted {
			a.oversized++
			if got.result, err = evidence.Canonical(joined.Member("normalized_result")); err != nil || len(got.result) != page.ResultBytes {
				t.Fatalf("the pages add up to %d of %d bytes: %v", len(got.result), page.ResultBytes, err)
			}
			return got
		}
		name, arguments, args = page.Next.Name, "%s", []any{page.Next.Arguments}
	}
}

func TestPagesAddUpToWhatOtherCallersGetAtOnce(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, hugeSwitch(600), "-O0").full
	unbudgeted := open(t, path)
	fixture.Setenv(t, tool.ReplyTokensVariable, "1000")
	a := newAgent(t, "test", 1000)
	a.whole("open_binary", `{"path":%q}`, path)
	for name, arguments := range map[string]string{
		"list_strings": `{}`, "procedure_pseudo_code": `{"procedure":"main"}`, "xrefs": `{"address":"puts"}`,
		"analyze_function": `{"procedure":"main","detail":"complete"}`, "export_c": `{"procedures":["main"],"detail":"complete"}`,
	} {
		got, want := a.whole(name, "%s", arguments), unbudgeted.record(name, "%s", arguments)
		if got.id != want.ID || string(got.result) != string(want.Result) {
			t.Errorf("%s gave %s in pages, and %s at once", name, got.id, want.ID)
		}
	}
	if a.oversized < 4 {
		t.Errorf("only %d results were paged", a.oversized)
	}
}

func TestAViewShrinksToTheBudgetUnlessTheCallAsksForMore(t *testing.T) {
	parallel(t)
	fixture.Setenv(t, tool.ReplyTokensVariable, "1500")
	a := newAgent(t, "test", 1500)
	list := a.whole("list_strings", `{"path":%q}`, compile(t, fixture.GCC, hugeSwitch(600), "-O0").full)
	source := retained(list.id)
	blocks, _ := a.send("list_strings", `{}`)
	firstPage := decode[evidence.Record](t, []byte(blocks[0])).ID
	if viewed := a.whole(tool.ViewTool, `{"source":%s,"view":{"kind":"summary"}}`, retained(firstPage)); viewed.id != list.id {
		t.Errorf("a view of the first page is of %s", viewed.id)
	}
	rows := 0
	for next := (&tool.Next{Name: tool.ViewTool, Arguments: jsontext.Value(`{"source":` + source + `,"view":{"kind":"native-inventory","limit":500}}`)}); next != nil; {
		page := decode[struct {
			Rows []any      `json:"rows"`
			Next *tool.Next `json:"next"`
		}](t, a.whole(next.Name, "%s", next.Arguments).result)
		rows, next = rows+len(page.Rows), page.Next
	}
	if want := len(decode[[]any](t, list.result)); rows != want {
		t.Errorf("the view gave %d of %d rows", rows, want)
	}
	if blocks, _ := a.send("locate_feature", `{"query":"case"}`); !strings.Contains(blocks[0], `"operation":"locate_feature"`) {
		t.Errorf("find did not fold its own reply: %.300s", blocks[0])
	}
	a.tokens = 6000
	if blocks, _ := a.send(tool.ViewTool, `{"source":%s,"view":{"kind":"result"},"max_tokens":6000}`, source); len(blocks[0]) < 5000*tool.BytesPerToken {
		t.Errorf("a call that asked for 6000 tokens got %d bytes", len(blocks[0]))
	}
}

func TestAnErrorFitsTheBudgetToo(t *testing.T) {
	parallel(t)
	fixture.Setenv(t, tool.ReplyTokensVariable, "1000")
	a := newAgent(t, "test", 1000)
	long := "/" + strings.Repeat("nowhere/", 1000)
	blocks, failed := a.send("open_binary", `{"path":%q}`, long)
	next := decode[struct {
		Error struct {
			Details struct {
				Limits struct {
					Continuation tool.Next `json:"continuation"`
				} `json:"reported_limits"`
			} `json:"details"`
		} `json:"error"`
	}](t, []byte(blocks[0])).Error.Details.Limits.Continuation
	if !failed || !strings.Contains(string(a.whole(next.Name, "%s", next.Arguments).result), strings.TrimSuffix(long, "/")) {
		t.Errorf("the whole error cannot be read: %s", blocks[0])
	}
}

func TestAKnownClientGetsPagesAndNamesWithoutAnySetting(t *testing.T) {
	parallel(t)
	fixture.Setenv(t, "REA_MCP_TOOL_FAMILIES", "direct")
	advertiseSchemas(t)
	b := compile(t, fixture.GCC, shop)
	a := newAgent(t, "codex-mcp-client", 10_000)
	callers := a.whole("procedure_callers", `{"path":%q,"procedure":"verify_licence"}`, b.full)
	wantIn(t, callers.names+a.whole("xrefs", `{"address":"complain"}`).names, b.address("checkout")+" checkout\n", " checkout+0x")
	if plain := connect(t, nil).record("procedure_callers", `{"path":%q,"procedure":"verify_licence"}`, b.full); plain.ID != callers.id {
		t.Error("the names changed the record")
	}
	a.whole("list_strings", `{"path":%q}`, compile(t, fixture.GCC, hugeSwitch(600), "-O0").full)
	blocks, _ := a.send("list_strings", `{}`)
	for advertised, err := range a.Tools(t.Context(), nil) {
		if err == nil && advertised.Name == "list_strings" {
			err = conforms(decode[any](t, []byte(blocks[0])), advertised.OutputSchema)
		}
		if err != nil || a.oversized != 1 {
			t.Fatalf("%d results were paged: %v", a.oversized, err)
		}
	}

	fixture.Setenv(t, tool.ReplyTokensVariable, "0")
	if blocks, _ := newAgent(t, "codex-mcp-client", 10_000).send("xrefs", `{"path":%q,"address":"complain"}`, b.full); len(blocks) != 1 {
		t.Errorf("without a budget, the reply has %d blocks", len(blocks))
	}
}
