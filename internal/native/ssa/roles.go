package ssa

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// A call of an unknown Swift function may pass arguments in the registers of abi.Role, and one of a Go closure
// passes its context. Until the call's other arguments are settled, these are kept out of Call.Params, and lie in
// Args just before the stack pointer.

// rolesPassed returns those that the call is given: set for it, or still as this function was given them.
func (b *builder) rolesPassed(c *Call, target *Value) (roles []proto.Scalar) {
	if !c.Prototype.Unknown {
		return nil
	}
	// mov rax, [rdx]; call rax
	if conv := c.Prototype.Convention; conv.IsGo() {
		context := conv.ExtraArgs[0]
		if target.Op == ir.Load && target.Args[0] == b.get(context, 0, b.word) {
			return []proto.Scalar{{Slot: abi.InRegister(context, b.word, false)}}
		}
	}
	passed := c.Prepared.Union(c.RolesAsGiven.Intersect(b.paramRegisters()))
	for _, r := range c.Prototype.Convention.Roles {
		if passed.Has(r) && !slices.ContainsFunc(c.Params, func(p proto.Scalar) bool { return p.Reg() == r }) {
			roles = append(roles, proto.Scalar{Slot: abi.InRegister(r, b.word, false)})
		}
	}
	return roles
}

// takeRoles removes the values of such arguments from a call, and returns a function that appends them for good.
func (v *Value) takeRoles() (restore func()) {
	roles := v.Call.roles
	first := len(v.Args) - len(roles)
	values := slices.Clone(v.Args[first:])
	v.Args = v.Args[:first]
	return func() {
		for i, s := range roles {
			v.addArgument(s, values[i])
		}
	}
}
