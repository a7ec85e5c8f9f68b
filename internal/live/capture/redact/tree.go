package redact

import (
	"slices"
	"strings"
	"sync"
)

// maxTreeDepth bounds the trees that parsers build. What lies deeper is read as plain text.
const maxTreeDepth = 200

// A node is a value of a JSON, XML, HTML or YAML document or of a form. The rules that
// give a value its risk are the same for all of these, so their parsers only build nodes.
type node struct {
	name string // "" for an element of a list
	kind nodeKind
	// A leaf is this range of the document, with these escapes.
	start, end int
	escapes    escapes
	mediaType  string
	children   []node
}

func (n *node) has(member string) bool {
	return slices.ContainsFunc(n.children, func(child node) bool { return child.name == member })
}

type nodeKind uint8

const (
	textNode nodeKind = iota
	numberNode
	scriptNode
	// shownNode is the text of a page. Its element's name is a weak sign, since <label id="password"> holds none.
	shownNode
	objectNode
	listNode
)

// contentName is the name of an element's own text.
const contentName = "#text"

// The members of a record that gives a name and a value apart, as {"name": "password", "value": "x"} does.
var (
	labelMembers = sync.OnceValue(func() wordSet {
		return setOf(`name key k n field fieldname header id type label param parameter property attribute attributename
			kind itemprop autocomplete http-equiv data-testid aria-label placeholder class path op`)
	})
	valueMembers = sync.OnceValue(func() wordSet {
		return setOf(`#text value values val v s string stringvalue attributevalue content text data raw plain default input answer
			newvalue currentvalue defaultvalue data-value data-clipboard-text`)
	})
	// privateMembers are those of a JSON Web Key that must not be published.
	privateMembers   = sync.OnceValue(func() wordSet { return setOf(`d p q dp dq qi k priv`) })
	operationMembers = sync.OnceValue(func() wordSet { return setOf(`method methodname action command cmd op event target type msg`) })
	argumentMembers  = sync.OnceValue(func() wordSet { return setOf(`params args arguments`) })
)

// A judge applies the rules to the nodes of one document.
type judge struct {
	finder
	document string
	spans    []span
}

func (f finder) judge(document string, root *node, place field) []span {
	j := judge{finder: f, document: document}
	j.node(root, place)
	return j.spans
}

func (j *judge) node(n *node, place field) {
	switch n.kind {
	case objectNode:
		j.object(n, place)
	case listNode:
		j.list(n, place)
	default:
		j.leaf(n, place)
	}
}

func (j *judge) leaf(n *node, place field) {
	raw := j.document[n.start:n.end]
	value, inner := n.escapes.decode(raw), j.nested()
	inner.mediaType, inner.code = n.mediaType, n.kind == scriptNode
	switch {
	case n.kind == numberNode && (place.risk < secret || len(value) < 3 || place.risk == secret && len(value) < 6):
		return // a count or a flag
	case n.kind == shownNode && place.risk == password:
		place = field{risk: suspect}
	case n.kind == shownNode:
		place = field{risk: min(place.risk, doubtful)}
	}
	j.spans = append(j.spans, shift(n.escapes.restore(raw, inner.value(value, place)), n.start)...)
}

// word returns the value of a node that could be a name, or "".
func (j *judge) word(n *node) string {
	if n.kind == objectNode && len(n.children) == 1 && n.children[0].name == contentName {
		n = &n.children[0]
	}
	if n.kind != textNode || n.end-n.start > longestName {
		return ""
	}
	return n.escapes.decode(j.document[n.start:n.end])
}

