package versions

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/evidence"
	"rea/internal/tool"
	"rea/internal/tool/cite"
)

const dossierTool = "analyze_function"

// These are the parts of an analyze_function record that comparisons read.
type (
	endpoint struct {
		Address analysis.Address `json:"address"`
		Name    string           `json:"name"`
		Body    body             `json:"body"`
	}
	body struct {
		Ranges []struct {
			Start analysis.Address `json:"start"`
			End   analysis.Address `json:"end"` // the last byte
		} `json:"ranges"`
	}
	reference struct {
		Source          analysis.Address `json:"source_address"`
		Target          analysis.Address `json:"target_address"`
		SourceProcedure *endpoint        `json:"source_procedure"`
		TargetProcedure *endpoint        `json:"target_procedure"`
		Kind            struct {
			Type string `json:"type"`
		} `json:"kind"`
	}
	valued struct {
		Address analysis.Address `json:"address"`
		Value   string           `json:"value"`
	}
	dossier struct {
		Procedure  endpoint `json:"procedure"`
		Pseudocode string   `json:"pseudocode"`
		Assembly   []string `json:"assembly"`
		Comments   []struct {
			Address analysis.Address `json:"address"`
			Kind    string           `json:"kind"`
			Text    string           `json:"text"`
		} `json:"comments"`
		Callers  []endpoint  `json:"callers"`
		Callees  []endpoint  `json:"callees"`
		Incoming []reference `json:"incoming_references"`
		Outgoing []reference `json:"outgoing_references"`
		Strings  []valued    `json:"referenced_strings"`
		Names    []valued    `json:"referenced_names"`
		Blocks   []struct {
			Start      analysis.Address   `json:"start"`
			End        analysis.Address   `json:"end"`
			Successors []analysis.Address `json:"successors"`
		} `json:"basic_blocks"`
		Facets map[string]struct {
			Available bool `json:"available"`
		} `json:"facet_availability"`

		record *evidence.Record
	}
)

func citeDossier(ctx context.Context, call *tool.Call, argument string, value jsontext.Value) (*dossier, error) {
	record, err := cite.Record(ctx, call, argument, value, dossierTool)
	if err != nil {
		return nil, err
	}
	return readDossier(record)
}

func readDossier(record *evidence.Record) (*dossier, error) {
	d, err := tool.Decode[dossier](record.Result)
	d.record = record
	return &d, err
}

// observed reports whether the facets were looked at. An empty one that does not say so was not.
func (d *dossier) observed(count int, facets ...string) bool {
	return !slices.ContainsFunc(facets, func(facet string) bool {
		declared, has := d.Facets[facet]
		return has && !declared.Available || !has && count == 0
	})
}

// discovery says whether all direct calls were found: complete, partial or unknown.
func (d *dossier) discovery(callers bool) string {
	c := d.record.Coverage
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

// hasOwnName reports whether a function's name says more than its address, and so may hold in another build.
func (e endpoint) hasOwnName() bool {
	return e.Name != "" && !strings.HasSuffix(strings.ToLower(e.Name), strings.TrimPrefix(e.Address.String(), "0x"))
}

func subjectDigest(r *evidence.Record) string {
	if r.Subject == nil {
		return ""
	}
	return r.Subject.Digest.SHA256
}

// sameImage reports whether an address means the same in two records.
func sameImage(a, b *evidence.Record) bool {
	if subjectDigest(a) == "" || subjectDigest(a) != subjectDigest(b) || a.Profile == nil || b.Profile == nil {
		return false
	}
	x, y := a.Subject.Architecture, b.Subject.Architecture
	return a.Profile.Digest == b.Profile.Digest && x != nil && y != nil && *x == *y
}
