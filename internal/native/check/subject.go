package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/csyntax"
	"rea/internal/native/decomp"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
)

// A subject is one function in both forms, with the address space that they share.
type subject struct {
	program    *program.Program
	prototypes *proto.Table
	fn         program.Function
	spec       *arch.Spec
	convention *abi.Convention
	word       int
	syntax     *csyntax.Function
	params     []*csyntax.Var // for each of the graph's, the variable that it is or is a part of
	// graph says where arguments and results travel. It is never run.
	graph *ssa.Func

	machine *emu.Machine
	code    *routine

	blockAt     map[uint64]int32
	calls       map[uint64][]*ssa.Value // by instruction
	allocatesAt map[uint64]*ssa.Value
	// resultsUsed holds, for each call, the results that the C reads.
	resultsUsed map[*ssa.Value][]proto.Scalar
	constants   []uint64
	// taken maps a function to the address by which this one names it, which may be a thunk's.
	taken   map[uint64]uint64
	aliased bool // some function is named by two addresses
	imports map[string]uint64

	// fixed holds the registers that are no arguments though any callee may read them, flags among them.
	flags, fixed, volatile ir.RegSet
	// arguments holds those in which the convention may pass one.
	arguments ir.RegSet

	base, sp uint64
	canaries []uint64      // where the stack protector keeps its secret
	objects  []image.Range // the locals that stay in memory
	// consumed and unpassed hold what all runs have shown of the stores to the frame, by instruction.
	consumed map[uint64]bool
	unpassed map[uint64]unpassedStore
	// handedOut holds the addresses in the frame that may reach a callee.
	handedOut []uint64
}

// The parts of the address space that are not the image's, as offsets from subject.base.
const (
	stackSize    = 8 << 20
	threadAt     = 16 << 20
	goroutineAt  = 24 << 20
	segmentAt    = 25 << 20
	homeAt       = 26 << 20 // the caller
	scratchAt    = 28 << 20 // C objects that the machine code does not have
	importsAt    = 32 << 20
	importStride = 256
	extent       = 64 << 20
)

func newSubject(ctx context.Context, d *decomp.Decompiler, syntax *csyntax.Function, graph *ssa.Func) (*subject, error) {
	prototypes, err := d.Prototypes(ctx)
	if err != nil {
		return nil, err
	}
	p, fn := d.Program, graph.Source
	s := &subject{
		program: p, prototypes: prototypes, fn: fn,
		spec: graph.Spec, convention: graph.Prototype.Convention, word: p.Image.PointerSize,
		syntax: syntax, graph: graph, machine: emu.New(p.Code, nil), base: 0xb800_0000,
		blockAt: map[uint64]int32{}, calls: map[uint64][]*ssa.Value{}, allocatesAt: map[uint64]*ssa.Value{},
		resultsUsed: map[*ssa.Value][]proto.Scalar{}, taken: map[uint64]uint64{}, imports: map[string]uint64{},
		consumed: map[uint64]bool{}, unpassed: map[uint64]unpassedStore{},
	}
	if s.word == 8 {
		s.base = 0x7f5a_b800_0000
	}
	collides := func(g image.Segment) bool { return g.Start < s.base+extent && g.End > s.base }
	if slices.ContainsFunc(p.Image.Segments, collides) {
		return nil, errors.New("the image lies where the check keeps its stack")
	}
	s.sp = s.base + stackSize - 64<<10 - uint64(s.spec.ReturnAddressSize())
	for i, b := range fn.Blocks() {
		s.blockAt[b.Start()] = int32(i)
	}
	for i, imported := range slices.Backward(p.Image.Imports) {
		s.imports[imported.Name] = s.base + importsAt + uint64(i)*importStride
	}
	// The C calls objc_retain for objc_retain_x19.
	for _, imported := range p.Image.Imports {
		if function, _, isVariant := p.Platform.RegisterVariant(imported.Name); isVariant {
			s.imports[function] = cmp.Or(s.imports[function], s.imports[imported.Name])
			s.imports[imported.Name] = s.imports[function]
		}
	}
	params, complete := variablesOf(graph, syntax)
	if !complete {
		return nil, errors.New("the C cannot be run: it lacks a parameter")
	}
	s.params = params
	s.sortRegisters()
	s.findCanaries()
	s.survey()
	s.code, err = compile(s)
	return s, err
}

