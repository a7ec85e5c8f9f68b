package archive

import (
	"strconv"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

// CPIO reads the new ASCII, portable ASCII and old binary forms of cpio.
var CPIO = container.Format{
	Name: "cpio", List: listInitramfs, Magic: "07070", Extent: container.ExtentByListing(listCPIO),
	Match: func(data binread.View) bool { return cpioHeaderAt(data, 0) != nil },
}

type cpioHeader struct {
	name                      string
	inode, mode, links        int
	start, size, sizeRounding int
}

func cpioHeaderAt(data binread.View, at int) *cpioHeader {
	sound := true
	number := func(offset, digits, base int) int {
		n, err := strconv.ParseUint(string(data.Slice(at+offset, digits)), base, 40)
		sound = sound && err == nil
		return int(n)
	}
	var h cpioHeader
	var fixed, nameSize int
	switch {
	case data.Is(at, "070701") || data.Is(at, "070702"):
		h = cpioHeader{inode: number(6, 8, 16), mode: number(14, 8, 16), links: number(38, 8, 16), size: number(54, 8, 16), sizeRounding: 4}
		fixed, nameSize = 110, number(94, 8, 16)
	case data.Is(at, "070707"):
		h = cpioHeader{mode: number(18, 6, 8), size: number(65, 11, 8), sizeRounding: 1}
		fixed, nameSize = 76, number(59, 6, 8)
	case data.Is(at, "\xc7\x71"):
		h = cpioHeader{mode: data.LE16(at + 6), size: data.LE16(at+22)<<16 | data.LE16(at+24), sizeRounding: 2}
		fixed, nameSize = 26, data.LE16(at+20)
	default:
		return nil
	}
	if h.name = data.Text(at+fixed, nameSize); !sound || h.name == "" || len(h.name) != nameSize-1 {
		return nil
	}
	h.start = at + binread.Align(fixed+nameSize, h.sizeRounding)
	return &h
}

func listInitramfs(in container.Input, out *container.Listing) error {
	listCPIOFrom(0, in, out)
	return listLaterSegments(in, out)
}

// listLaterSegments goes on from the end of a cpio archive as Linux does with an
// initramfs, which is any number of archives, each plain or compressed in its own way.
func listLaterSegments(in container.Input, out *container.Listing) error {
	for in.Budget.Err() == nil {
		at := skipZeros(in.Data, out.End)
		rest := in.Data.From(at)
		if cpioHeaderAt(rest, 0) != nil {
			listCPIOFrom(at, in, out)
			continue
		}
		method := codec.Detect(rest)
		if method == "" {
			break
		}
		data, used, damage := codec.Expand(method, rest, in.Budget)
		if cpioHeaderAt(data, 0) == nil {
			break
		}
		if err := listExpanded(listCPIO, data, damage, in, out); err != nil || damage != nil {
			return err
		}
		out.End = at + used
	}
	return nil
}

func listCPIO(in container.Input, out *container.Listing) error {
	listCPIOFrom(0, in, out)
	return nil
}

// listCPIOFrom lists the archive at an offset, and the plain ones that follow it.
func listCPIOFrom(at int, in container.Input, out *container.Listing) {
	// Of several hard links, only the last carries the content.
	waiting := map[int][]int{}
	for {
		h := cpioHeaderAt(in.Data, at)
		if h == nil {
			out.Cut("The archive is damaged or cut short at offset %#x.", at)
			out.End = min(at, len(in.Data))
			return
		}
		at = h.start + binread.Align(h.size, h.sizeRounding)
		if h.name == "TRAILER!!!" {
			out.End = min(at, len(in.Data))
			at = skipZeros(in.Data, out.End)
			if cpioHeaderAt(in.Data, at) == nil {
				return
			}
			clear(waiting)
			continue
		}
		e := container.Span(h.name, in.Data, h.start, h.size)
		if e.SetMode(h.mode); e.Kind == container.File && h.links > 1 {
			if h.size == 0 {
				waiting[h.inode] = append(waiting[h.inode], len(out.Entries))
			} else {
				for _, i := range waiting[h.inode] {
					name := out.Entries[i].Name
					out.Entries[i], out.Entries[i].Name = e, name
				}
				delete(waiting, h.inode)
			}
		}
		if !out.Add(e) {
			return
		}
	}
}
