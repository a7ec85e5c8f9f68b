package image

import (
	"cmp"
	"math/bits"
	"slices"

	"rea/internal/base/binread"
)

// MSVC numbers the states of a C++ function: which objects are alive and which try blocks are open.

// A state is left for an earlier one, or for -1, by running its action. That has no Entry if there is nothing to do.
type state struct {
	next   int64
	action Scope
}

// A tryBlock covers the states from low to high. Those of its catch blocks follow, up to catchHigh.
type tryBlock struct {
	low, high, catchHigh int64
	catches              []Scope
}

func (b *tryBlock) covers(state int64) bool { return b.low <= state && state <= b.high }

const mostTryBlocks = 1 << 9

// link makes scopes of states and try blocks, inside an outer scope, and returns the scope of each state.
func (t *scopeReader) link(states []state, tries []tryBlock, outer int32, outerDepth int) []int32 {
	if len(tries) > mostTryBlocks {
		tries, t.Partial = tries[:mostTryBlocks], true
	}
	// Outer blocks go first. Of two with the same states, the table lists the inner one first.
	slices.Reverse(tries)
	slices.SortStableFunc(tries, func(a, b tryBlock) int { return cmp.Compare(b.high-b.low, a.high-a.low) })
	scopes := make([]int32, len(states))
	firstClause := map[int]int32{} // by try block
	for i, s := range states {
		number, scope, depth := int64(i), outer, outerDepth
		if s.next >= number {
			t.invalid = true
		} else if s.next >= 0 {
			scope = scopes[s.next]
		}
		for _, b := range tries {
			if b.high < number && number <= b.catchHigh {
				depth++
			}
		}
		for j, b := range tries {
			if !b.covers(number) || b.covers(s.next) {
				continue
			}
			if _, isLinked := firstClause[j]; !isLinked {
				firstClause[j] = t.addClauses(b.catches, scope, depth)
			}
			scope = firstClause[j]
		}
		if s.action.Entry != 0 {
			s.action.Next, s.action.Outside, s.action.Depth = scope, scope, depth
			scope = t.add(s.action)
		}
		scopes[i] = scope
	}
	return scopes
}

func (t *scopeReader) addClauses(catches []Scope, outside int32, depth int) int32 {
	next := outside
	for _, c := range slices.Backward(catches) {
		c.Next, c.Outside, c.Depth = next, outside, depth
		next = t.add(c)
	}
	return next
}

func (t *scopeReader) addRun(start uint64, number int64, scopes []int32, outer int32) {
	if number >= int64(len(scopes)) {
		t.invalid = t.invalid || !t.Partial
	} else if number >= 0 {
		outer = scopes[number]
	}
	t.runs = append(t.runs, scopeRun{start, outer})
}

// startCatchRuns puts each catch block outside its try. The tables leave that unsaid where nothing is destroyed.
func (t *scopeReader) startCatchRuns(scopes []Scope) {
	for _, s := range scopes {
		if s.Kind == CatchScope {
			t.runs = append(t.runs, scopeRun{s.Entry, s.Outside})
		}
	}
}

// catchOf makes the scope of a clause, given the address of its type's descriptor, or the base for none.
func (t *scopeReader) catchOf(adjectives, descriptor uint64) Scope {
	const isConst, isReference, longestName = 1, 1 << 3, 1 << 12
	s := Scope{Kind: CatchScope, ByReference: adjectives&isReference != 0, IsConst: adjectives&isConst != 0}
	if descriptor == t.base {
		return s
	}
	// The name follows the pointer to type_info's methods, and a spare word.
	text := binread.Clamp(t.Bytes(descriptor), 2*uint64(t.PointerSize), longestName)
	name := binread.CString(text)
	if name != "" {
		s.Type = CaughtType{Address: descriptor, Name: name}
	}
	return s
}

const firstMagic, lastMagic, magicMask = 0x19930520, 0x19930522, 1<<29 - 1

func (img *Image) isFuncInfo(address uint64) bool {
	magic, _ := img.Uint(address, 4)
	return magic&magicMask >= firstMagic && magic&magicMask <= lastMagic
}

// readFuncInfo reads the table of __CxxFrameHandler3 and its forerunners.
func (t *scopeReader) readFuncInfo() {
	r := t.at(t.Table)
	magic := r.U32() & magicMask
	var states []state
	for count, list := r.U32(), t.at(t.address(&r)); count > 0 && t.more(&list); count-- {
		states = append(states, state{list.Int(4), Scope{Kind: UnwindScope, Entry: t.code(&list)}})
	}
	var tries []tryBlock
	for count, list := r.U32(), t.at(t.address(&r)); count > 0 && t.more(&list); count-- {
		tries = append(tries, tryBlock{list.Int(4), list.Int(4), list.Int(4), t.readCatches(&list)})
	}
	t.States = t.link(states, tries, NoScope, 0)
	t.startCatchRuns(t.List)
	for count, list := r.U32(), t.at(t.address(&r)); count > 0 && t.more(&list); count-- {
		t.addRun(t.address(&list), list.Int(4), t.States, NoScope)
	}
	if t.PointerSize == 8 {
		r.Skip(4) // where the runtime keeps the state
	}
	r.Skip(4) // the types of a throw(A, B)
	const synchronous = 1
	t.TakesFaults = magic == lastMagic && r.U32()&synchronous == 0
}

func (t *scopeReader) readCatches(r *binread.Reader) (catches []Scope) {
	for count, list := r.U32(), t.at(t.address(r)); count > 0 && t.more(&list); count-- {
		c := t.catchOf(uint64(list.U32()), t.address(&list))
		c.Object, c.Entry = list.Int(4), t.code(&list)
		if t.PointerSize == 8 {
			list.Skip(4) // the parent's frame
		}
		t.invalid = t.invalid || c.Entry == 0
		catches = append(catches, c)
	}
	return catches
}

