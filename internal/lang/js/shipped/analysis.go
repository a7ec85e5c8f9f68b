package shipped

import (
	"context"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/lang/js/app"
)

// Operation is that of the records whose result is an Analysis.
const Operation = "analyze_javascript_application"

// An Analysis is an application's files and what was found in them.
type Analysis struct {
	Input
	app.Report
}

// Load parses the files of the input.
func (in Input) Load(ctx context.Context, files []app.File) (*app.Application, error) {
	code, err := app.Load(ctx, files)
	if err != nil {
		return nil, err
	}
	code.Unread = in.unread
	if len(code.Scripts) > 0 {
		return code, nil
	}
	cause := in.Path + " holds no script or page that can be read. " + strings.Join(code.UnreadSummary(), " ")
	return nil, fault.New(fault.UnsupportedTarget, "%s", strings.TrimSuffix(strings.TrimSpace(cause), ".")).
		Try("See what it holds with inspect_artifact, and check source_paths.")
}

// Analyse surveys the code that Load gave.
func (in Input) Analyse(ctx context.Context, code *app.Application) (*Analysis, error) {
	if err := code.Survey(ctx); err != nil {
		return nil, err
	}
	a := &Analysis{in, code.Report}
	a.Statistics.NestedASARs = in.asars
	a.Limitations = append(in.Problems, a.Limitations...)
	return a, nil
}
