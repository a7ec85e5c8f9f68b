package program

import (
	"slices"
)

// resolveLabels takes the jumps that nothing else explains for `goto *label`, if the function has code
// that only the address of a label leads to. It reports whether the graph must be built again.
func (e *explorer) resolveLabels() bool {
	mayGoToLabel := func(s site) bool { return s.inFrame && s.slot == 0 && e.runs[s.run].isUntabled() }
	if e.c.end == 0 || e.c.goCode || e.b.cutShort || !slices.ContainsFunc(e.sites, mayGoToLabel) {
		return false
	}
	labels := e.labels()
	isUnreached := func(label uint64) bool { return !e.visited.has(label) }
	hasLabels := slices.ContainsFunc(e.sites, func(s site) bool { return e.runs[s.run].goesToLabel() })
	if !hasLabels && !slices.ContainsFunc(labels, isUnreached) {
		return false
	}
	table, changed := &JumpTable{Targets: labels}, false
	for _, s := range e.sites {
		r := &e.runs[s.run]
		if mayGoToLabel(s) && (r.table == nil || len(r.table.Targets) < len(labels)) {
			r.exit, r.table = Switches, table
			changed = true
		}
	}
	if changed {
		for _, label := range labels {
			e.work = append(e.work, e.ownPlace(label))
		}
	}
	return changed
}

func (r *run) goesToLabel() bool { return r.table != nil && r.table.OfLabels() }

func (r *run) isUntabled() bool { return r.table == nil || r.table.OfLabels() }

// labels returns the instructions inside the function that it or some data points to, in order.
func (e *explorer) labels() []uint64 {
	refs := slices.Clone(e.refs)
	if e.tracking {
		e.tracker.findReferences(&e.graph.flow, nil, &refs)
	}
	var labels []uint64
	for _, r := range refs {
		if r.Kind == TakesAddr && e.withinExtent(r.To) {
			labels = append(labels, r.To)
		}
	}
	for at := e.taken.next(e.c.entry+1, e.c.end, true); at < e.c.end; at = e.taken.next(at+1, e.c.end, true) {
		labels = append(labels, at)
	}
	slices.Sort(labels)
	return slices.DeleteFunc(slices.Compact(labels), func(at uint64) bool {
		// AArch64 code adds a table's entry to the address that follows its jump.
		isBase := slices.ContainsFunc(e.runs, func(r run) bool { return r.end == at && !r.isUntabled() })
		return isBase || e.entries.has(at) || e.holdsData(at) || !e.sweep(e.c.entry, e.c.end).startsInstruction(at)
	})
}

// hasFrame reports whether any block ends with the stack deeper than on entry, after a walk.
func (t *tracker) hasFrame() bool {
	for i := range t.exits {
		if depth, known := t.depth(int32(i)); known && depth < 0 {
			return true
		}
	}
	return false
}
