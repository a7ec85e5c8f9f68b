// Package filesystem reads the files in filesystem and disk images.
package filesystem

import (
	"errors"
	"fmt"
	"io"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

// maxPath bounds a name built from a tree, and with it the tree's depth.
const maxPath = 4096

// SquashFS reads version 4 images, in each of their compressions.
var SquashFS = container.Format{
	Name: "squashfs", List: listSquashFS, Magic: "hsqs",
	Match: func(data binread.View) bool {
		return data.Is(0, "hsqs") && len(data) >= 96 && data.LE16(28) >= 1 && data.LE16(28) <= 4
	},
	Extent: func(in container.Input) int { return min(in.Data.LE64(40), len(in.Data)) },
}

type squashFS struct {
	container.Input
	out                 *container.Listing
	method              codec.Method
	blockSize           int
	inodes, directories int // where those tables start
	metadata            map[int]metadataBlock
	fragments           cache
	visited             map[int]bool
}

type metadataBlock struct {
	data []byte
	next int
}

func listSquashFS(in container.Input, out *container.Listing) error {
	d := in.Data
	s := &squashFS{
		Input: in, out: out, blockSize: d.LE32(12), inodes: d.LE64(64), directories: d.LE64(72),
		method:   map[int]codec.Method{1: codec.Zlib, 2: codec.LZMA, 3: codec.LZO, 4: codec.XZ, 5: codec.LZ4Block, 6: codec.Zstd}[d.LE16(20)],
		metadata: map[int]metadataBlock{}, visited: map[int]bool{},
	}
	switch {
	case d.LE16(28) != 4:
		return fmt.Errorf("version %d is not supported", d.LE16(28))
	case s.method == "" || s.blockSize < 1<<12 || s.blockSize > 1<<20:
		return errors.New("its superblock is damaged")
	case d.LE64(40) > len(d):
		return errors.New("it is cut short, and its tables were at the end")
	}
	out.Declared = container.Declare("squashfs", "compression", string(s.method), "block_size", fmt.Sprint(s.blockSize))
	out.End = d.LE64(40)
	return s.inode("", d.LE64(32)>>16, d.LE16(32))
}

// A tableReader reads through the compressed blocks of a table.
type tableReader struct {
	*squashFS
	block, offset int
	err           error
}

func (r *tableReader) read(n int) (data binread.View) {
	const plain, size = 0x8000, 8192
	for len(data) < n && r.err == nil {
		b, ok := r.metadata[r.block]
		if !ok {
			header := r.Data.LE16(r.block)
			b = metadataBlock{r.Data.Slice(r.block+2, header&^plain), r.block + 2 + header&^plain}
			if r.err = r.Budget.Spend(size); r.err == nil && header&plain == 0 {
				b.data, r.err = codec.Block(r.method, b.data, size)
			}
			if r.err != nil || len(b.data) == 0 {
				r.err = errors.Join(errors.New("a table is damaged"), r.Budget.Err())
				break
			}
			r.metadata[r.block] = b
		}
		part := binread.View(b.data).From(r.offset).Upto(n - len(data))
		data = append(data, part...)
		if r.offset += len(part); r.offset >= len(b.data) {
			r.block, r.offset = b.next, r.offset-len(b.data)
		}
	}
	return data
}

func (s *squashFS) inode(name string, block, offset int) error {
	const directory, file, symlink, extended = 1, 2, 3, 7
	r := &tableReader{squashFS: s, block: s.inodes + block, offset: offset}
	header := r.read(16)
	e := container.Bytes(name, nil)
	var listing tableReader
	var listingSize int
	switch header.LE16(0) {
	case directory:
		b := r.read(16)
		e.Kind, listing, listingSize = container.Directory, tableReader{s, s.directories + b.LE32(0), b.LE16(10), nil}, b.LE16(8)
	case directory + extended:
		b := r.read(24)
		e.Kind, listing, listingSize = container.Directory, tableReader{s, s.directories + b.LE32(8), b.LE16(18), nil}, b.LE32(4)
	case file:
		b := r.read(16)
		s.content(&e, r, b.LE32(0), b.LE32(12), b.LE32(4), b.LE32(8))
	case file + extended:
		b := r.read(40)
		s.content(&e, r, b.LE64(0), b.LE64(8), b.LE32(28), b.LE32(32))
	case symlink, symlink + extended:
		e.Kind, e.Link = container.Symlink, string(r.read(min(r.read(8).LE32(4), maxPath)))
	default:
		e.Kind = container.Metadata
	}
	if e.Executable = e.Kind == container.File && header.LE16(2)&0o111 != 0; r.err != nil {
		e.Kind, e.Size, e.Damage = container.File, container.Unknown, r.err
	}
	if name == "" && e.Kind != container.Directory {
		return errors.New("its root directory is damaged")
	}
	if name != "" && !s.out.Add(e) {
		return s.Budget.Err()
	}
	if e.Kind != container.Directory {
		return nil
	}
	if key := block<<16 | offset; !s.visited[key] && len(name) < maxPath {
		s.visited[key] = true
		return s.list(name, &listing, listingSize-3)
	}
	s.out.Cut("Directory %q is inside itself or too deep.", name)
	return nil
}

func (s *squashFS) list(directory string, r *tableReader, size int) error {
	for size > 0 && r.err == nil {
		run := r.read(12)
		size -= 12
		for n := run.LE32(0); n >= 0 && size > 0; n-- {
			row := r.read(8)
			name := r.read(row.LE16(6) + 1)
			if size -= 8 + len(name); r.err != nil {
				break
			}
			if err := s.inode(join(directory, string(name)), run.LE32(4), row.LE16(0)); err != nil {
				return err
			}
		}
	}
	if r.err != nil {
		s.out.Cut("The listing of directory %q is damaged.", directory)
	}
	return nil
}

func join(directory, name string) string {
	if directory == "" {
		return name
	}
	return directory + "/" + name
}

// content lays out a file: whole blocks, and then its tail in a block shared with other files.
func (s *squashFS) content(e *container.Entry, r *tableReader, start, size, fragment, tailOffset int) {
	const none, perTableBlock = 0xffffffff, 512
	blocks, tail := size/s.blockSize, size%s.blockSize
	if fragment == none && tail > 0 {
		blocks, tail = blocks+1, 0
	}
	if size < 0 || s.Budget.Spend(4*min(blocks, 1<<20)) != nil || blocks > 1<<20 {
		r.err = errors.New("its size is impossible")
		return
	}
	sizes := r.read(4 * blocks)
	var shared binread.View
	if tail > 0 {
		table := tableReader{s, s.Data.LE64(s.Data.LE64(80) + 8*(fragment/perTableBlock)), 16 * (fragment % perTableBlock), r.err}
		shared, r.err = table.read(16), table.err
	}
	e.Size = size
	e.Open = func() (io.Reader, error) {
		at := start
		return container.Pieces(blocks+min(tail, 1), func(i int) ([]byte, error) {
			if i == blocks {
				whole, err := s.fragments.get(fragment, func() ([]byte, error) { return s.block(shared.LE64(0), shared.LE32(8)) })
				return exactly(binread.View(whole).Slice(tailOffset, tail), tail, err)
			}
			want, stored := min(s.blockSize, size-i*s.blockSize), sizes.LE32(4*i)
			if stored == 0 {
				return make([]byte, want), nil
			}
			data, err := s.block(at, stored)
			at += stored & 0xffffff
			return exactly(data, want, err)
		}), nil
	}
}

func (s *squashFS) block(at, stored int) ([]byte, error) {
	const plain = 1 << 24
	data := s.Data.Slice(at, stored%plain)
	if stored&plain != 0 {
		return data, nil
	}
	return codec.Block(s.method, data, s.blockSize)
}

func exactly(data []byte, size int, err error) ([]byte, error) {
	if err == nil && len(data) != size {
		err = errors.New("one of its blocks has the wrong size")
	}
	return data, err
}
