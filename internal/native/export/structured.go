package export

import (
	"fmt"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

const structuredMacros = `#ifdef _MSC_VER
void *_exception_info(void);
#define GetExceptionInformation _exception_info
#else // nothing takes an exception of Windows
#define __try if (1)
#define __except(...) else if (0)
#define __finally else
#define GetExceptionInformation() NULL
#endif
`

const structuredLimitation = "The handlers of __try blocks only run if the file is compiled by clang for a " +
	"*-windows-msvc target, and take a bad access to memory outside a call only with its -fasync-exceptions."

// adoptStructured spells each __finally_on_exception as Windows compilers can. Their AbnormalTermination() also holds
// after a jump out of the block, so a filter notes that it is an exception:
//
//	__try { __try { ... } __except (passing_1 = 1, 0) {} } __finally { if (passing_1) ... }
func (u *unit) adoptStructured(def *definition) {
	var flags []*csyntax.Var
	csyntax.WalkStmts(def.Body, func(s *csyntax.Stmt) {
		if s.Kind != csyntax.Try || s.Cases[0].Catch.Form == csyntax.PlainCatch {
			return
		}
		u.isStructured = true
		u.limitations.add(structuredLimitation, def.Name)
		if s.Cases[0].Catch.Form != csyntax.FinallyOnException {
			return
		}
		flag := &csyntax.Var{Name: fmt.Sprintf("passing_%d", len(flags)+1), Type: ctype.BoolType}
		flags = append(flags, flag)
		name := &csyntax.Expr{Kind: csyntax.Variable, Var: flag, Type: flag.Type}
		number := func(text string) *csyntax.Expr {
			return &csyntax.Expr{Kind: csyntax.Number, Text: text, Type: flag.Type}
		}
		set := func(text string) *csyntax.Stmt {
			return &csyntax.Stmt{X: &csyntax.Expr{Kind: csyntax.Assign, Op: "=", X: name, Y: number(text), Type: flag.Type}}
		}
		noted := &csyntax.Stmt{
			Kind: csyntax.Try, Body: s.Body, Else: []*csyntax.Stmt{set("1"), {X: number("0")}},
			Cases: []*csyntax.Case{{Catch: &csyntax.Catch{Form: csyntax.Except}}},
		}
		cleanup := &csyntax.Stmt{Kind: csyntax.If, X: name, Body: s.Cases[0].Body}
		s.Body = []*csyntax.Stmt{set("0"), noted}
		s.Cases[0] = &csyntax.Case{Catch: &csyntax.Catch{Form: csyntax.Finally}, Body: []*csyntax.Stmt{cleanup}}
	})
	if flags != nil {
		def.Body = append([]*csyntax.Stmt{{Kind: csyntax.Declare, Vars: flags}}, def.Body...)
	}
}
