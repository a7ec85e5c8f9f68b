package bundle

import "path/filepath"

// Around returns the innermost bundle that a path is in, or "".
func Around(name string) string {
	for name != filepath.Dir(name) && !Named(name) {
		name = filepath.Dir(name)
	}
	if !Named(name) {
		return ""
	}
	return name
}
