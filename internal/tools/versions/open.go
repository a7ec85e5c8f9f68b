package versions

import (
	"context"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/session"
	"rea/internal/study/diff"
	"rea/internal/tool"
)

// compare reads both paths and compares them. The newer one becomes the call's subject, unless it is a directory.
func (in diffInput) compare(ctx context.Context, call *tool.Call, open diff.Opener) (*diff.Comparison, error) {
	limits := container.Limits{}.Until(ctx.Done())
	older, err := artifact.Resolve(in.Old, limits)
	if err != nil {
		return nil, err
	}
	newer, err := artifact.Resolve(in.New, limits)
	if err != nil {
		return nil, err
	}
	if older.HoldsMembers() != newer.HoldsMembers() {
		return nil, fault.Argument("new",
			"one of %s and %s is a package or a directory, and the other a single file", in.Old, in.New).
			Try("Name the file inside it, as in package%spath.", artifact.Separator)
	}
	if older.HoldsMembers() {
		c, err := diff.Packages(ctx, open, older, newer)
		if err == nil && c.NewSHA256 != "" {
			call.About(newer.Path, c.NewSHA256, c.Format)
		}
		return c, err
	}
	a, err := session.FileOf(older)
	if err != nil {
		return nil, err
	}
	b, err := session.FileOf(newer)
	if err != nil {
		return nil, err
	}
	c, err := diff.Files(ctx, open, (*diff.File)(a), (*diff.File)(b))
	if err == nil {
		call.About(b.Path, b.SHA256, c.Format)
	}
	return c, err
}

// A lender borrows the targets of one comparison from a session.
type lender struct {
	call     *tool.Call
	provider string
	borrowed []*session.Target
}

// open is a diff.Opener.
func (l *lender) open(ctx context.Context, file *diff.File) (*diff.Version, error) {
	target, err := l.call.Session.BorrowFrom(ctx, (*session.File)(file), l.provider)
	if err != nil {
		return nil, err
	}
	l.borrowed = append(l.borrowed, target)
	if err := l.call.Analysed(ctx, target); err != nil {
		return nil, err
	}
	annotated, err := target.Current()
	if err != nil {
		return nil, err
	}
	plain, err := annotated.With(&analysis.Annotations{})
	if err != nil {
		return nil, err
	}
	return &diff.Version{
		File: file, Provider: target.Profile.Provider.ID,
		Plain: &plain.Program, Annotated: &annotated.Program, Notes: annotated.Notes,
	}, nil
}

// release ends the engines that were started for the comparison.
func (l *lender) release() {
	for _, target := range l.borrowed {
		_ = l.call.Session.Return(target)
	}
}
