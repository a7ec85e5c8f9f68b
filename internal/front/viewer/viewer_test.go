package viewer

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rea/internal/tools"
)

func TestExposedToolsOnlyReadOrAnnotate(t *testing.T) {
	catalog := tools.Catalog("test")
	for name, e := range exposed {
		declared := catalog.Find(name)
		if declared == nil || !e.harmless(declared) {
			t.Errorf("%s is missing, or does more than read and annotate", name)
			continue
		}
		for _, argument := range e.arguments {
			if field := declared.Input().Member(argument); field == nil || field.Path {
				t.Errorf("%s of %s is missing, or is a path", argument, name)
			}
		}
	}
	for _, name := range []string{"extract_artifact", "export_evidence_bundle", "close_binary"} {
		if (exposure{}).harmless(catalog.Find(name)) {
			t.Errorf("%s counts as harmless", name)
		}
	}
}

func TestThePageParsesNoTextAndLoadsNothingFromElsewhere(t *testing.T) {
	forbidden := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser|\beval\(|new Function|https?://[\w.]+`)
	err := fs.WalkDir(embedded, "page", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || contentTypes[filepath.Ext(name)] == "" {
			return err
		}
		data, err := fs.ReadFile(embedded, name)
		for _, found := range forbidden.FindAllString(string(data), -1) {
			if found != "http://www.w3.org" { // the name of SVG's namespace
				t.Errorf("%s has %s", name, found)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzWithin(f *testing.F) {
	for _, rest := range []string{"", "/a", "!/a/b", "/../a", "2/a", "/a.zip!/../../b"} {
		f.Add(rest)
	}
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, rest string) {
		if !within(root, root+rest) || strings.HasPrefix(rest, "!/") {
			return
		}
		if relative, err := filepath.Rel(root, root+rest); err != nil || relative == ".." || strings.HasPrefix(filepath.ToSlash(relative), "../") {
			t.Errorf("%q leads out of the root", rest)
		}
	})
}

func FuzzHasMember(f *testing.F) {
	for text, want := range map[string]bool{
		`{"artifacts":[{"a":1}],"evidence_format":1,"rec`: true,
		`{"inner":{"evidence_format":1}}`:                 false,
		`{"a":"evidence_format"}`:                         false,
		`["evidence_format"]`:                             false,
		"\x7fELF":                                         false,
	} {
		if f.Add(text); hasMember(strings.NewReader(text), "evidence_format") != want {
			f.Errorf("%q: want %v", text, want)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if hasMember(strings.NewReader(text), "evidence_format") && !strings.HasPrefix(strings.TrimSpace(text), "{") {
			t.Errorf("%q is no object", text)
		}
	})
}
