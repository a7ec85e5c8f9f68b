package mcpserver

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/session"
	"rea/internal/tool"
)

const greeting = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

func call(id, name string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"method":"tools/call","params":{"name":%q}}`, id, name)
}

// exchange sends the lines and ends the input at once. It returns the replies by their ID as JSON.
func exchange(t *testing.T, lines ...string) map[string]string {
	t.Helper()
	var set tool.Set
	state := "unset"
	declare := func(name string, effects tool.Effects, run func(context.Context) string) {
		tool.Declare(&set, tool.Spec[struct{}, string]{
			Info: tool.Info{Name: name, Shape: tool.Wrapped, Effects: effects, Final: name == "final"},
			Run:  func(ctx context.Context, _ *tool.Call, _ struct{}) (string, error) { return run(ctx), nil },
		})
	}
	declare("get", 0, func(context.Context) string { return state })
	change := func(context.Context) string {
		time.Sleep(20 * time.Millisecond)
		state = "changed"
		return state
	}
	declare("set", tool.ChangesSession, change)
	declare("slow", 0, change)
	declare("final", 0, func(context.Context) string { return state })
	declare("block", tool.ChangesSession, func(ctx context.Context) string { <-ctx.Done(); return "" })
	declare("crash", 0, func(context.Context) string { panic("broken tool") })
	declare("hang", 0, func(ctx context.Context) string { <-ctx.Done(); return "" })

	var out strings.Builder
	dispatcher := &tool.Dispatcher{Catalog: tool.NewCatalog("test", set), Session: session.New()}
	if err := ServeStdio(t.Context(), dispatcher, strings.NewReader(greeting+strings.Join(lines, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	replies := map[string]string{}
	for line := range strings.Lines(out.String()) {
		var reply struct {
			ID jsontext.Value `json:"id"`
		}
		if err := json.Unmarshal([]byte(line), &reply); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		replies[string(reply.ID)] += line
	}
	return replies
}

func expect(t *testing.T, replies, want map[string]string) {
	t.Helper()
	for id, part := range want {
		if !strings.Contains(replies[id], part) {
			t.Errorf("reply %s is %q, want %s in it", id, replies[id], part)
		}
	}
}

func TestRepliesCarryTheRequestsOwnID(t *testing.T) {
	expect(t, exchange(t, call("42", "get"), call(`"abc"`, "get"), call("0", "get")),
		map[string]string{"42": `"type":"text"`, `"abc"`: `"structuredContent":{"result":"unset"}`, "0": `"untrusted_content":true`})
}

func TestTheServerOutlivesBadLinesAndAPanic(t *testing.T) {
	oversized := `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"x":"` + strings.Repeat("x", maxLineBytes) + `"}}`
	expect(t, exchange(t, "{nonsense", "", oversized, `{"id":2}`, call("3", "crash"), call("4", "nonesuch"), `{"jsonrpc":"2.0","id":5,"method":"tools/call"}`, call("6", "get")),
		map[string]string{"": "-32700", "1": "at most", "2": "-32600", "3": "broken tool", "4": "-32602", "5": `"error"`, "6": "unset"})
}

func TestACallWaitsForAnEarlierChangeButNotForOtherWork(t *testing.T) {
	cancel := `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`
	expect(t, exchange(t, call("1", "hang"), call("2", "set"), call("3", "get"), cancel), map[string]string{"3": "changed"})
}

func TestAFinalCallWaitsForEarlierWork(t *testing.T) {
	expect(t, exchange(t, call("1", "slow"), call("2", "final")), map[string]string{"2": "changed"})
}

func TestACancellationPassesCallsThatWait(t *testing.T) {
	cancel := `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`
	replies := exchange(t, call("1", "block"), call("2", "set"), call("3", "get"), fmt.Sprintf(cancel, 2), fmt.Sprintf(cancel, 1))
	expect(t, replies, map[string]string{"3": "unset"})
}
