package proto

import (
	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/ir"
)

// A special is a kind of call whose convention is known, though its callee is not.
type special uint8

const (
	notSpecial    special = iota
	tlsDescriptor         // it takes and returns one register, and preserves the rest
	tlvGetter             // Mach-O's counterpart, which gives an address rather than an offset
	// fromGoAssembly may be of C, as of the kernel's clock. The assembly then counts on the registers that C keeps.
	fromGoAssembly
	swiftCall
	throwingSwiftCall
	specialKinds
)

func (k *known) describeSpecials() {
	describe := func(kind special, p *Prototype) {
		k.specials[kind] = k.foreignOf(p)
		k.specials[kind].special = kind
	}
	c, word := k.native.Convention, k.spec.PointerSize
	result := []Scalar{inRegister(c.IntResults[0], word, false)}
	describe(tlsDescriptor, &Prototype{Convention: c, Params: result, Results: result, Clobbers: result[0].Registers()})
	assembly := unknownFunction(k.goABI.Convention)
	assembly.Clobbers = assembly.Clobbers.Minus(c.Preserved)
	describe(fromGoAssembly, assembly)
	if k.swift == nil {
		return
	}
	descriptor := []Scalar{inRegister(c.IntArgs[0], word, false)}
	describe(tlvGetter, &Prototype{Convention: c, Params: descriptor, Results: result, Clobbers: result[0].Registers()})
	describe(swiftCall, unknownFunction(k.swift.Convention))
	throwing, thrown := unknownFunction(k.swift.Convention), k.swift.Roles[abi.ThrownError]
	throwing.Clobbers = throwing.Clobbers.With(thrown)
	throwing.Results = append(throwing.Results, resultsIn(k.swift.Convention, ir.Regs(thrown))...)
	describe(throwingSwiftCall, throwing)
}

func (c *call) special() special {
	if c.callee != nil {
		return notSpecial
	}
	return c.declared.special
}

func (c *call) isSwift() bool { return c.special() == swiftCall || c.special() == throwingSwiftCall }

// IsTLVDescriptor reports whether address is that of a Mach-O thread-local's descriptor: a getter, a key and an offset.
func IsTLVDescriptor(img *image.Image, address uint64) bool {
	s := img.SectionAt(address)
	return img.Format == image.MachO && s != nil && s.Name == "__thread_vars"
}

// throughSlot returns what a load gives from where the pointer in a slot leads, if that is a descriptor.
func (w *sweeper) throughSlot(slot uint64) fact {
	img := w.program.Image
	if w.swift == nil {
		return fact{}
	}
	r, s := img.RelocationAt(slot), img.SectionAt(slot)
	isOwn := r != nil && r.Kind == image.Internal && IsTLVDescriptor(img, r.Target)
	if isOwn || s != nil && s.Name == "__thread_ptrs" {
		return fact{kind: getter}
	}
	return fact{}
}
