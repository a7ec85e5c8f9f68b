package redact

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A markupParser reads XML and HTML with one tokenizer, which accepts any input, so damage hides nothing from the rules.
type markupParser struct {
	finder
	text   string
	isHTML bool
	// open are the elements that have not ended, below a root.
	open []node
	// caption is the last text of a page, or the last key of a property list. It may name what comes next.
	caption string
}

func (f finder) markup(text string) []span {
	p := markupParser{finder: f, text: text, isHTML: isHTML(f.mediaType, text), open: []node{{kind: objectNode}}}
	tokens := html.NewTokenizer(strings.NewReader(text))
	tokens.AllowCDATA(true)
	start := 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		end := start + len(tokens.Raw())
		switch kind {
		case html.StartTagToken, html.SelfClosingTagToken:
			p.begin(start, end)
			if !p.isHTML || kind == html.SelfClosingTagToken {
				tokens.NextIsNotRawText()
			}
			if kind == html.SelfClosingTagToken {
				p.end()
			}
		case html.EndTagToken:
			p.end()
		case html.TextToken:
			p.content(start, end)
		default:
			p.aside(start, end)
		}
		start = end
	}
	if start < len(text) {
		p.begin(start, len(text)) // a tag that was cut short
	}
	for len(p.open) > 1 {
		p.end()
	}
	return f.judge(text, &p.open[0], field{risk: harmless})
}

// isHTML goes by the first element, since XML is served as any type and a fragment of HTML has no type at all.
func isHTML(mediaType, text string) bool {
	const examined = 200
	head := strings.ToLower(text[:min(len(text), examined)])
	if strings.Contains(head, "<!doctype html") || strings.Contains(head, "<html") {
		return true
	}
	if strings.Contains(mediaType, "xml") || strings.Contains(head, "<?xml") {
		return false
	}
	_, first, _ := strings.Cut(head, "<")
	isPageElement := slices.Contains([]atom.Atom{
		atom.A, atom.B, atom.Body, atom.Br, atom.Button, atom.Div, atom.Dl, atom.Form, atom.H1, atom.H2, atom.H3, atom.Head, atom.Img, atom.Input, atom.Label,
		atom.Li, atom.Link, atom.Meta, atom.P, atom.Pre, atom.Script, atom.Section, atom.Span, atom.Table, atom.Td, atom.Textarea, atom.Tr, atom.Ul,
	}, atom.Lookup([]byte(first[:until(first, 0, jsonSpace+"/>")])))
	return isPageElement || mediaType == "text/html"
}

func (p *markupParser) top() *node { return &p.open[len(p.open)-1] }

func (p *markupParser) add(child node) { p.top().children = append(p.top().children, child) }

func (p *markupParser) begin(start, end int) {
	// A page leaves elements unclosed, and their nesting says nothing of secrets, so it is read flat.
	if p.isHTML || len(p.open) > maxTreeDepth {
		p.end()
	}
	nameEnd := until(p.text[:end], start+1, jsonSpace+"/>")
	element := node{kind: objectNode, name: p.text[start+1 : nameEnd], children: attributes(p.text[:end], nameEnd)}
	if p.top().name == "dict" && element.name != "key" {
		element.name = p.caption
	}
	p.open = append(p.open, element)
	if p.isHTML && strings.EqualFold(element.name, "input") {
		p.captionValue()
	}
	if p.isHTML && strings.EqualFold(p.attribute("type"), "password") {
		// The form that is sent later has only the field's name, which may be anything.
		if name := p.attribute("name"); name != "" && !valueMembers()[name] {
			p.risks[strings.Clone(name)] = password
		}
	}
}

// captionValue has the value of a text box judged by the text before it too, as in <label>API key</label><input value="…">.
func (p *markupParser) captionValue() {
	kind := p.attribute("type")
	at := slices.IndexFunc(p.top().children, func(child node) bool { return strings.EqualFold(child.name, "value") })
	if at >= 0 && (kind == "" || kind == "text") && p.captionNamesSecret() {
		shown := p.top().children[at]
		shown.name, shown.kind = p.caption, shownNode
		p.add(shown)
	}
}

func (p *markupParser) captionNamesSecret() bool {
	return len(p.caption) <= longestName && p.field(p.caption).risk > doubtful
}

func (p *markupParser) attribute(name string) string {
	for _, child := range p.top().children {
		if strings.EqualFold(child.name, name) {
			return p.text[child.start:child.end]
		}
	}
	return ""
}

func (p *markupParser) end() {
	if len(p.open) == 1 {
		return
	}
	element := *p.top()
	p.open = p.open[:len(p.open)-1]
	if p.isHTML && atom.Lookup([]byte(strings.ToLower(element.name))) != 0 {
		element.name = "" // <code> and <address> are no names of fields
	}
	p.add(element)
}

func (p *markupParser) content(start, end int) {
	n := node{name: contentName, escapes: entities}
	if strings.HasPrefix(p.text[start:end], "<![CDATA[") {
		start += len("<![CDATA[")
		end, n.escapes = start+len(strings.TrimSuffix(p.text[start:end], "]]>")), 0
	}
	n.start, n.end = trimmed(p.text, start, end)
	if n.start == n.end {
		return
	}
	switch element := strings.ToLower(p.top().name); {
	case element == "script" || element == "style":
		n.kind, n.escapes = scriptNode, 0
	case p.isHTML && element != "textarea" && (element == "" || atom.Lookup([]byte(element)) != 0):
		n.kind = shownNode
		if p.captionNamesSecret() {
			n.name = p.caption // as in <dt>API key</dt><dd>…</dd>
		}
	}
	p.caption = p.text[n.start:n.end]
	p.add(n)
}

// aside keeps a comment or a declaration, without the bracket that would have it read as markup again.
func (p *markupParser) aside(start, end int) {
	p.add(node{name: "comment", start: min(start+2, end), end: end})
}

func trimmed(text string, start, end int) (int, int) {
	rest := strings.TrimLeft(text[start:end], jsonSpace)
	start = end - len(rest)
	return start, start + len(strings.TrimRight(rest, jsonSpace))
}

// attributes finds the places of the attributes in the tag that text ends with, which the tokenizer does not tell.
func attributes(text string, at int) (list []node) {
	for at < len(text) {
		start := past(text, at, jsonSpace+"/>")
		end := until(text, min(start+1, len(text)), jsonSpace+"/>=")
		at = past(text, end, jsonSpace)
		if at == len(text) || text[at] != '=' {
			continue
		}
		n := node{name: text[start:end], start: past(text, at+1, jsonSpace), escapes: entities}
		stops := jsonSpace + ">"
		if n.start < len(text) && (text[n.start] == '"' || text[n.start] == '\'') {
			stops = text[n.start : n.start+1]
			n.start++
		}
		n.end = until(text, n.start, stops)
		if strings.HasPrefix(n.name, "on") && atom.Lookup([]byte(n.name)) != 0 {
			n.kind = scriptNode
		}
		list, at = append(list, n), n.end+1
	}
	return list
}
