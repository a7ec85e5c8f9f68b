package diff

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/base/textdiff"
	"rea/internal/format/artifact"
	"rea/internal/study/match"
)

const (
	// maxHeld bounds the changed files of one side that are read to be compared.
	maxHeld = 512 << 20
	maxText = 4 << 20
)

func (d *differ) list(ctx context.Context, it *artifact.Item) (match.Tree, *artifact.Node, error) {
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{})
	if err != nil {
		return nil, nil, err
	}
	it.Budget.Reset()
	problems, complete := root.Problems()
	d.limit(problems...)
	d.incomplete = d.incomplete || !complete
	files := match.Tree{}
	for p := range root.All() {
		switch {
		case p.Node == root || p.Inside != nil && !artifact.IsExecutable(p.Format):
		case p.Hashed && p.Executable:
			files[p.Logical] = hex.EncodeToString(p.SHA256[:]) + " executable"
		case p.Hashed:
			files[p.Logical] = hex.EncodeToString(p.SHA256[:])
		case p.Link != "":
			files[p.Logical] = "link to " + p.Link
		}
	}
	return files, root, nil
}

func (d *differ) trees(ctx context.Context, older, newer *artifact.Item) error {
	before, oldRoot, err := d.list(ctx, older)
	if err != nil {
		return err
	}
	after, newRoot, err := d.list(ctx, newer)
	if err != nil {
		return err
	}
	if oldRoot.Hashed && newRoot.Hashed {
		d.OldSHA256, d.NewSHA256 = hex.EncodeToString(oldRoot.SHA256[:]), hex.EncodeToString(newRoot.SHA256[:])
		d.Format = newRoot.Format
	}
	if artifact.IsAndroidPackage(oldRoot.Format) && artifact.IsAndroidPackage(newRoot.Format) {
		a, b := &File{older.Path, older.Data, d.OldSHA256}, &File{newer.Path, newer.Data, d.NewSHA256}
		d.androidCode(ctx, a, b, before, after)
	}
	d.unreadable(oldRoot, newRoot, before, after)
	pairs := d.pairFiles(before, after)
	oldFiles, err := hold(ctx, older, slices.Collect(maps.Values(pairs)))
	if err != nil {
		return err
	}
	newFiles, err := hold(ctx, newer, slices.Collect(maps.Keys(pairs)))
	if err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(pairs)) {
		at := Heading{Path: path}
		if pairs[path] != path {
			at.OldPath = pairs[path]
		}
		if err := d.file(ctx, at, oldFiles[pairs[path]], newFiles[path]); err != nil {
			return err
		}
	}
	d.packages(oldRoot, newRoot)
	return nil
}

// androidCode compares the DEX files of two packages as one program, since classes move between them, and takes them out of the trees.
func (d *differ) androidCode(ctx context.Context, a, b *File, before, after match.Tree) {
	remainder, err := d.programs(ctx, Heading{}, a, b)
	if err != nil {
		return // they are compared file by file, each with its own error
	}
	oldCode, newCode := takeDEX(before), takeDEX(after)
	if remainder != "" && !maps.Equal(oldCode, newCode) {
		note := "no function changed, nor any declaration; they differ in the order of tables, generated names or debug data"
		d.add(&Change{Heading: Heading{Status: Changed, Data: "the DEX files"}, Note: note, weight: movedWeight})
	}
}

// takeDEX takes an app's own code out of a tree. What lies under assets is loaded apart from that.
func takeDEX(t match.Tree) match.Tree {
	code := match.Tree{}
	for path, digest := range t {
		if strings.HasSuffix(path, ".dex") && !strings.Contains(path, "assets/") {
			code[path] = digest
			delete(t, path)
		}
	}
	return code
}

// packages adds each package, the outermost too, whose bytes differ though nothing in it does.
func (d *differ) packages(oldRoot, newRoot *artifact.Node) {
	digests := func(root *artifact.Node) map[string][sha256.Size]byte {
		byPath := map[string][sha256.Size]byte{}
		for p := range root.All() {
			if p.Node == root && p.Hashed {
				byPath[""] = p.SHA256
			} else if p.Hashed && p.Inside != nil && !artifact.IsExecutable(p.Format) {
				byPath[p.Logical] = p.SHA256
			}
		}
		return byPath
	}
	before, after := digests(oldRoot), digests(newRoot)
	// An inner package comes before the one around it, and accounts for that.
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(after))) {
		old, inBoth := before[path]
		inside := func(c *Change) bool { return strings.HasPrefix(c.Path, path) || strings.HasPrefix(c.OldPath, path) }
		if inBoth && old != after[path] && !slices.ContainsFunc(d.Changes, inside) {
			note := "every file in it is the same; its own bytes differ, " +
				"which hold times, modes, order, compression and anything outside its files"
			d.add(&Change{Heading: Heading{Status: Changed, Path: path}, Note: note, weight: movedWeight})
		}
	}
}

