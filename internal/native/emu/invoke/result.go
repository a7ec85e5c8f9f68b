package invoke

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"rea/internal/native/emu"
	"rea/internal/native/ir"
)

// A Result is what a run did.
type Result struct {
	// Stop is nil when the function returned. The fields below describe the state either way.
	Stop *emu.Stop
	// Instruction is the text of the instruction at Stop.PC.
	Instruction string
	// Callers holds the addresses of the innermost calls that led to Stop.PC.
	Callers []uint64

	Steps      uint64
	Convention string
	// Integers and Floats are the convention's result registers, in order. Which
	// of them mean anything depends on the function's type, which the machine does not know.
	Integers []IntegerResult
	Floats   []FloatResult
	// Pointee is the memory that the first integer result points at, if any, up to
	// MaxPointee bytes: to the end of an argument or allocation, else to the first zero.
	Pointee []byte
	// Buffers has the final contents of each String and Buffer argument.
	Buffers []BufferResult
	// Globals lists the runs of the image's bytes that changed, up to MaxGlobalBytes.
	Globals          []Change
	GlobalsTruncated bool
	// Output is what was written to standard output and error, up to MaxOutput bytes.
	Output          []byte
	OutputTruncated bool
	Errno           int
	// Calls lists the modelled functions that ran, by name.
	Calls []ModelledCall
}

// Limits on a result.
const (
	MaxPointee     = 4096
	MaxGlobalBytes = 64 << 10
	MaxOutput      = 1 << 20
	maxCallers     = 32
)

// An IntegerResult is a general register.
type IntegerResult struct {
	Register string
	Value    uint64
}

// A FloatResult is a float register, read both ways.
type FloatResult struct {
	Register string
	Single   float32
	Double   float64
}

// A BufferResult is the memory of one argument.
type BufferResult struct {
	Argument int
	Address  uint64
	Bytes    []byte // a String's include its terminator
	Changed  bool
}

// A Change is new contents at an address.
type Change struct {
	Address uint64
	Bytes   []byte
}

// A ModelledCall counts the uses of one model.
type ModelledCall struct {
	Name  string
	Count int
	// Approximate says that the real function may differ in the last digits.
	Approximate bool
}

func (p *process) result(stop *emu.Stop) *Result {
	r := &Result{
		Stop: stop, Steps: p.Steps, Convention: p.convention.Name,
		Output: p.output, OutputTruncated: p.outputTruncated, Errno: int(int32(p.Memory.Load(p.errno, 4))),
	}
	if stop != nil {
		p.explain(r)
	}
	for _, reg := range p.convention.IntResults {
		r.Integers = append(r.Integers, IntegerResult{p.spec.Registers[reg].Name, p.Get(reg)})
	}
	for _, reg := range p.convention.FloatResults {
		f := FloatResult{p.spec.Registers[reg].Name, float32(ir.Float(p.Get(reg), 4)), ir.Float(p.Get(reg), 8)}
		if p.spec.Registers[reg].Size > 8 {
			f.Double = p.Registers[reg].Float64()
			f.Single = float32(f.Double)
		}
		r.Floats = append(r.Floats, f)
	}
	for _, b := range p.buffers {
		now := make([]byte, len(b.Bytes))
		p.Memory.Read(b.Address, now)
		r.Buffers = append(r.Buffers, BufferResult{b.Argument, b.Address, now, !bytes.Equal(now, b.Bytes)})
	}
	for _, name := range slices.Sorted(maps.Keys(p.calls)) {
		r.Calls = append(r.Calls, ModelledCall{name, p.calls[name], models()[name].approximate})
	}
	r.Globals, r.GlobalsTruncated = p.changedGlobals()
	if stop == nil {
		r.Pointee = p.pointee(r.Integers[0].Value)
	}
	return r
}

// explain adds to a stop what the process knows of its place and its address.
func (p *process) explain(r *Result) {
	stop := r.Stop
	r.Instruction = p.program.Code.Text(stop.PC, p.program.NameAt)
	r.Callers = p.Callers()
	r.Callers = r.Callers[:min(len(r.Callers), maxCallers)]
	if !stop.HasAddress() {
		return
	}
	if where := p.describe(stop.Address); where != "" && stop.Detail != "" {
		stop.Detail += ", " + where
	} else if where != "" {
		stop.Detail = where
	}
}

func (p *process) describe(address uint64) string {
	for _, b := range p.buffers {
		if address-b.Address-uint64(len(b.Bytes)) < guardSize {
			return fmt.Sprintf("offset %d of argument %d, which has %d bytes", address-b.Address, b.Argument+1, len(b.Bytes))
		}
	}
	switch imported := p.importAt(address); {
	case imported != nil:
		return "the imported object " + imported.Name + " has no model"
	case address < guardSize:
		return "a null pointer"
	case p.base+stackAt-address < stackSize:
		return "the stack overflowed"
	}
	return ""
}

func (p *process) pointee(address uint64) []byte {
	size := p.heap.sizes[address]
	for _, b := range p.buffers {
		if offset := address - b.Address; offset < uint64(len(b.Bytes)) {
			size = uint64(len(b.Bytes)) - offset
		}
	}
	// A small number often lies within an image that starts at zero. Headers and code are not what functions return.
	section := p.program.Image.SectionAt(address)
	if size == 0 && (section == nil || section.Code) && !p.heap.holds(address) {
		return nil
	}
	data := make([]byte, 0, 64)
	for i := uint64(0); i < MaxPointee && (size == 0 || i < size); i++ {
		c := byte(p.Memory.Load(address+i, 1))
		if p.Memory.Fault() != nil || size == 0 && c == 0 {
			break
		}
		data = append(data, c)
	}
	return data
}

func (p *process) changedGlobals() (changes []Change, truncated bool) {
	// Changes this close are one run, since a decoded byte may equal the one it replaces.
	const gap = 4
	total := 0
	var now, before [emu.PageSize]byte
	for _, page := range p.Memory.Written() {
		if page-p.base < span {
			continue
		}
		p.Memory.Read(page, now[:])
		p.pristine.Read(page, before[:])
		for i := range now {
			if now[i] == before[i] {
				continue
			}
			address := page + uint64(i)
			if n := len(changes); n == 0 || address > changes[n-1].end()+gap {
				changes = append(changes, Change{Address: address})
			}
			for last := &changes[len(changes)-1]; last.end() <= address; total++ {
				last.Bytes = append(last.Bytes, byte(p.Memory.Load(last.end(), 1)))
			}
			if total >= MaxGlobalBytes {
				return changes, true
			}
		}
	}
	return changes, false
}

func (c *Change) end() uint64 { return c.Address + uint64(len(c.Bytes)) }
