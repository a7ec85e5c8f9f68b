package evidence

import (
	"bytes"
	"io"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/fixture"
)

// FuzzStoredForms reads its input as a record, a bundle and a journal.
func FuzzStoredForms(f *testing.F) {
	for _, name := range []string{"record.json", "bundle.json", "workspace/journal.jsonl"} {
		f.Add(fixture.Read(f, "../../cmd/rea/testdata/formats/"+name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		export := func(l *Ledger) error {
			defer l.Close()
			l.Unknowns()
			return l.View(func(b *Bundle) error { return b.Write(t.Context(), io.Discard) })
		}
		_, _ = Parse(data)
		if once, err := Canonical(jsontext.Value(data)); err == nil {
			if twice, _ := Canonical(once); !bytes.Equal(once, twice) {
				t.Errorf("%s is canonically %s", once, twice)
			}
		}
		if l, err := ReadBundle(t.Context(), jsontext.NewDecoder(bytes.NewReader(data))); err == nil {
			if err := export(l); err != nil {
				t.Errorf("a bundle that was accepted cannot be written: %v", err)
			}
		}
		if l := new(Ledger); bytes.HasPrefix(data, []byte(journalHeader)) && l.Resume(fixture.Write(t, "journal", string(data))) == nil {
			_ = export(l)
		}
	})
}
