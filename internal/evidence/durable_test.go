package evidence

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// twoBatches returns a journal with two records, and where the second begins.
func twoBatches(t *testing.T) (whole []byte, second int) {
	path := filepath.Join(t.TempDir(), "journal")
	l := resume(t, path)
	observe(l, "first")
	second = int(l.journal.end)
	observe(l, "second")
	return fixture.Read(t, path), second
}

func TestADamagedTailIsLeftAloneByAReaderAndSetAsideByAWriter(t *testing.T) {
	whole, second := twoBatches(t)
	for name, damaged := range map[string][]byte{
		"cut in a record":    whole[:second+40],
		"cut before the sum": whole[:bytes.LastIndex(whole, []byte(commitPrefix))],
		"a changed letter":   bytes.Replace(whole, []byte(`"second"`), []byte(`"sekond"`), 1),
		"zeros":              append(bytes.Clone(whole[:second]), make([]byte, 4096)...),
		"lines of text":      append(bytes.Clone(whole[:second]), "<<<<<<< ours\nmore\n"...),
	} {
		path := fixture.Write(t, "journal", string(damaged))
		var reader Ledger
		if err := reader.Read(path); err != nil || reader.Census().Records != 1 || len(reader.Warnings()) != 1 {
			t.Errorf("%s: reading gave %v, %+v, %q", name, err, reader.Census(), reader.Warnings())
		}
		if err := reader.Close(); err != nil || !bytes.Equal(fixture.Read(t, path), damaged) {
			t.Errorf("%s: reading changed the file: %v", name, err)
		}
		writer := resume(t, path)
		kept, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "damaged-*"))
		if len(kept) != 1 || !bytes.Equal(fixture.Read(t, kept[0]), damaged[second:]) || !strings.Contains(strings.Join(writer.Warnings(), ""), kept[0]) {
			t.Errorf("%s: the tail is in %q, and the warnings are %q", name, kept, writer.Warnings())
		}
	}
}

func TestAJournalAsEditorsSaveItHoldsTheSameRecords(t *testing.T) {
	whole, _ := twoBatches(t)
	want := exported(t, resume(t, fixture.Write(t, "journal", string(whole))))
	for name, saved := range map[string]string{
		"no last line break": strings.TrimSuffix(string(whole), "\n"),
		"blank lines":        string(whole) + "\n\n",
		"CRLF":               strings.ReplaceAll(string(whole), "\n", "\r\n"),
		"a byte order mark":  "\ufeff" + string(whole),
	} {
		path := fixture.Write(t, "journal", saved)
		l := resume(t, path)
		if exported(t, l) != want || l.Warnings() != nil {
			t.Errorf("%s: other records, or the warnings %q", name, l.Warnings())
		}
		observe(l, "third")
		if again := resume(t, path); again.Census().Records != 3 {
			t.Errorf("%s: %+v after one more record", name, again.Census())
		}
	}
}

func TestLedgersThatShareAJournalTakeInEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	var a, b Ledger
	for _, l := range []*Ledger{&a, &b} {
		if err := l.Share(path, func() (io.Closer, error) { return io.NopCloser(nil), nil }); err != nil {
			t.Fatal(err)
		}
		defer l.Close()
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("the journal was made before there was anything to keep")
	}
	observe(&a, "one")
	observe(&b, "two")
	asked := ask(&a, "why?", Assessment{})
	if _, err := b.Ask(nil, asked.Question, asked.Assessment); err == nil {
		t.Error("one question was opened twice")
	}
	if held := resume(t, path).Census(); held.Records != 3 || held.Revisions != 1 {
		t.Errorf("%+v", held)
	}
}
