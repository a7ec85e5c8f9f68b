package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxLineBytes = 16 << 20
	// maxWaiting bounds the tool calls that are read ahead of their turn.
	maxWaiting = 256
)

// stdio is a transport that, unlike the SDK's, answers a bad line and carries on, answers
// every pending request at the end of input, and starts tool calls in the order they came,
// so that a script can open a target and query it without waiting in between.
type stdio struct {
	in       *bufio.Reader
	messages chan jsonrpc.Message
	readErr  error // set before messages is closed
	closed   chan struct{}
	once     sync.Once
	// final reports whether a tool waits for all earlier calls to be answered.
	final func(name string) bool

	// handing keeps a cancellation from overtaking the call that it is for.
	handing sync.Mutex

	writing sync.Mutex
	out     io.Writer

	mu      sync.Mutex
	changed *sync.Cond
	pending map[jsonrpc.ID]bool // true for a tool call that has started
	running int
	// waiting are the tool calls before their turn. Other messages, cancellations above all, pass them.
	waiting []waitingCall
	// starting is the tool call that the next one waits for, if it is valid.
	starting jsonrpc.ID
}

type waitingCall struct {
	*jsonrpc.Request
	final bool
}

func newStdio(in io.Reader, out io.Writer, final func(name string) bool) *stdio {
	s := &stdio{
		in: bufio.NewReader(in), out: out, final: final,
		messages: make(chan jsonrpc.Message), closed: make(chan struct{}), pending: map[jsonrpc.ID]bool{},
	}
	s.changed = sync.NewCond(&s.mu)
	return s
}

// Connect implements mcp.Transport.
func (s *stdio) Connect(context.Context) (mcp.Connection, error) {
	go s.receive()
	go s.startCalls()
	return s, nil
}

func (s *stdio) receive() {
	for s.readErr == nil {
		var line []byte
		var oversized bool
		line, oversized, s.readErr = s.readLine()
		if message := s.decode(line, oversized); message != nil && s.admit(message) {
			s.deliver(message)
		}
	}
	if s.await(func() bool { return len(s.pending) == 0 }) {
		close(s.messages)
	}
}

func (s *stdio) deliver(message jsonrpc.Message) {
	select {
	case s.messages <- message:
	case <-s.closed:
	}
}

// startCalls delivers each waiting call when its turn comes.
func (s *stdio) startCalls() {
	due := func() bool {
		return len(s.waiting) > 0 && !s.starting.IsValid() && (!s.waiting[0].final || s.running == 0)
	}
	for s.await(due) {
		s.handing.Lock()
		var next *jsonrpc.Request
		s.update(func() {
			if due() {
				next, s.waiting = s.waiting[0].Request, s.waiting[1:]
				s.starting, s.pending[next.ID] = next.ID, true
				s.running++
			}
		})
		if next != nil {
			s.deliver(next)
		}
		s.handing.Unlock()
	}
}

// readLine returns the next line. Of an oversized one it keeps the start, which may hold the ID.
func (s *stdio) readLine() (line []byte, oversized bool, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var chunk []byte
		chunk, err = s.in.ReadSlice('\n')
		if oversized = oversized || len(line)+len(chunk) > maxLineBytes; !oversized {
			line = append(line, chunk...)
		}
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))), oversized, err
}

// decode returns the line's message, or answers the line itself and returns nil.
func (s *stdio) decode(line []byte, oversized bool) jsonrpc.Message {
	switch {
	case oversized:
		s.refuse(requestID(line), jsonrpc.CodeInvalidRequest, fmt.Sprintf("a message may be at most %d bytes", maxLineBytes))
	case len(line) == 0:
	case !jsontext.Value(line).IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)):
		s.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON; send one JSON-RPC message on each line")
	default:
		message, err := jsonrpc.DecodeMessage(line)
		if err == nil {
			return message
		}
		s.refuse(requestID(line), jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
	}
	return nil
}

