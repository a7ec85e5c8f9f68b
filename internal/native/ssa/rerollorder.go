package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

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
	firstStore, lastStore := len(b.Values), 0
	for _, s := range r.stores {
		firstStore = min(firstStore, position[s])
		lastStore = max(lastStore, position[s])
	}
	first := firstStore // of all the roll's accesses
	sequential := true  // load, store, load, store: the code is the loop, unrolled
	early := true       // all loads come before all stores, as in a vector instruction
	independent := true // each lane reads only the item that it writes: a[i] += 1
	previous := -1      // the position of the last lane's store
	for lane, store := range r.stores {
		sequential = sequential && previous < position[store]
		for _, load := range r.loads[lane] {
			at := position[load]
			first = min(first, at)
			if areApart(load, store) {
				continue
			}
			sameItem := load.Args[0] == store.Args[0] && load.Size == store.Size
			early = early && at < firstStore
			sequential = sequential && previous < at && at < position[store]
			independent = independent && sameItem && at < position[store]
		}
		previous = position[store]
	}
	switch {
	case !r.canPass(b.Values[first:firstStore], b.Values[firstStore:lastStore]):
		return unsafe
	case sequential || independent:
		return direct
	case early && r.saving() >= minBufferedSaving:
		return buffered
	}
	return unsafe
}

// canPass reports whether the loop may take the last store's place. Nothing may come before that which it
// could disturb or miss, either among the roll's first loads or among its stores.
func (r *roll) canPass(amongLoads, amongStores []*Value) bool {
	harmlessEarly := func(v *Value) bool {
		if v.Op == ir.Store {
			return every(r.loads[0], func(load *Value) bool { return areApart(load, v) })
		}
		return v.IsPure() || v.Op == ir.Load
	}
	// A lane's value that is also used elsewhere is still computed where it was, before the stores.
	private := true
	for v, uses := range r.inside {
		private = private && v.Uses <= uses
	}
	ownLoads := slices.Concat(r.loads...)
	harmlessLate := func(v *Value) bool {
		if v.Op == ir.Load {
			return areApart(v, r.stores[0]) || private && slices.Contains(ownLoads, v)
		}
		return v.IsPure() || slices.Contains(r.stores, v)
	}
	return every(amongLoads, harmlessEarly) && every(amongStores, harmlessLate)
}
