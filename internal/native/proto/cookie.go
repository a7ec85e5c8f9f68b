package proto

import (
	"math/bits"
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// checksCookie recognises MSVC's __security_check_cookie, which has no name in a released file:
//
//	cmp rcx, [__security_cookie]
//	jne __report_gsfailure
//	ret
//
// A function calls it with its own result already in place, and counts on the report never returning.
func (t *Table) checksCookie(s *summary) bool {
	onWindowsX86 := t.program.ABI == arch.Windows && t.spec.Link == ir.NoReg
	if !onWindowsX86 || len(s.calls) != 1 || !s.calls[0].tail {
		return false
	}
	var touched mask
	returns := false
	for _, n := range s.nodes {
		touched |= n.use | n.def
		returns = returns || n.returns && n.call < 0
	}
	onlyItsArgument := bits.OnesCount64(uint64(touched)) == 1 && touched&s.abi.results() == 0
	startsWithGlobal := slices.ContainsFunc(t.program.ReferencesFrom(s.fn.Entry(), s.fn.Entry()+1), func(r program.Reference) bool { return r.Kind == program.Reads })
	return returns && onlyItsArgument && startsWithGlobal
}
