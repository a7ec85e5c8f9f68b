// Package tools gathers the tools, which are declared in a package for each subject below it.
package tools

import (
	"rea/internal/tool"
	"rea/internal/tools/lifecycle"
	"rea/internal/tools/locate"
	"rea/internal/tools/native"
	"rea/internal/tools/records"
)

// Catalog returns every tool.
func Catalog(version string) *tool.Catalog {
	return tool.NewCatalog(version, lifecycle.Tools, locate.Tools, native.Tools, records.Tools)
}
