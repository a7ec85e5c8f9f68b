package behavior

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

const resultAspect = "the result"

// A run is what a subject did with one input.
type run struct {
	*Subject
	*analysis.Emulation
}

// results spells what two runs returned. The original decides whether there is a result; narrow
// says that its register holds more than the rebuild's can, which may or may not be meant.
func results(ctx context.Context, a, b run) (x, y string, narrow bool) {
	if len(a.Results) == 0 || a.Results[0].Size == 0 || a.ignoreResult {
		return "", "", false
	}
	ours := a.Results[0]
	i := slices.IndexFunc(b.Results, func(r analysis.ResultRegister) bool { return r.Float == ours.Float })
	if i < 0 {
		return "a value", "none of that kind", false
	}
	theirs := b.Results[i]
	theirSize := cmp.Or(theirs.Size, ours.Size)
	size := min(ours.Size, theirSize)
	pointers := a.returnsPointer() || b.returnsPointer()
	neitherNull := ours.Integer != 0 && theirs.Integer != 0
	switch {
	case ours.Float:
		return fmt.Sprint(float(ours, ours.Size)), fmt.Sprint(float(theirs, theirSize)), false
	case pointers && neitherNull && len(a.Pointee)+len(b.Pointee) > 0:
		x, y = a.pointer(ours.Integer), b.pointer(theirs.Integer)
		text := a.returnsText() || b.returnsText()
		if x == y && !text && a.allocated(ctx, ours.Integer) && b.allocated(ctx, theirs.Integer) {
			x, y = contents(ctx, a, b, ours.Integer, theirs.Integer)
		}
		return x, y, false
	}
	whole := signed(ours.Integer, ours.Size)
	fits := whole == signed(ours.Integer, size) || uint64(whole) == unsigned(ours.Integer, size)
	narrow = !fits && a.wordSize() == b.wordSize()
	return integer(ours.Integer, size), integer(theirs.Integer, size), narrow
}

// furtherResults spells the first pair of later registers that differ, where both return a structure in several.
func furtherResults(a, b run) (x, y string) {
	for i := 1; i < min(len(a.Results), len(b.Results)) && !a.ignoreResult && x == y; i++ {
		ours, theirs := a.Results[i], b.Results[i]
		switch size := min(ours.Size, theirs.Size); {
		case size == 0 || ours.Float != theirs.Float:
		case ours.Float:
			x, y = fmt.Sprint("then ", float(ours, size)), fmt.Sprint("then ", float(theirs, size))
		default:
			x, y = "then "+integer(ours.Integer, size), "then "+integer(theirs.Integer, size)
		}
	}
	return x, y
}

func float(r analysis.ResultRegister, size int) float64 {
	if size == 4 {
		return float64(r.Single)
	}
	return r.Double
}

func unsigned(value uint64, size int) uint64 { return value & (math.MaxUint64 >> (64 - 8*size)) }
func signed(value uint64, size int) int64    { return int64(value<<(64-8*size)) >> (64 - 8*size) }

func integer(value uint64, size int) string {
	return fmt.Sprintf("%d (%#x)", signed(value, size), unsigned(value, size))
}

func (s *Subject) resultType() string {
	head, _, _ := strings.Cut(s.code.Signature, "(")
	return head
}

func (s *Subject) returnsPointer() bool { return strings.Contains(s.resultType(), "*") }

func (s *Subject) returnsText() bool {
	return strings.Contains(s.resultType(), "char *") && !strings.Contains(s.resultType(), "**")
}

func (s *Subject) wordSize() int { return s.program.Header().WordSize }

func (r run) buffer(address uint64) int {
	return slices.IndexFunc(r.Buffers, func(b analysis.Buffer) bool {
		return address-uint64(b.Address) <= uint64(len(b.Bytes))
	})
}

// pointer spells an address by what it points at, since that differs between builds.
func (r run) pointer(address uint64) string {
	if i := r.buffer(address); i >= 0 {
		return fmt.Sprintf("argument %d + %d", r.Buffers[i].Argument+1, address-uint64(r.Buffers[i].Address))
	}
	text, _, _ := bytes.Cut(r.Pointee, []byte{0})
	return "a pointer to " + strconv.Quote(string(text))
}

func (r run) inImage(ctx context.Context, address uint64) bool {
	segment, _ := r.program.SegmentAt(ctx, analysis.Address(address))
	return segment != nil
}

func (r run) allocated(ctx context.Context, address uint64) bool {
	return r.buffer(address) < 0 && !r.inImage(ctx, address)
}

// contents spells the first difference between two allocations, apart from the pointers in them.
func contents(ctx context.Context, a, b run, ours, theirs uint64) (x, y string) {
	word := a.wordSize()
	if word != b.wordSize() {
		return "", "" // their members lie elsewhere
	}
	points := func(r run, base uint64, data []byte) bool {
		const page, heapSpan = 1 << 12, 1 << 24
		value := binary.LittleEndian.Uint64(append(slices.Clip(data), make([]byte, 8)...))
		return value >= page && r.inImage(ctx, value) || value-base+heapSpan < 2*heapSpan
	}
	for at, size := 0, min(len(a.Pointee), len(b.Pointee)); at < size; at += word {
		p, q := a.Pointee[at:min(at+word, size)], b.Pointee[at:min(at+word, size)]
		if !bytes.Equal(p, q) && (!points(a, ours, p) || !points(b, theirs, q)) {
			const spelling = "a pointer to memory with %x at offset %d"
			return fmt.Sprintf(spelling, p, at), fmt.Sprintf(spelling, q, at)
		}
	}
	return "", ""
}
