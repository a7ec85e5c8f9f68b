package check

import (
	"cmp"
	"fmt"
	"math/bits"

	"rea/internal/native/ir"
)

// An outcome is the comparison of two runs.
type outcome struct {
	matched int // events
	// difference is how the next event differs, unless there is an excuse for that.
	difference, excuse string
	// obstacle is what ended either run early.
	obstacle string
}

// compare runs the C on the input of a run of the machine code.
func (s *subject) compare(original *trace) outcome {
	if len(original.events) == 0 {
		return outcome{obstacle: cmp.Or(original.obstacle, "the machine code did nothing that can be observed")}
	}
	c := s.code.run(original)
	j := judge{defined: len(original.events)}
	for i := range original.events {
		doubt := c.doubt
		if i < len(c.events) {
			doubt = c.events[i].doubt
		} else if c.obstacle != "" {
			return outcome{matched: i, obstacle: c.obstacle}
		}
		difference := s.differ(original, c, i, &j)
		for difference != "" && i < j.defined && len(j.others) < len(variants) {
			j.vary(s, original)
			difference = s.differ(original, c, i, &j)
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
	// defined is how many events come before junk decides a branch.
	defined int
	// junk holds the bytes of memory that junk flows to.
	junk map[uint64]bool
}

var variants = [...]variant{{junk: 1}, {spare: 1}, {junk: 2}, {junk: 3}, {spare: 2}, {junk: 4}, {junk: 5}}

// vary runs the next variant.
func (j *judge) vary(s *subject, original *trace) {
	if j.junk == nil {
		j.junk = map[uint64]bool{}
	}
	v := variants[len(j.others)]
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
	for _, other := range j.others {
		if event < len(other.events) {
			if unequal := other.events[event].values[index].Bits ^ v.Bits; unequal != 0 {
				mask &= 1<<(bits.TrailingZeros64(unequal)&^7) - 1
			}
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
	if i == len(c.events) {
		return fmt.Sprintf("the machine code %s, but the C %s", s.describe(want), s.code.failure)
	}
	got := &c.events[i]
	if want.kind != got.kind || want.target != got.target {
		return fmt.Sprintf("the machine code %s, but the C %s", s.describe(want), s.describe(got))
	}
	for k, v := range want.values {
		if v.size == 0 {
			continue
		}
		what := fmt.Sprintf("argument %d", k+1)
		if want.kind == returned {
			what = fmt.Sprintf("result %d", k+1)
		}
		mask := j.meaningful(i, k, v)
		if k >= len(got.values) {
			if mask != 0 {
				return fmt.Sprintf("where the machine code %s, the C lacks %s", s.describe(want), what)
			}
			continue
		}
		own := got.values[k]
		if own.size != 0 {
			mask &= ir.Mask(min(own.size, 8))
		}
		if (v.Bits^own.Bits)&mask != 0 || v.size == 10 && mask != 0 && v.Exponent != own.Exponent {
			return fmt.Sprintf("where the machine code %s, %s is %#x, but %#x in the C",
				s.describe(want), what, v.Bits&mask, own.Bits&mask)
		}
	}
	difference := ""
	eachUnequal(want.changes, got.changes, func(address uint64) {
		if difference != "" || j.junk[address] {
			return
		}
		// The frame ends with the function.
		if s.inStack(address) && (want.kind >= returned || want.tail || !s.isVisible(address)) {
			return
		}
		difference = fmt.Sprintf("before the machine code %s, it %s, but the C %s",
			s.describe(want), s.describeByte(want.changes, address), s.describeByte(got.changes, address))
	})
	return difference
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
	if i := (e.target - s.base - importsAt) / importStride; i < uint64(len(s.program.Image.Imports)) {
		name = s.program.Image.Imports[i].Name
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
