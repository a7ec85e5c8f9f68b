package session

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/format/artifact/container"
)

// Of the targets that were opened implicitly, the most recently used stay loaded. Analysis
// takes about fifteen times a file's size, so these come to a few hundred megabytes.
const (
	alwaysLoaded = 2 // whatever their size, so that two versions can be compared
	mostLoaded   = 8
	loadedBytes  = 16 << 20
)

// Use returns a document's target, which it loads again if it was evicted. It stays loaded until release is called.
func (s *Session) Use(ctx context.Context, d *Document) (target *Target, release func(), err error) {
	s.mu.Lock()
	d.users++
	s.touch(d)
	target = d.target
	s.mu.Unlock()
	release = func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		d.users--
	}
	if target == nil {
		target, err = s.reload(ctx, d)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return target, release, nil
}

// Loaded returns a document's target, or nil if it was evicted.
func (s *Session) Loaded(d *Document) *Target {
	s.mu.Lock()
	defer s.mu.Unlock()
	return d.target
}

// Bytes returns a document's file, which it reads again if it was evicted.
func (s *Session) Bytes(d *Document) (*File, error) {
	s.mu.Lock()
	file := d.file
	s.mu.Unlock()
	if file != nil {
		return file, nil
	}
	it, err := reread(d.Path, d.SHA256, container.Limits{})
	if err != nil {
		return nil, err
	}
	return &File{Path: d.Path, Data: it.Data, SHA256: d.SHA256}, nil
}

func (s *Session) reload(ctx context.Context, d *Document) (*Target, error) {
	file, err := s.Bytes(d)
	if err != nil {
		return nil, err
	}
	target, err := s.bind(ctx, file, OpenOptions{LoadOptions: d.Options, Provider: d.Profile.Provider.ID})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if d.target != nil {
		return d.target, target.Close() // another call was quicker
	}
	target.openAs(d)
	d.file, d.target = file, target
	s.touch(d)
	return target, nil
}

// touch notes a use of d, and evicts the implicit targets that no longer fit. The caller holds the lock.
func (s *Session) touch(d *Document) {
	s.uses++
	d.lastUse = s.uses
	count, size := 0, 0
	for _, other := range s.byRecentUse() {
		if !other.implicit || other.file == nil {
			continue
		}
		count++
		size += len(other.file.Data)
		if count > alwaysLoaded && (count > mostLoaded || size > loadedBytes) && other != s.current {
			s.evict(other)
		}
	}
}

func (s *Session) byRecentUse() []*Document {
	return slices.SortedFunc(slices.Values(s.documents), func(a, b *Document) int { return cmp.Compare(b.lastUse, a.lastUse) })
}

// evict drops what can be made again, and reports whether there was any. A file that was opened
// by name keeps its bytes, since they may be gone from the disk.
func (s *Session) evict(d *Document) bool {
	// An outside engine is slow to start again, and its memory is not ours.
	if d.users > 0 || d.target == nil || s.IsOutside(d.target) {
		return false
	}
	d.target = nil
	if d.implicit {
		d.file = nil
	}
	return true
}

// shed evicts every target that no call is working on.
func (s *Session) shed() (dropped bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.documents {
		if s.evict(d) {
			dropped = true
		}
	}
	return dropped
}
