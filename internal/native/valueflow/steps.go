package valueflow

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
)

// maxOperations is how many an edge lists.
const maxOperations = 8

// A path is a value, and the arithmetic between it and the node being followed.
type path struct {
	value      *ssa.Value
	operations []string
}

func (p path) through(op, to *ssa.Value) path {
	switch name := operation(op); {
	case name == "" || len(p.operations) > maxOperations:
		return path{to, p.operations}
	case len(p.operations) == maxOperations:
		return path{to, append(slices.Clip(p.operations), "...")}
	default:
		return path{to, append(slices.Clip(p.operations), name)}
	}
}

func (p path) link() Link {
	if len(p.operations) > 0 {
		return Computed
	}
	return Copied
}

// origins steps to all that v's value can come from.
func (t *tracer) origins(v visit) {
	f := v.in
	switch v.kind {
	case Parameter:
		t.leave(v, func(caller *function, call *ssa.Value) []point {
			if v.index >= len(call.Call.Params) || call.Call.Params[v.index].Unused {
				return nil
			}
			return []point{{kind: Argument, in: caller, value: call, index: v.index}}
		})
	case Return:
		var returned []*ssa.Value
		for _, b := range f.Blocks {
			if b.Kind == ssa.Return {
				returned = append(returned, b.Control[v.index])
			}
		}
		t.operands(v, false, returned...)
	case Argument:
		t.operands(v, false, v.value.Args[1+v.index])
	case Store:
		t.operands(v, false, v.value.Args[1])
	case Result:
		t.resultOrigins(v)
	case Load:
		t.throughMemory(v)
	case Address:
		if v.value.Op == ssa.Local {
			t.gap(v, "what the local holds is not followed from its address")
		}
	case Machine:
		t.gap(v, "where this gets its value is not followed")
	}
}

func (t *tracer) resultOrigins(v visit) {
	call, register := v.callOf()
	if callee, inside := t.enter(v, call); callee != nil {
		i := slices.IndexFunc(callee.Results, func(s proto.Scalar) bool { return s.Reg() == register })
		if i < 0 {
			t.gap(v, "%s does not seem to return it", callee.name())
			return
		}
		t.step(v, inside.at(point{kind: Return, in: callee, index: i}), Passed, nil)
	} else if call.Call.Import != nil {
		for i := range call.Call.Params {
			t.step(v, v.at(point{kind: Argument, in: v.in, value: call, index: i}), Library, nil)
		}
	}
}

// operands walks back from values through arithmetic. They are addresses if pointers is set.
func (t *tracer) operands(v visit, pointers bool, values ...*ssa.Value) {
	var work []path
	for _, x := range values {
		work = append(work, path{value: x})
	}
	for seen := map[*ssa.Value]bool{}; len(work) > 0; work = work[1:] {
		p := work[0]
		x := p.value
		if seen[x] {
			continue
		}
		seen[x] = true
		if !isArithmetic(x) {
			to := v.at(v.in.source(x))
			link := p.link()
			operations := slices.Clone(p.operations)
			slices.Reverse(operations)
			if pointers {
				link, to.pointer = Pointer, true
			}
			t.step(v, to, link, operations)
			continue
		}
		for i, a := range x.Args {
			// A constant operand is part of its operation's name, and a condition only chooses.
			if chooses := x.Op == ssa.Phi || x.Op == ir.Select; (chooses || !a.IsConst()) && (x.Op != ir.Select || i > 0) {
				work = append(work, p.through(x, a))
			}
		}
	}
}

// destinations steps to all that v's value can go to.
func (t *tracer) destinations(v visit) {
	switch v.kind {
	case Parameter:
		t.uses(v, v.in.Param(v.index))
	case Constant, Address, Load, Result:
		t.uses(v, v.value)
	case Return:
		t.leave(v, func(caller *function, call *ssa.Value) []point {
			return slices.DeleteFunc(caller.results(call), func(p point) bool {
				_, register := p.callOf()
				return register != v.in.Results[v.index].Reg()
			})
		})
	case Argument:
		t.argumentDestinations(v)
	case Store:
		t.throughMemory(v)
	case Machine:
		t.gap(v, "what this does with the value is not followed")
	}
}

func (t *tracer) argumentDestinations(v visit) {
	switch callee, inside := t.enter(v, v.value); {
	case callee != nil && v.index < len(callee.Params):
		t.step(v, inside.at(point{kind: Parameter, in: callee, index: v.index}), Passed, nil)
	case callee != nil:
		t.gap(v, "it is an unnamed argument of %s", callee.name())
	case v.value.Call.Import != nil:
		for _, result := range v.in.results(v.value) {
			t.step(v, v.at(result), Library, nil)
		}
	}
}

