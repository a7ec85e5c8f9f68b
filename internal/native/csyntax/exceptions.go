package csyntax

import (
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
)

// A Catch is the head of a catch clause.
type Catch struct {
	Form   ClauseForm
	Caught image.CaughtType
	// Type spells it, and is "" for a clause that takes every exception.
	Type      string
	IsPointer bool
	Name      string // of the object, or ""
}

// TakesAll reports whether the clause is catch (...).
func (c *Catch) TakesAll() bool { return c.Type == "" }

// The helpers for exceptions.
const (
	CaughtObject    = "e"
	Unwinding       = "unwinding"
	ResumeUnwinding = "resume_unwinding"
)

// TypeSpelling keeps of a demangled type only what can be a part of one, so that it cannot end its clause or its line.
func TypeSpelling(demangled string) string {
	return strings.Map(func(r rune) rune {
		if ctype.InIdentifier(r) || strings.ContainsRune(" :<>,*&[]()-", r) {
			return r
		}
		return '_'
	}, demangled)
}

func (p *Printer) tryStatement(s *Stmt) {
	if s.Cases[0].Catch.Form != PlainCatch {
		p.structuredTry(s)
		return
	}
	p.keyword("try")
	p.body(s, s.Body, true)
	for _, c := range s.Cases {
		p.raw(" ")
		p.keyword("catch")
		p.raw(" (")
		switch catch := c.Catch; {
		case catch.TakesAll():
			p.raw("...")
		case catch.IsPointer:
			p.typeText(strings.TrimSuffix(catch.Type, "*") + " *")
			p.raw(catch.Name)
		default:
			p.typeText("const " + catch.Type)
			p.raw(" &" + catch.Name)
		}
		p.raw(")")
		p.body(&Stmt{}, c.Body, true)
	}
	p.raw("\n")
}

// addExceptions adds the helpers with which a catch clause stands for a landing pad.
func (table helperTable) addExceptions() {
	table.effect(Unwinding, unwinding)
	table.effect(ResumeUnwinding, resumeUnwinding)
	table.addStructured()
	table[CaughtObject] = HelperDefinition{}
}

// The layouts are those of the Itanium C++ ABI, sections 2.2.1 and 2.2.2.
const unwinding = `// Inside a catch clause, this puts the exception back in flight, as "throw;" would, and gives the unwinder's pointer to it.
struct thrown_ {
  void *type, *destructor, *unexpected, *terminate, *next;
  int handlers, selector;
  void *action, *table, *pad, *object;
  uint64_t language __attribute__((aligned(16)));
};
struct exceptions_ { struct thrown_ *last; unsigned in_flight; };
struct exceptions_ *caught_(void) __asm__("__cxa_get_globals");
static inline void *unwinding(void) {
  struct thrown_ *thrown = caught_()->last;
  if (thrown->language >> 8 == 0x474e5543432b2b) { // GNUCC++
    thrown->handlers = -thrown->handlers;
    caught_()->in_flight++;
  } else {
    caught_()->last = NULL;
  }
  return &thrown->language;
}`

const resumeUnwinding = `int raise_again_(void *) __asm__("_Unwind_Resume_or_Rethrow");
void *stop_(void *) __asm__("__cxa_begin_catch");
__attribute__((noreturn)) void terminate_(void) __asm__("_ZSt9terminatev");
__attribute__((noreturn)) static inline void resume_unwinding(void *exception) {
  raise_again_(exception);
  stop_(exception);
  terminate_();
}`
