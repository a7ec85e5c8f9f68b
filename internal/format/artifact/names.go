package artifact

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rea/internal/base/term"
	"rea/internal/format/artifact/container"
)

// logicalPath spells a stored name so that it is relative, stays below its root, and is
// safe as text. What would not be is written as %XX, so that no entry is lost.
func logicalPath(name string) string {
	plain := !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' })
	if plain && name != "." && path.Clean(name) == name && name[0] != '/' && !strings.HasPrefix(name, "..") {
		return name
	}
	var parts []string
	for part := range strings.SplitSeq(name, "/") {
		switch part {
		case "", ".":
		case "..":
			parts = append(parts, "%2E%2E")
		default:
			parts = append(parts, norm.NFC.String(escapeName(part)))
		}
	}
	return strings.Join(parts, "/")
}

func escapeName(name string) string {
	var out strings.Builder
	for len(name) > 0 {
		r, size := utf8.DecodeRuneInString(name)
		if r < ' ' || term.Steers(r) || r == utf8.RuneError && size == 1 {
			for _, b := range []byte(name[:size]) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		} else {
			out.WriteString(name[:size])
		}
		name = name[size:]
	}
	return out.String()
}

// comparePaths orders a directory's content directly after it.
func comparePaths(a, b string) int {
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case a[i] == '/':
			return -1
		case b[i] == '/':
			return 1
		default:
			return int(a[i]) - int(b[i])
		}
	}
	return len(a) - len(b)
}

// arrange gives each entry a path of its own, in order.
func arrange(entries []container.Entry) []Member {
	members := make([]Member, 0, len(entries))
	for i := range entries {
		e := &entries[i]
		if p := logicalPath(e.Name); p != "" || e.Kind != container.Directory {
			members = append(members, Member{e, cmp.Or(p, "unnamed")})
		}
	}
	byPath := func(a, b Member) int { return comparePaths(a.Path, b.Path) }
	slices.SortStableFunc(members, byPath)
	members = slices.CompactFunc(members, func(a, b Member) bool {
		return a.Path == b.Path && a.Kind == container.Directory && b.Kind == container.Directory
	})
	var clashing []int
	for start, end := 0, 0; start < len(members); start = end {
		name := members[start].Path
		isDirectory := false
		for ; end < len(members) && members[end].Path == name; end++ {
			isDirectory = isDirectory || members[end].Kind == container.Directory
		}
		isDirectory = isDirectory || end < len(members) && within(members[end].Path, name)
		for i := start; i < end; i++ {
			if members[i].Kind != container.Directory && (isDirectory || i > start) {
				clashing = append(clashing, i)
			}
		}
	}
	if clashing == nil {
		return members
	}
	before, copies := &Container{Members: slices.Clone(members)}, map[string]int{}
	for _, i := range clashing {
		m := &members[i]
		for name := m.Path; before.holds(m.Path); copies[name]++ {
			m.Path = fmt.Sprintf("%s~%d", name, copies[name]+2)
		}
		m.Note("Another entry has the same name, so this one was renamed.")
	}
	slices.SortStableFunc(members, byPath)
	return members
}

func within(name, directory string) bool {
	return len(name) > len(directory) && name[len(directory)] == '/' && strings.HasPrefix(name, directory)
}
