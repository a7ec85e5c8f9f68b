package ssa

import (
	"cmp"
	"slices"

	"rea/internal/native/ir"
)

const (
	// minRolledSaving is how many operations a loop must save to be worth its head.
	minRolledSaving = 16
	maxLaneSize     = 200 // operations
)

// A roll is a run of stores to consecutive items, each computed alike from
// consecutive items: one vector instruction's lanes, or an unrolled loop.
type roll struct {
	stores []*Value // by address
	// steps holds, for each load and constant of the first lane that varies, how much it grows a lane.
	steps map[[2]*Value]int64
	// second maps the first lane's values that vary to their counterparts in the next.
	second map[*Value]*Value
	loads  [][]*Value // by lane
	// inside counts the uses of each value that the roll accounts for.
	inside map[*Value]int32
	lane   int
	seen   map[[2]*Value]bool
}

// reroll writes such runs as loops again.
func (f *Func) reroll() {
	for done := 0; done != len(f.Blocks); done++ { // what follows a new loop is a new block
		if r := f.findRoll(f.Blocks[done]); r != nil {
			f.makeLoop(r)
		}
	}
	if f.changed {
		f.order()
	}
}

func (f *Func) findRoll(b *Block) *roll {
	var run []*Value
	for i, v := range b.Values {
		if v.Op == ir.Store && (len(run) == 0 || baseOf(v.Args[0]) == baseOf(run[0].Args[0]) && v.Size == run[0].Size) {
			if run = append(run, v); i < len(b.Values)-1 {
				continue
			}
		} else if !v.HasEffect() && i < len(b.Values)-1 {
			continue
		}
		// A run may hold several vector stores that were computed in different ways.
		for n := len(run); n >= 4; n /= 2 {
			for start := 0; start+n <= len(run); start += n {
				if r := matchRoll(run[start : start+n]); r != nil && r.order() != unsafe {
					return r
				}
			}
		}
		if run = nil; v.Op == ir.Store {
			run = []*Value{v}
		}
	}
	return nil
}

func matchRoll(stores []*Value) *roll {
	r := &roll{stores: slices.Clone(stores), steps: map[[2]*Value]int64{}, second: map[*Value]*Value{}, inside: map[*Value]int32{}, loads: make([][]*Value, len(stores))}
	slices.SortFunc(r.stores, func(a, b *Value) int { return cmp.Compare(offsetOf(a.Args[0]), offsetOf(b.Args[0])) })
	first := r.stores[0]
	for r.lane = 1; r.lane < len(stores); r.lane++ {
		store := r.stores[r.lane]
		r.seen = map[[2]*Value]bool{}
		if offsetOf(store.Args[0])-offsetOf(first.Args[0]) != int64(r.lane*first.size()) || !r.match(first, first.Args[1], store.Args[1]) {
			return nil
		}
	}
	if (len(stores)-1)*(len(r.second)+1) < minRolledSaving {
		return nil
	}
	return r
}

// grows records that something differs from the first lane's by distance, and reports whether that fits one step.
func (r *roll) grows(key [2]*Value, distance int64) bool {
	if r.lane == 1 {
		if step, known := r.steps[key]; known {
			return step == distance
		}
		r.steps[key] = distance
	}
	step, known := r.steps[key]
	return known && step*int64(r.lane) == distance
}

