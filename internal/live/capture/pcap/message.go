package pcap

import (
	"bufio"
	"bytes"
	"net/http"
	"strconv"
)

// A message is an HTTP/1 request or response.
type message struct {
	request  *http.Request
	response *http.Response
	body     content
	// start is that of any interim responses before it. Unless bounded, end is only how far it could be followed.
	start, end  int
	bounded     bool
	headIsWhole bool
	first, last segment
	// before is what was skipped between the previous message and this one.
	before loss
}

// A loss is a stretch of a stream in which messages may have begun unseen.
type loss struct {
	happened bool
	atLeast  int
}

// A messageReader reads one direction of a connection, and takes up the thread again after a gap.
type messageReader struct {
	*stream
	responses bool
	// method returns that of the request which a response answers, since a response to HEAD has no body whatever it says.
	method   func(r *messageReader, first segment, following []byte) string
	messages []*message
	// pending is the loss since the last message, and lost says that there has been any.
	pending   loss
	lost      bool
	malformed bool
	// rest is where another protocol takes over.
	rest int
}

const (
	version   = "HTTP/1."
	lineEnd   = "\r\n"
	blankLine = "\r\n\r\n"
	// longestFirstLine bounds the search for a request's version, or back from it for the method.
	longestFirstLine = 1 << 16
)

var methods = []string{
	"GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH", "CONNECT", "TRACE", "PROPFIND", "PROPPATCH", "MKCOL", "COPY", "MOVE", "UNLOCK", "LOCK", "REPORT", "QUERY",
}

func startsRequest(data []byte) bool {
	line, _, _ := bytes.Cut(data[:min(len(data), longestFirstLine)], []byte(lineEnd))
	return bytes.HasSuffix(line, []byte(" HTTP/1.1")) || bytes.HasSuffix(line, []byte(" HTTP/1.0"))
}

func startsResponse(data []byte) bool {
	return len(data) >= len("HTTP/1.1 200") && bytes.HasPrefix(data, []byte(version)) && data[len(version)+1] == ' '
}

func (r *messageReader) starts(data []byte) bool {
	if r.responses {
		return startsResponse(data)
	}
	return startsRequest(data)
}

// readAll reads up to the end of the stream, or up to a message after which it is no longer HTTP.
func (r *messageReader) readAll() {
	r.lost, r.pending.happened, r.rest = !r.opened, !r.opened, r.end
	interimStart, afterInterim := 0, false
	for at, onBoundary := r.start, r.opened; at < r.end; {
		var m *message
		if onBoundary {
			m, _ = r.parse(at)
		}
		if m == nil {
			r.lose(at, onBoundary)
			afterInterim = false
			if m = r.search(at); m == nil {
				return
			}
		}
		at, onBoundary = m.end, m.bounded
		if afterInterim {
			m.start = interimStart
		}
		afterInterim, interimStart = m.isInterim(), m.start
		if afterInterim {
			continue
		}
		m.before, r.pending, r.messages = r.pending, loss{}, append(r.messages, m)
		if m.leavesHTTP() && !r.starts(r.at(r.next(at))) {
			r.rest = at
			return
		}
	}
}

func (r *messageReader) lose(at int, onBoundary bool) {
	r.lost, r.pending.happened = true, true
	if onBoundary {
		// What is cut short by a gap, or by the end of the capture, is not malformed.
		r.pending.atLeast, r.malformed = 1, r.malformed || bytes.Contains(r.at(at), []byte(blankLine))
	}
}

func (m *message) isInterim() bool {
	return m.response != nil && m.response.StatusCode < http.StatusOK && m.response.StatusCode != http.StatusSwitchingProtocols
}

func (m *message) leavesHTTP() bool {
	if m.response == nil {
		return m.request.Method == http.MethodConnect || m.request.Header.Get("Upgrade") != ""
	}
	return m.response.StatusCode == http.StatusSwitchingProtocols || m.opensTunnel()
}

func (m *message) opensTunnel() bool {
	return m.response != nil && m.response.Request.Method == http.MethodConnect && m.response.StatusCode == http.StatusOK
}

