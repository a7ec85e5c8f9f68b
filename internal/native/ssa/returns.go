package ssa

import "slices"

// separateReturns turns `r = 1; goto end; ... end: return r;` into `return 1;`.
func (f *Func) separateReturns() {
	for range maxRounds {
		if !f.step((*Func).splitReturns) {
			return
		}
		f.step((*Func).tidyFlow)
	}
}

// splitReturns gives each value that reaches a shared return a return of its own.
func (f *Func) splitReturns() {
	for _, b := range f.Blocks {
		if b.Kind != Return || len(b.Phis) == 0 || !onlyCasts(b) {
			continue
		}
		f.groupPredecessors(b)
		for i, p := range b.Preds {
			copies := map[*Value]*Value{}
			for _, phi := range b.Phis {
				copies[phi] = phi.Args[i]
			}
			translate := func(values []*Value) []*Value {
				values = slices.Clone(values)
				for j, v := range values {
					if c := copies[v]; c != nil {
						values[j] = c
					}
				}
				return values
			}
			own := f.newBlock(Return, p.PC)
			for _, v := range b.Values {
				copies[v] = f.emitIn(own, v.Op, v.size(), v.Imm, translate(v.Args)...)
			}
			own.Control, own.Preds = translate(b.Control), []*Block{p}
			p.replaceSucc(b, own)
		}
		b.Preds = nil
		f.changed = true
	}
	f.order()
}

// onlyCasts reports whether b computes no more than `(long)-x`, which is worth repeating.
func onlyCasts(b *Block) bool {
	const maxCasts = 2
	isUnary := func(v *Value) bool { return len(v.Args) <= 1 }
	return len(b.Values) <= maxCasts && isSpeculable(b) && every(b.Values, isUnary)
}
