// Package gdb drives one GDB through its machine interface.
package gdb

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"

	"rea/internal/base/child"
	"rea/internal/base/fault"
	"rea/internal/base/term"
)

const (
	// MaxOutput bounds what one command prints, and what is kept of the program's output.
	MaxOutput = 1 << 20
	// patience is how long GDB gets to obey an interrupt.
	patience = 3 * time.Second
)

// The states of a session. One that has ended has lost its GDB.
const Stopped, Running, Exited, Ended = "stopped", "running", "exited", "ended"

// Options say what to debug: Program alone is launched, and otherwise it only supplies symbols.
type Options struct {
	GDB, Program, Directory, Core string
	Arguments                     []string
	PID                           int
}

// A Stop says why the program last stopped.
type Stop struct {
	Reason, Signal string
	ExitCode       *int
	PC             uint64
}

// A Session is one GDB. Its methods are safe for concurrent use.
type Session struct {
	Options
	process  *child.Process
	commands *os.File
	terminal []*os.File // the program's, which keeps its output apart from GDB's
	turn     chan struct{}

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced when what follows changes
	state    string
	stop     Stop
	pid      int
	sent     int
	result   *record // of the last command sent
	text     []byte  // GDB's, since it was last taken
	printed  []byte  // the program's, likewise
	dropped  int     // from the start of printed, for room
	overflow bool
}

// Start starts GDB, and leaves the program stopped: at its first instruction, if it was launched.
func Start(ctx context.Context, o Options) (_ *Session, err error) {
	s := &Session{Options: o, turn: make(chan struct{}, 1), changed: make(chan struct{}), state: Exited}
	if err := s.launch(); err != nil {
		return nil, fault.New(fault.ProviderUnavailable, "GDB did not start: %v", err).Try("Run rea doctor.")
	}
	begin := "starti"
	if o.PID != 0 {
		begin = fmt.Sprint("attach ", o.PID)
	} else if o.Core != "" {
		begin = "frame"
	}
	said, err := s.Console(ctx, begin, time.Minute)
	if err != nil {
		err = withComplaint(err, said)
	} else if o.Core != "" {
		s.update(func() { s.state, s.stop = Stopped, Stop{Reason: "core"} })
	} else {
		// Attaching is reported done before the process has stopped.
		err = s.until(ctx, time.Minute, func() bool { return s.stop.Reason != "" })
	}
	if err != nil {
		return nil, cmp.Or(s.Close(), err)
	}
	return s, nil
}

// withComplaint turns the failure of the first command into that of the start, whose cause GDB printed before it.
func withComplaint(err error, said string) error {
	if fault.From(err).Code != fault.InvalidRequest {
		return err
	}
	return fault.New(fault.ExecutionFailure, "GDB: %s", term.Clip(strings.Join(strings.Fields(cmp.Or(said, fault.From(err).Message)), " "), 1000)).
		Try("Check that the program is for this machine, and that you may run or trace it.")
}

func (s *Session) launch() error {
	// Nothing that lies beside the program or in the user's home is run, and nothing is downloaded.
	args := []string{"--nx", "--quiet", "--interpreter=mi2"}
	settings := []string{"auto-load off", "debuginfod enabled off", "confirm off", "width 0", "height 0", "breakpoint pending on"}
	if master, slave, err := pty.Open(); err == nil {
		s.terminal, settings = []*os.File{master, slave}, append(settings, "inferior-tty "+slave.Name())
		go s.drain(master)
	}
	for _, setting := range settings {
		args = append(args, "-iex", "set "+setting)
	}
	if s.Core != "" {
		args = append(args, "--core="+s.Core)
	}
	args = append(append(args, "--args", s.Program), s.Arguments...)
	input, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	records, output, err := os.Pipe()
	if err != nil {
		return err
	}
	defer output.Close()
	s.commands = commands
	go s.read(records)
	// GDB quotes the arguments for a Bourne shell. Should rea die, an interrupt makes it see the end of its input, and detach.
	environment := append(os.Environ(), "SHELL=/bin/sh", "DEBUGINFOD_URLS=")
	if s.process, err = child.Start(child.Spec{Path: s.GDB, Args: args, Env: environment, Dir: s.Directory, Stdin: input, Stdout: output, Stderr: output, Tidy: s.PID != 0}); err != nil {
		s.release()
	}
	return err
}

