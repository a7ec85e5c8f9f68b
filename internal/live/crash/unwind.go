package crash

import (
	"maps"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/format/image/unwind"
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
		pc, known := before[rules.Returns]
		if c.cpu.link >= 0 {
			pc &= 1<<48 - 1 // the rest may be a signature
		}
		grows := before[c.cpu.sp] > now[c.cpu.sp] || before[c.cpu.sp] == now[c.cpu.sp] && !frame.Returns || rules.Signal
		plausible := pc != 0 && grows && (basis == "unwind-table" || c.Mapping(pc) != nil)
		if !ok || !known || !plausible {
			break
		}
		frame, now = Frame{pc, !rules.Signal, basis}, before
		frames = append(frames, frame)
	}
	return frames
}

func (c *Core) rulesAt(f Frame, module func(at uint64) *Module) (rules unwind.Row, basis string) {
	at, word := f.PC, uint64(c.cpu.word)
	if f.Returns {
		at--
	}
	if m := module(at); m != nil {
		if rules, found := m.frames.RowAt(at - m.Bias); found {
			return rules, "unwind-table"
		}
	}
	returns := len(c.cpu.numbered) - 1
	if c.cpu.link >= 0 {
		returns = c.cpu.link
	}
	below := func(words uint64) unwind.Rule { return unwind.Rule{Kind: unwind.Saved, Operand: -(words * word)} }
	// A call through a bad pointer has made no frame yet.
	if !f.Returns && c.Mapping(at) == nil {
		rules = unwind.Row{Base: c.cpu.sp, Returns: returns}
		if c.cpu.link < 0 {
			rules.Offset, rules.Rules = word, map[int]unwind.Rule{returns: below(1)}
		}
		return rules, "call-site"
	}
	saved := map[int]unwind.Rule{returns: below(1), c.cpu.frame: below(2)}
	return unwind.Row{Base: c.cpu.frame, Offset: 2 * word, Returns: returns, Rules: saved}, "frame-pointer"
}

// step returns the caller's registers.
func (c *Core) step(r unwind.Row, now registers) (registers, bool) {
	frame, ok := now[r.Base]
	frame += r.Offset
	if r.Expression != nil {
		frame, ok = c.evaluate(r.Expression, now, 0)
	}
	before := maps.Clone(now)
	before[c.cpu.sp] = frame
	for n, rule := range r.Rules {
		v, known := frame+rule.Operand, rule.Kind != unwind.Lost
		switch rule.Kind {
		case unwind.Register:
			v, known = now[int(rule.Operand)]
		case unwind.SavedAt, unwind.Computed:
			v, known = c.evaluate(rule.Expression, now, frame)
		}
		if known && (rule.Kind == unwind.Saved || rule.Kind == unwind.SavedAt) {
			v, known = c.word(v)
		}
		if known {
			before[n] = v
		} else {
			delete(before, n)
		}
	}
	return before, ok
}

// evaluate knows the expressions of signal frames and realigned stacks: a register plus an offset, and loads.
func (c *Core) evaluate(expression []byte, now registers, v uint64) (uint64, bool) {
	const load, firstRegister, lastRegister = 0x06, 0x70, 0x8f
	ok := true
	for r := binread.At(expression, 0); r.Len() > 0 && ok; {
		switch op := int(r.U8()); {
		case op == load:
			v, ok = c.word(v)
		case op >= firstRegister && op <= lastRegister:
			v, ok = now[op-firstRegister]
			v += uint64(r.SLEB())
		default:
			return 0, false
		}
	}
	return v, ok
}
