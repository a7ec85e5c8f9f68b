package program

import (
	"cmp"
	"slices"
	"sort"

	"rea/internal/format/image"
	"rea/internal/native/arch"
)

// A Landing is a call from which an exception comes back into its function. Its pad is one of the
// function's blocks, though no block has it as a successor.
type Landing struct {
	Call, ReturnAddress uint64
	Pad                 int32
}

// HasLandingPads reports whether any function may have Landings, so that code exported with it may have to be C++.
func (p *Program) HasLandingPads() bool { return p.followsPads }

// Landings returns f's, by address. The caller must not change them.
func (f Function) Landings() []Landing { return rowsIn(f.p.landings, f.row().landings) }

// Landings returns those of b's calls.
func (b Block) Landings() []Landing { return landingsIn(b.fn.Landings(), b.row) }

// OrdinaryBlocks says, for each of f's blocks, whether the entry reaches it without an exception.
func (f Function) OrdinaryBlocks() []bool {
	reached := make([]bool, f.NumBlocks())
	for work := []int32{0}; len(work) > 0; work = work[1:] {
		if !reached[work[0]] {
			reached[work[0]] = true
			work = append(work, f.Block(int(work[0])).Succs()...)
		}
	}
	return reached
}

func landingsIn(all []Landing, b *block) []Landing {
	from := all[sort.Search(len(all), func(i int) bool { return all[i].Call >= b.start }):]
	return from[:sort.Search(len(from), func(i int) bool { return from[i].Call >= b.end })]
}

// hasOnlyCleanupsOfC reports whether an image's landing pads are those of C's cleanup attribute.
// Showing them would take C++, so they stay detached.
func hasOnlyCleanupsOfC(img *image.Image) bool {
	var ofC, ofOthers bool
	note := func(name string) {
		switch name {
		case "__gcc_personality_v0", "__gcc_personality_seh0":
			ofC = true
		case "__gxx_personality_v0", "__gxx_personality_seh0", "__objc_personality_v0", "rust_eh_personality":
			ofOthers = true
		}
	}
	for i := range img.Imports {
		note(img.Imports[i].Name)
	}
	for i := range img.Symbols {
		note(img.Symbols[i].Name)
	}
	// A stripped Rust program has no name for its routine, but asks for its call's address as each of them does.
	asksUnwinder := slices.ContainsFunc(img.Imports, func(i image.Import) bool { return i.Name == "_Unwind_GetIPInfo" })
	return ofC && !ofOthers && !asksUnwinder
}

// A throw is a Landing whose pad is not yet a block.
type throw struct{ call, returnAddress, pad uint64 }

// followLanding goes on at the landing pad of w's call, if it has one.
func (e *explorer) followLanding(w *arch.Walker) {
	if !e.followsPads || e.detach {
		return
	}
	site, covered := e.Image.CallSiteOf(w.After().PC)
	if covered && site.Pad != 0 && !e.isOther(site.Pad) {
		e.throws = append(e.throws, throw{w.PC, w.After().PC, site.Pad})
		e.work = append(e.work, e.ownPlace(site.Pad))
	}
}

// linkLandings finds the blocks of the pads.
func (e *explorer) linkLandings() {
	g := &e.graph
	g.landings = g.landings[:0]
	for _, t := range e.throws {
		if pad := blockAt(g.blocks, t.pad); pad >= 0 {
			g.landings = append(g.landings, Landing{t.call, t.returnAddress, pad})
		}
	}
	slices.SortFunc(g.landings, func(a, b Landing) int { return cmp.Compare(a.Call, b.Call) })
}

// runBlock interprets block i, and gives each of its landing pads the state after its call.
func (t *tracker) runBlock(f *flow, i int32) {
	b := &f.blocks[i]
	from := b.place()
	for _, l := range landingsIn(f.landings, b) {
		t.run(from, l.ReturnAddress)
		from.PC = l.ReturnAddress
		if t.entries[l.Pad][0] < 0 {
			sp := t.Code.Spec().SP
			atCall := t.regs[sp]
			t.regs[sp].n += uint64(t.Image.PushedFor(l.ReturnAddress))
			t.entries[l.Pad] = t.save(t.entries[i])
			t.regs[sp] = atCall
			t.pads = append(t.pads, l.Pad)
		}
	}
	t.run(from, b.end)
}
