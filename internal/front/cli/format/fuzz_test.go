package format

import (
	"bytes"
	"testing"

	"rea/internal/base/term"
)

func FuzzFilterAndRender(f *testing.F) {
	f.Add([]byte(`{"a":[{"b":1,"c":"x\u001b: y"},{"b":2.5e3,"c":null}],"":{"d":[[],[true]]}}`), "a[0,2].b,a.c")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		root, err := term.ParseJSON(data)
		if err != nil {
			return
		}
		if filter, err := ParseFilter(text); err == nil {
			if part, err := filter.Apply(root); err == nil {
				root = part
			}
		}
		for _, name := range Names {
			if out, _ := Render(name, root, text); bytes.ContainsAny(out, "\x1b\r\a") {
				t.Errorf("%s can steer a terminal: %q", name, out)
			}
		}
	})
}
