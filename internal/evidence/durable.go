package evidence

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rea/internal/base/fault"
)

// Read fills an empty ledger from the journal at path. It writes nothing and takes no lock, so
// another process may be at work there. Nothing can be added to the ledger afterwards.
func (l *Ledger) Read(path string) error {
	return l.attach(&journal{path: path}, os.O_RDONLY, l.replayOnly)
}

// Resume makes the journal at path, which is created if need be, the store of an empty ledger.
// The caller makes sure that no other process writes to it.
func (l *Ledger) Resume(path string) error {
	return l.attach(&journal{path: path}, os.O_RDWR|os.O_CREATE, l.catchUp)
}

// Share is Resume for a journal that other processes append to as well. Each change waits for
// turn, and first takes in what they added. Until the first change, nothing is written or created.
func (l *Ledger) Share(path string, turn func() (io.Closer, error)) error {
	err := l.attach(&journal{path: path, turn: turn}, os.O_RDWR, l.replayOnly)
	if errors.Is(err, fs.ErrNotExist) {
		l.journal, err = &journal{path: path, turn: turn, durable: true}, nil
	}
	return err
}

func (l *Ledger) attach(j *journal, flags int, read func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := j.open(flags); err != nil {
		return err
	}
	j.durable, l.journal = true, j
	if err := read(); err != nil {
		l.journal = nil
		return errors.Join(err, j.close())
	}
	return nil
}

func (j *journal) open(flags int) (err error) {
	// Reading a pipe would wait for ever.
	if info, err := os.Stat(j.path); err == nil && !info.Mode().IsRegular() {
		return fault.New(fault.ConfigurationInvalid, "%s is not a regular file", j.path).Try("Move it away, or choose another workspace.")
	}
	j.file, err = os.OpenFile(j.path, flags, 0o600)
	return err
}

func (l *Ledger) replayOnly() error {
	tail, err := l.journal.replay(l.apply)
	if tail > 0 && l.journal.turn == nil {
		l.warn(fmt.Sprintf("The last %d bytes of %s are damaged or still being written, and were left out. The file is unchanged.", tail, l.journal.path))
	}
	return err
}

// catchUp applies what is new in the journal, and leaves it ready for the next batch.
// No other process may be writing.
func (l *Ledger) catchUp() error {
	j := l.journal
	if j.file == nil {
		if err := j.open(os.O_RDWR | os.O_CREATE); err != nil {
			return err
		}
	}
	tail, err := j.replay(l.apply)
	if err != nil {
		return err
	}
	switch {
	case j.end == 0:
		return j.restart()
	case tail > 0:
		kept, err := j.setAside(tail)
		if err != nil {
			return fmt.Errorf("the end of %s is damaged, and could not be set aside: %w", j.path, err)
		}
		l.warn(fmt.Sprintf("The last %d bytes of %s were damaged or unfinished. They are set aside in %s, and their records are not loaded.", tail, j.path, kept))
	case j.unterminated:
		if _, err := j.file.WriteAt([]byte("\n"), j.end); err != nil {
			return err
		}
		j.end, j.unterminated = j.end+1, false
	}
	return nil
}

// setAside moves the tail to a new file beside the journal, and returns its name.
func (j *journal) setAside(tail int64) (string, error) {
	kept, err := os.CreateTemp(filepath.Dir(j.path), "damaged-*.jsonl")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(kept, io.NewSectionReader(j.file, j.end, tail))
	if err := errors.Join(err, kept.Sync(), kept.Close()); err != nil {
		return "", errors.Join(err, os.Remove(kept.Name()))
	}
	return kept.Name(), j.cut(j.end)
}

// restart leaves only the header.
func (j *journal) restart() error {
	if _, err := j.file.WriteAt([]byte(journalHeader), 0); err != nil {
		return err
	}
	j.unterminated = false
	return j.cut(int64(len(journalHeader)))
}

// change waits until the caller alone may change the ledger, and returns the function that ends its turn.
func (l *Ledger) change() (done func(), err error) {
	l.mu.Lock()
	if l.journal == nil || l.journal.turn == nil {
		return l.mu.Unlock, nil
	}
	lock, err := l.journal.turn()
	if err != nil {
		l.mu.Unlock()
		return nil, err
	}
	done = func() {
		_ = lock.Close() // the end of the process releases it too
		l.mu.Unlock()
	}
	if err := l.catchUp(); err != nil {
		done()
		return nil, err
	}
	return done, nil
}

// Warn notes something about stored work that its owner must hear of, though no call failed.
func (l *Ledger) Warn(warnings ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, warning := range warnings {
		l.warn(warning)
	}
}

func (l *Ledger) warn(warning string) {
	if !slices.Contains(l.warnings, warning) {
		l.warnings = append(l.warnings, warning)
	}
}

// Warnings returns those noted so far, in order.
func (l *Ledger) Warnings() []string {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Clone(l.warnings)
}
