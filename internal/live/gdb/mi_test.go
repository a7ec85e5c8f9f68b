package gdb

import "testing"

func FuzzRecord(f *testing.F) {
	f.Add(`*stopped,reason="breakpoint-hit",frame={addr="0x1",args=[{name="a\"\303\251\e"}]}`)
	f.Fuzz(func(t *testing.T, line string) {
		parse(line)
		if r := parse("7^error,msg=" + quote(line)); r.token != "7" || r.class != "error" || r.fields["msg"] != line {
			t.Errorf("%q came back as %+v", line, r)
		}
	})
}
