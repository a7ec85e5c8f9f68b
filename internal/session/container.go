package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rea/internal/analysis"
	"rea/internal/artifact"
	"rea/internal/artifact/container"
	"rea/internal/fault"
)

// A Container is an open archive, image or bundle. It has no engine; tools that take a path default to it.
type Container struct {
	Path, Format string
	SHA256       string // "" for a directory
	Layout       string // of a bundle opened for its resources
}

// OpenContainer makes c what is current, until a target is opened or all are closed.
func (s *Session) OpenContainer(c *Container, keepOpen bool) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !keepOpen {
		err = s.closeAll()
	}
	s.container.Store(c)
	return err
}

// Container returns the current container, or nil.
func (s *Session) Container() *Container { return s.container.Load() }

// Subject is Target, except that a current package which is also one program, as an APK is, stands for that.
func (s *Session) Subject(ctx context.Context, document string) (*Target, error) {
	c := s.Container()
	if c == nil || document != "" || !artifact.IsAndroidPackage(c.Format) {
		return s.Target(document)
	}
	if target, err := s.Target(c.Path); err == nil && target.SHA256 == c.SHA256 {
		return target, nil
	}
	it, err := reread(c.Path, c.SHA256, container.Limits{})
	if err != nil {
		return nil, err
	}
	file := &File{Path: it.Path, Data: it.Data, SHA256: c.SHA256}
	target, err := s.Borrow(ctx, file)
	if err != nil && fault.From(err).Code == fault.UnsupportedTarget {
		return nil, s.nothingOpen()
	} else if err != nil {
		return nil, err
	}
	s.Keep(target)
	return s.Target(c.Path)
}

// nothingOpen says why there is no target to analyse.
func (s *Session) nothingOpen() error {
	if c := s.Container(); c != nil {
		return fault.New(fault.TargetUnavailable, "%s is a container (%s), not a program", c.Path, c.Format).
			Try("See its programs with analyze_artifact, and name one as %s%sFILE.", c.Path, artifact.Separator)
	}
	return fault.New(fault.TargetUnavailable, "no target is open").Try("Call open_binary with the absolute path of a file.")
}

// refuseModule sends a WebAssembly module, which no engine takes, to the tool that reads it.
func refuseModule(file *File, options OpenOptions) error {
	if options.Raw || artifact.LeafFormat(file.Path, file.Data) != "wasm" {
		return nil
	}
	e := fault.New(fault.UnsupportedTarget, "%s is a WebAssembly module", file.Path).Try("Read it with inspect_wasm_artifact.")
	e.Details.Constraint = "wasm_requires_static_inspection"
	return e
}

// Borrow binds a file without opening it, for a tool that looks at many. Keep may open it later.
func (s *Session) Borrow(ctx context.Context, file *File) (*Target, error) {
	return s.BorrowFrom(ctx, file, "")
}

// BorrowFrom is Borrow with a choice of provider.
func (s *Session) BorrowFrom(ctx context.Context, file *File, provider string) (*Target, error) {
	open, options := s.Targets(), OpenOptions{Provider: provider}
	if i := slices.IndexFunc(open, func(t *Target) bool { return t.reusable(file, options) }); i >= 0 {
		return s.Target(open[i].Document)
	}
	target, err := s.bind(ctx, file, options)
	if err == nil && s.IsOutside(target) {
		s.Own(fmt.Sprintf("%p", target), target.Engine) // its process must end even if it is never returned
	}
	return target, err
}

// Return closes a borrowed target, unless it is open.
func (s *Session) Return(target *Target) error {
	if slices.Contains(s.Targets(), target.notebook.plain) {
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
func (s *Session) Keep(target *Target) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.ContainsFunc(s.targets, func(t *Target) bool { return t.reusable(target.File, OpenOptions{}) }) {
		target = target.notebook.plain
		target.setDocument(s.unusedName(target))
		s.targets = slices.Insert(s.targets, 0, target)
	}
}
