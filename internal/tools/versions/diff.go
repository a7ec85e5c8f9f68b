// Package versions holds the tools that say what changed in the code between two builds.
package versions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/base/textdiff"
	"rea/internal/evidence"
	"rea/internal/tool"
	"rea/internal/tool/excerpt"
)

// Tools are this package's tools.
var Tools tool.Set

const (
	diffTool = "diff_versions"
	// envelopeBytes is the room that a budget leaves for the record around a result.
	envelopeBytes = 2000
	// leastDiff is the room below which a diff would say nothing.
	leastDiff = 700

	unchanged, changed, unknown     = "unchanged", "changed", "unknown"
	added, removed, moved, doubtful = "added", "removed", "moved", "unresolved"
)

type diffInput struct {
	Old       string `json:"old" format:"path" help:"The older file, package or directory."`
	New       string `json:"new" format:"path" help:"The newer one."`
	Filter    string `json:"filter,omitzero" help:"Only changes whose function name, address or path holds this text."`
	Provider  string `json:"provider_id,omitzero" help:"The engine to use; by default auto."`
	MaxTokens int    `json:"max_tokens" default:"8000" setting:"reply.max_tokens" min:"1000" help:"The size of the reply."`
	Offset    int    `json:"offset" default:"0" min:"0" help:"How many changes to skip."`
	Limit     int    `json:"limit,omitzero" min:"1" help:"The most changes to give in full; by default all that fit."`
	Sides     bool   `json:"side_by_side,omitzero" help:"Give both texts whole, with the edits between them, for each diff that fits that way."`
}

// A heading names a change.
type heading struct {
	Status   string `json:"status"`
	Path     string `json:"path,omitzero"` // within the package
	OldPath  string `json:"old_path,omitzero"`
	Function string `json:"function,omitzero"`
	OldName  string `json:"old_function,omitzero"`
	Data     string `json:"data,omitzero"` // a table, a variable or a declaration, instead of a function
	Old      string `json:"old_address,omitzero"`
	New      string `json:"new_address,omitzero"`
}

// A change is one function, some data, one declaration, or one file that has no functions.
type change struct {
	heading
	Basis      string     `json:"basis,omitzero"`
	Confidence float64    `json:"confidence,omitzero"`
	Strings    *delta     `json:"strings,omitzero"`
	Imports    *delta     `json:"imports,omitzero"`
	Calls      *delta     `json:"calls,omitzero"`
	Note       string     `json:"note,omitzero"`
	Diff       string     `json:"diff,omitzero"`
	Sides      *alignment `json:"sides,omitzero"` // instead of Diff
	// Folded counts the lines of the diff that did not fit, and Expand is the call that shows more.
	Folded int        `json:"folded_lines,omitzero"`
	Expand *tool.Next `json:"expand,omitzero"`

	weight float64
	// render makes the diff, which is put off because few changes are shown.
	render func(ctx context.Context) (*alignment, error)
}

// A tally counts files or functions by what became of them.
type tally struct {
	Unchanged  int `json:"unchanged"`
	Changed    int `json:"changed"`
	Added      int `json:"added"`
	Removed    int `json:"removed"`
	Moved      int `json:"moved,omitzero"`
	Unresolved int `json:"unresolved,omitzero"`
}

// A comparison is all that differs, before any budget.
type comparison struct {
	Status    string    `json:"status"`
	OldSHA256 string    `json:"old_sha256,omitzero"`
	NewSHA256 string    `json:"new_sha256,omitzero"`
	Files     tally     `json:"files"`
	Functions tally     `json:"functions"`
	Changes   []*change `json:"changes"`
}

type versionDiff struct {
	comparison
	Total    int        `json:"total_changes"`
	Offset   int        `json:"offset"`
	More     []heading  `json:"more,omitzero"` // the changes after those shown
	Next     *tool.Next `json:"next,omitzero"`
	ParentID string     `json:"parent_evidence_id"`
	caveats  []string
}

var _ = tool.Declare(&Tools, tool.Spec[diffInput, *versionDiff]{
	Info: tool.Info{
		Name: diffTool, Family: tool.Enhanced, Confidence: evidence.Inferred,
		Description: "Say what changed between two files, packages or directories, down to the code of each function, its data and its declarations. " +
			"Functions are paired without needing names, and moved code or renamed minified identifiers are no change. " +
			"changes holds the most telling first, each with a unified diff and the strings, imports and calls that came or went.",
		Parts:   []tool.Part{{Kind: "page", Collection: "changes", Path: "changes", Filters: map[string]string{"statuses": "status"}}},
		Command: tool.Command{Short: []string{"diff"}, Operands: []string{"old", "new"}},
	},
	Run:  diffVersions,
	Text: printDiff,
})

