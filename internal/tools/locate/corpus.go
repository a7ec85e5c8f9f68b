// Package locate answers "where is X done?" over any kind of code. Ranking, folding and
// searching see only a corpus.
package locate

import (
	"context"

	"rea/internal/format/artifact/container"
	"rea/internal/session"
	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

// A corpus is one file's code. It is safe for concurrent use.
type corpus interface {
	// Path names the file as other tools accept it.
	Path() string
	// Identity changes whenever the code would.
	Identity() string
	// Units lists the functions that have code and lie in no other, in a fixed order.
	Units(ctx context.Context) ([]unit, error)
	// Clues lists the text that says what the code does.
	Clues(ctx context.Context) ([]clue, error)
	// Uses returns the code that a clue points to. Only uses of text that starts within
	// the clue's first reach bytes count, since linkers let strings share their tails.
	Uses(ctx context.Context, c clue, reach int) ([]use, error)
	// Callers names the units that call u, and those that only take its address.
	Callers(ctx context.Context, u unit) (callers, takers []string, err error)
	Source(ctx context.Context, u unit) (source, error)
	// Expand returns the call that shows all of a unit's source.
	Expand(u unit, maxTokens int) *tool.Next
	// Target is the file as a session opens it.
	Target() *session.Target
}

// A unit is a function or a method.
type unit struct {
	ID       uint64 // unique in its corpus
	Name     string
	Location string // accepted by the tools for that kind of target
	Size     int    // in bytes of any kind; set by Uses, to prefer the specific among equals
}

type clueKind uint8

const (
	stringClue clueKind = iota
	nameClue            // of a unit
	globalClue
	importClue
	propertyClue // in a script, where a global is one too
)

// A clue is a piece of text in a target. ID and Extent mean what its corpus likes.
type clue struct {
	Kind       clueKind
	Text       string
	ID, Extent uint64
}

// A use ties a clue to a unit.
type use struct {
	unit
	// Site is where in the unit, and Through the table that lies between them; either may be "".
	Site, Through string
	// Anchors find the lines of the use in the unit's source, the surest first.
	Anchors []uint64
}

// source is a unit's code.
type source struct {
	Code        string
	Lines       func(anchor uint64) []int // from 0
	Limitations []string
	// Origin and Original are where it stands in a shipped script, and in the source of that.
	Origin, Original string
	// Nested returns the unit inside this one that a line belongs to, or nil. It may itself be nil.
	Nested func(line int) *unit
}

// targetInput chooses what to search.
type targetInput struct {
	Path     string `json:"path,omitzero" format:"path" help:"The absolute path of a program, which becomes the current target; or of a package or directory, to search all of it and make the first hit's file current."`
	Document string `json:"document,omitzero" help:"An open target instead; by default the current one."`
}

// scope opens what the input names. In a container, the phrase helps to choose among the files.
// The caller closes it.
func (in *targetInput) scope(ctx context.Context, call *tool.Call, phrase string) (*scope, error) {
	defer call.Settle()
	given := in.Path
	if c := call.Session.Container(); c != nil && in.Path+in.Document == "" {
		in.Path = c.Path
	}
	if in.Path == "" || in.Document != "" {
		d, err := call.Session.Choose(ctx, session.Choice{Path: in.Path, Document: in.Document})
		if err != nil {
			return nil, err
		}
		return programScope(ctx, call, d)
	}
	it, err := call.Session.Resolve(given, container.Limits{}.Until(ctx.Done()))
	if err != nil {
		return nil, err
	}
	if it.HoldsMembers() {
		return openContainer(ctx, call, it, phrase)
	}
	file, err := session.FileOf(it)
	if err != nil {
		return nil, err
	}
	d, err := call.Session.OpenImplicitly(ctx, file)
	if err != nil {
		return nil, err
	}
	return programScope(ctx, call, d)
}

// pinned returns the same choice in a form that holds whatever is opened meanwhile.
func (in targetInput) pinned(call *tool.Call) targetInput {
	if in.Path == "" {
		in.Document = call.Target.Handle()
	}
	return in
}
