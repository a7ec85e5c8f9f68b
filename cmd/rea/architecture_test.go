package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rea/internal/fixture"
)

func TestTheArchitecturePageNamesEveryLayerAndOnlyPathsThatExist(t *testing.T) {
	const root = "../../internal"
	page := string(fixture.Read(t, "../../docs/architecture.md"))
	layers, err := os.ReadDir(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, layer := range layers {
		if !strings.Contains(page, "`"+layer.Name()+"/`") {
			t.Errorf("the page does not describe %s", layer.Name())
		}
		for _, path := range regexp.MustCompile("`("+layer.Name()+`/[\w./]+)`+"`").FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(root, path[1])); err != nil {
				t.Error(err)
			}
		}
	}
}
