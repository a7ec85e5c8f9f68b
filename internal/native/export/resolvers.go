package export

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/format/image"
)

// The loader fills the pointer to an IFUNC with what its resolver returns. The unit does the same, ahead of its initialisers.

// reachResolvers brings in the resolver of each such pointer in a range.
func (u *unit) reachResolvers(start, end uint64) {
	for _, r := range u.image.RelocationsIn(start, end) {
		if r.Kind != image.Resolver || slices.Contains(u.resolved, r) {
			continue
		}
		if fn := u.decompiler.Program.FunctionAt(r.Target); fn.Exists() {
			u.resolved = append(u.resolved, r)
			u.reach(fn)
		}
	}
}

// runResolvers returns the function that fills the pointers. A resolver may take the CPU's capabilities, and is told of none.
func (u *unit) runResolvers() string {
	if len(u.resolved) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("__attribute__((constructor(101))) static void run_resolvers(void) {\n")
	for _, r := range u.resolved {
		fmt.Fprintf(&out, "  *(void **)IMAGE(%#x) = ((void *(*)(uint64_t, void *))%s)(0, NULL);\n", r.Address, u.byEntry[r.Target].Name)
	}
	return out.String() + "}\n"
}
