package bundles

import (
	"fmt"
	"maps"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/evidence"
)

func TestRecordsArePairedByTheirQuestion(t *testing.T) {
	ledger := func(answers map[string]string) *evidence.Ledger {
		l := &evidence.Ledger{}
		t.Cleanup(func() { l.Close() })
		for operation, result := range answers {
			claim := evidence.Claim{Operation: operation, Result: jsontext.Value(result)}
			if _, err := l.Add(&evidence.Record{Claim: claim}); err != nil {
				t.Fatal(err)
			}
		}
		return l
	}
	older := ledger(map[string]string{"same": "1", "edited": "2", "dropped": "3"})
	newer := ledger(map[string]string{"same": "1", "edited": "4", "asked": "5"})
	got := map[string]string{}
	err := older.View(func(left *evidence.Bundle) error {
		return newer.View(func(right *evidence.Bundle) error {
			c, err := Compare(t.Context(), left, right, nil)
			for i := 0; err == nil && i < len(c.Changes); i++ {
				got[c.Changes[i].Operation] = fmt.Sprint(c.Changes[i].Class, c.Changes[i].Members)
			}
			return err
		})
	})
	want := map[string]string{"edited": "changed[normalized_result]", "dropped": "removed[]", "asked": "added[]"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("%v, %v", got, err)
	}
}
