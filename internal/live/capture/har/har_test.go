package har

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rea/internal/format/artifact/container"
	"rea/internal/live/capture"
)

const sample = `{"log": {"version": 1.2, "entries": [
	{"request": {"method": "post", "url": "https://a.example/x", "cookies": [{"name": "n", "value": 7}],
		"postData": {"params": [{"name": "q", "value": "a b"}]}},
	 "response": {"status": "201", "content": {"encoding": "base64", "text": "eyJhIjoxfQ=="}},
	 "_initiator": {"stack": {"callFrames": [{"functionName": "f", "url": "a.js", "lineNumber": 0, "columnNumber": 4}]}}},
	{"request": {"method": "GET", "url": "https://a.example/y", "headers": 3}},
	{"request": {"method": "GET", "url": "wss://a.example/z"}, "response": {"content": {"size": 9}},
	 "_initiator": "script", "_webSocketMessages": [{"type": "send", "opcode": 1, "data": "[\ud83d]"}]}
]}}`

func bodies() Bodies { return Bodies{Budget: container.NewBudget(container.Limits{})} }

func TestWritersHabitsAreAccepted(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), wide} {
		a, err := Parse(t.Context(), []byte(text), bodies())
		if err != nil || len(a.Requests) != 2 {
			t.Fatal(a, err)
		}
		x, socket := a.Requests[0], a.Requests[1]
		if x.Method != "POST" || x.Status != 201 || x.RequestBody.Text != "q=a+b" || x.ResponseBody.Text != `{"a":1}` ||
			capture.Header(x.RequestHeaders, "cookie") != "n=7" || x.Initiator != "f (a.js:1:5)" {
			t.Errorf("%+v", x)
		}
		if socket.Index != 2 || socket.ResponseBody.State != capture.NotRecorded || socket.Messages[0].Direction != "sent" {
			t.Errorf("%+v", socket)
		}
		if a.Problems[0] != "/log/entries/1 is left out: /request/headers has the wrong type." {
			t.Error(a.Problems)
		}
	}
}

func TestWhatIsNoArchiveIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		sample[:60]: "line 2", `{"openapi": "3.0.0"}`: "no log.entries", `[]`: "not an object", `{"log":{"entries":` + strings.Repeat("[", 1e6): "depth",
	} {
		if _, err := Parse(t.Context(), []byte(text), bodies()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		if a, err := Parse(t.Context(), data, bodies()); err == nil {
			capture.NewState(a.Requests)
		}
	})
}
