package viewer

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/tool"
)

const journalName = "journal.jsonl"

// load sorts the operands into files and Evidence. It reads the Evidence and opens the files,
// so that a wrong path is an error on the command line and not on the page.
func load(ctx context.Context, d *tool.Dispatcher, options Options) (*files, error) {
	f := &files{Dispatcher: d, opening: options.Opening}
	for _, path := range options.Paths {
		switch journal := filepath.Join(path, journalName); {
		case fileHasMember(journal, "rea_journal"):
			f.journals = append(f.journals, journal)
		case fileHasMember(path, "evidence_format"):
			f.bundles = append(f.bundles, path)
		default:
			f.roots = append(f.roots, path)
		}
	}
	if len(f.roots) > 2 {
		return nil, fault.New(fault.InvalidRequest, "%d files are too many to view", len(f.roots)).Try("Give one, two versions of one, or the directory that holds them.")
	}
	if err := f.readEvidence(ctx); err != nil {
		return nil, err
	}
	f.evidence = len(f.journals)+len(f.bundles)+d.Session.Ledger.Census().Records > 0
	for _, root := range f.roots {
		if _, err := f.open(ctx, root); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// readEvidence adds to the ledger what the bundles and workspaces hold now, and notes what it is about.
func (f *files) readEvidence(ctx context.Context) error {
	for _, journal := range f.journals {
		if err := importJournal(&f.Session.Ledger, journal); err != nil {
			return err
		}
	}
	for _, bundle := range f.bundles {
		if _, err := f.Do(ctx, "import_evidence_bundle", map[string]string{"path": bundle}); err != nil {
			return err
		}
	}
	return f.Session.Ledger.View(func(b *evidence.Bundle) error {
		subjects := map[string][]string{}
		for i := range b.Len() {
			r, err := b.Record(i)
			if err != nil {
				return err
			}
			if s := r.Subject; s != nil && filepath.IsAbs(s.LocalPath) && !slices.Contains(subjects[s.LocalPath], s.Digest.SHA256) {
				subjects[s.LocalPath] = append(subjects[s.LocalPath], s.Digest.SHA256)
			}
		}
		f.subjects.Store(&subjects)
		return nil
	})
}

func fileHasMember(path, name string) bool {
	// Opening a pipe would wait for its writer.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return hasMember(file, name)
}

// hasMember reports whether r starts with a JSON object that has the named member. A bundle's
// version comes after only its manifests, so the search is cut short.
func hasMember(r io.Reader, name string) bool {
	const farthest = 16 << 20
	d := jsontext.NewDecoder(io.LimitReader(r, farthest))
	if opening, err := d.ReadToken(); err != nil || opening.Kind() != '{' {
		return false
	}
	for {
		member, err := d.ReadToken()
		if err != nil || member.Kind() != '"' {
			return false
		} else if member.String() == name {
			return true
		} else if d.SkipValue() != nil {
			return false
		}
	}
}

// importJournal takes no lock and changes nothing, so a server may be working in the workspace.
func importJournal(into *evidence.Ledger, path string) error {
	var saved evidence.Ledger
	if err := saved.Read(path); err != nil {
		return err
	}
	_, _, err := into.Merge(&saved)
	into.Warn(saved.Warnings()...)
	return errors.Join(err, saved.Close())
}
