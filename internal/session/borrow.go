package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rea/internal/analysis"
)

// Borrow binds a file without opening it, for a tool that looks at many. Keep may open it later.
func (s *Session) Borrow(ctx context.Context, file *File) (*Target, error) {
	return s.BorrowFrom(ctx, file, "")
}

// BorrowFrom is Borrow with a choice of provider.
func (s *Session) BorrowFrom(ctx context.Context, file *File, provider string) (*Target, error) {
	target, err := s.obtain(ctx, file, OpenOptions{Provider: provider})
	if err == nil && s.IsOutside(target) {
		s.Own(fmt.Sprintf("%p", target), target.Engine) // its process must end even if it is never returned
	}
	return target, err
}

// Return closes a borrowed target, unless it is open.
func (s *Session) Return(target *Target) error {
	s.mu.Lock()
	d := s.documentOf(target)
	isOpen := d != nil && d.target == target.notebook.plain
	s.mu.Unlock()
	if isOpen {
		return nil
	}
	return cmp.Or(target.Close(), s.Disown(fmt.Sprintf("%p", target.notebook.plain)))
}

// IsOutside reports whether a target is served by an outside program.
func (s *Session) IsOutside(target *Target) bool {
	return slices.ContainsFunc(s.Providers, func(p analysis.Provider) bool {
		_, outside := p.(analysis.Outside)
		return outside && p.Identity().ID == target.Profile.Provider.ID
	})
}

// Keep opens a borrowed target behind the others, so that a suggested call can name it.
// It becomes current only if nothing else is open.
func (s *Session) Keep(target *Target) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.adopt(target, true)
	if s.current == nil && s.container == nil {
		s.current = d
	}
}