// match reports whether y, in the current lane, is computed as x, an argument of user, is in the first.
func (r *roll) match(user, x, y *Value) bool {
	if x != y && y.Block != nil {
		if r.inside[y]++; r.lane == 1 {
			r.inside[x]++
		}
	}
	switch pair := [2]*Value{x, y}; {
	case x.IsConst() && y.IsConst() && x.Size == y.Size:
		return r.grows([2]*Value{user, x}, y.Int()-x.Int()) && (x == y || user.Op == ir.Add || user.Op == ir.Store && x.Size <= 4 && max(x.Int(), -x.Int()) < 1<<16)
	case x == y:
		return r.second[x] == nil && r.grows([2]*Value{nil, x}, 0)
	case r.seen[pair]:
		return true
	case x.Op != y.Op || x.Size != y.Size || x.Imm != y.Imm || x.Block != r.stores[0].Block || y.Block != x.Block || len(r.seen) > maxLaneSize:
		return false
	case r.lane == 1 && r.second[x] != nil, r.lane > 1 && r.second[x] == nil:
		return false
	case x.Op == ir.Load:
		if baseOf(x.Args[0]) != baseOf(y.Args[0]) || !r.grows([2]*Value{x, nil}, offsetOf(y.Args[0])-offsetOf(x.Args[0])) {
			return false
		}
		if r.loads[r.lane] = append(r.loads[r.lane], y); r.lane == 1 {
			r.loads[0] = append(r.loads[0], x)
		}
	case !x.IsPure() || !r.matchArguments(x, y):
		return false
	}
	if _, fixed := r.steps[[2]*Value{nil, x}]; fixed {
		return false
	}
	if r.seen[[2]*Value{x, y}] = true; r.lane == 1 {
		r.second[x] = y
	}
	return true
}

func (r *roll) matchArguments(x, y *Value) bool {
	args := y.Args
	if (commutes(x.Op) || x.Op == ir.FAdd || x.Op == ir.FMul) && shapeOf(x.Args[0], 0) != shapeOf(args[0], 0) {
		args = []*Value{args[1], args[0]}
	}
	for i, a := range x.Args {
		if !r.match(x, a, args[i]) {
			return false
		}
	}
	return true
}

// shapeOf hashes how v is computed, whatever the lane and the order of commuting operands.
func shapeOf(v *Value, depth int) uint64 {
	h := uint64(v.Op)*31 + uint64(v.Size)
	switch {
	case v.Op == ir.Load:
		if base := baseOf(v.Args[0]).value; base != nil {
			h += uint64(base.ID) * 0x9e3779b9
		}
	case v.IsPure() && depth < 5:
		for _, a := range v.Args {
			part := shapeOf(a, depth+1)
			h += (part ^ part>>7) * 0x2545f491
		}
	}
	return h
}

// An ordering says how a roll's loads and stores can be arranged in a loop.
type ordering uint8

const (
	unsafe   ordering = iota
	direct            // each lane is stored as soon as it is computed
	buffered          // a store could change a later lane's input, so results go through a local
)

func (r *roll) order() ordering {
	b := r.stores[0].Block
	position := map[*Value]int{}
	for i, v := range b.Values {
		position[v] = i
	}
	firstStore, lastStore, firstLoad := len(b.Values), 0, len(b.Values)
	for _, s := range r.stores {
		firstStore, lastStore = min(firstStore, position[s]), max(lastStore, position[s])
	}
	target := baseOf(r.stores[0].Args[0])
	sequential, early, independent := true, true, true
	own := map[*Value]bool{}
	for lane, loads := range r.loads {
		sequential = sequential && (lane == 0 || position[r.stores[lane-1]] < position[r.stores[lane]])
		for _, load := range loads {
			own[load], firstLoad = true, min(firstLoad, position[load])
			if areApart(baseOf(load.Args[0]), target) {
				continue
			}
			early = early && position[load] < firstStore
			sequential = sequential && position[load] < position[r.stores[lane]] && (lane == 0 || position[load] > position[r.stores[lane-1]])
			independent = independent && load.Args[0] == r.stores[lane].Args[0] && load.Size == r.stores[lane].Size && position[load] < position[r.stores[lane]]
		}
	}
	// A lane's value that is also used elsewhere is still computed where it was, before the stores.
	private := true
	for v, uses := range r.inside {
		private = private && v.Uses <= uses
	}
	// The loop takes the last store's place, so nothing may come between that it could disturb or miss.
	for i := min(firstLoad, firstStore); i < lastStore; i++ {
		switch v := b.Values[i]; {
		case slices.Contains(r.stores, v), v.IsPure():
		case v.Op == ir.Load && (i < firstStore || areApart(baseOf(v.Args[0]), target)), own[v] && private:
		case v.Op == ir.Store && i < firstStore && !slices.ContainsFunc(r.loads[0], func(load *Value) bool { return !areApart(baseOf(load.Args[0]), baseOf(v.Args[0])) }):
		default:
			return unsafe
		}
	}
	switch {
	case sequential || independent:
		return direct
	case early && (len(r.stores)-1)*(len(r.second)+1) >= 2*minRolledSaving:
		return buffered
	}
	return unsafe
}