func (j *judge) object(n *node, place field) {
	label, isLogin := j.labelOf(n)
	hasUser, isWebKey := n.has("u"), n.has("kty")
	variables := j.variablesOf(n)
	j.nameCells(n)
	for i := range n.children {
		child := &n.children[i]
		if issued(child.name) {
			j.known.add(child.name)
		}
		own, lower := j.field(child.name), strings.ToLower(child.name[strings.LastIndexByte(child.name, ':')+1:])
		if lower == "expression" && child.kind == textNode {
			child.kind = scriptNode // as DevTools and Playwright name the code that they evaluate
		}
		switch {
		case isWebKey && privateMembers()[lower]:
			own.risk = secret
		case isWebKey && (lower == "n" || lower == "x" || lower == "y"):
			own.risk = descriptive // the public half
		case valueMembers()[lower] && label.risk > place.risk && label.risk > harmless:
			own = label
		case valueMembers()[lower] && (place.risk > harmless || lower == contentName):
			own = place
		case argumentMembers()[lower] && isLogin:
			arguments := judge{finder: j.finder, document: j.document}
			arguments.unnamed = suspect
			arguments.node(child, own)
			j.spans = append(j.spans, arguments.spans...)
			continue
		case lower == "p" && hasUser:
			own.risk = password
		case lower == "number" || lower == "community":
			own.risk = max(inherit(place, own), j.field(place.name+" "+lower).risk) // as in card[number]
		case lower == "variables" && variables != nil:
			j.variables(child, variables)
			continue
		default:
			own.risk = inherit(place, own)
		}
		j.node(child, own)
	}
}

// inherit gives a member the risk of the object that holds it, unless the member only describes that.
func inherit(outer, own field) risk {
	switch {
	case own.name == "id" && outer.risk >= secret && outer.risk != password:
		return doubtful // a session's ID is the secret
	case outer.risk == password && (own.name == "digest" || own.name == "hash"):
		return password
	case own.risk == descriptive || outer.risk < suspect:
		return own.risk
	case outer.risk == password || isCookieName(outer.name):
		return max(own.risk, outer.risk)
	}
	return max(own.risk, suspect)
}

// labelOf returns the riskiest name that an object's members give, and whether they name an operation that signs in.
func (j *judge) labelOf(n *node) (label field, isLogin bool) {
	if len(n.children) < 2 {
		return label, false
	}
	for i := range n.children {
		lower := strings.ToLower(n.children[i].name)
		isLabel, isOperation := labelMembers()[lower], operationMembers()[lower]
		if !isLabel && !isOperation {
			continue
		}
		word := j.word(&n.children[i])
		if isUUID(word) || isHex(word) {
			continue // most members named id hold one, and remembering each as a name would be slow
		}
		given := j.field(word)
		if isLabel && given.risk > label.risk {
			label = given
		}
		// XML-RPC has no other place for a credential than the arguments of each call.
		isLogin = isLogin || lower == "methodname" || isOperation && (given.risk >= secret || NamesLogin(word))
	}
	return label, isLogin
}

func (j *judge) list(n *node, place field) {
	for i := range n.children {
		child := &n.children[i]
		if child.kind == listNode && len(child.children) == 2 {
			// An entry of a map or a list of headers.
			if name := j.field(j.word(&child.children[0])); name.risk >= secret {
				j.node(&child.children[1], name)
				continue
			}
		}
		j.node(child, place)
		// What follows "login" or "--password" is its arguments, unless this is only a list of names.
		if word := j.word(child); word != "" && i+1 < len(n.children) && place.risk < suspect {
			if j.field(word).risk >= secret || i == 0 && NamesLogin(word) {
				place = field{risk: suspect}
			}
		}
	}
}

// variablesOf returns the argument that each variable of a GraphQL request is passed as.
func (j *judge) variablesOf(n *node) map[string]string {
	at := slices.IndexFunc(n.children, func(child node) bool { return child.name == "query" && child.kind == textNode })
	if at < 0 {
		return nil
	}
	query := &n.children[at]
	if d := parseGraphQL(query.escapes.decode(j.document[query.start:query.end])); d != nil {
		return d.arguments
	}
	return nil
}

func (j *judge) variables(n *node, arguments map[string]string) {
	for i := range n.children {
		child := &n.children[i]
		if argument := arguments[child.name]; j.field(argument).risk > max(j.field(child.name).risk, harmless) {
			child.name = argument
		}
	}
	j.node(n, field{risk: harmless})
}
