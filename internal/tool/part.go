package tool

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/evidence"
)

const (
	defaultRows      = 64
	defaultTextUnits = 16384
)

// A Part is a list, a text or an object in a result, as views address it.
type Part struct {
	Kind string // of the view
	// A view picks among the parts of its kind by one of these.
	Facet, Collection string
	// Path leads from normalized_result to the part, as dotted member names.
	Path string
	// Extract replaces Path for a part that the record does not hold as such.
	Extract func(parent *evidence.Record, view View) (any, error)

	Key     string // the payload's member in the view; "items" by default
	Text    bool   // a string, paged by UTF-16 code units
	Indexed bool   // each row becomes {source_index, record}
	Single  bool   // the payload is the one row that the view selects
	Boxed   bool   // the payload is {state, rows}
	Infers  bool   // it holds guesses, so its view is inferred whatever its parent is
	Preview bool   // the summary view includes its first page
	// Keep names the members of a row that no choice of fields removes.
	Keep []string
	// Filters maps the names in a view's where to paths in a row.
	Filters map[string]string
}

// Pages returns a part of the given kind for each of a result's lists.
func Pages(kind string, names ...string) []Part { return FilteredPages(kind, nil, names...) }

// FilteredPages is Pages for lists that all take the same filters.
func FilteredPages(kind string, filters map[string]string, names ...string) (parts []Part) {
	for _, name := range names {
		parts = append(parts, Part{Kind: kind, Collection: name, Path: name, Filters: filters})
	}
	return parts
}

func (p *Part) firstPage() View { return View{Kind: p.Kind, Facet: p.Facet, Collection: p.Collection} }

// Coverage says how much of a part a view shows. It says nothing of what the engine may have missed.
type Coverage struct {
	Status     string `json:"status"`
	Examined   int    `json:"examined"`
	Total      *int   `json:"total"`
	NextOffset *int   `json:"next_offset"`
	Exhausted  bool   `json:"exhausted"`
}

func covering(start, end, total int) Coverage {
	c := Coverage{Status: "page", Examined: end - start, Total: &total, Exhausted: end == total}
	switch {
	case start == end && c.Exhausted:
		c.Status = "empty"
	case start == 0 && c.Exhausted:
		c.Status = "complete-within-view"
	case !c.Exhausted:
		c.NextOffset = &end
	}
	return c
}

// member follows a dotted path, and returns nil when it leads nowhere.
func member(v jsontext.Value, path string) jsontext.Value {
	if path == "" {
		return v
	}
	for name := range strings.SplitSeq(path, ".") {
		memory.Need("reading a record", len(v))
		var members map[string]jsontext.Value
		if json.Unmarshal(v, &members) != nil {
			return nil
		}
		v = members[name]
	}
	return v
}

// page returns what view selects of the part.
func (p *Part) page(parent *evidence.Record, view View) (payload any, coverage Coverage, err error) {
	var whole jsontext.Value
	if p.Extract == nil {
		whole = member(parent.Result, p.Path)
	} else {
		extracted, err := p.Extract(parent, view)
		if err != nil {
			return nil, coverage, err
		}
		if whole, err = evidence.Canonical(extracted); err != nil {
			return nil, coverage, err
		}
	}
	state := "available"
	switch {
	case len(whole) == 0 || whole.Kind() == 'n':
		state, coverage = "unavailable", Coverage{Status: "unavailable"}
	case p.Text:
		payload, coverage, err = textPage(whole, view)
	case whole.Kind() == '[':
		payload, coverage, err = p.rowPage(whole, view)
	case view.Offset > 0:
		err = fault.Argument("view", "this part is one item, so offset must be 0")
	default:
		payload, coverage = whole, covering(0, 1, 1)
	}
	if p.Boxed {
		payload = struct {
			State string `json:"state"`
			Rows  any    `json:"rows"`
		}{state, payload}
	}
	return payload, coverage, err
}

