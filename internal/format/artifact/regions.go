package artifact

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
	"rea/internal/format/image/header"
)

// Padding is the format of a region that is all one byte, as erased flash is.
const Padding = "padding"

// A Region is a stretch of an image.
type Region struct {
	Offset, Size int
	Format       string
	Truncated    bool // it declares more bytes than the image has
}

// Name is what the region is called as a member of its image.
func (r Region) Name() string {
	if r.Format == Unknown {
		return fmt.Sprintf("0x%08x.bin", r.Offset)
	}
	return fmt.Sprintf("0x%08x.%s", r.Offset, r.Format)
}

// A probe measures what may start at some magic bytes.
type probe struct {
	magic   string
	at      int
	measure func(in container.Input) (format string, size int)
}

func probes() []probe {
	all := []probe{{"\x7fELF", 0, measureELF}}
	for _, f := range formats {
		if f.Magic != "" {
			all = append(all, probe{f.Magic, f.MagicAt, func(in container.Input) (string, int) {
				if !f.Match(in.Data) {
					return "", 0
				}
				return f.Name, f.Extent(in)
			}})
		}
	}
	for _, magic := range []string{"\x1f\x8b\x08", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "BZh", "\x04\x22\x4d\x18", codec.LegacyLZ4Magic, "\x5d\x00\x00", "\x6d\x00\x00"} {
		all = append(all, probe{magic, 0, measureStream})
	}
	return all
}

// measureStream decodes the stream, since only that tells it from chance and finds its end.
func measureStream(in container.Input) (string, int) {
	method := codec.Detect(in.Data)
	if method == "" {
		return "", 0
	}
	out, used, err := codec.Expand(method, in.Data, in.Budget)
	const convincing = 1 << 16
	if len(out) == 0 || err != nil && (len(out) < convincing || method == codec.LZMA) {
		return "", 0
	}
	return string(method), used
}

func measureELF(in container.Input) (string, int) { return "elf", header.ELFSize(in.Data) }

// Regions divides an image into the containers, compressed streams and programs that it
// holds, and the stretches between them. What lies inside a region is not searched.
func Regions(data binread.View, budget *container.Budget) ([]Region, error) {
	all := probes()
	next := make([]int, len(all)) // where each probe's magic is next, less its offset
	advance := func(i, from int) {
		if next[i] = bytes.Index(data.From(from+all[i].at), []byte(all[i].magic)); next[i] < 0 {
			next[i] = len(data)
		} else {
			next[i] += from
		}
	}
	for i := range all {
		advance(i, 0)
	}
	var regions []Region
	done := 0
	// A false start can cost a decoder's set-up or a search to the end, so there may be only so many.
	for misses := 0; budget.Err() == nil; {
		const maxMisses = 2000
		at := slices.Min(next)
		if at >= len(data) {
			break
		}
		i := slices.Index(next, at)
		if at < done {
			advance(i, done)
			continue
		}
		format, size := all[i].measure(container.Input{Data: data[at:], Budget: budget})
		if size > 0 {
			r := Region{at, min(size, len(data)-at), format, size > len(data)-at}
			regions, done = append(appendGap(regions, data, done, at), r), at+r.Size
		} else if len(all[i].magic) > 1 {
			if misses++; misses > maxMisses+len(data)>>14 {
				return nil, fmt.Errorf("it has more than %d false signatures", misses-1)
			}
		}
		advance(i, at+1)
	}
	return appendGap(regions, data, done, len(data)), budget.Err()
}

func appendGap(regions []Region, data binread.View, start, end int) []Region {
	if start == end {
		return regions
	}
	format := Unknown
	if container.IsPadding(data[start:end]) {
		format = Padding
	}
	return append(regions, Region{Offset: start, Size: end - start, Format: format})
}

// image is the format of bytes that are a container only in that regions lie in them.
var image = container.Format{Name: "firmware", Firmware: true, List: func(in container.Input, out *container.Listing) error {
	regions, err := Regions(in.Data, in.Budget)
	if !slices.ContainsFunc(regions, func(r Region) bool { return r.Format != Unknown && r.Format != Padding }) {
		return cmp.Or(err, errNoContainer)
	}
	if in.Data.Is(0, "#!") {
		out.Format = "shell-installer"
	}
	addRegions(regions, container.Stretch{Data: in.Data}, out)
	return nil
}}

// hasPayload reports whether text goes on with other bytes, as an installer's script does with its archive.
func hasPayload(data []byte) bool { return bytes.IndexByte(data, 0) >= 0 || !utf8.Valid(data) }

// listUnclaimed gives entries to all bytes that the container's format does not account
// for. An image often goes on after its first part, as a kernel is followed by its filesystem.
func listUnclaimed(in container.Input, out *container.Listing) {
	if out.End > 0 {
		out.Leave(in.Data, container.Range{Start: out.End, End: len(in.Data)})
	}
	for _, stretch := range out.Unclaimed {
		regions, err := Regions(stretch.Data, in.Budget)
		if err != nil {
			out.Cut("What follows offset %#x was not searched: %v.", stretch.Offset, err)
			regions = []Region{{Size: len(stretch.Data), Format: Unknown}}
		}
		addRegions(regions, stretch, out)
	}
	// Even an empty container has a header, but not much more.
	const header = 256
	if len(out.Entries) == 0 && !out.Incomplete && len(in.Data)-bytes.Count(in.Data, []byte{0}) > header {
		out.Cut("No entry was found in its %d bytes, so it may be of a variant that is not known.", len(in.Data))
	}
}

func addRegions(regions []Region, in container.Stretch, out *container.Listing) {
	for _, r := range regions {
		data := in.Data.Slice(r.Offset, r.Size)
		r.Offset += in.Offset
		e := container.Bytes(r.Name(), data)
		if in.Expanded {
			e.Name = "trailing-" + e.Name
		} else {
			e.Offset, e.Stored = r.Offset, r.Size
		}
		e.Declared = container.Declare(regionKind)
		if r.Truncated {
			e.Note("It declares more bytes than the image has.")
		}
		if r.Format != Padding && !out.Add(e) {
			return
		}
	}
}

// regionKind marks an entry that was found by searching, and so need not be searched again.
const regionKind = "firmware-region"

// Entropy is the information in data, from 0 to 8 bits a byte, to three places.
func Entropy(data []byte) float64 {
	var counts [256]int
	for _, b := range data {
		counts[b]++
	}
	total := 0.0
	for _, n := range counts {
		if p := float64(n) / float64(len(data)); n > 0 {
			total -= float64(p * math.Log2(p))
		}
	}
	return math.Round(total*1000) / 1000
}
