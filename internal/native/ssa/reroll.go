package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

const (
	// minRolledSaving is how many operations a loop must save to be worth its head.
	minRolledSaving = 16
	// minBufferedSaving is the same for a loop that also needs a local and a copy.
	minBufferedSaving = 2 * minRolledSaving
	minLanes          = 4
	maxLaneSize       = 200 // operations
	maxShapeDepth     = 5
	// maxCountedConstant bounds the first of stored constants that count, as in a[i] = 100 + i.
	maxCountedConstant = 1 << 16
)

// A roll is a run of stores to consecutive items, each computed alike from
// consecutive items: one vector instruction's lanes, or an unrolled loop.
type roll struct {
	stores []*Value // by address
	// steps holds, for each load and constant of the first lane that varies, how much it grows a lane.
	steps map[stepKey]int64
	// second maps the first lane's values that vary to their counterparts in the next.
	second map[*Value]*Value
	loads  [][]*Value // by lane
	// inside counts the uses of each value that the roll accounts for.
	inside map[*Value]int32
	lane   int
	seen   map[[2]*Value]bool
}

// A stepKey names something in the first lane that may grow from lane to lane.
type stepKey struct{ user, operand *Value }

func addressStep(load *Value) stepKey { return stepKey{user: load} }

// sharedStep names a value that is the same in all lanes, whose step is therefore 0.
func sharedStep(v *Value) stepKey { return stepKey{operand: v} }

// saving returns how many operations the loop does without.
func (r *roll) saving() int { return (len(r.stores) - 1) * (len(r.second) + 1) }

// reroll writes such runs as loops again.
func (f *Func) reroll() {
	objects := f.knownObjects()
	for done := 0; done != len(f.Blocks); done++ { // what follows a new loop is a new block
		if r := findRoll(f.Blocks[done], objects); r != nil {
			f.makeLoop(r)
		}
	}
	if f.changed {
		f.order()
	}
}

// findRoll returns the first roll in b that can be a loop, or nil.
func findRoll(b *Block, objects []Span) *roll {
	var run []*Value // stores of one size to one base, with no other effect between them
	for i, v := range b.Values {
		joins := v.Op == ir.Store && (len(run) == 0 || areAlike(run[0], v))
		if joins {
			run = append(run, v)
		}
		if (joins || !v.HasEffect()) && i < len(b.Values)-1 {
			continue
		}
		if r := rollIn(run, objects); r != nil {
			return r
		}
		run = nil
		if v.Op == ir.Store {
			run = []*Value{v}
		}
	}
	return nil
}

func areAlike(store, other *Value) bool {
	return baseOf(store.Args[0]) == baseOf(other.Args[0]) && store.Size == other.Size
}

// rollIn tries the whole run, then its halves and so on. It may hold several vector stores, each computed its own way.
func rollIn(run []*Value, objects []Span) *roll {
	for n := len(run); n >= minLanes; n /= 2 {
		for start := 0; start+n <= len(run); start += n {
			if r := matchRoll(run[start : start+n]); r != nil && r.order() != unsafe && !r.leavesObject(objects) {
				return r
			}
		}
	}
	return nil
}

// leavesObject reports whether an access would run from one of the frame's known objects into another, as in t = u; u = x.
func (r *roll) leavesObject(objects []Span) bool {
	lanes := int64(len(r.stores) - 1)
	leaves := func(access *Value, step int64) bool {
		start := access.Args[0]
		parts := func(s Span) bool { return s.contains(start.Int()) != s.contains(start.Int()+lanes*step) }
		return start.Op == Local && slices.ContainsFunc(objects, parts)
	}
	first := r.stores[0]
	return leaves(first, int64(first.Size)) ||
		slices.ContainsFunc(r.loads[0], func(load *Value) bool { return leaves(load, r.steps[addressStep(load)]) })
}

func matchRoll(stores []*Value) *roll {
	r := &roll{
		stores: slices.Clone(stores),
		steps:  map[stepKey]int64{},
		second: map[*Value]*Value{},
		inside: map[*Value]int32{},
		loads:  make([][]*Value, len(stores)),
	}
	slices.SortFunc(r.stores, byAddress)
	first := r.stores[0]
	for r.lane = 1; r.lane < len(stores); r.lane++ {
		store := r.stores[r.lane]
		r.seen = map[[2]*Value]bool{}
		isNext := distance(first, store) == int64(r.lane*first.size())
		if !isNext || !r.match(first, first.Args[1], store.Args[1]) {
			return nil
		}
	}
	if r.saving() < minRolledSaving {
		return nil
	}
	return r
}

