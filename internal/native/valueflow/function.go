package valueflow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/native/decomp"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
)

// A function is the SSA form of one, with the indexes that a trace needs.
type function struct {
	*ssa.Func
	err                  error
	notes                decomp.Annotations
	users                [][]*ssa.Value
	tests                map[*ssa.Value][]*ssa.Block // that branch on the value or return it
	calls, loads, stores []*ssa.Value
}

func (t *tracer) load(fn program.Function) *function {
	if f := t.functions[fn]; f != nil {
		return f
	}
	f := &function{notes: t.Annotations, tests: map[*ssa.Value][]*ssa.Block{}}
	t.functions[fn] = f
	f.Func, f.err = t.decompiler.Graph(t.ctx, fn, t.Annotations)
	if f.err != nil {
		return f
	}
	f.users = f.Users()
	f.Each(func(v *ssa.Value) {
		switch v.Op {
		case ir.Call:
			f.calls = append(f.calls, v)
		case ir.Load:
			f.loads = append(f.loads, v)
		case ir.Store:
			f.stores = append(f.stores, v)
		}
	})
	for _, b := range f.Blocks {
		for _, v := range b.Control {
			f.tests[v] = append(f.tests[v], b)
		}
	}
	return f
}

func (f *function) usersOf(v *ssa.Value) []*ssa.Value {
	if int(v.ID) >= len(f.users) { // a parameter that nothing reads
		return nil
	}
	return f.users[v.ID]
}

