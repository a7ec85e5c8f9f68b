package dotnet

import (
	"strings"

	bc "rea/internal/lang/bytecode"
)

var (
	arithmetic = map[string]string{"add": "+", "sub": "-", "mul": "*", "div": "/", "rem": "%", "and": "&", "or": "|", "xor": "^", "shl": "<<", "shr": ">>"}
	relations  = map[string]string{"eq": "==", "ne": "!=", "ge": ">=", "gt": ">", "le": "<=", "lt": "<"}
)

func (l *lifter) liftOperator(in *Instruction) bool {
	unsigned, checked := strings.HasSuffix(in.long, ".un"), strings.HasPrefix(in.variant, "ovf")
	var result *bc.Expr
	switch relation := relations[in.stem[1:]]; {
	case arithmetic[in.stem] != "":
		result = l.arithmetic(arithmetic[in.stem], l.popAll(2), unsigned)
	case relation != "" && in.stem[0] == 'b':
		l.end(l.relation(relation, l.popAll(2), unsigned))
		return true
	case relation != "" && in.stem[0] == 'c':
		result = l.relation(relation, l.popAll(2), unsigned)
	case in.stem == "neg":
		result = bc.Spelled(bc.Unary, "-", nil, l.pop())
	case in.stem == "not":
		result = bc.Spelled(bc.Unary, "~", nil, l.pop())
	case in.stem == "conv":
		value := l.pop()
		if unsigned {
			value = l.unsigned(value)
		} else if checked || in.variant == "i8" || in.variant[0] == 'r' {
			value = l.signed(value)
		}
		result = l.conversion(value, suffixes[strings.TrimSuffix(strings.TrimPrefix(in.variant, "ovf."), ".un")])
	default:
		return false
	}
	if checked && result.Args != nil {
		result = bc.Spelled(bc.Intrinsic, "checked", l.TypeOf(result), result)
	}
	l.push(result)
	return true
}

func (l *lifter) arithmetic(operator string, args []*bc.Expr, unsigned bool) *bc.Expr {
	as := l.signed
	if unsigned {
		as = l.unsigned
	}
	left, right := l.TypeOf(args[0]), l.TypeOf(args[1])
	mixesSigns := left.Class() == bc.Long && right.Class() == bc.Long && left.Unsigned != right.Unsigned
	switch {
	case operator == ">>":
		args[0] = as(args[0])
	case operator == "/" || operator == "%":
		args[0], args[1] = as(args[0]), as(args[1])
	case mixesSigns && args[0].Op != bc.Const && args[1].Op != bc.Const:
		args[1] = bc.Make(bc.Cast, left, args[1])
	case (operator == "+" || operator == "-") && isScaled(left):
		return l.movePointer(operator, args[0], args[1])
	case operator == "+" && isScaled(right):
		return l.movePointer(operator, args[1], args[0])
	}
	return bc.Spelled(bc.Binary, operator, nil, args...)
}

// isScaled reports whether C# would add elements to a value of this type, where IL adds bytes.
func isScaled(t *bc.Type) bool {
	return t.Class() == bc.Pointer && sizeOf(t.Elem) != 1 && t.Elem.Class() != bc.Void
}

// movePointer adds or subtracts a number of bytes, or subtracts another pointer.
func (l *lifter) movePointer(operator string, pointer, by *bc.Expr) *bc.Expr {
	t := l.TypeOf(pointer)
	if count := l.elements(by, int64(sizeOf(t.Elem))); count != nil {
		return bc.Spelled(bc.Binary, operator, t, pointer, count)
	}
	bytes := l.lower(&Type{Element: elementPointer, Elem: &Type{Element: 0x05}})
	pointer = bc.Make(bc.Cast, bytes, pointer)
	if l.TypeOf(by).Class() == bc.Pointer {
		return bc.Spelled(bc.Binary, operator, nil, pointer, bc.Make(bc.Cast, bytes, by))
	}
	return bc.Make(bc.Cast, t, bc.Spelled(bc.Binary, operator, nil, pointer, by))
}

