package evidence

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/fixture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func observe(l *Ledger, result string) string {
	r := sample()
	r.Result = must(Canonical(result))
	must(l.Add(r))
	return r.ID
}

func low(a Assessment) Assessment {
	a.Severity, a.Confidence = "low", Observed
	return a
}

func ask(l *Ledger, text string, a Assessment) *Unknown {
	return must(l.Ask(nil, Question{Text: text, Domain: "d"}, low(a)))
}

// investigate leaves records and a question with two revisions.
func investigate(l *Ledger) (record, unknown string) {
	record = observe(l, "seen")
	unknown = ask(l, "why?", Assessment{Supporting: []string{record}}).ID
	must(l.Revise(nil, unknown, 1, low(Assessment{Status: "blocked"})))
	return record, unknown
}

func exported(t *testing.T, l *Ledger) string {
	var out strings.Builder
	if err := l.View(func(b *Bundle) error { return b.Write(t.Context(), &out) }); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func read(t *testing.T, text string) (*Ledger, error) {
	return ReadBundle(t.Context(), jsontext.NewDecoder(strings.NewReader(text)))
}

func TestABundleIsCanonicalAndReadsBackIndented(t *testing.T) {
	for _, fill := range []func(*Ledger){func(*Ledger) {}, func(l *Ledger) { investigate(l); observe(l, strings.Repeat("é<", residentBytes/3)) }} {
		var l Ledger
		fill(&l)
		text := exported(t, &l)
		indented := jsontext.Value(text)
		if err := indented.Indent(); err != nil || string(must(Canonical(indented))) != text || exported(t, must(read(t, string(indented)))) != text {
			t.Errorf("%v: %.300s", err, text)
		}
	}
}

func TestAChangedOrCutBundleIsRefused(t *testing.T) {
	var l Ledger
	r := sample()
	r.Subject = nil // its name and path are no part of the identity
	must(l.Add(r))
	must(l.Revise(nil, ask(&l, "why?", Assessment{Supporting: []string{r.ID}}).ID, 1, low(Assessment{Status: "blocked"})))
	text := exported(t, &l)
	for i := 0; i < len(text); i += 5 {
		changed := []byte(text)
		changed[i] ^= 1
		for _, damaged := range []string{string(changed), text[:i]} {
			if _, err := read(t, damaged); err == nil || fault.From(err).Code != fault.EvidenceMismatch {
				t.Fatalf("byte %d, after %q: %v", i, text[max(i-40, 0):i], err)
			}
		}
	}
	first := string(must(Canonical(l.unknowns[l.Unknowns()[0].ID][0])))
	for _, damaged := range []string{strings.Replace(text, first+",", "", 1), strings.Replace(text, `"locations":[]`, `"locations":null`, 1)} {
		if _, err := read(t, damaged); err == nil {
			t.Errorf("accepted %s", damaged)
		}
	}
}

func TestDivergedHistoriesAreNotMerged(t *testing.T) {
	var ours, theirs Ledger
	_, id := investigate(&ours)
	investigate(&theirs)
	must(theirs.Revise(nil, id, 2, low(Assessment{Status: Open})))
	if _, revisions, err := ours.Merge(&theirs); revisions != 1 || err != nil {
		t.Fatalf("%d revisions, %v", revisions, err)
	}
	must(ours.Revise(nil, id, 3, low(Assessment{Status: "blocked"})))
	must(theirs.Revise(nil, id, 3, low(Assessment{Status: "investigating"})))
	observe(&theirs, "new")
	before := exported(t, &ours)
	if _, _, err := ours.Merge(&theirs); err == nil || exported(t, &ours) != before {
		t.Errorf("the merge gave %v, or changed the ledger", err)
	}
}

func TestABrokenRuleIsNamedAndChangesNothing(t *testing.T) {
	var l Ledger
	seen, id := investigate(&l)
	other, mutation := observe(&l, "other"), l.head(id).Mutations[0]
	dependent := ask(&l, "then what?", Assessment{Relationships: []Relationship{{dependsOn, id}}}).ID
	verified := func(a Assessment, by string) Assessment {
		a.Status, a.Resolution = Resolved, &Resolution{Verified, "because", []string{by}}
		return a
	}
	before, support := exported(t, &l), []string{seen}
	for _, x := range []struct {
		kind string
		Assessment
	}{
		{"missing_evidence", Assessment{Status: Open, Supporting: []string{"ev_0"}}},
		{"conflicting_evidence", Assessment{Status: Open, Supporting: support, Contradicting: support}},
		{"contradiction_without_evidence", Assessment{Status: Contradicted}},
		{"resolution_mismatch", Assessment{Status: Resolved}},
		{"self_relationship", Assessment{Status: Open, Relationships: []Relationship{{"related-to", id}}}},
		{"missing_related_unknown", Assessment{Status: Open, Relationships: []Relationship{{"related-to", "unk_0"}}}},
		{"dependency_cycle", Assessment{Status: Open, Relationships: []Relationship{{dependsOn, dependent}}}},
		{"unproven_resolution", verified(Assessment{}, seen)},
		{"unproven_resolution", verified(Assessment{Supporting: []string{mutation}}, mutation)},
		{"unproven_resolution", verified(Assessment{Supporting: support, Contradicting: []string{other}}, seen)},
		{"unproven_resolution", verified(Assessment{Supporting: support, Authority: new(ControlledReplay)}, seen)},
		{"unproven_resolution", verified(Assessment{Supporting: support, Environment: &Requirement{Platform: new("linux")}}, seen)},
	} {
		_, err := l.Revise(nil, id, 2, low(x.Assessment))
		if err == nil || fault.From(err).Details.Constraint.(Violation).Kind != x.kind {
			t.Errorf("%s: %v", x.kind, err)
		}
	}
	if _, err := l.Ask(nil, Question{Text: " why?\n", Domain: "d"}, low(Assessment{})); err == nil || exported(t, &l) != before {
		t.Errorf("asking twice gave %v, or a refusal changed the ledger", err)
	}
	must(l.Revise(nil, id, 2, low(verified(Assessment{Supporting: support}, seen))))
}

func resume(t *testing.T, path string) *Ledger {
	l := &Ledger{}
	if err := l.Resume(path); err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAJournalCutAnywhereKeepsItsWholeBatches(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	l := resume(t, path)
	states := map[int]string{0: exported(t, l)}
	for _, step := range []func(){func() { observe(l, "a") }, func() { ask(l, "why?", Assessment{}) }} {
		step()
		states[int(l.journal.end)] = exported(t, l)
	}
	whole, want := fixture.Read(t, path), ""
	for length := range len(whole) + 1 {
		// A batch is whole without its last line break.
		if state := cmp.Or(states[length], states[length+1]); state != "" {
			want = state
		} else if length%23 != 0 && states[length+2] == "" {
			continue
		}
		if err := os.WriteFile(path, whole[:length], 0o600); err != nil {
			t.Fatal(err)
		}
		cut := resume(t, path)
		got, id := exported(t, cut), observe(cut, "after")
		again := resume(t, path)
		if _, err := again.Get(id); got != want || errors.Join(err, cut.Close(), again.Close()) != nil {
			t.Fatalf("cut at %d of %d: %v\n%s", length, len(whole), err, got)
		}
	}
	damaged := bytes.Replace(whole, []byte(`:"a"`), []byte(`:"b"`), 1)
	if err := os.WriteFile(path, damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := new(Ledger).Resume(path); err == nil || !bytes.Equal(fixture.Read(t, path), damaged) {
		t.Errorf("a damaged journal gave %v, or was changed", err)
	}
}

func TestMemoryStaysFlatOverTenThousandRecords(t *testing.T) {
	live := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	var l Ledger
	defer l.Close()
	before, padding, last := live(), strings.Repeat("x", 5000), ""
	for i := range 10_000 {
		last = observe(&l, fmt.Sprint(i, padding))
	}
	if grown := live() - before; grown > 3*residentBytes || !bytes.Contains(must(l.Get(last)).Result, []byte("9999x")) {
		t.Errorf("the heap grew by %d bytes for %d retained", grown, l.Census().Bytes)
	}
}

func TestAnExportReportsAFullDevice(t *testing.T) {
	var l Ledger
	investigate(&l)
	full := must(os.OpenFile(fixture.Need(t, "/dev/full"), os.O_WRONLY, 0))
	defer full.Close()
	if err := l.View(func(b *Bundle) error { return b.Write(t.Context(), full) }); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}
