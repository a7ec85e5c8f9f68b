package session

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/atomicfile"
	"rea/internal/base/fault"
	"rea/internal/base/savedtext"
	"rea/internal/evidence"
)

const (
	annotationsFormat = 1
	editPatience      = 30 * time.Second
)

// StateDirectory returns where rea keeps what outlives a process.
func StateDirectory() (string, error) {
	if directory := os.Getenv("REA_STATE_DIR"); directory != "" {
		return filepath.Abs(directory)
	}
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "rea"), nil
	}
	base, err := os.UserHomeDir()
	if base = filepath.Join(base, ".local", "state"); runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		base, err = os.UserConfigDir()
	}
	if err != nil {
		return "", fault.New(fault.ConfigurationInvalid, "there is no state directory: %v", err).Try("Set REA_STATE_DIR.")
	}
	return filepath.Join(base, "rea"), nil
}

// An annotationFile is how annotations are stored: indented JSON, to be read and kept under version control.
type annotationFile struct {
	Format int `json:"rea_annotations"`
	analysis.Annotations
}

// A notebook remembers the view of a target for the file's last content.
type notebook struct {
	mu      sync.Mutex
	plain   *Target
	content []byte
	view    *Target
	removed analysis.Annotations // by this process's edits
}

// openAs makes t the target of a document, and forgets a view made before that.
func (t *Target) openAs(d *Document) {
	t.notebook.mu.Lock()
	defer t.notebook.mu.Unlock()
	t.Document, t.SelectedBy, t.cursor, t.notebook.view = d.Name, d.SelectedBy, d.cursor, nil
}

// Key names the bytes of t as loaded: the same file as another slice, or at another address, has another.
func (t *Target) Key() string {
	header := t.Header()
	return fmt.Sprintf("%s-%s-%x", t.SHA256, header.Architecture, uint64(header.Base))
}

// AnnotationsPath returns the file that holds t's annotations, if it has any.
func (t *Target) AnnotationsPath() (string, error) {
	directory, err := StateDirectory()
	return filepath.Join(directory, "annotations", t.Key()+".json"), err
}

// Current returns t under the annotations as they are now, whichever process wrote them.
// The result does not change, so one call sees one state.
func (t *Target) Current() (*Target, error) {
	book := t.notebook
	path, homeless := t.AnnotationsPath()
	// A sandbox may have no home, or one that is closed to it; that must not stop analysis.
	if _, absent := os.Lstat(path); homeless != nil || absent != nil || !t.Can(analysis.CanAnnotate) {
		return book.plain, nil
	}
	content, err := readAnnotations(path)
	if err != nil {
		return nil, unusable(path, err)
	}
	book.mu.Lock()
	defer book.mu.Unlock()
	if book.view == nil || !bytes.Equal(content, book.content) {
		view, err := t.decode(savedtext.UTF8(content))
		if err != nil {
			return nil, unusable(path, err)
		}
		book.content, book.view = content, view
	}
	return book.view, nil
}

func readAnnotations(path string) ([]byte, error) {
	// Reading a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return os.ReadFile(path)
}

func unusable(path string, cause error) error {
	return fault.New(fault.ConfigurationInvalid, "cannot use the annotations in %s: %v", path, cause).
		Try("Correct that file, or move it away to start without them.")
}

func (t *Target) decode(content []byte) (*Target, error) {
	var file annotationFile
	err := json.Unmarshal(content, &file, json.RejectUnknownMembers(true))
	if file.Format != annotationsFormat && (err == nil || file.Format != 0) {
		err = fmt.Errorf("their format is %d, and this release reads %d", file.Format, annotationsFormat)
	}
	if err != nil {
		return nil, err
	}
	return t.With(&file.Annotations)
}

// With returns t as it would be under notes, which must not change afterwards.
func (t *Target) With(notes *analysis.Annotations) (*Target, error) {
	if notes.Empty() {
		return t.notebook.plain, nil
	}
	view := *t.notebook.plain
	engine, err := view.Under(notes)
	if err != nil {
		return nil, err
	}
	view.Program, view.Notes = analysis.Bind(engine), notes
	view.NotesDigest, err = evidence.Digest(notes)
	return &view, err
}

// Annotate stores what edit makes of a copy of the latest annotations, unless it fails, and
// returns t under them. Edits from all processes take turns, so none is lost.
func (t *Target) Annotate(ctx context.Context, edit func(before *Target, notes *analysis.Annotations) error) (*Target, error) {
	path, err := t.AnnotationsPath()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return nil, err
	}
	waiting, cancel := context.WithTimeout(ctx, editPatience)
	defer cancel()
	lock, err := atomicfile.LockFile(waiting, path)
	if err != nil {
		return nil, fmt.Errorf("edit %s: %w", path, err)
	}
	defer lock.Close()
	before, err := t.Current()
	if err != nil {
		return nil, err
	}
	notes := before.Notes.Clone()
	if err := edit(before, notes); err != nil {
		return nil, err
	}
	content, err := json.Marshal(annotationFile{annotationsFormat, *notes}, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return nil, err
	}
	// Reading it back first keeps a file that could not be used from ever being written.
	after, err := t.decode(content)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if after.NotesDigest == before.NotesDigest {
		return before, nil
	}
	err = atomicfile.Replace(path, func(w io.Writer) error {
		_, err := w.Write(append(content, '\n'))
		return err
	})
	if err != nil {
		return nil, err
	}
	t.notebook.mu.Lock()
	defer t.notebook.mu.Unlock()
	t.notebook.removed = *t.notebook.removed.WithRemovals(before.Notes, after.Notes)
	return after, nil
}

// Removed returns the annotations that edits of t have removed since it was loaded.
func (t *Target) Removed() *analysis.Annotations {
	t.notebook.mu.Lock()
	defer t.notebook.mu.Unlock()
	return new(t.notebook.removed)
}
