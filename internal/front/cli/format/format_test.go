package format

import (
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"rea/internal/base/term"
)

const reply = `{"id":"ev","normalized_result":[{"a":"0x10","v":"x, y"},{"a":"0x20","v":"12"},{"a":"0x30","v":null}],"links":[]}`

func render(t *testing.T, name, filter, data string) string {
	root, err := term.ParseJSON([]byte(data))
	if err != nil {
		t.Fatal(err)
	}
	paths, err := ParseFilter(filter)
	if err == nil {
		root, err = paths.Apply(root)
	}
	if err != nil {
		return err.Error()
	}
	out, err := Render(name, root, filter)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(string(out), "\n")
}

func TestFormatsAndFilters(t *testing.T) {
	for _, x := range []struct{ name, filter, data, want string }{
		{"json", "", reply, reply},
		{"json", "normalized_result[1,3].a,id", reply, `{"id":"ev","normalized_result":[{"a":"0x20"},{"a":"0x30"}]}`},
		{"json", "normalized_result.a,normalized_result[0].v", reply, `{"normalized_result":[{"a":"0x10","v":"x, y"},{"a":"0x20"},{"a":"0x30"}]}`},
		{"json", "normalized_result[7,],links.x", reply, `{"normalized_result":[],"links":[]}`},
		{"json", "normalized_result.b", reply, "the reply has no normalized_result.b"},
		{"json", "id,", reply, `cannot read the filter at "id,"`},
		{"jsonl", "", `[1,{"a":2}]`, "1\n{\"a\":2}"},
		{"jsonl", "", `{"result":"text"}`, `{"result":"text"}`},
		{"jsonl", "", `{"result":{"items":[1,2],"total":2}}`,
			"1\n2\n" + `{"$rea":"jsonl/v1","type":"metadata","records":{"path":"result.items","emitted":2,"filter":null},"context":{"result":{"total":2}}}`},
		{"toon", "", reply, "id: ev\nnormalized_result[3]{a,v}:\n  0x10,\"x, y\"\n  0x20,\"12\"\n  0x30,null\nlinks[0]:"},
		{"toon", "", `{"a b":{"l":[{"x":[1,"-"],"y":{"z":"\u001b\n"}},[true],{},""]}}`,
			"\"a b\":\n  l[4]:\n    - x[2]: 1,\"-\"\n      y:\n        z: \"\\u001b\\n\"\n    - [1]: true\n    -\n    - \"\""},
	} {
		if got := render(t, x.name, x.filter, x.data); got != x.want {
			t.Errorf("%s %s:\n%s\nwant\n%s", x.name, x.filter, got, x.want)
		}
	}
}

func TestYAMLReadsBackAsTheSameValueWithNothingThatSteersATerminal(t *testing.T) {
	const data = `{"texts":["0x10","no","null","1e3","","a: b","- x","int f() {\n\treturn;\n}\n"," lead","a\u001b[2J","b\u202e","c\u009b","2026-01-01"],"n":1.5,"0x1":null,"e":{},"t":true}`
	var want, got any
	text := render(t, "yaml", "", data)
	if err := json.Unmarshal([]byte(data), &want); err != nil || yaml.Unmarshal([]byte(text+"\n"), &got) != nil || !reflect.DeepEqual(got, want) || term.EscapeLines(text) != text {
		t.Errorf("%q", text)
	}
}
