package proto

import (
	"math/bits"
	"slices"

	"rea/internal/native/program"
)

// checksCookie recognises MSVC's __security_check_cookie, which has no name in a released file:
//
//	cmp rcx, [__security_cookie]
//	jne __report_gsfailure
//	ret
//
// A function calls it with its own result already in place, and counts on the report never returning.
func (t *solver) checksCookie(s *summary) bool {
	if !t.platform.Habits.ComparesCookieInCallee || len(s.calls) != 1 || !s.calls[0].tail {
		return false
	}
	var touched mask
	returns := false
	for _, n := range s.nodes {
		touched |= n.use | n.def
		returns = returns || n.returns && n.call < 0
	}
	onlyItsArgument := bits.OnesCount64(uint64(touched)) == 1 && touched&s.conv.results() == 0
	firstReferences := t.program.ReferencesFrom(s.fn.Entry(), s.fn.Entry()+1)
	startsWithGlobal := slices.ContainsFunc(firstReferences, func(r program.Reference) bool { return r.Kind == program.Reads })
	return returns && onlyItsArgument && startsWithGlobal
}
