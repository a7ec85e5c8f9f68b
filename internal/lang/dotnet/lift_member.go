package dotnet

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
	bc "rea/internal/lang/bytecode"
)

func (l *lifter) liftMember(in *Instruction) bool {
	if in.stem == "calli" {
		l.callPointer(l.a.Signature(in.Token()))
		return true
	}
	if in.Operand != FieldOperand && in.stem != "call" && in.stem != "callvirt" && in.stem != "newobj" {
		return false
	}
	m := l.a.Member(in.Token())
	switch {
	case m == nil || m.Signature.Damaged || m.Signature.IsField() != (in.Operand == FieldOperand):
		l.err = fmt.Errorf("the operand %s of %s cannot be read", in.Token(), in.Name)
	case in.Operand == FieldOperand:
		l.field(in.stem, m)
	case in.stem == "newobj":
		l.construct(m)
	default:
		l.call(m, in.stem == "callvirt")
	}
	return true
}

func (l *lifter) field(stem string, m *Member) {
	e := &bc.Expr{Op: bc.Field, Type: l.lower(m.typed(m.Signature.Result)), At: l.at}
	e.Member = &bc.Member{Owner: l.lower(m.Owner), Name: m.Name, Static: stem[2] == 's'}
	if property, ok := strings.CutSuffix(m.Name, ">k__BackingField"); ok && len(property) > 1 {
		e.Member.Name = property[1:]
	}
	var value *bc.Expr
	if stem[0] == 's' {
		value = l.pop()
	}
	if !e.Member.Static {
		e.Args = l.popAll(1)
	}
	switch {
	case value != nil:
		l.emit(bc.Set(e, value))
	case strings.HasSuffix(stem, "a"):
		l.push(l.addressOf(e))
	default:
		l.push(e)
	}
}

func mentionsMethodParameter(t *Type) bool {
	return t.Element == elementMVar || t.Elem != nil && mentionsMethodParameter(t.Elem) || slices.ContainsFunc(t.Args, mentionsMethodParameter)
}

func (l *lifter) method(m *Member) *bc.Member {
	low := &bc.Member{Owner: l.lower(m.Owner), Name: m.Name, Static: !m.Signature.HasThis()}
	// Generic arguments are left to inference, as the source would leave them.
	if !slices.ContainsFunc(m.Signature.Params, mentionsMethodParameter) {
		low.Name += angled(l.scope.List(m.Args))
	}
	local := m.Definition.Table() == MethodDef
	for i, t := range m.params() {
		if low.Params = append(low.Params, l.lower(t)); t.Element != elementByRef {
			continue
		}
		if low.Modes == nil {
			low.Modes = make([]string, len(m.Signature.Params))
		}
		if local {
			low.Modes[i] = l.a.paramMode(l.a.params(m.Definition, len(low.Modes))[i])
		} else if strings.HasPrefix(m.Name, "Try") && i == len(low.Modes)-1 {
			low.Modes[i] = "out"
		}
	}
	low.Extension = low.Static && (low.Owner.Name == "Enumerable" && len(low.Params) > 0 && strings.HasPrefix(low.Params[0].Name, "I") || local && l.a.hasAttribute(m.Definition, "ExtensionAttribute"))
	return low
}

func (l *lifter) construct(m *Member) {
	low := l.method(m)
	if n := len(l.stack); len(low.Params) == 2 && n >= 2 && l.handles[l.stack[n-1]] != 0 {
		if target := l.a.Member(l.handles[l.stack[n-1]]); target != nil {
			l.delegate(l.method(target), low.Owner)
			return
		}
	}
	l.push(construction(m, low, l.popAll(len(low.Params))))
}

// delegate pushes a method as a value, which C# converts to the delegate's type.
func (l *lifter) delegate(target *bc.Member, t *bc.Type) {
	at := l.take().At
	group := &bc.Expr{Op: bc.Field, Type: t, Member: &bc.Member{Owner: target.Owner, Name: target.Name}, At: at}
	// A lambda that captures nothing is static, or a method of the one instance of <>c.
	if object := l.take(); object.Op == bc.Const || target.Owner.Name == "<>c" {
		group.Member.Static = true
	} else {
		group.Args = []*bc.Expr{object.Clone()}
	}
	l.stack = append(l.stack, l.hold(group))
}

func construction(m *Member, low *bc.Member, args []*bc.Expr) *bc.Expr {
	switch {
	case m.Owner.Element == elementArray:
		return bc.Make(bc.NewArray, low.Owner, args...)
	case strings.HasSuffix(low.Owner.Name, "?") && len(args) == 1:
		return &bc.Expr{Op: bc.Box, Type: low.Owner, Of: low.Params[0], Args: args}
	}
	return &bc.Expr{Op: bc.New, Type: low.Owner, Member: low, Args: args}
}

var operators = map[string]string{
	"op_Equality": "==", "op_Inequality": "!=", "op_LessThan": "<", "op_GreaterThan": ">", "op_LessThanOrEqual": "<=", "op_GreaterThanOrEqual": ">=",
	"op_Addition": "+", "op_Subtraction": "-", "op_Multiply": "*", "op_Division": "/", "op_Modulus": "%", "op_BitwiseAnd": "&", "op_BitwiseOr": "|",
	"op_ExclusiveOr": "^", "op_LeftShift": "<<", "op_RightShift": ">>", "op_UnaryNegation": "-", "op_OnesComplement": "~",
}

