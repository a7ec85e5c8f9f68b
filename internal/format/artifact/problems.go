package artifact

import (
	"fmt"
	"strings"
)

// Problems says what a scan could not read, in at most a few lines, and whether it examined everything.
func (n *Node) Problems() (lines []string, complete bool) {
	const shown = 10
	complete, more := true, 0
	add := func(format string, args ...any) {
		if len(lines) < shown {
			lines = append(lines, strings.TrimPrefix(fmt.Sprintf(format, args...), ".: "))
		} else {
			more++
		}
	}
	if links := n.LinksOut(); links != nil {
		add("%d links lead out of the directory and were not followed, such as %s.", len(links), links[0])
	}
	for p := range n.All() {
		complete = complete && !p.Unexamined()
		if p.Unopened {
			add("%s was not opened, because it fails its checksum.", p.Logical)
		}
		if p.Damage != nil {
			add("%s cannot be read: %v.", p.Logical, p.Damage)
		}
		if m := p.Mismatch; m != nil {
			add("%s: The %s is %s, but %s is declared.", p.Logical, m.Algorithm, m.Observed, m.Declared)
		}
		for _, note := range p.Notes {
			add("%s: %s", p.Logical, note)
		}
		if p.Inside != nil {
			for _, note := range p.Inside.Notes {
				add("%s: %s", p.Logical, note)
			}
		}
	}
	if more > 0 {
		lines = append(lines, fmt.Sprintf("%d more remarks are with their entries in the inventory.", more))
	}
	return lines, complete
}

// Unexamined reports whether some of a node's content was not read or not listed.
func (n *Node) Unexamined() bool {
	return n.Damage != nil || n.Unopened || n.Inside != nil && n.Inside.Incomplete
}

// AllListed reports whether every container that was opened gave the names of all its entries.
func (n *Node) AllListed() bool {
	for p := range n.All() {
		if p.Inside != nil && p.Inside.Incomplete {
			return false
		}
	}
	return true
}

// LinksOut returns the links that lead out of a directory on disk. What is behind them was not scanned.
func (n *Node) LinksOut() (paths []string) {
	if n.Inside == nil || n.Format != "directory" || strings.Contains(n.Inside.Prefix, Separator) {
		return nil
	}
	for i := range n.Inside.Nodes {
		if entry := &n.Inside.Nodes[i]; entry.LeadsOut() {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}
