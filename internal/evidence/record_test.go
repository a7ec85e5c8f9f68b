package evidence

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
)

func sample() *Record {
	return &Record{
		Subject: &Subject{Identity: Identity{Digest: FileDigest{"ab"}, Format: "elf"}, Name: "a", LocalPath: "/a"},
		Claim:   Claim{Provider: Provider{ID: "p", Name: "P"}, Operation: "op", Result: jsontext.Value(`{"b": 1.0, "a": "<\u2028>"}`)},
	}
}

func TestTheIDHashesTheFifteenMembersInCanonicalForm(t *testing.T) {
	const hashed = `{"analysis_profile":null,"authority":"shipped-artifact","confidence":"observed","environment":null,` +
		`"evidence_links":[],"limitations":[],"locations":[],"normalized_result":{"a":"<` + "\u2028" + `>","b":1},"operation":"op",` +
		`"parameters":{},"predicate_type":"rea.analysis","provider":{"id":"p","name":"P","version":null},"raw_result":null,` +
		`"relationship_coverage":null,"subject":{"architecture":null,"digest":{"sha256":"ab"},"format":"elf"}}`
	r := sample()
	r.CallerInputPath = "./a"
	if _, err := r.Seal(); err != nil || r.ID != "ev_"+SHA256([]byte(hashed)) {
		t.Errorf("got %s, %v", r.ID, err)
	}
}

func TestKeysSortByUTF16CodeUnits(t *testing.T) {
	got, err := Canonical(map[string]float64{"\uffff": 1e21, "\U00010000": 1e-7})
	if want := "{\"\U00010000\":1e-7,\"\uffff\":1e+21}"; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestParseRefusesWhatSealDidNotWrite(t *testing.T) {
	data, err := sample().Seal()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Parse([]byte(strings.Replace(string(data), `"/a"`, `"/moved"`, 1))); err != nil {
		t.Errorf("a moved subject: %v", err)
	}
	for _, c := range []struct {
		old, with string
		want      fault.Code
	}{
		{`"b":1`, `"b":2`, fault.EvidenceMismatch},
		{`"raw_result":null,`, ``, fault.InvalidRequest},
		{`"raw_result"`, `"extra":1,"raw_result"`, fault.InvalidRequest},
		{`"version":null`, `"version":null,"extra":1`, fault.InvalidRequest},
	} {
		if _, err := Parse([]byte(strings.Replace(string(data), c.old, c.with, 1))); err == nil || fault.From(err).Code != c.want {
			t.Errorf("%s to %s: got %v, want %s", c.old, c.with, err, c.want)
		}
	}
}

func TestTheLedgerKeepsARecordOnce(t *testing.T) {
	var ledger Ledger
	r := sample()
	for _, same := range []*Record{r, sample()} {
		if _, err := ledger.Add(same); err != nil {
			t.Fatal(err)
		}
	}
	got, err := ledger.Get(r.ID)
	if records := ledger.Census().Records; err != nil || records != 1 || got.Operation != "op" {
		t.Errorf("%d records, %v", records, err)
	}
	if _, err := ledger.Get("ev_0"); err == nil || fault.From(err).Details.Reason != "missing" {
		t.Errorf("an absent record gave %v", err)
	}
}
