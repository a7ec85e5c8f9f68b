package check

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A place is an object. One that has no address keeps its value in register.
type place struct {
	t        *ctype.Type
	r        *routine
	locate   func() emu.Value
	register *register
}

type register struct {
	emu.Value
	isSet bool
}

func (p place) load(address emu.Value) emu.Value {
	switch {
	case p.register != nil && !p.register.isSet:
		return p.r.fillGap(unset, p.t)
	case p.register != nil:
		return p.register.Value
	case !p.t.IsScalar(), p.t.IsWide():
		return address
	}
	return normal(p.r.w.LoadValue(address.Bits, p.t.Size), p.t)
}

func (p place) store(address, v emu.Value) {
	switch {
	case p.register != nil:
		*p.register = register{v, true}
	case heldByAddress(p.t):
		p.r.move(address.Bits, v.Bits, uint64(p.t.Size))
	default:
		p.r.w.StoreValue(address.Bits, p.t.Size, v)
	}
}

func (r *routine) at(t *ctype.Type, address uint64) place {
	return place{t: t, r: r, locate: func() emu.Value { return emu.Value{Bits: address} }}
}

func (r *routine) reserve(size uint64) uint64 {
	address := r.scratch
	r.scratch += size + 16
	if r.scratch > r.base+importsAt {
		refuse("its objects are too large")
	}
	return address
}

func (r *routine) variable(v *csyntax.Var) place {
	p, known := r.variables[v]
	switch {
	case known:
	case v.InMemory && v.InFrame:
		start := r.sp + uint64(v.Offset)
		p, r.objects = r.at(v.Type, start), append(r.objects, image.Range{Start: start, End: start + uint64(v.Type.Size)})
	case v.Type.IsScalar() && !v.Type.IsWide() && !v.InMemory:
		p = r.at(v.Type, 0)
		p.register = new(register)
		r.registers = append(r.registers, p.register)
	default:
		p = r.at(v.Type, r.reserve(r.sizeOf(v.Type)))
	}
	r.variables[v] = p
	return p
}

func (r *routine) symbolAddress(s *csyntax.Symbol) uint64 {
	address := s.Address
	switch {
	case s.Kind == csyntax.ThreadLocal:
		return r.threadBlock() + address
	case s.Import != nil:
		address = r.imports[s.Import.Name]
	case s.Kind == csyntax.Data:
		return address
	}
	if taken, ok := r.taken[address]; ok {
		return taken
	}
	return address
}

func (r *routine) pointee(x value) place {
	if x.t.Kind != ctype.Pointer {
		refuse("it dereferences %s", x.t)
	}
	return place{t: x.t.Elem, r: r, locate: x.eval}
}

// place returns the object that e designates, if it is an lvalue.
func (r *routine) place(e *csyntax.Expr) (place, bool) {
	switch {
	case e.Kind == csyntax.Variable:
		return r.variable(e.Var), true
	case e.Kind == csyntax.Reference && e.Symbol.Kind != csyntax.Helper:
		return r.at(e.Symbol.Type, r.symbolAddress(e.Symbol)), true
	case e.Kind == csyntax.String:
		return r.text(e), true
	case e.Kind == csyntax.Prefix && e.Op == "*":
		return r.pointee(r.value(e.X)), true
	case e.Kind == csyntax.Index:
		return r.pointee(r.binary("+", r.value(e.X), r.value(e.Y))), true
	case e.Kind == csyntax.Member:
		return r.member(e), true
	}
	return place{}, false
}

func (r *routine) member(e *csyntax.Expr) place {
	x := r.value(e.X)
	record := x.t
	if e.Op == "->" {
		record = r.pointee(x).t
	}
	if !record.IsRecord() {
		refuse("it takes a member of %s", x.t)
	}
	t, offset := e.Type, e.Value
	for _, f := range record.Fields {
		if f.Name == e.Text {
			t, offset = f.Type, uint64(f.Offset)
		}
	}
	return place{t: t, r: r, locate: func() emu.Value {
		return emu.Value{Bits: (x.eval().Bits + offset) & ir.Mask(r.word)}
	}}
}

