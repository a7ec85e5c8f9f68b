package pcap

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/dns/dnsmessage"

	"rea/internal/base/binread"
)

// A Lookup is a DNS question and its answers.
type Lookup struct {
	Flow    int      `json:"flow"`
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Result  string   `json:"result"`
	Answers []string `json:"answers,omitzero"`
}

type question struct {
	flow int
	id   uint16
	name string
}

func (r *reader) dnsStream(flow *Flow, data binread.View) {
	for data.Has(2, data.BE16(0)) && r.dns(flow, data.Slice(2, data.BE16(0))) {
		data = data.From(2 + data.BE16(0))
	}
}

// dns reports whether data is a DNS message. Off the usual ports, it must ask one question of the Internet class.
func (r *reader) dns(flow *Flow, data binread.View) bool {
	usual := slices.Contains([]uint16{53, 5353, 5355}, flow.server.Port())
	var m dnsmessage.Message
	if !usual && data.BE16(4) != 1 || m.Unpack(data) != nil || !usual && m.Questions[0].Class != dnsmessage.ClassINET {
		return false
	}
	flow.Application = "dns"
	if len(m.Questions) == 0 && len(m.Answers) > 0 { // multicast DNS announces itself unasked
		m.Questions = []dnsmessage.Question{{Name: m.Answers[0].Header.Name, Type: m.Answers[0].Header.Type}}
	}
	for _, q := range m.Questions {
		kind := strings.TrimPrefix(q.Type.String(), "Type")
		key := question{flow.Index, m.ID, kind + " " + q.Name.String()}
		if _, asked := r.pending[key]; !asked {
			r.pending[key], r.DNS = len(r.DNS), append(r.DNS, Lookup{Flow: flow.Index, Name: host(q.Name), Type: kind, Result: "unanswered"})
		}
		if lookup := &r.DNS[r.pending[key]]; m.Response {
			lookup.Result, lookup.Answers = strings.TrimPrefix(m.RCode.String(), "RCode"), nil
			for _, answer := range m.Answers {
				lookup.Answers = append(lookup.Answers, r.answer(lookup.Name, answer))
			}
			break // the answers are not listed again for each further question
		}
	}
	return true
}

func host(name dnsmessage.Name) string { return strings.TrimSuffix(name.String(), ".") }

func (r *reader) answer(asked string, resource dnsmessage.Resource) string {
	var address netip.Addr
	switch body := resource.Body.(type) {
	case *dnsmessage.AResource:
		address = netip.AddrFrom4(body.A)
	case *dnsmessage.AAAAResource:
		address = netip.AddrFrom16(body.AAAA)
	case *dnsmessage.CNAMEResource:
		return "CNAME " + host(body.CNAME)
	case *dnsmessage.PTRResource:
		return "PTR " + host(body.PTR)
	case *dnsmessage.NSResource:
		return "NS " + host(body.NS)
	case *dnsmessage.MXResource:
		return "MX " + host(body.MX)
	case *dnsmessage.SRVResource:
		return fmt.Sprintf("SRV %s:%d", host(body.Target), body.Port)
	case *dnsmessage.TXTResource:
		return "TXT " + strings.Join(body.TXT, " ")
	default:
		return strings.TrimPrefix(resource.Header.Type.String(), "Type")
	}
	r.names[address] = asked
	return address.String()
}
