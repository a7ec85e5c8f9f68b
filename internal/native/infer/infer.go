package infer

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// Facts is what is known from outside the function.
type Facts struct {
	// Declared returns the type that debug data or the user gives a value, or nil.
	Declared func(v *ssa.Value) *ctype.Type
	// IsText reports whether an address is written as a string literal.
	IsText func(v *ssa.Value) bool
	// SignedChar says that plain char is signed wherever the code may be compiled.
	SignedChar bool
	// Tag starts the names of the function's structs.
	Tag string
}

// Types holds the types of one function's values.
type Types struct {
	// Structs holds those made so far; asking for a type may add to it.
	Structs []*ctype.Type

	f        *ssa.Func
	facts    Facts
	word     int
	classes  []*class // by value ID
	arena    []class
	result   *class
	derived  []derivation
	pointers []*class
}

// A derivation is a pointer computed from another, whose relation is settled last.
type derivation struct {
	value, base *class
	offset      int64
}

// New infers f's types.
func New(f *ssa.Func, facts Facts) *Types {
	t := &Types{f: f, facts: facts, word: f.Spec.PointerSize, classes: make([]*class, f.NumValues())}
	for i, p := range f.Params {
		t.seed(f.Param(i), p)
	}
	f.Each(t.constrain)
	t.constrainResult()
	t.findPointers()
	f.Each(t.findShape)
	t.settleShapes()
	return t
}

func (t *Types) newClass(size int) *class {
	if len(t.arena) == 0 {
		t.arena = make([]class, 64)
	}
	c := &t.arena[0]
	c.size, t.arena = size, t.arena[1:]
	return c
}

func (t *Types) of(v *ssa.Value) *class {
	// Equal constants have nothing else in common.
	if v.IsConst() || v.Op == ir.Undef {
		c := t.newClass(int(v.Size))
		c.number = v.IsConst() && v.Imm != 0 && v.Int() > 16 && v.Int() < 1<<16
		return c
	}
	if t.classes[v.ID] == nil {
		c := t.newClass(int(v.Size))
		t.classes[v.ID], c.float = c, v.IsFloat()
		c.pointer = isAddress(v) || v.Op == ssa.Alloca
		if declared := t.facts.Declared(v); declared != nil && declared.Size == c.size {
			c.declare(declared)
		}
		if v.Op == ir.Addr && t.facts.IsText(v) {
			t.hint(c, ctype.PointerTo(ctype.CharType, t.word))
		}
	}
	return t.classes[v.ID].find()
}

func (c *class) declare(t *ctype.Type) {
	c.declared, c.pointer, c.float = t, t.Kind == ctype.Pointer, t.Kind == ctype.Float
}

func (t *Types) seed(v *ssa.Value, slot proto.Scalar) {
	c := t.of(v)
	if slot.Type != nil && slot.Type.Size == c.size {
		c.declare(slot.Type)
	}
	c.float = c.float || slot.Float
}

// hint suggests a type that a library function expects or gives.
func (t *Types) hint(c *class, want *ctype.Type) {
	c = c.find()
	switch {
	case want.Size != c.size || c.declared != nil:
	case want.Kind == ctype.Float:
		c.float = true
	case want.Kind == ctype.Char:
		c.text = true
	case want.Kind == ctype.Int && want.Name != "" && !c.pointer:
		c.declared = want
	case want.Kind == ctype.Int:
		if c.sign--; want.Signed {
			c.sign += 2
		}
	case want.Kind != ctype.Pointer:
	case want.Elem.Name != "" && !want.Elem.IsScalar() || want.Name != "":
		c.declare(want)
	case want.Elem.IsScalar():
		item := t.newClass(want.Elem.Size)
		t.hint(item, want.Elem)
		c.access(0, 0, item)
		if want.Elem.Kind == ctype.Char {
			c.find().stride = 1
		}
		t.pointers = append(t.pointers, c)
	default:
		c.pointer = true
	}
}

func (t *Types) constrain(v *ssa.Value) {
	if v.TakesFloats() {
		for _, a := range v.Args {
			t.of(a).float = true
		}
		return
	}
	switch v.Op {
	case ssa.Phi, ir.Select:
		for i, a := range v.Args {
			if (v.Op == ssa.Phi || i > 0) && !isObject(a, t.facts) {
				unify(t.of(v), t.of(a))
			} else if v.Op == ssa.Phi || i > 0 {
				t.of(v).pointer = true
				t.derived = append(t.derived, derivation{value: t.of(v), base: t.of(a)})
			}
		}
	case ir.Call:
		t.constrainCall(v)
	case ssa.StoreText:
		t.hint(t.of(v.Args[0]), ctype.PointerTo(ctype.CharType, t.word))
	case ssa.FillBytes, ssa.MoveBytes:
		t.of(v.Args[0]).pointer = true
		t.of(v.Args[1]).pointer = v.Op == ssa.MoveBytes
	case ssa.Result:
		t.of(v).float = v.Args[0].Call.Results[v.Imm].Float
	case ir.Store:
		if x := v.Args[1]; x.Size == 1 && x.IsConst() && isCharacter(x.Imm) {
			t.of(v).text = true
		}
	default:
		t.constrainArithmetic(v)
	}
}

