// Package backtrace finds the frames of a crash in a program: the address that a line of text means, and the code there.
package backtrace

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/live/crash"
)

// debuggerBases are where GDB, which turns off randomisation, loads a position-independent program.
var debuggerBases = map[string]analysis.Address{"x86_64": 0x555555554000, "x86": 0x56555000, "arm64": 0xaaaaaaaa0000}

// A Placed frame is an address of a program.
type Placed struct {
	At analysis.Address
	// Exact is false if only the function is known, and At is then its entry.
	Exact bool
}

// Place finds a frame of a pasted backtrace in a program. loaded, if not nil, is where that was loaded.
func Place(ctx context.Context, program *analysis.Program, m crash.Mention, loaded *analysis.Address) (Placed, bool) {
	var named *analysis.Address
	if entries, _ := program.Named(ctx, m.Symbol); m.Symbol != "" && len(entries) == 1 {
		named = &entries[0]
	}
	for _, at := range readings(ctx, program, m, named, loaded) {
		inside := at
		if m.Returns {
			inside-- // a call may be its function's last instruction
		}
		if p, _ := program.Containing(ctx, inside); p != nil && (named == nil || p.Entry == *named) {
			return Placed{at, true}, true
		}
	}
	if named != nil {
		return Placed{At: *named}, true
	}
	return Placed{}, false
}

// readings lists what a frame may mean, the surest first. named is the entry of the function that it names, or nil.
func readings(
	ctx context.Context, program *analysis.Program, m crash.Mention, named, loaded *analysis.Address,
) (all []analysis.Address) {
	const inPage = 0xfff
	header := program.Header()
	switch offset := (*analysis.Address)(m.Offset); {
	case offset != nil && named != nil: // main+0x1a
		all = append(all, *named+*offset)
	case offset != nil && m.Symbol == "": // prog+0x11a9
		all = append(all, header.Base+*offset, *offset)
	case m.Base != nil && m.Address != nil:
		// The kernel gives the start of the mapping that holds the code.
		segments, _ := program.Segments(ctx)
		if i := slices.IndexFunc(segments, func(s analysis.Region) bool { return s.Executable }); i >= 0 {
			all = append(all, segments[i].Start&^inPage+analysis.Address(*m.Address-*m.Base))
		}
	}
	if m.Address == nil {
		return all
	}
	pc := analysis.Address(*m.Address)
	if loaded != nil {
		all = append(all, pc-*loaded+header.Base)
	} else {
		all = append(all, pc, pc-debuggerBases[header.Architecture])
	}
	if named != nil {
		// Loading moves code by whole pages, which leaves one place in the function's first 4 KiB.
		all = append(all, *named+(pc-*named)&inPage)
	}
	return all
}
