package check

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/ir"
)

// An outcome is the comparison of two runs.
type outcome struct {
	matched int // events
	// difference is how the next event differs, unless there is an excuse for that.
	difference, excuse string
	// obstacle is what ended either run early.
	obstacle string
	// poison names what a lost value has reached, where the machine code has no value either.
	poison string
}

// compare runs the C on the input of a run of the machine code.
func (s *subject) compare(original *trace) outcome {
	if len(original.events) == 0 {
		return outcome{obstacle: cmp.Or(original.obstacle, "the machine code did nothing that can be observed")}
	}
	c, j := s.code.run(original, 0), &judge{defined: len(original.events)}
	o := s.compareRuns(original, c, j)
	for _, kind := range [...]gap{lost, unset} {
		if c.gaps&kind == 0 || o.difference != "" && o.excuse == "" {
			continue
		}
		poisoned := s.code.run(original, kind)
		if again := s.compareRuns(original, poisoned, j); again.difference != "" && again.excuse == "" {
			again.difference += ", where it uses a value that it lacks"
			return again
		}
		if kind == lost {
			o.poison = s.reachOfPoison(original, c, poisoned)
		}
	}
	return o
}

func (s *subject) compareRuns(original, c *trace, j *judge) outcome {
	for i := range original.events {
		doubt := c.doubt
		if i < len(c.events) {
			doubt = c.events[i].doubt
		} else if c.obstacle != "" {
			return outcome{matched: i, obstacle: c.obstacle}
		}
		difference := s.differ(original, c, i, j)
		for difference != "" && i < j.defined && len(j.others) < len(variants) {
			j.vary(s, original)
			difference = s.differ(original, c, i, j)
		}
		if i >= j.defined {
			doubt = "its course depends on a register or a local that has no value"
		}
		if difference != "" {
			return outcome{matched: i, difference: difference, excuse: cmp.Or(original.events[i].doubt, doubt)}
		}
	}
	return outcome{matched: len(original.events), obstacle: original.obstacle}
}

// A judge tells which parts of a run mean nothing, by running the machine code
// again with other junk in its registers and its frame.
type judge struct {
	others []*trace
	// defined is how many events come before junk decides a branch, or where a store goes.
	defined int
	// junk holds the bytes of memory that junk flows to.
	junk map[uint64]bool
}

var variants = [...]variant{
	{junk: 1}, {leftovers: 1}, {spare: 1}, {junk: 2}, {junk: 3}, {leftovers: 2}, {spare: 2}, {junk: 4}, {junk: 5},
}

// vary runs the next variant.
func (j *judge) vary(s *subject, original *trace) {
	if j.junk == nil {
		j.junk = map[uint64]bool{}
	}
	v := variants[len(j.others)]
	if v.leftovers != 0 && original.input.callees != runCallees {
		j.others = append(j.others, &trace{})
		return
	}
	other, same := s.runOriginal(original.input, v), 0
	for ; same < min(len(original.events), len(other.events)); same++ {
		a, b := &original.events[same], &other.events[same]
		if a.path != b.path || a.pc != b.pc || a.target != b.target || a.kind != b.kind {
			break
		}
		// An argument that the prototype lacks may be passed on or saved, but must not be used.
		eachUnequal(a.changes, b.changes, func(address uint64) {
			j.junk[address] = j.junk[address] || v.junk != 0 || s.inStack(address)
		})
	}
	if v.junk != 0 {
		j.defined = min(j.defined, same)
	}
	other.events = other.events[:same]
	j.others = append(j.others, other)
}

// meaningful returns the bits of an event's operand that lie below any junk.
func (j *judge) meaningful(event, index int, v operand) uint64 {
	mask := ir.Mask(min(v.size, 8))
	for i, other := range j.others {
		if event >= len(other.events) {
			continue
		}
		unequal := other.events[event].values[index].Bits ^ v.Bits
		// What a callee has left is a result of it, if the whole of it is put to use.
		isLostResult := variants[i].leftovers != 0 && v.isUsed && unequal&0xff != 0
		if unequal != 0 && !isLostResult {
			mask &= 1<<(bits.TrailingZeros64(unequal)&^7) - 1
		}
	}
	return mask
}

// eachUnequal visits the addresses at which two lists of changes are not the same.
func eachUnequal(a, b []change, visit func(address uint64)) {
	for len(a)+len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].address < b[0].address:
			visit(a[0].address)
			a = a[1:]
		case len(a) == 0 || b[0].address < a[0].address:
			visit(b[0].address)
			b = b[1:]
		default:
			if a[0] != b[0] {
				visit(a[0].address)
			}
			a, b = a[1:], b[1:]
		}
	}
}

