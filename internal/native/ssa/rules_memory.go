package ssa

import (
	"math"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

func (f *Func) simplifyEffect(v *Value) *Value {
	switch v.Op {
	case ir.Load:
		if with := f.foldLoad(v.Args[0], v.size()); with != nil {
			return with
		}
		// A byte of a character class entry is a test of the whole entry.
		if entry, offset := v.Args[0].SplitOffset(); v.Size == 1 && offset&^1 == 0 && isCharacterClass(entry) {
			return f.extract(f.emit(ir.Load, 2, 0, entry), int(offset), 1)
		}
	case ir.Store:
		return f.simplifyStore(v)
	case ir.Call:
		for i, p := range v.Call.Params {
			if p.Float {
				v.Args[1+i] = f.asFloat(v.Args[1+i])
			}
		}
	case SetSP:
		if sp := v.Args[0]; sp.Op == Local {
			f.Frame.bottom = min(f.Frame.bottom, sp.Int())
			return nil
		}
	case Result:
		return f.threadLocalResult(v)
	}
	return v
}

// isCharacterClass reports whether address indexes the table behind glibc's isalpha.
func isCharacterClass(address *Value) bool {
	return address.Op == ir.Add && slices.ContainsFunc(address.Args, func(table *Value) bool {
		if table.Op != ir.Load || table.Args[0].Op != Result {
			return false
		}
		imported := table.Args[0].Args[0].Call.Import
		return imported != nil && imported.Name == "__ctype_b_loc"
	})
}

func (f *Func) simplifyStore(v *Value) *Value {
	address, x := v.Args[0], v.Args[1]
	switch {
	case address.Op == Local && (x.Op == ir.Undef || x.Op == Canary || f.isSavedArgumentPointer(v)):
		// A saved register or the canary: no object of the source's lies across it.
		if x.Op == Canary || v.Block.ID <= 1 || f.Frame.promoted == 0 {
			f.Frame.addFence(address.Int(), v.size())
		}
		return nil
	case x.Op == ir.Concat && (address.Op != Local || f.Frame.promoted > 0):
		half := x.size() / 2
		for i, part := range [2]*Value{x.Args[1], x.Args[0]} {
			store := f.newValue(ir.Store, half, 0, f.offset(address, int64(i*half)), part)
			if store.Block = f.current; f.simplifyStore(store) == store {
				f.current.Values = append(f.current.Values, store)
			}
		}
		return nil
	}
	return v
}

// isSavedArgumentPointer recognises the store by which a 32-bit main, having
// realigned the stack, remembers where to restore it.
func (f *Func) isSavedArgumentPointer(store *Value) bool {
	const longestPrologue = 32
	x := store.Args[1]
	isFirstArgument := x.Op == Local && x.Int() == f.inFrame(0)
	inPrologue := store.PC-f.Source.Entry() < longestPrologue
	return f.Program.Platform.Habits.RealignsInMain && isFirstArgument && inPrologue && f.Source.Name() == "main"
}

// foldLoad returns what a load must give, when the file or the ABI says so.
func (f *Func) foldLoad(address *Value, size int) *Value {
	base, offset := address.SplitOffset()
	img := f.Program.Image
	switch base.Op {
	case Register:
		if ir.Reg(base.Imm) != f.Spec.ThreadPointer || size != f.word || img.Format != image.ELF {
			return nil
		}
		switch thread := f.Program.Platform.Thread; {
		case offset == 0 && thread.PointsToItself:
			return base
		case offset != 0 && offset == thread.Canary:
			return f.leaf(Canary, size, 0)
		}
	case Local:
		if base.Imm == 0 && size == f.word && f.Spec.CallPushes() {
			return f.leaf(Register, size, uint64(ir.NoReg))
		}
	case Import:
		if img.Imports[base.Imm].Name == "__stack_chk_guard" {
			return f.leaf(Canary, size, 0)
		}
	case ir.Addr:
		return f.foldImageLoad(base.Imm, size)
	}
	return nil
}

func (f *Func) foldImageLoad(at uint64, size int) *Value {
	img := f.Program.Image
	section := img.SectionAt(at)
	if section == nil || at+uint64(size) > section.End {
		return nil
	}
	if !section.Constant && !section.Slots && !section.Code {
		if name := f.Program.DataName(at); name == "__stack_chk_guard" || name == "__security_cookie" {
			return f.leaf(Canary, size, 0)
		}
		return nil
	}
	if found := img.RelocationsIn(at-min(at, uint64(f.word-1)), at+uint64(size)); len(found) > 0 {
		if found[0].Address != at || size != f.word {
			return nil
		}
		return f.relocated(&found[0])
	}
	if size == 10 {
		mantissa, _ := img.Uint(at, 8)
		exponent, ok := img.Uint(at+8, 2)
		if x, exact := extendedConstant(mantissa, exponent); ok && exact {
			return f.convert(ir.FConvert, 10, f.Const(8, math.Float64bits(x)))
		}
		return nil
	}
	if n, ok := img.Uint(at, size); ok && (!section.Slots || n != 0 || img.Relocatable) {
		return f.Const(size, n)
	}
	return nil
}

func (f *Func) relocated(r *image.Relocation) *Value {
	switch {
	case r.Kind == image.Internal:
		return f.leaf(ir.Addr, f.word, r.Target)
	case r.Kind == image.External && r.Import >= 0:
		return f.offset(f.leaf(Import, f.word, uint64(r.Import)), int64(r.Target))
	case r.Kind == image.TLSThread:
		return f.binary(ir.Sub, f.threadLocalOf(r), f.threadPointer())
	}
	return nil
}

func (f *Func) threadPointer() *Value {
	return f.leaf(Register, f.word, uint64(f.Spec.ThreadPointer))
}

func (f *Func) threadLocalOf(r *image.Relocation) *Value {
	if r.Import >= 0 {
		return f.leaf(Import, f.word, uint64(r.Import))
	}
	return f.leaf(ThreadLocal, f.word, r.Target)
}

// threadLocal names thread pointer + offset when that lies in an executable's own TLS block.
func (f *Func) threadLocal(base *Value, offset int64) *Value {
	tls := f.Program.Image.TLS
	if tls == nil || ir.Reg(base.Imm) != f.Spec.ThreadPointer || f.Program.Image.Format != image.ELF || f.Source.Go() {
		return nil
	}
	start := f.Program.Platform.Thread.Block(tls.Size, tls.Alignment)
	if offset < start || offset >= start+int64(tls.Size) {
		return nil
	}
	return f.leaf(ThreadLocal, f.word, uint64(offset-start))
}

// threadLocalResult replaces the result of the dynamic linker's TLS lookups.
func (f *Func) threadLocalResult(v *Value) *Value {
	call := v.Args[0]
	c := call.Call
	lookup := c.Import != nil && (c.Import.Name == "__tls_get_addr" || c.Import.Name == "___tls_get_addr")
	if !lookup && !c.TLSDescriptor || len(call.Args) < 2 || call.Args[1].Op != ir.Addr || v.Imm != 0 {
		return v
	}
	img, slot := f.Program.Image, call.Args[1].Imm
	r := img.RelocationAt(slot)
	if r == nil {
		return v
	}
	var address *Value
	if c.TLSDescriptor {
		address = f.binary(ir.Sub, f.threadLocalOf(r), f.threadPointer())
	} else if r = img.RelocationAt(slot + uint64(f.word)); r != nil {
		address = f.threadLocalOf(r)
	} else {
		offset, _ := img.Uint(slot+uint64(f.word), f.word)
		address = f.leaf(ThreadLocal, f.word, offset)
	}
	// With its result gone, the call has no effect.
	call.Op, call.Args, call.Call = ir.Undef, nil, &Call{Site: proto.Site{Prototype: c.Prototype}}
	return f.resize(address, v.size())
}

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