// grows records that something differs from the first lane's by so much, and reports whether that fits one step.
func (r *roll) grows(key stepKey, by int64) bool {
	if r.lane == 1 {
		if step, known := r.steps[key]; known {
			return step == by
		}
		r.steps[key] = by
	}
	step, known := r.steps[key]
	return known && step*int64(r.lane) == by
}

// match reports whether y, in the current lane, is computed as x, an argument of user, is in the first.
func (r *roll) match(user, x, y *Value) bool {
	if x != y && y.Block != nil {
		r.inside[y]++
		if r.lane == 1 {
			r.inside[x]++
		}
	}
	pair := [2]*Value{x, y}
	switch {
	case x.IsConst() && y.IsConst() && x.Size == y.Size:
		return r.grows(stepKey{user, x}, y.Int()-x.Int()) && (x == y || mayCount(user, x))
	case x == y:
		return r.second[x] == nil && r.grows(sharedStep(x), 0)
	case r.seen[pair]:
		return true
	case !r.mayCorrespond(x, y):
		return false
	case x.Op == ir.Load:
		if !r.matchLoads(x, y) {
			return false
		}
	case !x.IsPure() || !r.matchArguments(x, y):
		return false
	}
	if _, shared := r.steps[sharedStep(x)]; shared {
		return false
	}
	r.seen[pair] = true
	if r.lane == 1 {
		r.second[x] = y
	}
	return true
}

// mayCount reports whether a constant that grows from lane to lane reads well as the loop's index: b[i] + i, a[i] = i.
func mayCount(user, constant *Value) bool {
	isSmall := constant.Size <= intSize && max(constant.Int(), -constant.Int()) < maxCountedConstant
	return user.Op == ir.Add || user.Op == ir.Store && isSmall
}

// mayCorrespond reports whether y may be x's counterpart in the current lane, whatever their arguments.
func (r *roll) mayCorrespond(x, y *Value) bool {
	sameOperation := x.Op == y.Op && x.Size == y.Size && x.Imm == y.Imm
	inBlock := x.Block == r.stores[0].Block && y.Block == x.Block
	if !sameOperation || !inBlock || len(r.seen) > maxLaneSize {
		return false
	}
	// The second lane gives x its one counterpart, and later lanes vary only where the second does.
	if r.lane == 1 {
		return r.second[x] == nil
	}
	return r.second[x] != nil
}

func (r *roll) matchLoads(x, y *Value) bool {
	if baseOf(x.Args[0]) != baseOf(y.Args[0]) || !r.grows(addressStep(x), distance(x, y)) {
		return false
	}
	r.loads[r.lane] = append(r.loads[r.lane], y)
	if r.lane == 1 {
		r.loads[0] = append(r.loads[0], x)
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
	case v.IsPure() && depth < maxShapeDepth:
		for _, a := range v.Args {
			part := shapeOf(a, depth+1)
			h += (part ^ part>>7) * 0x2545f491
		}
	}
	return h
}

// makeRoomForLoop removes the roll's stores, and splits their block where the last was, round an empty loop.
func (f *Func) makeRoomForLoop(r *roll) (loop, rest *Block) {
	b := r.stores[0].Block
	last := 0
	for i, v := range b.Values {
		if slices.Contains(r.stores, v) {
			last = i
		}
	}
	loop = f.newBlock(If, r.stores[0].PC)
	rest = f.splitAt(b, last+1, b.PC)
	f.dropValues(b, Combined, func(v *Value) bool { return slices.Contains(r.stores, v) })
	link(b, loop)
	link(loop, loop)
	link(loop, rest)
	return loop, rest
}

// makeLoop replaces the roll's stores with a loop that computes the first lane, advanced by its index.
func (f *Func) makeLoop(r *roll) {
	first, mode := r.stores[0], r.order()
	loop, rest := f.makeRoomForLoop(r)
	f.current, f.pc = loop, first.PC
	f.changed = true
	lane := f.newPhi(loop, f.word)
	advance := func(start *Value, step int64) *Value {
		return f.binary(ir.Add, start, f.binaryConst(ir.Mul, f.resize(lane, start.size()), uint64(step)))
	}
	copies := map[*Value]*Value{}
	var rebuild func(user, x *Value) *Value
	rebuild = func(user, x *Value) *Value {
		switch {
		case x.IsConst():
			return advance(x, r.steps[stepKey{user, x}])
		case r.second[x] == nil:
			return x
		case copies[x] != nil:
		case x.Op == ir.Load:
			copies[x] = f.emit(ir.Load, x.size(), 0, advance(x.Args[0], r.steps[addressStep(x)]))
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
