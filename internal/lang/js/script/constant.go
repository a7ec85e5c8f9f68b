package script

import (
	"path"
	"strings"

	"rea/internal/lang/js/syntax"
)

// Unknown stands for a part of a text that is only known when the code runs.
const Unknown = "{}"

const maxConstant = 2048

// Constant returns the text that an expression makes, and whether all of it is known.
// The script's own directory is spelled as a dot.
func (s *Script) Constant(n syntax.Node) (text string, exact bool) { return newEvaluator().text(s, n) }

func (e *evaluator) text(s *Script, n syntax.Node) (text string, exact bool) {
	v := e.value(s, n)
	if e.steps < 0 {
		return Unknown, false
	}
	s, n = v.Script, v.Node
	switch v.Path {
	case "":
	case "__dirname":
		return ".", true
	case "path.join()", "path.resolve()", "path.posix.join()":
		if text, exact = e.join(s, n.Child(1), "/"); strings.HasPrefix(text, "./") {
			return "./" + path.Clean(text), exact
		}
		return text, exact
	case "URL()", "url.URL()", "url.fileURLToPath()", "url.pathToFileURL()", "require.resolve()", "Request()":
		return e.text(s, n.Child(1))
	case "path.dirname()":
		if strings.Contains(n.Text(), "import.meta.url") || e.value(s, n.Child(1)).Node.Child(1).Text() == "import.meta.url" {
			return ".", true
		}
		fallthrough
	default:
		return Unknown, false
	}
	switch {
	case n.Kind() == syntax.String || n.Kind() == syntax.Chunk || n.Kind() == syntax.Number:
		if n.Len() <= maxConstant {
			return n.Value(), true
		}
	case n.Kind() == syntax.Template:
		return e.join(s, n.First(), "")
	case n.Is(syntax.Binary, "+") && n.First().Kind() != syntax.Number:
		return e.join(s, n.First(), "")
	case n.Kind() == syntax.Call && n.First().Named("concat"):
		head, known := e.text(s, n.First().First())
		text, exact = e.join(s, n.Child(1), "")
		return head + text, exact && known
	case n.Text() == "import.meta.dirname":
		return ".", true
	}
	return Unknown, false
}

// join spells first and its siblings.
func (e *evaluator) join(s *Script, first syntax.Node, separator string) (text string, exact bool) {
	exact = true
	for n := first; n.Exists(); n = n.Next() {
		if e.steps < 0 || len(text) > maxConstant {
			return text + Unknown, false
		}
		if n != first {
			text += separator
		}
		part, known := e.text(s, n)
		if exact = exact && known; part != Unknown || !strings.HasSuffix(text, Unknown) {
			text += part
		}
	}
	return text, exact
}
