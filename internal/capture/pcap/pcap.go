// Package pcap finds the flows, DNS look-ups, HTTP requests and TLS names in a packet capture.
package pcap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"rea/internal/artifact/container"
	"rea/internal/capture"
)

// A Capture is what a pcap or pcapng file shows.
type Capture struct {
	Format   string             `json:"format"`
	Packets  int                `json:"packets"`
	Started  string             `json:"started,omitzero"`
	Flows    []*Flow            `json:"flows"`
	DNS      []Lookup           `json:"dns"`
	Requests []capture.Exchange `json:"requests"`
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
	// Gap says that bytes of a TCP stream are missing; nothing after them is decoded.
	Gap bool `json:"gap,omitzero"`

	client, server netip.AddrPort
	sent, received stream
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
		r.Problems = append(r.Problems, fmt.Sprintf("Reading stopped early: %v.", err))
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
		r.Problems = append(r.Problems, fmt.Sprintf("Packets not decoded in full (%s): %d.", reason, r.skipped[reason]))
	}
	return r.Capture, ctx.Err()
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
	direction, size := &flow.sent, &flow.ClientBytes
	if p.from != flow.client {
		direction, size = &flow.received, &flow.ServerBytes
	}
	*size += len(p.payload)
	switch {
	case p.protocol == tcp:
		direction.add(p, f.time)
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
	sent, sentGap := flow.sent.assemble()
	received, receivedGap := flow.received.assemble()
	if !flow.sent.opened && (isHTTP(received) || isClientHello(received)) {
		sent, received, flow.sent, flow.received = received, sent, flow.received, flow.sent
		flow.client, flow.server, flow.ClientBytes, flow.ServerBytes = flow.server, flow.client, flow.ServerBytes, flow.ClientBytes
	}
	flow.Gap = sentGap || receivedGap
	if isHTTP(sent) {
		sent, received = r.http(flow, sent, received) // what is left is a proxy's tunnel
	}
	if isClientHello(sent) {
		r.tls(flow, sent, received)
	} else if flow.Application == "" {
		r.dnsStream(flow, sent)
		r.dnsStream(flow, received)
	}
	flow.sent, flow.received = stream{}, stream{}
}
