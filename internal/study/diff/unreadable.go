package diff

import (
	"maps"
	"slices"
	"strings"

	"rea/internal/format/artifact"
	"rea/internal/study/match"
)

// unreadable accounts for the members that cannot be read on one side or on both, such as
// encrypted ones, and takes them out of the trees with all that is inside them.
func (d *differ) unreadable(oldRoot, newRoot *artifact.Node, before, after match.Tree) {
	olds, news := placesOf(oldRoot), placesOf(newRoot)
	failed := map[string]bool{}
	for _, side := range []map[string]artifact.Place{olds, news} {
		for path, p := range side {
			if isUnreadable(p) {
				failed[path] = true
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(failed)) {
		a, inOld := olds[path]
		b, inNew := news[path]
		c := &Change{Heading: Heading{Path: path}, weight: fileWeight}
		switch {
		case !inOld:
			c.Status, c.Note = Added, "it cannot be read"
			d.Files.Added++
		case !inNew:
			c.Status, c.Note = Removed, "it cannot be read"
			d.Files.Removed++
		case sameBytes(a.Node, b.Node) || sameBytes(a.Parent, b.Parent):
			d.Files.Unchanged++
			continue
		default:
			c.Status, c.Note = Unknown, "not compared, since it cannot be read in "+unreadableSides(a, b)
			d.Files.Unresolved++
		}
		d.add(c)
	}
	for _, files := range []match.Tree{before, after} {
		maps.DeleteFunc(files, func(path, _ string) bool { return within(failed, path) })
	}
}

func placesOf(root *artifact.Node) map[string]artifact.Place {
	places := map[string]artifact.Place{}
	for p := range root.All() {
		if p.Node != root {
			places[p.Logical] = p
		}
	}
	return places
}

func isUnreadable(p artifact.Place) bool { return p.Damage != nil || p.Unopened }

func sameBytes(a, b *artifact.Node) bool { return a.Hashed && b.Hashed && a.SHA256 == b.SHA256 }

func unreadableSides(older, newer artifact.Place) string {
	switch {
	case !isUnreadable(newer):
		return "the old version"
	case !isUnreadable(older):
		return "the new version"
	}
	return "either version"
}

// within reports whether paths has path, or a directory or a package that holds it.
func within(paths map[string]bool, path string) bool {
	for !paths[path] {
		slash := strings.LastIndexByte(path, '/')
		if slash < 0 {
			return false
		}
		path = strings.TrimSuffix(path[:slash], "!")
	}
	return true
}
