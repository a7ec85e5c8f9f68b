package artifact

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/format/artifact/container"
)

// Separator leads from a container's path to a member's.
const Separator = "!/"

var errNoContainer = errors.New("it is not a container")

// A Member is an entry with the path that names it in its container.
type Member struct {
	*container.Entry
	Path string
}

// A Container is an open archive, image or directory.
type Container struct {
	*container.Listing
	Members []Member // in path order
	// Prefix, followed by a member's path, is the member's path as tools accept it.
	Prefix   string
	firmware bool
	budget   *container.Budget
}

// An Item is what a path leads to: a file's bytes, or a directory on disk or in a container.
type Item struct {
	Path string
	Data []byte
	// Mismatch is set when the bytes contradict a checksum that was declared for them.
	Mismatch *container.Mismatch
	Unpacked bool
	// Namesake is the path of a later entry that its container stores under the same name.
	Namesake  string
	Budget    *container.Budget
	directory func() (*Container, error)
	parent    *Container
	depth     int
}

// IsDirectory reports whether the item has members and no bytes.
func (it *Item) IsDirectory() bool { return it.directory != nil }

// Relative returns the path within the item of a file that a scan of it visited.
func (it *Item) Relative(visited string) string {
	for _, prefix := range []string{it.Path + Separator, it.Path + "/", filepath.Clean(it.Path) + string(filepath.Separator)} {
		if relative, ok := strings.CutPrefix(visited, prefix); ok {
			return relative
		}
	}
	return visited
}

// Open lists the item. Bytes of no known format are searched for regions.
// It returns nil for a file that holds no others.
func (it *Item) Open() (*Container, error) {
	if it.directory != nil {
		return it.directory()
	}
	return it.open(true)
}

func (it *Item) open(search bool) (c *Container, err error) {
	format := containerFormat(it.Data)
	if format == nil && worthSearching(it.Path, it.Data, search) {
		format = &image
	}
	if format == nil {
		return nil, nil
	}
	if err := it.Budget.Enter(it.depth + 1); err != nil {
		return nil, it.named(err)
	}
	in, listing := container.Input{Name: it.Path, Data: it.Data, Budget: it.Budget, Beside: it.beside}, container.NewListing(format.Name, it.Budget)
	err = func() (err error) {
		defer fault.Recover(&err)
		if err := format.List(in, listing); err != nil {
			return err
		}
		listUnclaimed(in, listing)
		return nil
	}()
	switch {
	case it.Budget.Err() != nil:
		return nil, it.named(it.Budget.Err())
	case errors.Is(err, errNoContainer):
		return nil, nil
	case err != nil:
		return nil, fault.New(fault.ArtifactFailed, "%s cannot be read as %s: %v", it.Path, format.Name, err).Try("Get an intact copy of the file.")
	}
	return &Container{listing, arrange(listing.Entries), it.Path + Separator, format.Firmware, it.Budget}, nil
}

// worthSearching reports whether a file of no container format may hold regions.
// Searching every unknown file of a package would be slow, so the caller decides on those.
func worthSearching(name string, data []byte, ifUnknown bool) bool {
	if !ifUnknown {
		return bytes.HasPrefix(data, []byte("#!")) && hasPayload(data)
	}
	format := LeafFormat(name, data)
	return format == Unknown || (format == "script" || format == "text") && hasPayload(data)
}

// named says which file passed a limit.
func (it *Item) named(refusal error) error {
	e := *fault.From(refusal)
	e.Message = it.Path + ": " + e.Message
	return &e
}

func (c *Container) search(name string) (int, bool) {
	return slices.BinarySearchFunc(c.Members, name, func(m Member, name string) int { return comparePaths(m.Path, name) })
}

// holds reports whether name is a member, or a directory that members imply.
func (c *Container) holds(name string) bool {
	i, found := c.search(name)
	return found || i < len(c.Members) && within(c.Members[i].Path, name)
}

// ErrEscapes is the error of a link that leads out of its container.
var ErrEscapes = errors.New("a link leads out of the container")

