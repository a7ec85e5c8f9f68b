package script

import (
	"strconv"

	"rea/internal/js/syntax"
)

// Normalize spells f as tokens that do not depend on layout, quotes or a minifier's choice of names.
// A nested Function is one token; with deep, only a nested module is.
func (f *Function) Normalize(deep bool) []string {
	n := normalizer{Function: f, deep: deep, numbers: map[syntax.Binding]int{}}
	nodes := f.Nodes()
	if f.Node.Exists() {
		nodes = []syntax.Node{f.Node}
	}
	for _, node := range nodes {
		node.Walk(n.visit)
	}
	if f.Parent == nil {
		for _, piece := range f.Script.Unparsed() {
			n.tokens = append(n.tokens, f.Script.Source[piece.Start:piece.End])
		}
	}
	return n.tokens
}

type normalizer struct {
	*Function
	deep    bool
	tokens  []string
	numbers map[syntax.Binding]int
}

var kindTokens = [...]string{
	syntax.If: "if", syntax.For: "for", syntax.While: "while", syntax.DoWhile: "do", syntax.With: "with", syntax.Labeled: "label",
	syntax.Switch: "switch", syntax.Case: "case", syntax.Try: "try", syntax.Catch: "catch", syntax.Import: "import",
	syntax.Export: "export", syntax.ExportList: "export", syntax.Template: "`", syntax.Tagged: "tag", syntax.Array: "[]",
	syntax.Object: "{}", syntax.Function: "function", syntax.Class: "class", syntax.Conditional: "?:", syntax.Call: "call",
	syntax.New: "new", syntax.Member: ".", syntax.Index: "[.]", syntax.Spread: "...", syntax.Yield: "yield", syntax.Postfix: "post",
}

func (n *normalizer) add(tokens ...string) {
	for _, token := range tokens {
		if token != "" {
			n.tokens = append(n.tokens, token)
		}
	}
}

func (n *normalizer) isApart(inner *Function) bool {
	return inner != nil && inner != n.Function && (!n.deep || inner.Module != nil)
}

func (n *normalizer) visit(node syntax.Node) bool {
	kind, parent := node.Kind(), node.Parent()
	value, isBoolean := node.Boolean()
	switch {
	case (kind == syntax.Function || kind == syntax.Class) && n.isApart(n.Script.byNode[node]):
		n.add("<function>")
	case isBoolean:
		n.add(strconv.FormatBool(value))
	case node.IsUndefined():
		n.add("undefined")
	case node.Binding().Exists():
		b := node.Binding()
		if n.numbers[b] == 0 {
			n.numbers[b] = len(n.numbers) + 1
		}
		n.add("$" + strconv.Itoa(n.numbers[b]))
	case kind == syntax.Name && (parent.Kind() == syntax.Labeled || parent.Kind() == syntax.Jump):
	case kind == syntax.Name && node.Text()[0] == '#':
		n.add("#")
	case kind == syntax.Number && parent.Kind() == syntax.Call && n.Script.roles[parent.First().Binding()].kind == loaderRole:
		// A bundler numbers its modules anew in each build.
		n.add("<module>")
	case (kind == syntax.String || kind == syntax.Chunk) && (parent.Kind() != syntax.Property || parent.First() != node):
		n.add(`"` + node.Value() + `"`)
	case kind >= syntax.Identifier && kind <= syntax.RegExp:
		n.add(node.Value())
	default:
		n.open(node)
		return true
	}
	return false
}

// open spells a node that has children. Counts keep different trees from giving the same tokens.
func (n *normalizer) open(node syntax.Node) {
	kind := node.Kind()
	token := kindTokens[kind] + node.Op()
	if kind == syntax.Block && node.Child(1).Exists() || kind == syntax.Call || kind == syntax.Array || kind == syntax.Object || kind == syntax.Parameters {
		token += "/" + strconv.Itoa(node.Count())
	}
	if kind == syntax.If && node.Child(2).Exists() {
		token += "-else"
	}
	for _, modifier := range []struct {
		flag  syntax.Flags
		token string
	}{{syntax.Async, "async"}, {syntax.Star, "*"}, {syntax.Optional, "?."}, {syntax.Static, "static"}, {syntax.Getter, "get"}, {syntax.Setter, "set"}} {
		if node.Has(modifier.flag) {
			n.add(modifier.token)
		}
	}
	n.add(token)
}
