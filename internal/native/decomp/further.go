package decomp

import (
	"fmt"
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// furtherArguments returns the name that ends a call which may pass on arguments that the function does not name, or nil.
// Calls that pass on the same places share a name.
func (g *generator) furtherArguments(c *ssa.Call) *csyntax.Expr {
	further := g.f.Further(c)
	if !further.Any() || c.Prototype.Variadic && endsInOptionalArgument(c) {
		return nil
	}
	conv := g.f.Prototype.Convention
	passed := &csyntax.PassedOn{Stack: further.Stack}
	for _, r := range further.Ints {
		passed.Words = append(passed.Words, slices.Index(conv.IntArgs, r))
	}
	for _, r := range further.Floats {
		passed.Floats = append(passed.Floats, slices.Index(conv.FloatArgs, r))
	}
	if further.Stack {
		passed.FirstOnStack = len(conv.IntArgs) + (further.StackOffset-conv.StackArgs)/conv.Word()
	}
	key := symbolKey{kind: csyntax.Helper, name: fmt.Sprint(*passed)}
	if g.symbols[key] == nil {
		s := &csyntax.Symbol{Kind: csyntax.Helper, Name: g.nextFurtherName(), Type: ctype.VoidType, PassedOn: passed}
		g.addSymbol(key, s)
	}
	return symbolExpr(g.symbols[key])
}

func (g *generator) nextFurtherName() string {
	name, count := csyntax.MoreArguments, 1
	for _, s := range g.symbols {
		if s.PassedOn != nil {
			count++
		}
	}
	if count > 1 {
		name += fmt.Sprint(count)
	}
	for g.defines(name) {
		name += "_"
	}
	return name
}
