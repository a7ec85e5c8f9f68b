package pcap

import (
	"cmp"
	"crypto/tls"

	"rea/internal/base/binread"
)

// A Handshake is what TLS says before it starts to encrypt.
type Handshake struct {
	Flow       int      `json:"flow"`
	ServerName string   `json:"server_name"`
	ALPN       []string `json:"alpn,omitzero"` // as offered
	Version    string   `json:"version,omitzero"`
	Cipher     string   `json:"cipher,omitzero"`
}

const (
	handshakeRecord = "\x16\x03"
	clientHello     = 1
	serverHello     = 2

	serverNameExtension = 0
	alpnExtension       = 16
	versionsExtension   = 43
)

func isClientHello(data binread.View) bool {
	return data.Is(0, handshakeRecord) && data.U8(5) == clientHello
}

// isQUIC recognises the padded datagram that opens a connection of version 1 or 2.
func isQUIC(data binread.View) bool {
	return len(data) >= 1200 && data[0]&0x80 != 0 && (data.BE32(1) == 1 || data.BE32(1) == 0x6b3343cf)
}

// hello returns the first handshake message if it is of that kind, and what follows its session ID.
// A message may span records.
func hello(stream binread.View, kind int) (message, rest binread.View) {
	length := func() int { return 4 + message.BE32(0)&0xffffff }
	for stream.Is(0, handshakeRecord) && len(message) < length() {
		message = append(message, stream.From(5).Upto(stream.BE16(3))...)
		stream = stream.From(5 + stream.BE16(3))
	}
	if message.U8(0) != kind {
		return nil, nil
	}
	const sessionID = 4 + 2 + 32
	return message, message.Upto(length()).From(sessionID + 1 + message.U8(sessionID))
}

func extension(list binread.View, kind int) binread.View {
	for list = list.From(2); len(list) >= 4; list = list.From(4 + list.BE16(2)) {
		if list.BE16(0) == kind {
			return list.From(4).Upto(list.BE16(2))
		}
	}
	return nil
}

func (r *reader) tls(flow *Flow, sent, received binread.View) {
	_, offer := hello(sent, clientHello)
	offer = offer.From(2 + offer.BE16(0)) // cipher suites
	offer = offer.From(1 + offer.U8(0))   // compression methods
	names := extension(offer, serverNameExtension)
	h := Handshake{Flow: flow.Index, ServerName: string(names.Slice(5, names.BE16(3)))}
	for list := extension(offer, alpnExtension).From(2); len(list) > 0; list = list.From(1 + list.U8(0)) {
		h.ALPN = append(h.ALPN, string(list.Slice(1, list.U8(0))))
	}
	if message, choice := hello(received, serverHello); len(choice) > 0 {
		h.Version = tls.VersionName(uint16(cmp.Or(extension(choice.From(3), versionsExtension).BE16(0), message.BE16(4))))
		h.Cipher = tls.CipherSuiteName(uint16(choice.BE16(0)))
	}
	flow.Application, flow.Name, r.TLS = "tls", cmp.Or(h.ServerName, flow.Name), append(r.TLS, h)
}
