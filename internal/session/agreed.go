package session

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"rea/internal/analysis"
	"rea/internal/base/atomicfile"
	"rea/internal/evidence"
)

// An Agreement is what this machine's annotations and one snapshot file last had in common. It tells
// an edit made here from a conflict. Losing it loses nothing: every difference is then a conflict.
type Agreement struct {
	*analysis.Annotations
	path string // "" when there is nowhere to keep it
}

// Agreement returns that of t's annotations with the snapshot at path.
func (t *Target) Agreement(snapshot string) Agreement {
	a := Agreement{Annotations: &analysis.Annotations{}}
	directory, homeless := StateDirectory()
	snapshot, err := atomicfile.Follow(snapshot)
	if cmp.Or(homeless, err) != nil {
		return a
	}
	a.path = filepath.Join(directory, "annotations", ".agreed-"+evidence.SHA256([]byte(t.Key()+snapshot)))
	content, err := readAnnotations(a.path)
	if err != nil || json.Unmarshal(content, a.Annotations) != nil {
		a.Annotations = &analysis.Annotations{}
	}
	return a
}

// Renew keeps what the snapshot now says that this machine says too, or did before an edit.
func (a Agreement) Renew(snapshot, local *analysis.Annotations) {
	shared := snapshot.Shared(local, a.Annotations)
	if a.path == "" || shared.Empty() && a.Empty() {
		return
	}
	if content, err := json.Marshal(shared, json.Deterministic(true)); err == nil && os.MkdirAll(filepath.Dir(a.path), 0o700) == nil {
		_ = atomicfile.WriteBytes(a.path, content, 0o600)
	}
}

// Restored notes that d has taken in the snapshot at path.
func (s *Session) Restored(d *Document, snapshot string) {
	snapshot, _ = atomicfile.Follow(snapshot)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.restored[snapshot] = d
}

// RestoredBy returns the document that last took in the snapshot at path, which may since have been closed, or nil.
func (s *Session) RestoredBy(snapshot string) *Document {
	snapshot, err := atomicfile.Follow(snapshot)
	if err != nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.restored[snapshot]
}
