package filesystem

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const isoSector = 2048

// ISO reads ISO 9660 images, taking names from Rock Ridge, else Joliet, else the plain tree.
var ISO = container.Format{Name: "iso", Match: func(data binread.View) bool { return data.Is(16*isoSector+1, "CD001") }, List: listISO}

type iso struct {
	container.Input
	out     *container.Listing
	joliet  bool
	visited map[int]bool
}

func listISO(in container.Input, out *container.Listing) error {
	const boot, primary, supplementary, rootRecord = 0, 1, 2, 156
	var root, joliet, bootCatalog binread.View
	for at := 16 * isoSector; in.Data.Is(at+1, "CD001") && in.Data.U8(at) != 0xff; at += isoSector {
		switch record := in.Data.Slice(at+rootRecord, 34); {
		case in.Data.U8(at) == primary:
			root, out.Declared = record, container.Declare("iso-volume", "label", strings.TrimSpace(in.Data.Text(at+40, 32)))
			out.End = in.Data.LE32(at+80) * isoSector
		case in.Data.U8(at) == boot && in.Data.Is(at+7, "EL TORITO"):
			bootCatalog = in.Data.Slice(in.Data.LE32(at+71)*isoSector, isoSector)
		case in.Data.U8(at) == supplementary && in.Data.Is(at+88, "%/"):
			joliet = record
		}
	}
	if root == nil {
		return errors.New("it has no primary volume descriptor")
	}
	first, second := isoTree{root, false}, isoTree{joliet, true}
	if rockRidge := in.Data.Is(root.LE32(2)*isoSector+34, "SP"); !rockRidge && joliet != nil {
		first, second = second, first
	}
	first.list(in, out)
	listed := map[int]bool{}
	for i := range out.Entries {
		listed[out.Entries[i].Offset] = true
	}
	// Each system sees one of the trees, and a producer can hide a file from either.
	other := container.NewListing("", in.Budget)
	second.list(in, other)
	for _, e := range other.Entries {
		if e.Kind == container.File && e.Size > 0 && !listed[e.Offset] {
			listed[e.Offset] = true
			e.Note("Only one of the image's two trees lists it.")
			out.Add(e)
		}
	}
	const bootable, rowSize = 0x88, 32
	for row := range slices.Chunk(bootCatalog.From(rowSize), rowSize) {
		if at := row.LE32(8) * isoSector; row.U8(0) == bootable && !listed[at] && at < out.End {
			out.Cut("The boot image at offset %#x is in no directory, and is not listed.", at)
		}
	}
	out.EndAfterEntries()
	return nil
}

// An isoTree is one of an image's hierarchies of directories.
type isoTree struct {
	root   binread.View // nil if the image lacks it
	joliet bool
}

func (t isoTree) list(in container.Input, out *container.Listing) {
	if t.root != nil {
		image := iso{Input: in, out: out, joliet: t.joliet, visited: map[int]bool{}}
		image.list("", t.root.LE32(2))
	}
}

func (s *iso) list(directory string, sector int) {
	const isDirectory, continues = 2, 0x80
	records := s.Data.Slice(sector*isoSector, s.Data.LE32(sector*isoSector+10))
	if len(records) == 0 || s.visited[sector] || len(directory) > maxPath || s.Budget.Spend(len(records)) != nil {
		s.out.Cut("Directory %q is damaged or missing.", directory)
		return
	}
	s.visited[sector] = true
	var extents []container.Entry
	for at := 0; at < len(records); {
		record := records.Slice(at, records.U8(at))
		if len(record) < 34 {
			if records.U8(at) != 0 {
				s.out.Cut("A record of directory %q is damaged.", directory)
			}
			at = binread.Align(at+1, isoSector)
			continue
		}
		at += len(record)
		name := record.Slice(33, record.U8(32))
		if len(name) == 0 || len(name) == 1 && name[0] <= 1 {
			continue
		}
		e := container.Span(string(name), s.Data, (record.LE32(2)+record.U8(1))*isoSector, record.LE32(10))
		if record.LE32(10) == 0 {
			e = container.Bytes(e.Name, nil)
		}
		if extents = append(extents, e); record[25]&continues != 0 {
			continue
		}
		e, extents = joinExtents(extents), nil
		if s.joliet {
			e.Name = name.UTF16(binary.BigEndian)
		}
		e.Name = strings.TrimSuffix(strings.TrimSuffix(e.Name, ";1"), ".")
		child, moved := s.rockRidge(&e, record.From(binread.Align(33+len(name), 2)))
		if record[25]&isDirectory != 0 {
			child = record.LE32(2)
		}
		if e.Name = join(directory, e.Name); child != 0 {
			e = container.Entry{Info: container.Info{Name: e.Name, Kind: container.Directory}}
		}
		if moved {
			continue
		}
		if !s.out.Add(e) {
			return
		}
		if child != 0 {
			s.list(e.Name, child)
		}
	}
}

func joinExtents(extents []container.Entry) container.Entry {
	e := extents[0]
	for _, next := range extents[1:] {
		e.Size, e.Stored, e.Damage = e.Size+next.Size, 0, errors.Join(e.Damage, next.Damage)
		e.Open = func() (io.Reader, error) {
			return container.Pieces(len(extents), func(i int) ([]byte, error) { return extents[i].Data, nil }), nil
		}
	}
	return e
}

// rockRidge applies a record's POSIX fields. A directory too deep for ISO 9660 is stored
// elsewhere: child is where, and moved marks the record that is there.
func (s *iso) rockRidge(e *container.Entry, fields binread.View) (child int, moved bool) {
	const maxContinuations = 16
	var name, link string
	var next binread.View
	for range maxContinuations {
		for ; fields.U8(2) >= 4; fields = fields.From(fields.U8(2)) {
			switch field := fields.Upto(fields.U8(2)); string(field[:2]) {
			case "NM":
				name += string(field.From(5))
			case "PX":
				e.SetMode(field.LE32(4))
			case "SL":
				for part := field.From(5); len(part) >= 2; part = part.From(2 + part.U8(1)) {
					link += map[byte]string{2: ".", 4: ".."}[part[0]&6] + string(part.Slice(2, part.U8(1)))
					if part[0]&1 == 0 {
						link += "/"
					}
				}
			case "CE":
				next = s.Data.Slice(field.LE32(4)*isoSector+field.LE32(12), field.LE32(20)).Upto(isoSector)
			case "CL":
				child = field.LE32(4)
			case "RE":
				moved = true
			case "ZF":
				e.Damage = errors.New("zisofs compression is not supported")
			}
		}
		fields, next = next, nil
	}
	if e.Link = strings.TrimSuffix(link, "/"); name != "" {
		e.Name = name
	}
	return child, moved
}
