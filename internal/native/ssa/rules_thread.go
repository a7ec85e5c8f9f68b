package ssa

import (
	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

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
	if c.TLVGetter && len(call.Args) > 1 {
		return f.describedThreadLocal(v)
	}
	lookup := c.Import != nil && (c.Import.Name == "__tls_get_addr" || c.Import.Name == "___tls_get_addr")
	givenSlot := len(call.Args) > 1 && call.Args[1].Op == ir.Addr
	if !lookup && !c.TLSDescriptor || !givenSlot || v.Imm != 0 {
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
	} else if second := img.RelocationAt(slot + uint64(f.word)); second != nil {
		address = f.threadLocalOf(second)
	} else {
		offset, _ := img.Uint(slot+uint64(f.word), f.word)
		address = f.leaf(ThreadLocal, f.word, offset)
	}
	return f.replaceLookup(v, address)
}

// describedThreadLocal replaces the result of the getter in a Mach-O descriptor.
func (f *Func) describedThreadLocal(v *Value) *Value {
	const offsetField = 2
	img, descriptor := f.Program.Image, v.Args[0].Args[1].resolved()
	switch {
	case descriptor.Op == Import:
		return f.replaceLookup(v, descriptor)
	case descriptor.Op == ir.Addr && proto.IsTLVDescriptor(img, descriptor.Imm):
		offset, _ := img.Uint(descriptor.Imm+offsetField*uint64(f.word), f.word)
		return f.replaceLookup(v, f.leaf(ThreadLocal, f.word, offset))
	}
	return v
}

// replaceLookup returns address for v, the result of a call that then has no effect.
func (f *Func) replaceLookup(v, address *Value) *Value {
	call := v.Args[0]
	f.account(call, Housekeeping)
	call.Op = ir.Undef
	call.Args = nil
	call.Call = &Call{Site: proto.Site{Prototype: call.Call.Prototype}}
	return f.resize(address, v.size())
}