// isObject reports whether v is the address of a variable, whose type other pointers must not decide.
func isObject(v *ssa.Value, facts Facts) bool {
	return v.Op == ssa.Local || v.Op == ssa.ThreadLocal || v.Op == ir.Addr && !facts.IsText(v)
}

func isCharacter(n uint64) bool { return n >= ' ' && n < 0x7f || n == '\n' || n == '\t' }

// vagueNames are parameter names that only mean something in their own function.
var vagueNames = []string{"left", "right", "a", "b", "x", "y", "value"}

func (t *Types) constrainCall(v *ssa.Value) {
	c := v.Call
	for i, p := range c.Params {
		a := t.of(v.Args[1+i])
		if p.Pointee == proto.Text {
			t.hint(a, ctype.PointerTo(ctype.CharType, t.word))
		} else if p.Pointee == proto.Pointer && a.size == t.word && a.declared == nil && !a.float && (!a.number || v.Args[1+i].IsConst()) {
			a.pointer = true
		}
		if a.float = a.float || p.Float && p.Size == a.size; p.Type != nil {
			t.hint(a, p.Type)
			if a = a.find(); a.name == "" && v.Args[1+i].Op == ssa.Param && !slices.Contains(vagueNames, p.Name) && (p.Type.Kind != ctype.Pointer || p.Type.Elem.Kind != ctype.Void || p.Type.Elem.Name != "") {
				a.name = p.Name
			}
		}
	}
	if target := v.Args[0]; target.Block != nil || target.Op == ssa.Param {
		through := t.of(target)
		if through.pointer = true; through.call == nil {
			through.call = v
		}
	}
	if v.Size == 0 {
		return
	}
	if t.of(v).float = c.Results[0].Float; c.Results[0].Type != nil {
		t.hint(t.of(v), c.Results[0].Type)
	}
}

func (t *Types) constrainArithmetic(v *ssa.Value) {
	vote := func(votes int, values ...*ssa.Value) {
		for _, a := range values {
			t.vote(a, votes)
		}
	}
	numbers := func(values ...*ssa.Value) {
		for _, a := range values {
			t.of(a).number = true
		}
	}
	switch v.Op {
	case ir.LessS, ir.LessEqS:
		vote(2, v.Args...)
		numbers(v.Args...)
	case ir.LessU, ir.LessEqU:
		// A range check subtracts its lower bound and compares unsigned, whatever the type.
		if !slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { _, n := a.SplitOffset(); return n != 0 && a.Inlined }) {
			vote(-2, v.Args...)
		}
	case ir.Eq, ir.Ne:
		if x, c := v.Args[0], v.Args[1]; c.IsConst() && isCharacter(c.Imm) && x.Size == 1 {
			t.of(x).text = true
		}
	case ir.DivS, ir.RemS, ir.MulHighS:
		vote(2, v, v.Args[0], v.Args[1])
		numbers(v, v.Args[0], v.Args[1])
	case ir.DivU, ir.RemU, ir.MulHighU:
		vote(-2, v, v.Args[0], v.Args[1])
		numbers(v, v.Args[0], v.Args[1])
	case ir.ShrS, ir.SignExt:
		vote(2, v, v.Args[0])
		numbers(v)
	case ir.ShrU, ir.Rotl, ir.Rotr, ir.ByteSwap:
		vote(-2, v, v.Args[0])
		numbers(v)
	case ir.ZeroExt:
		vote(-1, v.Args[0])
		numbers(v)
	case ir.FFromS, ir.FFromU:
		vote(2-4*int(v.Op-ir.FFromS), v.Args[0])
		numbers(v.Args[0])
	case ir.Mul, ir.Shl, ir.Neg:
		numbers(v, v.Args[0], v.Args[len(v.Args)-1])
	case ir.Xor:
		vote(-1, v)
		numbers(v)
	case ir.And:
		if m := v.Args[1]; m.IsConst() && m.Int() > 0 {
			numbers(v)
		}
	}
}

// vote speaks for a sign, for v and for what v is computed from.
func (t *Types) vote(v *ssa.Value, votes int) {
	if v.IsConst() {
		return
	}
	t.of(v).sign += votes
	if v.Inlined && (v.Op >= ir.Add && v.Op <= ir.Mul || v.Op >= ir.Neg && v.Op <= ir.Xor) {
		for _, a := range v.Args {
			t.vote(a, votes)
		}
	}
}

func (t *Types) constrainResult() {
	if len(t.f.Results) != 1 {
		return
	}
	slot := t.f.Results[0]
	t.result = t.newClass(slot.Size)
	t.result.float = slot.Float
	for _, b := range t.f.Blocks {
		if b.Kind != ssa.Return {
			continue
		}
		if v := b.Control[0]; isObject(v, t.facts) {
			t.result.find().pointer = true
		} else if v.IsConst() && v.Int() < 0 && v.Int() > -256 {
			t.result.find().sign += 4
		} else {
			unify(t.result, t.of(v))
		}
	}
	if slot.Type != nil {
		t.hint(t.result, slot.Type)
	}
}

// Name returns a name that suits v, taken from the library parameter it is passed as, or "".
func (t *Types) Name(v *ssa.Value) string { return t.of(v).name }
