package landing

import (
	"regexp"
	"slices"
	"strings"
	"sync"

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
	Peeks         // gives that object beforehand, so that a clause which takes it by value can copy it
	Ends          // ends the handling of the one that was stopped last
	Resumes       // passes it on after a clean-up
	Decides       // says whether an __except block takes it
)

// RoleOf returns that of a call's callee.
func RoleOf(site proto.Site) Role { return roleOfName(symbolOf(site)) }

func roleOfName(symbol string) Role {
	switch symbol {
	case "__cxa_begin_catch", "objc_begin_catch":
		return Begins
	case "__cxa_get_exception_ptr":
		return Peeks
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
// Most of the C library can: it calls back, as qsort and a custom stream do, or it unwinds a thread that is cancelled.
func (p *Plan) MayThrow(site proto.Site) bool {
	symbol := symbolOf(site)
	switch role := roleOfName(symbol); {
	case p.HasFunclets() && p.Funclets.Structured:
		return !site.OnlyChecks
	case role == Ends: // it runs the destructor of the object, as the end of a catch block does
		return p.Exact && !p.Folded
	case role == Begins, role == Peeks, site.OnlyChecks, site.TLSDescriptor:
		return false
	case strings.HasPrefix(symbol, "_ZdlPv"), strings.HasPrefix(symbol, "_ZdaPv"): // operator delete
		return false
	case site.Import == nil || site.Prototype.Origin() != decl.Library:
		return true
	}
	isFloat := func(p ctype.Param) bool { return p.Type.Kind == ctype.Float }
	isMath := slices.ContainsFunc(site.Prototype.Declared.Type.Params, isFloat)
	return !isMath && !neverThrows().MatchString(symbol)
}

var neverThrows = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(__)?(w?mem|str|stp|wcs|bcmp|ato[ifl]|to(upper|lower)|ctype_|errno_location|v?sn?printf|` +
		`(m|c|re)alloc|free$|abort|assert_fail|stack_chk_fail|tls_get_addr|pthread_mutex_|` +
		`cxa_(allocate_exception|free_exception|guard_|atexit))`)
})
