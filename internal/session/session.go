// Package session holds what lasts between calls: the open targets and the Evidence ledger.
package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rea/internal/analysis"
	"rea/internal/evidence"
	"rea/internal/fault"
)

// A Session is one investigation. It is safe for concurrent use.
type Session struct {
	Ledger    evidence.Ledger
	Providers []analysis.Provider // in the order that auto tries them
	Started   time.Time
	workspace *workspace

	mu      sync.Mutex
	targets []*Target // the current one is last
	owned   map[string]io.Closer

	container atomic.Pointer[Container]
}

// New returns a session with nothing open.
func New(providers ...analysis.Provider) *Session {
	return &Session{Providers: providers, Started: time.Now()}
}

// OpenOptions say how to open a file.
type OpenOptions struct {
	analysis.LoadOptions
	Provider string // an ID, "auto", or "" to let the environment choose
	KeepOpen bool   // leave the other targets open
	// Admit, if set, may refuse the target before anything changes. It must not ask the session for its targets.
	Admit func(*Target) error
}

// Open makes file the current target. Opening the same bytes in the same way again
// keeps the work already done on them, and a failure changes nothing.
func (s *Session) Open(ctx context.Context, file *File, options OpenOptions) (*Target, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var (
		target *Target
		err    error
	)
	i := slices.IndexFunc(s.targets, func(t *Target) bool { return t.reusable(file, options) })
	if i >= 0 {
		target = s.targets[i]
	} else if target, err = s.bind(ctx, file, options); err != nil {
		return nil, err
	}
	if options.Admit != nil {
		if err := options.Admit(target); err != nil && i < 0 {
			return nil, errors.Join(err, target.Close())
		} else if err != nil {
			return nil, err
		}
	}
	if i >= 0 {
		s.targets = slices.Delete(s.targets, i, i+1)
	}
	if !options.KeepOpen {
		err = s.closeAll()
	}
	if target.Document == "" {
		target.setDocument(s.unusedName(target))
	}
	s.targets = append(s.targets, target)
	s.container.Store(nil)
	return target, err
}

func (t *Target) reusable(file *File, options OpenOptions) bool {
	return t.Path == file.Path && t.SHA256 == file.SHA256 && t.Options == options.LoadOptions &&
		slices.Contains([]string{"", "auto", t.Profile.Provider.ID}, options.Provider)
}

// bind gives file to the first provider that supports it. Any other failure is final.
func (s *Session) bind(ctx context.Context, file *File, options OpenOptions) (*Target, error) {
	if err := refuseModule(file, options); err != nil {
		return nil, err
	}
	wanted, selectedBy := options.Provider, "request"
	if wanted == "" {
		wanted, selectedBy = os.Getenv("REA_ANALYSIS_PROVIDER"), "environment"
	}
	if wanted == "auto" || wanted == "" {
		wanted, selectedBy = "", "auto-single-candidate"
	}
	var refusal error
	known := []string{"auto"}
	for _, provider := range s.Providers {
		identity := provider.Identity()
		known = append(known, identity.ID)
		if wanted != "" && wanted != identity.ID {
			continue
		}
		if outside, ok := provider.(analysis.Outside); ok && wanted == "" && outside.Readiness().State == analysis.Missing {
			continue
		}
		engine, err := provider.Open(ctx, file.Input(), options.LoadOptions)
		if err == nil {
			return newTarget(file, engine, identity, options.LoadOptions, selectedBy)
		}
		named := *fault.From(err)
		named.Message = file.Path + ": " + named.Message
		if named.Code != fault.UnsupportedTarget {
			return nil, &named
		}
		if refusal == nil {
			refusal = &named
		}
	}
	if refusal != nil {
		return nil, refusal
	}
	return nil, fault.New(fault.CapabilityUnavailable, "there is no provider %q (chosen by %s)", wanted, selectedBy).
		Try("Choose one of: %s.", strings.Join(known, ", "))
}

func newTarget(file *File, engine analysis.Engine, provider evidence.Provider, options analysis.LoadOptions, selectedBy string) (t *Target, err error) {
	parameters := struct {
		analysis.LoadOptions
		Engine map[string]string `json:"engine,omitempty"`
	}{LoadOptions: options}
	if configured, ok := engine.(analysis.Configured); ok {
		parameters.Engine = configured.Configuration()
	}
	t = &Target{File: file, Program: analysis.Bind(engine), Options: options, SelectedBy: selectedBy}
	t.Notes, t.cursor, t.notebook = &analysis.Annotations{}, new(atomic.Uint64), &notebook{plain: t}
	t.MoveCursor(cmp.Or(engine.Header().Entry, engine.Header().Base))
	t.Profile, err = evidence.NewProfile(provider, parameters)
	return t, err
}

func (s *Session) unusedName(target *Target) string {
	base := strings.ToValidUTF8(filepath.Base(target.Path), "?")
	name := base
	for n := 1; slices.ContainsFunc(s.targets, func(t *Target) bool { return t.Document == name }); n++ {
		if name = base + "@" + target.Handle(); n > 1 {
			name += fmt.Sprintf("-%d", n)
		}
	}
	return name
}

// Targets returns the open targets, the current one last.
func (s *Session) Targets() []*Target {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.targets)
}

// Target returns the open target with that name, path or handle; or the current one for "".
func (s *Session) Target(document string) (*Target, error) {
	targets := s.Targets()
	if len(targets) == 0 {
		return nil, s.nothingOpen()
	}
	var names []string
	for _, t := range slices.Backward(targets) {
		if slices.Contains([]string{"", t.Document, t.Path, t.Handle(), t.SHA256}, document) {
			return t, nil
		}
		names = append(names, t.Document)
	}
	return nil, fault.Argument("document", "no open target is named %q", document).
		Try("Choose one of %s, or open it with open_binary.", strings.Join(names, ", "))
}

// Close closes one target. The one opened most recently becomes current.
func (s *Session) Close(target *Target) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.targets, target.notebook.plain)
	if i < 0 {
		return nil
	}
	s.targets = slices.Delete(s.targets, i, i+1)
	return target.Close()
}

// CloseAll closes every target, and keeps the ledger.
func (s *Session) CloseAll() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closeAll()
}

func (s *Session) closeAll() error {
	var err error
	for _, t := range s.targets {
		err = errors.Join(err, t.Close())
	}
	s.targets = nil
	s.container.Store(nil)
	return err
}