// text leaves a literal at its address in the image, provided that it spells what is there.
func (r *routine) text(e *csyntax.Expr) place {
	if e.Value != 0 && (e.Op != "" || bytes.HasPrefix(r.program.Image.Bytes(e.Value), []byte(e.Text))) {
		return r.at(e.Type, e.Value)
	}
	data := append([]byte(e.Text), 0)
	address := r.reserve(uint64(len(data)))
	return place{t: e.Type, r: r, locate: func() emu.Value {
		r.w.set(address, data)
		return emu.Value{Bits: address}
	}}
}

func (r *routine) object(e *csyntax.Expr) place {
	p, ok := r.place(e)
	if !ok {
		refuse("%s is not an object", e)
	}
	return p
}

func (r *routine) pointerTo(t *ctype.Type) *ctype.Type { return ctype.PointerTo(t, r.word) }

// value compiles an expression where it is an operand, so an array or a function decays.
func (r *routine) value(e *csyntax.Expr) value {
	if p, ok := r.place(e); ok {
		switch p.t.Kind {
		case ctype.Array:
			return value{r.pointerTo(p.t.Elem), p.locate}
		case ctype.Func:
			return value{r.pointerTo(p.t), p.locate}
		case ctype.Bool:
			if r.isDeclared(e) {
				return r.expectBool(value{p.t, func() emu.Value { return p.load(p.locate()) }})
			}
		}
		return value{p.t, func() emu.Value { return p.load(p.locate()) }}
	}
	switch e.Kind {
	case csyntax.Number:
		return number(e)
	case csyntax.Reference:
		return r.helperObject(e.Symbol)
	case csyntax.Prefix, csyntax.Postfix:
		return r.unary(e)
	case csyntax.Binary:
		return r.sequence(e)
	case csyntax.Assign:
		to := r.object(e.X)
		if r.fillsRoom(e.Y) {
			return r.call(e.Y, &to)
		}
		y := r.value(e.Y)
		if to.t.Kind == ctype.Bool && r.isDeclared(e.X) {
			y = r.expectBool(y)
		}
		return r.assign(to, strings.TrimSuffix(e.Op, "="), y, false)
	case csyntax.Choice:
		return r.choice(r.truth(e.X), r.value(e.Y), r.value(e.Z))
	case csyntax.Cast:
		return r.convert(r.value(e.X), e.Type)
	case csyntax.Literal:
		return r.record(e)
	}
	return r.call(e, nil)
}

// isDeclared reports whether an object seems to have its type from debug data or the user, rather than by inference.
func (r *routine) isDeclared(e *csyntax.Expr) bool {
	switch e.Kind {
	case csyntax.Member:
		return !strings.HasPrefix(e.Text, "field_")
	case csyntax.Index:
		return r.isDeclared(e.X)
	case csyntax.Variable:
		return e.Var.Type.Kind == ctype.Pointer && e.Var.Name != e.Var.ID
	}
	return len(r.program.Image.Debug) > 0 || r.graph.Prototype.Declared != nil
}

// expectBool doubts a made-up input that gives a declared bool a byte which C does not define.
func (r *routine) expectBool(x value) value {
	return value{x.t, func() emu.Value {
		v := x.eval()
		if x.t.Size == 1 && v.Bits > 1 {
			r.w.doubtful(improperBool)
		}
		return v
	}}
}

// number reads a literal from its spelling, which is what a compiler would see.
func number(e *csyntax.Expr) value {
	if e.Type.Kind == ctype.Float && e.Type.Size <= 8 {
		if f, err := strconv.ParseFloat(strings.TrimSuffix(e.Text, "f"), 8*e.Type.Size); err == nil {
			return constant(e.Type, ir.FloatBits(f, e.Type.Size))
		}
	}
	digits, negative := strings.CutPrefix(e.Text, "-")
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		return constant(e.Type, e.Value)
	}
	t := ctype.Integer(8, n <= math.MaxInt64)
	if n <= math.MaxInt32 || n <= math.MaxUint32 && strings.HasPrefix(digits, "0x") {
		t = ctype.Integer(4, n <= math.MaxInt32)
	}
	if negative {
		n = -n
	}
	return constant(t, n)
}

func (r *routine) truth(e *csyntax.Expr) func() bool {
	x := r.value(e)
	if !x.t.IsScalar() {
		refuse("it tests %s", x.t)
	}
	return func() bool { return r.isTrue(x.eval(), x.t) }
}

