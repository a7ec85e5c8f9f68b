package session

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"rea/internal/base/atomicfile"
	"rea/internal/base/fault"
)

// workspacePatience lets a restarted server outwait its predecessor's exit.
const workspacePatience = 2 * time.Second

const journalName = "journal.jsonl"

// An Access is how a process uses a workspace.
type Access uint8

// The kinds of access.
const (
	// Reading writes nothing, not even a lock, and needs the workspace to exist.
	Reading Access = iota
	// Sharing adds records beside other processes that do the same.
	Sharing
	// Owning excludes every other writer.
	Owning
	// Clearing is Owning, for a workspace that must exist.
	Clearing
)

type workspace struct {
	directory string
	lock      io.Closer // held from the first use until the session ends
}

func (w *workspace) journal() string { return filepath.Join(w.directory, journalName) }

// Resume keeps the ledger in a directory, starting from what earlier processes left
// there. It comes before the first call.
func (s *Session) Resume(ctx context.Context, directory string, access Access) error {
	w := &workspace{directory: directory}
	s.workspace = w
	_, absent := os.Stat(w.journal())
	if absent != nil && (access == Reading || access == Clearing) {
		return fault.New(fault.InvalidRequest, "%s is not a workspace: %v", directory, absent).Try("Give a directory that was used with --workspace.")
	}
	switch access {
	case Reading:
		return s.Ledger.Read(w.journal())
	case Owning, Clearing:
		if err := w.enter(ctx, atomicfile.Lock); err != nil {
			return err
		}
		return s.Ledger.Resume(w.journal())
	}
	// A workspace that does not exist is made only once there is something to keep in it.
	if !errors.Is(absent, fs.ErrNotExist) {
		if err := w.enter(ctx, atomicfile.LockShared); err != nil {
			return err
		}
	}
	return s.Ledger.Share(w.journal(), w.turn)
}

// enter takes the workspace's lock in the given way, unless it is held already.
func (w *workspace) enter(ctx context.Context, take func(context.Context, string) (io.Closer, error)) error {
	if w.lock != nil {
		return nil
	}
	if err := os.MkdirAll(w.directory, 0o700); err != nil {
		return fault.New(fault.ConfigurationInvalid, "cannot use %s as a workspace: %v", w.directory, err).Try("Name a directory that this user can write.")
	}
	ctx, cancel := context.WithTimeout(ctx, workspacePatience)
	defer cancel()
	lock, err := take(ctx, filepath.Join(w.directory, "lock"))
	if errors.Is(err, atomicfile.ErrLocked) {
		return fault.New(fault.ResourceConstraint, "the workspace %s is in use by another process", w.directory).Try("End that process, or choose another directory.")
	} else if err != nil {
		return err
	}
	w.lock = lock
	return nil
}

// turn waits until no other process that shares the workspace is appending. It cannot be
// cancelled, because the change that it is to record may already have been made.
func (w *workspace) turn() (io.Closer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), editPatience)
	defer cancel()
	if err := w.enter(ctx, atomicfile.LockShared); err != nil {
		return nil, err
	}
	return atomicfile.LockFile(ctx, w.journal())
}

// Owns reports whether file is the workspace's journal.
func (s *Session) Owns(file fs.FileInfo) bool {
	if s.workspace == nil {
		return false
	}
	info, err := os.Stat(s.workspace.journal())
	return err == nil && os.SameFile(file, info)
}

// End closes the targets, the ledger and the workspace.
func (s *Session) End() error {
	s.unwatch()
	err := errors.Join(s.disownAll(), s.CloseAll(), s.Ledger.Close(), s.Replies.Close())
	if s.workspace != nil && s.workspace.lock != nil {
		err = errors.Join(err, s.workspace.lock.Close())
	}
	return err
}