// uses walks on from a value through arithmetic.
func (t *tracer) uses(v visit, start *ssa.Value) {
	f, seen := v.in, map[*ssa.Value]bool{start: true}
	for work := []path{{value: start}}; len(work) > 0; work = work[1:] {
		p := work[0]
		reach := func(link Link, to point) {
			to.in = f
			t.step(v, v.at(to), link, p.operations)
		}
		for _, b := range f.tests[p.value] {
			for i, x := range b.Control {
				if x == p.value && b.Kind == ssa.Return {
					reach(p.link(), point{kind: Return, index: i})
				} else if x == p.value {
					reach(p.link(), point{kind: Branch, block: b})
				}
			}
		}
		for _, u := range f.usersOf(p.value) {
			for i, a := range u.Args {
				switch {
				case a != p.value:
				case u.Op == ir.Select && i == 0:
					reach(p.link(), point{kind: Branch, value: u})
				case isArithmetic(u) && !seen[u]:
					seen[u], work = true, append(work, p.through(u, u))
				case isArithmetic(u):
				case u.Op == ir.Call && i > 0:
					reach(p.link(), point{kind: Argument, value: u, index: i - 1})
				case u.Op == ir.Call:
					t.gap(v, "it is called at %#x", u.PC)
				case u.Op == ir.Load:
					reach(Pointer, point{kind: Load, value: u})
				case u.Op == ir.Store && i == 0:
					reach(Pointer, point{kind: Write, value: u})
				case u.Op == ir.Store:
					reach(p.link(), point{kind: Store, value: u})
				default:
					reach(p.link(), point{kind: Machine, value: u})
				}
			}
		}
	}
}

// enter goes into the function that a call names, or notes why it cannot.
func (t *tracer) enter(v visit, call *ssa.Value) (*function, visit) {
	switch c := call.Call; {
	case c.Import != nil:
		t.gap(v, "%s is imported, so its code is not in this file", c.Import.Name)
	case !c.Callee.Exists():
		t.gap(v, "the target of the call is not known")
	default:
		key := frame{v.in, call, v.frame}
		if t.frames[key] == nil {
			t.frames[key] = &key
		}
		return t.open(v, c.Callee), visit{backward: v.backward, frame: t.frames[key], depth: v.depth + 1, pointer: v.pointer}
	}
	return nil, v
}

// leave goes back to the call that was entered or, without one, to every call of v's function.
func (t *tracer) leave(v visit, at func(caller *function, call *ssa.Value) []point) {
	if v.frame != nil {
		for _, p := range at(v.frame.in, v.frame.call) {
			t.step(v, visit{p, v.backward, v.frame.outer, v.depth - 1, v.pointer}, Passed, nil)
		}
		return
	}
	if v.pointer {
		t.gap(v, "the callers that pass this pointer are not followed")
		return
	}
	fn := v.in.Source
	callers := t.callers(fn)
	for _, other := range callers {
		caller := t.open(v, other)
		if caller == nil {
			continue
		}
		for _, call := range caller.calls {
			if call.Call.Callee != fn {
				continue
			}
			for _, p := range at(caller, call) {
				t.step(v, visit{point: p, backward: v.backward, depth: v.depth + 1}, Passed, nil)
			}
		}
	}
	switch {
	case fn.AddressTaken():
		t.gap(v, "%s may also be called through a pointer", v.in.name())
	case fn.Exported():
		t.gap(v, "%s is exported, so other files may call it", v.in.name())
	case len(callers) == 0:
		t.gap(v, "no call of %s was found", v.in.name())
	}
}

// callers looks through thunks, as the calls in SSA form do.
func (t *tracer) callers(fn program.Function) []program.Function {
	p := t.decompiler.Program
	found := slices.Clone(p.Callers(fn))
	for i := 0; i < len(found); i++ {
		if !found[i].Thunk().Exists() {
			continue
		}
		for _, caller := range p.Callers(found[i]) {
			if !slices.Contains(found, caller) {
				found = append(found, caller)
			}
		}
	}
	return found
}

// throughMemory joins a load to the stores of the same place, or the reverse, whatever their order.
func (t *tracer) throughMemory(v visit) {
	join := func(f *function, to visit) {
		kind, accesses := Load, f.loads
		if v.backward {
			kind, accesses = Store, f.stores
		}
		for _, other := range accesses {
			if overlap(v.value, other) {
				t.step(v, to.at(point{kind: kind, in: f, value: other}), Memory, nil)
			}
		}
	}
	address := v.value.Args[0]
	switch address.Op {
	case ssa.Local:
		join(v.in, v)
		for _, p := range v.in.sharing(address) {
			t.gap(v, "%s at %#x points to this local, and is not followed", p.describe(), p.value.PC)
		}
	case ir.Addr:
		// A global outlives the call, so its users are not bound to the chain of calls that led here.
		join(v.in, visit{backward: v.backward, depth: v.depth})
		for _, fn := range t.accessors(v, address.Imm) {
			if f := t.open(v, fn); f != nil {
				join(f, visit{backward: v.backward, depth: v.depth + 1})
			}
		}
		t.gap(v, "the global's first value, and uses of it through pointers, are not followed")
	default:
		join(v.in, v)
		if v.backward {
			t.operands(v, true, address)
		}
		t.gap(v, "other uses of the memory behind this pointer are not followed")
	}
}

// accessors returns the other functions that name the global which v loads or stores.
func (t *tracer) accessors(v visit, address uint64) (found []program.Function) {
	p := t.decompiler.Program
	for _, r := range p.ReferencesTo(address, address+uint64(v.value.Size)) {
		fn := p.FunctionContaining(r.From)
		isRelevant := !v.backward || r.Kind != program.Reads // a read is no source of the value
		if fn.Exists() && fn != v.in.Source && isRelevant && !slices.Contains(found, fn) {
			found = append(found, fn)
		}
	}
	return found
}
