package session

import (
	"path/filepath"
	"sync/atomic"

	"rea/internal/analysis"
	"rea/internal/evidence"
)

// handleDigits is how much of its SHA-256 is enough to name an open target.
const handleDigits = 12

// A Target is an open file, bound to the engine that analyses it.
type Target struct {
	*File
	analysis.Program
	// Document is its name among the open targets.
	Document string
	Options  analysis.LoadOptions
	Profile  *evidence.Profile
	// SelectedBy says who chose the provider: request, environment or auto-single-candidate.
	SelectedBy string
	// Notes are the annotations that this view of the target answers under, and
	// NotesDigest identifies them, unless they are empty. See Current.
	Notes       *analysis.Annotations
	NotesDigest string

	// All views share these.
	cursor   *atomic.Uint64
	notebook *notebook
}

// Analysed reports whether a question about t can be answered without first analysing it.
func (t *Target) Analysed() bool {
	lazy, ok := t.Engine.(analysis.Lazy)
	return !ok || lazy.Analysed()
}

// Handle selects t as Document does, but depends only on its content, so it may appear in Evidence.
func (t *Target) Handle() string { return t.SHA256[:handleDigits] }

// Subject returns t as Evidence names it.
func (t *Target) Subject() *evidence.Subject { return subjectOf(t.Path, t.SHA256, t.Header()) }

func subjectOf(path, sha256 string, header analysis.Header) *evidence.Subject {
	return &evidence.Subject{
		Identity: evidence.Identity{
			Digest: evidence.FileDigest{SHA256: sha256}, Format: header.Format, Architecture: &header.Architecture,
		},
		Name: filepath.Base(path), LocalPath: path,
	}
}

// Cursor returns the current address, which starts at the entry point.
func (t *Target) Cursor() analysis.Address { return analysis.Address(t.cursor.Load()) }

// MoveCursor sets the current address.
func (t *Target) MoveCursor(to analysis.Address) { t.cursor.Store(uint64(to)) }
