package redact

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// fuzzParser checks that a parser takes any text, and that what it finds lies within that text.
func fuzzParser(f *testing.F, parse func(finder, string) []span) {
	f.Helper()
	for _, b := range structured {
		f.Add(strings.ReplaceAll(b.text, "¤", "blue walrus"))
	}
	for _, form := range hidden {
		f.Add(strings.ReplaceAll(form, "¤", "k7Qz91mXv0Lp4d"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range parse(New(false).finder(), text) {
			if s.start < 0 || s.start >= s.end || s.end > len(text) {
				t.Errorf("%+v is outside %q", s, text)
			}
		}
	})
}

func FuzzMarkup(f *testing.F)      { fuzzParser(f, finder.markup) }
func FuzzForm(f *testing.F)        { fuzzParser(f, finder.form) }
func FuzzURL(f *testing.F)         { fuzzParser(f, finder.url) }
func FuzzYAML(f *testing.F)        { fuzzParser(f, finder.yaml) }
func FuzzEventStream(f *testing.F) { fuzzParser(f, finder.eventStream) }
func FuzzCookies(f *testing.F)     { fuzzParser(f, finder.cookies) }
func FuzzGraphQL(f *testing.F)     { fuzzParser(f, finder.graphQL) }
func FuzzTable(f *testing.F)       { fuzzParser(f, finder.table) }
func FuzzScan(f *testing.F)        { fuzzParser(f, finder.scan) }

func FuzzMultipart(f *testing.F) {
	fuzzParser(f, func(f finder, text string) []span { return f.multipart(text, "--x") })
}

func FuzzArgument(f *testing.F) {
	fuzzParser(f, func(f finder, text string) []span { return f.argument("--user", text) })
}

func FuzzShell(f *testing.F) {
	f.Add(`zip -P 'a b' x; mysql -p"$A" | 7z -p''`)
	fuzzParser(f, func(f finder, text string) []span { return f.argument("-c", text) })
}

func FuzzSweep(f *testing.F) {
	for _, b := range structured {
		f.Add(strings.ReplaceAll(b.text, "¤", "k7Qz91mXv0Lp4d"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		value := struct {
			Text    string
			Code    string `redact:"code"`
			JSON    jsontext.Value
			Headers []Header
		}{text, text, jsontext.Value(text), []Header{{"Authorization", text}, {"Sec-WebSocket-Protocol", text}}}
		New(false).Sweep(&value)
		if jsontext.Value(text).IsValid() && !value.JSON.IsValid() {
			t.Errorf("%s became %s", text, value.JSON)
		}
	})
}

// FuzzKnown checks that a known secret is hidden whatever surrounds it.
func FuzzKnown(f *testing.F) {
	f.Add("a%2", "\x1b[0m\\u00e9&amp;NzQ2", "k7Qz91mXv0Lp4d")
	f.Fuzz(func(t *testing.T, before, after, secret string) {
		r, text := New(false), before+"Zq8fake"+secret+after
		r.Hunt("Zq8fake" + secret)
		edits := r.Edits(text, r.Discover(text, func() []byte { return nil }))
		if got := r.Known(text); strings.Contains(got, "Zq8fake"+secret) || edits == nil {
			t.Errorf("%q became %q", text, got)
		}
	})
}

// BenchmarkSweep has each kind of text at two sizes. The rates are alike if the time is linear.
func BenchmarkSweep(b *testing.B) {
	for name, piece := range map[string]string{
		"tokens":    `{"id":%d,"access_token":"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIx%[1]dIn0.c2ln%[1]d","note":"caf\u00e9 with a view"}` + "\n",
		"page":      `<div class="row"><a href="/items/%d?ref=home&amp;p=2">An item of the list</a></div>`,
		"names":     "key=key:%d=token ",
		"passwords": "password=a%d;",
		"brackets":  `[["%d",{"`,
		"cookies":   "Cookie: a,b,%d,",
		"quotes":    `key:"\"%d`,
		"tags":      "<a%d x='",
		"yaml":      "k%d: [a, b]\n",
		"keys":      "-----BEGIN PRIVATE KEY-----%d\"",
		"base64":    "eyJ%d+",
		"paths":     " /a/%d?x=//",
	} {
		for _, count := range []int{10_000, 80_000} {
			var text strings.Builder
			for i := range count {
				fmt.Fprintf(&text, piece, i)
			}
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(text.Len()))
				for b.Loop() {
					New(false).Sweep(&body{text: text.String()})
				}
			})
		}
	}
}
