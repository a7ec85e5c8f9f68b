package arch_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/native/arch"
	"rea/internal/native/arch/arm64"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
)

var seed = flag.Uint64("seed", 1, "seed of the random instructions and operands")

// A testCase is a few instructions, and the registers that they leave undefined.
type testCase struct {
	text    string
	ignored []string
}

// edgeInteger favours the values at which carries, signs and saturation change.
func edgeInteger(random *rand.Rand, size int) uint64 {
	v := random.Uint64()
	switch random.IntN(6) {
	case 0:
		v = uint64(random.IntN(5) - 2)
	case 1:
		v = uint64(random.IntN(140) - 70)
	case 2:
		v = 1<<(8<<random.IntN(4)-1) - uint64(random.IntN(2))
	case 3:
		v >>= random.IntN(64)
	}
	return v & ir.Mask(size)
}

func edgeFloat(random *rand.Rand, size int) uint64 {
	f := math.Ldexp(random.NormFloat64(), random.IntN(80)-10)
	switch random.IntN(6) {
	case 0:
		f = []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 0x1p31, -0x1p63, 1e-40}[random.IntN(8)]
	case 1, 2:
		f = float64(random.IntN(17)-8) / 2
	case 3:
		f = random.NormFloat64()
	}
	return ir.FloatBits(f, size)
}

// randomLanes fills slots with lanes of one kind. Signalling NaNs, which the IR does not tell apart, are made quiet.
func randomLanes(random *rand.Rand, kind int, slots []uint64) {
	size, lane := 1<<(kind&3), edgeInteger
	if kind >= 4 {
		size, lane = 4<<(kind&1), edgeFloat
	}
	for i := range slots {
		for at := 0; at < 64; at += 8 * size {
			v := lane(random, size)
			slots[i] |= v << at
		}
		for at := 0; at < 64; at += 32 {
			if math.IsNaN(ir.Float(slots[i]>>at, 4)) {
				slots[i] |= 1 << (at + 22)
			}
		}
		if math.IsNaN(ir.Float(slots[i], 8)) {
			slots[i] |= 1 << 51
		}
	}
}

func (h *harness) randomRecord(random *rand.Rand, kind int) record {
	var r record
	randomLanes(random, kind, r.memory[:])
	randomLanes(random, kind, r.vector[:h.vectors])
	spec := h.cpu.Spec()
	for n := range h.generals {
		if r.general[n] = edgeInteger(random, spec.PointerSize); n > 0 && random.IntN(6) == 0 {
			r.general[n] = r.general[n-1]
		}
	}
	r.general[h.pointer], r.general[h.index], r.general[spec.SP] = h.record+256, random.Uint64N(8), h.record+128
	flags := random.Uint64()
	for _, bit := range h.flagBits {
		r.flags |= flags & (1 << bit)
	}
	return r
}

func (h *harness) load(m *emu.Machine, r *record) {
	m.Memory.Write(h.record, bytesOf(r.memory[:]))
	for n := range h.generals {
		m.Set(ir.Reg(n), r.general[n])
	}
	for n := range h.vectors {
		m.Set(h.firstVector+ir.Reg(n), r.vector[n])
	}
	for f, bit := range h.flagBits {
		m.Set(f, r.flags>>bit&1)
	}
	m.Set(h.lt, m.Get(h.sign)^m.Get(h.overflow))
	for _, d := range h.cpu.Spec().Defaults {
		m.Set(d.Reg, d.Value)
	}
	m.PC, m.Steps = r.address, 0
}

// sameLanes lets NaNs differ in sign and payload.
func sameLanes(a, b uint64) bool {
	nan := func(size, at int) bool { return math.IsNaN(ir.Float(a>>at, size)) && math.IsNaN(ir.Float(b>>at, size)) }
	return a == b || nan(8, 0) || (uint32(a^b) == 0 || nan(4, 0)) && ((a^b)>>32 == 0 || nan(4, 32))
}

// difference runs the lifted case, and describes the first way in which it ends up unlike want.
func (h *harness) difference(m *emu.Machine, c testCase, before, want *record) string {
	h.load(m, before)
	for m.PC != h.done {
		if stop := m.Step(); stop != nil {
			if stop.Reason == emu.DivideError && want.signal == sigfpe {
				return ""
			}
			return stop.Error()
		}
	}
	if want.signal != 0 {
		return fmt.Sprint("the CPU raised signal ", want.signal)
	}
	var text string
	differs := func(r ir.Reg, was, wanted uint64) {
		if name := h.cpu.Spec().Registers[r].Name; text == "" && !slices.Contains(c.ignored, name) {
			text = fmt.Sprintf("%s was %#x, is %#x, want %#x", name, was, m.Get(r), wanted)
		}
	}
	for n := range h.generals {
		if r := ir.Reg(n); m.Get(r) != want.general[n] && r != arm64.LR {
			differs(r, before.general[n], want.general[n])
		}
	}
	for n := range h.vectors {
		if r := h.firstVector + ir.Reg(n); !sameLanes(m.Get(r), want.vector[n]) {
			differs(r, before.vector[n], want.vector[n])
		}
	}
	for f, bit := range h.flagBits {
		if m.Get(f) != want.flags>>bit&1 {
			differs(f, before.flags>>bit&1, want.flags>>bit&1)
		}
	}
	if less := (want.flags>>h.flagBits[h.sign] ^ want.flags>>h.flagBits[h.overflow]) & 1; m.Get(h.lt) != less {
		differs(h.lt, 0, less)
	}
	for i, wanted := range want.memory {
		if got := m.Memory.Load(h.record+uint64(8*i), 8); text == "" && !sameLanes(got, wanted) {
			text = fmt.Sprintf("memory at %+d was %#x, is %#x, want %#x", 8*i-256, before.memory[i], got, wanted)
		}
	}
	return text
}

// compare runs each case on the reference and on the interpreter, with the
// same random operands, and returns how many cases the reference accepts.
func (r *reference) compare(t *testing.T, cases []testCase, trials int) int {
	t.Helper()
	h, random := r.build(t, cases), rand.New(rand.NewPCG(*seed, 0))
	// The cases share a pool of states, which cost more to make than to run.
	pool := make([]record, 8*512)
	for i := range pool {
		pool[i] = h.randomRecord(random, i%8)
	}
	records := func(indices []int, trials int) []record {
		all := make([]record, len(indices)*trials)
		for i := range all {
			all[i] = pool[8*random.IntN(512)+i%trials%8]
			all[i].address = h.cases + uint64(indices[i/trials]*caseSize)
		}
		return all
	}
	accepted := make([]int, len(cases))
	for i := range accepted {
		accepted[i] = i
	}
	probes := h.run(t, records(accepted, 1))
	accepted = slices.DeleteFunc(accepted, func(i int) bool { return probes[i].signal == sigill })

	m, failures := emu.New(arch.NewCode(r.cpu, nil, binread.LittleEndian), &emu.Memory{Image: h}), 0
	m.Memory.Map(h.record, 512)
	for batch := range slices.Chunk(accepted, 40000/trials) {
		before := records(batch, trials)
		after := h.run(t, before)
		for i := 0; i < len(before) && failures < 40; i++ {
			c := cases[batch[i/trials]]
			if text := h.difference(m, c, &before[i], &after[i]); text != "" {
				first := format(r.cpu, h.Bytes(before[i].address), before[i].address)
				t.Errorf("%s (%s): %s", c.text, first, text)
				i, failures = i/trials*trials+trials-1, failures+1
			}
		}
	}
	t.Logf("%d cases, %d trials each", len(accepted), trials)
	return len(accepted)
}
