package process

import (
	"strings"
	"testing"
)

// FuzzTape checks that any output can be rendered, and that where reads cut it never shows in a comparison.
func FuzzTape(f *testing.F) {
	f.Add([]byte("h\xc3\xa9llo\r\n\x1b[2J\x1b[6n\x1b[?1049h\xe7\x95\x8c\xff\x1b[3;4r\x1b[9L"), uint8(2))
	s := &Scenario{Terminal: Terminal{Columns: 20, Rows: 5, Scrollback: 5}}
	f.Fuzz(func(t *testing.T, data []byte, cut uint8) {
		capture := func(size int) *Capture {
			tape := newTape(s.Terminal, 1<<20, nil)
			defer tape.stop()
			for at := 0; at < len(data); at += size {
				tape.record(at, data[at:min(at+size, len(data))])
			}
			c := &Capture{Exit: Exit{Reason: "exited"}}
			c.Frames, c.Screens = tape.play(s)
			return c
		}
		if c := Compare(capture(len(data)+1), capture(int(cut)+1)); c.Status != Unchanged {
			t.Error(strings.TrimSpace(c.Diffs["terminal"]))
		}
	})
}

func TestARepeatCountIsBoundedByTheScreen(t *testing.T) {
	s := newScreen(Terminal{Columns: 10, Rows: 5}, nil)
	defer s.stop()
	s.write([]byte("a\x1b[2000000000b\r\n\x1b[2000000000I\x1b[2000000000Z\x1b[2000000000X\x1b[2000000000@\x1b[2000000000Pb\x1b[2b"))
	if got := strings.Join(s.snapshot(0, 0).Lines, "|"); got != "aaaaaaaaaa|a|bbb" {
		t.Errorf("the screen is %q", got)
	}
}
