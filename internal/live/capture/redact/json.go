package redact

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const jsonSpace = " \t\r\n"

// startsAsJSON reports whether text opens an object or an array as JSON would, and not as code or prose.
func startsAsJSON(text string) bool {
	text = strings.TrimLeft(text, jsonSpace)
	if len(text) < 2 || text[0] != '{' && text[0] != '[' {
		return false
	}
	first := strings.TrimLeft(text[1:], jsonSpace)
	return first != "" && (first[0] == '"' || text[0] == '[' && strings.IndexByte("{[0123456789-ntf", first[0]) >= 0)
}

type jsonParser struct {
	text    string
	decoder *jsontext.Decoder
	// read is the end of the last value, or opening bracket, that is in the tree.
	read   int
	failed bool
}

// parseJSON reads the value that text starts with, as far as it is valid, and returns where it stopped.
// A member that is damaged or cut short is left unread together with its name.
func parseJSON(text string) (root node, read int, whole bool) {
	p := jsonParser{text: text, decoder: jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))}
	root, _ = p.value()
	return root, p.read, !p.failed
}

// token returns the kind and the range of the next token.
func (p *jsonParser) token() (kind jsontext.Kind, start, end int) {
	before := int(p.decoder.InputOffset())
	token, err := p.decoder.ReadToken()
	if err != nil || p.decoder.StackDepth() > maxTreeDepth {
		p.failed = true
		return 0, 0, 0
	}
	end = int(p.decoder.InputOffset())
	return token.Kind(), end - len(strings.TrimLeft(p.text[before:end], ",:"+jsonSpace)), end
}

// value returns false at a closing bracket or an error.
func (p *jsonParser) value() (n node, ok bool) {
	kind, start, end := p.token()
	if p.failed {
		return n, false
	}
	p.read = end
	switch kind {
	case '"':
		n.start, n.end, n.escapes = start+1, end-1, backslash
	case '0':
		n.kind, n.start, n.end = numberNode, start, end
	case '[':
		n.kind = listNode
		p.children(&n)
	case '{':
		n.kind = objectNode
		p.children(&n)
	case ']', '}':
		return n, false
	}
	return n, true
}

func (p *jsonParser) children(parent *node) {
	for !p.failed {
		name := ""
		if parent.kind == objectNode && p.decoder.PeekKind() != '}' {
			_, start, end := p.token()
			if p.failed {
				return
			}
			name = backslash.decode(p.text[start+1 : end-1])
		}
		child, ok := p.value()
		if !ok {
			return
		}
		child.name = name
		parent.children = append(parent.children, child)
	}
}
