package dex

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/cfg/structure"
	bc "rea/internal/lang/bytecode"
)

// A lifter turns each instruction into an assignment to a register.
type lifter struct {
	*bc.Function
	code         *Code
	file         *File
	start        analysis.Address
	constant     func(int64) string
	monitorExits bool

	types      map[Type]*bc.Type
	registers  []*bc.Var
	locals     map[localStart]local
	blocks     map[int]*bc.Block
	exceptions map[int]*bc.Var // by the place of their handler
	fresh      map[int]int     // the registers that hold an object not yet constructed, and which one

	block  *bc.Block
	in     *Instruction
	result *Instruction // the move-result that follows it
	err    error
}

func (l *lifter) address(at int) analysis.Address { return l.start + analysis.Address(2*at) }

func (l *lifter) lower(t Type) *bc.Type {
	if l.types[t] == nil {
		l.types[t] = lower(t)
	}
	return l.types[t]
}

func (l *lifter) register(r int) *bc.Expr {
	if r >= len(l.registers) {
		l.err = fmt.Errorf("the register v%d is not declared", r)
		return bc.Use(&bc.Var{})
	}
	if l.registers[r] == nil {
		l.registers[r] = &bc.Var{Register: r + 1}
	}
	return bc.Use(l.registers[r])
}

// operand returns the value of the instruction's register number i.
func (l *lifter) operand(i int) *bc.Expr { return l.register(l.in.Registers[i]) }

func (l *lifter) emit(e *bc.Expr) {
	e.At = l.address(l.in.At)
	l.block.Code = append(l.block.Code, e)
}

// setRegister assigns r, under the name of any variable that starts in it at the place end.
func (l *lifter) setRegister(r, end int, value *bc.Expr) {
	place := l.register(r)
	if v := l.locals[localStart{end, r}]; v.name != "" && v.name != "this" {
		place.Var = &bc.Var{Register: r + 1, Name: v.name, Type: l.lower(v.t)}
	}
	delete(l.fresh, r)
	if value.Op != bc.Local {
		value.At = l.address(l.in.At)
	}
	l.emit(bc.Set(place, value))
}

func (l *lifter) set(value *bc.Expr) { l.setRegister(l.in.Registers[0], l.in.End, value) }

// yield gives a value to the move-result that follows, or else makes it a statement.
func (l *lifter) yield(value *bc.Expr) {
	if l.result == nil {
		l.emit(value)
	} else {
		l.setRegister(l.result.Registers[0], l.result.End, value)
	}
}

func (l *lifter) end(kind structure.Kind, test *bc.Expr) {
	if l.block.Kind, l.block.Test = kind, test; test.Op != bc.Local {
		test.At = l.address(l.in.At)
	}
}

var (
	operators = map[string]string{"add": "+", "sub": "-", "rsub": "-", "mul": "*", "div": "/", "rem": "%", "and": "&", "or": "|", "xor": "^", "shl": "<<", "shr": ">>", "ushr": ">>>"}
	relations = map[string]string{"eq": "==", "ne": "!=", "lt": "<", "ge": ">=", "gt": ">", "le": "<="}
	// kinds has the types that an opcode's name can mention.
	kinds = map[string]Type{"boolean": "Z", "byte": "B", "char": "C", "short": "S", "int": "I", "long": "J", "float": "F", "double": "D"}
)

func (l *lifter) kind(word string) *bc.Type {
	if kinds[word] == "" {
		return nil
	}
	return l.lower(kinds[word])
}

