package locate

import (
	"strings"
	"testing"
)

func TestAQueryBecomesStems(t *testing.T) {
	for query, want := range map[string]string{
		"parsing parsed parser":           "pars",
		"parseHTTPHeader":                 "pars http head",
		"where is the licence validated?": "licenc valid",
		"validation_failed":               "valid fail",
		"keys":                            "key",
		"address class":                   "address class",
		"a b of the":                      "",
	} {
		if got := strings.Join(ParseQuery(query).stems, " "); got != want {
			t.Errorf("%q: %q, want %q", query, got, want)
		}
	}
}

func TestAPhraseIsFoundInAnyFile(t *testing.T) {
	for data, want := range map[string]Mention{
		"one\nSay Hello there\nthree":       {Offset: 8, Line: 2, Text: "Say Hello there"},
		"\x00\x01hello\x00":                 {Offset: 2, Text: "hello"},
		"\xff\xfeH\x00e\x00l\x00l\x00o\x00": {Offset: 2, Text: "hello"},
	} {
		if got := MentionIn("", []byte(data), "hello"); got == nil || *got != want {
			t.Errorf("%q: %+v, want %+v", data, got, want)
		}
	}
	if got := MentionIn("", []byte("hell"), "hello"); got != nil {
		t.Errorf("found %+v", got)
	}
}
