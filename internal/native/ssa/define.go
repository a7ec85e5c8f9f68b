package ssa

import "rea/internal/native/ir"

// definitions renames mutable variables (registers, then stack slots) into SSA
// values. Blocks are filled in reverse postorder; a read that reaches a join
// gets a phi, whose arguments finish supplies.
type definitions struct {
	f       *Func
	count   int
	size    func(variable int) int
	initial func(variable int) *Value
	pending []pendingPhi
	// sparse replaces the per-block tables when they would be too large.
	sparse map[[2]int32]*Value
}

// maxDenseDefinitions bounds the entries of the per-block tables.
const maxDenseDefinitions = 1 << 22

type pendingPhi struct {
	phi      *Value
	variable int
}

func (f *Func) newDefinitions(count int, size func(int) int, initial func(int) *Value) *definitions {
	d := &definitions{f: f, count: count, size: size, initial: initial}
	if count*len(f.Blocks) > maxDenseDefinitions {
		d.sparse = map[[2]int32]*Value{}
		return d
	}
	table := make([]*Value, count*len(f.Blocks))
	for i, b := range f.Blocks {
		b.defs = table[i*count : (i+1)*count]
	}
	return d
}

func (d *definitions) write(b *Block, variable int, v *Value) {
	if d.sparse != nil {
		d.sparse[[2]int32{b.ID, int32(variable)}] = v
	} else {
		b.defs[variable] = v
	}
}

func (d *definitions) own(b *Block, variable int) *Value {
	if d.sparse != nil {
		return d.sparse[[2]int32{b.ID, int32(variable)}]
	}
	return b.defs[variable]
}

func (d *definitions) read(b *Block, variable int) *Value {
	at := b
	v := d.own(at, variable)
	for v == nil && len(at.Preds) == 1 {
		at = at.Preds[0]
		v = d.own(at, variable)
	}
	switch {
	case v != nil:
	case len(at.Preds) == 0:
		v = d.initial(variable)
	default:
		v = d.f.newPhi(at, d.size(variable))
		d.pending = append(d.pending, pendingPhi{v, variable})
	}
	d.write(at, variable, v)
	d.write(b, variable, v)
	return v.resolved()
}

// finish gives every phi its arguments and calls visit on it.
func (d *definitions) finish(visit func(phi *Value, variable int)) {
	for len(d.pending) > 0 {
		p := d.pending[len(d.pending)-1]
		d.pending = d.pending[:len(d.pending)-1]
		for _, pred := range p.phi.Block.Preds {
			p.phi.Args = append(p.phi.Args, d.read(pred, p.variable))
		}
		visit(p.phi, p.variable)
	}
	for _, b := range d.f.Blocks {
		b.defs = nil
	}
}

// insert returns whole with part written at the given byte offset.
func (f *Func) insert(whole, part *Value, offset int) *Value {
	if part.Size == whole.Size {
		return part
	}
	if v := f.widenByteOperation(whole, part, offset); v != nil {
		return v
	}
	half := whole.size() / 2
	if offset >= half {
		return f.concat(f.insert(f.extract(whole, half, half), part, offset-half), f.extract(whole, 0, half))
	}
	return f.concat(f.extract(whole, half, half), f.insert(f.extract(whole, 0, half), part, offset))
}

// widenByteOperation makes `or ah, 2` an operation on the whole register. It returns nil for anything else.
func (f *Func) widenByteOperation(whole, part *Value, offset int) *Value {
	isLowByte := part.Size == 1 && offset < 2 // al or ah
	if !isLowByte || !isBitwise(part.Op) || !part.Args[1].IsConst() || part.IsBool() {
		return nil
	}
	old := part.Args[0]
	if old.Op != ir.Extract || int(old.Imm) != offset {
		return nil
	}
	source := old.Args[0]
	if source != whole && source != unextended(whole, ir.ZeroExt) {
		return nil
	}
	n := part.Args[1].Imm << (8 * offset)
	if part.Op == ir.And {
		n |= ^(part.mask() << (8 * offset))
	}
	return f.resize(f.binary(part.Op, source, f.Const(source.size(), n)), whole.size())
}
