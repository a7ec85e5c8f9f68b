package pcap

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"rea/internal/format/artifact/container"
)

var be = binary.BigEndian

// ip6 returns a packet between ports of ::1.
func ip6(protocol byte, from, to uint16, rest []byte) []byte {
	header := make([]byte, 40)
	header[0], header[6], header[23], header[39] = 0x60, protocol, 1, 1
	be.PutUint16(header[4:], uint16(4+len(rest)))
	return append(be.AppendUint16(be.AppendUint16(header, from), to), rest...)
}

func tcpPacket(from, to uint16, sequence uint32, flags byte, data string) []byte {
	return ip6(tcp, from, to, slices.Concat(be.AppendUint32(nil, sequence), []byte{0, 0, 0, 0, 0x50, flags, 0, 0, 0, 0, 0, 0}, []byte(data)))
}

// pcapng writes packets a millisecond apart, in big-endian order.
func pcapng(packets ...[]byte) []byte {
	block := func(kind uint32, data []byte, words ...uint32) []byte {
		body, _ := binary.Append(nil, be, words)
		body = slices.Concat(body, data, make([]byte, -len(data)&3))
		size := be.AppendUint32(nil, uint32(12+len(body)))
		return slices.Concat(be.AppendUint32(nil, kind), size, body, size)
	}
	file := slices.Concat(block(sectionBlock, nil, 0x1a2b3c4d, 1<<16, 0, 0), block(interfaceBlock, nil, 101<<16, 0, 9<<16|1, 3<<24))
	for i, p := range packets {
		file = append(file, block(enhancedBlock, p, 0, 0, uint32(i), uint32(len(p)), uint32(len(p)))...)
	}
	return file
}

// The request's sequence numbers wrap, its second half comes first, and its halves overlap.
var disordered = [][]byte{
	tcpPacket(40000, 80, 1<<32-5, syn, ""),
	tcpPacket(40000, 80, 4, ack, "TTP/1.1\r\nHost: a.example\r\n\r\n"),
	tcpPacket(40000, 80, 1<<32-4, ack, "GET /a HTTP"),
	tcpPacket(80, 40000, 7, ack, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n"),
}

func parse(t *testing.T, data []byte) (*Capture, error) {
	t.Helper()
	return Parse(t.Context(), data, container.NewBudget(container.Limits{}))
}

func TestAStreamIsReassembled(t *testing.T) {
	c, err := parse(t, pcapng(disordered...))
	if err != nil || len(c.Requests) != 1 {
		t.Fatal(c, err)
	}
	if x := c.Requests[0]; x.URL != "http://a.example/a" || x.ResponseBody.Text != "{}" || x.DurationMS != 1 || c.Flows[0].Server != "[::1]:80" {
		t.Errorf("%+v %+v", x, c.Flows[0])
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	if c, _ := parse(t, pcapng(disordered[:2]...)); !c.Flows[0].Gap || c.Requests != nil {
		t.Errorf("%+v", c.Flows[0])
	}
	file := pcapng(disordered...)
	c, _ := parse(t, file[:len(file)-9])
	if c.Packets != 3 || c.Requests[0].Failure == "" || !strings.Contains(c.Problems[0], "cut short") {
		t.Errorf("%+v", c)
	}
	if _, err := parse(t, []byte("GIF89a")); err == nil {
		t.Error("a picture was read")
	}
}

func FuzzParse(f *testing.F) {
	hello := "\x16\x03\x01\x00\x39\x01\x00\x00\x35\x03\x03" + strings.Repeat("r", 32) + "\x00\x00\x00\x00\x00\x0a\x00\x00\x00\x06\x00\x04\x00\x00\x01a"
	question := "\x00\x00\x00\x00\x00\x01\x01\x00\x00\x01\x00\x00\x00\x00\x00\x00\x01a\x00\x00\x01\x00\x01"
	f.Add(pcapng(disordered...))
	f.Add(pcapng(tcpPacket(40000, 443, 1, ack, hello), ip6(udp, 40000, 53, []byte(question))))
	classic, _ := binary.Append(nil, be, []uint32{0xa1b2c3d4, 0, 0, 0, 0, 101, 0, 0, 60, 60})
	f.Add(append(classic, disordered[0]...))
	f.Fuzz(func(t *testing.T, data []byte) { _, _ = parse(t, data) })
}