func diffVersions(ctx context.Context, call *tool.Call, in diffInput) (*versionDiff, error) {
	d := &differ{call: call, provider: in.Provider}
	defer d.release()
	if err := d.paths(ctx, in.Old, in.New); err != nil {
		return nil, err
	}
	slices.SortStableFunc(d.Changes, func(a, b *change) int { return cmp.Compare(b.weight, a.weight) })
	certain := func(c *change) bool { return c.Status != unknown }
	switch {
	case d.OldSHA256 != d.NewSHA256 || slices.ContainsFunc(d.Changes, certain):
		d.Status = changed
	case d.incomplete || len(d.Changes) > 0:
		d.Status = unknown
	default:
		d.Status = unchanged
	}
	parent, err := call.Retain(struct {
		Old string `json:"old"`
		New string `json:"new"`
	}{in.Old, in.New}, d.comparison)
	if err != nil {
		return nil, err
	}
	wanted := slices.DeleteFunc(d.Changes, func(c *change) bool { return !c.holds(in.Filter) })
	reply := &versionDiff{comparison: d.comparison, Total: len(wanted), Offset: in.Offset, ParentID: parent, caveats: call.Record.Limitations}
	reply.Changes = nil
	return reply, reply.fill(ctx, wanted[min(in.Offset, len(wanted)):], in)
}

func (h heading) holds(text string) bool {
	return strings.Contains(strings.Join([]string{h.Path, h.OldPath, h.Function, h.OldName, h.Data, h.Old, h.New, h.key()}, "\n"), text)
}

// key is a filter that selects this change.
func (h heading) key() string { return h.Path + "@" + h.Old + "/" + h.New + "/" + h.Data + "@" }

// fill gives most of the budget to the first changes in full, and the rest to naming those that follow.
func (r *versionDiff) fill(ctx context.Context, changes []*change, in diffInput) error {
	room := in.MaxTokens*tool.BytesPerToken - envelopeBytes - 3*tool.Size(in) - tool.Size(r.caveats)
	forNames := 0
	for _, c := range changes[min(1, len(changes)):] {
		if forNames += tool.Size(c.heading); forNames > room/3 {
			forNames = room / 3
			break
		}
	}
	room -= forNames
	// No one change may crowd out the next few.
	share := max(room/min(max(len(changes), 1), 5), leastDiff)
	for len(changes) > 0 && (in.Limit == 0 || len(r.Changes) < in.Limit) && (len(r.Changes) == 0 || room > tool.Size(changes[0])+leastDiff) {
		c := *changes[0]
		if c.render != nil {
			sides, err := c.render(ctx)
			switch left := min(share, room) - tool.Size(c); {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				c.Note = "there is no diff: " + fault.From(err).Message
			case in.Sides && tool.Size(sides) <= left:
				c.Sides = sides
			default:
				c.fold(sides.unified(), left, in)
			}
		}
		r.Changes, changes, room = append(r.Changes, &c), changes[1:], room-tool.Size(c)
	}
	if len(changes) > 0 {
		in.Offset += len(r.Changes)
		r.Next = tool.NextCall(diffTool, in)
	}
	for _, c := range changes {
		if forNames -= tool.Size(c.heading); forNames+room < 0 {
			break
		}
		r.More = append(r.More, c.heading)
	}
	return nil
}

// fold keeps as much of a diff as fits in room.
func (c *change) fold(diff string, room int, in diffInput) {
	const longestLine = 400
	lines := textdiff.Lines(diff)
	textdiff.Focus(lines, longestLine)
	for i := range lines {
		lines[i] = term.Clip(lines[i], longestLine)
	}
	if c.Diff = strings.Join(lines, "\n"); excerpt.Cost(c.Diff) <= room {
		return
	}
	in.Filter, in.Offset = c.key(), 0
	in.MaxTokens = max(in.MaxTokens, (excerpt.Cost(c.Diff)+tool.Size(c.heading)+8*envelopeBytes)/tool.BytesPerToken)
	c.Diff, c.Expand = "", tool.NextCall(diffTool, in)
	shown := excerpt.Head(lines, max(room-tool.Size(c.Expand), leastDiff))
	c.Diff, c.Folded = strings.Join(lines[:shown], "\n"), len(lines)-shown
}
