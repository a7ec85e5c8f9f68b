package check

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// An input is all that a run can depend on. What it does not list follows from its seed.
type input struct {
	seed      uint64
	arguments []uint64
	memory    []Cell
	results   map[int]uint64 // by the call's number
	// pointers and zeros are the shares, in sixteenths, of those among the words of memory.
	pointers, zeros uint64
	// keepsData leaves the image's variables with their initial values.
	keepsData bool
	// reversed evaluates operands from right to left, where C leaves the order open.
	reversed bool
	callees  calleeUse
	// firstRun is the number of the first call that runCallees applies to.
	firstRun int
}

func (in input) with(callees calleeUse, firstRun int) *input {
	in.callees, in.firstRun = callees, firstRun
	return &in
}

// mix hashes two numbers.
func mix(a, b uint64) uint64 {
	x := a ^ (b+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

const (
	heapObjects = 200
	heap32      = 0x2000_0000
	heap64      = 3 << 32
)

// pointer returns the address of a heap object. Both halves of a wide one are
// small, so a loop that takes either for its count ends soon.
func (s *subject) pointer(h uint64) uint64 {
	if s.word == 4 {
		return heap32 + h%heapObjects<<16
	}
	return heap64 + h%heapObjects<<32 + h>>20%2*16
}

func (s *subject) isPointer(v uint64) bool {
	if s.word == 4 {
		return v-heap32 < heapObjects<<16 && s.program.Image.SegmentAt(v) == nil
	}
	return v-heap64 < heapObjects<<32 && s.program.Image.SegmentAt(v) == nil
}

// integer returns a number that is likely to matter to the function.
func (s *subject) integer(h uint64) uint64 {
	n := h >> 8
	switch kind := h & 15; {
	case kind < 6 && len(s.constants) > 0:
		return s.constants[n%uint64(len(s.constants))] + [...]uint64{0, 0, 0, 0, 0, 1, 1, math.MaxUint64}[h>>4&7]
	case kind < 10:
		return n % 5
	case kind < 12:
		return n % 130
	case kind == 12:
		return -(1 + n%3)
	case kind == 13:
		return 1<<(7+n%8*8) - n>>8&1
	}
	return mix(h, 0)
}

// datum returns a word of unknown type.
func (s *subject) datum(in *input, h uint64) uint64 {
	switch kind, rest := h&15, h>>4; {
	case kind < in.pointers:
		return s.pointer(rest)
	case kind < in.pointers+in.zeros:
		return 0
	case rest&3 == 0:
		return s.integer(rest>>2)&math.MaxUint32 | s.integer(mix(h, 1))<<32
	case rest&15 == 1:
		return mix(h, 2)&0x3f3f3f3f3f3f3f3f + 0x2828282828282828 // text
	case rest&15 == 2:
		return floatBits(rest >> 4)
	default:
		return s.integer(rest >> 4)
	}
}

func float(h uint64) float64 {
	if h&15 == 0 {
		return [...]float64{0, 1, -1, 1 << 40, math.Inf(1), math.NaN(), 0x1p-20, -0x1p70}[h>>4&7]
	}
	return float64(int64(h>>4%400)-100) / 8
}

// floatBits returns a word that is an ordinary number whether it is read as a double or as a float.
func floatBits(h uint64) uint64 {
	return math.Float64bits(float(h))&^math.MaxUint32 | ir.FloatBits(float(h), 4)
}

func (s *subject) freshInput(random *rand.Rand) *input {
	in := &input{
		seed: random.Uint64(), pointers: 2 + random.Uint64N(8), zeros: 1 + random.Uint64N(6),
		keepsData: random.IntN(4) == 0, reversed: random.IntN(2) == 0,
	}
	for i := range s.graph.Params {
		in.arguments = append(in.arguments, s.freshArgument(i, random))
	}
	return in
}

func (s *subject) freshArgument(i int, random *rand.Rand) uint64 {
	t, h := s.params[i].Type, random.Uint64()
	slot := s.graph.Params[i]
	if slot.Whole != nil {
		t = slot.Type
	}
	switch {
	case slot.IsAddress():
		return s.pointer(h)
	case t.Kind == ctype.Float && random.IntN(4) > 0:
		return ir.FloatBits(float(h), min(t.Size, 8))
	case t.Kind == ctype.Pointer && random.IntN(8) > 0, t.Size == s.word && random.IntN(4) == 0:
		return s.pointer(h)
	case t.Kind == ctype.Pointer:
		return 0
	}
	return s.integer(h)
}

// argument returns a parameter's bits as a caller would leave them. An x87 number is given as a double.
func (s *subject) argument(in *input, i int) uint64 {
	slot := s.graph.Params[i]
	return asDeclared(in.arguments[i], slot.Size, slot.Type)
}

// asDeclared cuts a value to its slot. A narrow declared type is extended to an int, as compilers expect.
func asDeclared(v uint64, size int, t *ctype.Type) uint64 {
	switch {
	case t != nil && t.Kind == ctype.Bool:
		return v & 1
	case t != nil && t.IsInteger() && t.Size < 4:
		return extend(v, t) & math.MaxUint32
	}
	return v & ir.Mask(min(size, 8))
}

// mutate changes a few of the things that a run was seen to read.
func (s *subject) mutate(t *trace, random *rand.Rand) *input {
	in := *t.input
	in.arguments = slices.Clone(in.arguments)
	in.memory = slices.Clone(in.memory)
	in.results = maps.Clone(in.results)
	in.reversed = !in.reversed
	if in.callees == tryCallees {
		in.callees = stubCallees
	}
	value := func(size int) uint64 {
		switch kind := random.IntN(9); {
		case kind < 2:
			return 0
		case kind == 8:
			return random.Uint64()
		case kind < 4 && size == s.word:
			return s.pointer(random.Uint64())
		case kind < 5 && len(t.reads) > 0:
			return t.reads[random.IntN(len(t.reads))].Value
		}
		return s.integer(random.Uint64())
	}
	calls := min(len(t.events), 32)
	for range 1 + random.IntN(3) {
		switch pick := random.IntN(1+2*len(in.arguments)+calls+len(t.reads)) - 1; {
		case pick < 0:
			in.seed = random.Uint64()
		case pick < 2*len(in.arguments):
			in.arguments[pick/2] = s.freshArgument(pick/2, random)
		case pick < 2*len(in.arguments)+calls:
			if in.results == nil {
				in.results = map[int]uint64{}
			}
			in.results[random.IntN(calls)] = value(s.word)
		default:
			cell := t.reads[random.IntN(len(t.reads))]
			cell.Value = value(cell.Size)
			in.memory = append(in.memory, cell)
		}
	}
	return &in
}
