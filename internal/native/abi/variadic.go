package abi

// A VaList is the form of a platform's va_list.
type VaList uint8

// The forms.
const (
	// VaPointer walks up the stack. A callee saves unnamed registers just below its stack arguments.
	VaPointer VaList = iota
	// VaOneArea is System V's: { unsigned gp_offset, fp_offset; void *overflow_arg_area, *reg_save_area; }
	VaOneArea
	// VaTwoAreas is AAPCS64's: { void *stack, *gr_top, *vr_top; int gr_offs, vr_offs; }
	VaTwoAreas
)

// SavedFloatSize is the bytes that a variadic function keeps of each float register.
const SavedFloatSize = 16

// A SaveArea is a run of stack slots in which a variadic function keeps consecutive argument registers.
type SaveArea struct {
	First  int   // index of the first saved register among its class's arguments
	Count  int   // 0 when there is no area
	Offset int64 // of its slot, from the stack pointer on entry
	Stride int64
}

// Slot returns the offset of the ith saved register. A negative i counts back over the named ones.
func (a SaveArea) Slot(i int) int64 { return a.Offset + a.Stride*int64(i) }

// An Area is memory that a va_list points into. Offsets are from the stack pointer on entry.
type Area struct {
	// Base is the address that the va_list holds.
	Base int64
	// The function computes addresses from First to Last, both included. There are none if Last is less.
	First, Last int64
}

// Holds reports whether an offset is an address in the area.
func (a Area) Holds(offset int64) bool { return a.First <= offset && offset <= a.Last }

var noArea = Area{Last: -1}

// VaAreas returns where one variadic function finds its unnamed arguments: on the stack, in saved
// integer registers and in saved float registers. named stands after its named arguments.
func (c *Convention) VaAreas(named Placer, intSaves, floatSaves SaveArea) (stack, ints, floats Area) {
	const endless = 1<<63 - 1
	start := int64(c.Platform.Spec.ReturnAddressSize() + named.StackUsed())
	if c.VaList == VaPointer && intSaves.Count > 0 {
		start = intSaves.Offset
	}
	stack = Area{Base: start, First: start, Last: endless}
	switch c.VaList {
	case VaOneArea:
		return stack, c.oneArea(intSaves, floatSaves), noArea
	case VaTwoAreas:
		return stack, knownByItsEnd(intSaves, len(c.IntArgs)), knownByItsEnd(floatSaves, len(c.FloatArgs))
	}
	return stack, noArea, noArea
}

// oneArea has room for every integer register and then every float register, named or not.
func (c *Convention) oneArea(ints, floats SaveArea) Area {
	intsSize, wholeSize := c.oneAreaSizes()
	switch {
	case floats.Count > 0:
		base := floats.Slot(-floats.First) - intsSize
		return Area{Base: base, First: base, Last: base + wholeSize - 1}
	case ints.Count > 0:
		base := ints.Slot(-ints.First)
		return Area{Base: base, First: base, Last: ints.Slot(ints.Count) - 1}
	}
	return noArea
}

func (c *Convention) oneAreaSizes() (ints, whole int64) {
	ints = int64(len(c.IntArgs) * c.Word())
	return ints, ints + int64(len(c.FloatArgs)*SavedFloatSize)
}

// knownByItsEnd describes an area of which gcc may keep only the first few of so many registers.
func knownByItsEnd(a SaveArea, registers int) Area {
	if a.Count == 0 {
		return noArea
	}
	return Area{Base: a.Slot(registers - a.First), First: a.Offset, Last: a.Slot(a.Count)}
}

// A VaCursor is the state of a va_list in a running program.
type VaCursor struct {
	word         int
	stack        uint64
	ints, floats savedRegisters
}

type savedRegisters struct{ next, end, stride uint64 }

// OpenVaList reads the va_list that a function was given as the argument list.
func (c *Convention) OpenVaList(list uint64, load func(address uint64, size int) uint64) *VaCursor {
	word := c.Word()
	pointer := func(at uint64) uint64 { return load(list+at, word) }
	offset := func(at uint64) uint64 { return uint64(int32(load(list+at, 4))) }
	v := &VaCursor{word: word, stack: list}
	switch c.VaList {
	case VaOneArea:
		area := pointer(16)
		intsSize, wholeSize := c.oneAreaSizes()
		v.stack = pointer(8)
		v.ints = savedRegisters{area + offset(0), area + uint64(intsSize), uint64(word)}
		v.floats = savedRegisters{area + offset(4), area + uint64(wholeSize), SavedFloatSize}
	case VaTwoAreas:
		v.stack = pointer(0)
		v.ints = savedRegisters{pointer(8) + offset(24), pointer(8), uint64(word)}
		v.floats = savedRegisters{pointer(16) + offset(28), pointer(16), SavedFloatSize}
	}
	return v
}

// Next returns the address of the next argument, which has at most 8 bytes.
func (v *VaCursor) Next(isFloat bool, size int) uint64 {
	saved := &v.ints
	if isFloat {
		saved = &v.floats
	}
	if address := saved.next; address < saved.end {
		saved.next += saved.stride
		return address
	}
	address := v.stack
	v.stack += uint64(roundUp(size, v.word))
	return address
}
