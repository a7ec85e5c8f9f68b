package proto

import (
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/ir"
)

// Nothing says which of a file's functions are Swift's, so on Apple's systems each may use the registers of
// abi.Role. C keeps most of those, and this file tells a value that is passed in one from one that is only saved.
// A callee that cannot be seen is Swift's if its name says so, or if it has none and the file holds Swift.

func holdsSwift(img *image.Image) bool {
	return slices.ContainsFunc(img.Sections, func(s image.Section) bool { return strings.HasPrefix(s.Name, "__swift5_") })
}

// swiftUse is what is known of a function's registers that have roles.
type swiftUse struct {
	stored   mask // their values on entry go to the frame,
	kept     mask // on every path to some return,
	restored mask // and come back
	throws   bool // it returns an error
}

// swiftSite is the same for a call.
type swiftSite struct {
	takes       mask // an unknown callee may take these, whenever they were set
	asGiven     mask // they hold their values on entry, perhaps again
	mayThrow    bool // the error register holds 0, or what the caller was given
	clears      bool // and was cleared for this call
	neverThrows bool // its symbol says so
	throws      bool
}

func (c *convention) role(regs *registers, role abi.Role) mask {
	if !c.IsSwift() {
		return 0
	}
	return regs.bit[c.Roles[role]]
}

// savesRole reports whether op reads what a register with a role held on entry as a prologue would, to save it.
func (w *sweeper) savesRole(op *ir.Op) bool {
	conv, bit := w.s.conv, w.regs.bit[op.Reg]
	if bit&conv.keptRoles&^w.s.swift.stored == 0 || !w.holdsEntryValue(op.Reg) || !w.storesDirectly(op) {
		return false
	}
	reads := func(r ir.Reg) bool {
		return slices.ContainsFunc(w.code.Ops, func(read ir.Op) bool { return read.Code == ir.Get && read.Reg == r })
	}
	// A prologue pushes, or stores before it sets the frame pointer. A function that throws may put its error
	// aside there too, but not paired with the register that a saved one is.
	isSave := w.movesSP(ir.Store)
	if !w.spec.CallPushes() {
		isPaired := bit != conv.thrown || reads(conv.Roles[abi.AsyncContext])
		isSave = reads(w.spec.SP) && isPaired && !w.hasFramePointer()
	}
	if !isSave {
		return false
	}
	w.s.swift.stored |= bit
	w.state[savedRegisters].n |= 1 << op.Reg
	return true
}

// hasFramePointer reports whether a register that calls keep points into the frame, so that the saves are over.
func (w *sweeper) hasFramePointer() bool {
	for r := range w.s.conv.Preserved.All() {
		if r < trackedRegs && r != w.spec.SP && w.state[r].kind == inFrame {
			return true
		}
	}
	return false
}

// noteRoleRestored sees a write to a register with a role.
func (w *sweeper) noteRoleRestored(op, source *ir.Op) {
	if source.Code == ir.Load && w.frame.holdsEntryValue(op.Reg, w.facts[source.A]) {
		w.state[op.Reg] = fact{entryValue, uint64(op.Reg)}
		w.s.swift.restored |= w.regs.bit[op.Reg]
	}
}

func (w *sweeper) rolesAsGiven() (given mask) {
	for _, r := range w.s.conv.Roles {
		if w.holdsEntryValue(r) {
			given |= w.regs.bit[r]
		}
	}
	return given
}

func (w *sweeper) noteRolesAtReturn() {
	for _, r := range w.s.conv.Roles {
		if w.state[savedRegisters].n>>r&1 != 0 {
			w.s.swift.kept |= w.regs.bit[r]
		}
	}
}

