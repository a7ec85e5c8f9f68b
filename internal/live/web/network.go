package web

import (
	"cmp"
	"context"
	"encoding/base64"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

// network is the part of an observer that follows requests.
type network struct {
	chains map[string]*chain
	hops   []*hop
	// unread are the reads that events have called for, since a handler cannot make them.
	unread []func(context.Context) error
	active time.Time
}

// A hop is one request of a chain of redirects.
type hop struct {
	capture.Exchange
	// received counts the bytes of the response's body, once it is decompressed.
	received int
	began    float64
	finished bool
}

// A chain is what shares a request ID. The headers that went over the wire, which
// alone show cookies, come in events of their own, in no fixed order with the rest.
type chain struct {
	hops           []*hop
	sent, received []map[string]string
}

type response struct {
	Status                  int
	MimeType                string
	Headers, RequestHeaders map[string]string
	Opcode                  int
	PayloadData             string
}

type networkEvent struct {
	RequestID, LoaderID, Type, URL, ErrorText string
	Data                                      string
	Timestamp, WallTime                       float64
	DataLength, EncodedDataLength             float64
	Headers                                   map[string]string
	Request                                   struct {
		Method, URL, PostData string
		HasPostData           bool
		Headers               map[string]string
	}
	Initiator        capture.Initiator
	Response         response
	RedirectResponse *response
}

func headerList(headers map[string]string) (list []redact.Header) {
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		for value := range strings.SplitSeq(headers[name], "\n") {
			list = append(list, redact.Header{Name: name, Value: value})
		}
	}
	return list
}

func (o *Observer) networkEvent(name string, e *networkEvent) {
	c := o.chains[e.RequestID]
	if c == nil {
		if c = (&chain{}); len(o.chains) < 4*maxRows {
			o.chains[e.RequestID] = c
		}
	}
	var last *hop
	if len(c.hops) > 0 {
		last = c.hops[len(c.hops)-1]
	}
	switch {
	case name == "requestWillBeSent":
		if last != nil && e.RedirectResponse != nil {
			last.respond(e.RedirectResponse)
			o.end(last, e)
		}
		c.hops = append(c.hops, o.request(e))
	case name == "webSocketCreated":
		e.Request.Method, e.Request.URL, e.Type = "GET", e.URL, "websocket"
		c.hops = append(c.hops, o.request(e))
	case name == "requestWillBeSentExtraInfo":
		c.sent = append(c.sent, e.Headers)
	case name == "responseReceivedExtraInfo":
		c.received = append(c.received, e.Headers)
	case last == nil: // it began before the recording, or is out of scope
	case name == "responseReceived":
		last.respond(&e.Response)
	case name == "webSocketHandshakeResponseReceived":
		last.respond(&e.Response)
		last.RequestHeaders = headerList(e.Response.RequestHeaders)
	case name == "webSocketFrameSent", name == "webSocketFrameReceived":
		o.message(last, capture.NewMessage(name == "webSocketFrameSent", e.Response.Opcode, e.Response.PayloadData))
	case name == "eventSourceMessageReceived":
		o.message(last, capture.NewMessage(false, 0, e.Data))
	case name == "dataReceived":
		last.received += int(e.DataLength)
	case name == "loadingFailed":
		last.Failure = e.ErrorText
		o.end(last, e)
	case name == "loadingFinished":
		o.end(last, e)
		if !o.options.Bodies && !o.options.BodyShapes || last.IsAsset() {
			return
		}
		size := cmp.Or(last.received, int(e.EncodedDataLength))
		last.ResponseBody = &capture.Body{State: capture.NotRecorded, Bytes: size}
		if size < 32*capture.MaxBodyBytes {
			o.unread = append(o.unread, func(ctx context.Context) error { return o.readBody(ctx, e.RequestID, last) })
		}
	}
}

