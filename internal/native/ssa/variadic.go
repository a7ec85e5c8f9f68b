package ssa

import "rea/internal/native/abi"

// resolveVariadic points the addresses of unnamed arguments at the areas of a real va_list.
func (f *Func) resolveVariadic() {
	if !f.Prototype.Variadic {
		return
	}
	moved := map[*Value]*Value{}
	f.current = f.Blocks[0]
	count := len(f.current.Values)
	f.Each(func(v *Value) {
		for i, a := range v.Args {
			if a.Op != Local || v.Op == SetSP {
				continue
			}
			if _, done := moved[a]; !done {
				moved[a] = f.inVaArea(a.Int())
			}
			if moved[a] != nil {
				v.Args[i] = moved[a]
			}
		}
	})
	moveLastToFront(f.current, len(f.current.Values)-count)
}

// inVaArea returns a frame offset as an address in the unnamed arguments, or nil if it is not one.
func (f *Func) inVaArea(offset int64) *Value {
	var areas [VaFloatRegs + 1]abi.Area
	areas[VaStack], areas[VaIntRegs], areas[VaFloatRegs] = f.Prototype.VaAreas()
	// The end of one area may be the start of the next, and a va_list holds ends.
	for _, name := range [...]Area{VaStack, VaFloatRegs, VaIntRegs} {
		if areas[name].Holds(offset) {
			return f.offset(f.leaf(VaArea, f.word, uint64(name)), offset-areas[name].Base)
		}
	}
	return nil
}