// noteSwiftCall sees a call whose target is settled.
func (w *sweeper) noteSwiftCall(c *call) {
	conv := w.s.conv
	if !conv.IsSwift() {
		return
	}
	thrown := conv.Roles[abi.ThrownError]
	isZero := w.state[thrown] == fact{kind: constant}
	c.swift.asGiven = w.rolesAsGiven()
	c.swift.mayThrow = isZero || w.holdsEntryValue(thrown)
	c.swift.clears = isZero && c.justSet&w.regs.bit[thrown] != 0
	isSwift, mayBeMethod := w.hasSwift, true
	if c.imported != nil {
		isSwift, mayBeMethod = describeSwiftSymbol(c.imported.Name)
		c.swift.neverThrows = !strings.Contains(c.imported.Name, "K")
	}
	if !isSwift || !c.unknown() || c.special() != notSpecial || c.declared.proto.shown != nil {
		return
	}
	c.declared = w.specials[swiftCall]
	if mayBeMethod {
		c.swift.takes |= conv.role(&w.regs, abi.Self) | conv.role(&w.regs, abi.IndirectResult)
	}
	// An async function ends in a jump to the next.
	if c.tail {
		c.swift.takes |= conv.role(&w.regs, abi.AsyncContext)
	}
}

// describeSwiftSymbol reports whether a symbol may be of a function with Swift's convention, and of one with a self.
func describeSwiftSymbol(symbol string) (isSwift, mayBeMethod bool) {
	isMangled := strings.HasPrefix(symbol, "$s") || strings.HasPrefix(symbol, "$S")
	givesMetadata := strings.HasSuffix(symbol, "Ma")
	return isMangled || strings.HasPrefix(symbol, "swift_"), isMangled && !givesMetadata
}

// noteErrorRead sees a read of the error register, which shows that the call before it may throw:
//
//	mov x21, 0; bl decode; cbnz x21, failed
func (w *sweeper) noteErrorRead() {
	if w.callInBlock < 0 {
		return
	}
	c := &w.calls[w.callInBlock]
	isCopy := w.onlyCopies()
	writesWord := w.writesWord()
	isTest := !writesWord && !w.accessesMemory()
	isGiven := c.swift.asGiven&w.s.conv.thrown != 0
	isJustSet := c.justSet&w.s.conv.thrown != 0
	isUnsaved := w.s.swift.stored&w.s.conv.thrown == 0
	// The register may also be an ordinary one, which holds a value across the call.
	seemsToThrow := c.swift.clears || isTest && (c.swift.mayThrow || isJustSet) || isCopy && isUnsaved
	switch {
	case c.special() == swiftCall && !c.swift.neverThrows && (seemsToThrow || isGiven):
		w.markThrowing(c)
	case c.callee != nil && c.swift.clears && isTest:
		c.swift.throws = true
	}
}

func (t *solver) markThrowing(c *call) {
	c.swift.throws = true
	if c.special() == swiftCall {
		c.declared = t.specials[throwingSwiftCall]
	}
}

// findThrowers notes the functions that return an error. One that only passes on what its last call leaves does
// not show that, but its callers do.
func (t *solver) findThrowers(calleesFirst []*summary) {
	if t.swift == nil {
		return
	}
	thrown := t.swift.thrown
	for _, s := range slices.Backward(calleesFirst) {
		s.swift.throws = s.swift.throws || !s.broken.Empty() && s.swift.stored&thrown == 0
		for i := range s.nodes {
			n := &s.nodes[i]
			if n.call < 0 {
				continue
			}
			c := &s.calls[n.call]
			mayThrow := c.special() == swiftCall && c.swift.mayThrow && !c.swift.neverThrows
			if s.swift.throws && mayThrow && s.onlyReturnsAfter(n, thrown) {
				t.markThrowing(c)
			}
			if c.swift.throws && c.callee != nil {
				c.callee.swift.throws = true
			}
		}
	}
	for _, s := range calleesFirst {
		throws := func(c call) bool { return c.swift.throws || c.callee != nil && c.callee.swift.throws }
		s.swift.throws = s.swift.throws || s.swift.stored&thrown == 0 && slices.ContainsFunc(s.calls, throws)
		s.broken = ir.RegSet{}
		if s.swift.throws && !s.fn.NoReturn() {
			s.broken = t.regs.setOf(thrown)
		}
	}
}