// elements returns a number of bytes divided by size, if it is a constant or has just been multiplied by that.
func (l *lifter) elements(bytes *bc.Expr, size int64) *bc.Expr {
	if size > 0 && bytes.Op == bc.Const && bytes.Bits%size == 0 {
		return bc.Number(bytes.Bits/size, nil)
	}
	n := len(l.block.Code)
	if n == 0 || bytes.Var == nil || !bytes.Var.Temp || l.block.Code[n-1].Op != bc.Assign {
		return nil
	}
	place, value := l.block.Code[n-1].Args[0], l.block.Code[n-1].Args[1]
	isProduct := place.Var == bytes.Var && value.Op == bc.Binary && value.Text == "*"
	if isProduct && value.Args[1].Op == bc.Const && value.Args[1].Bits == size {
		return value.Args[0].Clone()
	}
	return nil
}

// unsigned returns an integer as one without a sign.
func (l *lifter) unsigned(e *bc.Expr) *bc.Expr {
	t, element := l.TypeOf(e), byte(0x09)
	if t.Class() == bc.Long {
		element = 0x0b
	}
	mayHaveSign := t == nil || !t.Unsigned && (t.Kind == bc.Int || t.Kind == bc.Long || t.Kind == bc.Value)
	switch {
	case e.Op == bc.Const && e.Bits < 0:
		return bc.Number(e.Bits, l.primitive(element))
	case e.Op == bc.Const || !mayHaveSign:
		return e
	}
	return bc.Make(bc.Cast, l.primitive(element), e)
}

// signed returns a uint or a ulong as the instruction takes it. IL has no instruction for that cast.
func (l *lifter) signed(e *bc.Expr) *bc.Expr {
	switch l.TypeOf(e).String() {
	case "uint":
		return bc.Make(bc.Cast, bc.IntType, e)
	case "ulong":
		return bc.Make(bc.Cast, bc.LongType, e)
	}
	return e
}

// relation compares two values. The .un forms mean unsigned for integers, unordered for floats,
// and not null for references.
func (l *lifter) relation(operator string, args []*bc.Expr, un bool) *bc.Expr {
	e := bc.Spelled(bc.Binary, operator, nil, args...)
	kind := max(l.TypeOf(args[0]).Class(), l.TypeOf(args[1]).Class())
	e.Floating = kind == bc.Float || kind == bc.Double
	switch {
	case operator == "==" || operator == "!=":
	case !un:
		args[0], args[1] = l.signed(args[0]), l.signed(args[1])
	case e.Floating:
		e.Text = map[string]string{"<": ">=", ">=": "<", ">": "<=", "<=": ">"}[operator]
		return bc.Make(bc.Not, nil, e)
	case args[1].Op == bc.Const && args[1].Bits == 0 && (operator == ">" || operator == "<="):
		e.Text = map[string]string{">": "!=", "<=": "=="}[operator]
	default:
		args[0], args[1] = l.unsigned(args[0]), l.unsigned(args[1])
	}
	return e
}

func (l *lifter) conversion(value *bc.Expr, element byte) *bc.Expr {
	have, want := l.TypeOf(value), l.primitive(element)
	native := element >= 0x18
	switch {
	case value.Op == bc.Const && value.Type == nil && want.Kind == bc.Long:
		if want.Unsigned {
			value.Bits = int64(uint32(value.Bits))
		}
		return bc.Number(value.Bits, bc.LongType)
	case native && have.Class() == bc.Reference:
		pointer := &bc.Type{Name: have.Elem.String() + "*", Kind: bc.Pointer, Unsigned: true, Elem: have.Elem}
		return bc.Make(bc.Cast, pointer, value)
	case native && (have.Class() <= bc.Int || have.Kind == bc.Pointer):
		return value
	case element == 0x0b && have.Class() == bc.Int:
		value = l.unsigned(value)
	}
	return bc.Make(bc.Cast, want, value)
}
