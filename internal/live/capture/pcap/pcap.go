// Package pcap finds the flows, DNS look-ups, HTTP requests and TLS names in a packet capture.
package pcap

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"rea/internal/format/artifact/container"
	"rea/internal/live/capture"
)

// A Capture is what a pcap or pcapng file shows.
type Capture struct {
	Format   string             `json:"format"`
	Packets  int                `json:"packets"`
	Started  string             `json:"started,omitzero"`
	Flows    []*Flow            `json:"flows"`
	DNS      []Lookup           `json:"dns"`
	Requests []capture.Exchange `json:"requests"`
	// Unpaired are the responses whose request is missing, or is not known for certain.
	Unpaired []capture.Exchange `json:"unpaired_responses,omitzero"`
	Gaps     []Gap              `json:"gaps,omitzero"`
	TLS      []Handshake        `json:"tls"`
	Problems []string           `json:"problems"`
}

// A Flow is the packets between two addresses and ports. Its sizes count payloads.
type Flow struct {
	Index       int    `json:"index"`
	Transport   string `json:"transport"`
	Application string `json:"application,omitzero"`
	Client      string `json:"client"`
	Server      string `json:"server"`
	// Name is the server's, from the flow itself or else from a DNS answer in the capture.
	Name        string `json:"server_name,omitzero"`
	Packets     int    `json:"packets"`
	ClientBytes int    `json:"client_bytes"`
	ServerBytes int    `json:"server_bytes"`
	StartMS     int64  `json:"start_ms"`
	DurationMS  int64  `json:"duration_ms"`
	// Gap says that bytes of a TCP stream are missing.
	Gap bool `json:"gap,omitzero"`

	client, server netip.AddrPort
	sent, received stream
}

// A Gap is a stretch of a TCP stream that was sent, but is not in the capture.
type Gap struct {
	Flow   int    `json:"flow"`
	From   string `json:"from"`   // client or server
	Offset int    `json:"offset"` // from the start of the stream, as far as that was captured
	Bytes  int    `json:"bytes"`
}

type flowKey struct {
	protocol int
	from, to netip.AddrPort
}

type reader struct {
	*Capture
	budget  *container.Budget
	start   time.Time
	flows   map[flowKey]*Flow
	skipped map[string]int
	pending map[question]int
	names   map[netip.Addr]string
}

// Parse reads a capture. What precedes damage is kept, and the damage is named in Problems.
// The budget bounds the expansion of compressed HTTP bodies.
func Parse(ctx context.Context, data []byte, budget *container.Budget) (*Capture, error) {
	r := &reader{
		Capture: &Capture{}, budget: budget,
		flows: map[flowKey]*Flow{}, skipped: map[string]int{}, pending: map[question]int{}, names: map[netip.Addr]string{},
	}
	var err error
	r.Format, err = frames(data, func(f frame) error {
		r.frame(f)
		return ctx.Err()
	})
	if errors.Is(err, errFormat) {
		return nil, err
	} else if err != nil {
		r.problem("Reading stopped early: %v.", err)
	}
	for _, flow := range r.Flows {
		if ctx.Err() == nil && flow.Transport == "tcp" {
			r.connection(flow)
		}
	}
	for _, flow := range r.Flows {
		flow.Client, flow.Server, flow.Name = spell(flow.client), spell(flow.server), cmp.Or(flow.Name, r.names[flow.server.Addr()])
	}
	slices.SortStableFunc(r.Requests, func(a, b capture.Exchange) int { return cmp.Compare(a.Started, b.Started) })
	for i := range r.Requests {
		r.Requests[i].Index = i
	}
	for _, reason := range slices.Sorted(maps.Keys(r.skipped)) {
		r.problem("Packets not decoded in full (%s): %d.", reason, r.skipped[reason])
	}
	return r.Capture, ctx.Err()
}

func (r *reader) problem(format string, args ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf(format, args...))
}

