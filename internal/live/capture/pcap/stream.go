package pcap

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"
)

// A stream is one direction of a TCP connection. Its offsets count from its base, and are
// negative for what was sent before the first packet that was captured.
type stream struct {
	started  bool
	opened   bool // its start is known
	closed   bool // its FIN was captured
	base     uint32
	segments []segment
	// These are the earliest and latest acknowledgement that it carried, if acked.
	firstAck, lastAck uint32
	acked             bool

	// start and end bound all that is known to have been sent, and runs are the parts of that which were captured.
	start, end int
	runs       []run
	// truthful says that its acknowledgements fit the other direction. Those of a rewritten or generated capture may not.
	truthful bool
}

type segment struct {
	offset int
	size   int // as it was sent, which is more than data if the packet was clipped
	data   []byte
	time   time.Time
	number int // of the packet in the file
	ack    uint32
	// heard is how far its sender had received the other direction.
	heard int
}

type run struct {
	offset int
	data   []byte
}

func (r run) end() int { return r.offset + len(r.data) }

// nothingHeard is the heard of a segment that precedes every packet of the other direction.
const nothingHeard = math.MinInt32

func (s *stream) offsetOf(sequence uint32) int { return int(int32(sequence - s.base)) }

func (s *stream) add(p packet, when time.Time, number int, peer *stream) {
	if p.flags&rst != 0 {
		return // its numbers need not be the stream's
	}
	if p.flags&syn != 0 {
		p.sequence++
		s.opened = true
	}
	if !s.started {
		s.started, s.base = true, p.sequence
	}
	if p.flags&ack != 0 && !s.acked {
		s.acked, s.firstAck, s.lastAck = true, p.ack, p.ack
	}
	if p.flags&ack != 0 && int32(p.ack-s.lastAck) > 0 {
		s.lastAck = p.ack
	}
	offset, heard := s.offsetOf(p.sequence), nothingHeard
	if peer.started {
		heard = peer.end
	}
	s.closed, s.end = s.closed || p.flags&fin != 0, max(s.end, offset+p.size)
	if p.size > 0 {
		s.segments = append(s.segments, segment{offset, p.size, p.payload, when, number, p.ack, heard})
	}
}

// assemble orders the segments, and drops what was sent twice.
func (s *stream) assemble() {
	slices.SortStableFunc(s.segments, func(a, b segment) int { return cmp.Compare(a.offset, b.offset) })
	if len(s.segments) > 0 && !s.opened {
		s.start = min(s.segments[0].offset, 0)
	}
	for _, next := range s.segments {
		last := len(s.runs) - 1
		switch {
		case len(next.data) == 0:
		case last < 0 || next.offset > s.runs[last].end():
			s.runs = append(s.runs, run{next.offset, slices.Clip(next.data)})
		default:
			repeated := min(s.runs[last].end()-next.offset, len(next.data))
			s.runs[last].data = append(s.runs[last].data, next.data[repeated:]...)
		}
	}
}

// hear takes what s acknowledges of an assembled peer. That also shows what is missing at the peer's ends.
func (s *stream) hear(peer *stream) {
	ends := map[int]bool{}
	for _, sent := range peer.segments {
		ends[sent.offset+sent.size] = true
	}
	s.truthful = ends[peer.offsetOf(s.lastAck)] || slices.ContainsFunc(s.segments, func(x segment) bool { return ends[peer.offsetOf(x.ack)] })
	for i := range s.segments {
		x := &s.segments[i]
		if s.truthful {
			x.heard = peer.offsetOf(x.ack)
		} else if x.heard == nothingHeard {
			x.heard = peer.start
		}
	}
	if !s.truthful {
		return
	}
	peer.end = max(peer.end, peer.offsetOf(s.lastAck))
	// One half of the handshake shows where both directions start.
	if first := peer.offsetOf(s.firstAck); s.opened && !peer.opened && first <= peer.start {
		peer.start, peer.opened = first, true
	}
}

// trim takes back the one byte by which a FIN, captured or not, seems to lengthen a stream.
func (s *stream) trim() {
	sent := s.start
	for _, x := range s.segments {
		sent = max(sent, x.offset+x.size)
	}
	if s.end == sent+1 {
		s.end = sent
	}
}

// runAfter returns the index of the first run that ends after an offset.
func (s *stream) runAfter(offset int) int {
	return sort.Search(len(s.runs), func(i int) bool { return s.runs[i].end() > offset })
}

// at returns the bytes from an offset up to the next gap.
func (s *stream) at(offset int) []byte {
	i := s.runAfter(offset)
	if i == len(s.runs) || s.runs[i].offset > offset {
		return nil
	}
	return s.runs[i].data[offset-s.runs[i].offset:]
}

// next returns the first offset from this one on whose byte was captured, or the end.
func (s *stream) next(offset int) int {
	i := s.runAfter(offset)
	if i == len(s.runs) {
		return max(s.end, offset)
	}
	return max(s.runs[i].offset, offset)
}

// A content is a body or a message, of which parts may be missing.
type content struct {
	// data runs up to the first gap, and later holds what was captured after that.
	data, later []byte
	size        int
}

func (c *content) whole() bool { return len(c.data) == c.size }

// read adds a range of the stream to a content.
func (s *stream) read(into *content, start, end int) {
	for at := s.next(start); at < min(end, s.end); at = s.next(at) {
		data := s.at(at)
		data = data[:min(len(data), end-at)]
		if at == start && into.whole() {
			into.data = append(into.data, data...)
		} else {
			into.later = append(append(into.later, '\n'), data...)
		}
		at += len(data)
	}
	into.size += end - start
}

// gaps returns the ranges that were sent but not captured.
func (s *stream) gaps() (missing [][2]int) {
	at := s.start
	for _, r := range append(slices.Clip(s.runs), run{offset: s.end}) {
		if r.offset > at {
			missing = append(missing, [2]int{at, r.offset})
		}
		at = r.end()
	}
	return missing
}

// segmentAfter returns the index of the first segment that starts after an offset.
func (s *stream) segmentAfter(offset int) int {
	return sort.Search(len(s.segments), func(i int) bool { return s.segments[i].offset > offset })
}

// segmentAt returns the segment that first carried a byte, or else the last one before it.
func (s *stream) segmentAt(offset int) segment {
	nearest := s.segments[max(s.segmentAfter(offset)-1, 0)]
	return s.segments[s.segmentAfter(nearest.offset-1)]
}
