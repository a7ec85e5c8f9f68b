package playwright

import (
	"strings"
	"testing"

	"rea/internal/format/artifact/container"
	"rea/internal/live/capture/har"
	"rea/internal/live/capture/redact"
)

const events = `{"type":"context-options","version":8,"monotonicTime":100}
{"type":"before","callId":"call@1","startTime":110,"class":"Page","method":"keyboardType","params":{"text":"4711"}}
{"type":"log","callId":"call@1","message":"typing \"4711\""}
{"type":"event","method":"pageError","time":130,"params":{"error":{"error":{"message":"boom"}}}}
{"type":"resource-snapshot","snapshot":{"_monotonicTime":120,"request":{"method":"GET","url":"http://a.example/"}}}
{"type":"after","callId":"ca`

const stacks = `{"files":["a.js"],"stacks":[[1,[[0,7,1,"f"]]]]}`

func parse(t *testing.T, events, stacks string) (*Trace, error) {
	t.Helper()
	members := map[string]string{"trace.trace": events, "trace.stacks": stacks}
	return Parse(t.Context(), []Resource{{Path: "trace.trace"}, {Path: "trace.stacks"}}, har.Bodies{
		Attached: func(name string) []byte { return []byte(members[name]) }, Budget: container.NewBudget(container.Limits{}),
	}, redact.New(false))
}

func TestATraceThatWasCutShortKeepsItsStart(t *testing.T) {
	trace, err := parse(t, events, stacks)
	if err != nil {
		t.Fatal(err)
	}
	a := trace.Actions[0]
	if a.Status != "unfinished" || a.StartMS != 10 || a.Caller != "a.js:7" || len(a.Requests) != 1 || strings.Contains(string(a.Parameters)+a.Log[0], "4711") {
		t.Errorf("%+v", a)
	}
	if trace.Console[0].Text != "boom" || !strings.HasPrefix(trace.Diagnostics[0], "trace.trace:6 is left out") {
		t.Error(trace.Console, trace.Diagnostics)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(events, stacks)
	f.Fuzz(func(t *testing.T, events, stacks string) {
		if trace, err := parse(t, events, stacks); err == nil {
			redact.New(false).Sweep(trace)
		}
	})
}
