// Package landing plans how a function's exceptions are shown, from the Itanium ABI's tables.
//
// The unwinder enters a landing pad with the exception and a selector in two registers. The pad runs
// destructors, tests the selector, and then either calls __cxa_begin_catch or passes the exception on.
// An explicit plan shows all of that. A folded one leads from each call straight to the handlers, which
// become catch blocks that begin and end the handling themselves, as they did in the source.
package landing

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/program"
	"rea/internal/native/proto"
)

// A Plan says where each call's exceptions go. A nil Plan says that they all leave the function.
type Plan struct {
	// Folded says that each Edge has a Route.
	Folded bool
	// Exact says that nothing may be left out, and LeavesOutCleanups that something is.
	Exact, LeavesOutCleanups bool
	// Ends holds the addresses of the calls that end a catch, in a folded plan.
	Ends []uint64
	// Funclets is set in a plan for MSVC's tables.
	Funclets *Funclets
	edges    map[uint64][]*Edge // by the address of a call
}

// An Edge is one way in which an exception comes back into the function. Calls may share one.
type Edge struct {
	image.Clause
	Pad   int32 // a block
	Scope int32 // in place of that, an index among MSVC's scopes
	// Pushed is how many bytes of arguments the unwinder removes.
	Pushed int64
	Route  *Route // nil if none leads to a call that begins a catch
}

// EdgesOf returns those of the call at pc, in the order that they are tried.
func (p *Plan) EdgesOf(pc uint64) []*Edge {
	if p == nil {
		return nil
	}
	return p.edges[pc]
}

// HasEdges reports whether any exception is shown coming back.
func (p *Plan) HasEdges() bool { return p != nil && len(p.edges) > 0 }

// Shows says, for each of fn's blocks, whether the plan leads to it.
func (p *Plan) Shows(fn program.Function) []bool {
	if p.HasFunclets() {
		return p.Funclets.shown
	}
	shown := make([]bool, fn.NumBlocks())
	for work := []int32{0}; len(work) > 0; work = work[1:] {
		if shown[work[0]] {
			continue
		}
		shown[work[0]] = true
		b := fn.Block(int(work[0]))
		work = append(work, b.Succs()...)
		for _, l := range b.Landings() {
			for _, e := range p.EdgesOf(l.Call) {
				if p.Folded {
					work = append(work, e.Route.last)
				} else {
					work = append(work, e.Pad)
				}
			}
		}
	}
	return shown
}

// A Sites describes the calls of a function.
type Sites interface {
	SiteAt(fn program.Function, pc uint64, tail bool) proto.Site
}

// mostFoldedBytes bounds the code on the routes of a folded plan, each of which is lifted for each of its calls.
const mostFoldedBytes = 1 << 18

// Plans returns the ways to show fn's exceptions, the most readable first. The last always works.
func Plans(p *program.Program, fn program.Function, sites Sites, exact bool) []*Plan {
	if len(fn.Landings()) == 0 {
		return scopePlans(p, fn, sites, exact)
	}
	pl := planner{program: p, fn: fn, sites: sites, exact: exact, known: map[edgeKey]*plannedEdge{}}
	pl.catches = slices.ContainsFunc(fn.Landings(), func(l program.Landing) bool {
		site, _ := p.Image.CallSiteOf(l.ReturnAddress)
		return p.Image.KindOf(site) == image.Catch
	})
	explicit := &Plan{Exact: exact, edges: map[uint64][]*Edge{}}
	folded := &Plan{Exact: exact, Folded: true, edges: map[uint64][]*Edge{}}
	folds, routeBytes := true, uint64(0)
	for _, l := range fn.Landings() {
		site := sites.SiteAt(fn, l.Call, false)
		if !explicit.MayThrow(site) {
			continue
		}
		for _, e := range pl.edgesAt(l) {
			if exact || !e.cleansUp {
				explicit.edges[l.Call] = append(explicit.edges[l.Call], e.Edge)
			}
			explicit.LeavesOutCleanups = explicit.LeavesOutCleanups || !exact && e.cleansUp
			if RoleOf(site) == Ends {
				// What leaves the end of a catch block is caught by the try blocks around it, which a folded plan may not keep.
				folds = folds && e.cleansUp
				continue
			}
			folded.LeavesOutCleanups = folded.LeavesOutCleanups || !exact && !e.onlyEnds
			folds = folds && (e.Route != nil || e.cleansUp) && !e.resists && (!exact || e.onlyEnds)
			if e.Route != nil {
				folded.edges[l.Call] = append(folded.edges[l.Call], e.Edge)
				routeBytes += e.Route.size()
			}
		}
	}
	if folds && folded.HasEdges() && routeBytes <= mostFoldedBytes {
		folded.Ends = pl.findEnds()
		return []*Plan{folded, explicit}
	}
	return []*Plan{explicit}
}

type planner struct {
	program *program.Program
	fn      program.Function
	sites   Sites
	exact   bool
	catches bool // some clause is no clean-up
	known   map[edgeKey]*plannedEdge
}

type edgeKey struct {
	clause image.Clause
	pad    int32
	pushed int64
}

type plannedEdge struct {
	*Edge
	cleansUp bool // it never stops the exception, unless by ending the program
	finding
}

func (pl *planner) edgesAt(l program.Landing) (edges []*plannedEdge) {
	img := pl.program.Image
	site, _ := img.CallSiteOf(l.ReturnAddress)
	for _, clause := range img.Clauses(site) {
		key := edgeKey{clause, l.Pad, img.PushedFor(l.ReturnAddress)}
		if pl.known[key] == nil {
			pl.known[key] = pl.plan(&Edge{Clause: clause, Pad: key.pad, Pushed: key.pushed})
		}
		edges = append(edges, pl.known[key])
	}
	return edges
}

func (pl *planner) plan(e *Edge) *plannedEdge {
	// Most functions have nothing but clean-ups, and there is no need to look at those in order to leave them out.
	if e.Selector <= 0 && !pl.exact && !pl.catches {
		return &plannedEdge{Edge: e, cleansUp: true}
	}
	found := pl.explore(e)
	e.Route = found.route
	// clang and Rust catch everything in a function that must not throw, only to end the program.
	// Where __cxa_begin_catch has no name, a handler that does more than one call may be a real one.
	onlyTerminates := e.TakesAll() && !found.returns && (found.calls <= 1 || namesBegin(pl.program.Image))
	cleansUp := e.Route == nil && (e.Selector <= 0 || onlyTerminates)
	return &plannedEdge{Edge: e, cleansUp: cleansUp, finding: found}
}

func (pl *planner) findEnds() (calls []uint64) {
	for i, isOrdinary := range pl.fn.OrdinaryBlocks() {
		for w := pl.fn.Block(i).Walk(); !isOrdinary && w.Decode(); {
			if w.Inst.Flow != arch.Next && RoleOf(pl.sites.SiteAt(pl.fn, w.PC, !w.Inst.IsCall())) == Ends {
				calls = append(calls, w.PC)
			}
		}
	}
	slices.Sort(calls)
	return calls
}

func namesBegin(img *image.Image) bool {
	return slices.ContainsFunc(img.Imports, func(i image.Import) bool { return roleOfName(i.Name) == Begins })
}
