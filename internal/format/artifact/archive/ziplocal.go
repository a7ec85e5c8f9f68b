package archive

import (
	"bytes"
	"errors"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

// This file reads what a ZIP file's central directory does not lead to.

const (
	zipLocalSize  = 30
	zipDescriptor = "PK\x07\x08"
	// sizesFollow is the flag of an entry whose checksum and sizes are in a descriptor after its data.
	sizesFollow = 8
)

// localDataAt returns where the data after a local header starts.
func localDataAt(data binread.View, header int) int {
	return header + zipLocalSize + data.LE16(header+26) + data.LE16(header+28)
}

// descriptorSize measures the descriptor of z that data starts with, or gives 0. Its signature
// is optional, and its sizes take four bytes or eight.
func (z zipEntry) descriptorSize(data binread.View) int {
	for _, at := range []int{len(zipDescriptor), 0} {
		if at > 0 && !data.Is(0, zipDescriptor) || data.LE32(at) != z.crc {
			continue
		}
		if data.Has(at+4, 16) && data.LE64(at+4) == z.stored && data.LE64(at+12) == z.size {
			return at + 20
		}
		return at + 12
	}
	return 0
}

// extent returns the bytes that belong to z, whose header is at an offset.
func (z zipEntry) extent(data binread.View, header int) container.Range {
	if !data.Is(header, zipLocal) {
		return container.Range{}
	}
	end := localDataAt(data, header)
	if data.Has(end, z.stored) {
		end += z.stored
	}
	if data.LE16(header+6)&sizesFollow != 0 {
		end += z.descriptorSize(data.From(end))
	}
	return container.Range{Start: header, End: end}
}

// localEntry reads the local header at an offset, and reports whether all of its entry is in data.
func localEntry(data binread.View, at int) (z zipEntry, whole bool) {
	name, start := data.LE16(at+26), localDataAt(data, at)
	z = zipEntry{
		flags: data.LE16(at + 6), method: data.LE16(at + 8), crc: data.LE32(at + 14), stored: data.LE32(at + 18), size: data.LE32(at + 22),
		header: at, name: string(data.Slice(at+zipLocalSize, name)), extra: data.Slice(at+zipLocalSize+name, data.LE16(at+28)),
	}
	z.widen()
	if z.flags&sizesFollow == 0 {
		return z, data.Has(start, z.stored)
	}
	// The data may hold the signature too, as a stored archive does. The real descriptor gives its own distance.
	for rest, stored := data.From(start), 0; ; stored++ {
		next := bytes.Index(rest.From(stored), []byte(zipDescriptor))
		if next < 0 {
			return z, false
		}
		stored += next
		if d := rest.From(stored); d.LE32(8) == stored {
			z.crc, z.stored, z.size = d.LE32(4), stored, d.LE32(12)
			if z.size == 0 && d.LE64(16) == d.LE32(16) && !d.Is(16, "PK") {
				z.size = d.LE32(16) // the sizes take eight bytes
			}
			return z, true
		}
	}
}

// salvageZIP follows the local headers of an archive that has lost its directory.
func salvageZIP(in container.Input, out *container.Listing) error {
	if !in.Data.Is(0, zipLocal) || len(in.Data) < zipLocalSize {
		return errors.New("it has no central directory")
	}
	out.Cut("The central directory is missing, so the file may be cut short; entries were read from their local headers.")
	for at := 0; in.Data.Is(at, zipLocal); {
		z, whole := localEntry(in.Data, at)
		e := z.entry(in, 0)
		if !whole {
			e.Damage = container.ErrTruncated
		}
		if !out.Add(e) || !whole {
			break
		}
		at = z.extent(in.Data, at).End
	}
	return nil
}

// signingBlock returns the APK signing block that ends where the directory starts, if there is one.
func signingBlock(data binread.View, directory int) container.Range {
	const magic = "APK Sig Block 42"
	size := data.LE64(directory - len(magic) - 8)
	start := directory - size - 8
	if !data.Is(directory-len(magic), magic) || !data.Has(start, size) || data.LE64(start) != size {
		return container.Range{}
	}
	return container.Range{Start: start, End: directory}
}

// listUnaccounted lists what lies in the gaps between the parts that the directory accounts for.
func listUnaccounted(gaps []container.Range, in container.Input, out *container.Listing) {
	total, found := 0, 0
	for _, gap := range gaps {
		part := in.Data[:gap.End]
		// Another whole archive stays one, with its own directory.
		isArchive := gap.Start == 0 && startsWithArchive(part)
		for !isArchive && part.Is(gap.Start, zipLocal) {
			z, whole := localEntry(part, gap.Start)
			if !whole {
				break
			}
			end := z.extent(part, gap.Start).End
			// Android's build tools fill free space with nameless, empty entries.
			if filler := z.name == "" && z.stored == 0; !filler {
				e := z.entry(in, 0)
				e.Note("The central directory does not list it, so most programs will not see it.")
				if !out.Add(e) {
					return
				}
				total, found = total+end-gap.Start, found+1
			}
			gap.Start = end
		}
		if isProgram := gap.Start == 0 && (part.Is(0, "MZ") || part.Is(0, "\x7fELF")); isProgram {
			total += gap.End // the file itself opens as that program
		} else {
			total += out.Leave(in.Data, gap)
		}
	}
	if total > 0 {
		out.Cut("The central directory does not account for %d bytes, which may hold entries that it omits; %d were found.", total, found)
	}
}

func startsWithArchive(data binread.View) bool {
	end := bytes.LastIndex(data, []byte(zipEnd))
	if end < 0 {
		return false
	}
	directory := zipDirectory(data, end)
	return directory != nil && directory.shift == 0
}
