package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/evidence"
	"rea/internal/fixture"
	"rea/internal/tool"
)

type found struct {
	MatchedBy string `json:"matched_by"`
	Hits      []struct {
		Name     string     `json:"name"`
		Location string     `json:"location"`
		Reasons  []string   `json:"reasons"`
		Callers  []string   `json:"callers"`
		Code     string     `json:"code"`
		Folded   int        `json:"folded_lines"`
		Expand   *tool.Next `json:"expand"`
	} `json:"hits"`
	Advice string     `json:"advice"`
	Next   *tool.Next `json:"next"`
	Parent string     `json:"parent_evidence_id"`
}

func find(t *testing.T, path, query string, flags ...string) found {
	t.Helper()
	record := decode[evidence.Record](t, []byte(rea(t, append([]string{"find", path, query, "--json"}, flags...)...)))
	f := decode[found](t, record.Result)
	if len(f.Hits) == 0 {
		t.Fatalf("nothing found for %q: %s", query, record.Result)
	}
	return f
}

func TestFindShowsTheFunctionItsReasonCallerAndCode(t *testing.T) {
	parallel(t)
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.ARM64, fixture.MinGW, fixture.MachO, fixture.MachOARM64} {
		t.Run(with.Name, func(t *testing.T) {
			b := compile(t, with, shop)
			best := find(t, b.stripped, "is not valid").Hits[0]
			if best.Location != b.address("verify_licence") {
				t.Fatalf("found %s, want %s", best.Location, b.address("verify_licence"))
			}
			if len(best.Callers) != 1 || rea(t, "procedure-address", b.stripped, best.Callers[0]) != b.address("checkout")+"\n" {
				t.Errorf("callers are %v, want the function at %s", best.Callers, b.address("checkout"))
			}
			wantIn(t, best.Reasons[0], "licence key %d is not valid")
			wantIn(t, best.Code, best.Name+"(", `licence key %d is not valid\n"`)
		})
	}
}

func TestFindInAStrippedGoProgram(t *testing.T) {
	parallel(t)
	program := fixture.Go(t, `package main
//go:noinline
func warn(n int) { if n > 3 { println("the widget is overheating", n) } }
func main() { warn(5) }`, "linux", "amd64", "-ldflags=-s -w")
	best := find(t, program, "widget is overheating").Hits[0]
	if best.Name != "main.warn" || !slices.Equal(best.Callers, []string{"main.main"}) {
		t.Errorf("found %s, called by %v", best.Name, best.Callers)
	}
	wantIn(t, best.Code, "the widget is overheating")
}

func TestFindMarksTheMatchingLineOfGzip(t *testing.T) {
	parallel(t)
	text := rea(t, "find", fixture.Need(t, "gzip"), "not in gzip format")
	marked := func(line string) bool {
		return strings.HasPrefix(line, ">") && strings.Contains(line, "not in gzip format")
	}
	if !slices.ContainsFunc(strings.Split(text, "\n"), marked) {
		t.Errorf("no marked line in:\n%s", text)
	}
	wantIn(t, text, "why", "called by")
}

func TestFindRanksEachKindOfClue(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	for _, c := range []struct{ why, path, query, function, by string }{
		{"a message as printed", b.stripped, "shop: licence key 12345 is not valid", "verify_licence", "phrase"},
		{"more words than a string has", b.stripped, "why out of stock warnings appear", "complain", "words"},
		{"other case and spacing", b.stripped, "LICENCE   KEY", "verify_licence", "phrase"},
		{"a string in a table", b.stripped, "card was declined", "complain", "phrase"},
		{"an import", b.stripped, "atoi", "main", "phrase"},
		{"words of a message", b.stripped, "where is the licence validated?", "verify_licence", "words"},
		{"a message before a help text", b.stripped, "expired coupons", "complain", "words"},
		{"a name as a phrase", b.full, "shipping cost", "computeShippingCost", "phrase"},
		{"words of a name", b.full, "cost computation", "computeShippingCost", "words"},
	} {
		if f := find(t, c.path, c.query); f.Hits[0].Location != b.address(c.function) || f.MatchedBy != c.by {
			t.Errorf("%s: %q gave %s by %s (%v), want %s", c.why, c.query, f.Hits[0].Name, f.MatchedBy, f.Hits[0].Reasons, c.function)
		}
	}
	wantIn(t, rea(t, "find", b.stripped, "xylophone quartet"), "No function was found", "rea search-code")
}

func TestFindPagesThroughItsRanking(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	c := connect(t, nil)
	first := result[found](c, "locate_feature", `{"path":%q,"query":"licence","limit":1}`, b.stripped)
	second := follow[found](c, first.Next)
	if got := []string{first.Hits[0].Location, second.Hits[0].Location}; !slices.Equal(got, []string{b.address("verify_licence"), b.address("usage")}) {
		t.Errorf("pages gave %v", got)
	}
	if second.Next != nil || second.Parent != first.Parent {
		t.Errorf("the last page has next %v and parent %s, want none and %s", second.Next, second.Parent, first.Parent)
	}
	view := c.reply(tool.ViewTool, `{"source":{"kind":"retained-evidence","evidence_id":%q},"view":{"kind":"page","collection":"hits"}}`, first.Parent)
	wantIn(t, string(view), b.address("usage"), b.address("verify_licence"))
}

