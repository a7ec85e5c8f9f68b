package dwarf

import (
	"slices"
	"strconv"

	"rea/internal/base/binread"
	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/arch/cpus"
	"rea/internal/native/ir"
)

// registerName returns the name of a DWARF register number, or "".
func registerName(cpu image.Architecture, n uint64) string {
	numbered := func(prefix string, first uint64) string { return prefix + strconv.FormatUint(n-first, 10) }
	switch {
	case cpu == image.X8664 && n < 8:
		return [...]string{"rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp"}[n]
	case cpu == image.X8664 && n < 16:
		return numbered("r", 0)
	case cpu == image.X8664 && n >= 17 && n < 33:
		return numbered("xmm", 17)
	case cpu == image.X86 && n < 8:
		return [...]string{"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"}[n]
	case cpu == image.X86 && n >= 21 && n < 29:
		return numbered("xmm", 21)
	case cpu == image.ARM64 && n < 31:
		return numbered("x", 0)
	case cpu == image.ARM64 && n == 31:
		return "sp"
	case cpu == image.ARM64 && n >= 64 && n < 96:
		return numbered("v", 64)
	}
	return ""
}

// A frame relates a function's registers to the stack pointer on entry.
type frame struct {
	cpu       image.Architecture
	spec      *arch.Spec
	offsets   map[ir.Reg]int64 // once the prologue has run
	base      int64
	baseKnown bool
}

func newFrame(img *image.Image, entry uint64, base []byte) *frame {
	cpu, _ := cpus.Of(img) // the image would not have loaded without one
	f := &frame{cpu: img.Architecture, spec: cpu.Spec()}
	f.runPrologue(arch.NewCode(cpu, img, img.Order), entry)
	if len(base) == 1 && base[0] == opCallFrame {
		// The canonical frame address is the stack pointer before the call.
		if f.baseKnown = true; f.spec.Link == ir.NoReg {
			f.base = int64(img.PointerSize)
		}
	} else if l, ok := f.locate(base); ok && l.Register != "" {
		f.base, f.baseKnown = f.offsets[f.slot(l.Register)]
	} else {
		f.base, f.baseKnown = l.Offset, ok
	}
	return f
}

func (f *frame) slot(name string) ir.Reg {
	return ir.Reg(slices.IndexFunc(f.spec.Registers, func(r arch.Register) bool { return r.Name == name }))
}

// runPrologue follows the stack pointer until the function first calls, leaves or starts to unwind.
func (f *frame) runPrologue(code *arch.Code, entry uint64) {
	const longest = 64
	f.offsets = map[ir.Reg]int64{f.spec.SP: 0}
	var b ir.Builder
	w := code.Walk(code.Dereference(entry), arch.Unbounded)
	for range longest {
		b.Reset()
		w.Lift(&b)
		onStack := map[ir.Ref]int64{}
		for i, op := range b.Ops {
			offset, known := onStack[op.A]
			switch op.Code {
			case ir.Get:
				offset, known = f.offsets[op.Reg]
			case ir.Add, ir.Sub:
				step := ir.Signed(b.Ops[op.B].Imm, int(op.Size))
				if known = known && b.Ops[op.B].Code == ir.Const; op.Code == ir.Sub {
					step = -step
				}
				offset += step
			case ir.Put:
				if op.Reg == f.spec.SP && known && offset > f.offsets[op.Reg] {
					return
				}
				if delete(f.offsets, op.Reg); known {
					f.offsets[op.Reg] = offset
				}
			case ir.Call, ir.Jump, ir.Return:
				return
			case ir.Branch:
				// An early exit may come before the prologue, but not after it.
				if f.offsets[f.spec.SP] != 0 {
					return
				}
			default:
				known = false
			}
			if known {
				onStack[ir.Ref(i)] = offset
			}
		}
	}
}

// locate reads an expression that is one register or one place on the stack.
func (f *frame) locate(expression []byte) (Location, bool) {
	r := binread.At(expression, 0)
	var l Location
	var ok bool
	switch op := r.U8(); {
	case op == opFrameBase:
		l.Offset, ok = f.base+r.SLEB(), f.baseKnown
	case op >= opRegister0 && op < opBaseRegister0:
		l.Register = registerName(f.cpu, uint64(op-opRegister0))
	case op == opExtendedRegister:
		l.Register = registerName(f.cpu, r.ULEB())
	case op >= opBaseRegister0 && op < opExtendedRegister:
		// Other registers may point anywhere once the prologue is over.
		if f.slot(registerName(f.cpu, uint64(op-opBaseRegister0))) == f.spec.SP {
			l.Offset, ok = f.offsets[f.spec.SP]
			l.Offset += r.SLEB()
		}
	}
	return l, (ok || l.Register != "") && r.Len() == 0 && !r.Failed()
}
