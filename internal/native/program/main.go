package program

import (
	"cmp"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/arch"
)

// findMain names the entry point and the function that the C runtime starts.
func (d *discovery) findMain() {
	start := d.candidates[d.Code.Dereference(d.Image.Entry).PC]
	if start == nil || d.compiledByGo && start.goCode || len(start.blocks) == 0 {
		return
	}
	var main arch.Place
	switch {
	case d.Image.EntryIsMain:
		main = start.place()
	case d.Image.Format == image.ELF:
		start.name, main = "_start", d.mainArgument(start, 2)
	case d.Image.Format == image.PE && !d.Image.Library:
		start.name, main = "entry", d.windowsMain(start)
	default:
		start.name = "entry"
	}
	if main.PC == 0 {
		return
	}
	if c := d.propose(main, certain); c != nil {
		c.name = "main"
		d.settle()
	}
}

// mainArgument finds the code address that start-up code passes to the C library.
func (d *discovery) mainArgument(c *candidate, depth int) arch.Place {
	t := &d.explorers[0].tracker
	t.begin(false, true) // as in a stub, what it loads is from a slot
	t.enter()
	for w := d.Code.Walk(c.place(), c.blocks[0].end); w.Decode(); {
		if inst := w.Inst; inst.Flow != arch.Next {
			name := d.importAt(cmp.Or(inst.Target, inst.Data))
			argument := t.argument(0)
			if name == "__libc_init" { // Android's
				argument = t.argument(2)
			}
			if argument.kind == slotContent {
				argument = value{d.slotTarget(argument.n), pointer}
			}
			callee := d.candidates[inst.Target]
			mayBeLibrary := name != "" || len(d.Image.Libraries) == 0 || inst.Target == 0
			if argument.kind == pointer && d.code.at(argument.n) != nil && mayBeLibrary {
				if callee != nil && name == "" {
					callee.name = "__libc_start_main"
				}
				return d.unwrapped(d.Code.Dereference(argument.n), c)
			}
			// musl's start-up code does this one call further in.
			if callee != nil && depth > 1 && name == "" && len(callee.blocks) > 0 {
				return d.mainArgument(callee, depth-1)
			}
		}
		t.builder.Reset()
		w.Operations(&t.builder)
		t.interpret(&w)
	}
	return arch.Place{}
}

// unwrapped follows the jump to main that glibc places right after some start-up code.
func (d *discovery) unwrapped(main arch.Place, start *candidate) arch.Place {
	const farthest, longest = 16, 12 // bytes from the start-up code to the wrapper, and in it before the jump
	if end := start.blocks[0].end; main.PC < end || main.PC > end+farthest {
		return main
	}
	for w := d.Code.Walk(main, main.PC+longest); w.Decode(); {
		if w.Inst.Flow == arch.Jump {
			return w.Inst.Destination()
		}
		if !w.Inst.Padding && !w.Inst.Landing {
			break
		}
	}
	return main
}

// argumentSources are what Microsoft's and MinGW's runtimes use just before they call main.
var argumentSources = []string{"__p___argc", "__initenv", "__winitenv", "__p___initenv", "__p___winitenv"}

// windowsMain searches the start-up code for the first call after it fetches main's arguments.
func (d *discovery) windowsMain(start *candidate) arch.Place {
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
				return r.destination()
			case len(visited) < maxVisited && !slices.Contains(visited, callee):
				visited = append(visited, callee)
			}
		}
	}
	return arch.Place{}
}