func (l *lifter) lift(in *Instruction) {
	switch l.in = in; in.stem {
	case "nop", "goto":
	case "move":
		l.move()
	case "const":
		l.set(l.literal())
	case "return", "throw":
		statement := bc.Spelled(bc.Keyword, in.stem, nil)
		if in.variant != "void" {
			statement.Args = []*bc.Expr{l.operand(0)}
		}
		l.end(structure.Exit, statement)
	case "if":
		l.end(structure.Branch, l.condition())
	case "packed", "sparse":
		l.block.Cases = slices.Clone(in.Keys)
		l.end(structure.Multi, l.operand(0))
	case "monitor":
		if in.variant == "enter" {
			l.emit(bc.Spelled(bc.Intrinsic, bc.MonitorEnter, nil, l.operand(0)))
		} else if l.monitorExits {
			l.emit(bc.Spelled(bc.Intrinsic, "monitorExit", nil, l.operand(0)))
		}
	case "check":
		l.set(&bc.Expr{Op: bc.Cast, Type: l.indexedType(), Of: l.lower("Ljava/lang/Object;"), Args: []*bc.Expr{l.operand(0)}})
	case "instance":
		l.set(&bc.Expr{Op: bc.Is, Of: l.indexedType(), Args: []*bc.Expr{l.operand(1)}})
	case "new", "filled", "fill", "array":
		l.allocation()
	case "aget", "aput":
		l.access(bc.Make(bc.Element, l.kind(in.variant), l.operand(1), l.operand(2)))
	case "iget", "iput", "sget", "sput":
		r := l.file.FieldRef(in.Index)
		field := &bc.Expr{Op: bc.Field, Type: l.lower(r.Result), Member: &bc.Member{Owner: l.lower(r.Class), Name: r.Name, Static: in.stem[0] == 's'}}
		if !field.Member.Static {
			field.Args = []*bc.Expr{l.operand(1)}
		}
		l.access(field)
	case "invoke":
		l.invoke()
	default:
		l.set(l.operation())
	}
}

func (l *lifter) indexedType() *bc.Type { return l.lower(l.file.Type(l.in.Index)) }

func (l *lifter) access(place *bc.Expr) {
	if l.in.Stores() {
		l.emit(bc.Set(place, l.operand(0)))
	} else {
		l.set(place)
	}
}

func (l *lifter) move() {
	switch in := l.in; {
	case in.variant == "exception":
		l.set(bc.Use(l.exception(in.At)))
	case len(in.Registers) < 2:
		l.err = errors.New("a move-result follows no call")
	case l.fresh[in.Registers[1]] != 0:
		l.fresh[in.Registers[0]] = l.fresh[in.Registers[1]]
	default:
		l.set(l.operand(1))
	}
}

func (l *lifter) literal() *bc.Expr {
	switch in := l.in; {
	case in.Pool == StringPool:
		return bc.Spelled(bc.Literal, l.file.Resolve(in), l.lower("Ljava/lang/String;"))
	case in.Pool == TypePool:
		return bc.Spelled(bc.Literal, l.indexedType().Name+".class", l.lower("Ljava/lang/Class;"))
	case in.Pool != NoPool:
		return bc.Spelled(bc.Literal, in.variant+"("+bc.Quote(l.file.Resolve(in))+")", l.lower("Ljava/lang/Object;"))
	case in.IsInteger() && l.constant(in.Literal) != "":
		return bc.Spelled(bc.Literal, bc.Name(l.constant(in.Literal)), bc.IntType)
	}
	return &bc.Expr{Op: bc.Const, Bits: l.in.Literal, Wide: l.in.variant == "wide"}
}

func (l *lifter) condition() *bc.Expr {
	relation, withZero := strings.CutSuffix(l.in.variant, "z")
	switch {
	case !withZero:
		return bc.Spelled(bc.Binary, relations[relation], nil, l.operand(0), l.operand(1))
	case relation == "ne":
		return l.operand(0)
	case relation == "eq":
		return bc.Make(bc.Not, nil, l.operand(0))
	}
	return bc.Spelled(bc.Binary, relations[relation], nil, l.operand(0), bc.Number(0, nil))
}

func (l *lifter) operation() *bc.Expr {
	in := l.in
	t := l.kind(in.variant)
	switch {
	case strings.HasPrefix(in.variant, "to-"):
		return &bc.Expr{Op: bc.Cast, Type: l.kind(in.variant[3:]), Of: l.kind(in.stem), Args: []*bc.Expr{l.operand(1)}}
	case in.stem == "neg":
		return bc.Spelled(bc.Unary, "-", t, l.operand(1))
	case in.stem == "not":
		return bc.Spelled(bc.Unary, "~", t, l.operand(1))
	case strings.HasPrefix(in.stem, "cmp"):
		nan := map[string]int64{"cmpl": -1, "cmpg": 1}[in.stem]
		return &bc.Expr{Op: bc.Compare, Type: bc.IntType, Of: t, Bits: nan, Args: []*bc.Expr{l.operand(1), l.operand(2)}}
	}
	last := len(in.Registers) - 1
	args := []*bc.Expr{l.operand(last - 1), l.operand(last)}
	if in.stem == "rsub" {
		args[0] = bc.Number(in.Literal, nil)
	} else if in.hasLiteral() {
		args = []*bc.Expr{args[1], bc.Number(in.Literal, nil)}
	}
	return bc.Spelled(bc.Binary, operators[in.stem], t, args...)
}

