package redact

import (
	"strings"
	"unicode/utf8"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"
)

// isGraphQL reports whether text starts as an operation does.
func isGraphQL(mediaType, text string) bool {
	keyword := text[:until(text[:min(len(text), len("subscription")+1)], 0, jsonSpace+"({")]
	isOperation := keyword == "query" || keyword == "mutation" || keyword == "subscription"
	return mediaType == "application/graphql" || isOperation && strings.HasSuffix(text, "}") && !strings.Contains(text, `":`)
}

// A graphQLDocument has the literals of a document, nested as its arguments and input objects are.
type graphQLDocument struct {
	root node
	// arguments maps each variable to the argument that takes it, as in login(password: $p).
	arguments map[string]string
}

// parseGraphQL needs only tokens, so it also reads the operations that a schema would refuse. It returns nil for a lexical error.
func parseGraphQL(text string) *graphQLDocument {
	d := &graphQLDocument{arguments: map[string]string{}}
	tokens, open := lexer.New(&ast.Source{Input: text}), []node{{kind: objectNode}}
	// The lexer counts characters, and nodes count bytes.
	characters, bytes := 0, 0
	offset := func(character int) int {
		for ; characters < character && bytes < len(text); characters++ {
			_, size := utf8.DecodeRuneInString(text[bytes:])
			bytes += size
		}
		return bytes
	}
	var previous lexer.Token
	for name := ""; ; {
		token, err := tokens.ReadToken()
		if err != nil || len(open) > maxTreeDepth {
			return nil
		}
		top := &open[len(open)-1]
		switch token.Kind {
		case lexer.Colon:
			name = previous.Value
		case lexer.Name:
			if previous.Kind == lexer.Dollar && name != "" {
				d.arguments[token.Value], name = name, ""
			}
		case lexer.Int:
			top.children = append(top.children, node{name: name, kind: numberNode, start: offset(token.Pos.Start), end: offset(token.Pos.End)})
		case lexer.String, lexer.BlockString, lexer.Comment:
			start, end := offset(token.Pos.Start), offset(token.Pos.End)
			start = past(text[:end], start, `"`)
			end = start + len(strings.TrimRight(text[start:end], `"`))
			top.children = append(top.children, node{name: name, start: start, end: end, escapes: backslash})
		case lexer.ParenL, lexer.BraceL:
			open, name = append(open, node{name: name, kind: objectNode}), ""
		case lexer.ParenR, lexer.BraceR, lexer.EOF:
			name = ""
			for last := len(open) - 1; last > 0 && (token.Kind == lexer.EOF || &open[last] == top); last-- {
				open[last-1].children = append(open[last-1].children, open[last])
				open = open[:last]
			}
		}
		if token.Kind == lexer.EOF {
			d.root = open[0]
			return d
		}
		previous = token
	}
}

func (f finder) graphQL(text string) []span {
	d := parseGraphQL(text)
	if d == nil {
		return f.scan(text)
	}
	return f.judge(text, &d.root, field{risk: harmless})
}
