package ir

// A Ref names the result of an earlier operation by its index in Builder.Ops.
// Refs never cross an instruction: state passes through registers and memory.
type Ref int32

// None fills an unused operand.
const None Ref = -1

// An Op is one operation. It holds no pointers, so lifting costs the garbage
// collector nothing.
type Op struct {
	Code    Opcode
	Size    uint8 // bytes of the result, or of the value written by Put and Store
	Reg     Reg   // Get and Put
	Offset  uint8 // Get and Put
	A, B, C Ref
	Imm     uint64
}

// A Builder collects the operations of consecutive instructions. Each method
// appends one operation and returns its result.
type Builder struct {
	Ops []Op
}

// Reset empties the builder and keeps its storage.
func (b *Builder) Reset() { b.Ops = b.Ops[:0] }

// Size returns the size of v in bytes.
func (b *Builder) Size(v Ref) int { return int(b.Ops[v].Size) }

// Emit appends any operation.
func (b *Builder) Emit(code Opcode, size int, x, y, z Ref, imm uint64) Ref {
	b.Ops = append(b.Ops, Op{Code: code, Size: uint8(size), A: x, B: y, C: z, Imm: imm})
	return Ref(len(b.Ops) - 1)
}

// Mask returns the bits that a value of the given size can hold.
func Mask(size int) uint64 {
	if size >= 8 {
		return ^uint64(0)
	}
	return 1<<(8*uint(size)) - 1
}

// Signed reads the low size bytes of v as a two's complement number.
func Signed(v uint64, size int) int64 {
	shift := 64 - 8*uint(min(size, 8))
	return int64(v<<shift) >> shift
}

// Const gives the low size bytes of v. An x87 constant is an FConvert of a double.
func (b *Builder) Const(size int, v uint64) Ref {
	return b.Emit(Const, size, None, None, None, v&Mask(size))
}

// Addr gives an address in the image.
func (b *Builder) Addr(size int, address uint64) Ref {
	return b.Emit(Addr, size, None, None, None, address&Mask(size))
}

// Undef gives undefined bits.
func (b *Builder) Undef(size int) Ref { return b.Emit(Undef, size, None, None, None, 0) }

// Get reads size bytes of r from offset. Read no more than the instruction
// needs: the width of a parameter is taken from its widest Get.
func (b *Builder) Get(r Reg, offset, size int) Ref {
	b.Ops = append(b.Ops, Op{Code: Get, Size: uint8(size), Reg: r, Offset: uint8(offset), A: None, B: None, C: None})
	return Ref(len(b.Ops) - 1)
}

// Put writes v into r at offset, which is a multiple of v's size. A later Get
// in the same instruction sees it, so read every source first.
func (b *Builder) Put(r Reg, offset int, v Ref) {
	b.Ops = append(b.Ops, Op{Code: Put, Size: b.Ops[v].Size, Reg: r, Offset: uint8(offset), A: v, B: None, C: None})
}

// Load reads memory.
func (b *Builder) Load(size int, address Ref) Ref { return b.Emit(Load, size, address, None, None, 0) }

// Store writes memory.
func (b *Builder) Store(address, v Ref) { b.Emit(Store, b.Size(v), address, v, None, 0) }

// Unary applies an operation whose result has the size of x.
func (b *Builder) Unary(code Opcode, x Ref) Ref { return b.Emit(code, b.Size(x), x, None, None, 0) }

// Binary applies an operation whose result has the size of x.
func (b *Builder) Binary(code Opcode, x, y Ref) Ref { return b.Emit(code, b.Size(x), x, y, None, 0) }

// Ternary applies FMulAdd or a wide division.
func (b *Builder) Ternary(code Opcode, x, y, z Ref) Ref { return b.Emit(code, b.Size(x), x, y, z, 0) }

// Compare applies a comparison or an overflow test.
func (b *Builder) Compare(code Opcode, x, y Ref) Ref { return b.Emit(code, 1, x, y, None, 0) }

// Select gives x if cond, else y.
func (b *Builder) Select(cond, x, y Ref) Ref { return b.Emit(Select, b.Size(x), cond, x, y, 0) }

// Convert applies an extension or a float conversion. An extension or an
// FConvert to the size that x already has is x.
func (b *Builder) Convert(code Opcode, size int, x Ref) Ref {
	if size == b.Size(x) && (code == ZeroExt || code == SignExt || code == FConvert) {
		return x
	}
	return b.Emit(code, size, x, None, None, 0)
}

// Extract gives size bytes of x from offset.
func (b *Builder) Extract(x Ref, offset, size int) Ref {
	if size == b.Size(x) {
		return x
	}
	return b.Emit(Extract, size, x, None, None, uint64(offset))
}

// Concat joins two values of one size.
func (b *Builder) Concat(high, low Ref) Ref { return b.Emit(Concat, 2*b.Size(low), high, low, None, 0) }

// Round rounds the float x to an integral value.
func (b *Builder) Round(x Ref, mode Rounding) Ref {
	return b.Emit(FRound, b.Size(x), x, None, None, uint64(mode))
}

// Intrinsic applies id to up to three arguments; size is 0 when it gives nothing.
func (b *Builder) Intrinsic(id Intrinsic, size int, args ...Ref) Ref {
	all := [3]Ref{None, None, None}
	copy(all[:], args)
	return b.Emit(CallIntrinsic, size, all[0], all[1], all[2], uint64(id))
}

// Unmodelled marks the instruction as one whose effect is unknown.
func (b *Builder) Unmodelled() { b.Emit(Unmodelled, 0, None, None, None, 0) }

// Jump continues at target.
func (b *Builder) Jump(target Ref) { b.Emit(Jump, 0, target, None, None, 0) }

// Branch continues at target if cond holds.
func (b *Builder) Branch(cond Ref, target uint64) { b.Emit(Branch, 0, cond, None, None, target) }

// Call calls target. The lifter leaves the return address alone: whoever runs
// the call pushes it or sets the link register, as arch.Spec describes. To the
// caller, the stack pointer is the same before and after, but for popped arguments.
func (b *Builder) Call(target Ref) { b.Emit(Call, 0, target, None, None, 0) }

// Return leaves the function with the stack pointer as it was on entry: the
// lifter does not pop the return address, nor the popped bytes of arguments.
func (b *Builder) Return(popped int) { b.Emit(Return, 0, None, None, None, uint64(popped)) }

// Syscall enters the kernel, with the registers of arch.Spec.Syscall.
func (b *Builder) Syscall() { b.Emit(Syscall, 0, None, None, None, 0) }

// Trap stops the program.
func (b *Builder) Trap() { b.Emit(Trap, 0, None, None, None, 0) }
