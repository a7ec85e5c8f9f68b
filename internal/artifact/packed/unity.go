package packed

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"rea/internal/artifact/codec"
	"rea/internal/artifact/container"
	"rea/internal/binread"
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

func listUnity(in container.Input, out *container.Listing) error {
	const tableAtEnd, paddedBlocks, blockRow = 0x80, 0x200, 10
	d := in.Data
	at := 13 + len(d.CString(12))
	engine := d.CString(at)
	out.Declared = container.Declare("unityfs", "engine_version", engine)
	at += len(engine) + 1 + 8
	stored, size, flags := d.BE32(at), d.BE32(at+4), d.BE32(at+8)
	if at += 12; d.BE32(8) >= 7 {
		at = binread.Align(at, 16)
	}
	raw := d.Slice(len(d)-stored, stored)
	if flags&tableAtEnd == 0 {
		raw, at = d.Slice(at, stored), at+stored
	}
	if flags&paddedBlocks != 0 {
		at = binread.Align(at, 16)
	}
	expanded, err := expandUnity(flags, raw, size, in.Budget)
	table := binread.View(expanded)
	blocks := table.Slice(20, blockRow*table.BE32(16))
	if err != nil || blocks == nil {
		return errors.Join(errors.New("its table of blocks is damaged or encrypted"), err)
	}
	// Files run across blocks. What precedes a damaged block stays readable.
	content := sync.OnceValues(func() (whole binread.View, err error) {
		for row := range slices.Chunk(blocks, blockRow) {
			block, err := expandUnity(row.BE16(8), d.Slice(at, row.BE32(4)), row.BE32(0), in.Budget)
			if err != nil {
				return whole, err
			}
			whole, at = append(whole, block...), at+row.BE32(4)
		}
		return whole, container.ErrTruncated
	})
	rows := table.From(24 + len(blocks))
	for n := table.BE32(20 + len(blocks)); n > 0; n-- {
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
