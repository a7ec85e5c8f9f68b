package abi

import (
	"slices"
	"strconv"
	"strings"

	"rea/internal/native/ir"
)

// A Role is what one of the registers carries that Swift's convention adds to C's.
// All but the first are registers that a C function keeps.
type Role uint8

// The roles.
const (
	IndirectResult Role = iota // where a result of a generic or a large type is to go
	Self                       // or a closure's context
	AsyncContext
	ThrownError // it is 0 at the call, and the callee leaves it so unless it throws
	Roles
)

func (r Role) String() string { return [...]string{"result", "self", "context", "error"}[r] }

// swiftOn returns Swift's convention, which passes every C prototype as c does.
func swiftOn(c *Convention, roles [Roles]ir.Reg, intResults, floatResults []ir.Reg) *Convention {
	swift := *c
	swift.Name = "swift"
	swift.Roles = roles[:]
	swift.ExtraArgs = swift.Roles
	swift.ExtraResults = swift.Roles[ThrownError:]
	swift.IntResults, swift.FloatResults = intResults, floatResults
	return &swift
}

// IsSwift reports whether c is Swift's convention.
func (c *Convention) IsSwift() bool { return c.Roles != nil }

// RoleName returns the name of a register's role, or "" if it has none.
func (c *Convention) RoleName(r ir.Reg) string {
	// C has an indirect result too, and there that name is the result's own.
	if role := slices.Index(c.Roles, r); role > int(IndirectResult) {
		return Role(role).String()
	}
	return ""
}

// RegisterVariant returns the function of Objective-C's runtime that a symbol such as objc_retain_x19 is a variant of,
// and the register in which that takes the object.
func (p *Platform) RegisterVariant(symbol string) (function string, r ir.Reg, ok bool) {
	function, number, _ := strings.Cut(symbol, "_x")
	n, err := strconv.ParseUint(number, 10, 8)
	if function != "objc_retain" && function != "objc_release" || err != nil || n >= p.Routines.RegisterVariants {
		return "", ir.NoReg, false
	}
	return function, p.DWARFRegister(n), true
}

// IsAppleProbe reports whether an import is Apple's stack probe, which changes no register that its caller uses.
func (p *Platform) IsAppleProbe(symbol string) bool {
	return p.System == Apple && strings.TrimLeft(symbol, "_") == "chkstk_darwin"
}
