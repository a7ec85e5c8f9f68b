package packed

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

// UnityFS reads Unity's asset bundles as the serialized files and resources that they hold.
var UnityFS = container.Format{Name: "unityfs", List: listUnity, Match: func(data binread.View) bool { return data.Is(0, "UnityFS\x00") }}

func expandUnity(flags int, stored binread.View, size int, budget *container.Budget) (out []byte, err error) {
	if err := budget.Spend(size); err != nil {
		return nil, err
	}
	switch method := flags & 0x3f; method {
	case 0:
		out = stored
	case 1:
		out, err = codec.Block(codec.LZMA, append(codec.LZMAHeader(stored.Slice(0, 5), size), stored.From(5)...), size)
	case 2, 3:
		out, err = codec.Block(codec.LZ4Block, stored, size)
	default:
		err = fmt.Errorf("compression %d is not supported", method)
	}
	if err == nil && len(out) != size {
		err = errors.New("a block has the wrong size")
	}
	return out, err
}

// A unityTable lists a bundle's blocks and then its files.
type unityTable struct {
	blocks, files binread.View
	count         int // of files
	content       int // where the first block is
}

const unityBlockRow = 10

// readUnityTable reads the table of a bundle whose header gives its sizes at one offset, and ends at another.
func readUnityTable(d binread.View, sizes, at int, budget *container.Budget) (t unityTable, err error) {
	const tableAtEnd, paddedBlocks = 0x80, 0x200
	stored, size, flags := d.BE32(sizes), d.BE32(sizes+4), d.BE32(sizes+8)
	raw := d.Slice(len(d)-stored, stored)
	if flags&tableAtEnd == 0 {
		raw, at = d.Slice(at, stored), at+stored
	}
	if flags&paddedBlocks != 0 {
		at = binread.Align(at, 16)
	}
	if raw == nil {
		return t, container.ErrCutShort
	}
	expanded, err := expandUnity(flags, raw, size, budget)
	table := binread.View(expanded)
	blocks := table.Slice(20, unityBlockRow*table.BE32(16))
	t = unityTable{blocks, table.From(24 + len(blocks)), table.BE32(20 + len(blocks)), at}
	if err != nil || len(blocks) == 0 || t.count == 0 {
		return t, errors.New("its table of blocks is damaged or encrypted")
	}
	return t, nil
}

// alignsHeader reports whether a bundle's header is padded to 16 bytes. Format 7 brought
// that, but Unity 2019.4.15 and its later patches do it while they still write 6.
func alignsHeader(format int, engine string) bool {
	var patch int
	_, err := fmt.Sscanf(engine, "2019.4.%d", &patch)
	return format >= 7 || err == nil && patch >= 15
}

func listUnity(in container.Input, out *container.Listing) error {
	d := in.Data
	at := 13 + len(d.CString(12))
	engine := d.CString(at)
	out.Declared = container.Declare("unityfs", "engine_version", engine)
	at += len(engine) + 1
	if size := d.BE64(at); size > at && size < len(d) {
		d, out.End = d[:size], size
	}
	sizes := at + 8
	likely, other := sizes+12, binread.Align(sizes+12, 16)
	if alignsHeader(d.BE32(8), engine) {
		likely, other = other, likely
	}
	table, err := readUnityTable(d, sizes, likely, in.Budget)
	if err != nil {
		// A game may have its engine's version stripped.
		table, err = readUnityTable(d, sizes, other, in.Budget)
	}
	if err != nil {
		return err
	}
	at = table.content
	// Files run across blocks. What precedes a damaged block stays readable.
	content := sync.OnceValues(func() (whole binread.View, err error) {
		for row := range slices.Chunk(table.blocks, unityBlockRow) {
			block, err := expandUnity(row.BE16(8), d.Slice(at, row.BE32(4)), row.BE32(0), in.Budget)
			if err != nil {
				return whole, err
			}
			whole, at = append(whole, block...), at+row.BE32(4)
		}
		return whole, container.ErrTruncated
	})
	rows := table.files
	for range table.count {
		if len(rows) <= 20 {
			out.Cut("The directory is cut short.")
			break
		}
		offset, e := rows.BE64(0), container.Bytes(rows.CString(20), nil)
		size := rows.BE64(8)
		e.Size, e.Declared = max(size, 0), container.Declare("unityfs-entry", "flags", container.Hex(rows.BE32(16)))
		e.Lazily(func() ([]byte, error) {
			whole, shortfall := content()
			if !whole.Has(offset, size) {
				return nil, shortfall
			}
			return whole.Slice(offset, size), nil
		})
		if rows = rows.From(21 + len(e.Name)); !out.Add(e) {
			break
		}
	}
	return nil
}