func spell(address netip.AddrPort) string {
	if address.Port() == 0 {
		return address.Addr().String()
	}
	return address.String()
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000000Z") }

func (r *reader) frame(f frame) {
	if r.Packets++; r.Packets == 1 {
		r.start, r.Started = f.time, timestamp(f.time)
	}
	p, skipped := decode(f)
	if skipped != "" {
		r.skipped[skipped]++
		return
	} else if f.clipped {
		r.skipped["cut at the snapshot length"]++
	}
	elapsed := f.time.Sub(r.start).Milliseconds()
	flow := r.flow(p, elapsed)
	flow.Packets, flow.DurationMS = flow.Packets+1, elapsed-flow.StartMS
	direction, peer, size := &flow.sent, &flow.received, &flow.ClientBytes
	if p.from != flow.client {
		direction, peer, size = &flow.received, &flow.sent, &flow.ServerBytes
	}
	*size += len(p.payload)
	switch {
	case p.protocol == tcp:
		direction.add(p, f.time, r.Packets, peer)
	case p.protocol != udp:
	case r.dns(flow, p.payload):
	case flow.Application == "" && isQUIC(p.payload):
		flow.Application = "quic"
	}
}

func (r *reader) flow(p packet, elapsed int64) *Flow {
	flow := r.flows[flowKey{p.protocol, p.from, p.to}]
	opening := p.flags&(syn|ack) == syn
	if flow != nil && (!opening || flow.sent.base == p.sequence+1) {
		return flow
	}
	flow = &Flow{Index: len(r.Flows), Transport: protocolName(p.protocol), StartMS: elapsed, client: p.from, server: p.to}
	// Without the handshake, the side with an ephemeral port is taken as the client.
	const ephemeral = 32768
	if p.flags&(syn|ack) == syn|ack || !opening && p.from.Port() < ephemeral && p.to.Port() >= ephemeral {
		flow.client, flow.server = p.to, p.from
	}
	r.flows[flowKey{p.protocol, p.from, p.to}], r.flows[flowKey{p.protocol, p.to, p.from}] = flow, flow
	r.Flows = append(r.Flows, flow)
	return flow
}

// connection tells protocols by their content, whatever the port.
func (r *reader) connection(flow *Flow) {
	sent, received := &flow.sent, &flow.received
	sent.assemble()
	received.assemble()
	sent.hear(received)
	received.hear(sent)
	sent.trim()
	received.trim()
	if flow.isReversed() {
		*sent, *received = *received, *sent
		flow.client, flow.server, flow.ClientBytes, flow.ServerBytes = flow.server, flow.client, flow.ServerBytes, flow.ClientBytes
	}
	r.noteGaps(flow)
	sentAt, receivedAt := sent.start, received.start
	if bytes.HasPrefix(sent.at(sentAt), []byte(http2Preface)) {
		flow.Application = "http2"
	} else if !isClientHello(sent.at(sentAt)) && (sent.carries(false) || received.carries(true)) {
		sentAt, receivedAt = r.http(flow) // what is left is a proxy's tunnel
	}
	if isClientHello(sent.at(sentAt)) {
		r.tls(flow, sent.at(sentAt), received.at(receivedAt))
	} else if flow.Application == "" {
		r.dnsStream(flow, sent.at(sentAt))
		r.dnsStream(flow, received.at(receivedAt))
	}
	*sent, *received = stream{}, stream{}
}

// isReversed reports whether the content contradicts the guess of which side is the client.
func (f *Flow) isReversed() bool {
	if f.sent.opened || f.received.opened || f.sent.carries(false) && !f.sent.carries(true) {
		return false
	}
	first := f.received.at(f.received.start)
	if isClientHello(first) || startsRequest(first) || bytes.HasPrefix(first, []byte(http2Preface)) {
		return true
	}
	return !f.received.carries(true) && (f.received.carries(false) || f.sent.carries(true))
}

func (r *reader) noteGaps(flow *Flow) {
	count, missing := 0, 0
	note := func(from string, s *stream) {
		for _, gap := range s.gaps() {
			r.Gaps = append(r.Gaps, Gap{flow.Index, from, gap[0] - s.start, gap[1] - gap[0]})
			count, missing = count+1, missing+gap[1]-gap[0]
		}
	}
	note("client", &flow.sent)
	note("server", &flow.received)
	flow.Gap = count > 0
	if flow.Gap {
		r.problem("Flow %d has gaps, where bytes were sent but not captured: %d, of %d bytes in all.", flow.Index, count, missing)
	}
}
