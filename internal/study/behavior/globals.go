package behavior

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"rea/internal/analysis"
)

func namedVariables(ctx context.Context, target *analysis.Program) ([]analysis.Name, error) {
	names, err := target.Names(ctx)
	return slices.DeleteFunc(slices.Clone(names), func(n analysis.Name) bool {
		return n.Kind != analysis.DataName || !n.Primary || n.Symbol == "" && !n.Annotated
	}), err
}

// globals spells the global data that two runs changed. Where it lies differs between builds, so without
// names only the bytes are compared, and reordered says that they agree only if variables changed places.
func globals(a, b run) (x, y string, reordered bool) {
	ours, theirs := a.byVariable(), b.byVariable()
	names := slices.Sorted(maps.Keys(ours))
	// Only a build with its own symbols shows where a variable ends. Words of other sizes lie elsewhere.
	whole := slices.ContainsFunc(b.variables, func(n analysis.Name) bool { return !n.Exported })
	namedAlike := ours[""] == nil && slices.Equal(names, slices.Sorted(maps.Keys(theirs)))
	if whole && namedAlike && a.wordSize() == b.wordSize() {
		for _, name := range names {
			if p, q := ours[name], theirs[name]; !slices.Equal(p, q) {
				same := 0
				for same < min(len(p), len(q))-1 && p[same] == q[same] {
					same++
				}
				return name + ": " + strings.Join(p[same:], ", "), name + ": " + strings.Join(q[same:], ", "), false
			}
		}
		return "", "", false
	}
	p, q := a.written(), b.written()
	if !slices.Equal(slices.Sorted(slices.Values(p)), slices.Sorted(slices.Values(q))) {
		return fmt.Sprintf("changed bytes: %x", p), fmt.Sprintf("changed bytes: %x", q), false
	}
	return "", "", !bytes.Equal(p, q)
}

// written leaves out zeros, which may be the padding between two variables.
func (r run) written() (data []byte) {
	for _, change := range r.Globals {
		data = append(data, bytes.ReplaceAll(change.Bytes, []byte{0}, nil)...)
	}
	return data
}

// byVariable lists the changed bytes under the name before them, or under "".
func (r run) byVariable() map[string][]string {
	changes := map[string][]string{}
	for _, change := range r.Globals {
		for k, value := range change.Bytes {
			at, holder := change.Address+analysis.Address(k), analysis.Name{}
			if i := sort.Search(len(r.variables), func(i int) bool { return r.variables[i].Address > at }); i > 0 {
				holder = r.variables[i-1]
			}
			if value != 0 {
				changes[holder.Name] = append(changes[holder.Name],
					fmt.Sprintf("%02x at offset %d", value, uint64(at-holder.Address)))
			}
		}
	}
	return changes
}
