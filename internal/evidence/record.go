// Package evidence defines the records that tools produce. A record's ID is the
// hash of what it says, so the same observation always has the same ID.
package evidence

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/fault"
)

// Confidence says how a result was reached.
type Confidence string

// The confidences, strongest first.
const (
	Observed Confidence = "observed"
	Derived  Confidence = "derived"
	Inferred Confidence = "inferred"
)

// The values that a record has unless it says otherwise.
const (
	AnalysisPredicate = "rea.analysis"
	ShippedArtifact   = "shipped-artifact"
)

const idPrefix = "ev_"

// A Record is one piece of Evidence, in format 1.
type Record struct {
	ID      string   `json:"evidence_id"`
	Subject *Subject `json:"subject"`
	Claim
	// Paths as the caller typed them are no part of the identity.
	CallerInputPath  string         `json:"caller_input_path,omitzero"`
	CallerInputPaths jsontext.Value `json:"caller_input_paths,omitzero"`
}

// A Claim is what a record says about its subject. All of it is hashed.
type Claim struct {
	Provider    Provider       `json:"provider"`
	Profile     *Profile       `json:"analysis_profile"`
	Predicate   string         `json:"predicate_type"`
	Operation   string         `json:"operation"`
	Parameters  jsontext.Value `json:"parameters"`
	RawResult   jsontext.Value `json:"raw_result"`
	Result      jsontext.Value `json:"normalized_result"`
	Confidence  Confidence     `json:"confidence"`
	Authority   string         `json:"authority"`
	Environment *Environment   `json:"environment"`
	Limitations []string       `json:"limitations"`
	Coverage    *Coverage      `json:"relationship_coverage"`
	Locations   []Location     `json:"locations"`
	Links       []string       `json:"evidence_links"`
}

// Seal fills in r's defaults and ID, and returns its canonical bytes.
func (r *Record) Seal() (jsontext.Value, error) {
	r.Predicate = cmp.Or(r.Predicate, AnalysisPredicate)
	r.Confidence = cmp.Or(r.Confidence, Observed)
	r.Authority = cmp.Or(r.Authority, ShippedArtifact)
	if r.Parameters == nil {
		r.Parameters = jsontext.Value("{}")
	}
	id, err := r.identity()
	if err != nil {
		return nil, err
	}
	r.ID = id
	return Canonical(r)
}

func (r *Record) identity() (string, error) {
	hashed := struct {
		Subject *Identity `json:"subject"`
		*Claim
	}{Claim: &r.Claim}
	if r.Subject != nil {
		hashed.Subject = &r.Subject.Identity
	}
	digest, err := Digest(hashed)
	return idPrefix + digest, err
}

// Digest returns the ID without its prefix.
func (r *Record) Digest() string { return strings.TrimPrefix(r.ID, idPrefix) }

// members are those that a record must have, even when null.
var members = []string{
	"evidence_id", "subject", "provider", "analysis_profile", "predicate_type", "operation", "parameters",
	"raw_result", "normalized_result", "confidence", "authority", "environment", "limitations",
	"relationship_coverage", "locations", "evidence_links",
}

// Parse reads a record from outside and checks that it hashes to its ID.
func Parse(data []byte) (*Record, error) {
	const advice = "Pass the record exactly as a tool returned it, or repeat the call that produced it."
	var present map[string]jsontext.Value
	if err := json.Unmarshal(data, &present); err != nil {
		return nil, fault.New(fault.InvalidRequest, "not an Evidence record: %v", err).Try(advice)
	}
	for _, name := range members {
		if present[name] == nil {
			return nil, fault.New(fault.InvalidRequest, "not an Evidence record: it has no %s", name).Try(advice)
		}
	}
	var r Record
	if err := json.Unmarshal(data, &r, json.RejectUnknownMembers(true)); err != nil {
		return nil, fault.New(fault.InvalidRequest, "not an Evidence record: %v", err).Try(advice)
	}
	id, err := r.identity()
	if err != nil {
		return nil, err
	}
	if id != r.ID {
		return nil, fault.New(fault.EvidenceMismatch, "the record was changed: it hashes to %s, not to its evidence_id", id).Try(advice)
	}
	return &r, nil
}
