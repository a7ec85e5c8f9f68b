package atomicfile

import (
	"context"
	"errors"
	"io"
	"os"
	"time"
)

// ErrLocked says that another holder has the lock.
var ErrLocked = errors.New("it is locked by another process")

const lockPoll = 5 * time.Millisecond

// Lock takes the lock named by path, creating that file, and waits for it until ctx ends.
// Closing the result releases it, and so does the death of the process.
func Lock(ctx context.Context, path string) (io.Closer, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	for {
		if err = tryLock(file); err == nil {
			return file, nil
		}
		if !errors.Is(err, ErrLocked) || ctx.Err() != nil {
			return nil, errors.Join(err, file.Close())
		}
		time.Sleep(lockPoll)
	}
}
