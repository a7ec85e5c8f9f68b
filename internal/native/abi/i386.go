package abi

import (
	"fmt"

	"rea/internal/native/arch/x86"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

func i386(system System) *Platform {
	onWindows := system == Windows
	p := &Platform{
		Spec: x86.New(32, nil).Spec(), Model: ctype.ModelOf(4, onWindows),
		C: cdecl(), Go: goI386(), SignedChar: true,
		Exception: x86.RAX, Selector: x86.RDX,
		Thread: ThreadLayout{PointsToItself: true, Canary: 0x14},
		Habits: Habits{PadsWithPushes: true, RealignsInMain: true, LinksHandlersOnStack: onWindows},
	}
	p.Model.LongDouble = ctype.Extended
	if onWindows {
		p.C = win32()
		p.Habits.LeavesUpperBytes = true
		p.Thread.Record = new(x86.FS)
		p.Routines = Routines{
			BuildFrames: true, Borrowed: ir.Regs(x86.RBP), Cookies: []uint64{cookie32},
			Probe: &StackProbe{Size: x86.RAX, Unit: 1, Allocating: []string{
				"_chkstk", "_alloca_probe", "_alloca_probe_8", "_alloca_probe_16",
			}},
			Guard:    &FlowGuard{Checked: x86.RCX, Dispatched: ir.NoReg},
			Funclets: &Funclets{Frame: x86.RBP, Exception: ir.NoReg, FramePointer: x86.RBP},
		}
	} else {
		p.Model.MaxAlign = 4
	}
	p.numberRegisters(0, series(x86.RAX, 8, 1)...)
	p.numberRegisters(21, xmms(8)...)
	return p
}

func cdecl() *Convention {
	c := newConvention("cdecl")
	c.ExtraArgs = []ir.Reg{x86.RAX, x86.RDX, x86.RCX}
	c.ExtraArgsLead = true
	c.ExtraArgsArePrivate = true
	c.IntResults = []ir.Reg{x86.RAX, x86.RDX}
	c.FloatResults = []ir.Reg{x86.ST0}
	c.X87 = x86.ST0
	c.PopsResultPointer = true
	c.ResultThunk = popResultAddress
	c.Preserved = x86Preserved(x86.RBX, x86.RBP, x86.RSI, x86.RDI)
	c.classify = byCdecl
	return c
}

// popResultAddress copies the arguments, since the body would leave the address on the stack.
func popResultAddress(body string, _, stackSize int) string {
	const word, alignment = 4, 16
	// With the return address, that keeps the stack aligned at the call.
	copied := roundUp(stackSize+word, alignment) - word
	const code = ".rept %[1]d\npushl %[2]d(%%esp)\n.endr\ncall %[3]s\naddl $%[2]d, %%esp\nmovl 4(%%esp), %%eax\nret $4\n"
	return fmt.Sprintf(code, copied/word, copied, body)
}

func byCdecl(t *ctype.Type, isResult bool) passing {
	switch {
	case t.IsWide():
		return passing{}
	case !isResult:
		return passing{how: onStack}
	case t.IsExtended():
		return inOne(t.Size, x87)
	}
	return passing{how: byReference}
}

// win32 covers stdcall, thiscall and fastcall too. They are told apart for each function, by what it reads and pops.
func win32() *Convention {
	c := cdecl()
	// After fastcall's two come those that link-time code generation may choose.
	c.ExtraArgs = []ir.Reg{x86.RCX, x86.RDX, x86.RAX, x86.RBX, x86.RSI, x86.RDI, x86.RBP, x86.ST0}
	c.BorrowedFrame = x86.RBP
	c.ExtraFloatArgs = xmms(6)
	c.ExtraResults = []ir.Reg{x86.RCX, x86.RBX, x86.XMM(0)} // _aulldvrm leaves its remainder in the first two
	c.OptionalArgs = c.ExtraArgs[:2]
	c.ExtraArgsArePrivate = false
	c.CalleesMayPop = true
	c.PopsResultPointer = false
	c.classify = func(t *ctype.Type, isResult bool) passing {
		if !isResult || !t.IsRecord() {
			return byCdecl(t, isResult)
		}
		const largestLoneFloat = 12
		if t.Size <= largestLoneFloat && isLoneFloat(t.Leaves()) {
			return passing{} // MinGW returns struct { double x; } on the x87, and MSVC in edx:eax
		}
		if hasIntegerSize(t) {
			return inWords(t.Size, 4)
		}
		return passing{how: byReference}
	}
	return c
}

func isLoneFloat(leaves []ctype.Field) bool {
	return len(leaves) == 1 && leaves[0].Type.Kind == ctype.Float
}

// goI386 has every argument and result on the stack. Registers bring a closure its context, and
// the runtime's assembly what it needs.
func goI386() *Convention {
	c := newConvention(goName)
	c.ExtraArgs = []ir.Reg{x86.RDX, x86.RAX, x86.RCX, x86.RBX, x86.RSI, x86.RDI}
	c.PacksStack = true
	c.IntResults = []ir.Reg{x86.RAX}
	c.FloatResults = xmms(1)
	c.WriteBarrier = x86.RDI
	c.StoringBarrier = StoringBarrier{Address: x86.RDI, Values: map[string]ir.Reg{"": x86.RAX}}
	c.Preserved = x86Preserved()
	return c
}
