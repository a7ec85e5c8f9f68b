package guide

import (
	"context"

	"github.com/go-json-experiment/json"

	"rea/internal/analysis"
	"rea/internal/evidence"
	"rea/internal/session"
)

func documents(_ context.Context, s *session.Session, _ map[string]string) (names []string, _ error) {
	for _, d := range s.Documents() {
		names = append(names, d.Name)
	}
	return names, nil
}

// procedures offers every entry, and each name that stands for only one.
func procedures(ctx context.Context, s *session.Session, chosen map[string]string) (values []string, err error) {
	d := s.Current()
	if name := chosen["document"]; name != "" {
		d, err = s.Named(name)
	}
	if d == nil {
		return nil, err
	}
	t := s.Loaded(d)
	if t == nil || !t.Can(analysis.CanList) || !t.Analysed() {
		return nil, nil
	}
	if t, err = t.Current(); err != nil {
		return nil, err
	}
	all, err := t.Procedures(ctx)
	bearers := map[string]int{}
	for _, p := range all {
		bearers[p.Name]++
	}
	for _, p := range all {
		if values = append(values, p.Entry.String()); bearers[p.Name] == 1 {
			values = append(values, p.Name)
		}
	}
	return values, err
}

func providers(_ context.Context, s *session.Session, _ map[string]string) ([]string, error) {
	ids := []string{"auto"}
	for _, p := range s.Providers {
		ids = append(ids, p.Identity().ID)
	}
	return ids, nil
}

func unknowns(_ context.Context, s *session.Session, _ map[string]string) (ids []string, _ error) {
	for _, u := range s.Ledger.Unknowns() {
		if u.Status != evidence.Resolved {
			ids = append(ids, u.ID)
		}
	}
	return ids, nil
}

// recordsWhere returns the IDs of the retained records that pass a test.
func recordsWhere(s *session.Session, wanted func(evidence.Heading) bool) (ids []string, err error) {
	err = s.Ledger.View(func(b *evidence.Bundle) error {
		for i := range b.Len() {
			if h := b.Heading(i); wanted(h) {
				ids = append(ids, h.ID)
			}
		}
		return nil
	})
	return ids, err
}

func records(_ context.Context, s *session.Session, _ map[string]string) ([]string, error) {
	return recordsWhere(s, func(evidence.Heading) bool { return true })
}

func captures(_ context.Context, s *session.Session, _ map[string]string) ([]string, error) {
	return recordsWhere(s, func(h evidence.Heading) bool { return h.Predicate == evidence.CapturePredicate })
}

// An inventory is the list of a container's entries, alone or as a step of an inspection.
type inventory struct {
	Manifest struct {
		ID string `json:"manifest_id"`
	} `json:"manifest"`
	Occurrences []struct {
		ID string `json:"occurrence_id"`
	} `json:"occurrences"`
	Steps []struct {
		Evidence struct {
			Result inventory `json:"normalized_result"`
		} `json:"evidence"`
	} `json:"substeps"`
}

func inventories(s *session.Session) (found []inventory, err error) {
	ids, err := recordsWhere(s, func(h evidence.Heading) bool {
		return h.Operation == "inventory_artifact" || h.Operation == "inspect_artifact"
	})
	for _, id := range ids {
		var listed inventory
		if r, err := s.Ledger.Get(id); err != nil || json.Unmarshal(r.Result, &listed) != nil {
			continue
		}
		if len(listed.Steps) > 0 {
			listed = listed.Steps[0].Evidence.Result
		}
		if listed.Manifest.ID != "" {
			found = append(found, listed)
		}
	}
	return found, err
}

func manifests(_ context.Context, s *session.Session, _ map[string]string) (ids []string, _ error) {
	all, err := inventories(s)
	for _, listed := range all {
		ids = append(ids, listed.Manifest.ID)
	}
	return ids, err
}

func occurrences(_ context.Context, s *session.Session, _ map[string]string) (ids []string, _ error) {
	all, err := inventories(s)
	for _, listed := range all {
		for _, o := range listed.Occurrences {
			ids = append(ids, o.ID)
		}
	}
	return ids, err
}
