package check

import (
	"fmt"
	"maps"
	"slices"

	"rea/internal/native/proto"
)

// A word stored where a call's next stack argument would lie may be that argument, or a local. One run cannot
// tell, since another path may read it back. So the whole search does: it is an argument if nothing ever reads it.

// A stackStore is the last store to a word of the frame.
type stackStore struct {
	pc uint64
	// size is how many of the word's bytes were set. The rest is left from some earlier use.
	size int
	// stretch says which run of instructions without a branch or a call made it.
	stretch int
	// mayPad says that it may only save a register, or make room.
	mayPad bool
}

// An unpassedStore is one that a call may have been meant to get.
type unpassedStore struct {
	run   *trace
	event int
	flaw  string
}

func (o *original) noteStore(address uint64, size int) {
	o.noteWrite(address, size)
	if !o.quiet && !o.inStack(address) {
		o.path = mix(o.path, address)
	}
	if o.quiet || !o.inStack(address) {
		return
	}
	if within := address % uint64(o.word); within != 0 {
		o.stores[address-within] = stackStore{pc: o.m.PC, size: o.word, stretch: o.history.stretch, mayPad: true}
		return
	}
	use := o.m.Use()
	sources := use.Reads.Minus(o.fixed)
	isPush := use.Writes.Has(o.spec.SP)
	mayPad := !sources.Intersect(o.history.untouched).Empty() || isPush && !sources.Minus(o.history.wasIdle).Empty()
	if o.objectAt(address).End != 0 {
		if mayPad && isPush {
			o.padding = append(o.padding, address)
		}
		return
	}
	if last := o.stores[address]; last.stretch == o.history.stretch {
		size = max(size, last.size)
	}
	o.stores[address] = stackStore{o.m.PC, size, o.history.stretch, mayPad || o.detour != nil}
}

// noteHandlerRecord finds the record that the function has linked to its thread. The saved stack pointer lies
// just before it, and the number of the current state among its words.
func (o *original) noteHandlerRecord() {
	if !o.program.Platform.Habits.LinksHandlersOnStack {
		return
	}
	const before, after = 2, 4
	var b [8]byte
	o.Read(o.base+segmentAt, b[:o.word])
	record := o.Order.Uint(b[:o.word])
	if o.inStack(record) && !slices.Contains(o.padding, record) {
		for i := -before; i < after; i++ {
			o.padding = append(o.padding, record+uint64(i*o.word))
		}
	}
}

// consume notes that the last stores to some bytes of the frame had a purpose.
func (o *original) consume(address uint64, size int) {
	word := uint64(o.word)
	for at := address &^ (word - 1); at < address+uint64(size); at += word {
		if store, ok := o.stores[at]; ok {
			o.consumed[store.pc] = true
		}
	}
}

// sizeStored returns how many bytes of an argument the caller has set, where a word of the stack holds a narrower one.
func (o *original) sizeStored(slot proto.Scalar, stack uint64) int {
	isWord := slot.IsStack() && slot.Size == o.word && !slot.InPlace() && slot.Room == 0
	if store, ok := o.stores[stack+uint64(slot.Offset())]; ok && isWord && store.stretch == o.history.stretch {
		return store.size
	}
	return slot.Size
}

// stackEnd returns the offset after a call's stack arguments.
func (o *original) stackEnd(t transfer) int {
	placer := proto.After(t.site.Prototype.Convention, t.params())
	return (placer.StackUsed() + o.word - 1) / o.word * o.word
}

// noteOutgoing looks at the word after those that a call to an unknown or variadic function passes.
func (o *original) noteOutgoing(t transfer) {
	conv, end := t.site.Prototype.Convention, o.stackEnd(t)
	placer := proto.After(conv, t.params())
	store, ok := o.stores[t.Stack+uint64(end)]
	mayFollow := len(placer.IntsLeft()) == 0 || conv.VariadicOnStack && len(t.params()) > 0
	isFresh := ok && store.stretch == o.history.stretch && !store.mayPad
	if _, isKnown := o.unpassed[store.pc]; mayFollow && isFresh && !isKnown && o.variant == (variant{}) {
		flaw := fmt.Sprintf("it stores a stack argument at offset %d, which the C does not pass", end)
		o.unpassed[store.pc] = unpassedStore{o.trace, len(o.events) - 1, flaw}
	}
}

// droppedStackArgument returns a store that nothing has read, though the search has covered all that can follow it.
func (s *subject) droppedStackArgument(covered []bool) (unpassedStore, bool) {
	if len(ordinaryBlocks(s.fn)) < s.fn.NumBlocks() || len(s.fn.Detached()) > 0 {
		return unpassedStore{}, false // a handler may read it
	}
	for _, pc := range slices.Sorted(maps.Keys(s.unpassed)) {
		block := s.fn.BlockHolding(pc)
		if s.consumed[pc] || !block.Exists() {
			continue
		}
		isMissed := func(block int32) bool { return !covered[block] }
		if !slices.ContainsFunc(blocksFrom(s.fn, s.blockAt[block.Start()]), isMissed) {
			return s.unpassed[pc], true
		}
	}
	return unpassedStore{}, false
}