func (s *subject) sortRegisters() {
	spec, conv := s.spec, s.convention
	for r, register := range spec.Registers {
		if register.Size == 1 {
			s.flags = s.flags.With(ir.Reg(r))
		}
	}
	s.fixed = s.flags.Union(conv.Zero).Union(ir.Regs(spec.SP, spec.Link, spec.ThreadPointer, spec.OtherSegment, conv.Goroutine))
	for _, d := range spec.Defaults {
		s.fixed = s.fixed.With(d.Reg)
	}
	if record := s.program.Platform.Thread.Record; record != nil {
		s.fixed = s.fixed.With(*record)
	}
	if conv.IsGo() {
		s.fixed = s.fixed.Union(conv.Preserved) // the runtime follows the frame pointers
	}
	s.arguments = ir.Regs(slices.Concat(conv.IntArgs, conv.FloatArgs, conv.ExtraArgs, conv.ExtraFloatArgs)...)
	s.volatile = conv.Volatile()
}

func (s *subject) findCanaries() {
	if at := s.cookie(); at != 0 {
		s.canaries = append(s.canaries, at)
	}
	if offset := s.program.Platform.Thread.Canary; offset != 0 {
		s.canaries = append(s.canaries, s.base+threadAt+uint64(offset))
	}
	for _, name := range []string{"__stack_chk_guard", "__security_cookie"} {
		if at, ok := s.imports[name]; ok {
			s.canaries = append(s.canaries, at)
		} else if at, ok := s.program.Lookup(name); ok {
			s.canaries = append(s.canaries, at)
		}
	}
}

// cookie returns the address of MSVC's stack cookie, or 0. Where no table names it, it is known by its value.
func (s *subject) cookie() uint64 {
	img := s.program.Image
	if img.Cookie != 0 {
		return img.Cookie
	}
	for _, value := range s.program.Platform.Routines.Cookies {
		spelled := make([]byte, s.word)
		img.Order.Put(spelled, value)
		for _, g := range img.Segments {
			if !g.Writable {
				continue
			}
			if at := bytes.Index(g.Data, spelled); at >= 0 {
				return g.Start + uint64(at)
			}
		}
	}
	return 0
}

// survey notes the function's calls, and the constants that may steer it.
func (s *subject) survey() {
	constants := map[uint64]bool{}
	note := func(v *ssa.Value) {
		if v.IsConst() {
			constants[uint64(v.Int())] = true
		}
		if v.Op != ir.Addr {
			return
		}
		if fn := s.program.FunctionAt(v.Imm); fn.Exists() {
			to := s.destination(v.Imm)
			s.aliased, s.taken[to] = s.aliased || s.taken[to] != 0 && s.taken[to] != v.Imm, v.Imm
		} else if copied, ok := s.program.Image.CopyHolding(v.Imm); ok {
			s.taken[s.importAddress(copied.Import)] = copied.Start
		}
	}
	s.graph.Each(func(v *ssa.Value) {
		args := v.Args
		switch {
		case v.Op == ir.Call:
			s.calls[v.PC], args = append(s.calls[v.PC], v), args[1:]
			if v.Size > 0 && len(v.Call.Results) == 1 {
				s.noteResultUsed(v, 0, int(v.Size))
			}
		case v.Op == ssa.Result:
			s.noteResultUsed(args[0], int(v.Imm), int(v.Size))
		case v.Op == ssa.Alloca:
			s.allocatesAt[v.PC] = v
		case v.Op.IsCompare():
			// A range test is an addition and a comparison.
			for i, a := range args {
				if _, offset := args[1-i].SplitOffset(); a.IsConst() {
					constants[uint64(a.Int()-offset)], constants[uint64(-offset)] = true, true
				} else if a.Op == ir.Addr {
					constants[a.Imm] = true
				}
			}
		}
		for i, a := range args {
			accessed := i == 0 && (v.Op == ir.Load || v.Op == ir.Store) || isBlockOperation(v.Op)
			if measured := v.Op.IsCompare() || v.Op == ir.Sub && i == 1; a.Op == ssa.Local && !accessed && !measured {
				s.handedOut = append(s.handedOut, s.sp+uint64(a.Int()))
			}
			if !a.IsConst() || v.Op.IsCompare() || v.Op.IsFloatCompare() || v.Op == ir.And {
				note(a)
			}
		}
	})
	for _, b := range s.graph.Blocks {
		for _, v := range b.Control {
			note(v)
		}
		for _, n := range slices.Concat(b.Cases...) {
			constants[n] = true
		}
	}
	s.constants = slices.Sorted(maps.Keys(constants))
}