// search finds the next message from an offset on.
func (r *messageReader) search(from int) *message {
	for at := r.next(from); at < r.end; at = r.next(at) {
		data := r.at(at)
		found := bytes.Index(data, []byte(version))
		if found < 0 {
			at += len(data)
			continue
		}
		start := at + found
		if !r.responses {
			start = at + methodBefore(data[:found])
		}
		m, examined := r.parse(start)
		if m != nil && r.fits(m) {
			return m
		}
		at = max(examined, at+found+len(version))
	}
	return nil
}

// fits tells a message from one that a body quotes, as that of a batch does. It must be followed
// by another or by the end. Where a gap hides what follows, it must start a segment.
func (r *messageReader) fits(m *message) bool {
	following := r.at(m.end)
	if m.bounded && (r.starts(following) || m.end == r.end) {
		return true
	}
	isUnseen := !m.bounded || m.leavesHTTP() || !bytes.Contains(following[:min(len(following), longestFirstLine)], []byte(lineEnd))
	return isUnseen && m.first.offset == m.start
}

// methodBefore returns where the request line starts that ends with "METHOD target ".
func methodBefore(line []byte) int {
	line = line[:max(bytes.LastIndexByte(bytes.TrimSuffix(line, []byte(" ")), ' '), 0)]
	for _, method := range methods {
		if bytes.HasSuffix(line, []byte(method)) {
			return len(line) - len(method)
		}
	}
	return len(line)
}

// parse reads the message at an offset, or returns nil. It also says how far it looked.
func (r *messageReader) parse(at int) (m *message, examined int) {
	data := r.at(at)
	if !r.starts(data) {
		return nil, at
	}
	head, following, whole := bytes.Cut(data, []byte(blankLine))
	m = &message{start: at, end: at + len(data) - len(following), headIsWhole: whole, first: r.segmentAt(at)}
	if !whole {
		head = head[:max(bytes.LastIndex(head, []byte(lineEnd)), 0)] // the lines that are complete
	}
	lines := bufio.NewReaderSize(bytes.NewReader(append(bytes.Clone(head), blankLine...)), 512)
	var err error
	if r.responses {
		m.response, err = http.ReadResponse(lines, &http.Request{Method: r.method(r, m.first, following)})
	} else {
		m.request, err = http.ReadRequest(lines)
	}
	if err != nil {
		return nil, m.end
	}
	if whole {
		r.readBody(m)
	}
	m.last = r.segmentAt(m.end - 1)
	return m, m.end
}

func (r *messageReader) readBody(m *message) {
	var length int64
	var chunked bool
	switch {
	case m.request != nil:
		length, chunked = m.request.ContentLength, len(m.request.TransferEncoding) > 0
	case m.response.Body != http.NoBody && !m.opensTunnel():
		length, chunked = m.response.ContentLength, len(m.response.TransferEncoding) > 0
	}
	if chunked {
		r.readChunks(m)
		return
	}
	if length < 0 {
		length = int64(r.end - m.end) // it lasts until the connection closes
	}
	start := m.end
	m.end, m.bounded = start+int(min(length, longestBody)), true
	r.read(&m.body, start, m.end)
}

// longestBody keeps a stated length from overflowing an offset.
const longestBody = 1 << 40

// readChunks follows a body across any gap that lies within a chunk.
func (r *messageReader) readChunks(m *message) {
	for {
		line, rest, found := bytes.Cut(r.at(m.end), []byte(lineEnd))
		digits, _, _ := bytes.Cut(line, []byte(";"))
		size, err := strconv.ParseUint(string(bytes.TrimSpace(digits)), 16, 32)
		if !found || err != nil {
			return
		}
		start := m.end + len(line) + len(lineEnd)
		if size > 0 {
			r.read(&m.body, start, start+int(size))
			m.end = start + int(size) + len(lineEnd)
			continue
		}
		m.end = start
		for trailer := range bytes.Lines(rest) {
			m.end += len(trailer)
			if string(trailer) == lineEnd {
				m.bounded = true
				break
			}
		}
		return
	}
}
