package tool

import (
	"context"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/session"
)

// An Outcome is a finished call. Nothing is hashed or encoded until its JSON is asked for.
type Outcome struct {
	Result    any
	call      *Call
	in        any
	summarise bool
}

// Text shows the result to a person.
func (o *Outcome) Text(p *term.Printer) (err error) {
	defer fault.Recover(&err)
	_, stop := memory.Watch(context.Background(), "the result as text", o.Changed())
	defer stop()
	o.call.Tool.text(p, o.Result)
	return nil
}

// Limitations returns what the result does not establish.
func (o *Outcome) Limitations() []string { return o.call.Record.Limitations }

// Changed reports whether the call has made a lasting change.
func (o *Outcome) Changed() bool { return o.call.changed() }

func (c *Call) changed() bool {
	return c.Committed || c.Tool.Effects&(WritesFiles|RunsForeignCode) != 0
}

// JSON returns the reply, and retains it if it is Evidence. A reply over the transport's
// budget stays retained, and the error says how to page it.
func (o *Outcome) JSON() (data jsontext.Value, err error) {
	defer fault.Recover(&err)
	e, err := o.encode()
	if err != nil {
		return nil, err
	}
	data, err = o.call.Budget.deliver(e.reply, e.whole, o.call.Tool.Parts)
	if large, ok := o.Result.(Divisible); ok && err != nil {
		large.Advise(fault.From(err))
	}
	return data, err
}

// An encoded result is what is sent when no budget is in the way.
type encoded struct {
	reply jsontext.Value
	// whole is the retained record, if the result is Evidence, and shown what the reply holds of it.
	whole *evidence.Record
	shown jsontext.Value
}

func (o *Outcome) encode() (e encoded, err error) {
	c := o.call
	_, stop := memory.Watch(context.Background(), replyWork, c.changed())
	defer stop()
	switch c.Tool.Shape {
	case Bare:
		e.reply, err = c.marshal(o.Result)
		return e, err
	case Wrapped:
		e.reply, err = c.marshal(struct {
			Result any `json:"result"`
		}{o.Result})
		return e, err
	}
	if deferred, ok := o.Result.(Deferred); ok {
		if err := deferred.Complete(c); err != nil {
			return e, err
		}
	}
	ledger := &c.Session.Ledger
	if view, ok := o.Result.(viewed); ok {
		ledger = c.ledgerOf(view.parent().ID)
	}
	record := c.Record
	e.reply, err = c.recordIn(ledger, &record, o.in, o.Result)
	if err != nil && o.Changed() {
		// An error would say that nothing was done.
		c.Limit("The call took effect, but its record could not be retained: " + fault.From(err).Message)
		record = c.Record
		e.reply, err = c.recordIn(&c.Session.Replies, &record, o.in, o.Result)
	}
	e.whole, e.shown = &record, record.Result
	if err != nil || !o.summarise {
		return e, err
	}
	summary := c.aside()
	view, err := summary.Project(&record, View{Kind: summaryKind}, true)
	if err != nil {
		return e, err
	}
	if slices.Contains(record.Limitations, session.ChangedNotice) {
		summary.Limit(session.ChangedNotice)
	}
	e.reply, err = summary.recordIn(c.ledgerOf(record.ID), &summary.Record, nil, view)
	e.shown = summary.Record.Result
	return e, err
}

// marshal encodes a result, or refuses one too large for the memory budget.
func (c *Call) marshal(result any) (jsontext.Value, error) {
	out := &replyBuffer{memory.Buffer{Work: replyWork}, c}
	err := json.MarshalWrite(out, result, jsontext.AllowInvalidUTF8(true), json.Deterministic(true), withinMemory)
	return out.Bytes(), err
}

// withinMemory asks for room before each long value, since the encoder holds all of one before it writes any.
var withinMemory = json.WithMarshalers(json.JoinMarshalers(json.MarshalToFunc(needRoom[string]), json.MarshalToFunc(needRoom[[]byte])))

func needRoom[T string | []byte](_ *jsontext.Encoder, value T) error {
	const copies = 4 // with escapes or as base64, in a buffer that grows
	memory.Need(replyWork, copies*len(value))
	return errors.ErrUnsupported // the encoder goes on as it would have
}

// A replyBuffer gives up on a large result that nobody waits for any more.
type replyBuffer struct {
	memory.Buffer
	call *Call
}

func (b *replyBuffer) Write(data []byte) (int, error) {
	const large = 1 << 20
	if len(b.Bytes()) > large && b.call.Stopped() && !b.call.changed() {
		return 0, context.Canceled
	}
	return b.Buffer.Write(data)
}

const replyWork = "the result as JSON"

// A Divisible result knows how to be read when it is too large for one reply.
type Divisible interface{ Advise(tooLarge *fault.Error) }

// Decode reads the result of a record, which may have come from a file.
func Decode[T any](result jsontext.Value) (T, error) {
	const valueBytes = 32
	memory.NeedForJSON("reading a record", result, valueBytes)
	var out T
	if err := json.Unmarshal(result, &out); err != nil {
		return out, fault.Argument("source", "the record's result does not have the shape of its operation: %v", err)
	}
	return out, nil
}

// A Reference names a record in the session's ledger.
type Reference struct {
	Kind string `json:"kind"`
	ID   string `json:"evidence_id"`
}

func referenceTo(r *evidence.Record) Reference { return Reference{"retained-evidence", r.ID} }
