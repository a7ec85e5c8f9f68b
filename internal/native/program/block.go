package program

import (
	"sort"

	"rea/internal/native/arch"
)

// An Exit is how a block ends.
type Exit uint8

// The exits. A call that returns does not end a block.
const (
	Falls        Exit = iota // into Succs()[0], with or without a jump
	Branches                 // to Succs()[0] when the branch is taken, else Succs()[1]
	Switches                 // through Table to one of Succs
	Returns                  //
	TailCalls                // a jump, direct or not, to another function; or falling into one at End
	BranchesAway             // a conditional tail call, else Succs()[0]
	Stops                    // a trap, or a call that never returns
	Unresolved               // an indirect jump inside the function whose targets are unknown
	Undecodable              // the bytes at End are not an instruction
)

// A block is a row of the table of blocks. Discovery works on the same rows.
type block struct {
	start, end uint64
	// next holds the successors, as indices among the function's blocks. A switch has
	// more than fit, so there next[0] is its index among the function's switches.
	next      [2]int32
	mode      arch.Mode // of the first instruction
	exit      Exit
	last      uint8 // length of the last instruction
	jumps     bool  // it is an unconditional jump
	afterCall bool  // it is a call, or padding after one
	part      handlerPart
}

func (b *block) place() arch.Place { return arch.Place{PC: b.start, Mode: b.mode} }

// directSuccessors returns those of any block but a switch.
func (b *block) directSuccessors() []int32 {
	switch b.exit {
	case Falls, BranchesAway:
		return b.next[:1:1]
	case Branches:
		return b.next[:]
	default:
		return nil
	}
}

func (b *block) isPlainJump() bool { return b.exit == Falls && b.jumps }

func (b *block) isLoneReturn() bool { return b.exit == Returns && b.end-b.start == uint64(b.last) }

func (b *block) leaves() bool { return b.exit == Returns || b.exit == TailCalls }

// blockHolding returns the index of the block with the byte at address, or -1.
func blockHolding(blocks []block, address uint64) int32 {
	if len(blocks) == 0 {
		return -1
	}
	i := sort.Search(len(blocks)-1, func(i int) bool { return blocks[i+1].start > address })
	for _, j := range [2]int{i, 0} {
		if blocks[j].start <= address && address < blocks[j].end {
			return int32(j)
		}
	}
	return -1
}

// A Block is a run of instructions entered only at its start. It is empty when
// it stands for a target outside the function or for bytes that do not decode.
// Blocks can be compared and used as keys. The zero value is no block.
type Block struct {
	fn  Function
	row *block
}

// Exists reports whether b is a block, and not the zero value.
func (b Block) Exists() bool { return b.row != nil }

// Function returns the function that b is a block of.
func (b Block) Function() Function { return b.fn }

// FallsAway reports whether b runs on into another function.
func (b Block) FallsAway() bool { return b.row.exit == TailCalls && !b.row.jumps }

// Start returns the address of the first instruction.
func (b Block) Start() uint64 { return b.row.start }

// End returns the address after the last instruction.
func (b Block) End() uint64 { return b.row.end }

// Mode returns the mode of the first instruction.
func (b Block) Mode() arch.Mode { return b.row.mode }

// Exit returns how the block ends.
func (b Block) Exit() Exit { return b.row.exit }

// Split returns b before and from one of its instructions. The first part has no successors of its own.
func (b Block) Split(pc uint64) (before, rest Block) {
	first, second := block{start: b.row.start, end: pc, mode: b.row.mode, exit: Stops}, *b.row
	second.start = pc
	first.part, second.part = b.row.part&^endsFunclet, b.row.part&^resumedPart
	return Block{b.fn, &first}, Block{b.fn, &second}
}

// Walk returns a walker of the block's instructions.
func (b Block) Walk() arch.Walker { return b.fn.p.Code.Walk(b.row.place(), b.row.end) }

// Succs returns the indices of the blocks that may run next, which are distinct
// but for Branches. The caller must not change them.
func (b Block) Succs() []int32 {
	if b.row.exit == Switches {
		return rowsIn(b.fn.p.cases, b.switchRow().cases)
	}
	return b.row.directSuccessors()
}

func (b Block) switchRow() *switchRow {
	return &rowsIn(b.fn.p.switches, b.fn.row().switches)[b.row.next[0]]
}

// A JumpTable is the table behind a Switches exit.
type JumpTable struct {
	Address   uint64 // of the entry that gives Targets[0]
	EntrySize int
	Targets   []uint64 // one per entry, in order; the caller must not change them
}

// OfLabels reports whether there is no table, and Targets are the labels whose addresses the function may jump to.
func (t *JumpTable) OfLabels() bool { return t.EntrySize == 0 }

// Table returns the jump table of a Switches exit, and nil for any other.
func (b Block) Table() *JumpTable {
	if b.row.exit != Switches {
		return nil
	}
	s := b.switchRow()
	return &JumpTable{s.address, int(s.entrySize), rowsIn(b.fn.p.targets, s.targets)}
}
