// Package sourcetree writes decompiled functions to a directory, in a way that a later run can resume.
package sourcetree

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/atomicfile"
	"rea/internal/base/fault"
	"rea/internal/evidence"
)

// The layout of a tree.
const (
	FunctionsDirectory = "functions"
	IndexFile          = "decompile-index.json"
	journalFile        = "decompile-journal.jsonl"
	treeFormat         = 1
	longestFileStem    = 80
)

// An Identity is what must match for one run to continue another.
type Identity struct {
	SHA256   string            `json:"target_sha256"`
	Provider evidence.Provider `json:"provider"`
	Profile  string            `json:"analysis_profile_digest"`
}

type header struct {
	Format int `json:"format"`
	Identity
}

// An Entry is what became of one function.
type Entry struct {
	Address     analysis.Address `json:"address"`
	Name        string           `json:"name"`
	Status      string           `json:"status"`
	Path        string           `json:"path,omitzero"`
	SHA256      string           `json:"sha256,omitzero"`
	Fallback    bool             `json:"fallback,omitzero"`
	Unmodelled  int              `json:"unmodelled_instructions,omitzero"`
	Limitations []string         `json:"limitations,omitempty"`
	Error       string           `json:"error,omitzero"`
}

// A Tree is a directory of decompiled functions. Its journal has a header line, then a line
// with the digest of each file, so a run that was killed at any point can tell what is sound.
type Tree struct {
	root    *os.Root
	journal *os.File
	header  header
	Entries map[analysis.Address]Entry
}

// Open makes the directory, or with resume continues the run that left it.
func Open(directory string, identity Identity, resume bool) (*Tree, error) {
	const argument = "output_directory"
	if err := os.MkdirAll(directory, 0o700); err != nil {
		if errors.Is(err, fs.ErrPermission) {
			return nil, err
		}
		return nil, fault.Argument(argument, "%v", err)
	}
	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, err
	}
	t := &Tree{root: root, header: header{treeFormat, identity}, Entries: map[analysis.Address]Entry{}}
	existing, err := fs.ReadDir(root.FS(), ".")
	switch {
	case err != nil || len(existing) == 0:
	case !resume:
		err = fault.Argument(argument, "%s is not empty", directory).
			Try("Choose a new directory, or set resume to continue an earlier run there.")
	case !t.replay():
		err = fault.Argument(argument, "%s was not written for this target by this version of rea", directory).
			Try("Choose a new directory.")
	}
	if err == nil {
		err = t.start()
	}
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return t, nil
}

// replay recovers the functions that are still as the journal says. It reports whether the journal is ours.
func (t *Tree) replay() bool {
	data, _ := t.root.ReadFile(journalFile)
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	var found header
	if json.Unmarshal(first, &found) != nil || found.Format != treeFormat {
		return false
	}
	if found.SHA256 != t.header.SHA256 || found.Profile != t.header.Profile {
		return false
	}
	for line := range bytes.Lines(rest) {
		var entry Entry
		if json.Unmarshal(line, &entry) != nil || entry.Path != fileName(entry) {
			continue
		}
		if code, err := t.root.ReadFile(entry.Path); err == nil && evidence.SHA256(code) == entry.SHA256 {
			t.Entries[entry.Address] = entry
		}
	}
	return true
}

// start replaces the journal with its sound part, and opens it for more.
func (t *Tree) start() error {
	err := atomicfile.Write(filepath.Join(t.root.Name(), journalFile), func(w io.Writer) error {
		err := writeLine(w, t.header)
		for _, entry := range t.sorted() {
			err = errors.Join(err, writeLine(w, entry))
		}
		return err
	})
	if err == nil {
		err = t.root.MkdirAll(FunctionsDirectory, 0o700)
	}
	if err == nil {
		t.journal, err = t.root.OpenFile(journalFile, os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

func writeLine(w io.Writer, v any) error {
	line, err := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = w.Write(append(line, '\n'))
	}
	return err
}

// fileName keeps only the harmless characters of a name; the address makes it unique.
func fileName(entry Entry) string {
	stem := strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, entry.Name)
	return fmt.Sprintf("%s/%08x_%s.c", FunctionsDirectory, uint64(entry.Address), stem[:min(len(stem), longestFileStem)])
}

// Write stores a function's code, and notes it.
func (t *Tree) Write(entry Entry, code string) error {
	data := []byte(code)
	entry.Status, entry.Path, entry.SHA256 = "written", fileName(entry), evidence.SHA256(data)
	if err := t.root.WriteFile(entry.Path, data, 0o600); err != nil {
		return err
	}
	return t.Note(entry)
}

// Note adds an entry to the journal.
func (t *Tree) Note(entry Entry) error {
	t.Entries[entry.Address] = entry
	return writeLine(t.journal, entry)
}

func (t *Tree) sorted() []Entry {
	return slices.SortedFunc(maps.Values(t.Entries), func(a, b Entry) int { return cmp.Compare(a.Address, b.Address) })
}

// Close writes the index of what is there, however the run ended.
func (t *Tree) Close() error {
	err := atomicfile.Write(filepath.Join(t.root.Name(), IndexFile), func(w io.Writer) error {
		return json.MarshalWrite(w, struct {
			header
			Functions []Entry `json:"functions"`
		}{t.header, t.sorted()}, jsontext.AllowInvalidUTF8(true), jsontext.Multiline(true))
	})
	return errors.Join(err, t.journal.Close(), t.root.Close())
}
