package session

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"rea/internal/atomicfile"
	"rea/internal/fault"
)

// workspacePatience lets a restarted server outwait its predecessor's exit.
const workspacePatience = 2 * time.Second

const journalName = "journal.jsonl"

type workspace struct {
	lock    io.Closer
	journal string
}

// Resume keeps the ledger in a directory, starting from what an earlier process left
// there. It comes before the first call.
func (s *Session) Resume(ctx context.Context, directory string) error {
	if err := os.MkdirAll(directory, 0o700); err != nil {
		return fault.New(fault.ConfigurationInvalid, "cannot use %s as a workspace: %v", directory, err).Try("Name a directory that this user can write.")
	}
	ctx, cancel := context.WithTimeout(ctx, workspacePatience)
	defer cancel()
	lock, err := atomicfile.Lock(ctx, filepath.Join(directory, "lock"))
	if errors.Is(err, atomicfile.ErrLocked) {
		return fault.New(fault.ResourceConstraint, "the workspace %s is in use by another process", directory).Try("End that process, or choose another directory.")
	} else if err != nil {
		return err
	}
	journal := filepath.Join(directory, journalName)
	if err := s.Ledger.Resume(journal); err != nil {
		return errors.Join(err, lock.Close())
	}
	s.workspace = &workspace{lock, journal}
	return nil
}

// Reopen is Resume for a directory that must already be a workspace.
func (s *Session) Reopen(ctx context.Context, directory string) error {
	if _, err := os.Stat(filepath.Join(directory, journalName)); err != nil {
		return fault.New(fault.InvalidRequest, "%s is not a workspace: %v", directory, err).Try("Give a directory that was used with --workspace.")
	}
	return s.Resume(ctx, directory)
}

// Owns reports whether file is the workspace's journal.
func (s *Session) Owns(file fs.FileInfo) bool {
	if s.workspace == nil {
		return false
	}
	info, err := os.Stat(s.workspace.journal)
	return err == nil && os.SameFile(file, info)
}

// End closes the targets, the ledger and the workspace.
func (s *Session) End() error {
	err := errors.Join(s.disownAll(), s.CloseAll(), s.Ledger.Close())
	if s.workspace != nil {
		err = errors.Join(err, s.workspace.lock.Close())
	}
	return err
}
