package decomp

import (
	"fmt"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// namedOperation writes an operation that C has no operator for.
func (g *generator) namedOperation(v *ssa.Value) operand {
	if v.Op == ir.CallIntrinsic {
		return g.intrinsic(v)
	}
	args := make([]*csyntax.Expr, len(v.Args))
	for i, a := range v.Args {
		args[i] = g.integer(a).Expr
	}
	width := 8 * int(v.Args[0].Size)
	call := func(name string, signed bool) operand {
		return g.typed(g.helper(name, ctype.Integer(int(v.Size), signed), args...), v)
	}
	count := func(stem string) operand {
		return operand{g.helper(fmt.Sprint(stem, width), intType, args...), true, true}
	}
	switch v.Op {
	case ir.Rotl, ir.Rotr, ir.ByteSwap:
		return call(fmt.Sprint(map[ir.Opcode]string{ir.Rotl: "rotl", ir.Rotr: "rotr", ir.ByteSwap: "bswap"}[v.Op], width), false)
	case ir.PopCount:
		return count("popcount")
	case ir.LeadingZeros:
		return count("clz")
	case ir.TrailingZeros:
		return count("ctz")
	case ir.AddOverflows:
		return count("add_overflows")
	case ir.SubOverflows:
		return count("sub_overflows")
	case ir.MulHighU, ir.MulHighS, ir.DivWideU, ir.DivWideS, ir.RemWideU, ir.RemWideS:
		return g.doubleWidth(v, call)
	case ssa.Alloca:
		allocation := g.helper("alloca", g.pointerTo(ctype.VoidType), args...)
		allocation.Marks = csyntax.VariableFrame
		return operand{Expr: allocation}
	case ir.Syscall:
		for i, a := range v.Args {
			args[i] = widened(g.integer(a), g.word).Expr
		}
		return call("system_call", true)
	}
	panic("no C for " + v.OpName())
}

// doubleWidth writes the operations on twice the operands' width.
func (g *generator) doubleWidth(v *ssa.Value, call func(string, bool) operand) operand {
	signed := v.Op == ir.MulHighS || v.Op == ir.DivWideS || v.Op == ir.RemWideS
	stem, op, read := "mod128", "%", g.unsigned
	switch v.Op {
	case ir.MulHighU, ir.MulHighS:
		stem = "mulhi"
	case ir.DivWideU, ir.DivWideS:
		stem, op = "div128", "/"
	}
	if signed {
		stem, read = "i"+stem, g.signed
	}
	if v.Size == 8 {
		return call(stem, signed)
	}
	wide := ctype.Integer(8, signed)
	x, half := cast(wide, read(v.Args[0]).Expr), integerLiteral(8*int64(v.Size))
	if len(v.Args) == 2 {
		return exact(binary(">>", wide, binary("*", wide, x, read(v.Args[1]).Expr), half), v, !signed, signed)
	}
	whole := binary("|", wide, binary("<<", wide, x, half), g.unsigned(v.Args[1]).Expr)
	return operand{Expr: binary(op, wide, whole, read(v.Args[2]).Expr)}
}

var intrinsicNames = [...]string{
	ir.AtomicLoad: "atomic_load", ir.AtomicStore: "atomic_store", ir.AtomicExchange: "atomic_exchange",
	ir.AtomicAdd: "atomic_fetch_add", ir.AtomicAnd: "atomic_fetch_and", ir.AtomicOr: "atomic_fetch_or",
	ir.AtomicXor: "atomic_fetch_xor", ir.AtomicCompareSwap: "atomic_compare_swap", ir.Fence: "atomic_fence",
	ir.CopyForward: "copy_forward", ir.Fill: "fill", ir.Mismatch: "mismatch", ir.ScanByte: "scan_byte",
	ir.CPUID: "cpuid", ir.Timestamp: "timestamp", ir.ReadControl: "read_control",
}

func (g *generator) intrinsic(v *ssa.Value) operand {
	id, result := ir.Intrinsic(v.Imm), ctype.VoidType
	if v.Size > 0 {
		result = either(v.IsFloat(), ctype.FloatOf(int(v.Size)), ctype.Integer(min(int(v.Size), 8), false))
	}
	pointers := 0
	switch {
	case id <= ir.AtomicCompareSwap, id == ir.Fill, id == ir.ScanByte:
		pointers = 1
	case id == ir.CopyForward, id == ir.Mismatch:
		pointers = 2
	}
	args := make([]*csyntax.Expr, len(v.Args))
	for i, a := range v.Args {
		switch {
		case i == 0 && id <= ir.AtomicCompareSwap:
			size := either(v.Size > 0, v.Size, v.Args[len(v.Args)-1].Size)
			item := g.place(a, ctype.Integer(int(size), false), true)
			if !item.Type.IsInteger() {
				item = g.dereference(cast(g.pointerTo(ctype.Integer(int(size), false)), g.addressOf(item)))
			}
			args[i], result = g.addressOf(item), either(v.Size > 0, item.Type, result)
		case i < pointers:
			args[i] = g.as(a, g.pointerTo(ctype.VoidType))
		case v.IsFloat():
			args[i] = g.float(a)
		default:
			args[i] = g.unsigned(a).Expr
		}
	}
	switch {
	case id.Pure():
		return g.typed(g.helper(id.Definition().Name, result, args...), v)
	case id == ir.Fill && (v.Args[1].Size == 1 || v.Args[1].Is(0) && v.Args[2].IsConst()):
		if v.Args[1].Size > 1 {
			args[2] = integerLiteral(v.Args[2].Int() * int64(v.Args[1].Size))
		}
		return operand{Expr: g.library("memset", args...)}
	case id == ir.Fill:
		return operand{Expr: g.helper(fmt.Sprint("fill", 8*v.Args[1].Size), result, args...)}
	}
	return g.typed(g.helper(intrinsicNames[id], result, args...), v)
}
