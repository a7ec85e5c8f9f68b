package proto

import (
	"slices"
	"sync"

	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/types/decl"
)

// known is what holds before any code is read: the conventions, and the prototypes of functions outside the image.
type known struct {
	program       *program.Program
	platform      *abi.Platform
	spec          *arch.Spec
	declarations  decl.Source
	examined      Examined
	regs          registers
	native, goABI *convention
	swift         *convention // or nil
	hasSwift      bool
	specials      [specialKinds]*foreign
	imports       sync.Map // symbol to *foreign
}

// A convention is a calling convention with its register classes as masks.
type convention struct {
	*abi.Convention
	args, extra              mask
	intResults, floatResults mask
	extraFloatResult         mask // the one among extraResults
	extraResults             mask
	keptRoles, thrown        mask // the registers of abi.Role that C keeps, and the one for an error
	x87                      mask // where a long double is returned
	// Where long double is a Quad, uppers are the upper halves of the float argument
	// registers, and upperResult is that of the first float result register.
	uppers, upperResult mask
	volatile            ir.RegSet
	unknown             *foreign
}

func (c *convention) results() mask { return c.intResults | c.floatResults | c.x87 | c.upperResult }

// A foreign is a prototype that does not come from the image's code.
type foreign struct {
	proto                           *Prototype
	params, wide, clobbers, results mask
	more                            further
	special                         special
}

func newKnown(p *program.Program, declarations decl.Source, examined Examined) *known {
	k := &known{program: p, platform: p.Platform, spec: p.Platform.Spec, declarations: declarations, examined: examined}
	k.native, k.goABI = k.track(p.Platform.C), k.track(p.Platform.Convention(true))
	for _, c := range []*convention{k.native, k.goABI} {
		c.unknown = k.foreignOf(unknownFunction(c.Convention))
	}
	if p.Platform.Swift != nil {
		k.swift, k.hasSwift = k.track(p.Platform.Swift), holdsSwift(p.Image)
		k.swift.unknown = k.native.unknown
	}
	k.describeSpecials()
	return k
}

func (k *known) track(c *abi.Convention) *convention {
	tracked := &convention{
		Convention:   c,
		args:         k.regs.track(c.IntArgs...) | k.regs.track(c.FloatArgs...),
		extra:        k.regs.track(c.ExtraArgs...) | k.regs.track(c.ExtraFloatArgs...),
		extraResults: k.regs.track(c.ExtraResults...),
		intResults:   k.regs.track(c.IntResults...),
		floatResults: k.regs.track(c.FloatResults...),
		x87:          k.regs.track(c.X87),
		volatile:     c.Volatile(),
	}
	tracked.extraFloatResult = tracked.extraResults & k.regs.track(c.ExtraFloatArgs...)
	tracked.thrown = tracked.role(&k.regs, abi.ThrownError)
	tracked.keptRoles = k.regs.track(c.Roles...) &^ tracked.role(&k.regs, abi.IndirectResult)
	if c.HasQuads() {
		for _, r := range c.FloatArgs {
			tracked.uppers |= k.regs.track(abi.Upper(r))
		}
		tracked.upperResult = k.regs.track(abi.Upper(c.FloatResults[0]))
	}
	return tracked
}

func (k *known) conventionOf(fn program.Function) *convention {
	if fn.Go() {
		return k.goABI
	}
	if k.swift != nil {
		return k.swift
	}
	return k.native
}

// imported returns what is known of an import to a caller of the given convention.
func (k *known) imported(symbol string, conv *convention) *foreign {
	if conv.IsGo() {
		return conv.unknown
	}
	if cached, ok := k.imports.Load(symbol); ok {
		return cached.(*foreign)
	}
	result := k.native.unknown
	if p := k.declareImport(symbol); p != nil {
		result = k.foreignOf(p)
	} else if f := k.undeclaredImport(symbol); f != nil {
		result = f
	}
	cached, _ := k.imports.LoadOrStore(symbol, result)
	return cached.(*foreign)
}

func (k *known) declareImport(symbol string) *Prototype {
	if k.platform.IsProfiler(symbol) || k.platform.IsAppleProbe(symbol) {
		return &Prototype{Convention: k.native.Convention}
	}
	function, register, isVariant := k.platform.RegisterVariant(symbol)
	if isVariant {
		symbol = function
	}
	declared := k.declarations.Import(symbol)
	if declared == nil {
		return nil
	}
	p := Declare(k.native.Convention, declared)
	if p != nil && isVariant {
		p.Params[0].Pieces = abi.InRegister(register, k.spec.PointerSize, false).Pieces
	}
	// The form with three underscores is the one that takes its argument in a register.
	if p != nil && symbol == "___tls_get_addr" {
		p.Params[0].Pieces = abi.InRegister(k.native.IntResults[0], k.spec.PointerSize, false).Pieces
	}
	return p
}

// surelyDeclared returns the prototype of a function of the image, if the declarations have one that is of this very function.
func (k *known) surelyDeclared(fn program.Function) *foreign {
	if fn.Symbol() == "" || fn.Go() {
		return nil
	}
	for _, declared := range k.declarations.Functions(fn.Entry()) {
		p := Declare(k.native.Convention, declared)
		if p != nil && declared.Trust <= decl.Recorded && !slices.ContainsFunc(p.Params, Scalar.IsResultAddress) {
			return k.foreignOf(p)
		}
	}
	return nil
}

func (k *known) foreignOf(p *Prototype) *foreign {
	const narrowest = 4
	f := &foreign{proto: p, clobbers: k.regs.maskOf(p.Clobbers), more: further{k.regs.maskOf(p.More), p.MoreOnStack}}
	for _, s := range p.Params {
		for _, piece := range s.Pieces {
			register := k.regs.maskOf(ir.Regs(piece.Reg))
			f.params |= register
			if piece.Offset+piece.Size > narrowest {
				f.wide |= register
			}
		}
	}
	for _, s := range p.Results {
		f.results |= k.regs.maskOf(s.Registers())
	}
	if p.Unknown && len(p.Results) > 0 {
		f.results = k.regs.bit[p.Convention.IntResults[0]]
	}
	return f
}

// A mask is a set of the registers that can carry arguments or results. It is
// half the size of an ir.RegSet, and the solver keeps several per node.
type mask uint64

const everyRegister = ^mask(0)

// registers maps between register slots and mask bits.
type registers struct {
	bit   [ir.MaxRegs]mask
	slots []ir.Reg
}

func (m *registers) track(regs ...ir.Reg) mask {
	var all mask
	for _, r := range regs {
		if r == ir.NoReg {
			continue
		}
		if m.bit[r] == 0 {
			m.bit[r] = 1 << len(m.slots)
			m.slots = append(m.slots, r)
		}
		if m.bit[r] == 0 {
			panic("a platform's conventions use more registers than a mask has bits")
		}
		all |= m.bit[r]
	}
	return all
}

func (m *registers) maskOf(set ir.RegSet) mask {
	var all mask
	for i, r := range m.slots {
		if set.Has(r) {
			all |= 1 << i
		}
	}
	return all
}

func (m *registers) setOf(bits mask) ir.RegSet {
	var set ir.RegSet
	for i, r := range m.slots {
		if bits&(1<<i) != 0 {
			set = set.With(r)
		}
	}
	return set
}
