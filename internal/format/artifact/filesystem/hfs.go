package filesystem

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

const (
	hfsHeaderAt  = 1024
	hfsRoot      = 2
	resourceFork = 0xff
	// hfsPrivate is the folder that holds the content of hard links.
	hfsPrivate = "\x00\x00\x00\x00HFS+ Private Data"
	// hfsPrivateFolders holds the folders that are hard links. It is listed unless it is empty.
	hfsPrivateFolders = ".HFS+ Private Directory Data\r"
)

// HFS reads a bare HFS+ or HFSX volume.
var HFS = container.Format{
	Name: "hfs+", Match: isHFS,
	List: func(in container.Input, out *container.Listing) error {
		// The spare header lies in what is left of the partition after the last whole block.
		blockSize, blocks := in.Data.BE32(hfsHeaderAt+40), in.Data.BE32(hfsHeaderAt+44)
		if end := blockSize * blocks; end > 0 && end < len(in.Data) && !endsWithSpareHeader(in.Data[end:], blockSize) {
			out.End = end
		}
		return listHFS(func(offset, size int) (binread.View, error) {
			if !in.Data.Has(offset, size) {
				return nil, container.ErrTruncated
			}
			return in.Data.Slice(offset, size), nil
		}, in.Budget, out)
	},
}

func isHFS(data binread.View) bool {
	return data.Is(hfsHeaderAt, "H+\x00\x04") || data.Is(hfsHeaderAt, "HX\x00\x05")
}

func endsWithSpareHeader(rest binread.View, blockSize int) bool {
	return len(rest) < blockSize && (rest.Is(len(rest)-hfsHeaderAt, "H+") || rest.Is(len(rest)-hfsHeaderAt, "HX"))
}

type extent struct{ offset, size int }

func readExtents(read disk, extents []extent, size int) io.Reader {
	const step = 1 << 20
	done := 0 // of the first extent
	return container.Pieces(size, func(int) ([]byte, error) {
		switch {
		case size == 0:
			return nil, io.EOF
		case len(extents) == 0:
			return nil, container.ErrTruncated
		}
		n := min(extents[0].size-done, size, step)
		data, err := read(extents[0].offset+done, n)
		if size, done = size-n, done+n; done == extents[0].size {
			extents, done = extents[1:], 0
		}
		return data, err
	})
}

type forkKey struct{ file, fork int }

type hfs struct {
	read       disk
	budget     *container.Budget
	blockSize  int
	overflow   map[forkKey][]extent
	compressed map[int]binread.View // each file's com.apple.decmpfs attribute
}

func (v *hfs) extents(record binread.View) (all []extent) {
	for at := 0; at < 64 && record.BE32(at+4) > 0; at += 8 {
		all = append(all, extent{record.BE32(at) * v.blockSize, record.BE32(at+4) * v.blockSize})
	}
	return all
}

func (v *hfs) fork(key forkKey, record binread.View) container.Entry {
	size, extents := max(record.BE64(0), 0), append(v.extents(record.From(16)), v.overflow[key]...)
	return container.Entry{Info: container.Info{Size: size}, Open: func() (io.Reader, error) { return readExtents(v.read, extents, size), nil }}
}

func (v *hfs) whole(key forkKey, record binread.View) (binread.View, error) {
	e := v.fork(key, record)
	if err := v.budget.Spend(e.Size); err != nil {
		return nil, err
	}
	return e.Read(v.budget, nil)
}

// leaves visits the records of a B-tree in key order.
func (v *hfs) leaves(file int, fork binread.View, visit func(key, value binread.View)) error {
	tree, err := v.whole(forkKey{file, 0}, fork)
	if err != nil || len(tree) == 0 {
		return err
	}
	size, visited := tree.BE16(32), map[int]bool{}
	for n := tree.BE32(24); n != 0; {
		node := tree.Slice(n*size, size)
		if size < 512 || node.U8(8) != 0xff || visited[n] {
			return errors.New("a B-tree is damaged")
		}
		for i := range min(node.BE16(10), size/8) {
			start := node.BE16(size - 2 - 2*i)
			record := node.Slice(start, node.BE16(size-4-2*i)-start)
			visit(record.Slice(2, record.BE16(0)), record.From(2+record.BE16(0)))
		}
		visited[n], n = true, node.BE32(0)
	}
	return nil
}

type hfsItem struct {
	name   string
	record binread.View
}

