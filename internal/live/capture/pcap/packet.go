package pcap

import (
	"fmt"
	"net/netip"

	"rea/internal/base/binread"
)

// IP protocol numbers.
const (
	icmp   = 1
	tcp    = 6
	udp    = 17
	icmpV6 = 58
)

// TCP flags.
const (
	fin = 0x01
	syn = 0x02
	rst = 0x04
	ack = 0x10
)

// A packet is a frame decoded down to its transport.
type packet struct {
	protocol int
	from, to netip.AddrPort
	sequence uint32
	ack      uint32
	flags    int
	payload  binread.View
	// size is that of the payload as it was sent, of which a clipped frame holds less.
	size int
}

// network strips the link layer. It says why, if no IP packet follows.
func network(f frame) (ip binread.View, skipped string) {
	var typeAt, start int
	switch f.link {
	case 0, 108: // BSD loopback
		return f.data.From(4), ""
	case 12, 14, 101, 228, 229: // raw IP
		return f.data, ""
	case 1: // Ethernet
		typeAt, start = 12, 14
	case 113: // Linux cooked
		typeAt, start = 14, 16
	case 276: // Linux cooked, version 2
		typeAt, start = 0, 20
	default:
		return nil, fmt.Sprintf("link type %d", f.link)
	}
	for vlan := f.data.BE16(typeAt); vlan == 0x8100 || vlan == 0x88a8; vlan = f.data.BE16(typeAt) {
		typeAt, start = start+2, start+4
	}
	if etherType := f.data.BE16(typeAt); etherType != 0x0800 && etherType != 0x86dd {
		return nil, "not IP"
	}
	return f.data.From(start), ""
}

func decode(f frame) (p packet, skipped string) {
	ip, skipped := network(f)
	if skipped != "" {
		return p, skipped
	}
	var from, to netip.Addr
	switch version, header := ip.U8(0)>>4, ip.U8(0)&15*4; {
	case version == 4 && header >= 20 && len(ip) >= header:
		if ip.BE16(6)&0x3fff != 0 {
			return p, "IP fragment"
		}
		from, to = netip.AddrFrom4([4]byte(ip[12:])), netip.AddrFrom4([4]byte(ip[16:]))
		// The length is 0 where the network card was left to segment the packet.
		if total := ip.BE16(2); total >= header {
			ip, p.size = ip.Upto(total), total-header
		}
		p.protocol, p.payload = ip.U8(9), ip.From(header)
	case version == 6 && len(ip) >= 40:
		from, to = netip.AddrFrom16([16]byte(ip[8:])), netip.AddrFrom16([16]byte(ip[24:]))
		if p.protocol, p.payload = ip.U8(6), ip.From(40); ip.BE16(4) > 0 {
			p.payload, p.size = p.payload.Upto(ip.BE16(4)), ip.BE16(4)
		}
		const hopByHop, routing, fragment, destination = 0, 43, 44, 60
		for len(p.payload) > 0 && (p.protocol == hopByHop || p.protocol == routing || p.protocol == destination) {
			extension := 8 + 8*p.payload.U8(1)
			p.protocol, p.payload, p.size = p.payload.U8(0), p.payload.From(extension), p.size-extension
		}
		if p.protocol == fragment {
			return p, "IP fragment"
		}
	default:
		return p, "malformed IP"
	}
	return p.transport(from, to)
}

func (p packet) transport(from, to netip.Addr) (decoded packet, skipped string) {
	segment := p.payload
	switch header := segment.U8(12) >> 4 * 4; {
	case p.protocol == tcp && header >= 20 && len(segment) >= 20 && max(p.size, len(segment)) >= header:
		p.sequence, p.ack, p.flags = uint32(segment.BE32(4)), uint32(segment.BE32(8)), segment.U8(13)
		p.payload, p.size = segment.From(header), max(p.size, len(segment))-header
	case p.protocol == udp && len(segment) >= 8:
		p.payload = segment.From(8)
	case p.protocol == tcp || p.protocol == udp:
		return p, "malformed TCP or UDP"
	default:
		segment = nil // it has no ports
	}
	p.from, p.to = netip.AddrPortFrom(from, uint16(segment.BE16(0))), netip.AddrPortFrom(to, uint16(segment.BE16(2)))
	return p, ""
}

func protocolName(number int) string {
	switch number {
	case tcp:
		return "tcp"
	case udp:
		return "udp"
	case icmp, icmpV6:
		return "icmp"
	}
	return fmt.Sprintf("ip-%d", number)
}
