package sourcemap

import (
	"fmt"
	"strings"
	"testing"
)

const (
	plain   = `{"version":3,"sourceRoot":"src","sources":["a.ts"],"sourcesContent":["let total"],"names":["total"],"mappings":"AAAA,IAAIA,C;AACJ"}`
	indexed = `)]}'` + "\n" + `{"version":3,"sections":[{"offset":{"line":0,"column":0},"map":` + plain + `},
		{"offset":{"line":2,"column":10},"map":{"version":3,"sources":["webpack://app/./b.js?1f"],"names":["b"],"mappings":"EAEEA;AACA"}}]}`
)

func TestLookup(t *testing.T) {
	m, err := Parse([]byte(indexed))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[Place]string{
		{0, 4}: "src/a.ts {0 4} total", {0, 3}: "src/a.ts {0 0} ", {0, 5}: "", {1, 7}: "src/a.ts {1 0} ",
		{2, 11}: "", {2, 12}: "b.js {2 2} b", {2, 13}: "b.js {2 2} ", {3, 0}: "b.js {3 2} ", {4, 0}: "",
	} {
		got := ""
		if origin, ok := m.Lookup(at); ok {
			got = fmt.Sprintf("%s %v %s", m.Sources[origin.Source].Path, origin.Place, origin.Name)
		}
		if got != want {
			t.Errorf("%v gives %q, want %q", at, got, want)
		}
	}
}

func TestBadMapsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`[`: "not a source map", `{"version":2}`: "version is 2", `{"version":3,"mappings":"AA!A"}`: "character 2",
		`{"version":3,"mappings":"gggggggggg"}`:                                                   "character 0",
		strings.Repeat(`{"version":3,"sections":[{"map":`, 20) + "{}" + strings.Repeat("}]}", 20): "nested too deeply",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v", text, err)
		}
	}
}

func TestPathsStayRelative(t *testing.T) {
	for name, want := range map[string]string{"../../etc/passwd": "etc/passwd", `C:\a\..\b.js`: "C:/b.js", "file:///x/y.js": "x/y.js", "webpack:///./a.js": "a.js"} {
		if got := CleanPath(name); got != want {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(plain)
	f.Add(indexed)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Parse([]byte(text))
		if err != nil {
			return
		}
		for _, place := range m.Named(50) {
			if origin, ok := m.Lookup(place); ok && origin.Source >= len(m.Sources) {
				t.Error("a source is out of range")
			}
		}
	})
}
