package artifact

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"rea/internal/base/memory"
	"rea/internal/format/artifact/container"
)

// A sharedContainer is one that stays open for the surroundings of its members. A search analyses many programs
// of one package, and would otherwise unpack it again for each.
type sharedContainer struct {
	*Container
	outer fs.FileInfo // of the file on disk that it came from

	mu sync.Mutex
	// contents holds what has been read, so that a library is charged to the container's limits once.
	contents map[string][]byte
}

// lastShared holds the most recent one, until memory is wanted.
var lastShared struct {
	opening    sync.Mutex
	container  atomic.Pointer[sharedContainer]
	registered sync.Once
}

// aroundMember returns the surroundings of a file inside the one at the path outer.
func aroundMember(outer, file string) (*Surroundings, error) {
	lastShared.registered.Do(func() {
		memory.OnPressure(func() bool { return lastShared.container.Swap(nil) != nil })
	})
	lastShared.opening.Lock()
	defer lastShared.opening.Unlock()
	info, err := os.Stat(storedPath(outer))
	if err != nil {
		return nil, err
	}
	last := lastShared.container.Load()
	if m := last.memberAt(file, info); m != nil {
		return &Surroundings{Folder: path.Dir(m.Path), container: last}, nil
	}
	it, err := Resolve(file, container.Limits{})
	if err != nil {
		return nil, err
	}
	if it.parent == nil {
		return nil, fs.ErrNotExist
	}
	opened := &sharedContainer{Container: it.parent, outer: info, contents: map[string][]byte{}}
	// A folder's own time says nothing of the files below it.
	if !info.IsDir() {
		lastShared.container.Store(opened)
	}
	return &Surroundings{Folder: it.folder(), container: opened}, nil
}

// memberAt returns the member that a whole path leads to, if c is not nil and came from the outer file as that is now.
func (c *sharedContainer) memberAt(file string, outer fs.FileInfo) *Member {
	if c == nil {
		return nil
	}
	isUnchanged := os.SameFile(c.outer, outer) && c.outer.Size() == outer.Size() && c.outer.ModTime().Equal(outer.ModTime())
	name, isInside := strings.CutPrefix(file, c.Prefix)
	if !isUnchanged || !isInside {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	m, _, _ := c.Find(name) // a path that fails here is resolved afresh, which reports why
	return m
}

// read returns the content of a member of at most so many bytes.
func (c *sharedContainer) read(name string, largest int64) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	m, _, err := c.Find(name)
	if m == nil || int64(m.Size) > largest {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	if data, isRead := c.contents[m.Path]; isRead {
		return data, nil
	}
	it, err := c.Item(m)
	if err != nil {
		return nil, err
	}
	if it.Mismatch != nil {
		return nil, Contradiction(it.Path, it.Mismatch, it.Unpacked)
	}
	c.contents[m.Path] = it.Data
	return it.Data, nil
}
