package landing

import (
	"slices"
	"strings"

	"rea/internal/native/proto"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// A Role is what a function of the runtime does with an exception.
type Role uint8

// The roles.
const (
	Ordinary Role = iota
	Begins        // stops it, and gives the object that was thrown
	Ends          // ends the handling of the one that was stopped last
	Resumes       // passes it on after a clean-up
)

// RoleOf returns that of a call's callee.
func RoleOf(site proto.Site) Role { return roleOfName(symbolOf(site)) }

func roleOfName(symbol string) Role {
	switch symbol {
	case "__cxa_begin_catch", "objc_begin_catch":
		return Begins
	case "__cxa_end_catch", "objc_end_catch":
		return Ends
	case "_Unwind_Resume":
		return Resumes
	}
	return Ordinary
}

func symbolOf(site proto.Site) string {
	switch {
	case site.Import != nil:
		return site.Import.Name
	case site.Callee.Exists():
		return site.Callee.Symbol()
	}
	return ""
}

// MayThrow reports whether an exception may leave a call's callee. A table's ranges also cover calls that cannot
// throw, wherever the compiler happened to put them, and those would split a try block for no reason.
func MayThrow(site proto.Site) bool {
	symbol := symbolOf(site)
	switch role := roleOfName(symbol); {
	case role == Begins, role == Ends, site.OnlyChecks, site.TLSDescriptor:
		return false
	case strings.HasPrefix(symbol, "_ZdlPv"), strings.HasPrefix(symbol, "_ZdaPv"): // operator delete
		return false
	case site.Import == nil || site.Prototype.Origin() != decl.Library:
		return true
	case strings.HasPrefix(symbol, "_Z"), strings.HasPrefix(symbol, "?"), strings.HasPrefix(symbol, "objc_"):
		return true
	case strings.HasPrefix(symbol, "__cxa_"), strings.HasPrefix(symbol, "_Unwind_"):
		return symbol != "__cxa_allocate_exception" && symbol != "__cxa_free_exception"
	}
	// A function of the C library throws only through a callback, as qsort does.
	return slices.ContainsFunc(site.Prototype.Declared.Type.Params, func(p ctype.Param) bool {
		return p.Type.Kind == ctype.Pointer && p.Type.Elem.Kind == ctype.Func
	})
}