// Find follows a path and the links in it, never leaving c. It returns the file there, or else
// the real path of the directory there, which is "." for the root; or neither.
func (c *Container) Find(name string) (file *Member, directory string, err error) {
	const maxLinks = 40
	at, links := ".", 0
	for rest := strings.Split(name, "/"); len(rest) > 0; {
		part := rest[0]
		if rest = rest[1:]; part == ".." && at == "." {
			return nil, "", ErrEscapes
		} else if part != ".." {
			part = logicalPath(part)
		}
		at = path.Join(at, part)
		i, found := c.search(at)
		if !found || c.Members[i].Kind != container.Symlink {
			continue
		}
		target := c.LinkTarget(&c.Members[i])
		if links++; links > maxLinks {
			return nil, "", fmt.Errorf("the links at %s form a loop", at)
		}
		// In an image of a system, an absolute link starts from the image's root.
		if at = path.Dir(at); path.IsAbs(target) {
			if at = "."; c.Format == directoryFormat {
				return nil, "", ErrEscapes
			}
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	if i, found := c.search(at); found && c.Members[i].Kind != container.Directory {
		return &c.Members[i], "", nil
	}
	if at == "." || c.holds(at) {
		return nil, at, nil
	}
	return nil, "", nil
}

// LinkTarget returns where a link leads. Some formats store that as the link's content.
func (c *Container) LinkTarget(m *Member) string {
	const longest = 4096
	if m.Link != "" || m.Kind != container.Symlink || m.Size > longest {
		return m.Link
	}
	target, _ := c.Read(m) // a link that cannot be read leads nowhere
	return string(target)
}

// Read returns a member's content, unverified.
func (c *Container) Read(m *Member) ([]byte, error) {
	if err := c.spend(m); err != nil {
		return nil, err
	}
	return m.Read(c.budget, nil)
}

func (c *Container) spend(m *Member) error {
	if m.Damage != nil || c.Format == directoryFormat {
		return nil
	}
	return c.budget.Spend(max(m.Size, 0))
}

// Below returns the part of c under a directory that Find returned.
func (c *Container) Below(directory string) *Container {
	if directory == "." {
		return c
	}
	below := *c
	below.Members, below.Prefix = nil, c.Prefix+directory+"/"
	i, _ := c.search(directory + "/")
	for ; i < len(c.Members) && within(c.Members[i].Path, directory); i++ {
		below.Members = append(below.Members, Member{c.Members[i].Entry, c.Members[i].Path[len(directory)+1:]})
	}
	return &below
}

// Item reads a member and checks it against its declared checksum.
func (c *Container) Item(m *Member) (*Item, error) {
	it := &Item{Path: c.Prefix + m.Path, Budget: c.budget, parent: c, Unpacked: m.Unpacked != nil && *m.Unpacked}
	if !m.Kind.HasContent() {
		return nil, fault.New(fault.TargetUnavailable, "%s is a declaration or a device, and has no content", it.Path).Try("Choose a file from list_artifact.")
	}
	data, err := c.Read(m)
	if c.budget.Err() != nil {
		return nil, it.named(c.budget.Err())
	} else if errors.Is(err, errChanged) {
		return nil, changedMidway(it.Path)
	} else if err != nil {
		return nil, Unreadable(it.Path, err).Try("The container's other entries may still be read.")
	}
	it.Data, it.Mismatch = data, m.Checksum.Check(data)
	if i, found := c.search(m.Path + "~2"); found && logicalPath(c.Members[i].Name) == logicalPath(m.Name) {
		it.Namesake = c.Prefix + c.Members[i].Path
	}
	return it, nil
}

// Unreadable is the error of a damaged entry.
func Unreadable(path string, cause error) *fault.Error {
	if errors.Is(cause, errChanged) || fault.From(cause).Code == fault.ArtifactChanged {
		return changedMidway(path)
	}
	e := fault.New(fault.ArtifactFailed, "%s cannot be read: %v", path, cause)
	if e.Details.LogicalPath = path; errors.Is(cause, errNoCompanion) {
		e.Category = "unavailable"
	}
	return e
}

// Contradiction is the error of a checksum that fails.
func Contradiction(path string, m *container.Mismatch, unpacked bool) *fault.Error {
	e := fault.New(fault.ArtifactMismatch, "%s has %s %s, but %s is declared", path, m.Algorithm, m.Observed, m.Declared)
	if unpacked {
		e.Message += "; packaging tools often sign or strip an unpacked file after writing the archive's header"
	}
	name := strings.TrimPrefix(m.Algorithm, "dfu-")
	e.Details.LogicalPath, e.Details.Unpacked, e.Details.Algorithm = path, &unpacked, m.Algorithm
	e.Details.Checksums = map[string]string{"declared_" + name: m.Declared, "calculated_" + name: m.Observed}
	return e.Try("To go on with the bytes as they are, list, read, inspect or extract with integrity_policy record-and-continue.")
}

// Resolve reads what a path leads to. Each "!/" in it steps into a container, unless a file has that very name.
func Resolve(name string, limits container.Limits) (*Item, error) {
	budget := container.NewBudget(limits)
	if err := budget.Err(); err != nil {
		return nil, err
	}
	outer, inner := split(name, onDisk)
	it, err := readDisk(outer, budget)
	if inner == nil || err != nil {
		return it, err
	}
	return it.Follow(*inner)
}

// Follow reads what a path within the item leads to.
func (it *Item) Follow(name string) (_ *Item, err error) {
	for inner := &name; inner != nil && err == nil; {
		it, inner, err = it.step(*inner)
	}
	return it, err
}

// split cuts name at the last separator before which something exists, or else at the first.
func split(name string, exists func(string) bool) (outer string, inner *string) {
	if !strings.Contains(name+"/", Separator) || exists(name) {
		return name, nil
	}
	for end := len(name) + 1; ; {
		at := strings.LastIndex((name + "/")[:end], Separator)
		if at < 0 {
			return outer, inner
		}
		rest := name[min(at+len(Separator), len(name)):]
		if outer, inner, end = name[:at], &rest, at; exists(outer) {
			return outer, inner
		}
	}
}

func (it *Item) step(name string) (next *Item, rest *string, err error) {
	if it.Mismatch != nil {
		return nil, nil, Contradiction(it.Path, it.Mismatch, it.Unpacked)
	}
	c, err := it.Open()
	if c == nil {
		notContainer := fault.New(fault.UnsupportedTarget, "%s is %s data, not a container", it.Path, LeafFormat(it.Path, it.Data))
		return nil, nil, cmp.Or(err, error(notContainer.Try("End the path there.")))
	}
	name, rest = split(name, func(name string) bool {
		m, directory, _ := c.Find(name)
		return m != nil || directory != ""
	})
	m, directory, err := c.Find(name)
	switch {
	case err != nil:
		return nil, nil, Unreadable(c.Prefix+name, err).Try("Choose a file from list_artifact.")
	case m != nil:
		if next, err = c.Item(m); err == nil {
			next.depth = it.depth + 1
		}
		return next, rest, err
	case directory != "":
		below := c.Below(directory)
		open := func() (*Container, error) { return below, nil }
		return &Item{Path: strings.TrimSuffix(below.Prefix, "/"), Budget: it.Budget, directory: open, depth: it.depth}, rest, nil
	}
	return nil, nil, c.missing(name)
}

func (c *Container) missing(name string) error {
	var all, alike []string
	for _, m := range c.Members {
		if all = append(all, m.Path); path.Base(m.Path) == path.Base(name) && len(alike) < 3 {
			alike = append(alike, m.Path)
		}
	}
	e := fault.New(fault.TargetUnavailable, "%s%s does not exist", c.Prefix, name)
	if c.Incomplete {
		e.Message += " among the entries that could be listed"
	}
	if e.Details.Suggestions = alike; alike != nil {
		return e.Try("Did you mean %s?", strings.Join(alike, " or "))
	}
	return e.Try("See what the container holds with list_artifact.").Suggest(name, all)
}