// constants returns the leaves that hold n, at any width.
func (f *function) constants(n uint64) (found []point) {
	note := func(values []*ssa.Value) {
		for _, v := range values {
			matches := (v.IsConst() || v.Op == ir.Addr) && (v.Imm == n || uint64(v.Int()) == n)
			if p := f.source(v); matches && !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
	}
	f.Each(func(v *ssa.Value) { note(v.Args) })
	for _, b := range f.Blocks {
		note(b.Control)
	}
	return found
}

// results returns those of a call that the function uses.
func (f *function) results(call *ssa.Value) (found []point) {
	if call.Size > 0 {
		return []point{f.source(call)}
	}
	for _, u := range f.usersOf(call) {
		if u.Op == ssa.Result {
			found = append(found, f.source(u))
		}
	}
	return found
}

// callOf returns the call behind a Result point, and the register that the result is in.
func (p point) callOf() (*ssa.Value, ir.Reg) {
	if p.value.Op == ssa.Result {
		return p.value.Args[0], p.value.Args[0].Call.Results[p.value.Imm].Reg()
	}
	return p.value, p.value.Call.Results[0].Reg()
}

// isArithmetic reports whether a value only passes on its operands.
func isArithmetic(v *ssa.Value) bool { return v.Op == ssa.Phi || v.Block != nil && v.IsPure() }

// source returns the node for a value that is not arithmetic.
func (f *function) source(v *ssa.Value) point {
	p := point{kind: Machine, in: f, value: v}
	switch v.Op {
	case ssa.Param:
		return point{kind: Parameter, in: f, index: int(v.Imm)}
	case ir.Const:
		p.kind = Constant
	case ir.Addr, ssa.Local, ssa.Import, ssa.ThreadLocal, ssa.VaArea, ssa.Alloca:
		p.kind = Address
	case ir.Load:
		p.kind = Load
	case ir.Call, ssa.Result:
		p.kind = Result
	}
	return p
}

// address returns where a node is. A leaf is in no one place, so it takes that of its first use.
func (p point) address(near uint64) uint64 {
	switch {
	case p.block != nil:
		return p.block.PC
	case p.kind == Return:
		if i := slices.IndexFunc(p.in.Blocks, func(b *ssa.Block) bool { return b.Kind == ssa.Return }); i >= 0 {
			return p.in.Blocks[i].PC
		}
	case p.value == nil:
	case p.value.Block != nil:
		return p.value.PC
	case len(p.in.usersOf(p.value)) == 1 && p.in.usersOf(p.value)[0].PC != 0:
		return p.in.usersOf(p.value)[0].PC
	default:
		return near
	}
	return p.in.Source.Entry()
}

func (p point) describe() string {
	f := p.in
	switch p.kind {
	case Parameter:
		return describeParameter(f.Params, p.index)
	case Return:
		if member := f.Results[p.index].Designator; member != "" {
			return "return value's " + member[1:]
		}
		if result := f.Results[p.index]; len(f.Results) > 1 && result.IsStack() {
			return fmt.Sprintf("return value at stack+%#x", result.Offset())
		}
		if len(f.Results) > 1 {
			return "return value in " + f.Spec.Registers[f.Results[p.index].Reg()].Name
		}
		return "return value"
	case Argument:
		return fmt.Sprintf("argument %d of %s", p.index+1, f.calleeName(p.value))
	case Result:
		call, _ := p.callOf()
		return "result of " + f.calleeName(call)
	case Load:
		return fmt.Sprintf("load of %d bytes from %s", p.value.Size, f.spell(p.value.Args[0], 2))
	case Store, Write:
		return fmt.Sprintf("store of %d bytes to %s", p.value.Size, f.spell(p.value.Args[0], 2))
	case Branch:
		return "branch"
	}
	return f.spell(p.value, 0)
}

// nameAt prefers the user's name for an address.
func (f *function) nameAt(address uint64) string {
	if f.notes != nil && f.notes.Name(address) != "" {
		return f.notes.Name(address)
	}
	return f.Program.NameAt(address)
}

func (f *function) name() string { return f.nameAt(f.Source.Entry()) }

func (f *function) calleeName(call *ssa.Value) string {
	switch c := call.Call; {
	case c.Import != nil:
		return c.Import.Name
	case c.Callee.Exists():
		return f.nameAt(c.Callee.Entry())
	}
	return "an indirect call"
}

func number(v *ssa.Value) string {
	if n := v.Int(); n > -4096 && n < 4096 && (v.Size > 1 || n >= 0) {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%#x", v.Imm)
}

// spell names a value in a few words, going depth levels into a sum.
func (f *function) spell(v *ssa.Value, depth int) string {
	switch v.Op {
	case ir.Const:
		return number(v)
	case ir.Addr:
		if s, ok := f.Program.StringAt(v.Imm); ok && s.Value != "" && !f.Program.Image.SegmentAt(v.Imm).Writable {
			return fmt.Sprintf("%.80q", s.Value)
		}
		return "&" + cmp.Or(f.nameAt(v.Imm), fmt.Sprintf("g_%x", v.Imm))
	case ssa.Local:
		if v.Int() >= 0 {
			return fmt.Sprintf("&stack_%x", v.Int())
		}
		return fmt.Sprintf("&local_%x", -v.Int())
	case ssa.Import:
		return "&" + f.Program.Image.Imports[v.Imm].Name
	case ssa.ThreadLocal:
		return fmt.Sprintf("&tls_%x", v.Imm)
	case ssa.VaArea:
		return "the unnamed arguments"
	case ssa.Param:
		return fmt.Sprint("parameter ", v.Imm+1)
	case ir.Undef:
		return "no value"
	case ir.Syscall:
		return "a system call"
	case ir.CallIntrinsic, ssa.FillBytes, ssa.MoveBytes, ssa.StoreText:
		return "an atomic or block operation"
	}
	switch {
	case depth == 0:
		return strings.ToLower(v.OpName())
	case v.Op == ir.Add && depth > 1 && v.Args[1].IsConst():
		return f.spell(v.Args[0], 1) + " + " + number(v.Args[1])
	}
	return "a pointer"
}

// operation names what v does to its operand, or gives "" if it only moves it.
func operation(v *ssa.Value) string {
	switch v.Op {
	case ssa.Phi, ir.Select, ir.ZeroExt, ir.SignExt:
		return ""
	case ir.Extract:
		if v.Imm == 0 {
			return ""
		}
	}
	name := strings.ToLower(v.OpName())
	switch operator := operators[v.Op]; {
	case operator == "":
		return name
	case v.Args[1].IsConst() && !v.TakesFloats():
		return "x " + operator + " " + number(v.Args[1])
	case v.Args[0].IsConst() && !v.TakesFloats():
		return number(v.Args[0]) + " " + operator + " x"
	default:
		return "x " + operator + " y"
	}
}

var operators = [ir.NumOpcodes]string{
	ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.DivU: "/", ir.DivS: "/", ir.RemU: "%", ir.RemS: "%",
	ir.And: "&", ir.Or: "|", ir.Xor: "^", ir.Shl: "<<", ir.ShrU: ">>", ir.ShrS: ">>",
	ir.Eq: "==", ir.Ne: "!=", ir.LessU: "<", ir.LessS: "<", ir.LessEqU: "<=", ir.LessEqS: "<=",
	ir.FAdd: "+", ir.FSub: "-", ir.FMul: "*", ir.FDiv: "/", ir.FEq: "==", ir.FLess: "<", ir.FLessEq: "<=",
}

// overlap reports whether two accesses are surely to some of the same bytes,
// when they are in one function or at fixed addresses.
func overlap(a, b *ssa.Value) bool {
	locate := func(access *ssa.Value) (ir.Opcode, *ssa.Value, int64) {
		base, offset := access.Args[0].SplitOffset()
		if base.Op == ir.Addr || base.Op == ssa.Local || base.Op == ssa.ThreadLocal {
			return base.Op, nil, int64(base.Imm) + offset
		}
		return base.Op, base, offset
	}
	opA, baseA, atA := locate(a)
	opB, baseB, atB := locate(b)
	return opA == opB && baseA == baseB && atA < atB+int64(b.Size) && atB < atA+int64(a.Size)
}

// sharing returns the arguments that point into the same local as address does.
func (f *function) sharing(address *ssa.Value) (found []point) {
	for _, region := range f.Frame.Regions {
		inside := func(v *ssa.Value) bool { return v.Op == ssa.Local && region.Start <= v.Int() && v.Int() < region.End }
		if !inside(address) {
			continue
		}
		for _, call := range f.calls {
			for i, a := range call.Args[1:] {
				if inside(a) {
					found = append(found, point{kind: Argument, in: f, value: call, index: i})
				}
			}
		}
	}
	return found
}

func describeParameter(params []proto.Scalar, index int) string {
	for position, group := range proto.Groups(params) {
		if group.First <= index && index < group.End {
			name := params[index].Place().Name + params[index].Designator
			return strings.TrimSpace(fmt.Sprintf("parameter %d %s", position+1, name))
		}
	}
	return "the address of the result"
}

// partsOf returns a point for each Scalar of the argument that C has at a position.
func partsOf(scalars []proto.Scalar, position int, like point) (parts []point) {
	for at, group := range proto.Groups(scalars) {
		for like.index = group.First; at == position && like.index < group.End; like.index++ {
			parts = append(parts, like)
		}
	}
	return parts
}
