package versions

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/base/textdiff"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/session"
	"rea/internal/tool"
)

const (
	// maxHeld bounds the changed files of one side that are read to be compared.
	maxHeld = 512 << 20
	maxText = 4 << 20
)

// A differ gathers a comparison.
type differ struct {
	comparison
	call       *tool.Call
	provider   string
	borrowed   []*session.Target
	incomplete bool
}

// release ends the engines that were started for the comparison.
func (d *differ) release() {
	for _, target := range d.borrowed {
		_ = d.call.Session.Return(target)
	}
}

func (d *differ) paths(ctx context.Context, oldPath, newPath string) error {
	limits := container.Limits{}.Until(ctx.Done())
	older, err := artifact.Resolve(oldPath, limits)
	if err != nil {
		return err
	}
	newer, err := artifact.Resolve(newPath, limits)
	if err != nil {
		return err
	}
	if older.HoldsMembers() != newer.HoldsMembers() {
		return fault.Argument("new", "one of %s and %s is a package or a directory, and the other a single file", oldPath, newPath).
			Try("Name the file inside it, as in package%spath.", artifact.Separator)
	}
	if older.HoldsMembers() {
		return d.trees(ctx, older, newer)
	}
	a, err := session.FileOf(older)
	if err != nil {
		return err
	}
	b, err := session.FileOf(newer)
	if err != nil {
		return err
	}
	d.call.About(b.Path, b.SHA256, artifact.LeafFormat(b.Path, b.Data))
	if d.OldSHA256, d.NewSHA256 = a.SHA256, b.SHA256; a.SHA256 == b.SHA256 {
		d.Files.Unchanged++
		return nil
	}
	d.Files.Changed++
	return d.file(ctx, heading{}, a, b)
}

// A tree is the digest of each file at any depth, by its path.
type tree map[string]string

func (d *differ) list(ctx context.Context, it *artifact.Item) (tree, *artifact.Node, error) {
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{})
	if err != nil {
		return nil, nil, err
	}
	it.Budget.Reset()
	problems, complete := root.Problems()
	d.call.Limit(problems...)
	d.incomplete = d.incomplete || !complete
	files := tree{}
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
		d.call.About(newer.Path, d.NewSHA256, newRoot.Format)
	}
	if artifact.IsAndroidPackage(oldRoot.Format) && artifact.IsAndroidPackage(newRoot.Format) {
		a, b := &session.File{Path: older.Path, Data: older.Data, SHA256: d.OldSHA256}, &session.File{Path: newer.Path, Data: newer.Data, SHA256: d.NewSHA256}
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
		at := heading{Path: path}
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
func (d *differ) androidCode(ctx context.Context, a, b *session.File, before, after tree) {
	remainder, err := d.programs(ctx, heading{}, a, b)
	if err != nil {
		return // they are compared file by file, each with its own error
	}
	oldCode, newCode := before.takeDEX(), after.takeDEX()
	if remainder != "" && !maps.Equal(oldCode, newCode) {
		note := "no function changed, nor any declaration; they differ in the order of tables, generated names or debug data"
		d.Changes = append(d.Changes, &change{heading: heading{Status: changed, Data: "the DEX files"}, Note: note, weight: movedWeight})
	}
}

func (t tree) takeDEX() tree {
	code := tree{}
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
		inside := func(c *change) bool { return strings.HasPrefix(c.Path, path) || strings.HasPrefix(c.OldPath, path) }
		if inBoth && old != after[path] && !slices.ContainsFunc(d.Changes, inside) {
			note := "every file in it is the same; its own bytes differ, which hold times, modes, order, compression and anything outside its files"
			d.Changes = append(d.Changes, &change{heading: heading{Status: changed, Path: path}, Note: note, weight: movedWeight})
		}
	}
}

