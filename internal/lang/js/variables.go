package js

import (
	"context"
	"sort"

	"rea/internal/analysis"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

// VariableUses implements analysis.VariableLister.
func (p *program) VariableUses(ctx context.Context, entry analysis.Address) (uses []analysis.VariableUse, err error) {
	f, err := p.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	var tokens []script.Token
	f.EachToken(false, func(t script.Token) { tokens = append(tokens, t) })
	for i, t := range tokens {
		if t.Variable == "" {
			continue
		}
		parent := t.Node.Parent()
		use := analysis.VariableUse{Token: i, ID: t.Variable, Name: t.Node.Text(), Declares: t.Node.Has(syntax.Declares)}
		isPrivateField := parent.Kind() == syntax.Property && parent.First() == t.Node
		if isPrivateField || use.Declares && parent.Kind() == syntax.Declarator {
			use.Declares, use.Initializer = true, tokensUpTo(tokens[i+1:], parent.End())
		}
		uses = append(uses, use)
	}
	return uses, nil
}

// tokensUpTo counts the tokens that start before an offset.
func tokensUpTo(tokens []script.Token, end int) int {
	return sort.Search(len(tokens), func(i int) bool { return tokens[i].Offset >= end })
}
