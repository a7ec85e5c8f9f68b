package program

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"rea/internal/format/image"
)

// publish turns the candidates into the program's functions.
func (d *discovery) publish() {
	d.tidy()
	d.all = slices.DeleteFunc(d.all, func(c *candidate) bool { return len(c.blocks) == 0 })
	functions := make([]Function, len(d.all))
	d.Functions = make([]*Function, len(d.all))
	d.parallel(len(d.all), func(_ *explorer, i int) { functions[i] = d.describe(d.all[i], i) })
	d.references.parts = append(make([][]Reference, 0, len(d.all)+1), d.pointers)
	d.references.image = d.Image
	for i, c := range d.all {
		d.Functions[i] = &functions[i]
		d.references.parts = append(d.references.parts, c.refs)
	}
	for i, c := range d.all {
		if c.forward != 0 {
			d.linkThunk(d.Functions[i], c.forward)
		}
	}
	for _, f := range d.Functions {
		breakCycle(f)
	}
	for _, f := range d.Functions {
		if f.Name == "" {
			f.Name = thunkName(f)
		}
	}
}

func (d *discovery) describe(c *candidate, index int) Function {
	f := Function{
		Index: index, Entry: c.entry, Name: c.name, Blocks: c.blocks, Detached: mergeRanges(blockRanges(nil, c.detached)),
		NoReturn: c.noReturn, AddressTaken: d.taken.has(c.entry), Go: c.goCode && d.Image.PointerSize == 8, unresolved: c.unresolved,
	}
	for _, s := range d.Image.SymbolsAt(c.entry) {
		if s.Kind == image.ThreadLocal {
			continue
		}
		if f.Exported = f.Exported || s.Exported; f.Symbol == "" && !c.goCode && (s.Kind == image.Function || !strings.HasSuffix(s.Name, "__")) {
			f.Symbol, f.Name = s.Name, Demangle(s.Name)
		}
	}
	if c.goCode {
		f.Symbol = c.name
	}
	return f
}

// linkThunk connects a function that only jumps with the function or slot that it jumps to.
func (d *discovery) linkThunk(f *Function, target uint64) {
	if f.Thunk = d.FunctionAt(target); f.Thunk != nil {
		return
	}
	r := d.Image.RelocationAt(target)
	switch {
	case r != nil && r.Kind == image.External:
		// A named function that ends up as one jump is still the program's own.
		if imp := &d.Image.Imports[r.Import]; f.Name == "" || f.Symbol == imp.Name {
			f.Import, f.Stub, f.Name, f.Symbol = imp, true, Demangle(imp.Name), imp.Name
		}
	case r != nil && r.Kind == image.Resolver:
		if resolver := d.FunctionAt(r.Target); resolver != nil && f.Name == "" && resolver.Symbol != "" {
			f.Name = resolver.Name
		}
		f.Stub = d.code.at(f.Entry).stubs
	default:
		f.Thunk = d.FunctionAt(d.slotTarget(target))
		f.Stub = f.Thunk != nil && f.Name == ""
	}
}

// breakCycle makes sure that following Thunk from f ends, and soon.
func breakCycle(f *Function) {
	const longestChain = 16
	next := f
	for range longestChain {
		if next = next.Thunk; next == nil {
			return
		}
	}
	f.Thunk, f.Stub = nil, false
}

// thunkName names a function without a symbol after where it jumps, or its address.
func thunkName(f *Function) string {
	if to := f.Thunk; to != nil && to.Symbol != "" {
		if f.Stub {
			return to.Name
		}
		return "j_" + to.Name + "_" + strconv.FormatUint(f.Entry, 16)
	}
	return "sub_" + strconv.FormatUint(f.Entry, 16)
}

// Demangle returns a C++ or Rust symbol as its source spells it, without
// parameters. It returns any other name unchanged.
func Demangle(symbol string) string {
	const longest, maxLengthLog2 = 4096, 12
	if len(symbol) > longest || !strings.HasPrefix(symbol, "_Z") && !strings.HasPrefix(symbol, "_R") {
		return symbol
	}
	return cmp.Or(demangle.Filter(symbol, demangle.NoParams, demangle.MaxLength(maxLengthLog2)), symbol)
}
