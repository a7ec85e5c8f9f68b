package script

import (
	"fmt"
	"strings"

	"rea/internal/lang/js/syntax"
)

const (
	// wholeFunction is the length up to which a function is printed with all that is nested in it.
	wholeFunction = 16 << 10
	// textWidth is the length at which a line of text that does not parse is cut.
	textWidth = 160
)

// Print lays f out for reading, with the original names of variables where they are known.
// In a long one, the body of each nested Function is replaced by its address.
func (f *Function) Print() (string, []syntax.Mark) {
	s := f.Script
	options := syntax.Options{Unminify: true}
	if f.End-f.Entry > wholeFunction {
		options.Fold = func(n syntax.Node) string {
			if inner := s.byNode[n]; inner != nil && inner != f {
				return fmt.Sprintf("%s at %#x", inner.Label(), inner.Address())
			}
			return ""
		}
	}
	code, marks := s.print(options, f.Nodes())
	if f.Parent != nil || s.Failures == nil {
		return code, marks
	}
	var out strings.Builder
	line := 0
	if s.Trees != nil {
		out.WriteString(code)
		line = strings.Count(code, "\n")
	}
	for i, piece := range s.Unparsed() {
		marks = append(marks, syntax.Mark{Line: line + i, Offset: piece.Start})
		out.WriteString(s.Source[piece.Start:piece.End] + "\n")
	}
	return out.String(), marks
}

// Unfolded lays f out with everything that is nested in it.
func (f *Function) Unfolded() string {
	code, _ := f.Script.print(syntax.Options{Unminify: true}, f.Nodes())
	return code
}

// Snippet lays out any node.
func (s *Script) Snippet(n syntax.Node) string {
	code, _ := s.print(syntax.Options{Unminify: true}, []syntax.Node{n})
	return strings.TrimSpace(code)
}

func (s *Script) print(options syntax.Options, nodes []syntax.Node) (string, []syntax.Mark) {
	if s.Map != nil || len(s.exportedAs) > 0 {
		options.Names = s.restoreNames(nodes)
	}
	return syntax.Print(options, nodes...)
}

// restoreNames gives variables their better names, but never one that another visible variable has.
func (s *Script) restoreNames(nodes []syntax.Node) map[syntax.Binding]string {
	const maxHolders = 64
	var variables []syntax.Binding
	seen := map[syntax.Binding]bool{}
	holders := map[string][]syntax.Range{}
	for _, root := range nodes {
		root.Walk(func(n syntax.Node) bool {
			if b := n.Binding(); b.Exists() && !seen[b] {
				seen[b], variables = true, append(variables, b)
				holders[n.Text()] = append(holders[n.Text()], b.Scope().Range())
			} else if n.Kind() == syntax.Identifier && !b.Exists() {
				holders[n.Text()] = []syntax.Range{s.Root.Range}
			}
			return true
		})
	}
	names := map[syntax.Binding]string{}
	for _, b := range variables {
		name, scope := s.VariableName(b.Declaration()), b.Scope().Range()
		// Renaming what a declaration exports would change the module's interface.
		free := syntax.IsIdentifier(name) && len(holders[name]) < maxHolders && !isExported(b.Declaration())
		for i := 0; free && i < len(holders[name]); i++ {
			free = holders[name][i].End <= scope.Start || scope.End <= holders[name][i].Start
		}
		if free {
			names[b], holders[name] = name, append(holders[name], scope)
		}
	}
	return names
}

func isExported(name syntax.Node) bool {
	declaration := name.Parent()
	if declaration.Kind() == syntax.Declarator {
		declaration = declaration.Parent()
	}
	return declaration.Parent().Kind() == syntax.Export
}

// Unparsed divides the text that does not parse into short lines, between words where it can.
func (s *Script) Unparsed() (pieces []syntax.Range) {
	for _, failure := range s.Failures {
		for at := failure.Start; at < failure.End; {
			text := s.Source[at:min(at+textWidth, failure.End)]
			length, skipped := strings.IndexAny(text, "\r\n"), 1
			if length < 0 {
				length, skipped = len(text), 0
				if cut := strings.LastIndexAny(text, ";,{}()"); cut > 0 && len(text) == textWidth {
					length = cut + 1
				}
			}
			if length > 0 {
				pieces = append(pieces, syntax.Range{Start: at, End: at + length})
			}
			at += length + skipped
		}
	}
	return pieces
}
