package decomp

import (
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/ssa"
	"rea/internal/native/types/decl"
)

// The limitations are the same words for every function, so that a reply about many says each once.
// The marks in the code say where.
var markLimitations = []struct {
	mark csyntax.Marks
	text string
}{
	{
		csyntax.LostValue,
		"A value was lost, or nothing sets it. It reads `undefined`, on lines marked \"lost value\".",
	},
	{
		csyntax.GuessedArguments,
		"Calls marked \"guessed arguments\" have no known prototype, so arguments may be missing or extra.",
	},
	{
		csyntax.UnknownPrototype,
		"Recovering the prototype failed, so parameters, results and calls may be wrong (\"prototype " +
			"unknown\").",
	},
	{
		csyntax.IgnoredPrototype,
		"The declared prototype could not be used, so parameters and result are judged from the code, and may " +
			"be wrong.",
	},
	{
		csyntax.WideValues,
		"Values of 128 bits are passed in vector registers. Only their lower halves are shown, so the code " +
			"does not behave like the original.",
	},
	{
		csyntax.LostResult,
		"The function is shown as void, but some of its paths compute a value to return. That value is not " +
			"shown (\"result may be lost\").",
	},
}

const unmodelledLimitation = "Some instructions have no model. " +
	"Each is shown as unmodelled(...), which traps when exported, and what it writes is not followed."

func limitationsOf(marks csyntax.Marks) (texts []string) {
	for _, l := range markLimitations {
		if marks&l.mark != 0 {
			texts = append(texts, l.text)
		}
	}
	return texts
}

// undefined stands for a value that nothing sets. A 0 would claim more than the code does.
func (g *generator) undefined() *csyntax.Expr {
	e := g.helperName(csyntax.Undefined, intType)
	e.Marks = csyntax.LostValue
	return e
}

// signatureMarks returns the doubts about the function's own interface.
func (g *generator) signatureMarks() (marks csyntax.Marks) {
	fn, p := g.f.Source, g.f.Prototype
	if p.Failed {
		marks |= csyntax.UnknownPrototype
	}
	// A prototype that was only found by a name, and does not suit the code, is of some other function.
	isOwn := func(f *decl.Function) bool { return f.Origin == decl.User || f.Origin == decl.Debug }
	if p.Declared == nil && slices.ContainsFunc(g.declaredFor(fn), isOwn) {
		marks |= csyntax.IgnoredPrototype
	}
	if p.MayReturn {
		marks |= csyntax.LostResult
	}
	if halvesWideValues(g.f) {
		marks |= csyntax.WideValues
	}
	return marks
}

// callMarks returns the doubts about one call.
func callMarks(c *ssa.Call) (marks csyntax.Marks) {
	if hasGuessedArguments(c) {
		marks |= csyntax.GuessedArguments
	}
	return marks
}

// hasGuessedArguments reports whether only the caller's code says what a call passes.
func hasGuessedArguments(c *ssa.Call) bool {
	switch {
	case c.Prototype.Variadic:
		return !c.MatchesFormat && !endsInOptionalArgument(c)
	case c.Prototype.Unknown:
		return c.Prototype.MoreOnStack || !c.Prototype.More.Intersect(c.Valid).Empty()
	}
	return c.MayLackArguments && c.Prototype.Declared == nil
}

// endsInOptionalArgument recognises the calls of open and its kin that pass all that these can take.
func endsInOptionalArgument(c *ssa.Call) bool {
	if c.Import == nil {
		return false
	}
	switch strings.TrimSuffix(c.Import.Name, "64") {
	case "open", "openat", "fcntl", "ioctl":
		return len(c.Params) == len(c.Prototype.Params)+1
	}
	return false
}
