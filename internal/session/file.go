package session

import (
	"path/filepath"

	"rea/internal/analysis"
	"rea/internal/apple/bundle"
	"rea/internal/artifact"
	"rea/internal/artifact/container"
	"rea/internal/evidence"
	"rea/internal/fault"
)

// A File is a file read once: the bytes that were hashed are the bytes analysed.
type File struct {
	Path   string
	Data   []byte
	SHA256 string
}

// Input returns f as providers take it.
func (f *File) Input() analysis.Input {
	return analysis.Input{Path: f.Path, Data: f.Data, Beside: func(relative string) ([]byte, error) {
		beside, err := ReadFile(filepath.Join(filepath.Dir(f.Path), filepath.FromSlash(relative)))
		if err != nil {
			return nil, err
		}
		return beside.Data, nil
	}}
}

// ReadFile reads and hashes a file. The path may lead into containers, as in outer!/inner,
// and that of an Apple bundle stands for its program. Every tool reads its input through it.
func ReadFile(path string) (*File, error) {
	it, err := artifact.Resolve(path, container.Limits{})
	if err != nil {
		return nil, err
	}
	return FileOf(it)
}

// FileOf is ReadFile for a path that is already resolved.
func FileOf(it *artifact.Item) (*File, error) {
	if it.IsDirectory() && bundle.Named(it.Path) {
		b, err := bundle.Open(it)
		if err != nil {
			return nil, err
		}
		if it, err = b.Program(); err != nil {
			return nil, err
		}
	}
	switch {
	case it.IsDirectory():
		e := fault.New(fault.TargetUnavailable, "%s is a directory", it.Path).Try("Give the path of a file inside it.")
		e.Details.Constraint = "directory_requires_file"
		return nil, e
	case it.Mismatch != nil:
		return nil, artifact.Contradiction(it.Path, it.Mismatch, it.Unpacked)
	}
	return &File{Path: it.Path, Data: it.Data, SHA256: evidence.SHA256(it.Data)}, nil
}
