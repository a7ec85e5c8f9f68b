package lifecycle

import (
	"context"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/tool/files"
)

const snapshotFormat = 1

// A snapshot carries the work on one target to another machine. Its last member, bundle, is streamed.
type snapshot struct {
	Format      int                  `json:"rea_snapshot"`
	Target      string               `json:"target"`
	Annotations analysis.Annotations `json:"annotations"`
	path        string
}

func (s snapshot) write(ctx context.Context, w io.Writer, b *evidence.Bundle) error {
	head, err := evidence.Canonical(s)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, `%s,"bundle":`, head[:len(head)-1]); err != nil {
		return err
	}
	if err := b.Write(ctx, w); err != nil {
		return err
	}
	_, err = io.WriteString(w, "}")
	return err
}

// readSnapshot checks a snapshot, and returns its ledger for the caller to close.
func readSnapshot(ctx context.Context, path string) (s snapshot, ledger *evidence.Ledger, err error) {
	refusal := func(cause any) error {
		return fault.New(fault.EvidenceMismatch, "it is not a snapshot of format %d: %v", snapshotFormat, cause).
			Try("Give a file from close_binary. A bundle is read by import_evidence_bundle.")
	}
	s.path = path
	err = files.ReadJSON(path, func(d *jsontext.Decoder) error {
		if open, err := d.ReadToken(); err != nil || open.Kind() != '{' {
			return refusal("it does not hold a JSON object")
		}
		for d.PeekKind() != '}' {
			token, err := d.ReadToken()
			if err != nil {
				return refusal(err)
			}
			name := token.String()
			if name == "bundle" {
				ledger, err = evidence.ReadBundle(ctx, d)
				if err != nil {
					return err
				}
			} else if member := map[string]any{
				"rea_snapshot": &s.Format, "target": &s.Target, "annotations": &s.Annotations,
			}[name]; member == nil {
				return refusal(fmt.Sprintf("it has a member %.40q", name))
			} else if err := json.UnmarshalDecode(d, member, json.RejectUnknownMembers(true)); err != nil {
				return refusal(err)
			}
		}
		if s.Format != snapshotFormat || ledger == nil {
			return refusal(fmt.Sprintf("its format is %d, or it has no bundle", s.Format))
		}
		_, err := d.ReadToken()
		return err
	})
	if err != nil && ledger != nil {
		_ = ledger.Close() // the first failure is the one to report
	}
	return s, ledger, err
}
