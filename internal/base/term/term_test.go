package term

import "testing"

func TestEscapeSpellsOutWhatSteersATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 語":     "plain é 語",
		"\x1b[2J\r\n":   `\x1b[2J\r\n`,
		"\xff\x7f":      `\xff\x7f`,
		"a\u009b\u202e": `a\u009b\u202e`,
	} {
		if got := Escape(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if got := string(EscapeJSON([]byte("\"é\u009b\""))); got != `"é\u009b"` {
		t.Errorf("JSON: got %s", got)
	}
}

func TestValueShowsFlatListsAsTables(t *testing.T) {
	type row struct {
		Name string `json:"name"`
		Size *int   `json:"size"`
	}
	var p Printer
	p.Value(struct {
		Kind  string `json:"kind"`
		Empty []row  `json:"empty"`
		Rows  []row  `json:"rows"`
	}{Kind: "a\x1b", Rows: []row{{"x", nil}, {"longer", new(12)}}})
	if got, want := string(p.Bytes()), "kind: a\\x1b\nrows:\n  name    size\n  x\n  longer  12\n"; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
