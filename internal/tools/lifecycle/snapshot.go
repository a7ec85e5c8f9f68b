package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/evidence"
	"rea/internal/fault"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tools/records"
)

const snapshotFormat = 1

// A snapshot carries the work on one target to another machine. Its last member, bundle, is streamed.
type snapshot struct {
	Format      int                  `json:"rea_snapshot"`
	Target      string               `json:"target"`
	Annotations analysis.Annotations `json:"annotations"`
}

type savedSnapshot struct {
	Path       string `json:"path"`
	Bytes      int64  `json:"bytes"`
	Primitives int    `json:"primitive_entries"`
	Workflows  int    `json:"workflow_entries"`
	Records    int    `json:"evidence_records"`
}

func saveSnapshot(ctx context.Context, call *tool.Call, in closeInput) (*savedSnapshot, error) {
	if err := call.Select(ctx, in.Document, analysis.CanOpen); err != nil {
		return nil, err
	}
	head, err := evidence.Canonical(snapshot{snapshotFormat, call.Target.Key(), *call.Target.Notes})
	if err != nil {
		return nil, err
	}
	s := &savedSnapshot{Path: in.Snapshot}
	err = call.Session.Ledger.View(func(b *evidence.Bundle) (err error) {
		for ; s.Records < b.Len(); s.Records++ {
			if t := call.Catalog.Declaration(b.Heading(s.Records).Operation); t != nil && t.Family == tool.Direct {
				s.Primitives++
			} else if t != nil && t.Family == tool.Enhanced {
				s.Workflows++
			}
		}
		s.Bytes, err = records.Publish(call, "snapshot_path", in.Snapshot, in.Overwrite, func(w io.Writer) error {
			_, err := fmt.Fprintf(w, `%s,"bundle":`, head[:len(head)-1])
			if err == nil {
				err = b.Write(ctx, w)
			}
			if err == nil {
				_, err = io.WriteString(w, "}")
			}
			return err
		})
		return err
	})
	return s, err
}

// readSnapshot checks a snapshot, and returns its ledger for the caller to close.
func readSnapshot(ctx context.Context, path string) (s snapshot, ledger *evidence.Ledger, err error) {
	refusal := func(cause any) error {
		return fault.New(fault.EvidenceMismatch, "it is not a snapshot of format %d: %v", snapshotFormat, cause).
			Try("Give a file from close_binary. A bundle is read by import_evidence_bundle.")
	}
	err = records.ReadJSON(path, func(d *jsontext.Decoder) error {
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
				if ledger, err = evidence.ReadBundle(ctx, d); err != nil {
					return err
				}
			} else if member := map[string]any{"rea_snapshot": &s.Format, "target": &s.Target, "annotations": &s.Annotations}[name]; member == nil {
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

// restore adds a snapshot's records, and its annotations where this machine has none of its own.
func (s snapshot) restore(ctx context.Context, into *session.Session, t *session.Target, ledger *evidence.Ledger) error {
	if s.Target != t.Key() {
		return fault.New(fault.EvidenceMismatch, "the snapshot is of %.100s, and %s is %s", s.Target, t.Path, t.Key()).
			Try("Open the file that it was made from, in the same way.")
	}
	merge := func() error {
		_, _, err := into.Ledger.Merge(ledger)
		return err
	}
	if s.Annotations.Empty() || !t.Can(analysis.CanAnnotate) {
		return merge()
	}
	_, err := t.Annotate(ctx, func(_ *session.Target, notes *analysis.Annotations) error {
		theirs := slices.DeleteFunc(slices.Clone(s.Annotations.Types), func(source string) bool { return slices.Contains(notes.Types, source) })
		notes.Types = append(theirs, notes.Types...) // a later declaration wins
		for at, other := range s.Annotations.Addresses {
			notes.Edit(at, func(a *analysis.Annotation) {
				a.Name, a.Type, a.Bookmark = cmp.Or(a.Name, other.Name), cmp.Or(a.Type, other.Type), cmp.Or(a.Bookmark, other.Bookmark)
				a.Comment, a.Inline = cmp.Or(a.Comment, other.Comment), cmp.Or(a.Inline, other.Inline)
				for id, v := range other.Variables {
					a.Variables[id] = cmp.Or(a.Variables[id], v)
				}
			})
		}
		if _, err := t.With(notes.Clone()); err != nil {
			return err
		}
		return merge()
	})
	return err
}
