package bytecode

// A Dialect is the language that the pseudocode resembles. It holds all that the passes would
// otherwise have to ask about the language. csharp.go and java.go have the two that exist.
type Dialect interface {
	// Constant spells the value of a type that has these bits.
	Constant(bits int64, t *Type) string

	typing
	idioms
	printing
}

// typing is what Build asks about the language's types.
type typing interface {
	boolType() *Type
	objectType() *Type
	// needsCast reports whether the source must cast a value that the machine hands over as it is.
	needsCast(have, want *Type) bool
}

// idioms undo what the language's compilers do. They are in the order that they are first used.
type idioms interface {
	// absorb may take into the assignment s of a temporary some of the statements after it, and returns
	// the rest. The nearest is last. When it has not handled s, the rules for every language are tried.
	absorb(s *Expr, rest []*Expr) (left []*Expr, handled bool)
	// rewritten returns a better form of e before its types are known, or nil.
	rewritten(e *Expr) *Expr
	// prefersChoice reports whether two arms of this size, which only assign v, were a ?: rather than an if.
	prefersChoice(v *Var, size int) bool
	// joinBranch makes an expression of a branch that only this language's compilers write, if b is one.
	joinBranch(b *Block) bool
	// idiom returns e, or a better form of it, once its types are known.
	idiom(f *Function, e *Expr) *Expr
	// rules are tried in this order on each statement.
	rules() []rule
	// sugar lists the passes that follow the rules.
	sugar() []pass
}

// printing writes the text. A language with braces gets most of it from braces and printer.
type printing interface {
	// exceptionName is for a caught exception that the file does not name.
	exceptionName() string
	// comment writes a line that nothing in text can end.
	comment(w *writer, text string)
	// declare writes a method that has no body, after the line note unless that is "".
	declare(w *writer, f *Function, note string)
	// define writes a method around the lines that body writes.
	define(w *writer, f *Function, body func())
	print(w *writer, m *Method)
}
