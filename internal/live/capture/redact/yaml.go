package redact

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// isYAML reports whether a text of several lines starts as a YAML mapping does.
func isYAML(mediaType, text string) bool {
	first, _, several := strings.Cut(text, "\n")
	name, value, found := strings.Cut(strings.TrimSpace(first), ":")
	opensMapping := found && consistsOf(name, isWordByte) && (value == "" || value[0] == ' ')
	return strings.Contains(mediaType, "yaml") || several && (opensMapping || strings.TrimSpace(first) == "---")
}

type yamlParser struct {
	text  string
	lines []int // the offset of each
	// The last place that was looked up, from which the next on its line is counted.
	line, column, offset int
}

// yaml reads comments, and a text that is malformed, as plain text.
func (f finder) yaml(text string) (spans []span) {
	p := yamlParser{text: text, lines: lineStarts(text)}
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return besides(text, spans, f.comments(text))
		} else if err != nil {
			return besides(text, spans, f.scan(text))
		}
		root := p.node(&document, 0, 0)
		spans = append(spans, f.judge(text, &root, field{risk: harmless})...)
	}
}

func (f finder) comments(text string) (spans []span) {
	for at := until(text, 0, "#"); at < len(text); {
		end := until(text, at, "\n")
		spans = append(spans, shift(f.nested().text(text[at+1:end]), at+1)...)
		at = until(text, end, "#")
	}
	return spans
}

// node converts a value whose key is indented by so many columns.
func (p *yamlParser) node(y *yaml.Node, indent, depth int) node {
	n := node{kind: listNode}
	switch {
	case depth > maxTreeDepth:
	case y.Kind == yaml.ScalarNode:
		return p.scalar(y, indent)
	case y.Kind == yaml.AliasNode && y.Alias.Kind == yaml.ScalarNode && len(y.Alias.Value) <= longestName:
		return p.scalar(y.Alias, len(p.text))
	case y.Kind == yaml.MappingNode:
		n.kind = objectNode
		for i := 0; i+1 < len(y.Content); i += 2 {
			child := p.node(y.Content[i+1], y.Content[i].Column-1, depth+1)
			child.name = y.Content[i].Value
			n.children = append(n.children, child)
		}
	default:
		for _, element := range y.Content {
			n.children = append(n.children, p.node(element, y.Column-1, depth+1))
		}
	}
	return n
}

func (p *yamlParser) offsetOf(y *yaml.Node) int {
	if y.Line != p.line || y.Column < p.column {
		p.line, p.column, p.offset = y.Line, 1, p.lines[min(max(y.Line, 1), len(p.lines))-1]
	}
	for ; p.column < y.Column && p.offset < len(p.text); p.column++ {
		_, size := utf8.DecodeRuneInString(p.text[p.offset:])
		p.offset += size
	}
	return p.offset
}

// scalar finds the end of a value, of which the library gives only the start.
func (p *yamlParser) scalar(y *yaml.Node, indent int) node {
	start := p.offsetOf(y)
	for start < len(p.text) && (p.text[start] == '&' || p.text[start] == '!') { // an anchor or a tag
		start = past(p.text, until(p.text, start, jsonSpace), jsonSpace)
	}
	switch {
	case y.Value == "" || start == len(p.text):
		return node{}
	case y.Style&yaml.DoubleQuotedStyle != 0:
		return node{start: start + 1, end: closingQuote(p.text, start+1, `"`), escapes: backslash}
	case y.Style&yaml.SingleQuotedStyle != 0:
		end := until(p.text, start+1, "'")
		for strings.HasPrefix(p.text[end:], "''") {
			end = until(p.text, end+2, "'")
		}
		return node{start: start + 1, end: end}
	case strings.HasPrefix(p.text[start:], y.Value):
		return node{start: start, end: start + len(y.Value)}
	}
	// A block, or a plain value of several lines, goes on while the lines are indented further than its key.
	end := until(p.text, start, "\n")
	if y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		start = end
	}
	for line := range strings.Lines(p.text[end:]) {
		if strings.TrimSpace(line) != "" && past(line, 0, " ") <= indent {
			break
		}
		end += len(line)
	}
	start, end = trimmed(p.text, start, end)
	return node{start: start, end: end}
}
