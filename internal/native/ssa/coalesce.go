package ssa

import (
	"math/bits"
	"slices"
)

// A Variable is a set of values that can share one C variable.
type Variable struct {
	Values  []*Value
	related []int // their indices in Block.liveIn
}

// LiveInto reports whether the variable holds a value that b or what follows it reads.
func (v *Variable) LiveInto(b *Block) bool { return slices.ContainsFunc(v.related, b.liveIn.has) }

type bitset []uint64

func (s bitset) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }
func (s bitset) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s bitset) remove(i int)   { s[i/64] &^= 1 << (i % 64) }

func (s bitset) each(visit func(int)) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			visit(i*64 + bits.TrailingZeros64(word))
		}
	}
}

// HasVariable reports whether v is kept in a variable.
func (v *Value) HasVariable() bool {
	return v.Op == Param || v.Block != nil && !v.Inlined && v.Uses > 0
}

// EachRead calls visit for the values in variables that evaluating v as an operand reads.
func (v *Value) EachRead(visit func(*Value)) {
	if !v.Inlined {
		if v.HasVariable() {
			visit(v)
		}
		return
	}
	for _, a := range v.Args {
		a.EachRead(visit)
	}
}

// A coalescer merges phis with their arguments wherever their lifetimes do not overlap.
type coalescer struct {
	*Func
	related   []*Value
	index     []int32 // by value ID: 1 + the position in related, or 0
	conflicts [][]int32
	parent    []int32
	// resumed holds the values that the second return of a call may read. No other value may take their variables.
	resumed map[int32]bool
}

// coalesce gives a variable to each value that is not Inlined.
func (f *Func) coalesce() {
	for i := range f.Params {
		f.Param(i)
	}
	c := &coalescer{Func: f, index: make([]int32, f.nextID)}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			c.relate(phi)
			for _, a := range phi.Args {
				c.relate(a)
				if a.Op == Copy {
					c.relate(a.Args[0])
				}
			}
		}
	}
	if f.ReturnsTwice() {
		c.resumed = map[int32]bool{}
	}
	c.findLiveness()
	c.merge()
	variables := map[int32]*Variable{}
	assign := func(v *Value) {
		if !v.HasVariable() {
			return
		}
		key := -v.ID - 1 // a value that no phi relates has a key of its own
		if i := c.index[v.ID]; i > 0 {
			key = c.find(i - 1)
		}
		x := variables[key]
		if x == nil {
			x = &Variable{}
			variables[key] = x
			v.Var = int32(len(f.Variables))
			f.Variables = append(f.Variables, x)
		} else {
			v.Var = x.Values[0].Var
		}
		x.Values = append(x.Values, v)
		if key >= 0 {
			x.related = append(x.related, int(c.index[v.ID]-1))
		}
	}
	for i := range f.Params {
		assign(f.Param(i))
	}
	f.Each(assign)
}

// Param returns the value of parameter i.
func (f *Func) Param(i int) *Value { return f.leaf(Param, f.Params[i].Size, uint64(i)) }

func (c *coalescer) relate(v *Value) {
	if v.HasVariable() && c.index[v.ID] == 0 {
		c.related = append(c.related, v)
		c.index[v.ID] = int32(len(c.related))
	}
}

