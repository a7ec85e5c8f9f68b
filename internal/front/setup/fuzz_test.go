package setup

import (
	"testing"
	"unicode/utf8"
)

// FuzzEdit checks that registering and unregistering change nothing else in a configuration.
func FuzzEdit(f *testing.F) {
	f.Add("{ // c\r\n\t\"a\": [1, {}], /* d */ \"servers\": {\"x\": {}, \"rea\": 1,},\n}", false)
	f.Add("a = '''\n[b]''' # c\n[servers.x]\ny = {z = 1}\n[servers.rea]\ncommand = \"old\"\n[[d]]\n", true)
	f.Add("servers = {x = {}}\ne.f = 1", true)
	f.Fuzz(func(t *testing.T, text string, isTOML bool) {
		c := &config{syntax: map[bool]syntax{false: jsonc{}, true: tomlSyntax{}}[isTOML], text: text}
		before, err := c.decode(text)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		c.tree = before
		for _, value := range []any{map[string]any{"command": "rea"}, nil} {
			if c.put([]string{"servers", "rea"}, value) != nil {
				return
			}
			for name, old := range before {
				if name != "servers" && same(old, old) && !same(old, c.tree[name]) {
					t.Fatalf("%s changed in\n%s", name, c.text)
				}
			}
		}
	})
}