func (l *lifter) allocation() {
	switch in := l.in; in.base {
	case "new-instance":
		l.fresh[in.Registers[0]] = in.At + 1
	case "new-array":
		l.set(bc.Make(bc.NewArray, l.indexedType(), l.operand(1)))
	case "array-length":
		l.set(&bc.Expr{Op: bc.Field, Type: bc.IntType, Member: &bc.Member{Name: "length"}, Args: []*bc.Expr{l.operand(1)}})
	case "filled-new-array":
		array := bc.Make(bc.ArrayOf, l.indexedType())
		for i := range in.Registers {
			array.Args = append(array.Args, l.operand(i))
		}
		l.yield(array)
	default:
		fill := bc.Spelled(bc.Intrinsic, bc.FillArray, nil, l.operand(0))
		for _, bits := range in.Keys {
			fill.Args = append(fill.Args, bc.Number(bits, nil))
		}
		l.emit(fill)
	}
}

func (l *lifter) invoke() {
	in := l.in
	r, lambda := l.file.MethodRef(in.Index), (*Ref)(nil)
	switch in.variant {
	case "custom":
		r, _, lambda = l.file.CallSite(in.Index)
	case "polymorphic":
		actual := l.file.proto(in.proto)
		r.Params, r.Result = actual.Params, actual.Result
	}
	m := &bc.Member{Owner: l.lower(r.Class), Name: r.Name, Static: in.variant == "static" || in.variant == "custom"}
	call := &bc.Expr{Op: bc.Call, Type: l.lower(r.Result), Member: m, Base: in.variant == "super"}
	types := r.Params
	if !m.Static {
		types = append([]Type{r.Class}, types...)
	}
	next := 0
	for _, t := range types {
		if next >= len(in.Registers) {
			l.err = fmt.Errorf("%s passes too few registers", in.Name)
			return
		}
		if call.Args, next = append(call.Args, l.operand(next)), next+1; t.wide() {
			next++
		}
	}
	for _, t := range r.Params {
		m.Params = append(m.Params, l.lower(t))
	}
	if r.Class == "Ljava/lang/String;" && strings.HasSuffix(r.Name, "ndexOf") && len(r.Params) > 0 && r.Params[0] == "I" {
		m.Params[0] = l.lower("C")
	}
	switch {
	case lambda != nil:
		m.Owner, m.Name = l.Owner, lambda.Class.Simple()+"::"+lambda.Name
		if len(call.Args) == 0 {
			call = bc.Spelled(bc.Literal, bc.Name(m.Name), call.Type)
		} else {
			m.Name += ".bind"
		}
		l.yield(call)
	case in.variant == "custom":
		m.Owner = &bc.Type{Name: "invokedynamic"}
		l.yield(call)
	case r.Name == bc.Constructor && !m.Static:
		l.construct(call, r)
	default:
		l.yield(call)
	}
}

// construct makes one new of the allocation and the constructor's call, in every register that holds the object.
func (l *lifter) construct(call *bc.Expr, r Ref) {
	receiver, method := l.in.Registers[0], l.code.Method
	object := l.fresh[receiver]
	if object == 0 && method.Name == bc.Constructor && (r.Class == method.Class || r.Class == method.Owner.Super) {
		if call.Base = r.Class != method.Class; !call.Base || len(r.Params) > 0 {
			l.emit(call)
		}
		return
	}
	var copies []int
	for register, other := range l.fresh {
		if other == object && register != receiver {
			copies = append(copies, register)
		}
	}
	l.set(&bc.Expr{Op: bc.New, Type: call.Member.Owner, Member: call.Member, Args: call.Args[1:]})
	slices.Sort(copies)
	for _, register := range copies {
		l.setRegister(register, l.in.End, l.register(receiver))
	}
}
