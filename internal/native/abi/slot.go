package abi

import (
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A Piece is a run of a value's bytes that lies in one register or on the stack.
type Piece struct {
	// Reg is ir.NoReg on the stack.
	Reg ir.Reg
	// Offset is from the register's lowest byte, or from the stack pointer at the call instruction.
	Offset int
	Size   int
	// At is where the piece starts in the value.
	At int
}

// A Slot is the place of one argument or result. On x86-64, struct { long n; double x; }
// has two pieces: bytes 0 to 7 in rdi, and bytes 8 to 15 in xmm0.
type Slot struct {
	Pieces []Piece // by At; they never change, so slots may share them
	Size   int
	// Float says that the value is one float.
	Float bool
	// ByReference says that the value is in memory, and that Pieces hold its address.
	ByReference bool
	Name        string
	Type        *ctype.Type // nil unless declared
}

// InRegister returns the slot of a scalar in one register.
func InRegister(r ir.Reg, size int, float bool) Slot {
	return Slot{Pieces: []Piece{{Reg: r, Size: size}}, Size: size, Float: float}
}

// InPair returns the slot of a value whose two halves are in two registers.
func InPair(low, high ir.Reg, size int) Slot {
	half := size / 2
	return Slot{Pieces: []Piece{{Reg: low, Size: half}, {Reg: high, Size: half, At: half}}, Size: size}
}

// OnStack returns the slot of a value on the stack.
func OnStack(offset, size int) Slot {
	return Slot{Pieces: []Piece{{Reg: ir.NoReg, Offset: offset, Size: size}}, Size: size}
}

// Reg returns the register of the first piece, or ir.NoReg.
func (s Slot) Reg() ir.Reg { return s.Pieces[0].Reg }

// IsStack reports whether the slot starts on the stack.
func (s Slot) IsStack() bool { return s.Reg() == ir.NoReg }

// Offset returns that of the first piece.
func (s Slot) Offset() int { return s.Pieces[0].Offset }

// Registers returns all that hold a piece.
func (s Slot) Registers() (set ir.RegSet) {
	for _, piece := range s.Pieces {
		set = set.Union(ir.Regs(piece.Reg))
	}
	return set
}

// Part returns the slot of size bytes of the value, starting at its byte at. It has no name or type.
func (s Slot) Part(at, size int) Slot {
	part := Slot{Size: size}
	for _, piece := range s.Pieces {
		start, end := max(at, piece.At), min(at+size, piece.At+piece.Size)
		if start < end {
			part.Pieces = append(part.Pieces, Piece{Reg: piece.Reg, Offset: piece.Offset + start - piece.At, Size: end - start, At: start - at})
		}
	}
	return part
}

// Resize makes a scalar take size bytes from where it starts.
func (s *Slot) Resize(size int) {
	first := s.Pieces[0]
	first.Size = size
	s.Pieces, s.Size = []Piece{first}, size
}
