package pcap

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
)

const http2Preface = "PRI * HTTP/2.0\r\n"

// carries reports whether a stream has requests, or responses. Past its start it is searched only if something is missing.
func (s *stream) carries(responses bool) bool {
	r := messageReader{stream: s, responses: responses, method: func(*messageReader, segment, []byte) string { return http.MethodGet }}
	first := s.at(s.start)
	if r.starts(first) {
		return true
	}
	startIsKnown := s.opened && (len(s.gaps()) == 0 || bytes.Contains(first, []byte(lineEnd)))
	return !startIsKnown && r.search(s.start) != nil
}

// http reads the exchanges of a connection, and returns where each direction leaves HTTP.
func (r *reader) http(flow *Flow) (restSent, restReceived int) {
	flow.Application = "http"
	d := newDialogue(&flow.sent, &flow.received)
	d.pair()
	for i, request := range d.client.messages {
		x := r.exchange(flow, d, request)
		upgrade := strings.ToLower(request.request.Header.Get("Upgrade"))
		// The answer may be lost, and then what follows the request shows that it was granted.
		unanswered := x.Status == 0 && i == len(d.client.messages)-1 && d.client.rest < flow.sent.end
		if upgrade != "" && (x.Status == http.StatusSwitchingProtocols || unanswered) {
			flow.Application = upgrade
			if upgrade == "websocket" {
				x.Messages = r.webSocket(flow, request, d.answers[request])
			}
		}
		r.Requests = append(r.Requests, x)
	}
	unpaired := 0
	for _, response := range d.server.messages {
		if d.answers[response] == nil {
			x := capture.Exchange{Index: len(r.Unpaired), Source: fmt.Sprintf("flow %d", flow.Index), Started: timestamp(response.first.time)}
			r.respond(&x, response)
			r.Unpaired, unpaired = append(r.Unpaired, x), unpaired+1
		}
	}
	if unpaired > 0 {
		r.problem("Flow %d has responses whose request is missing or uncertain, listed in unpaired_responses: %d.", flow.Index, unpaired)
	}
	if d.client.malformed || d.server.malformed {
		r.problem("Flow %d has an HTTP message that is malformed, and is left out.", flow.Index)
	}
	return d.client.rest, d.server.rest
}

func (r *reader) exchange(flow *Flow, d *dialogue, m *message) capture.Exchange {
	request := m.request
	flow.Name = cmp.Or(flow.Name, request.Host)
	x := capture.Exchange{
		Source: fmt.Sprintf("flow %d", flow.Index), Started: timestamp(m.first.time), Method: request.Method, URL: request.RequestURI,
		RequestHeaders: headers(request.Header), RequestBody: r.body(request.Header, m),
	}
	if strings.HasPrefix(x.URL, "/") {
		x.URL = "http://" + cmp.Or(request.Host, flow.server.String()) + x.URL
	}
	switch response := d.answers[m]; {
	case response != nil:
		r.respond(&x, response)
		x.DurationMS = float64(response.last.time.Sub(m.first.time).Microseconds()) / 1000
	case flow.Gap:
		x.Failure = "no response is known to be its own, because of a gap in the capture"
	default:
		x.Failure = "no response was captured"
	}
	if !m.isWhole() {
		x.Incomplete = slices.Insert(x.Incomplete, 0, "request")
	}
	return x
}

func (m *message) isWhole() bool { return m.headIsWhole && m.bounded && m.body.whole() }

func (r *reader) respond(x *capture.Exchange, m *message) {
	header := m.response.Header
	x.Status, x.ResponseHeaders, x.ResponseBody = m.response.StatusCode, headers(header), r.body(header, m)
	x.MediaType = capture.MediaType(header.Get("Content-Type"))
	if !m.isWhole() {
		x.Incomplete = []string{"response"}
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

func (r *reader) body(h http.Header, m *message) *capture.Body {
	mediaType, encoding := capture.MediaType(h.Get("Content-Type")), strings.Join(h.Values("Content-Encoding"), ",")
	data, err := capture.Decompress(encoding, m.body.data, r.budget)
	switch {
	case m.isWhole() && err == nil:
		return capture.NewBody(mediaType, data)
	case m.isWhole() && len(data) == 0:
		return capture.NewBody(mediaType, m.body.data) // it is not encoded as it says
	case !m.headIsWhole:
		return nil
	case encoding != "":
		return capture.PartOfBody(mediaType, data, nil, len(data))
	}
	return capture.PartOfBody(mediaType, data, m.body.later, m.body.size)
}
