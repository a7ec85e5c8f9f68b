package process

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"rea/internal/live/capture/redact"
)

// maxScreenCells bounds the screens of one capture together.
const maxScreenCells = 4_000_000

// A tape is the output, with the places at which time passed or an event came.
type tape struct {
	data  []byte
	limit int
	// spilled is the start of what passed the limit, by which a secret that the limit cut is still recognised.
	spilled []byte
	ticks   []mark
	events  []mark
	// live answers the command's questions to its terminal, such as where the cursor is.
	live *screen
}

type mark struct {
	offset, at int
	event      Event
}

// A screen is a terminal emulator whose replies go somewhere, since it blocks until they do.
type screen struct {
	*vt.Emulator
	drained chan struct{}
}

func newScreen(t Terminal, replies chan<- []byte) *screen {
	s := &screen{vt.NewEmulator(t.Columns, t.Rows), make(chan struct{})}
	s.SetScrollbackSize(max(t.Scrollback, 1))
	// The emulator repeats these as often as it is told, so a few bytes could hold it for an hour.
	for _, command := range "@IPXZb" {
		s.RegisterCsiHandler(int(command), func(params ansi.Params) bool {
			if n, _, _ := params.Param(0, 1); n > s.Width() {
				params[0] = ansi.Param(s.Width())
			}
			return false // its own handler goes on
		})
	}
	go func() {
		defer close(s.drained)
		for buffer := make([]byte, 256); ; {
			n, err := s.Read(buffer)
			if err != nil {
				return
			}
			// Half of the queue is kept for events, and a command that never reads gets no more.
			if len(replies) < min(cap(replies), 32) {
				replies <- bytes.Clone(buffer[:n])
			}
		}
	}()
	return s
}

// write survives output on which the emulator fails, since a command may print anything.
func (s *screen) write(data []byte) {
	defer func() { _ = recover() }()
	_, _ = s.Write(data)
}

func (s *screen) stop() {
	if pipe, ok := s.InputPipe().(io.Closer); ok {
		pipe.Close()
	}
	<-s.drained
}

func newTape(t Terminal, limit int, replies chan<- []byte) *tape {
	t.Scrollback = 0
	return &tape{limit: limit, live: newScreen(t, replies)}
}

func (t *tape) stop() { t.live.stop() }

func (t *tape) record(at int, data []byte) {
	if room := t.limit - len(t.data); len(data) > room {
		t.spilled = append(t.spilled, data[room:min(len(data), room+redact.Overlap-len(t.spilled))]...)
		data = data[:room]
	}
	if len(data) > 0 && (len(t.ticks) == 0 || t.ticks[len(t.ticks)-1].at != at) {
		t.ticks = append(t.ticks, mark{offset: len(t.data), at: at})
	}
	t.data = append(t.data, data...)
	t.live.write(data)
}

func (t *tape) mark(at int, e Event) {
	if t.events = append(t.events, mark{len(t.data), at, e}); e.Type == "resize" {
		t.live.Resize(e.Columns, e.Rows)
	}
}

// lastLine returns the text before the cursor, which is the prompt if there is one.
func (t *tape) lastLine() string {
	const longest = 200
	return ansi.Strip(string(t.data[max(len(t.data)-longest, 0):]))
}

// apply puts placeholders in place of secrets, and moves the marks with the text. A mark inside a secret comes after its placeholder.
func (t *tape) apply(edits []redact.Edit) {
	var data []byte
	done, ticks, events := 0, t.ticks, t.events
	move := func(marks []mark, upTo int) []mark {
		for ; len(marks) > 0 && marks[0].offset <= upTo; marks = marks[1:] {
			marks[0].offset = len(data) + max(marks[0].offset-done, 0)
		}
		return marks
	}
	for _, e := range edits {
		if e.Start >= len(t.data) {
			break
		}
		ticks, events = move(ticks, e.Start), move(events, e.Start)
		data = append(append(data, t.data[done:e.Start]...), e.Placeholder...)
		done = min(e.End, len(t.data))
	}
	move(ticks, len(t.data))
	move(events, len(t.data))
	t.data = append(data, t.data[done:]...)
}

// play cuts the output into frames, and renders it afresh so that no screen shows a secret.
func (t *tape) play(s *Scenario) (frames []Frame, screens []Screen) {
	data, start, last := t.data, 0, 0
	for i, m := range t.ticks {
		end := len(data)
		if i+1 < len(t.ticks) {
			end = t.ticks[i+1].offset
		}
		// A character that two reads share goes with the first.
		for end = max(end, start); end < len(data) && !utf8.RuneStart(data[end]); {
			end++
		}
		if last = m.at; end > start {
			frames, start = append(frames, Frame{len(frames), m.at, spell(data[start:end])}), end
		}
	}
	terminal := newScreen(s.Terminal, nil)
	defer terminal.stop()
	start, cells := 0, 0
	for _, m := range t.events {
		terminal.write(data[start:m.offset])
		if cells += terminal.Width() * terminal.Height(); cells <= maxScreenCells && (m.offset > start || screens == nil) {
			screens = append(screens, terminal.snapshot(len(screens), m.at))
		}
		if start, last = m.offset, max(last, m.at); m.event.Type == "resize" {
			terminal.Resize(m.event.Columns, m.event.Rows)
		}
	}
	terminal.write(data[start:])
	final := terminal.snapshot(len(screens), last)
	for i := range min(terminal.ScrollbackLen(), s.Terminal.Scrollback) {
		final.Scrollback = append(final.Scrollback, strings.TrimRight(terminal.Scrollback().Line(i).String(), " "))
	}
	return frames, append(screens, final)
}

func (s *screen) snapshot(sequence, at int) Screen {
	cursor := s.CursorPosition()
	shot := Screen{Sequence: sequence, At: at, Columns: s.Width(), Rows: s.Height(), CursorX: cursor.X, CursorY: cursor.Y, Buffer: "normal"}
	if s.IsAltScreen() {
		shot.Buffer = "alternate"
	}
	for line := range strings.Lines(strings.TrimRight(s.String(), " \r\n")) {
		shot.Lines = append(shot.Lines, strings.TrimRight(line, " \r\n"))
	}
	return shot
}

func spell(data []byte) string {
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, `\x%02x`, data[0])
		} else {
			text.Write(data[:size])
		}
		data = data[size:]
	}
	return text.String()
}
