package tool

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/evidence"
	"rea/internal/fixture"
	"rea/internal/session"
)

// randomValue returns JSON of about that many bytes, with what is awkward to cut: escapes, pairs, odd names and empty parts.
func randomValue(r *rand.Rand, size int) any {
	words := []string{"a", "é", "😀", "\n", "\"", "\x01", "/", "~0", "word ", "0"}
	text := func(size int) string {
		var b strings.Builder
		for b.Len() < size {
			b.WriteString(words[r.IntN(len(words))])
		}
		return b.String()
	}
	if size < 8 {
		return []any{nil, true, 1.5, "", []any{}, map[string]any{}}[r.IntN(6)]
	}
	list, object := []any{}, map[string]any{}
	switch r.IntN(3) {
	case 0:
		return text(size)
	case 1:
		for size > 0 {
			part := 1 + r.IntN(1+r.IntN(size))
			list, size = append(list, randomValue(r, part-2)), size-part
		}
		return list
	}
	for size > 0 {
		part := 1 + r.IntN(1+r.IntN(size))
		object[text(r.IntN(6))], size = randomValue(r, part-2), size-part
	}
	return object
}

// paged sends a result under a budget, follows its pages, and returns what they add up to.
func paged(t *testing.T, shape Shape, result jsontext.Value, tokens int) any {
	t.Helper()
	var set Set
	giver := Declare(&set, Spec[struct{}, jsontext.Value]{
		Info: Info{Name: "give", Shape: shape},
		Run:  func(context.Context, *Call, struct{}) (jsontext.Value, error) { return result, nil },
	})
	type viewInput struct {
		Source Reference `json:"source"`
		View   View      `json:"view"`
	}
	pager := Declare(&set, Spec[viewInput, *Page]{
		Info: Info{Name: ViewTool},
		Run: func(_ context.Context, c *Call, in viewInput) (*Page, error) {
			parent, err := c.Retained(in.Source.ID)
			if err != nil {
				return nil, err
			}
			return c.Page(parent, in.View, in.Source, 0)
		},
	})
	d := &Dispatcher{Catalog: NewCatalog("test", set), Session: session.New(), Budget: Budget{ReplyTokens: &tokens}}
	defer d.Session.End() //nolint:errcheck // It holds nothing on disk.
	var joined fixture.Joined
	for called, arguments := giver, jsontext.Value(nil); ; {
		outcome, err := d.Run(t.Context(), called, Request{Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		reply, err := outcome.Reply(t.Context())
		if err != nil || reply.size() > tokens*BytesPerToken {
			t.Fatalf("a reply of %d bytes, under a budget of %d tokens: %v", reply.size(), tokens, err)
		}
		record, err := evidence.Parse(reply.JSON)
		if err != nil {
			t.Fatal(err)
		}
		joined.Add(t, record.Result)
		page, err := Decode[Page](record.Result)
		if err != nil || page.Exhausted != (page.Next == nil) {
			t.Fatalf("%v in %s", err, record.Result)
		}
		if page.Exhausted {
			if held := d.Session.Ledger.Census().Records; shape != AsEvidence && held > 0 {
				t.Errorf("a reply that is no Evidence left %d records", held)
			}
			return joined.Member(resultMember)
		}
		called, arguments = pager, page.Next.Arguments
	}
}

func TestThePagesOfAnyResultFitAndAddUpToIt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		want, tokens := randomValue(r, 30_000), 1000+r.IntN(1000)
		if i%10 == 0 {
			want = []any{map[string]any{"0": []any{want}}}
		}
		encoded, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		if len(encoded) <= tokens*BytesPerToken {
			continue
		}
		if got := paged(t, []Shape{AsEvidence, Wrapped, Bare}[i%3], encoded, tokens); !reflect.DeepEqual(got, want) {
			t.Fatalf("value %d came back as another", i)
		}
	}
}

func FuzzPages(f *testing.F) {
	f.Add(`{"a":[1,"two",{"":null}],"b/~":"x\n\ud83d\ude00"}`, "/normalized_result/a", 1, 90)
	f.Fuzz(func(t *testing.T, text, path string, offset, room int) {
		result := jsontext.Value(text)
		if result.Canonicalize() != nil || offset < 0 {
			return
		}
		whole, err := newTree(&evidence.Record{Claim: evidence.Claim{Result: result}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for pages := 0; ; pages++ {
			_, next, err := whole.cut(path, offset, room%10_000)
			if err != nil && pages > 0 || pages > len(text) {
				t.Fatalf("page %d, at %s+%d: %v", pages, path, offset, err)
			}
			if next == nil {
				return
			}
			path, offset = next.path, next.offset
		}
	})
}

func TestOnlyAddressesWithoutAMembersNameAreBare(t *testing.T) {
	got := bareAddresses(jsontext.Value(`{"0x1":["0x20","0x20","0x3: ret","face",["0x40"]],"address":"0x5","rows":[{"at":"0x6"}]}`))
	if fmt.Sprint(got) != "[0x20 0x40]" || fmt.Sprint(bareAddresses(jsontext.Value(`"0x7"`))) != "[0x7]" {
		t.Errorf("got %v", got)
	}
}
