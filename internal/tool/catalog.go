package tool

import (
	"cmp"
	"slices"

	"rea/internal/evidence"
)

// A Catalog is every tool of one release.
type Catalog struct {
	Version string
	Tools   []*Tool // by name
}

// NewCatalog joins sets of tools.
func NewCatalog(version string, sets ...Set) *Catalog {
	tools := slices.Concat(sets...)
	slices.SortFunc(tools, func(a, b *Tool) int { return cmp.Compare(a.Name, b.Name) })
	return &Catalog{Version: version, Tools: tools}
}

// Find returns the named tool, or nil.
func (c *Catalog) Find(name string) *Tool {
	i, ok := slices.BinarySearchFunc(c.Tools, name, func(t *Tool, name string) int { return cmp.Compare(t.Name, name) })
	if !ok {
		return nil
	}
	return c.Tools[i]
}

// Digest identifies the tools' names, descriptions and schemas.
func (c *Catalog) Digest() (string, error) {
	type entry struct {
		Name        string  `json:"name"`
		Description string  `json:"description"`
		Schema      *Schema `json:"inputSchema"`
	}
	entries := make([]entry, len(c.Tools))
	for i, t := range c.Tools {
		entries[i] = entry{t.Name, t.Description, t.Input().Schema()}
	}
	return evidence.Digest(entries)
}
