package proto

// A special is a kind of call through a pointer whose convention is known, though its target is not.
type special uint8

const (
	notSpecial    special = iota
	tlsDescriptor         // it takes and returns one register, and preserves the rest
	// fromGoAssembly may be of C, as of the kernel's clock. The assembly then counts on the registers that C keeps.
	fromGoAssembly
	specialKinds
)

func (k *known) describeSpecials() {
	only := []Scalar{inRegister(k.native.IntResults[0], k.spec.PointerSize, false)}
	assembly := unknownFunction(k.goABI.Convention)
	assembly.Clobbers = assembly.Clobbers.Minus(k.native.Preserved)
	for kind, p := range map[special]*Prototype{
		tlsDescriptor:  {Convention: k.native.Convention, Params: only, Results: only, Clobbers: only[0].Registers()},
		fromGoAssembly: assembly,
	} {
		k.specials[kind] = k.foreignOf(p)
		k.specials[kind].special = kind
	}
}

func (c *call) special() special {
	if c.callee != nil {
		return notSpecial
	}
	return c.declared.special
}
