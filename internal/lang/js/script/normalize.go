package script

import (
	"strconv"

	"rea/internal/lang/js/syntax"
)

// A Token is one step of a function's normal form, which does not depend on layout, quotes or a minifier's choice of names.
type Token struct {
	// Text is what the digests in stored records are made of. Detail adds what else decides the meaning. Either may be "".
	Text, Detail string
	// Variable identifies, within the file, the variable, private name or module number that Node stands for.
	Variable string
	Node     syntax.Node
	Offset   int // in the source
}

// EachToken hands f's normal form to emit, so that a digest of a large bundle need not hold it.
// A nested Function is one token; with deep, only a nested module is.
func (f *Function) EachToken(deep bool, emit func(Token)) {
	n := normalizer{Function: f, deep: deep, emit: emit, variables: numbering{}, others: numbering{}, spelled: map[syntax.Binding]spelledVariable{}}
	nodes := f.Nodes()
	if f.Node.Exists() {
		nodes = []syntax.Node{f.Node}
	}
	for _, node := range nodes {
		node.Walk(n.visit)
	}
	if f.Parent == nil {
		for _, piece := range f.Script.Unparsed() {
			n.offset = len(f.Script.Source)
			n.add(f.Script.Source[piece.Start:piece.End])
		}
	}
}

// Normalize spells the tokens of EachToken.
func (f *Function) Normalize(deep bool) (texts []string) {
	f.EachToken(deep, func(t Token) { texts = append(texts, t.Text+t.Detail) })
	return texts
}

type normalizer struct {
	*Function
	deep      bool
	emit      func(Token)
	variables numbering
	others    numbering // private names, labels and module numbers
	spelled   map[syntax.Binding]spelledVariable
	offset    int // of the node being visited
}

// A spelledVariable is what every token of one variable has in common.
type spelledVariable struct{ text, identity string }

// A numbering counts things in the order of their first use.
type numbering map[string]string

func (n numbering) of(identity string) string {
	if n[identity] == "" {
		n[identity] = strconv.Itoa(len(n) + 1)
	}
	return n[identity]
}

var kindTokens = [...]string{
	syntax.If: "if", syntax.For: "for", syntax.While: "while", syntax.DoWhile: "do", syntax.With: "with", syntax.Labeled: "label",
	syntax.Switch: "switch", syntax.Case: "case", syntax.Try: "try", syntax.Catch: "catch", syntax.Import: "import",
	syntax.Export: "export", syntax.ExportList: "export", syntax.Template: "`", syntax.Tagged: "tag", syntax.Array: "[]",
	syntax.Object: "{}", syntax.Function: "function", syntax.Class: "class", syntax.Conditional: "?:", syntax.Call: "call",
	syntax.New: "new", syntax.Member: ".", syntax.Index: "[.]", syntax.Spread: "...", syntax.Yield: "yield", syntax.Postfix: "post",
}

func (n *normalizer) add(text string) { n.addDetailed(text, "") }

func (n *normalizer) addDetailed(text, detail string) {
	if text != "" || detail != "" {
		n.emit(Token{Text: text, Detail: detail, Offset: n.offset})
	}
}

func (n *normalizer) isApart(inner *Function) bool {
	return inner != nil && inner != n.Function && (!n.deep || inner.Module != nil)
}

func (n *normalizer) visit(node syntax.Node) bool {
	kind, parent := node.Kind(), node.Parent()
	n.offset = node.Start()
	value, isBoolean := node.Boolean()
	switch {
	case (kind == syntax.Function || kind == syntax.Class) && n.isApart(n.Script.byNode[node]):
		n.addDetailed("<function>", exportedName(node.First()))
	case isBoolean:
		n.add(strconv.FormatBool(value))
	case node.IsUndefined():
		n.add("undefined")
	case node.Binding().Exists():
		n.variable(node)
	case kind == syntax.Name && (parent.Kind() == syntax.Labeled || parent.Kind() == syntax.Jump):
		n.addDetailed("", ":"+n.others.of("label at "+strconv.Itoa(labelled(node).Start())))
	case kind == syntax.Name && node.Text()[0] == '#':
		identity := node.Text() + " of " + strconv.Itoa(node.Enclosing(syntax.Class).Start())
		n.emit(Token{"#", n.others.of(identity), identity, node, n.offset})
	case kind == syntax.Number && parent.Kind() == syntax.Call && n.Script.roles[parent.First().Binding()].kind == loaderRole:
		// A bundler numbers its modules anew in each build.
		identity := "module " + node.Value()
		n.emit(Token{"<module>", n.others.of(identity), identity, node, n.offset})
	case (kind == syntax.String || kind == syntax.Chunk) && (parent.Kind() != syntax.Property || parent.First() != node):
		n.addDetailed(`"`+node.Value()+`"`, beyondValue(node))
	case kind >= syntax.Identifier && kind <= syntax.RegExp:
		n.add(node.Value())
	default:
		n.open(node)
		return true
	}
	return false
}

func (n *normalizer) variable(node syntax.Node) {
	b := node.Binding()
	v, known := n.spelled[b]
	if !known {
		identity := strconv.Itoa(b.Declaration().Start())
		v = spelledVariable{"$" + n.variables.of(identity), identity}
		n.spelled[b] = v
	}
	n.emit(Token{v.text, exportedName(node), v.identity, node, n.offset})
}

// labelled returns the statement that a label names.
func labelled(label syntax.Node) syntax.Node {
	statement := label.Enclosing(syntax.Labeled)
	for statement.Exists() && statement.First().Text() != label.Text() {
		statement = statement.Enclosing(syntax.Labeled)
	}
	return statement
}

// exportedName returns " as name" for what a declaration exports under its own name, which no minifier may change.
func exportedName(name syntax.Node) string {
	if !name.Has(syntax.Declares) {
		return ""
	}
	owner := name.Parent()
	if kind := owner.Kind(); kind != syntax.Function && kind != syntax.Class {
		for owner.Exists() && owner.Kind() != syntax.Var && owner.Kind() != syntax.Parameters && owner.Kind() != syntax.Catch {
			owner = owner.Parent()
		}
	}
	if export := owner.Parent(); export.Kind() == syntax.Export && !export.Has(syntax.Default) {
		return " as " + name.Value()
	}
	return ""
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
	n.addDetailed(token, outlineOf(node))
}