// pairFiles counts every file, records those added, removed or moved, and returns the old path of each that changed.
func (d *differ) pairFiles(before, after match.Tree) map[string]string {
	paired := match.Files(before, after)
	d.Files.Unchanged += paired.Unchanged
	d.Files.Changed += len(paired.Changed)
	d.Files.Moved += len(paired.Moved)
	d.Files.Added += len(paired.Added)
	d.Files.Removed += len(paired.Removed)
	for _, move := range paired.Moved {
		d.add(&Change{Heading: Heading{Status: Moved, Path: move.To, OldPath: move.From}, weight: movedWeight})
	}
	for _, path := range paired.Added {
		d.add(&Change{Heading: Heading{Status: Added, Path: path}, weight: fileWeight})
	}
	for _, path := range paired.Removed {
		d.add(&Change{Heading: Heading{Status: Removed, Path: path}, weight: fileWeight})
	}
	return paired.Changed
}

// hold reads some of a tree's files in one pass. It holds none if together they are too large.
func hold(ctx context.Context, it *artifact.Item, paths []string) (map[string]*File, error) {
	slices.Sort(paths)
	files := map[string]*File{}
	if len(paths) == 0 {
		return files, nil
	}
	var held atomic.Int64
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{Visit: func(path string, n *artifact.Node, data []byte) (any, error) {
		if _, wanted := slices.BinarySearch(paths, it.Relative(path)); !wanted {
			return nil, nil
		}
		if held.Add(int64(len(data))) > maxHeld {
			return nil, fault.New(fault.ResourceConstraint, "more than %d MiB of the files in %s have changed",
				maxHeld>>20, it.Path).
				Try("List them with compare_artifacts, and compare one directory or file at a time.")
		}
		kept, err := memory.Clone("comparing "+path, data)
		if err != nil {
			return nil, err
		}
		return &File{Path: path, Data: kept, SHA256: hex.EncodeToString(n.SHA256[:])}, nil
	}})
	if err != nil {
		return nil, err
	}
	for p := range root.All() {
		if file, ok := p.Value.(*File); ok {
			files[p.Logical] = file
		}
	}
	return files, nil
}

// file compares two files that differ, as code if it can. One that is nil is a link.
func (d *differ) file(ctx context.Context, at Heading, a, b *File) error {
	c := &Change{Heading: at, weight: fileWeight}
	c.Status = Changed
	switch {
	case a == nil || b == nil:
		c.Note = "a link, which now leads elsewhere or was a file"
	case a.SHA256 == b.SHA256:
		c.Note = "the same bytes, but only one is executable"
	case bytes.Equal(bytes.TrimSuffix(a.Data, []byte("\n")), bytes.TrimSuffix(b.Data, []byte("\n"))):
		c.Note = "only one ends with a newline"
	}
	if c.Note != "" {
		d.add(c)
		return nil
	}
	if a.holdsCode() && b.holdsCode() {
		switch remainder, err := d.programs(ctx, at, a, b); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && at.Path == "" && !isText(b.Data):
			return err
		case err != nil:
			c.Note = "not compared as code: " + fault.From(err).Message
		case artifact.IsPage(b.Path):
		case remainder == "":
			return nil
		default:
			c.Note, c.weight = remainder, movedWeight
			d.add(c)
			return nil
		}
	}
	if isText(a.Data) && isText(b.Data) {
		c.Render = func(context.Context) (*Alignment, error) {
			before, after := textdiff.Lines(string(a.Data)), textdiff.Lines(string(b.Data))
			return align(before, after, textdiff.Edits(before, after)), nil
		}
	} else if c.Note == "" {
		c.Note = fmt.Sprintf("%d bytes, formerly %d", len(b.Data), len(a.Data))
	}
	d.add(c)
	return nil
}

func (f *File) holdsCode() bool {
	return artifact.HoldsCode(f.Path, artifact.LeafFormat(f.Path, f.Data))
}

func isText(data []byte) bool {
	return len(data) <= maxText && utf8.Valid(data) && !bytes.Contains(data, []byte{0})
}
