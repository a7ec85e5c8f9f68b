package dwarf

import (
	"rea/internal/base/binread"
	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/arch/cpus"
	"rea/internal/native/ir"
	"rea/internal/native/types/decl"
)

// A frame relates a function's registers to the stack pointer on entry.
type frame struct {
	platform  *abi.Platform
	spec      *arch.Spec
	offsets   map[ir.Reg]int64 // once the prologue has run
	base      int64
	baseKnown bool
}

func (in *Info) newFrame(entry uint64, base []byte) *frame {
	cpu, _ := cpus.Of(in.img) // the image would not have loaded without one
	f := &frame{platform: in.platform, spec: cpu.Spec()}
	f.runPrologue(arch.NewCode(cpu, in.img, in.img.Order), entry)
	l, located := f.locate(base)
	switch {
	case len(base) == 1 && base[0] == opCallFrame:
		// The canonical frame address is the stack pointer before the call.
		f.base, f.baseKnown = int64(f.spec.ReturnAddressSize()), true
	case located && !l.InFrame():
		f.base, f.baseKnown = f.offsets[l.Reg]
	default:
		f.base, f.baseKnown = l.Offset, located
	}
	return f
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
				known = known && b.Ops[op.B].Code == ir.Const
				if op.Code == ir.Sub {
					step = -step
				}
				offset += step
			case ir.Put:
				if op.Reg == f.spec.SP && known && offset > f.offsets[op.Reg] {
					return
				}
				delete(f.offsets, op.Reg)
				if known {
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
func (f *frame) locate(expression []byte) (decl.Location, bool) {
	r := binread.At(expression, 0)
	l := decl.Location{Reg: ir.NoReg}
	var ok bool
	switch op := r.U8(); {
	case op == opFrameBase:
		l.Offset, ok = f.base+r.SLEB(), f.baseKnown
	case op >= opRegister0 && op < opBaseRegister0:
		l.Reg = f.platform.DWARFRegister(uint64(op - opRegister0))
	case op == opExtendedRegister:
		l.Reg = f.platform.DWARFRegister(r.ULEB())
	case op >= opBaseRegister0 && op < opExtendedRegister:
		// Other registers may point anywhere once the prologue is over.
		if f.platform.DWARFRegister(uint64(op-opBaseRegister0)) == f.spec.SP {
			l.Offset, ok = f.offsets[f.spec.SP]
			l.Offset += r.SLEB()
		}
	}
	return l, (ok || !l.InFrame()) && r.Len() == 0 && !r.Failed()
}
