package diagram

import (
	"regexp"
	"strings"
	"testing"
)

func TestLabelsAreSpelledForEachLanguage(t *testing.T) {
	g := &Graph{}
	g.add("a", `operator<<("&lt;\N")`, "\x1b[2J")
	g.add("b", "")
	g.link("a", "b", "%%{init}%%")
	g.link("a", "absent", "")
	for format, want := range map[string]string{
		"dot":     `  n0 [label="operator<<(\"&amp;lt;\\N\")\n\\x1b[2J"]` + "\n  n1 [label=\"\"]\n  n0 -> n1 [label=\"%%{init}%%\"]\n}\n",
		"mermaid": `  n0["operator#60;#60;#40;#34;#38;lt#59;#92;N#34;#41;<br>#92;x1b#91;2J"]` + "\n  n1[\" \"]\n  n0 -->|\"#37;#37;#123;init#125;#37;#37;\"| n1\n",
	} {
		if got := string(g.Print(format)); !strings.HasSuffix(got, want) {
			t.Errorf("%s:\n%s", format, got)
		}
	}
}

// FuzzPrint checks that whatever a record holds, each line of a diagram is one whole statement.
func FuzzPrint(f *testing.F) {
	f.Add("analyze_function", `{"assembly":["0x1: jz 0x3","0x2: call \"\\","0x3: ret"],"basic_blocks":[{"start":"0x1","end":"0x2","successors":["0x2","0x3"]},{"start":"0x2","end":"0x3"},{"start":"0x3","end":"0x4"}]}`)
	f.Add("get_call_graph", `{"graph":{"0":[{"address":"0x1","name":"a\"]\nclick n0 href","calls":["0x1"]}]}}`)
	f.Add("trace_call_path", `{"nodes":[{"address":"0x1","name":"a"}],"edges":[{"source_address":"0x1","target_address":"0x1"}]}`)
	f.Add("build_call_path", `{"paths":[{"nodes":[{"address":"0x1","name":"a"},{"address":"0x2","name":"<b>"}]}]}`)
	f.Add("trace_native_values", `{"nodes":[{"id":0,"description":"x"}],"edges":[{"from":0,"to":0,"operations":["|"]}]}`)
	f.Add("project_apple_application_graph", `{"graph":{"nodes":[{"node_id":"a","label":"\u202e"}],"edges":[{"source_node_id":"a","target_node_id":"a","relation":"\""}]}}`)
	const dotText, mermaidText = `"(?:[^"\\\p{Cc}]|\\[\\"nl])*"`, `"(?:[\pL\pN .,+\-/=_]|#\d+;|<br>)+"`
	statements := map[string]*regexp.Regexp{
		"dot":     regexp.MustCompile(`^(?:digraph \{|\}|  rankdir=..|  (?:node|edge) \[[a-z= ]+\]|  n\d+(?: -> n\d+)?(?: \[label=` + dotText + `\])?)$`),
		"mermaid": regexp.MustCompile(`^(?:flowchart ..|  classDef [a-z :,-]+|  n\d+\[` + mermaidText + `\]|  n\d+ -->(?:\|` + mermaidText + `\|)? n\d+)$`),
	}
	f.Fuzz(func(t *testing.T, tool, result string) {
		read := ReaderOf(tool)
		if read == nil {
			return
		}
		g, err := read([]byte(`{"normalized_result":` + result + `}`))
		if err != nil {
			return
		}
		for format, statement := range statements {
			for line := range strings.Lines(string(g.Print(format))) {
				if !statement.MatchString(strings.TrimSuffix(line, "\n")) {
					t.Errorf("%s: %q", format, line)
				}
			}
		}
	})
}
