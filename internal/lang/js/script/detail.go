package script

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"rea/internal/lang/js/syntax"
)

// What follows gives a Token its Detail.

// outlineOf tells apart the nodes whose children would run together, as in "return; f()" and "return f()".
func outlineOf(node syntax.Node) string {
	switch kind := node.Kind(); {
	case kind == syntax.Function && node.Has(syntax.Arrow) && node.Child(2).Kind() != syntax.Block:
		return "=>value"
	case kind == syntax.Function && node.Has(syntax.Arrow):
		return "=>"
	case kind == syntax.Property && node.Has(syntax.Computed):
		return "[key]"
	case endsOptionalChain(node):
		return "(chain)"
	case node.Has(syntax.Default):
		return " default"
	case (kind == syntax.Empty || kind == syntax.Block) && !node.First().Exists():
		return emptyBody(node)
	}
	switch node.Kind() {
	case syntax.Declarator, syntax.For, syntax.Jump, syntax.Yield, syntax.Try, syntax.Catch, syntax.Case, syntax.Switch, syntax.New,
		syntax.Sequence, syntax.Array, syntax.Class, syntax.Var, syntax.Template:
		return presence(node)
	}
	return ""
}

// endsOptionalChain recognises the parentheses in (a?.b).c, which fails where a?.b.c does not.
func endsOptionalChain(node syntax.Node) bool {
	isLink := func(n syntax.Node) bool {
		return n.Kind() == syntax.Member || n.Kind() == syntax.Index || n.Kind() == syntax.Call
	}
	parent := node.Parent()
	if !node.Has(syntax.Parenthesized) || !isLink(parent) || parent.First() != node || parent.Has(syntax.Optional) {
		return false
	}
	for link := node; isLink(link); link = link.First() {
		if link.Has(syntax.Optional) {
			return true
		}
		if link.First().Has(syntax.Parenthesized) {
			break
		}
	}
	return false
}

var surrogateEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\u\{?([dD][89a-fA-F][0-9a-fA-F]{2})`) })

// beyondValue returns what a program can see of a string or a template's text, but its Value lacks: the
// escapes as written, which a tag such as String.raw reads, or half of a surrogate pair, which UTF-8 cannot hold.
func beyondValue(text syntax.Node) (detail string) {
	written := text.Text()
	if !strings.Contains(written, `\`) {
		return ""
	}
	if text.Kind() == syntax.Chunk {
		template := text.Parent()
		if template.Parent().Kind() == syntax.Tagged && template.Parent().First() != template {
			return strings.ReplaceAll(written, "\r\n", "\n")
		}
	}
	if strings.ContainsRune(text.Value(), utf8.RuneError) {
		for _, escape := range surrogateEscape().FindAllStringSubmatch(written, -1) {
			detail += strings.ToLower(escape[1])
		}
	}
	return detail
}

// emptyBody marks nothing to do where that is the body of something. Among other statements it means nothing.
func emptyBody(node syntax.Node) string {
	if parent := node.Parent().Kind(); parent == syntax.Block || parent == syntax.Program || parent == syntax.Case {
		return ""
	}
	return ";"
}

// presence gives the number of a node's children, and the places of those that are absent.
func presence(node syntax.Node) string {
	count, absent := 0, ""
	for child := range node.Children(0) {
		if !child.Exists() {
			absent += "-" + strconv.Itoa(count)
		}
		count++
	}
	return "(" + strconv.Itoa(count) + absent + ")"
}
