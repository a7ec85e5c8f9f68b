package diagram

import (
	"regexp"
	"strings"
	"testing"

	"rea/internal/tool"
)

func TestLabelsAreSpelledForEachLanguage(t *testing.T) {
	g := &tool.Graph{}
	g.Add("a", `operator<<("&lt;\N")`, "\x1b[2J")
	g.Add("b", "")
	g.Link("a", "b", "%%{init}%%")
	g.Link("a", "absent", "")
	for format, want := range map[string]string{
		"dot":     `  n0 [label="operator<<(\"&amp;lt;\\N\")\n\\x1b[2J"]` + "\n  n1 [label=\"\"]\n  n0 -> n1 [label=\"%%{init}%%\"]\n}\n",
		"mermaid": `  n0["operator#60;#60;#40;#34;#38;lt#59;#92;N#34;#41;<br>#92;x1b#91;2J"]` + "\n  n1[\" \"]\n  n0 -->|\"#37;#37;#123;init#125;#37;#37;\"| n1\n",
	} {
		if got := string(Print(g, format)); !strings.HasSuffix(got, want) {
			t.Errorf("%s:\n%s", format, got)
		}
	}
}

// FuzzPrint checks that whatever a label holds, each line of a diagram is one whole statement.
func FuzzPrint(f *testing.F) {
	f.Add("a\"]\nclick n0 href", `call "\`, "|", true)
	f.Add("\u202e", "<b>\xff", `"`, false)
	const dotText, mermaidText = `"(?:[^"\\\p{Cc}]|\\[\\"nl])*"`, `"(?:[\pL\pN .,+\-/=_]|#\d+;|<br>)+"`
	statements := map[string]*regexp.Regexp{
		"dot":     regexp.MustCompile(`^(?:digraph \{|\}|  rankdir=..|  (?:node|edge) \[[a-z= ]+\]|  n\d+(?: -> n\d+)?(?: \[label=` + dotText + `\])?)$`),
		"mermaid": regexp.MustCompile(`^(?:flowchart ..|  classDef [a-z :,-]+|  n\d+\[` + mermaidText + `\]|  n\d+ -->(?:\|` + mermaidText + `\|)? n\d+)$`),
	}
	f.Fuzz(func(t *testing.T, first, second, label string, listing bool) {
		g := &tool.Graph{Listing: listing}
		g.Add("a", first, second)
		g.Add("b", second)
		g.Link("a", "b", label)
		for format, statement := range statements {
			for line := range strings.Lines(string(Print(g, format))) {
				if !statement.MatchString(strings.TrimSuffix(line, "\n")) {
					t.Errorf("%s: %q", format, line)
				}
			}
		}
	})
}
