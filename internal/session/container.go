package session

import (
	"context"
	"path/filepath"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
)

// A Container is an open archive, image or bundle. It has no engine; tools that take a path default to it.
type Container struct {
	Path, Format string
	SHA256       string // "" for a directory
	Layout       string // of a bundle opened for its resources
	// implicit says that a search opened it, so a path into it is read as it is now.
	implicit bool
}

// OpenContainer makes c what is open. No target is current until one is opened or found in it.
func (s *Session) OpenContainer(c *Container, keepOpen bool) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !keepOpen {
		err = s.closeAllBut(nil)
	}
	s.container = c
	s.makeCurrent(nil)
	return err
}

// Container returns the open container, or nil.
func (s *Session) Container() *Container {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.container
}

// openPackage makes the open container current if it is also one program, as an APK is.
func (s *Session) openPackage(ctx context.Context) (*Document, error) {
	c := s.Container()
	if c == nil {
		return nil, fault.New(fault.TargetUnavailable, "no target is open").Try("Give path, or call open_binary, with the absolute path of a file.")
	}
	if !artifact.IsAndroidPackage(c.Format) {
		return nil, notAProgram(c.Path, c.Format)
	}
	it, err := reread(c.Path, c.SHA256, container.Limits{})
	if err != nil {
		return nil, err
	}
	target, err := s.Borrow(ctx, &File{Path: it.Path, Data: it.Data, SHA256: c.SHA256})
	if err != nil && fault.From(err).Code == fault.UnsupportedTarget {
		return nil, notAProgram(c.Path, c.Format)
	} else if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.adopt(target, true)
	if s.container == c && s.current == nil {
		s.current = d
	}
	return d, nil
}

func notAProgram(path, format string) error {
	return fault.New(fault.TargetUnavailable, "%s is a container (%s), not a program", path, format).
		Try("See its programs with analyze_artifact, and name one as %s%sFILE.", path, artifact.Separator)
}

// holds reports whether path is c or lies in it.
func (c *Container) holds(path string) bool {
	return path == c.Path || strings.HasPrefix(path, c.Path+artifact.Separator) || strings.HasPrefix(path, c.Path+string(filepath.Separator))
}
