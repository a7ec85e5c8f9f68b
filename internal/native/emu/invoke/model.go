package invoke

import (
	"bytes"
	"strings"
	"sync"

	"rea/internal/native/emu"
	"rea/internal/native/ir"
)

// A model stands in for a library function. It reads its arguments in order.
type model struct {
	run         func(c *call)
	stateful    bool // it depends on the library having started, so a static copy will not do
	approximate bool
}

type library map[string]model

// add files one model under each of the names, which are separated by spaces.
func (l library) add(names string, m model) {
	for name := range strings.FieldsSeq(names) {
		l[name] = m
	}
}

// pure adds a function of its arguments and memory, with a word for a result.
func (l library) pure(names string, run func(c *call) uint64) {
	l.add(names, model{run: func(c *call) { c.give(run(c)) }})
}

func (l library) stateful(names string, run func(c *call) uint64) {
	l.add(names, model{run: func(c *call) { c.give(run(c)) }, stateful: true})
}

var (
	allModels  library
	modelsOnce sync.Once
)

func models() library {
	modelsOnce.Do(func() {
		allModels = library{}
		for _, addGroup := range []func(library){
			addMemory, addStrings, addHeap, addCharacters, addNumbers, addSorting, addStdio, addMath, addRuntime,
		} {
			addGroup(allModels)
		}
	})
	return allModels
}

// A call is one use of a model.
type call struct {
	cursor
	emu.Call
	name string
	stop *emu.Stop
}

func (p *process) callModel(name string, transfer emu.Call) *emu.Stop {
	m, ok := models()[name]
	if !ok {
		return &emu.Stop{Reason: UnmodelledCall, Detail: name}
	}
	p.calls[name]++
	c := call{cursor: p.newCursor(transfer.Stack), Call: transfer, name: name}
	m.run(&c)
	if fault := p.Memory.Fault(); fault != nil {
		fault.Detail = "in " + name
		return fault
	}
	return c.stop
}

// halt ends the run once the model returns.
func (c *call) halt(reason emu.Reason, detail string) uint64 {
	if c.stop == nil {
		c.stop = &emu.Stop{Reason: reason, Detail: detail}
	}
	return 0
}

func (c *call) failed() bool { return c.stop != nil || c.Memory.Faulted() }

// arg reads a pointer or a size.
func (c *call) arg() uint64 { return c.read(false, c.word) }

func (c *call) intArg() int { return int(int32(c.read(false, 4))) }

func (c *call) floatArg(size int) float64 { return ir.Float(c.read(true, size), size) }

func (c *call) stringArg() []byte { return c.text(c.arg(), unbounded) }

func (c *call) give(v uint64) { c.Set(c.convention.IntResults[0], v) }

// giveWide returns 8 bytes, in two registers where need be.
func (c *call) giveWide(v uint64) {
	c.give(v)
	if c.convention.PairsResults() {
		c.Set(c.convention.IntResults[1], v>>32)
	}
}

func (c *call) giveFloat(f float64, size int) {
	r, bits := c.convention.FloatResults[0], ir.FloatBits(f, size)
	if c.spec.Registers[r].Size > 8 {
		c.Registers[r] = emu.Extended(ir.Float(bits, size))
	} else {
		c.Set(r, bits)
	}
}

func (p *process) longSize() int { return p.program.Platform.Model.LongSize }

// Values of errno, which are the same on every system here.
const (
	errNoMemory = 12
	errInvalid  = 22
	errDomain   = 33
	errRange    = 34
)

func (c *call) setErrno(code uint64) { c.Memory.Store(c.errno, 4, code) }

const unbounded = ^uint64(0)

// count returns how many of the first limit offsets pass before one does not.
// Like every walk over memory it costs steps, and ends at a fault.
func (c *call) count(limit uint64, passes func(i uint64) bool) uint64 {
	i := uint64(0)
	const perStep = 16
	for i < limit && passes(i) && !c.Memory.Faulted() {
		if i%perStep == perStep-1 && !c.Charge(1) {
			break
		}
		i++
	}
	return i
}

func (c *call) byteAt(address uint64) byte { return byte(c.Memory.Load(address, 1)) }

func (c *call) length(s, limit uint64) uint64 {
	return c.count(limit, func(i uint64) bool { return c.byteAt(s+i) != 0 })
}

func (c *call) text(s, limit uint64) []byte { return c.bytes(s, c.length(s, limit)) }

// bytes reads a page at a time, so a wild size faults before it allocates much.
func (c *call) bytes(address, size uint64) []byte {
	var data []byte
	for uint64(len(data)) < size && !c.Memory.Faulted() {
		at := len(data)
		data = append(data, zeros[:min(size-uint64(at), emu.PageSize)]...)
		c.Memory.Read(address+uint64(at), data[at:])
		c.Charge(uint64(len(data)-at) / 16)
	}
	return data
}

func (c *call) put(address uint64, data []byte) {
	if !c.Memory.Faulted() {
		c.Memory.Write(address, data)
	}
}

// putText stores data and a terminator, and returns where the terminator is.
func (c *call) putText(address uint64, data []byte) uint64 {
	c.put(address, append(data, 0))
	return address + uint64(len(data))
}

func (c *call) fill(address uint64, b byte, size uint64) {
	chunk := bytes.Repeat([]byte{b}, int(min(size, emu.PageSize)))
	for done := uint64(0); done < size && !c.Memory.Faulted(); done += emu.PageSize {
		part := chunk[:min(size-done, emu.PageSize)]
		c.Memory.Write(address+done, part)
		c.Charge(uint64(len(part)) / 16)
	}
}

// callBack calls a function of the target and returns its int result.
func (c *call) callBack(function uint64, arguments ...uint64) int {
	if c.failed() {
		return 0
	}
	sp, link := c.Get(c.spec.SP), c.spec.Link
	if link != ir.NoReg {
		defer c.Set(link, c.Get(link))
	}
	defer c.Set(c.spec.SP, sp)
	frame := (sp - 256) &^ 15
	c.Set(c.spec.SP, frame)
	inner := c.newCursor(frame)
	for _, v := range arguments {
		inner.write(false, c.word, v)
	}
	if imported := c.importAt(function); imported != nil {
		c.stop = c.callModel(imported.Name, emu.Call{Target: function, Stack: frame})
	} else {
		c.stop = c.Run(function)
	}
	return int(int32(c.Get(c.convention.IntResults[0])))
}
