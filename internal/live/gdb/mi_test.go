package gdb

import (
	"maps"
	"testing"
)

func TestEachKindOfLineIsRead(t *testing.T) {
	for line, want := range map[string]record{
		`12^done`:                  {token: "12", kind: '^', class: "done"},
		`~"a \"b\"\t\303\251\e\n"`: {kind: '~', class: "a \"b\"\té\x1b\n"},
		`~not quoted`:              {class: "~not quoted\n"},
		`42 is the program's own`:  {class: "42 is the program's own\n"},
		`*stopped,reason="hit",frame={func="f",args=[{name="a"},{name="b"}]}`: {
			kind: '*', class: "stopped", fields: map[string]string{"reason": "hit", "func": "f", "name": "a"},
		},
		`^error,msg="cut short`: {kind: '^', class: "error", fields: map[string]string{"msg": "cut short"}},
	} {
		got := parse(line)
		if got.token != want.token || got.kind != want.kind || got.class != want.class || !maps.Equal(got.fields, want.fields) {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(`*stopped,reason="breakpoint-hit",frame={addr="0x1",args=[{name="a\"\303\251\e"}]}`)
	f.Fuzz(func(t *testing.T, line string) {
		parse(line)
		if r := parse("7^error,msg=" + quote(line)); r.token != "7" || r.class != "error" || r.fields["msg"] != line {
			t.Errorf("%q came back as %+v", line, r)
		}
	})
}
