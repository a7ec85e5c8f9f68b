package pcap

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"rea/internal/artifact/codec"
	"rea/internal/capture"
	"rea/internal/capture/redact"
)

func isHTTP(data []byte) bool {
	line, _, _ := bytes.Cut(data[:min(len(data), 1<<16)], []byte("\r\n"))
	return bytes.HasSuffix(line, []byte(" HTTP/1.1")) || bytes.HasSuffix(line, []byte(" HTTP/1.0")) || string(line) == "PRI * HTTP/2.0"
}

// A cursor is a buffered reader that knows how far it is into its data.
type cursor struct {
	*bufio.Reader
	data   []byte
	source *bytes.Reader
}

func newCursor(data []byte) cursor {
	source := bytes.NewReader(data)
	return cursor{bufio.NewReader(source), data, source}
}

func (c cursor) offset() int  { return len(c.data) - c.source.Len() - c.Buffered() }
func (c cursor) rest() []byte { return c.data[c.offset():] }

// http pairs the requests of a connection with its responses, and returns what follows them.
func (r *reader) http(flow *Flow, sent, received []byte) (restSent, restReceived []byte) {
	if flow.Application = "http"; bytes.HasPrefix(sent, []byte("PRI ")) {
		flow.Application = "http2"
		return nil, nil
	}
	requests, responses := newCursor(sent), newCursor(received)
	for isHTTP(requests.rest()) {
		began := flow.sent.timeAt(requests.offset())
		request, err := http.ReadRequest(requests.Reader)
		if err != nil {
			r.Problems = append(r.Problems, fmt.Sprintf("Flow %d has an HTTP request that is malformed or cut short.", flow.Index))
			break
		}
		flow.Name = cmp.Or(flow.Name, request.Host)
		x := capture.Exchange{
			Source: fmt.Sprintf("flow %d", flow.Index), Started: timestamp(began), Method: request.Method, URL: request.RequestURI,
			RequestHeaders: headers(request.Header), RequestBody: r.body(request.Header, request.Body),
		}
		if strings.HasPrefix(x.URL, "/") {
			x.URL = "http://" + cmp.Or(request.Host, flow.server.String()) + x.URL
		}
		r.response(&x, request, responses)
		if x.Status != 0 {
			x.DurationMS = float64(flow.received.timeAt(responses.offset()-1).Sub(began).Microseconds()) / 1000
		}
		r.Requests = append(r.Requests, x)
		if x.Status == http.StatusSwitchingProtocols {
			flow.Application = cmp.Or(strings.ToLower(request.Header.Get("Upgrade")), flow.Application)
			break
		}
	}
	return requests.rest(), responses.rest()
}

func (r *reader) response(x *capture.Exchange, request *http.Request, responses cursor) {
	response, err := http.ReadResponse(responses.Reader, request)
	for err == nil && response.StatusCode < http.StatusOK && response.StatusCode != http.StatusSwitchingProtocols {
		response, err = http.ReadResponse(responses.Reader, request)
	}
	if err != nil {
		x.Failure = "no response was captured"
		return
	}
	x.Status, x.ResponseHeaders = response.StatusCode, headers(response.Header)
	x.MediaType = capture.MediaType(response.Header.Get("Content-Type"))
	if request.Method != http.MethodConnect || response.StatusCode != http.StatusOK {
		x.ResponseBody = r.body(response.Header, response.Body)
	}
}

func headers(h http.Header) (list []redact.Header) {
	for _, name := range slices.Sorted(maps.Keys(h)) {
		for _, value := range h[name] {
			list = append(list, redact.Header{Name: name, Value: value})
		}
	}
	return list
}

func (r *reader) body(h http.Header, content io.Reader) *capture.Body {
	data, err := io.ReadAll(content)
	if method := codec.Detect(data); h.Get("Content-Encoding") != "" && method != "" {
		if expanded, _, failed := codec.Expand(method, data, r.budget); failed == nil {
			data = expanded
		}
	}
	b := capture.NewBody(capture.MediaType(h.Get("Content-Type")), data)
	if b != nil && err != nil {
		b.State, b.SHA256 = capture.Truncated, ""
	}
	return b
}
