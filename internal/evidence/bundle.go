package evidence

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Format is the version of records and bundles.
const Format = 1

// A Bundle is the content of a ledger at one moment.
type Bundle struct {
	records []entry // by ID
	// Revisions are those of every unknown, by ID and then in order.
	Revisions []*Unknown
}

// Len returns the number of records.
func (b *Bundle) Len() int { return len(b.records) }

// Heading returns that of record i, in the order of IDs.
func (b *Bundle) Heading(i int) Heading { return b.records[i].Heading }

// Record reads record i.
func (b *Bundle) Record(i int) (*Record, error) { return b.records[i].record() }

// Bytes reads record i in canonical form.
func (b *Bundle) Bytes(i int) (jsontext.Value, error) { return b.records[i].bytes() }

// Find returns the position of a record.
func (b *Bundle) Find(id string) (int, bool) {
	return slices.BinarySearchFunc(b.records, id, func(e entry, id string) int { return cmp.Compare(e.ID, id) })
}

// manifests are a bundle's indexes. They follow from its records, so an importer rebuilds them.
type manifests map[string]jsontext.Value

var manifestNames = []string{"artifacts", "captures", "environments", "providers", "scenarios"}

func (b *Bundle) manifests(ctx context.Context) (manifests, error) {
	type scenario struct {
		ID        string `json:"evidence_id"`
		Operation string `json:"operation"`
		Authority string `json:"authority"`
	}
	type capture struct {
		ID        string `json:"evidence_id"`
		Predicate string `json:"predicate_type"`
	}
	// Entries sort by their text with members in declared order, which for those with an ID is record order.
	sets := map[string]map[string]bool{}
	for _, name := range manifestNames {
		sets[name] = map[string]bool{}
	}
	for _, e := range b.records {
		r, err := e.record()
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		entries := map[string]any{"providers": r.Provider}
		if r.Subject != nil {
			entries["artifacts"] = r.Subject.Identity
		}
		if r.Environment != nil {
			entries["environments"] = r.Environment
		}
		if r.Authority == ControlledReplay {
			entries["scenarios"] = scenario{r.ID, r.Operation, r.Authority}
		}
		if r.Predicate == CapturePredicate {
			entries["captures"] = capture{r.ID, r.Predicate}
		}
		for name, value := range entries {
			text, err := json.Marshal(value)
			if err != nil {
				return nil, err
			}
			sets[name][string(text)] = true
		}
	}
	m := manifests{}
	for name, set := range sets {
		var list []jsontext.Value
		for _, text := range slices.Sorted(maps.Keys(set)) {
			list = append(list, jsontext.Value(text))
		}
		var err error
		if m[name], err = Canonical(list); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Write streams b in canonical form, holding one record at a time.
func (b *Bundle) Write(ctx context.Context, w io.Writer) error {
	m, err := b.manifests(ctx)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	text := func(parts ...string) {
		for _, part := range parts {
			_, _ = out.WriteString(part) // a later Write or Flush reports the failure
		}
	}
	list := func(n int, item func(int) (jsontext.Value, error)) error {
		for i := range n {
			data, err := item(i)
			if i > 0 {
				text(",")
			}
			if err = cmp.Or(ctx.Err(), err); err == nil {
				_, err = out.Write(data)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	text(`{"artifacts":`, string(m["artifacts"]), `,"captures":`, string(m["captures"]), `,"environments":`, string(m["environments"]),
		`,"evidence_format":1,"providers":`, string(m["providers"]), `,"records":[`)
	if err := list(b.Len(), b.Bytes); err != nil {
		return err
	}
	text(`],"scenarios":`, string(m["scenarios"]), `,"unknowns":[`)
	if err := list(len(b.Revisions), func(i int) (jsontext.Value, error) { return Canonical(b.Revisions[i]) }); err != nil {
		return err
	}
	text("]}")
	return out.Flush()
}