func hugeSwitch(cases int) string {
	var source strings.Builder
	source.WriteString("int puts(const char *); volatile int sink;\n__attribute__((noinline)) void dispatch(int op) {\nswitch (op) {\n")
	for i := range cases {
		fmt.Fprintf(&source, "case %d: puts(\"opcode %d ran\"); sink = %d; break;\n", i, i, i*7)
	}
	return source.String() + "} }\nint main(int argc, char **argv) { dispatch(argc); return 0; }\n"
}

func TestAHugeFunctionIsReadWithinABudget(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, hugeSwitch(5000), "-O0")
	c := open(t, b.stripped)
	whole := result[string](c, "procedure_pseudo_code", `{"procedure":%q}`, b.address("dispatch"))

	t.Run("the default reply fits and holds the match", func(t *testing.T) {
		reply := c.reply("locate_feature", `{"query":"opcode 3210 ran"}`)
		hit := decode[found](t, decode[evidence.Record](t, reply).Result).Hits[0]
		if len(reply) > 8000*tool.BytesPerToken || hit.Folded == 0 {
			t.Errorf("the reply has %d bytes and folds %d lines", len(reply), hit.Folded)
		}
		wantIn(t, hit.Code, "opcode 3210 ran", hit.Name+"(", "folded")
	})
	t.Run("a larger budget gives all of it", func(t *testing.T) {
		if hit := result[found](c, "locate_feature", `{"query":"opcode 3210 ran","max_tokens":2000000}`).Hits[0]; hit.Code != whole || hit.Expand != nil {
			t.Errorf("got %d bytes of %d", len(hit.Code), len(whole))
		}
	})
	t.Run("expanded pages join into the whole", func(t *testing.T) {
		var joined strings.Builder
		for next := result[found](c, "locate_feature", `{"query":"opcode 3210 ran"}`).Hits[0].Expand; next != nil; {
			reply := c.reply(next.Name, "%s", next.Arguments)
			if len(reply) > 8000*tool.BytesPerToken {
				t.Fatalf("a page has %d bytes", len(reply))
			}
			page, trailer, more := strings.Cut(decode[string](t, decode[evidence.Record](t, reply).Result), "/* ... lines ")
			if joined.WriteString(page); !more {
				break
			}
			next.Arguments = []byte(trailer[strings.Index(trailer, "{") : strings.LastIndex(trailer, "}")+1])
		}
		if joined.String() != whole {
			t.Errorf("the pages hold %d bytes, the function %d", joined.Len(), len(whole))
		}
	})
}

type codeSearch struct {
	Matches []struct {
		Location string `json:"location"`
		Line     int    `json:"line"`
		Text     string `json:"text"`
	} `json:"matches"`
	Complete bool       `json:"complete"`
	Stopped  string     `json:"stopped_by"`
	Cursor   string     `json:"next_cursor"`
	Next     *tool.Next `json:"next"`
}

func TestCodeSearchResumesWithoutLosingOrRepeatingLines(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, hugeSwitch(300), "-O0")
	for stop, arguments := range map[string]string{"budget": `"max_tokens":1000`, "deadline": `"timeout_ms":1,"max_tokens":100000`} {
		c := connect(t, nil)
		page := result[codeSearch](c, "search_code", `{"path":%q,"pattern":"opcode \\d+ ran","mode":"regex",%s}`, b.stripped, arguments)
		if page.Stopped != stop {
			t.Errorf("stopped by %q, want %q", page.Stopped, stop)
		}
		if e := c.failure("search_code", `{"pattern":"other","cursor":%q}`, page.Cursor); e.Details.Issues[0].Path[0] != "cursor" {
			t.Errorf("a foreign cursor gave %v", e)
		}
		joined := page.Matches
		for !page.Complete {
			page = follow[codeSearch](c, page.Next)
			joined = append(joined, page.Matches...)
		}
		whole := result[codeSearch](c, "search_code", `{"pattern":"opcode \\d+ ran","mode":"regex","max_tokens":100000}`)
		if len(joined) != 300 || !slices.Equal(joined, whole.Matches) {
			t.Errorf("%s: pages hold %d lines, one call %d, the source 300", stop, len(joined), len(whole.Matches))
		}
	}
}

func TestXrefsLooksThroughALibrarysOwnStubs(t *testing.T) {
	parallel(t)
	library := fixture.GCC.Compile(t, `int inner(int n) { return n * 3; } int outer(int n) { return inner(n) + 1; }`, "-O1", "-shared", "-fPIC")
	wantIn(t, rea(t, "xrefs", library, "inner"), "outer+")
}
