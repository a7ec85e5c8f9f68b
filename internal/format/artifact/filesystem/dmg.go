package filesystem

import (
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

const (
	dmgSector   = 512
	maxDMGChunk = 64 << 20
)

// DMG reads a UDIF disk image: the files of its HFS+ volume, and other partitions as they are.
var DMG = container.Format{Name: "dmg", Match: func(data binread.View) bool { return data.Is(len(data)-dmgSector, "koly\x00\x00\x00\x04") }, List: listDMG}

// A disk reads bytes of a volume. The result may be shared, and must not be changed.
type disk func(offset, size int) (binread.View, error)

type dmgChunk struct {
	method      codec.Method // "" for zeros
	start, size int
	stored      []byte
	storedAt    int // in the data fork
}

type dmgPartition struct {
	chunks []dmgChunk
	size   int
	cache  cache
}

func listDMG(in container.Input, out *container.Listing) error {
	trailer := in.Data.From(len(in.Data) - dmgSector)
	var plist struct {
		Tables []string `xml:"dict>dict>array>dict>data"`
	}
	if err := xml.Unmarshal(in.Data.Slice(trailer.BE64(216), trailer.BE64(224)), &plist); err != nil {
		return fmt.Errorf("its table of partitions is damaged: %w", container.Explain(err))
	}
	var partitions []*dmgPartition
	// known marks the partitions whose files are listed, or that hold none.
	known, volumes := map[*dmgPartition]bool{}, 0
	for _, text := range plist.Tables {
		table, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
		if err != nil {
			out.Cut("A row of the table of partitions is damaged.")
		}
		if !binread.View(table).Is(0, "mish") {
			continue
		}
		p := readChunks(table, in.Data.From(trailer.BE64(24)))
		partitions = append(partitions, p)
		header, err := p.read(0, min(p.size, 4*dmgSector))
		switch {
		case err != nil:
			out.Cut("Partition %d cannot be read: %v.", len(partitions)-1, err)
		case header.Is(32, "NXSB"):
			out.Cut("Partition %d holds APFS, whose files are not listed.", len(partitions)-1)
		case isHFS(header):
			if err := listHFS(p.read, in.Budget, out); err != nil {
				out.Cut("The HFS+ volume in partition %d cannot be read: %v.", len(partitions)-1, err)
			} else {
				known[p] = true
				volumes++
			}
		default:
			isFree := !slices.ContainsFunc(p.chunks, func(c dmgChunk) bool { return c.method != "" })
			known[p] = isFree || isPartitionMap(header, p.size)
		}
	}
	if partitions == nil {
		return errors.New("it has no table of partitions in XML")
	}
	for i, p := range partitions {
		if volumes > 0 && known[p] {
			continue
		}
		out.Add(container.Entry{
			Info: container.Info{Name: fmt.Sprintf("partition-%d.img", i), Size: p.size},
			Open: func() (io.Reader, error) { return readExtents(p.read, []extent{{0, p.size}}, p.size), nil },
		})
	}
	leaveUnused(in.Data, partitions, out)
	return nil
}

// leaveUnused hands over the bytes of an image that neither a partition nor the trailer leads to.
func leaveUnused(data binread.View, partitions []*dmgPartition, out *container.Listing) {
	const dataFork, resources, table, signature = 24, 40, 216, 296
	end := len(data) - dmgSector
	trailer := data.From(end)
	var claimed []container.Range
	claim := func(start, size int) {
		if size > 0 && data.Has(start, size) {
			claimed = append(claimed, container.Range{Start: start, End: start + size})
		}
	}
	for _, field := range []int{resources, table, signature} {
		claim(trailer.BE64(field), trailer.BE64(field+8))
	}
	for _, p := range partitions {
		for _, c := range p.chunks {
			claim(trailer.BE64(dataFork)+c.storedAt, len(c.stored))
		}
	}
	for _, gap := range container.Gaps(container.Range{End: end}, claimed) {
		out.Leave(data, gap)
	}
}

// isPartitionMap reports whether a partition only describes the others, as Apple's map, an MBR or a part of a GPT.
func isPartitionMap(header binread.View, size int) bool {
	const largest, gptTable = 64 * dmgSector, 32 * dmgSector
	// A GPT's table has no mark, but its first row has the type of an Apple or an EFI partition.
	isTable := size == gptTable && (header.Is(4, "\x00\x00\xaa\x11") || header.Is(0, "\x28\x73\x2a\xc1"))
	isOneSector := size == dmgSector && (header.Is(0, "EFI PART") || header.Is(510, "\x55\xaa"))
	return isTable || isOneSector || size <= largest && (header.Is(0, "ER") || header.Is(0, "PM"))
}

func readChunks(table, fork binread.View) *dmgPartition {
	const rowsAt, rowSize, zeros, free, comment, last = 204, 40, 0, 2, 0x7ffffffe, 0xffffffff
	methods := map[int]codec.Method{
		1: codec.Stored, 0x80000004: codec.ADC, 0x80000005: codec.Zlib, 0x80000006: codec.Bzip2, 0x80000007: "LZFSE", 0x80000008: codec.XZ,
	}
	p := &dmgPartition{}
	for row := table.From(rowsAt); len(row) >= rowSize; row = row[rowSize:] {
		kind := row.BE32(0)
		at := table.BE64(24) + row.BE64(24)
		c := dmgChunk{methods[kind], p.size, row.BE64(16) * dmgSector, fork.Slice(at, row.BE64(32)), at}
		if kind == comment || kind == last || c.size <= 0 || c.size > 1<<44 {
			continue
		}
		if c.method == "" && kind != zeros && kind != free {
			c.method = codec.Method(container.Hex(kind))
		}
		p.chunks, p.size = append(p.chunks, c), p.size+c.size
	}
	return p
}

func (p *dmgPartition) read(offset, size int) (data binread.View, err error) {
	if offset < 0 || size < 0 || offset > p.size-size {
		return nil, container.ErrTruncated
	}
	for i := sort.Search(len(p.chunks), func(i int) bool { return p.chunks[i].start > offset }) - 1; len(data) < size; i++ {
		c := &p.chunks[i]
		from := offset + len(data) - c.start
		n := min(c.size-from, size-len(data))
		if c.method == "" {
			data = append(data, make([]byte, n)...)
			continue
		}
		whole, err := p.cache.get(i, func() ([]byte, error) {
			if c.size > maxDMGChunk && c.method != codec.Stored {
				return nil, errors.New("a chunk is too large")
			}
			data, err := codec.Block(c.method, c.stored, c.size)
			return exactly(data, c.size, err)
		})
		if err != nil {
			return nil, err
		}
		data = append(data, whole[from:from+n]...)
	}
	return data, nil
}
