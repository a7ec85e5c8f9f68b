package pcap

import (
	"cmp"
	"slices"
	"sort"
	"time"
)

// A stream is one direction of a TCP connection.
type stream struct {
	started  bool
	opened   bool // its SYN was captured
	base     uint32
	segments []segment
}

type segment struct {
	offset int // from the base; negative if it was sent before the first one captured
	time   time.Time
	data   []byte
}

func (s *stream) add(p packet, when time.Time) {
	if p.flags&syn != 0 {
		p.sequence++
		s.opened = true
	}
	if !s.started {
		s.started, s.base = true, p.sequence
	}
	if len(p.payload) > 0 {
		s.segments = append(s.segments, segment{int(int32(p.sequence - s.base)), when, p.payload})
	}
}

// assemble orders the segments, drops what was sent twice, and stops at the first bytes that are missing.
func (s *stream) assemble() (data []byte, gap bool) {
	slices.SortStableFunc(s.segments, func(a, b segment) int { return cmp.Compare(a.offset, b.offset) })
	start := 0
	if len(s.segments) > 0 && !s.opened {
		start = s.segments[0].offset
	}
	for i := range s.segments {
		s.segments[i].offset -= start
	}
	for _, next := range s.segments {
		if next.offset > len(data) {
			return data, true
		}
		data = append(data, next.data[min(len(data)-next.offset, len(next.data)):]...)
	}
	return data, false
}

// timeAt returns when a byte of the assembled stream was captured.
func (s *stream) timeAt(offset int) time.Time {
	after := sort.Search(len(s.segments), func(i int) bool { return s.segments[i].offset > offset })
	return s.segments[max(after-1, 0)].time
}
