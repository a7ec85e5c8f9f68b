package ssa

import "rea/internal/native/ir"

// findAddresses takes constants for addresses in code that has no relocations to tell them apart.
func (f *Func) findAddresses() {
	img := f.Program.Image
	if img.Relocatable {
		return
	}
	convert := func(values []*Value) {
		for i, a := range values {
			if a.IsConst() && a.size() == f.word && a.Imm >= 0x10000 && f.looksLikeAddress(a.Imm) {
				values[i], f.changed = f.leaf(ir.Addr, f.word, a.Imm), true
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
		s = f.Program.Image.SectionAt(n - 1)
	}
	return s != nil && (!s.Code || f.Program.FunctionAt(n).Exists()) && (n&0xffff != 0 || len(f.Program.ReferencesTo(n, n+1)) > 0 && !s.Code && n != f.Program.Image.Base)
}
