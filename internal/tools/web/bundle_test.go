package web

import (
	"os"
	"path/filepath"
	"testing"

	"rea/internal/lang/js/app"
)

func TestAPageCannotSaveAScriptThatToolsRun(t *testing.T) {
	directory := filepath.Join(t.TempDir(), "out")
	notes, err := bundleInput{Output: directory}.save([]app.File{{Path: "site/eslint.config.js"}, {Path: "site/app.js"}})
	saved, _ := os.ReadDir(filepath.Join(directory, "site"))
	if err != nil || len(notes) == 0 || len(saved) != 2 || saved[1].Name() != "eslint.config.js.inert" {
		t.Errorf("%v, %q, %v", saved, notes, err)
	}
}
