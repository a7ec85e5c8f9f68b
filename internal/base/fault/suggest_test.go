package fault

import (
	"slices"
	"testing"
)

func TestNearestOffersSlipsBeforeLongerNames(t *testing.T) {
	names := []string{"main", "sqlite3_step", "sqlite3_stop_all", "sqlite3_step_twice", "domain"}
	for word, want := range map[string][]string{
		"mian":         {"main"},
		"MAIN":         {"main", "domain"},
		"sqlite3_setp": {"sqlite3_step"},
		"step":         {"sqlite3_step", "sqlite3_step_twice"},
		"inflate":      nil,
	} {
		if got := Nearest(word, names); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", word, got, want)
		}
	}
}