// areApart reports whether two bases cannot address the same byte. A parameter predates the frame.
func areApart(a, b base) bool {
	if b.op == Local {
		a, b = b, a
	}
	return a.op == Local && (b.value == nil && b.op != Local || b.value != nil && b.value.Op == Param)
}

func (f *Func) makeLoop(r *roll) {
	b, first, mode := r.stores[0].Block, r.stores[0], r.order()
	last := 0
	for i, v := range b.Values {
		if slices.Contains(r.stores, v) {
			last = i
		}
	}
	loop, rest := f.newBlock(If, first.PC), f.newBlock(b.Kind, b.PC)
	rest.Values, rest.Control, rest.Succs, rest.Cases = slices.Clone(b.Values[last+1:]), b.Control, b.Succs, b.Cases
	for _, v := range rest.Values {
		v.Block = rest
	}
	for _, succ := range rest.Succs {
		succ.Preds[succ.PredIndex(b)] = rest
	}
	b.Values = slices.DeleteFunc(b.Values[:last+1], func(v *Value) bool { return slices.Contains(r.stores, v) })
	b.Kind, b.Control, b.Succs, b.Cases = Goto, nil, nil, nil
	link(b, loop)
	link(loop, loop)
	link(loop, rest)

	f.current, f.pc, f.changed = loop, first.PC, true
	lane := f.newPhi(loop, f.word)
	advance := func(start *Value, step int64) *Value {
		return f.binary(ir.Add, start, f.binaryConst(ir.Mul, f.resize(lane, start.size()), uint64(step)))
	}
	copies := map[*Value]*Value{}
	var rebuild func(user, x *Value) *Value
	rebuild = func(user, x *Value) *Value {
		switch {
		case x.IsConst():
			return advance(x, r.steps[[2]*Value{user, x}])
		case r.second[x] == nil:
			return x
		case copies[x] != nil:
		case x.Op == ir.Load:
			copies[x] = f.emit(ir.Load, x.size(), 0, advance(x.Args[0], r.steps[[2]*Value{x, nil}]))
		default:
			args := make([]*Value, len(x.Args))
			for i, a := range x.Args {
				args[i] = rebuild(x, a)
			}
			copies[x] = f.emit(x.Op, x.size(), x.Imm, args...)
		}
		return copies[x]
	}
	target, size := first.Args[0], int64(len(r.stores)*first.size())
	if mode == buffered {
		target = f.temporary(size)
		f.emitIn(rest, MoveBytes, 0, uint64(size), first.Args[0], target)
		moveLastToFront(rest, 1)
	}
	value := rebuild(first, first.Args[1])
	f.emit(ir.Store, first.size(), 0, advance(target, int64(first.Size)), value)
	next := f.offset(lane, 1)
	lane.Args = []*Value{f.Const(f.word, 0), next}
	loop.Control = []*Value{f.emit(ir.Ne, 1, 0, next, f.Const(f.word, uint64(len(r.stores))))}
}

// temporary returns the address of new room below everything else in the frame.
func (f *Func) temporary(size int64) *Value {
	end := f.Frame.bottom - 1024
	for _, s := range f.Frame.temporaries {
		end = min(end, s.Start-16)
	}
	s := Span{(end - size) &^ 15, (end-size)&^15 + size}
	f.Frame.temporaries = append(f.Frame.temporaries, s)
	return f.local(s.Start)
}