// versioned matches what differs in a file's path from one release to the next: numbers, and a bundler's content hash.
var versioned = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[.-][0-9a-f]{8,}\b|-[\w-]{8}\.(?:m?js|css)\b|[0-9]+(?:\.[0-9]+)*`)
})

// pairFiles counts every file, records those added, removed or moved, and returns the old path of each that changed.
func (d *differ) pairFiles(before, after tree) map[string]string {
	pairs := map[string]string{}
	pairBy := func(key func(path, digest string) string, renamed bool) {
		olds, news := map[string][]string{}, map[string][]string{}
		for path, digest := range before {
			olds[key(path, digest)] = append(olds[key(path, digest)], path)
		}
		for path, digest := range after {
			news[key(path, digest)] = append(news[key(path, digest)], path)
		}
		for _, k := range slices.Sorted(maps.Keys(news)) {
			if len(olds[k]) != 1 || len(news[k]) != 1 {
				continue
			}
			from, to := olds[k][0], news[k][0]
			switch {
			case before[from] != after[to]:
				d.Files.Changed, pairs[to] = d.Files.Changed+1, from
			case renamed:
				d.Files.Moved++
				d.Changes = append(d.Changes, &change{heading: heading{Status: moved, Path: to, OldPath: from}, weight: movedWeight})
			default:
				d.Files.Unchanged++
			}
			delete(before, from)
			delete(after, to)
		}
	}
	pairBy(func(path, _ string) string { return path }, false)
	// A release's top directory usually bears its number.
	pairBy(func(path, _ string) string {
		top, rest, nested := strings.Cut(path, "/")
		if !nested {
			return path
		}
		return versioned().ReplaceAllString(top, "#") + "/" + rest
	}, false)
	pairBy(func(_, digest string) string { return digest }, true)
	pairBy(func(path, _ string) string { return versioned().ReplaceAllString(path, "#") }, false)
	d.Files.Removed += len(before)
	d.Files.Added += len(after)
	for _, path := range slices.Sorted(maps.Keys(after)) {
		d.Changes = append(d.Changes, &change{heading: heading{Status: added, Path: path}, weight: fileWeight})
	}
	for _, path := range slices.Sorted(maps.Keys(before)) {
		d.Changes = append(d.Changes, &change{heading: heading{Status: removed, Path: path}, weight: fileWeight})
	}
	return pairs
}

// hold reads some of a tree's files in one pass. It holds none if together they are too large.
func hold(ctx context.Context, it *artifact.Item, paths []string) (map[string]*session.File, error) {
	slices.Sort(paths)
	files := map[string]*session.File{}
	if len(paths) == 0 {
		return files, nil
	}
	var held atomic.Int64
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{Visit: func(path string, n *artifact.Node, data []byte) (any, error) {
		if _, wanted := slices.BinarySearch(paths, it.Relative(path)); !wanted {
			return nil, nil
		}
		if held.Add(int64(len(data))) > maxHeld {
			return nil, fault.New(fault.ResourceConstraint, "more than %d MiB of the files in %s have changed", maxHeld>>20, it.Path).
				Try("List them with compare_artifacts, and compare one directory or file at a time.")
		}
		kept, err := memory.Clone("comparing "+path, data)
		if err != nil {
			return nil, err
		}
		return &session.File{Path: path, Data: kept, SHA256: hex.EncodeToString(n.SHA256[:])}, nil
	}})
	if err != nil {
		return nil, err
	}
	for p := range root.All() {
		if file, ok := p.Value.(*session.File); ok {
			files[p.Logical] = file
		}
	}
	return files, nil
}

// file compares two files that differ, as code if it can. One that is nil is a link.
func (d *differ) file(ctx context.Context, at heading, a, b *session.File) error {
	c := &change{heading: at, weight: fileWeight}
	c.Status = changed
	switch {
	case a == nil || b == nil:
		c.Note = "a link, which now leads elsewhere or was a file"
	case a.SHA256 == b.SHA256:
		c.Note = "the same bytes, but only one is executable"
	case bytes.Equal(bytes.TrimSuffix(a.Data, []byte("\n")), bytes.TrimSuffix(b.Data, []byte("\n"))):
		c.Note = "only one ends with a newline"
	}
	if c.Note != "" {
		d.Changes = append(d.Changes, c)
		return nil
	}
	if artifact.HoldsCode(a.Path, artifact.LeafFormat(a.Path, a.Data)) && artifact.HoldsCode(b.Path, artifact.LeafFormat(b.Path, b.Data)) {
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
			d.Changes = append(d.Changes, c)
			return nil
		}
	}
	if isText(a.Data) && isText(b.Data) {
		c.render = func(context.Context) (*alignment, error) {
			before, after := textdiff.Lines(string(a.Data)), textdiff.Lines(string(b.Data))
			return align(before, after, textdiff.Edits(before, after)), nil
		}
	} else if c.Note == "" {
		c.Note = fmt.Sprintf("%d bytes, formerly %d", len(b.Data), len(a.Data))
	}
	d.Changes = append(d.Changes, c)
	return nil
}

func isText(data []byte) bool {
	return len(data) <= maxText && utf8.Valid(data) && !bytes.Contains(data, []byte{0})
}
