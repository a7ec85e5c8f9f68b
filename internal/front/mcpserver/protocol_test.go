package mcpserver

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"rea/internal/analysis"
	"rea/internal/session"
	"rea/internal/tool"
)

// waiter has a tool that reports progress and runs until it is cancelled, and one that returns its client's budget.
func waiter() *tool.Dispatcher {
	var set tool.Set
	tool.Declare(&set, tool.Spec[struct{}, string]{
		Info: tool.Info{Name: "wait", Shape: tool.Wrapped},
		Run: func(ctx context.Context, _ *tool.Call, _ struct{}) (string, error) {
			analysis.Progress(ctx, "started")
			<-ctx.Done()
			return "", ctx.Err()
		},
	})
	tool.Declare(&set, tool.Spec[struct{}, int]{
		Info: tool.Info{Name: "budget", Shape: tool.Wrapped},
		Run:  func(_ context.Context, c *tool.Call, _ struct{}) (int, error) { return c.Client.ReplyTokens, nil },
	})
	return &tool.Dispatcher{Catalog: tool.NewCatalog("test", set), Session: session.New()}
}

const (
	waitCall   = `{"jsonrpc":"2.0","id":"slow","method":"tools/call","params":{"name":"wait","_meta":{"progressToken":1}}}`
	cancelWait = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"slow"}}`
	pingCall   = `{"jsonrpc":"2.0","id":"quick","method":"ping"}`
)

func hello(revision, name string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":%q,"capabilities":{},"clientInfo":{"name":%q,"version":"1"}}}`, revision, name)
}

func sessionlessCall(revision, name string) string {
	const key = "io.modelcontextprotocol/"
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"budget","_meta":{"%[1]sprotocolVersion":%[2]q,"%[1]sclientCapabilities":{},"%[1]sclientInfo":{"name":%[3]q,"version":"1"}}}}`, key, revision, name)
}

func want(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "no "); strings.Contains(text, absent) == negated {
			t.Errorf("want %s in %q", part, text)
		}
	}
}

// A conversation is with a server on a pipe.
type conversation struct {
	in  io.WriteCloser
	out *bufio.Reader
}

func converse(t *testing.T) conversation {
	requests, in := io.Pipe()
	out, replies := io.Pipe()
	go func() { replies.CloseWithError(ServeStdio(t.Context(), waiter(), requests, replies)) }()
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	return conversation{in, bufio.NewReader(out)}
}

// ask sends a line and returns the next that comes back.
func (c conversation) ask(line string) string {
	fmt.Fprintln(c.in, line)
	reply, _ := c.out.ReadString('\n')
	return reply
}

// end sends a last line, and returns all that the server still says.
func (c conversation) end(line string) string {
	fmt.Fprintln(c.in, line)
	_ = c.in.Close()
	rest, _ := io.ReadAll(c.out)
	return string(rest)
}

func TestACancelledCallIsNotAnswered(t *testing.T) {
	c := converse(t)
	c.ask(hello("2025-11-25", "test"))
	want(t, c.ask(waitCall), "started")
	want(t, c.ask(waitCall), "still running", `no "id"`)
	if rest := c.end(cancelWait); rest != "" {
		t.Errorf("it sent %s", rest)
	}
}

func TestBatchesBelongToOneRevision(t *testing.T) {
	c := converse(t)
	c.ask(hello("2025-06-18", "test"))
	want(t, c.ask("["+pingCall+"]"), "-32600", `no "id"`)

	c = converse(t)
	c.ask(hello("2025-03-26", "test"))
	var replies []struct {
		ID any `json:"id"`
	}
	line := c.ask("[" + pingCall + `,1,{"jsonrpc":"2.0","method":"notifications/initialized"},` + call("5", "budget") + "]")
	if err := json.Unmarshal([]byte(line), &replies); err != nil || len(replies) != 3 {
		t.Errorf("%v: %s", err, line)
	}
	want(t, line, `"id":"quick"`, `"id":5`, "-32600", "no null")
	want(t, c.ask("[]"), "-32600", "no [")
	want(t, c.ask("["+waitCall+","+pingCall+"]"), "started")
	if rest := c.end("[" + cancelWait + "]"); rest != `[{"jsonrpc":"2.0","id":"quick","result":{}}]`+"\n" {
		t.Errorf("after a cancellation: %s", rest)
	}
}

func TestAKnownClientHasABudgetUnderEveryRevision(t *testing.T) {
	c := converse(t)
	c.ask(hello("2025-11-25", "gemini-cli-mcp-client"))
	want(t, c.ask(call("1", "budget")), `{"result":8000}`)

	c = converse(t)
	want(t, c.ask(sessionlessCall("2026-07-28", "my-script")), `{"result":0}`)
	want(t, c.ask(sessionlessCall("2026-07-28", "claude-code")), `{"result":10000}`)
	want(t, c.ask(sessionlessCall("2024-01-01", "claude-code")), "-32022", `"id":7`)

	want(t, rest(serve(t).post(sessionlessCall("2026-07-28", "codex-mcp-client"), "Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call", "Mcp-Name", "budget")), `{"result":8000}`)
}

// A site is a server on a loopback port of its own choice.
type site struct {
	t   *testing.T
	URL string `json:"url"`
}

func serve(t *testing.T) site {
	t.Setenv("REA_MCP_TOKEN", "")
	log, announce := io.Pipe()
	go func() {
		announce.CloseWithError(ServeHTTP(t.Context(), waiter(), HTTPOptions{Host: "127.0.0.1", Port: "0"}, announce))
	}()
	s := site{t: t}
	line, _ := bufio.NewReader(log).ReadBytes('\n')
	if err := json.Unmarshal(line, &s); err != nil {
		t.Fatal(err)
	}
	return s
}

// post returns once the reply has begun. Headers are names and values in turn.
func (s site) post(body string, headers ...string) *http.Response {
	request, _ := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.URL, strings.NewReader(body))
	headers = append(headers, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func rest(response *http.Response) string {
	body, _ := io.ReadAll(response.Body)
	return response.Status + "\n" + string(body)
}

func TestACancelledCallIsNotAnsweredOverHTTP(t *testing.T) {
	s := serve(t)
	id := s.post(hello("2025-03-26", "test")).Header.Get(sessionHeader)
	for body, others := range map[string]string{waitCall: `no "id"`, "[" + waitCall + "," + pingCall + "]": `"id":"quick"`} {
		running := s.post(body, sessionHeader, id)
		want(t, rest(s.post(cancelWait, sessionHeader, id)), "202")
		want(t, rest(running), `no "slow"`, others)
	}
}

func TestAnUnknownRevisionIsToldTheKnownOnes(t *testing.T) {
	s := serve(t)
	id := s.post(hello("2025-11-25", "test")).Header.Get(sessionHeader)
	for _, revision := range []string{"1999-01-01", "2025-12-01", "2099-01-01", "draft"} {
		for _, session := range []string{"", id} {
			reply := rest(s.post(sessionlessCall(revision, "test"), "Mcp-Protocol-Version", revision, sessionHeader, session))
			want(t, reply, "400 Bad", "-32022", `"id":7`, `"supported":["2026-07-28",`, `"requested":"`+revision)
		}
	}
	want(t, rest(s.post(pingCall, sessionHeader, "ended")), "404", `"id":"quick"`)
	want(t, rest(s.post("{")), "400", `no "id"`)
}