// onlyReturnsAfter reports whether s returns after a node's call, with no other call and no change to some registers.
func (s *summary) onlyReturnsAfter(n *node, kept mask) bool {
	const mostNodes = 3
	for range mostNodes {
		next := s.successors(n)
		if n.returns || len(next) != 1 {
			break
		}
		n = &s.nodes[next[0]]
		if n.call >= 0 || n.def&kept != 0 {
			return false
		}
	}
	return n.returns
}

// preparedRoles returns the registers with roles that the caller has set for an unknown Swift function. A method
// is given self without an instruction if that is still in its register, so any value there may be meant.
func (t *solver) preparedRoles(s *summary, c *call, f argumentFlow) mask {
	conv := s.conv
	set := c.swift.takes & conv.keptRoles &^ c.swift.asGiven &^ f.untouched
	set |= c.justSet & (conv.role(&t.regs, abi.IndirectResult) | conv.role(&t.regs, abi.Self)) &^ c.swift.asGiven
	if c.swift.throws {
		set |= conv.thrown
	}
	return set &^ c.target
}

// rolesHandedOn returns the registers with roles that are parameters of s, although its instructions only move them.
func (t *solver) rolesHandedOn(s *summary) mask {
	if !s.conv.IsSwift() {
		return 0
	}
	given := s.swift.kept &^ s.swift.restored
	for i := range s.calls {
		c := &s.calls[i]
		given |= c.swift.asGiven & c.swift.takes & s.offeredRoles
		if c.callee != nil && c.tail {
			given |= c.swift.asGiven & c.callee.params
		}
	}
	return given
}

// onlyReturned returns rax if it is live on entry for no other reason than that some path returns it as it came.
// It is also the register of an indirect result, whose address a function would read.
func (t *solver) onlyReturned(s *summary, entry live) mask {
	shared := s.conv.role(&t.regs, abi.IndirectResult) & s.conv.intResults & entry.all
	if shared == 0 {
		return 0
	}
	_, read := t.liveOut(s, 0)
	return shared &^ read.all
}

// noteOfferedRoles finds the registers with roles that every caller has just set, or itself may hand on.
func (t *solver) noteOfferedRoles() {
	if !t.hasSwift {
		return
	}
	for i := range t.summaries {
		for _, c := range t.summaries[i].calls {
			if c.callee != nil {
				c.callee.offeredRoles |= c.justSet &^ c.swift.asGiven
			}
		}
	}
	// A witness or a closure that only jumps on has callers that cannot be seen.
	for i := range t.summaries {
		if s := &t.summaries[i]; len(s.nodes) == 1 && s.open() {
			s.offeredRoles |= s.conv.role(&t.regs, abi.Self)
		}
	}
}

// judgeThrower is for a function that sets none of its results when it throws.
func (t *solver) judgeThrower(s *summary, f *resultFlow) {
	f.defined |= t.withPredecessors(s.conv, f.purposeful&s.conv.results())
	s.mayFill = (f.written | f.unknown) & s.conv.results()
}

// findOptionalParams notes the parameters that a Swift caller may leave unset. The accessor of a generic type's
// metadata always hands on three arguments, however few the type has.
func (t *solver) findOptionalParams(s *summary, touch func(*summary)) {
	if !t.hasSwift {
		return
	}
	t.skipsOptional = true
	_, entry := t.liveOut(s, t.results(s))
	t.skipsOptional = false
	optional := s.params & s.conv.args &^ entry.all
	instantiates := func(c call) bool { return c.imported != nil && c.imported.Name == "swift_getGenericMetadata" }
	if slices.ContainsFunc(s.calls, instantiates) && s.fn.NumBlocks() == 1 {
		optional |= t.regs.maskOf(ir.Regs(s.conv.IntArgs[1:4]...))
	}
	if optional&^s.optional != 0 {
		s.optional |= optional
		s.touchCallers(touch)
	}
}
