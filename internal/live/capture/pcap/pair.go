package pcap

import (
	"net/http"
	"sort"
)

// A dialogue is both directions of an HTTP/1 connection.
//
// Responses answer requests in order, so counting pairs them until a gap may have swallowed a message. From then on
// TCP's acknowledgements do: a client that waits for each answer has heard the server up to where that answer starts.
// What neither proves stays unpaired.
type dialogue struct {
	client, server *messageReader
	answers        map[*message]*message // both ways
}

func newDialogue(sent, received *stream) *dialogue {
	d := &dialogue{client: &messageReader{stream: sent}, answers: map[*message]*message{}}
	d.server = &messageReader{stream: received, responses: true, method: d.method}
	d.client.readAll()
	d.server.readAll()
	return d
}

// latest returns the index of the last request that the server had begun to receive when it sent a segment, or -1.
func (d *dialogue) latest(reply segment) int {
	requests := d.client.messages
	return sort.Search(len(requests), func(i int) bool { return requests[i].start >= reply.heard }) - 1
}

func (d *dialogue) method(server *messageReader, first segment, following []byte) string {
	requests, index := d.client.messages, len(server.messages)
	isGuess := d.client.lost || server.lost
	if isGuess {
		index = d.latest(first)
	}
	switch {
	case isGuess && startsResponse(following):
		return http.MethodHead // it has no body
	case index < 0 || index >= len(requests):
		return http.MethodGet
	case isGuess && len(following) > 0 && requests[index].request.Method == http.MethodHead:
		return http.MethodGet // it has one, so it answers another request
	}
	return requests[index].request.Method
}

func (d *dialogue) join(request, response *message) {
	d.answers[request], d.answers[response] = response, request
}

func (d *dialogue) pair() {
	requests, responses := d.client.messages, d.server.messages
	counted := 0
	for counted < min(len(requests), len(responses)) && !requests[counted].before.happened && !responses[counted].before.happened {
		d.join(requests[counted], responses[counted])
		counted++
	}
	if d.isPipelined() {
		d.pairByTotals(counted)
		return
	}
	for _, response := range responses[counted:] {
		index := d.latest(response.first)
		if index >= 0 && d.answers[requests[index]] == nil && d.awaited(index, response) {
			d.join(requests[index], response)
		}
	}
}

// awaited reports whether a response is the one that the client waited for after a request.
func (d *dialogue) awaited(index int, response *message) bool {
	request, after := d.client.messages[index], d.client.pending
	if index+1 < len(d.client.messages) {
		after = d.client.messages[index+1].before
	}
	if request.bounded && response.first.heard > request.end {
		return false // the server had received a later request, which is lost
	}
	startsWhereHeard := request.first.heard <= response.start && response.start <= request.last.heard
	// With no later request lost, a response after a gap can only have been preceded by an interim one.
	isOnlyCandidate := !after.happened && response.start >= request.first.heard
	return startsWhereHeard || isOnlyCandidate
}

// isPipelined reports whether the client was seen to send a request before it had the answer to the last.
func (d *dialogue) isPipelined() bool {
	requests, responses := d.client.messages, d.server.messages
	for _, request := range requests {
		answer := d.answers[request]
		if answer != nil && d.server.truthful && request.bounded && answer.first.heard > request.end {
			return true
		}
	}
	return inARow(requests, d.client.stream, d.server.stream) || inARow(responses, d.server.stream, d.client.stream)
}

// inARow reports whether messages follow one another with nothing from the peer between them.
func inARow(messages []*message, own, peer *stream) bool {
	for i, m := range messages {
		back := 1
		// Without acknowledgements, a message that the capture lacks leaves two of the peer's in a row too.
		if !own.truthful && peer.next(m.first.heard) > m.first.heard {
			back = 2
		}
		if i >= back && m.first.heard == messages[i-back].first.heard {
			return true
		}
	}
	return false
}

// pairByTotals pairs the rest of a pipelined connection if the numbers of messages leave one way to do so.
func (d *dialogue) pairByTotals(from int) {
	requests, lostRequests := slots(d.client, from)
	responses, lostResponses := slots(d.server, from)
	// More requests may be lost than were counted, unless an orderly end shows that all were answered.
	allAnswered := d.client.closed && d.server.closed
	if allAnswered && d.client.gaps() == nil && d.server.gaps() == nil && !d.client.opened && !d.client.malformed && !d.server.malformed {
		// All that is missing came before the capture, so the last messages belong together.
		count := min(len(requests), len(responses))
		requests, responses = requests[len(requests)-count:], responses[len(responses)-count:]
	} else if len(requests) != len(responses) || lostRequests && (lostResponses || !allAnswered) {
		return
	}
	for i, request := range requests {
		if request != nil && responses[i] != nil {
			d.join(request, responses[i])
		}
	}
}

// slots lists the messages from an index on, with nil for each that is certainly lost, and says whether any may be.
func slots(r *messageReader, from int) (list []*message, lost bool) {
	for _, m := range r.messages[from:] {
		list, lost = append(append(list, make([]*message, m.before.atLeast)...), m), lost || m.before.happened
	}
	return append(list, make([]*message, r.pending.atLeast)...), lost || r.pending.happened
}
