package program

import (
	"cmp"
	"context"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/arch/cpus"
)

// AnalyzePart discovers only the functions that some pointers lead to, and what those call, so many calls deep.
// A jump to another function does not count as a call. The program has no function where discovery stopped,
// and its references are incomplete.
func AnalyzePart(ctx context.Context, img *image.Image, roots []uint64, depth int) (*Program, error) {
	cpu, err := cpus.Of(img)
	if err != nil {
		return nil, err
	}
	d := newDiscovery(ctx, newProgram(img, cpu, abi.Of(img)))
	defer d.abandon(nil)
	d.wanted = map[uint64]bool{}
	d.seed()
	for _, root := range roots {
		entry := d.Code.Dereference(root)
		d.propose(entry, certain)
		d.want(entry.PC)
	}
	d.settleWanted()
	for range depth {
		d.wantTargets(Calls)
		d.settleWanted()
	}
	d.review(d.trimTables, d.foldParts, func() bool { return d.wantTargets(Jumps) })
	if d.ctx.Err() == nil {
		d.publish()
	}
	if err := cmp.Or(ctx.Err(), context.Cause(d.ctx)); err != nil {
		return nil, err
	}
	return d.Program, nil
}

// isWanted reports whether c is to be explored. Stubs always are, since they cost little and say what a call reaches.
func (d *discovery) isWanted(c *candidate) bool {
	return d.wanted == nil || d.wanted[c.entry] || d.code.at(c.entry).stubs
}

// want has the candidate at entry explored, and reports whether that is news.
func (d *discovery) want(entry uint64) bool {
	c := d.candidates[entry]
	if c == nil || d.wanted[entry] {
		return false
	}
	d.wanted[entry] = true
	d.enqueue(c)
	return true
}

// wantTargets adds what the wanted functions reach in one way, and reports whether there was any.
func (d *discovery) wantTargets(kind RefKind) (added bool) {
	var targets []uint64
	for _, c := range d.all {
		if !d.wanted[c.entry] {
			continue
		}
		for _, r := range c.refs {
			if r.Kind == kind && !c.isDetached(r.From) {
				targets = append(targets, r.To)
			}
		}
	}
	for _, target := range targets {
		added = d.want(target) || added
	}
	return added
}

// settleWanted explores the wanted functions, and all that they jump to.
func (d *discovery) settleWanted() {
	for range maxReviews {
		d.settle()
		if d.stopped() || !d.wantTargets(Jumps) {
			return
		}
	}
}
