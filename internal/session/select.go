package session

import (
	"context"
	"slices"

	"rea/internal/base/fault"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
)

// A Choice says which target a call is about. The zero value is the current one.
type Choice struct {
	Path     string `json:"path"` // which becomes the current target
	Document string `json:"document"`
}

// Choose returns the document that a call names, opening it if need be.
func (s *Session) Choose(ctx context.Context, c Choice) (*Document, error) {
	switch {
	case c.Path != "" && c.Document != "":
		return nil, fault.Argument("document", "path and document both name a target").Try("Give only one of them.")
	case c.Path != "":
		return s.openPath(ctx, c.Path)
	case c.Document != "":
		return s.Named(c.Document)
	}
	if d := s.Current(); d != nil {
		return d, nil
	}
	return s.openPackage(ctx)
}

// reopen makes the document at path current and returns it, if there is one and its file has not changed.
// That saves reading the file, and keeps the way in which it was opened.
func (s *Session) reopen(path string) *Document {
	for _, d := range slices.Backward(s.Documents()) {
		if d.Path != path {
			continue
		}
		if d.Disk.Changed() {
			return nil
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if !slices.Contains(s.documents, d) {
			return nil
		}
		if s.container != nil && s.container.Path != path {
			s.container = nil
		}
		s.makeCurrent(d)
		return d
	}
	return nil
}

func (s *Session) openPath(ctx context.Context, path string) (*Document, error) {
	if d := s.reopen(path); d != nil {
		return d, nil
	}
	it, err := s.Resolve(path, container.Limits{}.Until(ctx.Done()))
	if err != nil {
		return nil, err
	}
	file, err := FileOf(it)
	if err != nil {
		return nil, err
	}
	if !it.IsDirectory() && it.HoldsMembers() {
		c, err := it.Open()
		if err != nil {
			return nil, err
		}
		if c != nil && !artifact.IsAndroidPackage(c.Format) {
			return nil, notAProgram(path, c.Format)
		}
	}
	return s.OpenImplicitly(ctx, file)
}

// OpenImplicitly makes file current and leaves the other targets open. A file that was rebuilt
// while it was open is loaded in the way that it was before.
func (s *Session) OpenImplicitly(ctx context.Context, file *File) (*Document, error) {
	options := OpenOptions{KeepOpen: true, Implicit: true}
	for _, d := range s.Documents() {
		if d.Path != file.Path {
			continue
		}
		options.LoadOptions = d.Options
		if d.SelectedBy == selectedByRequest {
			options.Provider = d.Profile.Provider.ID
		}
	}
	return s.Open(ctx, file, options)
}

// A Decision is the right of a running call to say later which target is current.
type Decision struct {
	session *Session
	turn    chan struct{}
}

// Deciding makes the calls that need the current target wait until the decision is made or dropped.
// Opening or closing something in the meantime overrides it.
func (s *Session) Deciding() Decision {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endChoosing()
	s.choosing = make(chan struct{})
	return Decision{s, s.choosing}
}

// Decide says what a search in c found: a borrowed target, which becomes current, or nil. The
// container is then open, so that the next search is as wide, and no call is about an earlier file.
func (d Decision) Decide(c *Container, found *Target) {
	s := d.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.choosing != d.turn {
		return
	}
	var current *Document
	if found != nil {
		current = s.adopt(found, true)
	}
	if open := s.container; open == nil || open.Path != c.Path || open.SHA256 != c.SHA256 {
		c.implicit = true
		s.container = c
	}
	s.makeCurrent(current)
}

// Drop leaves the current target as it is, unless the decision has been made.
func (d Decision) Drop() {
	d.session.mu.Lock()
	defer d.session.mu.Unlock()
	if d.session.choosing == d.turn {
		d.session.endChoosing()
	}
}

func (s *Session) endChoosing() {
	if s.choosing != nil {
		close(s.choosing)
		s.choosing = nil
	}
}

// AwaitCurrent waits until no running call is still to decide which target is current.
func (s *Session) AwaitCurrent(ctx context.Context) error {
	for {
		s.mu.Lock()
		choosing := s.choosing
		s.mu.Unlock()
		if choosing == nil {
			return nil
		}
		select {
		case <-choosing:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// MakeCurrent makes an open target the current one.
func (s *Session) MakeCurrent(d *Document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.documents, d) {
		return
	}
	if s.container != nil && !s.container.holds(d.Path) {
		s.container = nil
	}
	s.makeCurrent(d)
}
