package match

import (
	"context"

	"rea/internal/analysis"
	"rea/internal/base/fault"
)

// An Input is a program to match, with what an error calls it.
type Input struct {
	*analysis.Program
	Path, Provider string
}

// Programs reads two programs and pairs their functions.
func Programs(ctx context.Context, older, newer Input) (*Result, error) {
	var builds []*Build
	for _, in := range []Input{older, newer} {
		if !in.Can(Needs) {
			return nil, fault.New(fault.CapabilityUnavailable, "provider %s cannot read the functions of %s",
				in.Provider, in.Path)
		}
		build, err := Read(ctx, in.Program)
		if err != nil {
			return nil, err
		}
		builds = append(builds, build)
	}
	if a, b := older.Header(), newer.Header(); a.Language != b.Language {
		return nil, fault.New(fault.InvalidRequest,
			"%s (%s) and %s (%s) hold different kinds of code", older.Path, a.Format, newer.Path, b.Format).
			Try("Give two versions of one program.")
	}
	return Builds(ctx, builds[0], builds[1])
}
