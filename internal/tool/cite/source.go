// Package cite resolves the arguments that name earlier records, and links a call to what it read.
package cite

import (
	"context"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/tool"
	"rea/internal/tool/files"
)

// The kinds of Source.
const (
	RetainedKind = "retained-evidence"
	inlineKind   = "inline"
	fileKind     = "evidence-file"
)

// A Source says where a record is.
type Source struct {
	Kind     string         `json:"kind" enum:"retained-evidence,inline,evidence-file" help:"In this session, in evidence, or in the file at path."`
	ID       string         `json:"evidence_id,omitzero" help:"Of a retained record, or of one in a bundle file."`
	Evidence jsontext.Value `json:"evidence,omitzero" help:"A whole record."`
	Path     string         `json:"path,omitzero" format:"path" help:"A saved record or bundle."`
}

// Retained refers to a record of this session.
func Retained(id string) Source { return Source{Kind: RetainedKind, ID: id} }

// Resolve returns the record, after checking the ID of one that comes from outside.
func (s Source) Resolve(ctx context.Context, call *tool.Call) (*evidence.Record, error) {
	switch {
	case s.Kind == RetainedKind && s.ID != "":
		return call.Retained(s.ID)
	case s.Kind == inlineKind && s.Evidence != nil:
		return evidence.Parse(s.Evidence)
	case s.Kind == fileKind && s.Path != "":
		return s.fromFile(ctx)
	}
	return nil, fault.Argument("source", "a source of kind %s is incomplete", s.Kind).
		Try("Give evidence_id with retained-evidence, evidence with inline, or path with evidence-file.")
}

func (s Source) fromFile(ctx context.Context) (record *evidence.Record, err error) {
	ledger, err := files.ReadBundle(ctx, s.Path)
	if errors.Is(err, evidence.ErrSingleRecord) {
		return s.fromRecordFile()
	} else if err != nil {
		return nil, err
	}
	defer ledger.Close()
	err = ledger.View(func(b *evidence.Bundle) error {
		i, found := b.Find(s.ID)
		switch {
		case s.ID == "" && b.Len() != 1:
			return fault.Argument("source", "%s holds %d records", s.Path, b.Len()).Try("Choose one with evidence_id.")
		case s.ID != "" && !found:
			return s.missing()
		}
		record, err = b.Record(i)
		return err
	})
	return record, err
}

func (s Source) fromRecordFile() (*evidence.Record, error) {
	record, err := files.ReadRecord(s.Path)
	if err == nil && s.ID != "" && s.ID != record.ID {
		return nil, s.missing()
	}
	return record, err
}

func (s Source) missing() error {
	return evidence.Missing(s.Path, s.ID).Try("Give the evidence_id of a record in that file.")
}
