// Package atomicfile writes files that are either whole or absent.
package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Write replaces path with what fill writes, with mode 0600. The bytes reach the
// disk before the name does, and a failure leaves the old file as it was.
func Write(path string, fill func(io.Writer) error) error {
	staged, err := os.CreateTemp(filepath.Dir(path), ".rea-*")
	if err != nil {
		return err
	}
	if err = fill(staged); err == nil {
		err = staged.Sync()
	}
	if err = errors.Join(err, staged.Close()); err == nil {
		err = os.Rename(staged.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(staged.Name()))
	}
	return nil
}
