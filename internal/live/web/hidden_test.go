package web

import (
	"testing"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
)

// visit is the capture of a page that has a token in its address, its console and its storage.
func visit(token, key string, show bool) *Capture {
	c, r := &Capture{}, redact.New(show)
	c.Status, c.Included = "passed", Options{ConsoleText: true, StorageFingerprints: true}
	c.Target.URL, c.Console = "https://a.example/?token="+token, []Message{{Level: "log", Text: "saw " + token}}
	c.Storage.Items = []Item{{Area: "local", Key: "last", Bytes: len(token), Value: token, Fingerprint: capture.Digest([]byte(token))}}
	r.Sweep(&c.Page)
	c.SetSeals(r.Seal(func() []byte { return []byte(key) }))
	return c
}

func unsealed(c *Capture) *Capture {
	c.Seals, c.Storage.Items[0].Fingerprint = nil, ""
	return c
}

func TestHiddenValuesAreEqualOnlyIfThatIsKnown(t *testing.T) {
	for name, c := range map[string]struct {
		before, after *Capture
		want          string
	}{
		"the same":     {visit("walrus7", "k", false), visit("walrus7", "k", false), "unchanged"},
		"another":      {visit("walrus7", "k", false), visit("badger7", "k", false), "changed"},
		"another key":  {visit("walrus7", "k", false), visit("walrus7", "l", false), "unknown"},
		"one is shown": {visit("walrus7", "k", false), visit("walrus7", "k", true), "unknown"},
		"no seals":     {unsealed(visit("walrus7", "k", false)), unsealed(visit("badger7", "k", false)), "unknown"},
	} {
		got := Compare(c.before, c.after, func(text string) string { return text })
		for _, dimension := range []string{"document", "console", "stored_values"} {
			if got.Dimensions[dimension] != c.want {
				t.Errorf("%s: %s is %s: %+v", name, dimension, got.Dimensions[dimension], got.Changes)
			}
		}
	}
	if item := visit("walrus7", "k", false).Storage.Items[0]; item.Fingerprint != "[redacted:1]" || item.Value != "" {
		t.Errorf("a stored secret can be guessed from %+v", item)
	}
}

func TestAFingerprintWithoutSealsMayCoverAHiddenValue(t *testing.T) {
	stored := func(seals *redact.Seals) *Capture {
		c := &Capture{}
		c.Included, c.Seals = Options{StorageFingerprints: true}, seals
		c.Storage.Items = []Item{{Area: "local", Key: "profile", Bytes: 30, Fingerprint: "4f3a"}}
		return c
	}
	same := func(text string) string { return text }
	if got := Compare(stored(nil), stored(nil), same); got.Dimensions["stored_values"] != "unknown" {
		t.Errorf("%+v", got)
	}
	if got := Compare(stored(nil), stored(&redact.Seals{}), same); got.Dimensions["stored_values"] != "unchanged" {
		t.Errorf("%+v", got)
	}
}

func TestAllLinesOfAConsoleMessageAreComparedButItsStack(t *testing.T) {
	logged := func(text string) *Capture {
		c := &Capture{}
		c.Status, c.Included, c.Console = "passed", Options{ConsoleText: true}, []Message{{Level: "error", Text: text}}
		return c
	}
	const before = "Error: sum\nis 4\n    at f (a.js:1:1)\nin cart 7"
	for after, want := range map[string]string{
		"Error: sum\nis 5\n    at f (a.js:1:1)\nin cart 7": "changed",
		"Error: sum\nis 4\n    at f (a.js:1:1)\nin cart 8": "changed",
		"Error: sum\nis 4\n    at g (a.js:9:2)\nin cart 7": "unchanged",
	} {
		if got := Compare(logged(before), logged(after), func(text string) string { return text }).Dimensions["console"]; got != want {
			t.Errorf("%q is %s", after, got)
		}
	}
}
