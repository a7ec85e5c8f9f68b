package ssa

import (
	"fmt"
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// No pass may delete what it does not understand. The builder enters each call, store and branch of the machine
// code in a ledger. After the last pass, each must still be there, or a pass must have given a reason for its absence:
//
//	f.account(v, why)              before dropping a value
//	f.settle(b, target, why)       to make a branch a jump
//	f.excuse(b, why)               before b loses its last predecessor; this covers all that only b leads to

// A Reason says why something in the machine code is not in the function.
type Reason uint8

// The reasons.
const (
	unexplained  Reason = iota
	Promoted            // a store to a cell that became a variable
	Saved               // a store that only keeps a register or the canary
	NeverTaken          // a branch whose condition is known, and what only its other side leads to
	SameOutcome         // a branch whose sides do the same
	Combined            // a part of one larger operation, test or switch
	Housekeeping        // what the compiler or the runtime adds for itself, such as a stack probe
	Cleanup             // a destructor's work, which the function's plan leaves out
	numReasons
)

// A duty is a kind of thing that the function must go on doing.
type duty uint8

const (
	noDuty duty = iota
	toCall
	toStore // or to have another effect
	toBranch
	toRun // a block of the machine code
)

var dutyNames = [...]string{toCall: "call", toStore: "store", toBranch: "branch", toRun: "code"}

// An entry is a duty of the instruction at pc. An instruction may have one duty several times.
type entry struct {
	pc   uint64
	duty duty
}

type ledger struct {
	owed      map[entry]int32
	accounted [numReasons]int
	lifted    bool // the blocks have their values, so those are owed rather than the blocks
}

func (l *ledger) owe(pc uint64, d duty) {
	if d != noDuty {
		l.owed[entry{pc, d}]++
	}
}

func (l *ledger) pay(pc uint64, d duty) {
	if d != noDuty {
		l.owed[entry{pc, d}]--
	}
}

// Accounted counts the calls, stores and branches that passes have dropped for a reason.
func (f *Func) Accounted(why Reason) int { return f.ledger.accounted[why] }

// An UnaccountedError says that something which the machine code does is missing, and that no pass knows why.
type UnaccountedError struct {
	What string // call, store, branch or code
	PC   uint64
}

func (e *UnaccountedError) Error() string {
	return fmt.Sprintf("the %s at %#x would be missing, and nothing accounts for that", e.What, e.PC)
}

// dutyOf returns the duty that an operation has or fulfils, apart from jumps.
func dutyOf(op ir.Opcode, imm uint64) duty {
	switch op {
	case ir.Call, ir.Syscall:
		return toCall
	case ir.Store, ir.Unmodelled, ir.Trap:
		return toStore
	case ir.CallIntrinsic:
		if intrinsicHasEffect(ir.Intrinsic(imm)) {
			return toStore
		}
	}
	return noDuty
}

// oweBlocks enters the blocks that the machine code reaches.
func (f *Func) oweBlocks() {
	for i, isReached := range f.Source.OrdinaryBlocks() {
		if isReached {
			f.ledger.owe(f.Source.Block(i).Start(), toRun)
		}
	}
}

// oweOperation enters an operation as it is lifted, in a block with that exit.
func (l *ledger) oweOperation(op *ir.Op, pc uint64, exit program.Exit) {
	switch {
	case op.Code == ir.Branch:
		l.owe(pc, toBranch)
		if exit == program.BranchesAway {
			l.owe(pc, toCall)
		}
	case op.Code != ir.Jump:
		l.owe(pc, dutyOf(op.Code, op.Imm))
	case exit == program.Switches:
		l.owe(pc, toBranch)
	case exit == program.TailCalls:
		l.owe(pc, toCall)
	case exit == program.Unresolved:
		l.owe(pc, toStore) // as an unmodelled instruction
	}
}

func (f *Func) accountAt(pc uint64, d duty, why Reason) {
	if d != noDuty {
		f.ledger.pay(pc, d)
		f.ledger.accounted[why]++
	}
}

// account says why a pass drops v.
func (f *Func) account(v *Value, why Reason) { f.accountAt(v.PC, dutyOf(v.Op, v.Imm), why) }

// dropValues removes the values of b that pass a test, for a reason.
func (f *Func) dropValues(b *Block, why Reason, test func(*Value) bool) {
	b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool {
		drops := test(v)
		if drops {
			f.account(v, why)
		}
		return drops
	})
}

func (b *Block) branchDuty() duty {
	if b.Kind == If || b.Kind == Switch {
		return toBranch
	}
	return noDuty
}

// accountBranch says why a pass drops the test that b ends with.
func (f *Func) accountBranch(b *Block, why Reason) { f.accountAt(b.PC, b.branchDuty(), why) }

// settle makes b a jump to one of its successors, for a reason.
func (f *Func) settle(b, target *Block, why Reason) {
	f.accountBranch(b, why)
	for _, succ := range b.Succs {
		if succ != target {
			f.excuse(succ, why)
		}
	}
	f.goTo(b, target)
}

// excuse says why b may be unreachable when the blocks are next put in order.
func (f *Func) excuse(b *Block, why Reason) { b.excused = why }

// accountUnreached accounts for the unreachable blocks that are excused, or that an excused one leads to.
func (f *Func) accountUnreached(reached []bool) {
	var work []*Block
	for _, b := range f.Blocks {
		if reached[b.ID] {
			b.excused = unexplained
		} else if b.excused != unexplained {
			work = append(work, b)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		b := work[0]
		if !f.ledger.lifted {
			f.accountAt(b.Start, toRun, b.excused)
		} else {
			f.accountBranch(b, b.excused)
		}
		for _, v := range b.Values {
			f.account(v, b.excused)
		}
		for _, succ := range b.Succs {
			if !reached[succ.ID] && succ.excused == unexplained {
				succ.excused = b.excused
				work = append(work, succ)
			}
		}
	}
}

// audit returns an error for the first thing that is neither in the function nor accounted for. It empties the ledger.
func (f *Func) audit() error {
	for _, b := range f.Blocks {
		f.ledger.pay(b.PC, b.branchDuty())
		for _, v := range b.Values {
			f.ledger.pay(v.PC, dutyOf(v.Op, v.Imm))
		}
	}
	var first entry
	for e, count := range f.ledger.owed {
		isEarlier := first.duty == noDuty || e.pc < first.pc || e.pc == first.pc && e.duty < first.duty
		if count > 0 && isEarlier {
			first = e
		}
	}
	f.ledger.owed = nil
	if first.duty == noDuty {
		return nil
	}
	return &UnaccountedError{What: dutyNames[first.duty], PC: first.pc}
}
