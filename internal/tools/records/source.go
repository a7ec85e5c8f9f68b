package records

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/evidence"
	"rea/internal/fault"
	"rea/internal/session"
	"rea/internal/tool"
)

const retained = "retained-evidence"

// A Source says where a record is.
type Source struct {
	Kind     string         `json:"kind" enum:"retained-evidence,inline,evidence-file" help:"In this session, in evidence, or in the file at path."`
	ID       string         `json:"evidence_id,omitzero" help:"Of a retained record, or of one in a bundle file."`
	Evidence jsontext.Value `json:"evidence,omitzero" help:"A whole record."`
	Path     string         `json:"path,omitzero" format:"path" help:"A saved record or bundle."`
}

// Resolve returns the record, after checking the ID of one that comes from outside.
func (s Source) Resolve(call *tool.Call) (*evidence.Record, error) {
	switch {
	case s.Kind == retained && s.ID != "":
		return call.Session.Ledger.Get(s.ID)
	case s.Kind == "inline" && s.Evidence != nil:
		return evidence.Parse(s.Evidence)
	case s.Kind == "evidence-file" && s.Path != "":
		return s.fromFile()
	}
	return nil, fault.Argument("source", "a source of kind %s is incomplete", s.Kind).
		Try("Give evidence_id with retained-evidence, evidence with inline, or path with evidence-file.")
}

func (s Source) fromFile() (*evidence.Record, error) {
	file, err := session.ReadFile(s.Path)
	if err != nil {
		return nil, err
	}
	var bundle struct {
		Records []jsontext.Value `json:"records"`
	}
	if err := json.Unmarshal(file.Data, &bundle); err != nil {
		return nil, fault.Argument("source", "%s is not a record or a bundle: %v", s.Path, err)
	}
	if bundle.Records == nil {
		bundle.Records = []jsontext.Value{file.Data}
	}
	if s.ID == "" && len(bundle.Records) != 1 {
		return nil, fault.Argument("source", "%s holds %d records", s.Path, len(bundle.Records)).Try("Choose one with evidence_id.")
	}
	for _, data := range bundle.Records {
		if record, err := evidence.Parse(data); err != nil || s.ID == "" || s.ID == record.ID {
			return record, err
		}
	}
	missing := fault.New(fault.EvidenceMismatch, "%s holds no record %q", s.Path, s.ID).Try("Give the evidence_id of a record in that file.")
	missing.Details.Reason = "missing"
	return nil, missing
}
