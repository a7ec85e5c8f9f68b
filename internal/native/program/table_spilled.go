package program

import (
	"bytes"
	"slices"

	"rea/internal/native/ir"
)

// spilledTable returns the table of a jump through a slot of the frame, if another jump through that slot has shown it.
// LLVM looks up the target of a switch once before a loop, and may have no register to keep it in:
//
//	mov [rsp+0x90], rax; jmp [rsp+0x90]; ...; jmp [rsp+0x90]
func (e *explorer) spilledTable(s *site, block int32) (table, bool) {
	search := pathSearch{explorer: e}
	target := e.trace.nodes[search.follow([]int32{block})]
	if target.code != ir.Load {
		return table{}, false
	}
	base, _ := e.trace.split(target.a)
	if base != e.trace.register(e.spec.SP) {
		return table{}, false
	}
	own, _ := e.Code.At(s.pc)
	var found *JumpTable
	for _, other := range e.sites {
		jump, _ := e.Code.At(other.pc)
		t := e.runs[other.run].table
		if t == nil || !bytes.Equal(jump.Bytes(), own.Bytes()) {
			continue
		}
		if found != nil && found.Address != t.Address {
			return table{}, false
		}
		found = t
	}
	i := slices.IndexFunc(e.b.tables, func(t table) bool { return t.JumpTable == found })
	if i < 0 {
		return table{}, false
	}
	return e.b.tables[i], true
}
