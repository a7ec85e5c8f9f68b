package x86

import "encoding/binary"

// An encoding is the family of prefix that introduces an instruction.
type encoding uint8

const (
	legacy encoding = iota
	vex
	evex
	xop
)

// A simdPrefix selects among the instructions that share an opcode. The values are VEX's.
type simdPrefix uint8

const (
	noPrefix simdPrefix = iota
	prefix66
	prefixF3
	prefixF2
)

// The opcode maps, as they appear in the upper byte of inst.op.
const (
	map0F   = 0x100
	map0F38 = 0x200
	map0F3A = 0x300
)

const (
	maxLen     = 15
	noRegister = 0xff
)

// An inst is the fields of one instruction, with no meaning attached yet.
type inst struct {
	disp     int64 // for a RIP-relative operand, still relative
	imm      int64 // sign-extended
	op       uint16
	len      uint8
	encoding encoding
	prefix   simdPrefix
	segment  uint8 // the override's prefix byte
	opSize   uint8 // of a full-size integer operand
	addrSize uint8
	immSize  uint8
	dispSize uint8

	lock, rex, w bool
	wide         bool // VEX.L
	memory       bool // ModRM names memory
	ripRelative  bool

	reg, rm, vvvv uint8 // register numbers with their extension bits
	base, index   uint8 // or noRegister
	scale         uint8 // as a shift
	vectorIndex   uint8 // the index field as a gather reads it
}

// What follows each opcode:
//
//	.  nothing      m  ModRM          b  imm8    w  imm16   z  imm16/32   v  imm16/32/64
//	B  ModRM, imm8  Z  ModRM, imm16/32           j  rel32   o  an address
//	t  ModRM, and an immediate for test          e  enter   f  a far pointer
//	r  ModRM that always names a register        q  ModRM, and two imm8 under a prefix
//	p  a prefix     E  an escape      x  invalid
const (
	oneByteShapes = "" +
		"mmmmbz..mmmmbz.E" + "mmmmbz..mmmmbz.." + "mmmmbzp.mmmmbzp." + "mmmmbzp.mmmmbzp." +
		"................" + "................" + "..mmppppzZbB...." + "bbbbbbbbbbbbbbbb" +
		"BZBBmmmmmmmmmmmm" + "..........f....." + "oooo....bz......" + "bbbbbbbbvvvvvvvv" +
		"BBw.mmBZe.w..b.." + "mmmmbbx.mmmmmmmm" + "bbbbbbbbjjfb...." + "p.pp..tt......mm"
	twoByteShapes = "" +
		"mmmmx.....x.xm.B" + "mmmmmmmmmmmmmmmm" + "rrrrxxxxmmmmmmmm" + "......x.ExExxxxx" +
		"mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm" + "BBBBmmm.qmxxmmmm" +
		"jjjjjjjjjjjjjjjj" + "mmmmmmmmmmmmmmmm" + "...mBmmm...mBmmm" + "mmmmmmmmmmBmmmmm" +
		"mmBmBBBm........" + "mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm"
)

// The first bytes of opcodes that need more than their shape.
const (
	ordinary = iota
	escape
	vectorEscape
	only32
	withHoles // see definedForm
)

var opcodeKinds = [256]uint8{
	0x0f: escape, 0xc4: vectorEscape, 0xc5: vectorEscape, 0x62: vectorEscape, 0x8f: vectorEscape,
	0x06: only32, 0x07: only32, 0x0e: only32, 0x16: only32, 0x17: only32, 0x1e: only32, 0x1f: only32,
	0x27: only32, 0x2f: only32, 0x37: only32, 0x3f: only32, 0x60: only32, 0x61: only32, 0x82: only32,
	0x9a: only32, 0xce: only32, 0xd4: only32, 0xd5: only32, 0xea: only32,
	0x8d: withHoles, 0xc6: withHoles, 0xc7: withHoles, 0xfe: withHoles, 0xff: withHoles,
}

// A window holds an instruction and enough slack to read any field without a length check.
type window [64]byte

