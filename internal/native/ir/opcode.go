// Package ir is the CPU-neutral form of machine code: few operations, explicit
// sizes, and no control flow inside an instruction.
//
// A value is 1, 2, 4 or 8 bytes of untyped bits, or 10 for an x87 number. A
// boolean is one byte holding 0 or 1. Vector instructions are lifted lane by
// lane, so nothing here is wider than a machine word.
package ir

// An Opcode names an operation. Operands are called a, b and c below. Unless a
// comment says otherwise, they and the result all have the operation's size.
type Opcode uint8

// The operations.
const (
	Invalid Opcode = iota

	Const // Imm, zero-extended from the size
	Addr  // Imm is known to be an address in the image (PC-relative, or relocated)
	Undef // bits that the CPU leaves undefined

	Get   // bytes [Offset, Offset+Size) of register Reg
	Put   // those bytes = a; the register's other bytes keep their value
	Load  // memory at a, in the image's byte order
	Store // memory at a = b; Size is b's

	Add
	Sub
	Mul
	MulHighU // upper half of the double-width product
	MulHighS
	DivU
	DivS
	RemU
	RemS
	DivWideU // (a:b) / c, where a is the upper half of the dividend
	DivWideS
	RemWideU
	RemWideS
	Neg
	Not // bitwise; a boolean is negated with BoolNot
	And // also on booleans, as are Or and Xor
	Or
	Xor
	Shl // b may have any size; the lifter keeps it below a's width in bits
	ShrU
	ShrS
	Rotl // b is taken modulo the width
	Rotr

	Eq // comparisons and overflow tests give a boolean
	Ne
	LessU
	LessS
	LessEqU
	LessEqS
	AddOverflows // signed overflow of a + b
	SubOverflows // signed overflow of a - b
	BoolNot
	Select // a ? b : c, where a is a boolean

	ZeroExt // a is narrower than the result
	SignExt
	Extract // Size bytes of a, starting Imm bytes above its lowest
	Concat  // a is the upper part, b the lower; Size is the sum of their equal sizes

	PopCount
	LeadingZeros  // the width in bits when a is 0
	TrailingZeros // likewise
	ByteSwap

	FAdd // IEEE 754 binary32, binary64 or x87 extended, by size
	FSub
	FMul
	FDiv
	FNeg
	FAbs
	FSqrt
	FMulAdd    // a*b + c, rounded once
	FEq        // false when either is NaN, as are FLess and FLessEq
	FLess      //
	FLessEq    //
	FUnordered // either is NaN
	FRound     // to an integral float; Imm is a Rounding
	FConvert   // float to float of another size
	FFromS     // signed integer of any size to float
	FFromU
	FToS // float to signed integer, towards zero; unspecified when out of range
	FToU

	CallIntrinsic // Imm is an Intrinsic, applied to as many of a, b, c as it takes
	Unmodelled    // the instruction's effect is unknown; nothing else is lifted for it

	// An instruction ends with at most one of these. Without one it falls through.
	Jump   // to a, which is an Addr when the target is direct
	Branch // to address Imm if a
	Call   // to a; the return address is neither pushed nor popped (see Builder.Call)
	Return // Imm bytes of arguments are popped (see Builder.Return)
	Syscall
	Trap // never continues

	// NumOpcodes is where a client that extends the set starts counting.
	NumOpcodes
)

// A Rounding is the direction of an FRound.
type Rounding uint8

// The rounding directions.
const (
	RoundEven Rounding = iota
	RoundDown
	RoundUp
	RoundZero
	RoundAway // to nearest, ties away from zero
)

var opcodeNames = [NumOpcodes]string{
	"Invalid", "Const", "Addr", "Undef", "Get", "Put", "Load", "Store",
	"Add", "Sub", "Mul", "MulHighU", "MulHighS", "DivU", "DivS", "RemU", "RemS",
	"DivWideU", "DivWideS", "RemWideU", "RemWideS", "Neg", "Not", "And", "Or", "Xor",
	"Shl", "ShrU", "ShrS", "Rotl", "Rotr",
	"Eq", "Ne", "LessU", "LessS", "LessEqU", "LessEqS", "AddOverflows", "SubOverflows", "BoolNot", "Select",
	"ZeroExt", "SignExt", "Extract", "Concat", "PopCount", "LeadingZeros", "TrailingZeros", "ByteSwap",
	"FAdd", "FSub", "FMul", "FDiv", "FNeg", "FAbs", "FSqrt", "FMulAdd", "FEq", "FLess", "FLessEq",
	"FUnordered", "FRound", "FConvert", "FFromS", "FFromU", "FToS", "FToU",
	"CallIntrinsic", "Unmodelled", "Jump", "Branch", "Call", "Return", "Syscall", "Trap",
}

func (c Opcode) String() string {
	if c < NumOpcodes {
		return opcodeNames[c]
	}
	return "Extended"
}

// IsCompare reports whether c is an integer comparison.
func (c Opcode) IsCompare() bool { return c >= Eq && c <= LessEqS }

// IsFloatCompare reports whether c gives a boolean from two floats.
func (c Opcode) IsFloatCompare() bool { return c >= FEq && c <= FUnordered }

// IsControl reports whether c ends an instruction.
func (c Opcode) IsControl() bool { return c >= Jump && c <= Trap }