// readCompressed reads a table of __CxxFrameHandler4, in which flags say which fields are present.
// A catch block has a table of its own, which is read as a part of its function's.
func (t *scopeReader) readCompressed(function Range, table uint64, outer int32, depth int) bool {
	const isCatch, isSeparated, hasBBTFlags, hasUnwinds, hasTries, synchronous, reserved = 1, 2, 4, 8, 0x10, 0x20, 0x80
	r := t.at(table)
	flags := r.U8()
	if flags&hasBBTFlags != 0 {
		compressedNumber(&r)
	}
	var states []state
	var tries []tryBlock
	if flags&hasUnwinds != 0 {
		states = t.readCompressedStates(t.address(&r))
	}
	if flags&hasTries != 0 {
		tries = t.readCompressedTries(t.address(&r), function.Start)
	}
	first := len(t.List)
	scopes := t.link(states, tries, outer, depth)
	list := t.at(t.address(&r))
	if flags&isSeparated == 0 {
		t.readCompressedRuns(list, function.Start, scopes, outer)
	} else {
		for count := compressedNumber(&list); count > 0 && t.more(&list); count-- {
			start := t.address(&list)
			t.readCompressedRuns(t.at(t.address(&list)), start, scopes, outer)
		}
	}
	if depth == 0 {
		t.TakesFaults = flags&synchronous == 0
		t.Partial = t.Partial || flags&isCatch != 0
	}
	t.startCatchRuns(t.List[first:])
	for _, s := range t.List[first:] {
		if s.Kind == CatchScope && t.more(&r) {
			t.readCatchBlock(s)
		}
	}
	return flags&reserved == 0 && !r.Failed()
}

func (t *scopeReader) readCatchBlock(s Scope) {
	const deepest = 64
	from := t.handlerDataFrom(s.Entry)
	if len(from) == 0 || from[0].function.Start != s.Entry {
		return
	}
	r := t.at(from[0].address)
	if s.Depth >= deepest || !t.readCompressed(from[0].function, t.address(&r), s.Outside, s.Depth+1) {
		t.Partial = true
	}
}

func (t *scopeReader) readCompressedRuns(r binread.Reader, start uint64, scopes []int32, outer int32) {
	t.runs = append(t.runs, scopeRun{start, outer})
	for count := compressedNumber(&r); count > 0 && t.more(&r); count-- {
		start += compressedNumber(&r)
		t.addRun(start, int64(compressedNumber(&r))-1, scopes, outer)
	}
}

func (t *scopeReader) readCompressedStates(address uint64) (states []state) {
	const nothing, funclet = 0, 3
	kinds := [...]ScopeKind{1: ObjectScope, 2: PointerScope, funclet: UnwindScope}
	var offsets []uint64 // an entry names the next by its distance
	r := t.at(address)
	for count := compressedNumber(&r); count > 0 && t.more(&r); count-- {
		offset := r.Offset()
		head := compressedNumber(&r)
		s, action := state{next: -1}, head&3
		if i, found := slices.BinarySearch(offsets, offset-head>>2); found {
			s.next = int64(i)
		}
		if action != nothing {
			s.action = Scope{Kind: kinds[action], Entry: t.code(&r)}
		}
		if action != nothing && action != funclet {
			s.action.Object = int64(compressedNumber(&r))
		}
		states, offsets = append(states, s), append(offsets, offset)
	}
	return states
}

func (t *scopeReader) readCompressedTries(address, function uint64) (tries []tryBlock) {
	r := t.at(address)
	number := func() int64 { return int64(compressedNumber(&r)) }
	for count := number(); count > 0 && t.more(&r); count-- {
		b := tryBlock{low: number(), high: number()}
		number() // the states of its catch blocks, which have their own tables
		list := t.at(t.address(&r))
		for count := compressedNumber(&list); count > 0 && t.more(&list); count-- {
			b.catches = append(b.catches, t.readCompressedCatch(&list, function))
		}
		tries = append(tries, b)
	}
	return tries
}

func (t *scopeReader) readCompressedCatch(r *binread.Reader, function uint64) Scope {
	const hasAdjectives, hasType, hasObject, continuesAtRVA = 1 << 0, 1 << 1, 1 << 2, 1 << 3
	flags := r.U8()
	adjectives, descriptor := uint64(0), t.base
	if flags&hasAdjectives != 0 {
		adjectives = compressedNumber(r)
	}
	if flags&hasType != 0 {
		descriptor = t.address(r)
	}
	c := t.catchOf(adjectives, descriptor)
	if flags&hasObject != 0 {
		c.Object = int64(compressedNumber(r))
	}
	c.Entry = t.code(r)
	for i := range min(int(flags>>4&3), len(c.Resumes)) {
		if flags&continuesAtRVA != 0 {
			c.Resumes[i] = t.code(r)
		} else {
			c.Resumes[i] = function + compressedNumber(r)
		}
	}
	t.invalid = t.invalid || c.Entry == 0
	return c
}

// compressedNumber reads one to five bytes. The low bits of the first count the bytes that follow.
func compressedNumber(r *binread.Reader) uint64 {
	first := r.U8()
	following := min(bits.TrailingZeros8(^first), 4)
	switch following {
	case 0:
		return uint64(first >> 1)
	case 4:
		return uint64(r.U32())
	}
	return (r.Uint(following)<<8 | uint64(first)) >> (following + 1)
}
