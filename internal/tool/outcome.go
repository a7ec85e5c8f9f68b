package tool

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/evidence"
	"rea/internal/fault"
	"rea/internal/term"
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
	o.call.Tool.text(p, o.Result)
	return nil
}

// Limitations returns what the result does not establish.
func (o *Outcome) Limitations() []string { return o.call.Record.Limitations }

// JSON returns the reply, and retains it if it is Evidence. A reply over the budget
// stays retained, and the error says how to page it.
func (o *Outcome) JSON() (data jsontext.Value, err error) {
	defer fault.Recover(&err)
	c := o.call
	if c.Tool.Shape != AsEvidence {
		reply := o.Result
		if c.Tool.Shape == Wrapped {
			reply = struct {
				Result any `json:"result"`
			}{o.Result}
		}
		if data, err = json.Marshal(reply, jsontext.AllowInvalidUTF8(true), json.Deterministic(true)); err != nil {
			return nil, err
		}
		data, err = c.Budget.deliver(data, nil, nil)
		if large, ok := o.Result.(Divisible); ok && err != nil {
			large.Advise(fault.From(err))
		}
		return data, err
	}
	if deferred, ok := o.Result.(Deferred); ok {
		if err := deferred.Complete(c); err != nil {
			return nil, err
		}
	}
	record := c.Record
	if data, err = c.record(&record, o.in, o.Result); err != nil {
		return nil, err
	}
	if o.summarise {
		summary := &Call{Dispatcher: c.Dispatcher, Request: c.Request, Tool: c.Tool}
		view, err := summary.Project(&record, View{Kind: summaryKind}, true)
		if err != nil {
			return nil, err
		}
		if data, err = summary.record(&summary.Record, nil, view); err != nil {
			return nil, err
		}
	}
	return c.Budget.deliver(data, &record, c.Tool.Parts)
}

// A Divisible result knows how to be read when it is too large for one reply.
type Divisible interface{ Advise(tooLarge *fault.Error) }

// Decode reads the result of a record, which may have come from a file.
func Decode[T any](result jsontext.Value) (T, error) {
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

// maxBriefText bounds the message of an error that was too large to send.
const maxBriefText = 1000

// Failure returns the reply for an error of t. One over the budget is retained whole, and sent in brief.
func (d *Dispatcher) Failure(t *Tool, cause error) (jsontext.Value, error) {
	failure := struct {
		Error *fault.Error `json:"error"`
	}{fault.From(cause)}
	reply, err := json.Marshal(failure, jsontext.AllowInvalidUTF8(true))
	if err != nil || d.Budget.ResponseBytes == 0 || wireSize(reply) <= d.Budget.ResponseBytes {
		return reply, err
	}
	brief := fault.New(failure.Error.Code, "%s", term.Clip(failure.Error.Message, maxBriefText))
	whole := &evidence.Record{Claim: evidence.Claim{Predicate: "rea.tool-error"}}
	if _, err := (&Call{Dispatcher: d, Tool: t}).record(whole, struct{}{}, failure); err != nil {
		brief.Remediation.Action = "The whole error is too large to send, and could not be retained: " + term.Clip(err.Error(), maxBriefText)
	} else {
		brief.Remediation.Action = "The whole error is too large to send. It is retained; save it with export_evidence_bundle."
		brief.Details.Limits = &fault.Limits{MaxResponseBytes: d.Budget.ResponseBytes, EvidenceReference: NextCall("", referenceTo(whole)).Arguments}
	}
	failure.Error = brief
	return json.Marshal(failure, jsontext.AllowInvalidUTF8(true))
}
