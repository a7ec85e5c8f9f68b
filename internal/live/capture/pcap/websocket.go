package pcap

import (
	"bytes"
	"cmp"
	"compress/flate"
	"io"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/live/capture"
)

// The opcodes of WebSocket frames that carry data. Those from closeFrame to pongFrame only control the connection.
const (
	continuationFrame = 0
	textFrame         = 1
	binaryFrame       = 2
	closeFrame        = 8
	pongFrame         = 10
)

type socketFrame struct {
	opcode            int
	final, compressed bool
	mask              []byte
	start, end        int // of the payload
}

// A socketReader reads one direction of a WebSocket.
type socketReader struct {
	*stream
	reader     *reader
	fromClient bool
	// history is the end of what was decompressed so far, which the next message may refer to.
	history  []byte
	messages []numberedMessage
}

type numberedMessage struct {
	capture.Message
	packet int
}

// webSocket reads the messages that follow a handshake, whose response may be nil.
func (r *reader) webSocket(flow *Flow, request, response *message) (messages []capture.Message) {
	client, server := socketReader{stream: &flow.sent, reader: r, fromClient: true}, socketReader{stream: &flow.received, reader: r}
	client.readAll(request.end, request.bounded)
	if response != nil {
		server.readAll(response.end, response.bounded)
	} else {
		server.readAll(max(request.first.heard, server.start), false)
	}
	all := append(client.messages, server.messages...)
	slices.SortStableFunc(all, func(a, b numberedMessage) int { return cmp.Compare(a.packet, b.packet) })
	for _, m := range all {
		messages = append(messages, m.Message)
	}
	return messages
}

// frameAt reads the header of a frame, if a valid one was captured there.
func (s *socketReader) frameAt(at int) (f socketFrame, ok bool) {
	data := binread.View(s.at(at))
	f = socketFrame{opcode: data.U8(0) & 0x0f, final: data.U8(0)&0x80 != 0, compressed: data.U8(0)&0x40 != 0}
	header, length := 2, data.U8(1)&0x7f
	switch length {
	case 126:
		header, length = 4, data.BE16(2)
	case 127:
		header, length = 10, min(data.BE32(2), 1<<8)<<32|data.BE32(6)
	}
	masked := data.U8(1)&0x80 != 0
	if masked {
		f.mask, header = data.Slice(header, 4), header+4
	}
	f.start, f.end = at+header, at+header+length
	isControl := f.opcode >= closeFrame && f.opcode <= pongFrame && f.final && length < 126
	return f, len(data) >= header && data.U8(0)&0x30 == 0 && masked == s.fromClient && (f.opcode <= binaryFrame || isControl)
}

// search finds a frame after a gap. Frames have no signature, so it must
// start a segment, and it or one of the next few must end where a segment does.
func (s *socketReader) search(from int) int {
	const mostFramesInSegment = 32
	for _, candidate := range s.segments[s.segmentAfter(from-1):] {
		at := candidate.offset
		for range mostFramesInSegment {
			f, ok := s.frameAt(at)
			if !ok {
				break
			}
			if last := s.segmentAt(f.end - 1); last.offset+last.size == f.end {
				return candidate.offset
			}
			at = f.end
		}
	}
	return s.end
}

func (s *socketReader) readAll(at int, onBoundary bool) {
	if !onBoundary {
		at = s.search(at)
	}
	var first *socketFrame // of the message under way
	var payload content
	for at < s.end {
		f, ok := s.frameAt(at)
		switch {
		case !ok:
			s.lose(first, payload, at)
			first, at = nil, s.search(at+1)
			continue
		case f.opcode == textFrame || f.opcode == binaryFrame:
			first, payload = &f, content{}
		}
		at = f.end
		if first == nil || f.opcode >= closeFrame {
			continue
		}
		unmasked := len(payload.data)
		s.read(&payload, f.start, f.end)
		for i := 0; f.mask != nil && unmasked+i < len(payload.data); i++ {
			payload.data[unmasked+i] ^= f.mask[i%len(f.mask)]
		}
		if f.final {
			s.add(first.start-1, s.body(first, payload, payload.whole()))
			first = nil
		}
	}
	if first != nil {
		s.lose(first, payload, at)
	}
}

// lose notes a message of which the rest is missing, or else the place of those that are missing altogether.
func (s *socketReader) lose(first *socketFrame, payload content, at int) {
	if first != nil {
		s.add(first.start-1, s.body(first, payload, false))
		return
	}
	s.history = nil
	s.add(s.next(at), &capture.Body{State: capture.NotRecorded})
}

func (s *socketReader) add(at int, body *capture.Body) {
	m := capture.Message{Direction: "received", Body: *cmp.Or(body, &capture.Body{State: capture.Retained})}
	if s.fromClient {
		m.Direction = "sent"
	}
	number := 0
	if len(s.segments) > 0 {
		number = s.segmentAt(at).number
	}
	s.messages = append(s.messages, numberedMessage{m, number})
}

func (s *socketReader) body(first *socketFrame, payload content, whole bool) *capture.Body {
	data := payload.data
	if first.compressed {
		data, whole = s.inflate(data, whole)
	}
	switch {
	case !whole:
		return capture.PartOfBody("", data, nil, max(payload.size, len(data)))
	case first.opcode == binaryFrame:
		return &capture.Body{State: capture.Binary, Bytes: len(data)}
	}
	return capture.NewBody("", data)
}

// inflate undoes permessage-deflate. After a loss the history starts afresh, so a message that refers to what was lost fails and is not misread.
func (s *socketReader) inflate(data []byte, whole bool) (plain []byte, isWhole bool) {
	// The sender drops the end of its last block. An empty final block then ends the stream.
	const ending, window, longest = "\x00\x00\xff\xff\x01\x00\x00\xff\xff", 32 << 10, 32 * capture.MaxBodyBytes
	if whole {
		data = append(data, ending...)
	}
	if s.reader.budget.Spend(0) != nil {
		return nil, false
	}
	plain, err := io.ReadAll(io.LimitReader(flate.NewReaderDict(bytes.NewReader(data), s.history), longest))
	if s.reader.budget.Spend(len(plain)) != nil || err != nil || !whole || len(plain) == longest {
		s.history = nil
		return plain, false
	}
	s.history = append(s.history, plain...)
	s.history = s.history[max(len(s.history)-window, 0):]
	return plain, true
}
