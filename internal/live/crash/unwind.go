package crash

import (
	"maps"
	"slices"

	"rea/internal/base/binread"
)

// maxFrames bounds a stack that overflowed by recursion.
const maxFrames = 256

// A Frame is a place in a stack.
type Frame struct {
	PC uint64
	// Returns says that PC follows a call, so the instruction that matters is the one before.
	Returns bool
	// Basis is registers, unwind-table, call-site or frame-pointer, the last of which is a guess.
	Basis string
}

// registers are by DWARF number. One that is absent is unknown.
type registers map[int]uint64

// Unwind walks a thread's stack, innermost frame first. module returns the one that holds an address, or nil.
func (c *Core) Unwind(t Thread, module func(at uint64) *Module) []Frame {
	frame, now := Frame{Basis: "registers"}, registers{}
	for _, r := range t.Registers {
		if n := slices.Index(c.cpu.numbered, r.Name); n >= 0 {
			now[n] = r.Value
		}
		if r.Name == c.cpu.pc {
			frame.PC = r.Value
		}
	}
	frames := []Frame{frame}
	for len(frames) < maxFrames {
		rules, basis := c.rulesAt(frame, module)
		before, ok := c.step(rules, now)
		pc, known := before[rules.returns]
		if c.cpu.link >= 0 {
			pc &= 1<<48 - 1 // the rest may be a signature
		}
		grows := before[c.cpu.sp] > now[c.cpu.sp] || before[c.cpu.sp] == now[c.cpu.sp] && !frame.Returns || rules.signal
		if !ok || !known || pc == 0 || !grows || basis != "unwind-table" && c.Mapping(pc) == nil {
			break
		}
		frame, now = Frame{pc, !rules.signal, basis}, before
		frames = append(frames, frame)
	}
	return frames
}

func (c *Core) rulesAt(f Frame, module func(at uint64) *Module) (rules row, basis string) {
	at, word := f.PC, uint64(c.cpu.word)
	if f.Returns {
		at--
	}
	if m := module(at); m != nil {
		if rules, found := m.row(at-m.Bias, c.cpu.word); found {
			return rules, "unwind-table"
		}
	}
	returns := len(c.cpu.numbered) - 1
	if c.cpu.link >= 0 {
		returns = c.cpu.link
	}
	// A call through a bad pointer has made no frame yet.
	if !f.Returns && c.Mapping(at) == nil {
		if c.cpu.link >= 0 {
			return row{base: c.cpu.sp, returns: returns}, "call-site"
		}
		return row{base: c.cpu.sp, offset: word, returns: returns, rules: map[int]rule{returns: {kind: saved, operand: -word}}}, "call-site"
	}
	return row{base: c.cpu.frame, offset: 2 * word, returns: returns, rules: map[int]rule{
		returns: {kind: saved, operand: -word}, c.cpu.frame: {kind: saved, operand: -(2 * word)},
	}}, "frame-pointer"
}

// step returns the caller's registers.
func (c *Core) step(r row, now registers) (registers, bool) {
	frame, ok := now[r.base]
	if frame += r.offset; r.expression != nil {
		frame, ok = c.evaluate(r.expression, now, 0)
	}
	before := maps.Clone(now)
	before[c.cpu.sp] = frame
	for n, rule := range r.rules {
		v, known := frame+rule.operand, rule.kind != lost
		switch rule.kind {
		case register:
			v, known = now[int(rule.operand)]
		case savedAt, computed:
			v, known = c.evaluate(rule.expression, now, frame)
		}
		if known && (rule.kind == saved || rule.kind == savedAt) {
			v, known = c.word(v)
		}
		if before[n] = v; !known {
			delete(before, n)
		}
	}
	return before, ok
}

// evaluate knows the expressions of signal frames and realigned stacks: a register plus an offset, and loads.
func (c *Core) evaluate(expression binread.View, now registers, v uint64) (uint64, bool) {
	const load, firstRegister, lastRegister = 0x06, 0x70, 0x8f
	ok := true
	for r := (&cursor{data: expression}); r.more() && ok; {
		switch op := int(r.fixed(1)); {
		case op == load:
			v, ok = c.word(v)
		case op >= firstRegister && op <= lastRegister:
			v, ok = now[op-firstRegister]
			v += r.leb(true)
		default:
			return 0, false
		}
	}
	return v, ok
}
