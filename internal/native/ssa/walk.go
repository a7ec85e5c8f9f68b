package ssa

import "slices"

// walk rebuilds each block's values. step returns the value itself to keep it,
// another to replace it, or nil to drop it; what it emits comes first.
func (f *Func) walk(step func(*Value) *Value, atEnd func(*Block)) {
	var old []*Value
	for _, b := range f.Blocks {
		f.current = b
		old = append(old[:0], b.Values...)
		b.Values = b.Values[:0]
		for _, v := range old {
			if v.forward != nil {
				continue
			}
			resolveAll(v.Args)
			f.pc = v.PC
			switch with := step(v); with {
			case v:
				b.Values = append(b.Values, v)
			case nil:
				f.changed = true
			default:
				f.replace(v, with)
			}
		}
		resolveAll(b.Control)
		if atEnd != nil {
			f.pc = b.PC
			atEnd(b)
		}
	}
}

// before runs emit with new values going just before v.
func (f *Func) before(v *Value, emit func()) { f.beside(v, 0, emit) }

// after runs emit with new values going just after v.
func (f *Func) after(v *Value, emit func()) { f.beside(v, 1, emit) }

func (f *Func) beside(v *Value, distance int, emit func()) {
	b := v.Block
	at := slices.Index(b.Values, v) + distance
	rest := slices.Clone(b.Values[at:])
	b.Values = b.Values[:at]
	f.current, f.pc = b, v.PC
	emit()
	b.Values = append(b.Values, rest...)
}

// cleanup resolves replaced values, removes dead ones and counts uses.
func (f *Func) cleanup() {
	live := make([]bool, f.nextID)
	var work []*Value
	use := func(values []*Value) {
		resolveAll(values)
		for _, v := range values {
			if !live[v.ID] {
				live[v.ID], v.Uses = true, 0
				work = append(work, v)
			}
			v.Uses++
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.forward == nil && v.HasEffect() {
				live[v.ID], v.Uses = true, 0
				work = append(work, v)
			}
		}
	}
	for _, b := range f.Blocks {
		use(b.Control)
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		use(v.Args)
	}
	keep := func(values []*Value) []*Value {
		kept := values[:0]
		for _, v := range values {
			if live[v.ID] {
				kept = append(kept, v)
			}
		}
		return kept
	}
	for _, b := range f.Blocks {
		b.Phis, b.Values = keep(b.Phis), keep(b.Values)
	}
}

func moveLastToFront(b *Block, n int) {
	at := len(b.Values) - n
	b.Values = append(slices.Clone(b.Values[at:]), b.Values[:at]...)
}
