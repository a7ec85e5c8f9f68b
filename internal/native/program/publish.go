package program

import (
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/memory"
	"rea/internal/format/image"
)

// A label is a function's name and symbol, before they go into the table's text.
type label struct{ name, symbol string }

// publish turns the candidates into the program's tables.
func (d *discovery) publish() {
	d.tidy()
	d.all = slices.DeleteFunc(d.all, func(c *candidate) bool { return len(c.blocks) == 0 })
	d.functions = make([]functionRow, len(d.all))
	labels := make([]label, len(d.all))
	d.parallel(len(d.all), func(_ *explorer, i int) { labels[i] = d.describe(d.all[i], &d.functions[i]) })
	if d.ctx.Err() != nil {
		return
	}
	d.adoptDuffsEntries()
	for i, c := range d.all {
		if c.forward != 0 {
			d.linkThunk(i, c.forward, labels)
		}
	}
	for i := range d.functions {
		d.breakCycle(i)
	}
	d.publishLabels(labels)
	d.publishBodies()
	d.Code = d.Code.WithModes(d.modeAt)
}

func (d *discovery) describe(c *candidate, row *functionRow) label {
	row.entry = c.entry
	row.functionFacts = functionFacts{
		imported: none, thunk: none, noReturn: c.noReturn, addressTaken: d.taken.has(c.entry),
		goABI: c.goCode && d.Platform.Go != nil, goFacts: c.goFacts,
	}
	l := label{name: c.name}
	if c.goCode {
		l.symbol = c.name
	}
	for _, s := range d.Image.SymbolsAt(d.Code.Pointer(c.place())) {
		if s.Kind == image.ThreadLocal {
			continue
		}
		row.exported = row.exported || s.Exported
		// MinGW's linker puts marks such as __text_start__ on the first function.
		isMark := s.Kind != image.Function && strings.HasSuffix(s.Name, "__")
		if l.symbol == "" && !c.goCode && !isMark {
			l = label{Demangle(s.Name), s.Name}
		}
	}
	return l
}

// indexAt returns the index of the function whose entry is address, or none.
func (d *discovery) indexAt(address uint64) int32 {
	if f := d.FunctionAt(address); f.Exists() {
		return f.index
	}
	return none
}

// linkThunk connects function i, which only jumps, with the function or slot that it jumps to.
func (d *discovery) linkThunk(i int, target uint64, labels []label) {
	f, l := &d.functions[i], &labels[i]
	f.thunk = d.indexAt(target)
	if f.thunk != none {
		return
	}
	r := d.Image.RelocationAt(target)
	switch {
	case r != nil && r.Kind == image.External:
		// A named function that ends up as one jump is still the program's own.
		if symbol := d.Image.Imports[r.Import].Name; l.name == "" || l.symbol == symbol {
			f.imported, f.stub = r.Import, true
			*l = label{Demangle(symbol), symbol}
		}
	case r != nil && r.Kind == image.Resolver:
		// The IFUNC's symbol shares its address with the resolver's own.
		symbols := d.Image.SymbolsAt(r.Target)
		if at := slices.IndexFunc(symbols, func(s image.Symbol) bool { return s.Resolves }); at >= 0 && l.name == "" {
			l.name = Demangle(symbols[at].Name)
		}
		f.stub = d.code.at(f.entry).stubs
	default:
		f.thunk = d.indexAt(d.slotCode(target).PC)
		f.stub = f.thunk != none && l.name == ""
	}
}

// breakCycle makes sure that following the thunks from function i ends, and soon.
func (d *discovery) breakCycle(i int) {
	const longestChain = 16
	next := int32(i)
	for range longestChain {
		next = d.functions[next].thunk
		if next == none {
			return
		}
	}
	d.functions[i].thunk, d.functions[i].stub = none, false
}

func (d *discovery) publishLabels(labels []label) {
	size := 0
	for i := range labels {
		if labels[i].name == "" {
			labels[i].name = thunkName(&d.functions[i], labels)
		}
		size += nameSize(labels[i].name, labels[i].symbol)
	}
	var text textBuilder
	text.reserve(size)
	for i, l := range labels {
		d.functions[i].name, d.functions[i].symbol = text.addName(l.name, l.symbol)
	}
	d.functionText = text.String()
}

// thunkName names a function without a symbol after where it jumps, or its address.
func thunkName(f *functionRow, labels []label) string {
	switch {
	case f.thunk == none || labels[f.thunk].symbol == "":
		return "sub_" + strconv.FormatUint(f.entry, 16)
	case f.stub:
		return labels[f.thunk].name
	default:
		return "j_" + labels[f.thunk].name + "_" + strconv.FormatUint(f.entry, 16)
	}
}

// publishBodies moves each candidate's body into the tables, and lets go of it.
func (d *discovery) publishBodies() {
	d.reserveBodies()
	d.fromCode = make([][]Reference, len(d.all))
	for i, c := range d.all {
		d.functions[i].functionParts = functionParts{
			blocks:     appendRows(&d.blocks, c.blocks),
			switches:   d.publishSwitches(c.switches),
			landings:   appendRows(&d.landings, c.landings),
			entrances:  appendRows(&d.entrances, c.entrances),
			registered: c.registered,
			detached:   appendRows(&d.detached, mergeRanges(blockRanges(nil, c.detached))),
			unresolved: appendRows(&d.unresolved, c.unresolved),
		}
		d.fromCode[i] = c.refs
		c.body = body{}
	}
}

// reserveBodies sizes the large tables beforehand, since growing them would take several times their memory.
func (d *discovery) reserveBodies() {
	var blocks, targets, cases int
	for _, c := range d.all {
		blocks += len(c.blocks)
		counted := map[*JumpTable]bool{}
		for _, s := range c.switches {
			if !counted[s.table] {
				counted[s.table] = true
				targets += len(s.table.Targets)
				cases += len(s.cases)
			}
		}
	}
	const work = "the tables of functions"
	d.blocks = memory.Grow(work, d.blocks, blocks)
	d.targets = memory.Grow(work, d.targets, targets)
	d.cases = memory.Grow(work, d.cases, cases)
}

func (d *discovery) publishSwitches(switches []dispatch) span {
	all := span{uint32(len(d.switches)), uint32(len(switches))}
	// An interpreter dispatches through one table from hundreds of places.
	stored := map[*JumpTable]switchRow{}
	for _, s := range switches {
		row, known := stored[s.table]
		if !known {
			row = switchRow{
				address: s.table.Address, entrySize: uint8(s.table.EntrySize),
				targets: appendRows(&d.targets, s.table.Targets), cases: appendRows(&d.cases, s.cases),
			}
			stored[s.table] = row
		}
		d.switches = append(d.switches, row)
	}
	return all
}