// decode fills in, which must be zero, and reports whether code starts with an instruction.
func (in *inst) decode(code []byte, word int) bool {
	var w *window
	if len(code) >= len(w) {
		w = (*window)(code)
	} else {
		var padded window
		copy(padded[:], code)
		w = &padded
	}
	long := word == 8
	in.opSize, in.addrSize = 4, uint8(word)
	// Most instructions have no prefix but REX, which is taken without a branch.
	at := 0
	if w[0]&0xf0 == 0x40 {
		at = word >> 3
	}
	rex := w[0] & -byte(at)
	if oneByteShapes[w[at]] == 'p' || rex != 0 && w[1]&0xf0 == 0x40 {
		at, rex = in.prefixes(w, long)
	}
	op := w[at&31]
	at++
	in.op, in.rex = uint16(op), rex != 0
	shape := oneByteShapes[op]
	switch opcodeKinds[op] {
	case escape:
		in.op, shape = map0F|uint16(w[at]), twoByteShapes[w[at]]
		at++
		if shape == 'E' {
			in.op, shape = map0F38|uint16(w[at]), 'm'
			if w[at-1] == 0x3a {
				in.op, shape = map0F3A|uint16(w[at]), 'B'
			}
			at++
		}
	case vectorEscape:
		if op == 0x8f && w[at]&0x1f < 8 || op != 0x8f && !long && w[at] < 0xc0 {
			break // pop, les, lds or bound
		}
		if rex != 0 || in.lock || in.prefix != noPrefix {
			return false
		}
		at, rex, shape = in.vectorPrefix(w, at, op, long)
	case only32:
		if long {
			return false
		}
	}
	in.w = rex&8 != 0
	in.opSize = max(in.opSize, rex&8&uint8(word))
	at, ok := in.operands(w, at, rex, shape, long)
	in.len = uint8(at)
	return ok && at <= maxLen && at <= len(code) && (opcodeKinds[op] == ordinary || in.definedForm())
}

// prefixes reads the legacy and REX prefixes and returns where the opcode is.
func (in *inst) prefixes(w *window, long bool) (at int, rex byte) {
	for ; at < maxLen; at++ {
		b := w[at]
		if long && b&0xf0 == 0x40 {
			rex = b
			continue
		}
		if oneByteShapes[b] != 'p' {
			break
		}
		rex = 0
		switch b {
		case 0x66:
			in.opSize = 2
			in.prefix = max(in.prefix, prefix66)
		case 0x67:
			if in.addrSize = 2; long {
				in.addrSize = 4
			}
		case 0xf0:
			in.lock = true
		case 0xf2:
			in.prefix = prefixF2
		case 0xf3:
			in.prefix = prefixF3
		case 0x64, 0x65:
			in.segment = b
		}
	}
	return at, rex
}

// vectorPrefix reads the rest of a VEX, EVEX or XOP prefix, and the opcode.
func (in *inst) vectorPrefix(w *window, at int, first byte, long bool) (next int, rex, shape byte) {
	opcodeMap, fields := w[at]&0x1f, w[at+1]
	in.encoding, rex, next = vex, ^w[at]>>5|fields>>7<<3, at+2
	switch first {
	case 0xc5:
		opcodeMap, fields, rex, next = 1, w[at], rex&4, at+1
	case 0x62:
		in.encoding, next = evex, at+3
		if opcodeMap &= 0xf; fields&4 == 0 {
			opcodeMap = 0
		}
	case 0x8f:
		in.encoding = xop
	}
	in.vvvv, in.wide, in.prefix = ^fields>>3&15, fields&4 != 0, simdPrefix(fields&3)
	if !long {
		rex &= 8
		in.vvvv &= 7
	}
	op := w[next]
	in.op, shape = uint16(opcodeMap)<<8|uint16(op), 'x'
	switch {
	case in.encoding == xop:
		if opcodeMap <= 10 {
			shape = "BmZ"[opcodeMap-8]
		}
	case opcodeMap == 1 && op == 0x77:
		shape = '.'
	case opcodeMap == 3, opcodeMap == 1 && twoByteShapes[op] == 'B':
		shape = 'B'
	case opcodeMap == 1 && (twoByteShapes[op] == 'm' || op >= 0x78 && op <= 0x7b), opcodeMap == 2,
		in.encoding == evex && (opcodeMap == 5 || opcodeMap == 6):
		shape = 'm'
	}
	return next + 1, rex, shape
}

