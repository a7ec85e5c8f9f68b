package mcpserver

import (
	"bytes"
	"net/http"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// cancellations keeps an HTTP session from answering a request that its client has cancelled.
// The SDK stops the work, but still sends what the handler returns.
type cancellations struct {
	mu      sync.Mutex
	streams map[jsonrpc.ID]*stream // by the requests that they will answer
}

// A stream is the response to one POST.
type stream struct {
	http.ResponseWriter
	session   *cancellations
	cancelled []jsonrpc.ID
}

// serve passes a POST that holds requests on to next.
func (c *cancellations) serve(next http.Handler, w http.ResponseWriter, r *http.Request, requests []*jsonrpc.Request) {
	own := &stream{ResponseWriter: w, session: c}
	c.note(own, requests)
	defer c.forget(own, requests)
	next.ServeHTTP(own, r)
}

func (c *cancellations) note(own *stream, requests []*jsonrpc.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, request := range requests {
		if request.IsCall() && c.streams[request.ID] == nil {
			c.streams[request.ID] = own
		}
		if id, ok := cancels(request); ok && c.streams[id] != nil {
			c.streams[id].cancelled = append(c.streams[id].cancelled, id)
		}
	}
}

func (c *cancellations) forget(own *stream, requests []*jsonrpc.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, request := range requests {
		if c.streams[request.ID] == own {
			delete(c.streams, request.ID)
		}
	}
}

// Write drops the reply to a cancelled request. The SDK writes each server-sent event whole.
func (s *stream) Write(event []byte) (int, error) {
	s.session.mu.Lock()
	cancelled := s.cancelled
	s.session.mu.Unlock()
	if len(cancelled) > 0 {
		_, data, _ := bytes.Cut(event, []byte("data: "))
		message, _ := jsonrpc.DecodeMessage(bytes.TrimSpace(data)) // anything else is passed on
		if reply, ok := message.(*jsonrpc.Response); ok && slices.Contains(cancelled, reply.ID) {
			return len(event), nil
		}
	}
	return s.ResponseWriter.Write(event)
}

// Unwrap lets http.ResponseController flush the stream.
func (s *stream) Unwrap() http.ResponseWriter { return s.ResponseWriter }
