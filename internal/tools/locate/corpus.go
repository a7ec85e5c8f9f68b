// Package locate holds the tools that search all the code of a program or a package. study/locate does the ranking.
package locate

import (
	"context"

	"rea/internal/format/artifact/container"
	"rea/internal/session"
	"rea/internal/study/locate"
	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

// A corpus is a target that is searched. One from a container is only borrowed until a reply points into it.
type corpus struct {
	locate.Program
	target *session.Target
	// lender is the session that a borrowed target came from, or nil.
	lender *session.Session
}

// identity changes whenever the code would.
func (c *corpus) identity() string {
	return c.target.SHA256 + c.target.Profile.Digest + c.target.NotesDigest
}

// expand returns the call that shows all of a unit's source, and opens the target so that the call can name it.
func (c *corpus) expand(u locate.Unit, maxTokens int) *tool.Next {
	if c.lender != nil {
		c.lender.Keep(c.target)
	}
	return tool.PseudocodeCall(c.target.Handle(), u.Location, maxTokens)
}

// programScope searches one open target, which becomes the current one.
func programScope(ctx context.Context, call *tool.Call, d *session.Document) (*scope, error) {
	if err := call.Use(ctx, d, locate.Needs); err != nil {
		return nil, err
	}
	call.Session.MakeCurrent(d)
	return &scope{corpora: []*corpus{{Program: locate.NewProgram(&call.Target.Program), target: call.Target}}}, nil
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
