package artifact

import (
	"cmp"
	"context"
	"crypto/sha256"
	"iter"
	"path/filepath"
	"sync"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/base/parallel"
	"rea/internal/format/artifact/container"
)

// A Node is a scanned file, directory or link. It keeps nothing of the content.
type Node struct {
	container.Info
	Path   string // within the container that lists it; "." for the root
	Format string
	Length int // as read
	SHA256 [sha256.Size]byte
	Hashed bool
	// Damage says why the content could not be read, and Mismatch how it contradicts a checksum.
	Damage   error
	Mismatch *container.Mismatch
	// Unopened marks a container whose members were not listed, because of its Mismatch.
	Unopened bool
	Inside   *Contents // of a container
	Value    any       // what ScanOptions.Visit returned
}

// Contents are what a container holds.
type Contents struct {
	Nodes      []Node
	Prefix     string
	Notes      []string
	Incomplete bool
	Declared   *container.Declaration
}

// ScanOptions say what a scan does besides.
type ScanOptions struct {
	// Visit sees each file that was read, on several goroutines at once. The data is only lent.
	Visit func(path string, n *Node, data []byte) (any, error)
	// Firmware says that the root's members may be images, as in the archive that a vendor ships one in.
	Firmware bool
}

// Scan reads, hashes and identifies everything in an item. Only a limit, a cancellation or
// an unreadable root is an error: what is wrong with a member is recorded in its node.
func Scan(ctx context.Context, it *Item, options ScanOptions) (*Node, error) {
	root := &Node{Path: ".", Mismatch: it.Mismatch}
	s := scanner{options, it.depth}
	if !it.IsDirectory() {
		root.Size = len(it.Data)
		return root, s.file(ctx, root, it, true, false)
	}
	c, err := it.Open()
	if err != nil {
		return nil, err
	}
	root.Kind, root.Format = container.Directory, directoryFormat
	return root, s.list(ctx, root, it, c, false)
}

type scanner struct {
	ScanOptions
	rootDepth int
}

func (s *scanner) file(ctx context.Context, n *Node, it *Item, search, inFirmware bool) (err error) {
	n.Length, n.SHA256, n.Hashed, n.Format = len(it.Data), sha256.Sum256(it.Data), true, LeafFormat(it.Path, it.Data)
	var c *Container
	switch isRoot := it.depth == s.rootDepth; {
	case n.Mismatch != nil && !isRoot:
		// Bytes that contradict their checksum are not expanded.
		if f := containerFormat(it.Data); f != nil {
			n.Format, n.Unopened = f.Name, true
		}
	default:
		if c, err = it.open(search); err != nil && (isRoot || it.Budget.Err() != nil) {
			return err
		} else if err != nil {
			n.Inside = &Contents{Incomplete: true, Notes: []string{fault.From(err).Message[len(it.Path)+1:]}}
		}
	}
	if c != nil {
		n.Format, n.Mismatch = c.Format, cmp.Or(n.Mismatch, c.Mismatch)
		if err := s.list(ctx, n, it, c, inFirmware); err != nil {
			return err
		}
	}
	if s.Visit == nil {
		return nil
	}
	n.Value, err = s.Visit(it.Path, n, it.Data)
	return err
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (s *scanner) list(ctx context.Context, n *Node, it *Item, c *Container, inFirmware bool) (failure error) {
	nodes := memory.Grow("listing the entries", []Node(nil), len(c.Members))[:len(c.Members)]
	n.Inside = &Contents{nodes, c.Prefix, c.Notes, c.Incomplete, c.Declared}
	// Every declared size is spent first, so a bomb that admits its size is refused unread.
	const batchBytes, memberBytes = 1 << 20, 4 << 10
	starts, load := []int{0}, 0
	for i := range c.Members {
		if err := c.spend(&c.Members[i]); err != nil {
			return it.named(err)
		}
		if load += max(c.Members[i].Size, 0) + memberBytes; load > batchBytes || i == len(nodes)-1 {
			starts, load = append(starts, i+1), 0
		}
	}
	// Searching is for what a boot image holds, not for each file of the filesystem in it.
	inFirmware = c.firmware || s.Firmware && it.depth == s.rootDepth || inFirmware && len(nodes) == 1
	err := parallel.Ordered(ctx, len(starts)-1, func(ctx context.Context, batch int) (_ struct{}, err error) {
		buffer, _ := buffers.Get().(*[]byte)
		defer buffers.Put(buffer)
		for i := starts[batch]; i < starts[batch+1] && err == nil; i++ {
			err = cmp.Or(ctx.Err(), s.member(ctx, &nodes[i], it, c, &c.Members[i], buffer, inFirmware))
		}
		return struct{}{}, err
	}, func(_ int, _ struct{}, err error) bool {
		failure = err
		return err == nil
	})
	return cmp.Or(err, failure)
}

func (s *scanner) member(ctx context.Context, n *Node, it *Item, c *Container, m *Member, buffer *[]byte, inFirmware bool) error {
	n.Info, n.Path, n.Link = m.Info, m.Path, c.LinkTarget(m)
	if !m.Kind.HasContent() {
		return nil
	}
	data, err := m.Read(c.budget, *buffer)
	if c.budget.Err() != nil {
		return it.named(c.budget.Err())
	}
	if n.Damage = err; err != nil {
		return nil
	}
	if m.Open != nil {
		*buffer = data
	}
	n.Mismatch = m.Checksum.Check(data)
	searched := m.Declared != nil && m.Declared.Kind == regionKind
	inner := &Item{Path: c.Prefix + m.Path, Data: data, Budget: c.budget, parent: c, depth: it.depth + 1}
	return s.file(ctx, n, inner, inFirmware && !searched, inFirmware)
}

// LeadsOut reports whether n is a link to something outside the directory or container that lists it.
func (n *Node) LeadsOut() bool {
	target := filepath.FromSlash(n.Link)
	inside := !filepath.IsAbs(target) && filepath.IsLocal(filepath.Join(filepath.FromSlash(n.Path), "..", target))
	return n.Kind == container.Symlink && !inside
}

// A Place is a node with its path from the root, and its container's node.
type Place struct {
	*Node
	Logical string
	Parent  *Node
}

// All yields the root and everything in it, each container before its members.
func (n *Node) All() iter.Seq[Place] {
	return func(yield func(Place) bool) { Place{n, ".", nil}.walk("", yield) }
}

func (p Place) walk(prefix string, yield func(Place) bool) bool {
	memory.Check()
	if !yield(p) {
		return false
	}
	if p.Inside == nil {
		return true
	}
	if p.Parent != nil {
		prefix = p.Logical + Separator
	}
	for i := range p.Inside.Nodes {
		if child := &p.Inside.Nodes[i]; !(Place{child, prefix + child.Path, p.Node}).walk(prefix, yield) {
			return false
		}
	}
	return true
}

// Contradiction returns the error of the first checksum that fails anywhere in n.
func (n *Node) Contradiction() error {
	for p := range n.All() {
		if p.Mismatch != nil {
			return Contradiction(p.Logical, p.Mismatch, p.Unpacked != nil && *p.Unpacked)
		}
	}
	return nil
}