func (s *Session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// drain keeps the end of the program's output.
func (s *Session) drain(master io.Reader) {
	for buffer := make([]byte, 32<<10); ; {
		n, err := master.Read(buffer)
		if err != nil {
			return
		}
		s.update(func() {
			surplus := max(len(s.printed)+n-MaxOutput, 0)
			s.printed, s.dropped = append(s.printed[surplus:], buffer[:n]...), s.dropped+surplus
		})
	}
}

func (s *Session) read(records *os.File) {
	defer records.Close()
	defer s.update(func() { s.state = Ended })
	for lines := bufio.NewReaderSize(records, MaxOutput); ; {
		line, _, err := lines.ReadLine()
		if err != nil {
			return
		}
		if text := string(line); strings.TrimSpace(text) != "(gdb)" {
			s.update(func() { s.receive(parse(text)) })
		}
	}
}

func (s *Session) receive(r record) {
	switch {
	case r.kind == '^' && r.token == strconv.Itoa(s.sent):
		if s.result = &r; r.class == "running" {
			s.state = Running
		}
	case r.kind == '*' && r.class == "running":
		s.state = Running
	case r.kind == '*' && r.class == "stopped":
		s.state, s.stop = Stopped, Stop{Reason: cmp.Or(r.fields["reason"], Stopped), Signal: r.fields["signal-name"]}
		if s.stop.PC, _ = strconv.ParseUint(r.fields["addr"], 0, 64); strings.HasPrefix(s.stop.Reason, Exited) {
			s.state = Exited
		}
		if code, _ := strconv.ParseInt(r.fields["exit-code"], 8, 32); s.state == Exited && s.stop.Signal == "" {
			s.stop.ExitCode = new(int(code))
		}
	case r.kind == '=' && r.class == "thread-group-started":
		s.pid, _ = strconv.Atoi(r.fields["pid"])
	case r.kind == '=' && r.class == "thread-group-exited" && s.state == Stopped:
		s.state, s.stop = Exited, Stop{Reason: "killed-or-detached"}
	case r.fields == nil || strings.ContainsRune("~@&", rune(r.kind)):
		if s.overflow = s.overflow || len(s.text)+len(r.class) > MaxOutput; !s.overflow {
			s.text = append(s.text, r.class...)
		}
	}
}

var errPatience = errors.New("it took too long")

// until waits for a condition, which is tested under the lock.
func (s *Session) until(ctx context.Context, limit time.Duration, holds func() bool) error {
	for timeout := time.After(limit); ; {
		s.mu.Lock()
		done, ended, changed := holds(), s.state == Ended, s.changed
		s.mu.Unlock()
		if done {
			return nil
		} else if ended {
			return fault.New(fault.ProviderUnavailable, "GDB has ended").Try("Call start_gdb_session for a new one.")
		}
		select {
		case <-changed:
		case <-timeout:
			return errPatience
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Console runs a command as typed, and waits up to limit for a program that it resumes to stop again.
func (s *Session) Console(ctx context.Context, command string, limit time.Duration) (string, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	began := time.Now()
	result, err := &record{class: Running}, error(nil)
	// While the program runs GDB reads no command, but passes on an interrupt.
	switch state, _, _ := s.Status(); {
	case state != Running:
		result, err = s.send(ctx, command, limit)
	case command == "interrupt":
		err = s.process.Signal(syscall.SIGINT)
	case command != "continue" && command != "c":
		return "", fault.Argument("command", "the program is running").Try("Stop it with the command interrupt, or wait for it with continue.")
	}
	if err == nil && result.class == Running {
		if err = s.until(ctx, limit-time.Since(began), func() bool { return s.state != Running }); errors.Is(err, errPatience) {
			err = nil
		}
	}
	var text string
	s.update(func() { text, s.text, s.overflow = string(s.text), nil, false })
	switch {
	case err != nil && fault.From(err).Code == fault.ProviderUnavailable:
		return text, cmp.Or(s.kill(), err)
	case err == nil && result.class == "error":
		return text, fault.Argument("command", "GDB: %s", result.fields["msg"])
	}
	return text, err
}

// send waits for a command's own result. One that takes too long or prints too much is interrupted.
func (s *Session) send(ctx context.Context, command string, limit time.Duration) (result *record, err error) {
	var token int
	s.update(func() { s.sent, s.result, token = s.sent+1, nil, s.sent+1 })
	_ = s.commands.SetWriteDeadline(time.Now().Add(patience))
	fmt.Fprintf(s.commands, "%d-interpreter-exec console %s\n", token, quote(command))
	var flooded bool
	err = s.until(ctx, limit, func() bool {
		result, flooded = s.result, s.overflow
		return result != nil || flooded
	})
	var e *fault.Error
	switch {
	case flooded:
		e = fault.New(fault.ResourceConstraint, "GDB printed more than %d bytes", MaxOutput).Try("Ask for less.")
	case errors.Is(err, errPatience):
		e = fault.New(fault.ProviderTimeout, "GDB did not finish the command within %s", limit).Try("Raise timeout_ms. A command that asks for more lines cannot be used.")
	case ctx.Err() != nil && result == nil:
		e = fault.From(ctx.Err())
	default:
		return result, err
	}
	if result == nil {
		_ = s.process.Signal(syscall.SIGINT)
	}
	if s.until(context.Background(), patience, func() bool { return s.result != nil }) != nil {
		e.Message += "; it ignored an interrupt, and was ended"
		return nil, cmp.Or(s.kill(), error(e.Try("Call start_gdb_session for a new one.")))
	}
	return nil, e
}

// Status returns the state, the last stop and the process ID.
func (s *Session) Status() (state string, stop Stop, pid int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state, s.stop, s.pid
}

// Printed takes what the program has written since the last time, and says how many bytes before that had no room.
func (s *Session) Printed() (output string, dropped int) {
	// A marker written behind it shows when all of that has come through the terminal.
	const marker = "\x00rea\x00"
	if state, _, _ := s.Status(); s.terminal != nil && state != Running {
		go fmt.Fprint(s.terminal[1], marker)
		_ = s.until(context.Background(), time.Second, func() bool { return strings.Contains(string(s.printed), marker) })
	}
	s.update(func() { output, dropped, s.printed, s.dropped = string(s.printed), s.dropped, nil, 0 })
	return strings.NewReplacer(marker, "", "\r\n", "\n").Replace(output), dropped
}

// Type gives the program some input.
func (s *Session) Type(input string) {
	if s.terminal != nil {
		go fmt.Fprint(s.terminal[0], input) // it may never read
	}
}

// Close detaches from a process that was attached to, and ends one that was launched.
func (s *Session) Close() error {
	if state, _, _ := s.Status(); s.PID != 0 && (state == Running || state == Stopped) {
		// Only a stopped process can have its breakpoints taken out.
		ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
		defer cancel()
		if state == Running {
			_, _ = s.Console(ctx, "interrupt", patience)
		}
		_, _ = s.Console(ctx, "detach", patience)
	}
	return s.kill()
}

func (s *Session) kill() error {
	// Asked nicely, GDB lets go of an attached process itself.
	err := s.process.Stop(time.Duration(min(s.PID, 1)) * time.Second)
	s.release()
	if s.update(func() { s.state = Ended }); err != nil {
		return fault.New(fault.CleanupIncomplete, "%v", err).Try("Call close_gdb_session again, or end those processes yourself.")
	}
	return nil
}

func (s *Session) release() {
	for _, file := range append(s.terminal, s.commands) {
		file.Close()
	}
}