// request returns nil for one that is not recorded.
func (o *Observer) request(e *networkEvent) *hop {
	if strings.HasPrefix(e.Request.URL, "data:") || !o.admits(e.Request.URL, len(o.hops)) {
		return nil
	}
	h := &hop{began: e.Timestamp, Exchange: capture.Exchange{
		Index: len(o.hops), Method: e.Request.Method, URL: e.Request.URL, ResourceType: strings.ToLower(e.Type),
		Initiator: e.Initiator.String(), RequestHeaders: headerList(e.Request.Headers),
	}}
	// A stream has no end to wait for, and that of a worker's script is reported to the worker.
	startsWorker := o.Target.IsPage() && e.LoaderID == "" && h.ResourceType == "script"
	h.finished = h.ResourceType == "websocket" || h.ResourceType == "eventsource" || startsWorker
	if e.WallTime > 0 {
		h.Started = time.UnixMilli(int64(e.WallTime * 1000)).UTC().Format("2006-01-02T15:04:05.000Z")
	}
	if e.Request.HasPostData {
		h.RequestBody = cmp.Or(o.keep(capture.NewBody(capture.MediaType(capture.Header(h.RequestHeaders, "Content-Type")), []byte(e.Request.PostData)), o.options.BodyShapes), &capture.Body{State: capture.NotRecorded})
	}
	o.hops, o.active = append(o.hops, h), time.Now()
	o.note("request", h.Method+" "+h.URL, &h.Index)
	return h
}

func (h *hop) respond(r *response) {
	h.Status, h.MediaType, h.ResponseHeaders = r.Status, r.MimeType, headerList(r.Headers)
}

func (o *Observer) end(h *hop, e *networkEvent) {
	h.finished, h.DurationMS, o.active = true, math.Round((e.Timestamp-h.began)*1000), time.Now()
}

func (o *Observer) message(h *hop, m capture.Message) {
	if len(h.Messages) >= maxRows {
		o.Coverage.Dropped++
		return
	}
	o.keep(&m.Body, o.options.SocketShapes)
	h.Messages, o.active = append(h.Messages, m), time.Now()
	o.note(h.ResourceType+"-"+m.Direction, m.Shape, &h.Index)
}

// keep strips a body to what was asked for.
func (o *Observer) keep(b *capture.Body, shape bool) *capture.Body {
	if b == nil || b.Text == "" || o.options.Bodies && o.affords(len(b.Text)) {
		return b
	}
	o.redactor.Read(b) // its secrets may be repeated in what is kept
	if b.State, b.Text = capture.Omitted, ""; !shape {
		b.Shape = ""
	}
	return b
}

func (o *Observer) readBody(ctx context.Context, id string, h *hop) error {
	var reply struct {
		Body          string
		Base64Encoded bool
	}
	if err := o.conn.Call(ctx, "Network.getResponseBody", cdp.Params{"requestId": id}, &reply); err != nil {
		return err
	}
	data := []byte(reply.Body)
	if reply.Base64Encoded {
		var err error
		if data, err = base64.StdEncoding.DecodeString(reply.Body); err != nil {
			return nil
		}
	}
	h.ResponseBody = o.keep(capture.NewBody(h.MediaType, data), true)
	return nil
}

// collect makes the reads that are due. The target may have discarded what they ask for.
func (o *Observer) collect(ctx context.Context) error {
	due := o.unread
	o.unread = nil
	for _, read := range due {
		if err := cdp.Optional(read(ctx)); err != nil {
			return err
		}
	}
	return nil
}

func (o *Observer) finishRequests() {
	for _, c := range o.chains {
		for i, h := range c.hops {
			// A hop that the cache answered has no such events, and then they cannot be paired.
			if h != nil && len(c.sent) == len(c.hops) {
				h.RequestHeaders = headerList(c.sent[i])
			}
			if h != nil && len(c.received) == len(c.hops) {
				h.ResponseHeaders = headerList(c.received[i])
			}
		}
	}
	for _, h := range o.hops {
		if o.Requests = append(o.Requests, h.Exchange); !h.finished {
			o.Coverage.Pending++
		}
	}
}