// requestID returns the ID of a message that may be cut short, or nil.
func requestID(line []byte) jsontext.Value {
	d := jsontext.NewDecoder(bytes.NewReader(line))
	if open, err := d.ReadToken(); err != nil || open.Kind() != '{' {
		return nil
	}
	for {
		name, err := d.ReadToken()
		if err != nil || name.Kind() != '"' {
			return nil
		}
		isID := name.String() == "id"
		if value, err := d.ReadValue(); err == nil && isID && (value.Kind() == '"' || value.Kind() == '0') {
			return value
		}
	}
}

// refusal returns the JSON-RPC error for a message that the SDK never sees.
func refusal(id jsontext.Value, code int64, message string) []byte {
	line, _ := json.Marshal(struct { // the ID was read as JSON
		Version string         `json:"jsonrpc"`
		ID      jsontext.Value `json:"id"`
		Error   jsonrpc.Error  `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: message}}, jsontext.AllowInvalidUTF8(true))
	return line
}

func (s *stdio) refuse(id jsontext.Value, code int64, message string) {
	// If the output is broken, the next reply finds that out and ends the session.
	_ = s.writeLine(refusal(id, code, message))
}

// admit notes that a request awaits its answer, and reports whether to deliver the message now.
func (s *stdio) admit(message jsonrpc.Message) bool {
	request, ok := message.(*jsonrpc.Request)
	// A subscription is answered only when the session ends.
	if !ok || request.Method == "subscriptions/listen" {
		return true
	}
	var params struct {
		Name      string `json:"name"`
		Cancelled any    `json:"requestId"`
	}
	_ = json.Unmarshal(request.Params, &params) // the SDK reports bad parameters
	if !request.IsCall() {
		if id, err := jsonrpc.MakeID(params.Cancelled); err == nil && request.Method == "notifications/cancelled" {
			s.withdraw(id)
		}
		return true
	}
	s.await(func() bool { return len(s.waiting) < maxWaiting })
	var repeated bool
	s.update(func() {
		if _, repeated = s.pending[request.ID]; repeated {
			return
		}
		if s.pending[request.ID] = false; request.Method == methodCall {
			s.waiting = append(s.waiting, waitingCall{request, s.final(params.Name)})
		}
	})
	if repeated {
		s.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("request %v is still running; give each request its own id", request.ID.Raw()))
	}
	return !repeated && request.Method != methodCall
}

// withdraw drops a cancelled call that has not started. The protocol wants no reply to it.
func (s *stdio) withdraw(id jsonrpc.ID) {
	s.handing.Lock()
	defer s.handing.Unlock()
	s.update(func() {
		if i := slices.IndexFunc(s.waiting, func(c waitingCall) bool { return c.ID == id }); i >= 0 {
			s.waiting = slices.Delete(s.waiting, i, i+1)
			delete(s.pending, id)
		}
	})
}

// release lets the next tool call start.
func (s *stdio) release() { s.update(func() { s.starting = jsonrpc.ID{} }) }

func (s *stdio) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.changed.Broadcast()
}

// await returns true once ready holds, or false once the connection is closed.
func (s *stdio) await(ready func() bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		select {
		case <-s.closed:
			return false
		default:
			if ready() {
				return true
			}
			s.changed.Wait()
		}
	}
}

// Read implements mcp.Connection.
func (s *stdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-s.messages:
		if !ok {
			// A reply leaves pending just before it is written; let the last one out.
			s.writing.Lock()
			defer s.writing.Unlock()
			return nil, s.readErr
		}
		return message, nil
	case <-s.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Write implements mcp.Connection.
func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok {
		// This comes first because the client may reuse the ID as soon as it has the reply.
		s.update(func() {
			if s.pending[response.ID] {
				s.running--
			}
			delete(s.pending, response.ID)
			if s.starting == response.ID {
				s.starting = jsonrpc.ID{}
			}
		})
	}
	_, err = s.out.Write(append(line, '\n'))
	return err
}

func (s *stdio) writeLine(line []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.out.Write(append(line, '\n'))
	return err
}

// Close implements mcp.Connection.
func (s *stdio) Close() error {
	s.once.Do(func() { s.update(func() { close(s.closed) }) })
	return nil
}

// SessionID implements mcp.Connection.
func (s *stdio) SessionID() string { return "" }
