package check

import (
	"cmp"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
)

// A variant chooses the state that a function must not depend on. The zero
// value is the one that the C is compared with.
type variant struct {
	// junk seeds scratch registers and the frame, which are otherwise zero.
	junk uint64
	// spare seeds the places of arguments that the prototype does not list.
	spare uint64
	// leftovers seeds the registers that the C takes to hold nothing after a call, when the callee has really run.
	leftovers uint64
}

func (v variant) junkAt(place uint64) uint64 {
	if v.junk <= 1 {
		return -v.junk
	}
	return mix(v.junk, place) >> (v.junk % 2 * 60)
}

// spareAt is never a pointer, so that no stub writes through it.
func (v variant) spareAt(place uint64) uint64 {
	if v.spare == 1 {
		return 0
	}
	return mix(v.spare, place) | 1<<62 | 1<<30
}

// A world is the memory of one run, and the record of what changes in it.
type world struct {
	*subject
	*emu.Memory
	input   *input
	variant variant

	allocations []image.Range // by alloca, so far

	before []change // the bytes written since the last event, as they were
	quiet  bool     // the check itself is at work
	// doubt says why this input may be one for which C promises nothing.
	doubt string
	// wroteCode ends a run, since the instructions lifted from there are kept for the next.
	wroteCode bool
}

type change struct {
	address uint64
	value   byte
}

const (
	memoryLimit = 1 << 20
	secret      = 0xc0de_f00d_ca00 // the stack protector's
	secretSize  = 6                // MSVC's check wants zeros above that
	maxReach    = 64               // bytes that a stub changes through one pointer
)

func (s *subject) newWorld(in *input, v variant) *world {
	w := &world{subject: s, input: in, variant: v}
	w.Memory = &emu.Memory{Order: s.program.Image.Order, Fill: w.fill, OnWrite: w.noteWrite, Limit: memoryLimit}
	if s.aliased {
		w.doubtful("it takes two addresses of one function, which are the same in C")
	}
	return w
}

func (w *world) fill(start uint64, page []byte) bool {
	put := func(address uint64, size int, v uint64) {
		var number [8]byte
		w.Order.Put(number[:size], v)
		for i := range uint64(size) {
			if at := address + i - start; at < emu.PageSize {
				page[at] = number[i]
			}
		}
	}
	if w.inStack(start) {
		w.fillStack(start, page)
		return true
	}
	w.fillData(w.input.seed, start, page)
	for _, c := range w.input.memory {
		put(c.Address, c.Size, c.Value)
	}
	img, word := w.program.Image, uint64(w.word)
	for i := range img.Segments {
		if g := &img.Segments[i]; g.Start < start+emu.PageSize && start < g.End {
			w.copySegment(g, start, page)
		}
	}
	relocations := img.RelocationsIn(start-min(start, word), start+emu.PageSize)
	for i := range relocations {
		if v, ok := w.relocated(&relocations[i]); ok {
			put(relocations[i].Address, w.word, v)
		}
	}
	// The C has no canary, so one that lies within a local must count as junk.
	for _, at := range w.canaries {
		put(at, w.word, w.canary())
	}
	// A thread's block starts with its own address. A goroutine whose stack guard is zero never grows its stack.
	if start-w.base < extent {
		put(w.base+threadAt, w.word, w.base+threadAt)
		put(w.base+goroutineAt+2*word, w.word, 0)
		put(w.base+goroutineAt+3*word, w.word, 0)
		put(w.base+segmentAt+2*word, w.word, 0) // Windows' limit of the stack, down to which a probe has no work
		if w.fn.Go() {
			put(w.base+threadAt-word, w.word, w.base+goroutineAt)
		}
	}
	return true
}

func (w *world) fillData(seed, start uint64, data []byte) {
	for at := 0; at < len(data); at += w.word {
		w.Order.Put(data[at:at+w.word], w.datum(w.input, mix(seed, start+uint64(at))))
	}
}

// fillStack gives the locals that stay in memory the same bytes in both forms.
func (w *world) fillStack(start uint64, page []byte) {
	for at := uint64(0); at < emu.PageSize; at += 8 {
		v := w.variant.junkAt(start + at)
		if start+at >= w.sp+uint64(w.convention.StackArgs) {
			v = w.variant.spareAt(start + at)
		}
		w.Order.Put(page[at:at+8], v)
	}
	var data [emu.PageSize]byte
	for _, o := range w.objects {
		if from, to := max(o.Start, start), min(o.End, start+emu.PageSize, w.sp); from < to {
			w.fillData(w.input.seed, start, data[:])
			copy(page[from-start:to-start], data[from-start:])
		}
	}
}