// operands reads what follows the opcode and returns where the instruction ends.
func (in *inst) operands(w *window, at int, rex, shape byte, long bool) (end int, ok bool) {
	full := min(in.opSize, 4)
	switch shape {
	case '.':
		in.rm = uint8(in.op&7) | rex&1<<3
		return at, true
	case 'm':
		return in.modRM(w, at, rex, long), true
	case 'b':
		in.immSize, in.rm = 1, uint8(in.op&7)|rex&1<<3
	case 'v':
		in.immSize, in.rm = in.opSize, uint8(in.op&7)|rex&1<<3
	case 'w':
		in.immSize = 2
	case 'z':
		in.immSize = full
	case 'j':
		if in.immSize = full; long {
			in.immSize = 4
		}
	case 'B':
		at, in.immSize = in.modRM(w, at, rex, long), 1
	case 'Z':
		at, in.immSize = in.modRM(w, at, rex, long), full
	case 't':
		if at = in.modRM(w, at, rex, long); in.reg&7 < 2 {
			in.immSize = min(full, uint8(in.operandSize()))
		}
	case 'o':
		in.memory, in.base, in.index = true, noRegister, noRegister
		in.dispSize, in.disp = in.addrSize, w.signed(at, in.addrSize)
		return at + int(in.addrSize), true
	case 'e':
		in.imm = w.signed(at, 4) & 0xffffff
		return at + 3, true
	case 'f':
		return at + 2 + int(full), true
	case 'r':
		return at + 1, true
	case 'q':
		if at = in.modRM(w, at, rex, long); in.prefix != noPrefix {
			in.immSize = 2
		}
	default:
		return at, false
	}
	in.imm = w.signed(at, in.immSize)
	return at + int(in.immSize), true
}

// definedForm rejects the holes in the one-byte groups, which data often falls into.
func (in *inst) definedForm() bool {
	switch group := in.reg & 7; in.op {
	case 0x8d:
		return in.memory
	case 0x8f:
		return group == 0
	case 0xc6, 0xc7:
		return group == 0 || group == 7 && !in.memory && in.rm&7 == 0
	case 0xfe:
		return group < 2
	case 0xff:
		return group != 7 && (in.memory || group != 3 && group != 5)
	}
	return true
}

func (in *inst) modRM(w *window, at int, rex byte, long bool) int {
	modrm := w[at]
	at++
	mod, rm := modrm>>6, modrm&7
	in.reg, in.rm = modrm>>3&7|rex&4<<1, rm|rex&1<<3
	if mod == 3 {
		return at
	}
	in.memory, in.base, in.index = true, in.rm, noRegister
	in.dispSize = mod * mod
	switch {
	case in.addrSize == 2:
		in.base, in.index = "\x03\x03\x05\x05\x06\x07\x05\x03"[rm], "\x06\x07\x06\x07\xff\xff\xff\xff"[rm]
		if in.dispSize = mod; mod == 0 && rm == 6 {
			in.base, in.dispSize = noRegister, 2
		}
	case rm == 4:
		sib := w[at]
		at++
		in.base, in.vectorIndex, in.scale = sib&7|rex&1<<3, sib>>3&7|rex&2<<2, sib>>6
		if in.vectorIndex != 4 {
			in.index = in.vectorIndex
		}
		if mod == 0 && sib&7 == 5 {
			in.base, in.dispSize = noRegister, 4
		}
	case mod == 0 && rm == 5:
		in.base, in.dispSize, in.ripRelative = noRegister, 4, long
	}
	in.disp = w.signed(at, in.dispSize)
	return at + int(in.dispSize)
}

// signed reads a little-endian number of 0 to 8 bytes.
func (w *window) signed(at int, size uint8) int64 {
	shift := 64 - 8*size
	return int64(binary.LittleEndian.Uint64(w[at&31:])<<shift) >> (shift & 63)
}

// operandSize serves the opcodes whose lowest bit chooses between a byte and a full operand.
func (in *inst) operandSize() int {
	if in.op&1 == 0 {
		return 1
	}
	return int(in.opSize)
}

// gprSize is the size of a general register operand of a vector or VEX instruction.
func (in *inst) gprSize() int { return max(int(in.opSize), 4) }