func (r *routine) unary(e *csyntax.Expr) value {
	switch e.Op {
	case "&":
		p := r.object(e.X)
		if p.register != nil {
			refuse("it takes the address of %s, which the machine code keeps in no one place", e.X)
		}
		return value{r.pointerTo(p.t), p.locate}
	case "++", "--":
		return r.assign(r.object(e.X), e.Op[:1], constant(intType, 1), e.Kind == csyntax.Postfix)
	case "!":
		holds := r.truth(e.X)
		return value{intType, func() emu.Value { return boolean(!holds()) }}
	}
	x := r.value(e.X)
	switch t := x.t; {
	case e.Op == "-" && t.Kind == ctype.Float:
		return value{t, func() emu.Value { return r.operate(ir.FNeg, t.Size, t.Size, x.eval(), emu.Value{}, emu.Value{}) }}
	case !t.IsInteger():
		refuse("it has %s on %s", e.Op, t)
	case e.Op == "~":
		return r.binary("^", x, constant(intType, math.MaxUint64))
	}
	return r.binary(e.Op, constant(intType, 0), x)
}

// sequence compiles a binary operator, some of which order their operands.
func (r *routine) sequence(e *csyntax.Expr) value {
	switch e.Op {
	case "&&", "||":
		x, y := r.truth(e.X), r.truth(e.Y)
		decides := e.Op == "||"
		return value{intType, func() emu.Value {
			if x() == decides {
				return boolean(decides)
			}
			return boolean(y())
		}}
	case ",":
		x, y := r.value(e.X), r.value(e.Y)
		return value{y.t, func() emu.Value {
			x.eval()
			return y.eval()
		}}
	}
	return r.binary(e.Op, r.value(e.X), r.value(e.Y))
}

// assign stores y, or with an operator the object's old value joined with y.
func (r *routine) assign(to place, op string, y value, givesOld bool) value {
	var old, right emu.Value
	result := value{y.t, func() emu.Value { return right }}
	if op != "" {
		result = r.binary(op, value{to.t, func() emu.Value { return old }}, result)
	}
	result = r.convert(result, to.t)
	return value{to.t, func() emu.Value {
		var address emu.Value
		address, right = r.both(to.locate, y.eval)
		if op != "" {
			old = to.load(address)
		}
		v := result.eval()
		to.store(address, v)
		if givesOld {
			return old
		}
		return v
	}}
}

func (r *routine) choice(holds func() bool, x, y value) value {
	t := x.t
	switch {
	case isArithmetic(x.t) && isArithmetic(y.t):
		t = common(x.t, y.t)
	case y.t.Kind == ctype.Pointer && (x.t.Kind != ctype.Pointer || x.t.Elem.Kind == ctype.Void):
		t = y.t // the other is a null pointer
	}
	x, y = r.convert(x, t), r.convert(y, t)
	return value{t, func() emu.Value {
		if holds() {
			return x.eval()
		}
		return y.eval()
	}}
}

// all evaluates a list of operands in the order of this run.
func (r *routine) all(list []value) []emu.Value {
	values := make([]emu.Value, len(list))
	for i := range list {
		if r.reversed {
			i = len(list) - 1 - i
		}
		values[i] = list[i].eval()
	}
	return values
}

// record compiles a compound literal, whose items are either all designated or one for each field.
func (r *routine) record(e *csyntax.Expr) value {
	t := e.Type
	var fields []ctype.Field
	var members []value
	for i, a := range e.Args {
		switch {
		case a.Kind == csyntax.Initialiser:
			fields = append(fields, ctype.Field{Offset: int(a.Value), Type: a.Type})
			a = a.X
		case len(e.Args) == len(t.Fields):
			fields = append(fields, t.Fields[i])
		default:
			refuse("it has a literal of %s", t)
		}
		members = append(members, r.convert(r.value(a), fields[i].Type))
	}
	return r.assemble(t, fields, members)
}

// assemble makes an object of type t from the values of some of its fields.
func (r *routine) assemble(t *ctype.Type, fields []ctype.Field, members []value) value {
	address := r.reserve(r.sizeOf(t))
	return value{t, func() emu.Value {
		for i, v := range r.all(members) {
			r.w.setValue(address+uint64(fields[i].Offset), fields[i].Type.Size, v)
		}
		return emu.Value{Bits: address}
	}}
}
