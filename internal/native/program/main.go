package program

import (
	"cmp"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/arch"
)

// findMain names the entry point and the function that the C runtime starts.
func (d *discovery) findMain() {
	start := d.candidates[d.Image.Entry]
	if start == nil || d.compiledByGo && start.goCode || len(start.blocks) == 0 {
		return
	}
	var main uint64
	switch {
	case d.Image.EntryIsMain:
		main = start.entry
	case d.Image.Format == image.ELF:
		start.name, main = "_start", d.mainArgument(start, 2)
	case d.Image.Format == image.PE && !d.Image.Library:
		start.name, main = "entry", d.windowsMain(start)
	default:
		start.name = "entry"
	}
	if main == 0 {
		return
	}
	if c := d.propose(main, certain); c != nil {
		c.name = "main"
		d.settle()
	}
}

// mainArgument finds the code address that start-up code passes to the C library.
func (d *discovery) mainArgument(c *candidate, depth int) uint64 {
	t := &d.explorers[0].tracker
	t.begin(false, true) // as in a stub, what it loads is from a slot
	t.enter()
	for pc, end := c.entry, c.blocks[0].End; pc < end; {
		inst, ok := d.CPU.Decode(d.Image.Bytes(pc), pc)
		if !ok {
			return 0
		}
		if inst.Flow != arch.Next {
			name := d.importAt(cmp.Or(inst.Target, inst.Data))
			argument := t.argument(0)
			if name == "__libc_init" { // Android's
				argument = t.argument(2)
			}
			if argument.kind == slotContent {
				argument = value{d.slotTarget(argument.n), pointer}
			}
			if argument.kind == pointer && d.code.at(argument.n) != nil && (name != "" || len(d.Image.Libraries) == 0 || inst.Target == 0) {
				if callee := d.candidates[inst.Target]; callee != nil && name == "" {
					callee.name = "__libc_start_main"
				}
				return d.unwrapped(argument.n, c)
			}
			// musl's start-up code does this one call further in.
			if callee := d.candidates[inst.Target]; callee != nil && depth > 1 && name == "" && len(callee.blocks) > 0 {
				return d.mainArgument(callee, depth-1)
			}
		}
		t.step(pc)
		pc += uint64(inst.Len)
	}
	return 0
}

// unwrapped follows the jump to main that glibc places right after some start-up code.
func (d *discovery) unwrapped(main uint64, start *candidate) uint64 {
	if end := start.blocks[0].End; main < end || main > end+16 {
		return main
	}
	for pc := main; pc < main+12; {
		inst, ok := d.CPU.Decode(d.Image.Bytes(pc), pc)
		if ok && inst.Flow == arch.Jump {
			return inst.Target
		} else if !ok || !inst.Padding && !inst.Landing {
			break
		}
		pc += uint64(inst.Len)
	}
	return main
}

// argumentSources are what Microsoft's and MinGW's runtimes use just before they call main.
var argumentSources = []string{"__p___argc", "__initenv", "__winitenv", "__p___initenv", "__p___winitenv"}

// windowsMain searches the start-up code for the first call after it fetches main's arguments.
func (d *discovery) windowsMain(start *candidate) uint64 {
	const maxVisited = 64
	visited := []*candidate{start}
	for i := 0; i < len(visited); i++ {
		fetched := false
		for _, r := range visited[i].refs {
			// MinGW reaches an import's slot through another pointer.
			via, _ := d.Image.Pointer(r.To)
			name := cmp.Or(d.importAt(r.To), d.importAt(via))
			callee := d.candidates[r.To]
			switch {
			case slices.Contains(argumentSources, name):
				fetched = true
			case callee == nil || r.Kind > Jumps || d.importAt(r.To) != "":
			case fetched:
				return r.To
			case len(visited) < maxVisited && !slices.Contains(visited, callee):
				visited = append(visited, callee)
			}
		}
	}
	return 0
}