// differ says how the two runs' events at index i differ, or gives "".
func (s *subject) differ(original, c *trace, i int, j *judge) string {
	want := &original.events[i]
	if want.flaw != "" {
		return s.describeFlaw(want, want.flaw)
	}
	if i == len(c.events) {
		return fmt.Sprintf("the machine code %s, but the C %s", s.describe(want), s.code.failure)
	}
	got := &c.events[i]
	if want.kind != got.kind || want.target != got.target {
		return fmt.Sprintf("the machine code %s, but the C %s", s.describe(want), s.describe(got))
	}
	for k, v := range want.values {
		if v.size == 0 || v.mayBeLeftover && c.gaps != 0 {
			continue
		}
		mask := j.meaningful(i, k, v)
		if k >= len(got.values) {
			if mask != 0 {
				return fmt.Sprintf("where the machine code %s, the C lacks %s", s.describe(want), nameOperand(want, k))
			}
			continue
		}
		own := got.values[k]
		if own.size != 0 {
			mask &= ir.Mask(min(own.size, 8))
		}
		if (v.Bits^own.Bits)&mask != 0 || v.size == 10 && mask != 0 && v.Exponent != own.Exponent {
			return fmt.Sprintf("where the machine code %s, %s is %#x, but %#x in the C",
				s.describe(want), nameOperand(want, k), v.Bits&mask, own.Bits&mask)
		}
	}
	difference := ""
	eachUnequal(want.changes, got.changes, func(address uint64) {
		if difference != "" || j.junk[address] || !s.isObservable(want, address) {
			return
		}
		// One side may have made the store earlier, when no callee could see it.
		if s.inStack(address) && lastStored(original.events[:i+1], address) == lastStored(c.events[:i+1], address) {
			return
		}
		isStored := func(c change) bool { return c.address == address }
		if slices.Contains(original.padding, address&^uint64(s.word-1)) && !slices.ContainsFunc(got.changes, isStored) {
			return
		}
		difference = fmt.Sprintf("before the machine code %s, it %s, but the C %s",
			s.describe(want), s.describeByte(want.changes, address), s.describeByte(got.changes, address))
	})
	return difference
}

// What lastStored gives in place of a byte.
const (
	neverStored = -1 - iota
	storedByCallee
)

// lastStored returns the byte that a run last put at an address.
func lastStored(events []event, address uint64) int {
	for i, e := range slices.Backward(events) {
		if i < len(events)-1 && e.mayHaveChanged(address) {
			return storedByCallee
		}
		at, found := slices.BinarySearchFunc(e.changes, address, func(c change, a uint64) int { return cmp.Compare(c.address, a) })
		if found {
			return int(e.changes[at].value)
		}
	}
	return neverStored
}

func (e *event) mayHaveChanged(address uint64) bool {
	holds := func(r image.Range) bool { return r.Start <= address && address < r.End }
	return slices.ContainsFunc(e.disturbed, holds) || slices.ContainsFunc(e.effects, func(c change) bool { return c.address == address })
}

// isObservable reports whether a byte's value matters at an event of the machine code.
func (s *subject) isObservable(e *event, address uint64) bool {
	if !s.inStack(address) {
		// The thread's list of handlers is what try stands for.
		return !s.graph.Plan.HasFunclets() || address-(s.base+segmentAt) >= uint64(s.word)
	}
	holds := func(r image.Range) bool { return r.Start <= address && address < r.End }
	frameEnds := e.kind >= returned || e.tail
	// The C also has temporaries of its own, below the frame.
	return !frameEnds && address >= e.sp && (s.isVisible(address) || slices.ContainsFunc(e.allocated, holds))
}

func (s *subject) describeFlaw(e *event, flaw string) string {
	return fmt.Sprintf("where the machine code %s, %s", s.describe(e), flaw)
}

func nameOperand(e *event, index int) string {
	if e.kind == returned {
		return fmt.Sprintf("result %d", index+1)
	}
	return fmt.Sprintf("argument %d", index+1)
}

func (s *subject) nameEvent(e *event) string {
	names := [...]string{called: "call", systemCalled: "system call", returned: "return", trapped: "trap"}
	return fmt.Sprintf("the %s at %#x", names[e.kind], e.pc)
}

func (s *subject) describe(e *event) string {
	at := ""
	if e.pc != 0 {
		at = fmt.Sprintf(" at %#x", e.pc)
	}
	if e.kind != called {
		return [...]string{systemCalled: "makes a system call", returned: "returns", trapped: "traps"}[e.kind] + at
	}
	name := fmt.Sprintf("%#x", e.target)
	if imported := s.importAt(e.target); imported != nil {
		name = imported.Name
	} else if fn := s.program.FunctionAt(e.target); fn.Exists() {
		name = fn.Name()
	}
	return "calls " + name + at
}

func (s *subject) describeByte(changes []change, address uint64) string {
	place := fmt.Sprintf("the byte at %#x", address)
	if s.inStack(address) {
		place = fmt.Sprintf("the frame's byte %+#x", int64(address-s.sp))
	}
	for _, c := range changes {
		if c.address == address {
			return fmt.Sprintf("sets %s to %#x", place, c.value)
		}
	}
	return "leaves " + place + " as it was"
}
