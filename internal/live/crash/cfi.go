package crash

import (
	"bytes"
	"maps"

	"rea/internal/base/binread"
)

// A cursor reads DWARF's encodings. Past the end it reads zeros.
type cursor struct {
	data     binread.View
	base     uint64 // the address of data
	word, at int
}

func (r *cursor) more() bool { return r.at < len(r.data) }

func (r *cursor) fixed(size int) (value uint64) {
	for i := range size {
		value |= uint64(r.data.U8(r.at+i)) << (8 * i)
	}
	r.at += size
	return value
}

func (r *cursor) signedFixed(size int) uint64 {
	return uint64(int64(r.fixed(size)<<(64-8*size)) >> (64 - 8*size))
}

func (r *cursor) leb(signed bool) (value uint64) {
	for shift := 0; ; shift += 7 {
		b := r.fixed(1)
		if value |= b & 0x7f << shift; b&0x80 != 0 {
			continue
		}
		if signed && b&0x40 != 0 {
			value |= ^uint64(0) << (shift + 7)
		}
		return value
	}
}

func (r *cursor) block() binread.View {
	size := clamp(r.leb(false))
	r.at += size
	return r.data.From(r.at - size).Upto(size)
}

func (r *cursor) pointer(encoding int) (value uint64) {
	const relative = 0x10
	if encoding&0x70 == relative {
		value = r.base + uint64(r.at)
	}
	switch format := encoding & 0xf; format {
	case 0:
		return value + r.fixed(r.word)
	case 1, 9:
		return value + r.leb(format == 9)
	case 2, 3, 4:
		return value + r.fixed(1<<(format-1))
	default:
		return value + r.signedFixed(1<<max(format&7-1, 0)&0xf)
	}
}

// A rule says where the caller's value of a register is.
type rule struct {
	kind       byte // saved, value, register, savedAt, computed or lost
	operand    uint64
	expression binread.View
}

const (
	lost = iota
	saved
	value
	register
	savedAt
	computed
)

// A row is the rules that hold at one instruction. The frame's address is the stack pointer before the call.
type row struct {
	base       int
	offset     uint64
	expression binread.View // replaces base and offset
	rules      map[int]rule
	returns    int  // the column of the return address
	signal     bool // the frame is a signal's, so the caller was interrupted and made no call
}

// A common entry holds what the entries of many functions share.
type common struct {
	codeFactor, dataFactor uint64
	encoding               int
	augmented              bool
	initial                row
}

// row finds the rules at one of the file's own addresses.
func (m *Module) row(pc uint64, word int) (row, bool) {
	commons := map[int]*common{}
	for start := 0; m.frames.LE32(start) != 0; start += 4 + m.frames.LE32(start) {
		r := &cursor{data: m.frames.Upto(start + 4 + m.frames.LE32(start)), base: m.framesAt, word: word, at: start + 4}
		back := int(r.fixed(4))
		if back == 0 {
			commons[start] = readCommon(r)
			continue
		}
		c := commons[start+4-back]
		if c == nil {
			continue
		}
		if first := r.pointer(c.encoding); pc-first < r.pointer(c.encoding&0xf) {
			if c.augmented {
				r.block()
			}
			return c.run(r, c.initial, pc-first), true
		}
	}
	return row{}, false
}

func readCommon(r *cursor) *common {
	r.fixed(1)
	augmentation, _, _ := bytes.Cut(r.data.From(r.at), []byte{0})
	r.at += len(augmentation) + 1
	c := &common{codeFactor: r.leb(false), dataFactor: r.leb(true), augmented: bytes.HasPrefix(augmentation, []byte("z"))}
	c.initial = row{returns: int(r.fixed(1)), rules: map[int]rule{}, signal: bytes.Contains(augmentation, []byte("S"))}
	if c.augmented {
		extra := &cursor{data: r.block(), word: r.word}
		for _, letter := range augmentation {
			switch letter {
			case 'R':
				c.encoding = int(extra.fixed(1))
			case 'P':
				extra.pointer(int(extra.fixed(1)))
			case 'L':
				extra.fixed(1)
			}
		}
	}
	c.initial = c.run(r, c.initial, 0)
	return c
}

// run follows call frame instructions as far as the given distance into a function.
func (c *common) run(r *cursor, state row, distance uint64) row {
	const deepest = 64
	state.rules = maps.Clone(state.rules)
	var stack []row
	column := func() int { return int(r.leb(false) & 0xff) }
	set := func(n int, kind byte, operand uint64) { state.rules[n] = rule{kind: kind, operand: operand} }
	restore := func(n int) {
		delete(state.rules, n)
		if initial, has := c.initial.rules[n]; has {
			state.rules[n] = initial
		}
	}
	for location := uint64(0); r.more() && location <= distance; {
		switch op := int(r.fixed(1)); {
		case op>>6 == 1:
			location += uint64(op&0x3f) * c.codeFactor
		case op>>6 == 2:
			set(op&0x3f, saved, r.leb(false)*c.dataFactor)
		case op>>6 == 3:
			restore(op & 0x3f)
		case op >= 2 && op <= 4:
			location += r.fixed(1<<(op-2)) * c.codeFactor
		case op == 0x05, op == 0x11:
			set(column(), saved, r.leb(op == 0x11)*c.dataFactor)
		case op == 0x14, op == 0x15:
			set(column(), value, r.leb(op == 0x15)*c.dataFactor)
		case op == 0x06:
			restore(column())
		case op == 0x07:
			set(column(), lost, 0)
		case op == 0x08:
			delete(state.rules, column())
		case op == 0x09:
			set(column(), register, r.leb(false))
		case op == 0x0a && len(stack) < deepest:
			stack, state.rules = append(stack, state), maps.Clone(state.rules)
		case op == 0x0b && len(stack) > 0:
			state, stack = stack[len(stack)-1], stack[:len(stack)-1]
		case op == 0x0c:
			state.base, state.offset, state.expression = column(), r.leb(false), nil
		case op == 0x12:
			state.base, state.offset, state.expression = column(), r.leb(true)*c.dataFactor, nil
		case op == 0x0d:
			state.base, state.expression = column(), nil
		case op == 0x0e:
			state.offset = r.leb(false)
		case op == 0x13:
			state.offset = r.leb(true) * c.dataFactor
		case op == 0x0f:
			state.expression = r.block()
		case op == 0x10, op == 0x16:
			n, kind := column(), byte(savedAt)
			if op == 0x16 {
				kind = computed
			}
			state.rules[n] = rule{kind: kind, expression: r.block()}
		case op == 0x2e:
			r.leb(false)
		}
	}
	return state
}