func listHFS(read disk, budget *container.Budget, out *container.Listing) error {
	const extentsFile, catalogFile, attributesFile, folder, file, inline = 3, 4, 8, 1, 2, 0x10
	header, err := read(hfsHeaderAt, 512)
	if err != nil {
		return err
	}
	v := &hfs{read, budget, header.BE32(40), map[forkKey][]extent{}, map[int]binread.View{}}
	if v.blockSize < 512 || v.blockSize > 1<<24 {
		return errors.New("its block size is impossible")
	}
	children, linked := map[int][]hfsItem{}, map[string]binread.View{}
	err = errors.Join(v.leaves(extentsFile, header.From(192), func(key, value binread.View) {
		k := forkKey{key.BE32(2), key.U8(0)}
		v.overflow[k] = append(v.overflow[k], v.extents(value)...)
	}), v.leaves(attributesFile, header.From(352), func(key, value binread.View) {
		if value.BE32(0) == inline && key.From(12).UTF16(binary.BigEndian) == "com.apple.decmpfs" {
			v.compressed[key.BE32(2)] = value.Slice(16, value.BE32(12))
		}
	}), v.leaves(catalogFile, header.From(272), func(key, value binread.View) {
		if kind := value.BE16(0); kind == folder || kind == file {
			name := strings.ReplaceAll(key.Slice(6, 2*key.BE16(4)).UTF16(binary.BigEndian), "/", ":")
			if children[key.BE32(0)] = append(children[key.BE32(0)], hfsItem{name, value}); strings.HasPrefix(name, "iNode") {
				linked[name] = value
			}
		}
	}))
	if err != nil && len(children) == 0 {
		return err
	} else if err != nil {
		out.Cut("The volume is damaged: %v.", err)
	}
	var list func(directory string, id int)
	list = func(directory string, id int) {
		items := children[id]
		delete(children, id)
		for _, item := range items {
			record, e := item.record, container.Entry{Info: container.Info{Kind: container.Directory}}
			if record.Is(48, "hlnkhfs+") {
				record = linked[fmt.Sprint("iNode", record.BE32(44))]
			}
			if record.BE16(0) != folder {
				e = v.file(record)
			}
			e.Name = join(directory, item.name)
			if item.name == hfsPrivate || item.name == hfsPrivateFolders && len(children[record.BE32(8)]) == 0 {
				delete(children, record.BE32(8))
				continue
			}
			if out.Add(e) && record.BE16(0) == folder && len(e.Name) < maxPath {
				list(e.Name, record.BE32(8))
			}
			if record.BE16(0) == file && record.BE64(168) > 0 && v.compressed[record.BE32(8)] == nil {
				resources := v.fork(forkKey{record.BE32(8), resourceFork}, record.From(168))
				resources.Name = e.Name + ":rsrc"
				out.Add(resources)
			}
		}
	}
	list("", hfsRoot)
	delete(children, hfsRoot-1) // which holds the root's own record
	if len(children) > 0 {
		out.Cut("%d folders cannot be reached from the root.", len(children))
	}
	return nil
}

func (v *hfs) file(record binread.View) container.Entry {
	const isCompressed, inAttribute, inResourceFork = 0x20, 3, 4
	id := record.BE32(8)
	e := v.fork(forkKey{id, 0}, record.From(88))
	if e.SetMode(record.BE16(42)); record == nil {
		e.Damage = errors.New("it is a hard link to nothing")
	}
	attribute := v.compressed[id]
	if record.U8(41)&isCompressed == 0 || attribute == nil {
		return e
	}
	size := max(attribute.LE64(8), 0)
	switch e.Size = size; attribute.LE32(4) {
	case inAttribute:
		e.Lazily(func() ([]byte, error) { return expandDecmpfs(attribute.From(16), size) })
	case inResourceFork:
		e.Open = func() (io.Reader, error) {
			fork, err := v.whole(forkKey{id, resourceFork}, record.From(168))
			table := fork.From(fork.BE32(0) + 4)
			return container.Pieces(min(table.LE32(0), len(table)/8), func(i int) ([]byte, error) {
				return expandDecmpfs(table.Slice(table.LE32(4+8*i), table.LE32(8+8*i)), 1<<16)
			}), err
		}
	default:
		e.Damage = fmt.Errorf("file compression type %d is not supported", attribute.LE32(4))
	}
	return e
}

func expandDecmpfs(data []byte, size int) ([]byte, error) {
	if plain, ok := bytes.CutPrefix(data, []byte{0xff}); ok {
		return plain, nil
	}
	return codec.Block(codec.Zlib, data, size)
}