func isBlockOperation(op ir.Opcode) bool {
	return op == ssa.StoreText || op == ssa.FillBytes || op == ssa.MoveBytes
}

// noteResultUsed keeps only the lowest byte of an integer, since the rest of its register may be left over.
func (s *subject) noteResultUsed(call *ssa.Value, index, size int) {
	slot := call.Call.Results[index]
	if !slot.Float {
		size = 1
	}
	slot.Resize(min(size, slot.Pieces[0].Size))
	s.resultsUsed[call] = append(s.resultsUsed[call], slot)
}

// importAt returns the import that has an address, or nil.
func (s *subject) importAt(address uint64) *image.Import {
	imports := s.program.Image.Imports
	if i := (address - s.base - importsAt) / importStride; i < uint64(len(imports)) {
		return &imports[i]
	}
	return nil
}

func (s *subject) isCode(address uint64) bool {
	g := s.program.Image.SegmentAt(address)
	return g != nil && g.Executable && s.program.FunctionContaining(address).Exists()
}

func (s *subject) neverReturns(destination uint64) bool {
	if imported := s.importAt(destination); imported != nil {
		return s.program.ImportNeverReturns(imported.Name)
	}
	fn := s.program.FunctionAt(destination)
	return fn.Exists() && fn.NoReturn()
}

func (s *subject) importAddress(index int32) uint64 {
	return s.imports[s.program.Image.Imports[index].Name]
}

// destination gives one address to all the ways of calling a function.
func (s *subject) destination(target uint64) uint64 {
	switch fn := proto.Destination(s.program.FunctionAt(target)); {
	case !fn.Exists():
		return target
	case fn.Import() != nil:
		return s.imports[fn.Import().Name]
	default:
		return fn.Entry()
	}
}

// threadBlock returns the address of the image's thread-local data, as an ELF executable has it.
func (s *subject) threadBlock() uint64 {
	pointer, tls := s.base+threadAt, s.program.Image.TLS
	if tls == nil {
		return pointer
	}
	return pointer + uint64(s.program.Platform.Thread.Block(tls.Size, tls.Alignment))
}

// relocated returns what the loader would store for r.
func (s *subject) relocated(r *image.Relocation) (uint64, bool) {
	variable := s.threadBlock() + r.Target
	if r.Import >= 0 {
		variable = s.importAddress(r.Import)
	}
	switch r.Kind {
	case image.External:
		return variable + r.Target, r.Import >= 0
	case image.TLSOffset:
		return variable - s.threadBlock(), true
	case image.TLSThread, image.TLSDescriptor:
		return variable - (s.base + threadAt), true
	}
	return 0, false
}

func (s *subject) inStack(address uint64) bool { return address-s.base < stackSize }

// isVisible reports whether a callee could read a byte of the frame. The C need not keep the others up to date.
func (s *subject) isVisible(address uint64) bool {
	o := s.objectAt(address)
	return o.End != 0 && slices.ContainsFunc(s.handedOut, func(p uint64) bool { return o.Start <= p && p <= address })
}

// objectAt returns the local that holds address, or an empty range.
func (s *subject) objectAt(address uint64) image.Range {
	for _, o := range s.objects {
		if address-o.Start < o.End-o.Start {
			return o
		}
	}
	return image.Range{}
}
