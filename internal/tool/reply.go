package tool

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
)

// replyPredicate marks a reply that is no Evidence, and is kept only to be paged.
const replyPredicate = "rea.tool-reply"

// A Reply is what an MCP client is sent.
type Reply struct {
	JSON jsontext.Value
	// Names, if any, are a second block of text.
	Names string
}

func (r Reply) size() int { return len(r.JSON) + len(r.Names) }

// A viewed result shows part of a record, and can show less.
type viewed interface {
	parent() *evidence.Record
	// shrunk returns about that share of it, or nil if it cannot be smaller. It updates the call's record.
	shrunk(c *Call, share float64) (viewed, error)
}

// Reply is JSON for a client whose replies may have a budget of tokens. A result that would
// pass it is retained, and the reply is its first page.
func (o *Outcome) Reply(ctx context.Context) (reply Reply, err error) {
	defer fault.Recover(&err)
	c := o.call
	if c.room == 0 {
		reply.JSON, err = o.JSON()
		return reply, err
	}
	if reply, err = o.budgeted(ctx); err != nil {
		return Reply{}, err
	}
	// A call may have asked for more tokens than the transport can carry.
	reply.JSON, err = c.Budget.deliver(reply.JSON, nil, nil)
	return reply, err
}

func (o *Outcome) budgeted(ctx context.Context) (reply Reply, err error) {
	c := o.call
	if view, ok := o.Result.(viewed); ok {
		return c.fit(ctx, view)
	}
	e, err := o.encode()
	if err != nil {
		return Reply{}, err
	}
	reply.JSON = e.reply
	if reply.size() <= c.room && e.whole != nil {
		reply.Names = c.names(ctx, e.whole, e.shown)
	}
	if reply.size() <= c.room {
		return reply, nil
	}
	whole := e.whole
	if whole == nil {
		if whole, err = c.keepReply(o.Result); err != nil {
			return Reply{}, err
		}
	}
	return c.firstPage(ctx, whole)
}

// keepReply holds something that is no Evidence apart from the ledger, so that it can be paged.
func (c *Call) keepReply(result any) (*evidence.Record, error) {
	kept := &evidence.Record{Claim: evidence.Claim{Predicate: replyPredicate}}
	_, err := c.aside().recordIn(&c.Session.Replies, kept, struct{}{}, result)
	return kept, err
}

// aside returns a call like c with a record of its own.
func (c *Call) aside() *Call {
	return &Call{Dispatcher: c.Dispatcher, Request: c.Request, Tool: c.Tool, room: c.room}
}

func (c *Call) firstPage(ctx context.Context, whole *evidence.Record) (Reply, error) {
	paging := c.aside()
	page, err := paging.Page(whole, View{}, referenceTo(whole), 0)
	if err != nil {
		return Reply{}, err
	}
	return paging.fit(ctx, page)
}

// fit shrinks a view until its reply is within the budget, and retains it beside its parent.
func (c *Call) fit(ctx context.Context, view viewed) (Reply, error) {
	// Aiming a little under saves most further rounds.
	const aim = 0.95
	ledger := c.ledgerOf(view.parent().ID)
	for {
		record := c.Record
		if err := c.complete(&record, nil, view); err != nil {
			return Reply{}, err
		}
		sealed, err := record.Seal()
		if err != nil {
			return Reply{}, err
		}
		reply := Reply{JSON: sealed}
		if reply.size() <= c.room {
			reply.Names = c.names(ctx, view.parent(), record.Result)
		}
		if reply.size() <= c.room {
			_, err := ledger.Add(&record)
			return reply, err
		}
		smaller, err := view.shrunk(c, aim*float64(c.room)/float64(reply.size()))
		if err != nil {
			return Reply{}, err
		}
		if smaller != nil {
			view = smaller
			continue
		}
		if _, isPage := view.(*Page); isPage {
			return Reply{}, fault.New(fault.ResourceConstraint, "no page of %s fits in %d tokens", view.parent().ID, c.room/BytesPerToken).
				Try("Call %s on that record with view kind %s and a larger max_tokens.", ViewTool, ResultKind)
		}
		// One row of the view is too large, so the view is itself paged.
		if _, err := ledger.Add(&record); err != nil {
			return Reply{}, err
		}
		return c.firstPage(ctx, &record)
	}
}

// maxBriefText bounds each text of an error that was too large to send.
const maxBriefText = 200

// Failure returns the reply for an error of t. One over a budget is retained whole, and sent in brief.
func (d *Dispatcher) Failure(t *Tool, client Client, cause error) (jsontext.Value, error) {
	failure := struct {
		Error *fault.Error `json:"error"`
	}{fault.From(cause)}
	call := &Call{Dispatcher: d, Tool: t}
	reply, err := call.marshal(failure)
	room := d.Budget.ReplyTokensFor(client) * BytesPerToken
	fitsClient := room == 0 || len(reply) <= room
	if err != nil || fitsClient && (d.Budget.ResponseBytes == 0 || wireSize(reply) <= d.Budget.ResponseBytes) {
		return reply, err
	}
	brief := fault.New(failure.Error.Code, "%s", term.Clip(failure.Error.Message, maxBriefText))
	whole := &evidence.Record{Claim: evidence.Claim{Predicate: "rea.tool-error"}}
	if _, err := call.record(whole, struct{}{}, failure); err != nil {
		brief.Remediation.Action = "The whole error is too large to send, and could not be retained: " + term.Clip(err.Error(), maxBriefText)
	} else {
		brief.Remediation.Action = term.Clip(failure.Error.Remediation.Action, maxBriefText) +
			" The whole error is too large to send. It is retained; details.reported_limits.continuation reads it."
		brief.Details.Limits = &fault.Limits{
			MaxResponseBytes:  d.Budget.ResponseBytes,
			EvidenceReference: NextCall("", referenceTo(whole)).Arguments,
		}
		if brief.Details.Limits.Continuation, err = evidence.Canonical(viewCall(whole, View{Kind: ResultKind})); err != nil {
			return nil, err
		}
	}
	failure.Error = brief
	return call.marshal(failure)
}