type textPayload struct {
	Text string `json:"text"`
	Unit string `json:"unit"`
}

func textPage(whole jsontext.Value, view View) (any, Coverage, error) {
	text, err := Decode[string](whole)
	if err != nil {
		return nil, Coverage{}, err
	}
	units := utf16.Encode([]rune(text))
	splits := func(at int) bool { return at < len(units) && units[at]&0xfc00 == 0xdc00 }
	start, end := view.window(len(units), defaultTextUnits)
	if splits(start) {
		return nil, Coverage{}, fault.Argument("view", "offset %d is inside a surrogate pair", start)
	}
	if splits(end) {
		// Stop before the pair, unless that would leave the page empty and the reader stuck.
		if end--; end == start {
			end += 2
		}
	}
	return textPayload{string(utf16.Decode(units[start:end])), "utf16-code-units"}, covering(start, end, len(units)), nil
}

// TextUnits returns the length of text as views count it.
func TextUnits(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

type indexedRow struct {
	SourceIndex int            `json:"source_index"`
	Record      jsontext.Value `json:"record"`
}

func (p *Part) rowPage(whole jsontext.Value, view View) (any, Coverage, error) {
	all, err := Decode[[]jsontext.Value](whole)
	if err != nil {
		return nil, Coverage{}, err
	}
	selects, err := p.filter(view)
	if err != nil {
		return nil, Coverage{}, err
	}
	var selected []indexedRow
	for i, row := range all {
		if selects(row) {
			selected = append(selected, indexedRow{i, row})
		}
	}
	if p.Single {
		if len(selected) != 1 {
			return nil, Coverage{}, fault.Argument("view", "the selector matches %d rows, not one", len(selected)).Try("Give a selector with an index from a page.")
		}
		return selected[0].Record, covering(0, 1, 1), nil
	}
	start, end := view.window(len(selected), defaultRows)
	rows := make([]any, 0, end-start)
	for _, row := range selected[start:end] {
		if row.Record, err = p.narrow(row.Record, view.Fields); err != nil {
			return nil, Coverage{}, err
		}
		if p.Indexed {
			rows = append(rows, row)
		} else {
			rows = append(rows, row.Record)
		}
	}
	return rows, covering(start, end, len(selected)), nil
}

// filter returns a test for the rows that match every list of values in where.
func (p *Part) filter(view View) (func(row jsontext.Value) bool, error) {
	var lists map[string][]jsontext.Value
	shorthands, err := json.Marshal(view.shorthands())
	if err != nil || json.Unmarshal(shorthands, &lists) != nil || len(view.Where) > 0 && json.Unmarshal(view.Where, &lists) != nil {
		return nil, fault.Argument("view", "each member of where must be a list of values")
	}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		if p.Filters[name] == "" {
			return nil, fault.Argument("view", "this part has no filter %q; it has %v", name, slices.Sorted(maps.Keys(p.Filters)))
		}
	}
	return func(row jsontext.Value) bool {
		for name, values := range lists {
			have := member(row, p.Filters[name])
			if !slices.ContainsFunc(values, func(want jsontext.Value) bool { return sameValue(have, want) }) {
				return false
			}
		}
		return true
	}, nil
}

func sameValue(a, b jsontext.Value) bool {
	a, b = a.Clone(), b.Clone()
	return a.Canonicalize() == nil && b.Canonicalize() == nil && string(a) == string(b)
}

// narrow keeps the chosen fields of a row; nil chooses all.
func (p *Part) narrow(row jsontext.Value, fields []string) (jsontext.Value, error) {
	if fields == nil || row.Kind() != '{' {
		return row, nil
	}
	members, err := Decode[map[string]jsontext.Value](row)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(members, func(name string, _ jsontext.Value) bool {
		return !slices.Contains(fields, name) && !slices.Contains(p.Keep, name)
	})
	return evidence.Canonical(members)
}
