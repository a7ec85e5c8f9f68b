package session

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"rea/internal/base/fault"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
)

// ChangedNotice goes with every answer about a target whose file has changed.
const ChangedNotice = "The file has changed on disk, or is gone, since it was opened. This answer is about the earlier bytes; give path, or open it again, to read it as it is now."

// coarsestClock is the step of the coarsest file times, FAT's. A file can change twice within it and keep its stamp.
const coarsestClock = 2 * time.Second

// A stamp is what the file system says of a file without reading it.
type stamp struct {
	size, modified int64
	inode          uint64
	// changed is the time of the last write or rename, which programs cannot set.
	changed int64
}

// A Watch tells whether a path still holds the bytes that were read from it. Only the digest
// decides that. The stamp says when the digest need not be taken again.
type Watch struct {
	path, sha256 string

	mu      sync.Mutex
	stamp   stamp
	checked time.Time // the verdict rests on a read that began after this
	changed bool
}

// Watch starts to watch a path that this session has read.
func (s *Session) Watch(path, sha256 string) *Watch {
	w := &Watch{path: path, sha256: sha256, checked: s.Started}
	_, w.stamp = w.onDisk()
	return w
}

// onDisk finds the file that is the path, or that holds it. Without one, the stamp is zero.
func (w *Watch) onDisk() (string, stamp) {
	for outer := w.path; outer != ""; outer = outer[:max(strings.LastIndex(outer, artifact.Separator), 0)] {
		if info, err := os.Stat(outer); err == nil && info.Mode().IsRegular() {
			return outer, stampOf(outer, info)
		}
	}
	return "", stamp{}
}

// Changed reports whether the path now holds other bytes, or none.
func (w *Watch) Changed() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := time.Now()
	outer, current := w.onDisk()
	settled := current.changed < w.checked.Add(-coarsestClock).UnixNano()
	if outer != "" && current == w.stamp && settled {
		return w.changed
	}
	w.stamp, w.checked = current, now
	if outer == w.path {
		w.changed = digestOf(outer) != w.sha256
		return w.changed
	}
	_, err := reread(w.path, w.sha256, container.Limits{})
	w.changed = err != nil && fault.From(err).Code == fault.ArtifactChanged
	if err != nil && !w.changed {
		w.checked = time.Time{} // nothing was learnt, so look again next time
	}
	return w.changed
}

// digestOf hashes a file without holding it, and returns "" if it cannot be read.
func digestOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}
