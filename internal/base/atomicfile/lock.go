package atomicfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"
)

// ErrLocked says that another holder has the lock.
var ErrLocked = errors.New("it is locked by another process")

const lockPoll = 5 * time.Millisecond

// Lock takes the lock named by path, creating that file, and waits for it until ctx ends.
// Closing the result releases it, and so does the death of the process.
func Lock(ctx context.Context, path string) (io.Closer, error) { return lock(ctx, path, false) }

// LockShared is Lock for a holder who excludes only those of Lock.
func LockShared(ctx context.Context, path string) (io.Closer, error) { return lock(ctx, path, true) }

func lock(ctx context.Context, path string, shared bool) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	for {
		err := tryLock(file, shared)
		if err == nil {
			return file, nil
		}
		if !errors.Is(err, ErrLocked) || ctx.Err() != nil {
			return nil, errors.Join(err, file.Close())
		}
		time.Sleep(lockPoll)
	}
}

// LockFile makes the writers of one file take turns, by whatever link they name it. The file itself
// is replaced at each write, so the lock is on a second file beside it, which goes when it is released.
func LockFile(ctx context.Context, path string) (io.Closer, error) {
	path, err := Follow(path)
	if err != nil {
		return nil, err
	}
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	for {
		file, err := lock(ctx, name, false)
		if err != nil {
			return nil, err
		}
		held, _ := file.Stat()
		named, _ := os.Stat(name)
		if os.SameFile(held, named) {
			return transientLock{file}, nil
		}
		// The last holder removed this file while we waited for it.
		if err := errors.Join(file.Close(), ctx.Err()); err != nil {
			return nil, err
		}
	}
}

type transientLock struct{ file *os.File }

func (l transientLock) Close() error {
	_ = os.Remove(l.file.Name()) // Windows keeps an open file, and the next writer uses it again
	return l.file.Close()
}
