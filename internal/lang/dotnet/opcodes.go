package dotnet

import (
	"strconv"
	"strings"
	"sync"
)

// An Operand is the kind of what follows an opcode.
type Operand string

// The kinds of operand.
const (
	NoOperand        Operand = ""
	IntegerOperand   Operand = "integer"
	FloatOperand     Operand = "float"
	VariableOperand  Operand = "variable"
	BranchOperand    Operand = "branch"
	SwitchOperand    Operand = "switch"
	StringOperand    Operand = "string"
	MethodOperand    Operand = "method"
	FieldOperand     Operand = "field"
	TypeOperand      Operand = "type"
	SignatureOperand Operand = "signature"
	TokenOperand     Operand = "token"
)

// An Opcode is an instruction without its operand.
type Opcode struct {
	Name    string
	Operand Operand
	size    int
	// long is its name in the form that takes any operand, and implied the operand that a short form stands for.
	long    string
	implied int64
	// stem is long up to its first dot, and variant the rest.
	stem, variant string
}

// opcodeList has runs of opcodes from a first number. After a colon come the operand's kind and size.
const opcodeList = `
@00 nop break ldarg.0 ldarg.1 ldarg.2 ldarg.3 ldloc.0 ldloc.1 ldloc.2 ldloc.3 stloc.0 stloc.1 stloc.2 stloc.3
ldarg.s:v1 ldarga.s:v1 starg.s:v1 ldloc.s:v1 ldloca.s:v1 stloc.s:v1 ldnull ldc.i4.m1 ldc.i4.0 ldc.i4.1 ldc.i4.2 ldc.i4.3 ldc.i4.4
ldc.i4.5 ldc.i4.6 ldc.i4.7 ldc.i4.8 ldc.i4.s:i1 ldc.i4:i4 ldc.i8:i8 ldc.r4:r4 ldc.r8:r8
@25 dup pop jmp:m4 call:m4 calli:g4 ret br.s:b1 brfalse.s:b1 brtrue.s:b1 beq.s:b1 bge.s:b1 bgt.s:b1 ble.s:b1 blt.s:b1 bne.un.s:b1
bge.un.s:b1 bgt.un.s:b1 ble.un.s:b1 blt.un.s:b1 br:b4 brfalse:b4 brtrue:b4 beq:b4 bge:b4 bgt:b4 ble:b4 blt:b4 bne.un:b4 bge.un:b4
bgt.un:b4 ble.un:b4 blt.un:b4 switch:w4 ldind.i1 ldind.u1 ldind.i2 ldind.u2 ldind.i4 ldind.u4 ldind.i8 ldind.i ldind.r4 ldind.r8
ldind.ref stind.ref stind.i1 stind.i2 stind.i4 stind.i8 stind.r4 stind.r8 add sub mul div div.un rem rem.un and or xor shl shr shr.un
neg not conv.i1 conv.i2 conv.i4 conv.i8 conv.r4 conv.r8 conv.u4 conv.u8 callvirt:m4 cpobj:t4 ldobj:t4 ldstr:s4 newobj:m4 castclass:t4
isinst:t4 conv.r.un
@79 unbox:t4 throw ldfld:f4 ldflda:f4 stfld:f4 ldsfld:f4 ldsflda:f4 stsfld:f4 stobj:t4 conv.ovf.i1.un conv.ovf.i2.un conv.ovf.i4.un
conv.ovf.i8.un conv.ovf.u1.un conv.ovf.u2.un conv.ovf.u4.un conv.ovf.u8.un conv.ovf.i.un conv.ovf.u.un box:t4 newarr:t4 ldlen
ldelema:t4 ldelem.i1 ldelem.u1 ldelem.i2 ldelem.u2 ldelem.i4 ldelem.u4 ldelem.i8 ldelem.i ldelem.r4 ldelem.r8 ldelem.ref stelem.i
stelem.i1 stelem.i2 stelem.i4 stelem.i8 stelem.r4 stelem.r8 stelem.ref ldelem:t4 stelem:t4 unbox.any:t4
@b3 conv.ovf.i1 conv.ovf.u1 conv.ovf.i2 conv.ovf.u2 conv.ovf.i4 conv.ovf.u4 conv.ovf.i8 conv.ovf.u8
@c2 refanyval:t4 ckfinite @c6 mkrefany:t4
@d0 ldtoken:k4 conv.u2 conv.u1 conv.i conv.ovf.i conv.ovf.u add.ovf add.ovf.un mul.ovf mul.ovf.un sub.ovf sub.ovf.un endfinally
leave:b4 leave.s:b1 stind.i conv.u
@100 arglist ceq cgt cgt.un clt clt.un ldftn:m4 ldvirtftn:m4
@109 ldarg:v2 ldarga:v2 starg:v2 ldloc:v2 ldloca:v2 stloc:v2 localloc
@111 endfilter unaligned.:i1 volatile. tail. initobj:t4 constrained.:t4 cpblk initblk no.:i1 rethrow @11c sizeof:t4 refanytype readonly.`

// opcodes has those of one byte, then those that follow 0xfe.
var opcodes = sync.OnceValue(func() (all *[0x200]Opcode) {
	all = new([0x200]Opcode)
	kinds := map[byte]Operand{
		'i': IntegerOperand, 'r': FloatOperand, 'v': VariableOperand, 'b': BranchOperand, 'w': SwitchOperand, 's': StringOperand,
		'm': MethodOperand, 'f': FieldOperand, 't': TypeOperand, 'g': SignatureOperand, 'k': TokenOperand,
	}
	var number int64
	for word := range strings.FieldsSeq(opcodeList) {
		if word[0] == '@' {
			number, _ = strconv.ParseInt(word[1:], 16, 0)
			continue
		}
		name, operand, _ := strings.Cut(word, ":")
		op := Opcode{Name: name, long: strings.TrimSuffix(name, ".s")}
		if operand != "" {
			op.Operand, op.size = kinds[operand[0]], int(operand[1]-'0')
		}
		dot := strings.LastIndexByte(name, '.')
		if n, err := strconv.ParseInt(strings.Replace(name[dot+1:], "m", "-", 1), 10, 0); err == nil {
			op.long, op.implied = name[:dot], n
		}
		op.stem, op.variant, _ = strings.Cut(op.long, ".")
		all[number], number = op, number+1
	}
	return all
})

// flow says where control goes after op, in the words of analysis.Instruction.
func (op *Opcode) flow() string {
	switch op.stem {
	case "br", "leave":
		return "jump"
	case "switch":
		return "indirect_jump"
	case "ret", "jmp", "endfinally", "endfilter":
		return "return"
	case "throw", "rethrow":
		return "trap"
	case "call", "callvirt", "newobj":
		return "call"
	case "calli":
		return "indirect_call"
	}
	if op.Operand == BranchOperand {
		return "branch"
	}
	return "next"
}

func (op *Opcode) fallsThrough() bool {
	flow := op.flow()
	return flow != "jump" && flow != "return" && flow != "trap"
}
