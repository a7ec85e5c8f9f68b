package ssa

import "rea/internal/native/ir"

// granule is 64 KiB. Systems map nothing below that, and its multiples are more often sizes or flags than addresses.
const granule = 0x10000

// findAddresses takes constants for addresses in code that has no relocations to tell them apart.
func (f *Func) findAddresses() {
	img := f.Program.Image
	if img.Relocatable {
		return
	}
	convert := func(values []*Value) {
		for i, a := range values {
			if a.IsConst() && a.size() == f.word && a.Imm >= granule && f.looksLikeAddress(a.Imm) {
				values[i] = f.leaf(ir.Addr, f.word, a.Imm)
				f.changed = true
			}
		}
	}
	f.Each(func(v *Value) {
		switch v.Op {
		case ir.Load, ir.Store, ir.Call, ir.Add, ir.Sub, ir.Select, ir.Eq, ir.Ne, Phi, ir.CallIntrinsic, ir.Syscall:
			convert(v.Args)
		}
	})
	for _, b := range f.Blocks {
		if b.Kind == Return {
			convert(b.Control)
		}
	}
}

func (f *Func) looksLikeAddress(n uint64) bool {
	s := f.Program.Image.SectionAt(n)
	if s == nil {
		s = f.Program.Image.SectionAt(n - 1) // an end pointer
	}
	switch {
	case s == nil:
		return false
	case n%granule == 0:
		return !s.Code && n != f.Program.Image.Base && len(f.Program.ReferencesTo(n, n+1)) > 0
	}
	return !s.Code || f.Program.FunctionAt(n).Exists()
}
