package cdp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/live/capture"
)

const (
	callTimeout     = 30 * time.Second
	maxMessageBytes = 256 << 20
)

// ErrClosed is the error of a connection that the target ended, as when its tab is closed.
var ErrClosed = fault.New(fault.TargetUnavailable, "the target closed the connection").Try("List the targets again.")

// Params are a command's parameters.
type Params = map[string]any

// A Refusal is the target's error for one command. The connection is still good.
type Refusal struct {
	Method, Message string
}

func (r *Refusal) Error() string { return r.Method + ": " + r.Message }

// Optional drops a Refusal, for a command that not every target has or can answer.
func Optional(err error) error {
	if errors.As(err, new(*Refusal)) {
		return nil
	}
	return err
}

type message struct {
	ID             int
	Method         string
	Params, Result jsontext.Value
	Error          *struct{ Message string }
}

// A Conn is attached to one target. It is for one goroutine: events are delivered, in
// order, only while that goroutine is in Call or Wait.
type Conn struct {
	// OnEvent may Send, but not Call or Wait.
	OnEvent func(ctx context.Context, method string, params jsontext.Value)

	socket   *websocket.Conn
	incoming chan message
	stop     context.CancelFunc
	lastID   int
}

// Dial attaches through a WebSocket URL that the endpoint handed back.
func (e Endpoint) Dial(ctx context.Context, socketURL string) (*Conn, error) {
	address, err := e.Socket(socketURL)
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	socket, _, err := websocket.Dial(limited, address, &websocket.DialOptions{HTTPClient: e.client()})
	if err != nil {
		return nil, e.unreachable(ctx, err)
	}
	socket.SetReadLimit(maxMessageBytes)
	reading, stop := context.WithCancel(context.WithoutCancel(ctx))
	c := &Conn{socket: socket, incoming: make(chan message), stop: stop}
	go c.read(reading)
	return c, nil
}

func (c *Conn) read(ctx context.Context) {
	defer close(c.incoming)
	for {
		_, data, err := c.socket.Read(ctx)
		if err != nil {
			return
		}
		var m message
		if capture.Decode(data, &m) != nil {
			continue
		}
		select {
		case c.incoming <- m:
		case <-ctx.Done():
			return
		}
	}
}

// Close detaches. The target goes on, and undoes whatever this connection enabled.
func (c *Conn) Close() {
	c.stop()
	_ = c.socket.CloseNow() // it may be closed already
}

// Send issues a command and ignores its reply.
func (c *Conn) Send(ctx context.Context, method string, params Params) error {
	c.lastID++
	data, err := json.Marshal(Params{"id": c.lastID, "method": method, "params": params}, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	if c.socket.Write(ctx, websocket.MessageText, data) != nil && ctx.Err() == nil {
		return ErrClosed
	}
	return ctx.Err()
}

// Call issues a command and decodes its result into result, which may be nil.
func (c *Conn) Call(ctx context.Context, method string, params Params, result any) error {
	if err := c.Send(ctx, method, params); err != nil {
		return err
	}
	id, timeout := c.lastID, time.After(callTimeout)
	for {
		switch m, expired, err := c.next(ctx, timeout); {
		case err != nil:
			return err
		case expired:
			return fault.New(fault.ProviderTimeout, "the target did not answer %s within %v", method, callTimeout).
				Try("Dismiss any dialog that it shows, resume it if it is paused, or bring its tab to the front.")
		case m.ID != id:
		case m.Error != nil:
			return &Refusal{method, m.Error.Message}
		case result != nil && capture.Decode(m.Result, result) != nil:
			return fmt.Errorf("the reply to %s is malformed", method)
		default:
			return nil
		}
	}
}

// Wait delivers events for a while.
func (c *Conn) Wait(ctx context.Context, duration time.Duration) error {
	for timeout := time.After(duration); ; {
		if _, expired, err := c.next(ctx, timeout); expired || err != nil {
			return err
		}
	}
}

func (c *Conn) next(ctx context.Context, timeout <-chan time.Time) (m message, expired bool, err error) {
	select {
	case <-ctx.Done():
		return m, false, ctx.Err()
	case <-timeout:
		return m, true, nil
	case m, open := <-c.incoming:
		if !open {
			return m, false, ErrClosed
		}
		if m.Method != "" && c.OnEvent != nil {
			c.OnEvent(ctx, m.Method, m.Params)
		}
		return m, false, nil
	}
}
