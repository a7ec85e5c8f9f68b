package container

import (
	"bytes"
	"slices"

	"rea/internal/base/binread"
)

// A Range is the bytes from Start up to End.
type Range struct{ Start, End int }

// Gaps returns the parts of whole that nothing claims. It sorts claimed.
func Gaps(whole Range, claimed []Range) (gaps []Range) {
	slices.SortFunc(claimed, func(a, b Range) int { return a.Start - b.Start })
	at := whole.Start
	for _, c := range append(claimed, Range{whole.End, whole.End}) {
		if end := min(c.Start, whole.End); end > at {
			gaps = append(gaps, Range{at, end})
		}
		at = max(at, c.End)
	}
	return gaps
}

// IsPadding reports whether data is only what fills unused space: zeros, or the ones of erased flash.
func IsPadding(data []byte) bool {
	return bytes.Count(data, []byte{0})+bytes.Count(data, []byte{0xff}) == len(data)
}

// A Stretch is bytes of a container that its format gives no meaning to.
type Stretch struct {
	Offset int
	Data   binread.View
	// Expanded says that Offset counts in a payload or in the output of a decompressor, not in the file.
	Expanded bool
}

// Leave hands over a part of data that no entry accounts for, to be searched and listed
// by its offset. It returns how many bytes that is, and 0 for padding.
func (l *Listing) Leave(data binread.View, r Range) int {
	part := data.Slice(r.Start, r.End-r.Start)
	if IsPadding(part) {
		return 0
	}
	l.Unclaimed = append(l.Unclaimed, Stretch{Offset: r.Start, Data: part})
	return len(part)
}

// LeaveGaps is Leave for all that lies between and after the entries, from an offset on.
func (l *Listing) LeaveGaps(data binread.View, from int) (size int) {
	var claimed []Range
	for i := range l.Entries {
		if e := &l.Entries[i]; e.Stored > 0 {
			claimed = append(claimed, Range{e.Offset, e.Offset + e.Stored})
		}
	}
	for _, gap := range Gaps(Range{from, len(data)}, claimed) {
		size += l.Leave(data, gap)
	}
	return size
}

// EndAfterEntries moves End past the stored bytes of every entry.
func (l *Listing) EndAfterEntries() {
	for i := range l.Entries {
		if e := &l.Entries[i]; e.Stored > 0 {
			l.End = max(l.End, e.Offset+e.Stored)
		}
	}
}