func (l *lifter) call(m *Member, virtual bool) {
	if l.callHelper(m) {
		return
	}
	low := l.method(m)
	count := len(low.Params)
	if !low.Static {
		count++
	} else if l.prefix != nil {
		low.Owner = l.prefix
	}
	l.prefix = nil
	e := &bc.Expr{Op: bc.Call, Type: l.lower(m.typed(m.Signature.Result)), Member: low, Args: l.popAll(count), At: l.at}
	flags := uint16(isVirtual | isSpecialName)
	if m.Definition.Table() == MethodDef {
		flags = l.a.Method(m.Definition).Flags
	}
	onThis := !low.Static && l.this != nil && e.Args[0].Var == l.this
	e.Base = onThis && !virtual && low.Owner.Name != l.Owner.Name && (flags&isVirtual != 0 || m.Name == ".ctor")
	switch {
	case m.Name == ".ctor" && onThis:
		if low.Name = bc.Constructor; e.Base && len(low.Params) == 0 {
			return
		}
	case m.Name == ".ctor" && !low.Static:
		e = bc.Set(bc.Make(bc.Deref, low.Owner, e.Args[0]), construction(m, low, e.Args[1:]))
	case flags&isSpecialName != 0:
		e = l.special(e, m.Owner.Element == elementArray)
	}
	if m.Signature.Result.Element == elementVoid {
		l.emit(e)
	} else {
		l.push(e)
	}
}

// special writes a call of an accessor or an operator as the source did.
func (l *lifter) special(e *bc.Expr, ofArray bool) *bc.Expr {
	m := e.Member
	verb, property, _ := strings.Cut(m.Name, "_")
	if ofArray {
		verb, property = strings.ToLower(m.Name), "Item"
	}
	n, void := len(m.Params), e.Type.Kind == bc.Void
	place := func(indexes int, t *bc.Type, args []*bc.Expr) *bc.Expr {
		p := &bc.Expr{Op: bc.Field, Type: t, Args: args, Base: e.Base, At: e.At}
		if p.Member = (&bc.Member{Owner: m.Owner, Name: property, Static: m.Static, Accessor: true, Params: m.Params[:indexes]}); indexes > 0 {
			p.Op = bc.Element
		}
		return p
	}
	last := len(e.Args) - 1
	switch {
	case property == "":
	case verb == "get" && !void && (n == 0 || !m.Static):
		return place(n, e.Type, e.Args)
	case verb == "address" && ofArray && !m.Static && n > 0:
		return l.addressOf(place(n, e.Type.Elem, e.Args))
	case verb == "set" && void && (n == 1 || n > 1 && !m.Static):
		return bc.Set(place(n-1, m.Params[n-1], e.Args[:last:last]), e.Args[last])
	case (verb == "add" || verb == "remove") && void && n == 1:
		return bc.Spelled(bc.Assign, map[string]string{"add": "+", "remove": "-"}[verb], nil, place(0, m.Params[0], e.Args[:last:last]), e.Args[last])
	case !m.Static || void:
	case n == 1 && (property == "Implicit" || property == "Explicit"):
		return &bc.Expr{Op: bc.Cast, Type: e.Type, Of: m.Params[0], Args: e.Args}
	case n == 1 && operators[m.Name] != "":
		return bc.Spelled(bc.Unary, operators[m.Name], e.Type, e.Args...)
	case n == 2 && operators[m.Name] != "":
		// As with floats, one relation need not be another's opposite.
		return &bc.Expr{Op: bc.Binary, Text: operators[m.Name], Type: e.Type, Args: e.Args, Floating: true}
	}
	return e
}

// maxElements bounds an array initialiser that is written out.
const maxElements = 4096

// callHelper handles the calls that stand for typeof and for an array's initialiser.
func (l *lifter) callHelper(m *Member) bool {
	n := len(l.stack)
	if n == 0 || l.handles[l.stack[n-1]] == 0 {
		return false
	}
	handle := l.handles[l.stack[n-1]]
	if m.Name == "GetTypeFromHandle" {
		at := l.take().At
		l.stack = append(l.stack, &bc.Expr{Op: bc.Literal, Text: "typeof(" + l.scope.Resolve(handle) + ")", Type: l.lower(m.Signature.Result), At: at})
		return true
	}
	if m.Name != "InitializeArray" || n < 2 || l.arrays[l.stack[n-2].Var] == nil {
		return false
	}
	array, rows := l.arrays[l.stack[n-2].Var], l.a.described(handle, FieldRVA)
	if array.Op != bc.NewArray || array.Args[0].Op != bc.Const || array.Args[0].Bits > maxElements || rows == nil {
		return false
	}
	for element := byte(elementBool); element <= elementDouble; element++ {
		if primitives[element].keyword != array.Type.Elem.Name {
			continue
		}
		data, count := binread.At(l.a.At(l.a.number(rows[0], 0)), 0), array.Args[0].Bits
		var elements []*bc.Expr
		for range count {
			elements = append(elements, bc.Number(primitive(&data, element), array.Type.Elem))
		}
		if !data.Failed() {
			array.Op, array.Args, l.stack = bc.ArrayOf, elements, l.stack[:n-2]
			return true
		}
	}
	return false
}

func (l *lifter) callPointer(s *Signature) {
	pointer := l.pop()
	count := len(s.Params)
	if s.HasThis() {
		count++
	}
	e := bc.Spelled(bc.Intrinsic, "calli", l.lower(s.Result), append(l.popAll(count), pointer)...)
	if s.Result.Element == elementVoid {
		l.emit(e)
	} else {
		l.push(e)
	}
}