func (w *world) copySegment(g *image.Segment, start uint64, page []byte) {
	for at, end := max(start, g.Start), min(start+emu.PageSize, g.End); at < end; {
		next, section := min(at&^7+8, end), w.program.Image.SectionAt(at)
		if section != nil {
			next = min(section.End, end)
		}
		if part := page[at-start : next-start]; w.input.keepsData || !g.Writable || isFixed(section) {
			clear(part)
			copy(part, g.Data[min(at-g.Start, uint64(len(g.Data))):])
		}
		at = next
	}
}

func isFixed(s *image.Section) bool { return s != nil && (s.Constant || s.Slots || s.Code) }

// doubtful notes the first reason not to trust a difference.
func (w *world) doubtful(reason string) { w.doubt = cmp.Or(w.doubt, reason) }

// noteWrap doubts an access across the end of a 32-bit address space, since the memory here goes on.
func (w *world) noteWrap(address uint64, size int) {
	if address+uint64(size)-1 > ir.Mask(w.word) {
		w.doubtful("an object ran past the end of memory")
	}
}

func (w *world) noteWrite(address uint64, size int) {
	if w.quiet || address-w.base-scratchAt < importsAt-scratchAt {
		return
	}
	// The C has handlers, in place of the chain of records that tells 32-bit Windows of them.
	if address == w.base+segmentAt && w.program.Platform.Habits.LinksHandlersOnStack {
		return
	}
	w.noteWrap(address, size)
	stack := w.inStack(address)
	if !stack {
		for _, at := range [2]uint64{address, address + uint64(size) - 1} {
			if section := w.program.Image.SectionAt(at); isFixed(section) {
				w.doubtful("it wrote to constant memory")
				w.wroteCode = w.wroteCode || section.Code
			}
		}
	}
	for at := address; at != address+uint64(size); at++ {
		if !stack || w.objectAt(at).End != 0 || w.isAllocated(at) {
			w.before = append(w.before, change{at, w.peek(at)})
		}
	}
}

func (w *world) peek(address uint64) byte {
	var b [1]byte
	w.Read(address, b[:])
	return b[0]
}

// holdsCanary reports whether an address lies in the word of the frame that is the stack protector's.
// MSVC mixes its cookie with an address in the frame: by exclusive or on x86, and by subtraction on ARM64.
func (w *world) holdsCanary(address uint64) bool {
	if !w.inStack(address) {
		return false
	}
	var b [8]byte
	w.Read(address&^uint64(w.word-1), b[:w.word])
	held, canary := w.Order.Uint(b[:w.word]), w.canary()
	return held == canary || w.inStack(held^canary) || w.inStack((held+canary)&ir.Mask(w.word))
}

// apply makes the changes that a callee's own code has made.
func (w *world) apply(effects []change) {
	for _, c := range effects {
		w.set(c.address, []byte{c.value})
	}
}

// changes returns the bytes that are not as they were at the last event, by address.
func (w *world) changes() []change {
	slices.SortStableFunc(w.before, func(a, b change) int { return cmp.Compare(a.address, b.address) })
	var changed []change
	for _, c := range slices.CompactFunc(w.before, func(a, b change) bool { return a.address == b.address }) {
		if now := w.peek(c.address); now != c.value && !w.holdsCanary(c.address) {
			changed = append(changed, change{c.address, now})
		}
	}
	w.before = w.before[:0]
	return changed
}

// set changes memory without the change being the function's.
func (w *world) set(address uint64, data []byte) {
	w.quiet = true
	w.Write(address, data)
	w.quiet = false
}

func (w *world) setValue(address uint64, size int, v emu.Value) {
	w.quiet = true
	w.StoreValue(address, size, v)
	w.quiet = false
}

func (w *world) canary() uint64 {
	return (secret ^ w.variant.junkAt(0)) & ir.Mask(min(w.word, secretSize))
}

// reach returns the memory that a stub may change through a pointer. In the frame it ends with the local, or at a canary.
func (w *world) reach(pointer uint64) image.Range {
	r, word := image.Range{Start: pointer, End: pointer + maxReach}, uint64(w.word)
	if !w.inStack(pointer) {
		return r
	}
	r.End = min(r.End, w.objectAt(pointer).End)
	for at := pointer &^ (word - 1); at < r.End; at += word {
		if w.holdsCanary(at) {
			r.End = max(at, pointer)
		}
	}
	return r
}

// disturb does what a callee might through its pointers, so that a load or a
// store on the wrong side of a call shows.
func (w *world) disturb(call int, reached []image.Range) {
	var data [maxReach]byte
	for _, r := range reached {
		w.fillData(mix(w.input.seed, uint64(call)), r.Start, data[:])
		w.set(r.Start, data[:r.End-r.Start])
	}
}
