package pcap

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"rea/internal/live/capture"
)

const clientPort, serverPort = 40000, 80

// A conversation writes the packets of one connection, and remembers which message each is part of.
type conversation struct {
	packets [][]byte
	labels  []string
	next    map[uint16]uint32
	noAcks  bool
}

func newConversation(noAcks bool) *conversation {
	c := &conversation{next: map[uint16]uint32{clientPort: 1000, serverPort: 1<<32 - 300}, noAcks: noAcks}
	c.packet(clientPort, syn, "", "")
	c.packet(serverPort, syn|ack, "", "")
	return c
}

func (c *conversation) packet(from uint16, flags byte, label, data string) {
	to := clientPort + serverPort - from
	p := tcpPacket(from, to, c.next[from], flags, data)
	if !c.noAcks {
		be.PutUint32(p[48:], c.next[to])
	}
	c.next[from] += uint32(len(data))
	if flags&(syn|fin) != 0 {
		c.next[from]++
	}
	c.packets, c.labels = append(c.packets, p), append(c.labels, label)
}

func (c *conversation) send(from uint16, label, data string) {
	const segmentSize = 90
	for piece := range slices.Chunk([]byte(data), segmentSize) {
		c.packet(from, ack, label, string(piece))
	}
}

func (c *conversation) close() {
	c.packet(clientPort, fin|ack, "", "")
	c.packet(serverPort, fin|ack, "", "")
}

func (c *conversation) without(t *testing.T, lost ...int) *Capture {
	t.Helper()
	var kept [][]byte
	for i, p := range c.packets {
		if !slices.Contains(lost, i) {
			kept = append(kept, p)
		}
	}
	parsed, err := parse(t, pcapng(kept...))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

const exchanges = 7

// Response i has the status 210+i. Some bodies quote a response, as that of a batch does.
func exchangeOf(i int) (request, response string) {
	pad := strings.Repeat("x", 100) + "\r\nHTTP/1.1 500 Quoted\r\nContent-Length: 0\r\n\r\n--part\r\n" + strings.Repeat("y", 90)
	head := fmt.Sprintf("HTTP/1.1 %d OK\r\n", 210+i)
	chunked := fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n2\r\nzz\r\n0\r\n\r\n", len(pad), pad)
	sized := fmt.Sprintf("Content-Length: %d\r\n\r\n", len(pad))
	line := fmt.Sprintf(" /%d HTTP/1.1\r\nHost: a.example\r\n", i)
	switch i {
	case 1:
		return "POST" + line + sized + pad, head + chunked
	case 3:
		return "HEAD" + line + "\r\n", head + sized
	case 4:
		return "PUT" + line + "X-Long: " + pad[:100] + "\r\n" + chunked, "HTTP/1.1 100 Continue\r\n\r\n" + head + sized + pad
	}
	return "GET" + line + "\r\n", head + "Content-Length: 2\r\n\r\nok"
}

func talk(pipelined, noAcks bool) *conversation {
	c := newConversation(noAcks)
	for i := range exchanges {
		request, response := exchangeOf(i)
		c.send(clientPort, fmt.Sprint("request ", i), request)
		if !pipelined {
			c.send(serverPort, fmt.Sprint("response ", i), response)
		}
	}
	for i := 0; pipelined && i < exchanges; i++ {
		_, response := exchangeOf(i)
		c.send(serverPort, fmt.Sprint("response ", i), response)
	}
	c.close()
	return c
}

// paired fails on a wrong pair, and says for each request that was found whether it has its response.
func paired(t *testing.T, c *Capture, when string) map[int]bool {
	t.Helper()
	found := map[int]bool{}
	for _, x := range c.Requests {
		i := int(x.URL[len(x.URL)-1] - '0')
		found[i] = x.Status != 0
		if x.Status != 0 && x.Status != 210+i {
			t.Errorf("%s: %s has the status %d", when, x.URL, x.Status)
		}
	}
	return found
}

func TestALostSegmentCostsOnlyItsMessage(t *testing.T) {
	for _, kind := range []struct{ pipelined, noAcks bool }{{false, false}, {false, true}, {true, false}} {
		c := talk(kind.pipelined, kind.noAcks)
		for lost, label := range c.labels {
			when := fmt.Sprintf("%+v without packet %d, of %s", kind, lost, label)
			parsed := c.without(t, lost)
			found := paired(t, parsed, when)
			for i := range exchanges {
				_, seen := found[i]
				if label != fmt.Sprint("request ", i) && (!seen || !found[i] && label != fmt.Sprint("response ", i)) {
					t.Errorf("%s: exchange %d is lost: %v", when, i, found)
				}
			}
			problems := strings.Join(parsed.Problems, " ")
			if (len(parsed.Gaps) == 1) != (label != "") || strings.Contains(problems, "malformed") {
				t.Errorf("%s: %+v %s", when, parsed.Gaps, problems)
			}
		}
	}
}

func TestNoTwoLossesMakeAWrongPair(t *testing.T) {
	for kind := range 4 {
		c := talk(kind&1 != 0, kind&2 != 0)
		for first := range c.packets {
			for second := range first {
				paired(t, c.without(t, first, second), fmt.Sprintf("kind %d without packets %d and %d", kind, second, first))
			}
		}
	}
}

func TestACaptureMayStartInMidStream(t *testing.T) {
	for kind := range 4 {
		c := talk(kind&1 != 0, kind&2 != 0)
		var lost []int
		for first := range c.packets {
			when := fmt.Sprintf("kind %d from packet %d", kind, first)
			found := paired(t, c.without(t, lost...), when)
			for i := 0; i < exchanges && kind&1 == 0; i++ {
				if slices.Index(c.labels, fmt.Sprint("request ", i)) >= first && !found[i] {
					t.Errorf("%s: exchange %d is lost", when, i)
				}
			}
			lost = append(lost, first)
		}
	}
}

func TestAShortSnapLengthLeavesTheFirstLines(t *testing.T) {
	c := talk(false, false)
	for i, p := range c.packets {
		c.packets[i] = p[:min(len(p), 60+44)]
	}
	parsed := c.without(t)
	// The fifth response starts with an interim one, and its own first line is clipped.
	if found := paired(t, parsed, "clipped"); len(found) != exchanges || !found[1] || !found[5] || !found[6] || parsed.Requests[1].Incomplete == nil {
		t.Errorf("%v %+v", found, parsed.Requests[1])
	}
}

func TestAResponseToALostRequestIsKept(t *testing.T) {
	c := talk(false, false)
	parsed := c.without(t, slices.Index(c.labels, "request 2"))
	if len(parsed.Unpaired) != 1 || parsed.Unpaired[0].Status != 212 || parsed.Gaps[0].From != "client" || parsed.Gaps[0].Bytes != 36 {
		t.Errorf("%+v %+v", parsed.Unpaired, parsed.Gaps)
	}
}

func TestCompressedBodiesAreDecoded(t *testing.T) {
	for coding, open := range map[string]func(io.Writer) io.WriteCloser{
		"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) },
		"zstd":    func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z },
		"deflate": func(w io.Writer) io.WriteCloser { z, _ := flate.NewWriter(w, 6); return z },
	} {
		var body bytes.Buffer
		w := open(&body)
		fmt.Fprint(w, `{"a":1}`)
		w.Close()
		c := newConversation(false)
		c.send(clientPort, "", "GET / HTTP/1.1\r\n\r\n")
		c.send(serverPort, "", fmt.Sprintf("HTTP/1.1 200 OK\r\nContent-Encoding: %s\r\nContent-Length: %d\r\n\r\n%s", coding, body.Len(), &body))
		if b := c.without(t).Requests[0].ResponseBody; b.Text != `{"a":1}` {
			t.Errorf("%s: %+v", coding, b)
		}
	}
}

