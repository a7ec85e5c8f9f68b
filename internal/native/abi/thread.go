package abi

import "rea/internal/native/ir"

// A ThreadLayout says what a thread keeps round its thread pointer.
type ThreadLayout struct {
	// Header is the size of what lies between the thread pointer and the executable's
	// thread-local data above it. If it is 0, that data ends at the thread pointer.
	Header int64
	// PointsToItself says that the word at the thread pointer holds the thread pointer.
	PointsToItself bool
	// Canary is the offset of the stack protector's secret, or 0 where that is a global.
	Canary int64
	// Record is the register that points to Windows' record of the thread, or nil on other systems.
	Record *ir.Reg
}

// IsRecord reports whether r is Record.
func (l ThreadLayout) IsRecord(r ir.Reg) bool { return l.Record != nil && *l.Record == r }

// Block returns the offset from the thread pointer of an executable's thread-local data.
func (l ThreadLayout) Block(size, alignment uint64) int64 {
	align := int64(max(alignment, 1))
	if l.Header == 0 {
		return -roundUp(int64(size), align)
	}
	return roundUp(l.Header, align)
}

func roundUp[N int | int64](n, to N) N { return (n + to - 1) / to * to }
