package x86

import (
	"bytes"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// Code that is hardened against speculation reaches its targets through thunks. An instruction that
// enters one decodes and lifts as the plain transfer that it stands for.

// A transfer is an indirect jump or call through a register, or a return. With arch.Next it is none.
type transfer struct {
	flow   arch.Flow
	target uint8 // the register
	pops   int   // of a return
}

var lfence = []byte{0x0f, 0xae, 0xe8}

// through returns what a direct call or jump to an address stands for.
func (c *cpu) through(address uint64, calls bool) transfer {
	if c.mem == nil {
		return transfer{}
	}
	code := c.mem.Bytes(address)
	if t := c.retpolineEnd(code); calls && t.flow != arch.Next {
		return t
	}
	t := c.thunk(code, address)
	switch {
	case calls && t.flow == arch.IndirectJump:
		t.flow = arch.IndirectCall
	case calls: // a function that only returns
		return transfer{}
	}
	return t
}

// thunk recognises code that only jumps through a register or returns, and keeps the CPU from guessing where to.
func (c *cpu) thunk(code []byte, address uint64) transfer {
	var in inst
	switch {
	case len(code) > 0 && code[0] == 0xe8 && in.decode(code, c.word):
		return c.retpolineEnd(c.mem.Bytes(c.target(&in, address+uint64(in.len))))
	case bytes.HasPrefix(code, lfence) && in.decode(code[len(lfence):], c.word):
		if in.encoding == legacy && in.op == 0xff && in.reg&7 == 4 && !in.memory {
			return transfer{flow: arch.IndirectJump, target: in.rm}
		}
	}
	return transfer{}
}

// retpolineEnd recognises code that replaces or discards its return address, and returns.
// A call of `mov [rsp], rax; ret` is `jmp rax`, and one of `lea rsp, [rsp+8]; ret` is `ret`.
func (c *cpu) retpolineEnd(code []byte) transfer {
	const ret, longest = 0xc3, 6
	var in inst
	if bytes.IndexByte(code[:min(len(code), longest)], ret) < 0 || !in.decode(code, c.word) {
		return transfer{}
	}
	onStack := in.encoding == legacy && in.memory && in.base == uint8(RSP) && in.index == noRegister
	thenReturns := int(in.len) < len(code) && code[in.len] == ret
	switch {
	case !onStack || !thenReturns || int(in.opSize) != c.word:
	case in.op == 0x89 && in.disp == 0:
		return transfer{flow: arch.IndirectJump, target: in.reg}
	case in.op == 0x8d && in.reg == uint8(RSP) && int(in.disp) == c.word:
		return transfer{flow: arch.Return}
	}
	return transfer{}
}

// poppedReturn recognises a return that pops its address into a register and jumps there through a thunk,
// given the pop and the code after it: `pop ecx; add esp, 4; jmp __x86_return_thunk_ecx`, or `pop rcx; lfence; jmp rcx`.
func (c *cpu) poppedReturn(pop *inst, rest []byte, at uint64) transfer {
	if c.mem == nil || pop.rm != uint8(RCX) {
		return transfer{}
	}
	pops := 0
	if addsToStackPointer := []byte{0x83, 0xc4}; len(rest) > 2 && bytes.HasPrefix(rest, addsToStackPointer) {
		pops, rest, at = int(rest[2]), rest[3:], at+3
	}
	t := c.thunk(rest, at)
	var in inst
	if pops > 0 && in.decode(rest, c.word) && (in.op == 0xe9 || in.op == 0xeb) {
		t = c.through(c.target(&in, at+uint64(in.len)), false)
	}
	if t.flow != arch.IndirectJump || t.target != pop.rm {
		return transfer{}
	}
	return transfer{flow: arch.Return, pops: pops}
}

// hardened returns what an instruction at the start of code stands for, given the address after it.
func (c *cpu) hardened(in *inst, code []byte, next uint64) transfer {
	switch {
	case in.encoding != legacy:
	case in.op == 0xe8, in.op == 0xe9, in.op == 0xeb:
		return c.through(c.target(in, next), in.op == 0xe8)
	case in.op&^7 == 0x58:
		return c.poppedReturn(in, code[in.len:], next)
	}
	return transfer{}
}

func (l *lifter) liftTransfer(t transfer) {
	switch t.flow {
	case arch.Return:
		l.Return(t.pops)
	case arch.IndirectJump:
		l.Jump(l.Get(ir.Reg(t.target), 0, l.word))
	default:
		l.Call(l.Get(ir.Reg(t.target), 0, l.word))
	}
}
