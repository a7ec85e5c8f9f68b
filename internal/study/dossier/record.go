package dossier

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/evidence"
)

// What a comparison can conclude.
const (
	Unchanged = "unchanged"
	Changed   = "changed"
	unknown   = "unknown"
)

// A Recorded dossier is one that was read back from its record.
type Recorded struct {
	Dossier
	Record *evidence.Record
}

// FromRecord joins a record and its decoded result, which may have come from any file.
func FromRecord(record *evidence.Record, result Dossier) (*Recorded, error) {
	if slices.Contains(result.Callers, nil) || slices.Contains(result.Callees, nil) {
		return nil, fault.Argument("source", "the record %s has null among its callers or callees", record.ID)
	}
	return &Recorded{result, record}, nil
}

// SubjectOf reads only which function the result of an Operation is about.
func SubjectOf(result jsontext.Value) (function Named, ok bool) {
	var heading struct {
		Procedure *Named `json:"procedure"`
	}
	if json.Unmarshal(result, &heading) != nil || heading.Procedure == nil {
		return Named{}, false
	}
	return *heading.Procedure, true
}

// HasOwnName reports whether a name says more than its address, as sub_1130 does not, and so may hold in another build.
func HasOwnName(name string, at analysis.Address) bool {
	return name != "" && !strings.HasSuffix(strings.ToLower(name), strings.TrimPrefix(at.String(), "0x"))
}

// Shape lists its blocks and its instructions without their operands.
func (d *Recorded) Shape() []string {
	shape := d.controlFlow(false).items
	for _, line := range d.Assembly {
		_, text, _ := strings.Cut(line, ": ") // as linesOf wrote it
		mnemonic, _, _ := strings.Cut(text, " ")
		shape = append(shape, mnemonic)
	}
	return shape
}

// observed reports whether the facets were looked at. An empty one that does not say so was not.
func (d *Recorded) observed(count int, facets ...string) bool {
	return !slices.ContainsFunc(facets, func(facet string) bool {
		declared, has := d.Facets[facet]
		return has && !declared.Available || !has && count == 0
	})
}

// discovery says whether all direct calls were found: complete, partial or unknown.
func (d *Recorded) discovery(callers bool) string {
	c := d.Record.Coverage
	if c == nil || c.Discovery == nil {
		return unknown
	}
	extent := c.Discovery.Callees
	if callers {
		extent = c.Discovery.Callers
	}
	if extent == nil {
		return unknown
	}
	return extent.Status
}

// SubjectDigest is the SHA-256 of the file that a record is about, or "".
func SubjectDigest(r *evidence.Record) string {
	if r.Subject == nil {
		return ""
	}
	return r.Subject.Digest.SHA256
}

// SameImage reports whether an address means the same in two records.
func SameImage(a, b *evidence.Record) bool {
	if SubjectDigest(a) == "" || SubjectDigest(a) != SubjectDigest(b) || a.Profile == nil || b.Profile == nil {
		return false
	}
	x, y := a.Subject.Architecture, b.Subject.Architecture
	return a.Profile.Digest == b.Profile.Digest && x != nil && y != nil && *x == *y
}
