package tool

import (
	"context"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/session"
)

type echoInput struct {
	Text  string   `json:"text"`
	Times int      `json:"times" default:"1" min:"1" max:"1000"`
	Mode  string   `json:"mode,omitzero" enum:"loud,soft"`
	Tags  []string `json:"tags,omitzero"`
}

type echoRow struct {
	N   int  `json:"n"`
	Odd bool `json:"odd"`
}

type echoed struct {
	Text string    `json:"text"`
	Rows []echoRow `json:"rows"`
}

func echo(budget Budget) (*Dispatcher, func(arguments string) (*evidence.Record, *fault.Error)) {
	var set Set
	t := Declare(&set, Spec[echoInput, echoed]{
		Info: Info{Name: "echo", Parts: []Part{
			{Kind: "page", Collection: "rows", Path: "rows", Keep: []string{"n"}, Filters: map[string]string{"odd": "odd"}},
			{Kind: "page", Collection: "text", Path: "text", Text: true},
			{Kind: "page", Collection: "absent", Path: "absent"},
		}},
		Run: func(_ context.Context, _ *Call, in echoInput) (echoed, error) {
			e := echoed{Text: strings.Repeat(in.Text, in.Times)}
			for n := range in.Times {
				e.Rows = append(e.Rows, echoRow{n, n%2 == 1})
			}
			return e, nil
		},
	})
	d := &Dispatcher{Catalog: NewCatalog("test", set), Session: session.New(), Budget: budget}
	return d, func(arguments string) (record *evidence.Record, _ *fault.Error) {
		var reply jsontext.Value
		outcome, err := d.Run(context.Background(), t, Request{Arguments: jsontext.Value(arguments)})
		if err == nil {
			reply, err = outcome.JSON()
		}
		if err == nil {
			record, err = evidence.Parse(reply)
		}
		if err != nil {
			return nil, fault.From(err)
		}
		return record, nil
	}
}

func TestEveryFaultInTheArgumentsIsReported(t *testing.T) {
	_, call := echo(Budget{})
	_, e := call(`{"txet":"a","times":0,"mode":"odd","tags":["a",1]}`)
	var got []string
	for _, issue := range e.Details.Issues {
		got = append(got, strings.Join(issue.Path, ".")+" "+string(issue.Reason))
	}
	want := "mode invalid_value, tags.1 invalid_type, times out_of_range, txet unknown_argument, text missing_argument"
	if strings.Join(got, ", ") != want || e.Recovery.Operation != "echo" || !strings.Contains(e.Message, "did you mean text?") {
		t.Errorf("got %v: %s", got, e.Message)
	}
}

func TestEquivalentArgumentsGiveOneRecord(t *testing.T) {
	_, call := echo(Budget{})
	plain, _ := call(`{"text":"a"}`)
	spelled, e := call(`{"mode":null,"times":1.0,"text":"\u0061"}`)
	if e != nil || plain.ID != spelled.ID {
		t.Errorf("got %v, %v", spelled, e)
	}
}

func TestTooManyInputElementsAreRefused(t *testing.T) {
	_, call := echo(Budget{InputElements: 4})
	if _, e := call(`{"text":"a","tags":["a","b"]}`); e != nil {
		t.Errorf("four elements: %v", e)
	}
	if _, e := call(`{"text":"a","tags":["a","b","c"]}`); e == nil || e.Details.Limits.MaxInputElements != 4 {
		t.Errorf("five elements: %v", e)
	}
}

func TestAnOversizedReplyIsRetainedAndOffersItsFirstPage(t *testing.T) {
	d, call := echo(Budget{ResponseBytes: 8000})
	_, e := call(`{"text":"a","times":1000}`)
	var next struct {
		Name      string `json:"name"`
		Arguments struct {
			Source Reference `json:"source"`
			View   View      `json:"view"`
		} `json:"arguments"`
	}
	if err := json.Unmarshal(e.Details.Limits.Continuation, &next); err != nil || e.Code != fault.ResourceConstraint || next.Name != ViewTool {
		t.Fatalf("%+v, %v", e, err)
	}
	parent, err := d.Session.Ledger.Get(next.Arguments.Source.ID)
	if err != nil {
		t.Fatal(err)
	}
	if page, err := (&Call{Dispatcher: d}).Project(parent, next.Arguments.View, true); err != nil || *page.Coverage.Total != 1000 || page.Next == nil {
		t.Errorf("%+v, %v", page, err)
	}
}

func TestViewsSelectFilterAndKeepCharactersWhole(t *testing.T) {
	d, call := echo(Budget{})
	parent, _ := call(`{"text":"a😀","times":4}`)
	for view, want := range map[string]string{
		`"collection":"rows","where":{"odd":[true]},"fields":[]`: `[{"n":1},{"n":3}] complete-within-view`,
		`"collection":"rows","where":{"odd":[]}`:                 `[] empty`,
		`"collection":"rows","offset":3,"limit":9`:               `[{"n":3,"odd":true}] page`,
		`"collection":"rows","offset":99`:                        `[] empty`,
		`"collection":"rows","where":{"even":[true]}`:            `no filter "even"`,
		`"collection":"text","limit":2`:                          `{"text":"a",`,
		`"collection":"text","offset":1,"limit":1`:               `{"text":"😀",`,
		`"collection":"text","offset":2`:                         `inside a surrogate pair`,
		`"collection":"absent"`:                                  `null unavailable`,
		`"collection":"other"`:                                   `no facet or collection "other"`,
	} {
		request, err := Decode[View]([]byte(`{"kind":"page",` + view + `}`))
		if err != nil {
			t.Fatal(err)
		}
		var got string
		if page, err := (&Call{Dispatcher: d}).Project(parent, request, false); err != nil {
			got = err.Error()
		} else {
			items, _ := evidence.Canonical(page.Payload["items"])
			got = string(items) + " " + page.Coverage.Status
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", view, got, want)
		}
	}
}
