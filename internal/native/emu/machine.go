// Package emu interprets the IR. Nothing it runs touches the host: the target
// sees only the registers and the memory that it is given.
package emu

import (
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// A Value is what an operation gives or a register slot holds.
type Value struct {
	Bits     uint64
	Exponent uint16 // the sign and exponent of an x87 number, whose mantissa is Bits
}

// A Call is a transfer of control that a hook may take over.
type Call struct {
	Target uint64
	// Jump marks a jump or a taken branch. It is a tail call if Target is another function.
	Jump bool
	// Stack is the stack pointer as it is at a call instruction, from which
	// abi.Convention.StackArgs counts.
	Stack uint64
}

// A Machine is one CPU and its memory.
type Machine struct {
	Memory    *Memory
	Registers [ir.MaxRegs]Value
	PC        uint64
	// Steps counts instructions. A block operation costs one more for each 16 bytes.
	Steps    uint64
	MaxSteps uint64
	// OnCall, if set, sees each call and jump before it is made. If it reports
	// that it did the callee's work, the machine goes on as if the callee had returned.
	OnCall func(Call) (handled bool, stop *Stop)
	// OnStep, if set, sees the address of each instruction before it runs.
	OnStep func(pc uint64)

	code    *arch.Code
	spec    *arch.Spec
	lifted  map[uint64]*instruction
	last    *instruction
	builder ir.Builder
	cached  int // operations in lifted
	callers []uint64
}

// DefaultMaxSteps is the limit of a new machine.
const DefaultMaxSteps = 10_000_000

// New returns a machine whose control registers hold their defaults. The caller sets up the stack.
func New(code *arch.Code, memory *Memory) *Machine {
	m := &Machine{
		Memory: memory, MaxSteps: DefaultMaxSteps, code: code, spec: code.Spec(), lifted: map[uint64]*instruction{},
	}
	for _, d := range m.spec.Defaults {
		m.Set(d.Reg, d.Value)
	}
	return m
}

// Get returns a slot of up to 8 bytes.
func (m *Machine) Get(r ir.Reg) uint64 { return m.Registers[r].Bits }

// Set replaces a slot of up to 8 bytes.
func (m *Machine) Set(r ir.Reg, v uint64) {
	m.Registers[r] = Value{Bits: v & ir.Mask(m.spec.Registers[r].Size)}
}

// ReturnAddress is where a function that Run started believes it was called from.
func (m *Machine) ReturnAddress() uint64 { return ir.Mask(m.spec.PointerSize) &^ 0xfff }

// Run calls the function at entry, and gives nil once it has returned. A hook
// may call Run in turn, having moved the stack pointer clear of live data.
func (m *Machine) Run(entry uint64) *Stop {
	from, home := m.PC, m.ReturnAddress()
	m.Enter(entry)
	if stop := m.Memory.Fault(); stop != nil {
		stop.PC = entry
		return stop
	}
	for m.PC != home {
		if stop := m.Step(); stop != nil {
			return stop
		}
	}
	m.PC = from
	return nil
}

// Enter calls the function at entry and runs none of it. It has returned once PC is ReturnAddress.
func (m *Machine) Enter(entry uint64) {
	m.link(m.ReturnAddress())
	m.PC = entry
}

// Step runs the instruction at PC. It skips the flags that the instructions
// after it overwrite, so flags are only up to date at the end of a basic block.
func (m *Machine) Step() *Stop {
	in, stop := m.fetch()
	if stop != nil {
		return stop
	}
	if m.OnStep != nil {
		m.OnStep(in.pc)
	}
	if m.Charge(1) {
		stop = m.execute(in)
	}
	if fault := m.Memory.Fault(); fault != nil {
		stop = fault
	}
	if stop != nil && stop.PC == 0 { // else it comes from a Run within a hook
		stop.PC, m.PC = in.pc, in.pc
	}
	return stop
}

// Charge counts steps. If they pass the limit, it records a fault in the memory and reports false.
func (m *Machine) Charge(steps uint64) bool {
	if steps > m.MaxSteps-min(m.Steps, m.MaxSteps) {
		m.Memory.fail(StepLimit, 0)
		return false
	}
	m.Steps += steps
	return true
}

func (m *Machine) execute(in *instruction) *Stop {
	values := in.values
	for i := range in.steps {
		op := &in.steps[i]
		size := int(op.Size)
		a, b := &values[op.A], &values[op.B]
		v := &values[op.result]
		// The commonest operations are spelled out here to save two calls each.
		switch op.Code {
		case ir.Get:
			r := &m.Registers[op.Reg]
			v.Bits, v.Exponent = r.Bits>>(8*op.Offset&63)&op.mask, r.Exponent
		case ir.Put:
			r, shift := &m.Registers[op.Reg], 8*op.Offset&63
			r.Bits, r.Exponent = r.Bits&^(op.mask<<shift)|a.Bits<<shift, a.Exponent
		case ir.Add:
			v.Bits = (a.Bits + b.Bits) & op.mask
		case ir.And:
			v.Bits = a.Bits & b.Bits
		case ir.Xor:
			v.Bits = a.Bits ^ b.Bits
		case ir.ZeroExt:
			v.Bits = a.Bits
		case ir.Load:
			*v = m.Memory.LoadValue(a.Bits, size)
			if m.Memory.Faulted() {
				return nil
			}
		case ir.Store:
			m.Memory.StoreValue(a.Bits, size, *b)
			if m.Memory.Faulted() {
				return nil
			}
		case ir.CallIntrinsic:
			v.Bits = m.Intrinsic(ir.Intrinsic(op.Imm), int(op.operandSize), a.Bits, b.Bits, values[op.C].Bits) & op.mask
			if m.Memory.Faulted() {
				return nil
			}
		case ir.Unmodelled, ir.Jump, ir.Branch, ir.Call, ir.Return, ir.Syscall, ir.Trap:
			return m.transfer(in, &op.Op, a.Bits)
		default:
			var ok bool
			*v, ok = m.Eval(op.Code, size, int(op.operandSize), *a, *b, values[op.C], op.Imm)
			if !ok {
				return &Stop{Reason: DivideError}
			}
		}
	}
	m.PC = in.end
	return nil
}

func (m *Machine) transfer(in *instruction, op *ir.Op, a uint64) *Stop {
	switch op.Code {
	case ir.Jump:
		return m.enter(Call{Target: a, Jump: true}, in.end)
	case ir.Branch:
		if a != 0 {
			return m.enter(Call{Target: op.Imm, Jump: true}, in.end)
		}
		m.PC = in.end
	case ir.Call:
		return m.enter(Call{Target: a}, in.end)
	case ir.Return:
		m.leave(op.Imm)
	case ir.Syscall:
		return &Stop{Reason: SystemCall}
	case ir.Trap:
		return &Stop{Reason: Trapped}
	default:
		return &Stop{Reason: Unmodelled}
	}
	return nil
}

func (m *Machine) enter(call Call, next uint64) *Stop {
	if m.OnCall != nil {
		call.Stack = m.Get(m.spec.SP)
		if call.Jump && m.spec.CallPushes() {
			call.Stack += uint64(m.spec.PointerSize)
		}
		handled, stop := m.OnCall(call)
		switch {
		case stop != nil:
			return stop
		case handled && call.Jump:
			m.leave(0)
			return nil
		case handled:
			m.PC = next
			return nil
		}
	}
	if !call.Jump {
		m.link(next)
	}
	m.PC = call.Target
	return nil
}

// Callers returns the addresses of the calls that have not returned, innermost first.
func (m *Machine) Callers() []uint64 {
	callers := slices.Clone(m.callers[min(1, len(m.callers)):]) // the first is the outermost Run
	slices.Reverse(callers)
	return callers
}

// maxCallers bounds the record of calls, in case they never return.
const maxCallers = 1 << 20

// link leaves a return address where a callee expects it.
func (m *Machine) link(address uint64) {
	if len(m.callers) == maxCallers {
		m.callers = slices.Delete(m.callers, 1, maxCallers/2)
	}
	m.callers = append(m.callers, m.PC)
	if !m.spec.CallPushes() {
		m.Set(m.spec.Link, address)
		return
	}
	m.Set(m.spec.SP, m.Get(m.spec.SP)-uint64(m.spec.PointerSize))
	m.Memory.Store(m.Get(m.spec.SP), m.spec.PointerSize, address)
}

func (m *Machine) leave(popped uint64) {
	m.callers = m.callers[:max(len(m.callers)-1, 0)]
	if !m.spec.CallPushes() {
		m.PC = m.Get(m.spec.Link)
		return
	}
	sp := m.Get(m.spec.SP)
	m.PC = m.Memory.Load(sp, m.spec.PointerSize)
	m.Set(m.spec.SP, sp+uint64(m.spec.PointerSize)+popped)
}

// Spec returns the CPU's fixed facts.
func (m *Machine) Spec() *arch.Spec { return m.spec }