func socketFrameOf(first byte, masked bool, payload string) string {
	header := []byte{first, 126, byte(len(payload) >> 8), byte(len(payload))}
	data := []byte(payload)
	if masked {
		header[1] |= 0x80
		header = append(header, "mask"...)
		for i := range data {
			data[i] ^= "mask"[i%4]
		}
	}
	return string(append(header, data...))
}

func socketTalk() (c *conversation, texts []string) {
	c = newConversation(false)
	c.send(clientPort, "", "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\n\r\n")
	c.send(serverPort, "handshake", "HTTP/1.1 101 Switching Protocols\r\n\r\n")
	for i := range 6 {
		text, from := fmt.Sprint(i, strings.Repeat(" word", 50)), []uint16{clientPort, serverPort}[i%2]
		frames := socketFrameOf(0x81, from == clientPort, text)
		switch i {
		case 2:
			frames = socketFrameOf(textFrame, true, text[:9]) + socketFrameOf(0x89, true, "") + socketFrameOf(0x80, true, text[9:])
		case 3:
			var compressed bytes.Buffer
			w, _ := flate.NewWriter(&compressed, 6)
			fmt.Fprint(w, text)
			w.Flush()
			frames = socketFrameOf(0xc1, false, string(compressed.Bytes()[:compressed.Len()-4]))
		}
		c.send(from, text, frames)
		texts = append(texts, text)
	}
	c.close()
	return c, texts
}

func TestAGapInAWebSocketCostsOnlyItsMessage(t *testing.T) {
	c, texts := socketTalk()
	for lost, label := range c.labels {
		if lost == 2 {
			continue // without the request there is nothing to list the messages under
		}
		var got []string
		for _, m := range c.without(t, lost).Requests[0].Messages {
			if m.State == capture.Retained {
				got = append(got, m.Text)
			}
		}
		if want := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == label }); !slices.Equal(got, want) {
			t.Errorf("without packet %d: %.3q, want %.3q", lost, got, want)
		}
	}
}

// FuzzStreams gives the readers of HTTP and WebSocket any two streams, with any packets lost.
func FuzzStreams(f *testing.F) {
	request, response := exchangeOf(4)
	f.Add(request+request, response+response, uint16(4))
	f.Add("GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n"+socketFrameOf(0x81, true, "hi"), "HTTP/1.1 101 X\r\n\r\n"+socketFrameOf(0xc1, false, "\x00"), uint16(0))
	f.Fuzz(func(t *testing.T, sent, received string, losses uint16) {
		c := newConversation(losses&0x8000 != 0)
		c.send(clientPort, "", sent)
		c.send(serverPort, "", received)
		var lost []int
		for i := range 15 {
			if losses>>i&1 != 0 {
				lost = append(lost, i)
			}
		}
		c.without(t, lost...)
	})
}