// scan steps backwards through b, from what is live at its end to what is live at its start.
func (c *coalescer) scan(b *Block, live bitset, define func(v int)) {
	clear(live)
	read := func(v *Value) {
		if i := c.index[v.ID]; i > 0 {
			live.add(int(i - 1))
		}
	}
	readAlong := func(from *Block, succs []*Block) {
		for _, succ := range succs {
			for i, word := range succ.liveIn {
				live[i] |= word
			}
			if len(succ.Phis) > 0 {
				at := succ.PredIndex(from)
				for _, phi := range succ.Phis {
					phi.Args[at].EachRead(read)
				}
			}
		}
	}
	// What a handler reads must last until its call is made.
	guarded := b.GuardedCall()
	readByHandlers := func(statement *Value) {
		if guarded != nil && evaluates(statement, guarded) {
			readAlong(b.Preds[0], b.Preds[0].Succs[1:])
		}
	}
	readAlong(b, b.Succs)
	for _, v := range b.Control {
		v.EachRead(read)
		readByHandlers(v)
	}
	for _, v := range slices.Backward(b.Values) {
		if c.resumed != nil && v.returnsTwice() {
			live.each(func(w int) { c.resumed[int32(w)] = true })
		}
		if v.Inlined {
			continue
		}
		if i := c.index[v.ID]; i > 0 {
			live.remove(int(i - 1))
			define(int(i - 1))
		}
		for _, a := range v.Args {
			a.EachRead(read)
		}
		readByHandlers(v)
	}
	for _, phi := range b.Phis {
		live.add(int(c.index[phi.ID] - 1))
	}
	for _, phi := range b.Phis {
		live.remove(int(c.index[phi.ID] - 1))
		define(int(c.index[phi.ID] - 1))
	}
}

func (c *coalescer) findLiveness() {
	words := (len(c.related) + 63) / 64
	store := make(bitset, words*(len(c.Blocks)+1))
	for i, b := range c.Blocks {
		b.liveIn = store[i*words : (i+1)*words]
	}
	live := store[words*len(c.Blocks):]
	for changed := words > 0; changed; {
		changed = false
		for _, b := range slices.Backward(c.Blocks) {
			c.scan(b, live, func(int) {})
			if !slices.Equal(live, b.liveIn) {
				copy(b.liveIn, live)
				changed = true
			}
		}
	}
	c.conflicts = make([][]int32, len(c.related))
	conflict := func(v int) {
		live.each(func(w int) {
			isCopyOfIt := c.related[v].Op == Copy && c.related[v].Args[0] == c.related[w]
			if v != w && c.related[v].Size == c.related[w].Size && !isCopyOfIt {
				c.conflicts[v] = append(c.conflicts[v], int32(w))
				c.conflicts[w] = append(c.conflicts[w], int32(v))
			}
		})
	}
	for _, b := range c.Blocks {
		c.scan(b, live, conflict)
	}
	copy(live, c.Blocks[0].liveIn)
	c.Blocks[0].liveIn.each(conflict)
}

func (c *coalescer) find(i int32) int32 {
	for c.parent[i] != i {
		c.parent[i] = c.parent[c.parent[i]]
		i = c.parent[i]
	}
	return i
}

// merge joins along back edges early, since a copy in a loop is the most in the way.
// Only the edges to a handler go before them, which have no room for a copy.
func (c *coalescer) merge() {
	c.parent = make([]int32, len(c.related))
	for i := range c.parent {
		c.parent[i] = int32(i)
	}
	c.mergePhis(func(_, _ *Block, a *Value) bool { return a.Op == Copy })
	c.mergePhis(func(from, to *Block, _ *Value) bool { return from.ID >= to.ID })
	c.mergePhis(func(from, to *Block, _ *Value) bool { return from.ID < to.ID })
	for _, v := range c.related {
		if v.Op == Copy {
			c.joinValues(v, v.Args[0])
		}
	}
}

// mergePhis joins phis with those of their arguments that pass a test.
func (c *coalescer) mergePhis(test func(from, to *Block, argument *Value) bool) {
	for _, b := range c.Blocks {
		for _, phi := range b.Phis {
			for i, a := range phi.Args {
				if test(b.Preds[i], b, a) {
					c.joinValues(phi, a)
				}
			}
		}
	}
}

func (c *coalescer) joinValues(v, source *Value) {
	if c.index[source.ID] > 0 {
		c.join(c.find(c.index[v.ID]-1), c.find(c.index[source.ID]-1))
	}
}

func (c *coalescer) join(a, b int32) {
	if len(c.conflicts[a]) < len(c.conflicts[b]) {
		a, b = b, a
	}
	if a == b || c.resumed[a] || c.resumed[b] || slices.ContainsFunc(c.conflicts[b], func(w int32) bool { return c.find(w) == a }) {
		return
	}
	c.parent[b] = a
	c.conflicts[a] = append(c.conflicts[a], c.conflicts[b]...)
	c.conflicts[b] = nil
}
