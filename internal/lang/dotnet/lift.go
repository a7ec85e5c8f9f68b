package dotnet

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"rea/internal/analysis"
	bc "rea/internal/lang/bytecode"
)

// A lifter turns IL into assignments. Its stack holds only constants and variables: each
// result gets a temporary, which package bytecode folds away where the order allows.
type lifter struct {
	*bc.Function
	a      *Assembly
	scope  Scope
	start  analysis.Address
	locals []*bc.Var
	blanks map[*bc.Var]bool // the locals that only ever hold their default value
	this   *bc.Var
	types  map[string]*bc.Type

	spans   []*span
	blockAt map[int]*bc.Block
	code    map[*bc.Block][]Instruction
	caught  map[*bc.Block]*bc.Var // what a handler starts with on its stack

	block   *bc.Block
	stack   []*bc.Expr
	at      analysis.Address
	prefix  *bc.Type             // of a constrained call
	arrays  map[*bc.Var]*bc.Expr // the NewArray that a temporary holds
	handles map[*bc.Expr]Token   // what an ldtoken or an ldftn named
	err     error
}

// maxStack bounds the stack, which each block keeps a copy of.
const maxStack = 256

// decompile lifts a body whose first instruction has the address start.
func (a *Assembly) decompile(ctx context.Context, f *bc.Function, b *Body, start analysis.Address) (*analysis.Pseudocode, error) {
	code, err := b.Decode()
	if err != nil {
		return nil, err
	}
	l := &lifter{
		Function: f, a: a, scope: a.ScopeOf(b.Method), start: start, types: map[string]*bc.Type{}, blockAt: map[int]*bc.Block{},
		code: map[*bc.Block][]Instruction{}, caught: map[*bc.Block]*bc.Var{}, arrays: map[*bc.Var]*bc.Expr{}, handles: map[*bc.Expr]Token{},
	}
	l.declare(b, code)
	l.dropCaches(code)
	if err := l.buildBlocks(b, code); err != nil {
		return nil, err
	}
	if err := l.liftBlocks(); err != nil {
		return nil, err
	}
	return f.Decompile(ctx)
}

func (l *lifter) declare(b *Body, code []Instruction) {
	s, owner := l.a.Signature(b.Method), new(*l.a.TypeOf(l.a.Owner(b.Method)))
	for i := range l.scope.ofClass {
		owner.Args = append(owner.Args, &Type{Element: elementVar, Number: i})
	}
	if l.Owner, l.Result = l.lower(owner), l.lower(s.Result); s.HasThis() {
		if l.Owner.Kind != bc.Object {
			owner = &Type{Element: elementByRef, Elem: owner}
		}
		l.this = &bc.Var{Name: "this", Type: l.lower(owner), Param: true}
		l.Params = append(l.Params, l.this)
	}
	for i, row := range l.a.params(b.Method, len(s.Params)) {
		l.Params = append(l.Params, &bc.Var{Name: l.a.paramName(row, i), Type: l.lower(s.Params[i]), Param: true})
	}
	for _, t := range l.a.Signature(b.Locals).Params {
		l.locals = append(l.locals, &bc.Var{Type: l.lower(t)})
	}
	l.dropBlanks(code)
	for i := range code {
		switch in := &code[i]; in.stem {
		case "ldloca", "ldarga":
			l.variable(in).Escapes = true
		case "stloc", "starg", "ldloc", "ldarg":
			for _, r := range b.Regions {
				if v := l.variable(in); r.Kind != "catch" && r.Kind != "filter" && in.Offset >= r.HandlerOffset && in.Offset < r.HandlerOffset+r.HandlerLength && v != l.this {
					v.Escapes = true
				}
			}
		}
	}
	l.err = nil // dead code may name any variable
}

func (l *lifter) address(offset int) analysis.Address { return l.start + analysis.Address(offset) }

func (l *lifter) lower(t *Type) *bc.Type {
	name := l.scope.Spell(t)
	if known := l.types[name]; known != nil && (t.Element != elementValue || known.Kind == bc.Value) {
		return known
	}
	l.types[name] = l.scope.lower(t)
	return l.types[name]
}

func (l *lifter) typeOf(t Token) *bc.Type { return l.lower(l.a.TypeOf(t)) }

func (l *lifter) primitive(element byte) *bc.Type { return l.lower(&Type{Element: element}) }

func (l *lifter) variable(in *Instruction) *bc.Var {
	all := l.locals
	if strings.Contains(in.stem, "arg") {
		all = l.Params
	}
	if int(in.Value) >= len(all) {
		l.err = fmt.Errorf("%s names a variable that is not declared", in.Name)
		return &bc.Var{}
	}
	return all[in.Value]
}

// take pops an entry of the stack as it is, to be looked at or pushed again.
func (l *lifter) take() *bc.Expr {
	if len(l.stack) == 0 {
		l.err = errors.New("the stack is empty")
		return bc.Number(0, nil)
	}
	top := l.stack[len(l.stack)-1]
	l.stack = l.stack[:len(l.stack)-1]
	return top
}

func (l *lifter) pop() *bc.Expr { return l.take().Clone() }

// popAll pops n values, and returns them in the order that they were pushed.
func (l *lifter) popAll(n int) []*bc.Expr {
	values := make([]*bc.Expr, n)
	for i := n - 1; i >= 0; i-- {
		values[i] = l.pop()
	}
	return values
}

func (l *lifter) emit(e *bc.Expr) {
	e.At = l.at
	l.block.Code = append(l.block.Code, e)
}

// hold gives a value a temporary.
func (l *lifter) hold(e *bc.Expr) *bc.Expr {
	v := &bc.Var{Type: l.TypeOf(e), Temp: true}
	l.block.Code = append(l.block.Code, bc.Set(bc.Use(v), e))
	return bc.Use(v)
}

func (l *lifter) push(e *bc.Expr) {
	if e.Op != bc.Const && e.Op != bc.Local {
		e.At = l.at
	}
	if e.Op != bc.Const && e.Op != bc.Literal && (e.Op != bc.Local || e.Var.Escapes) {
		e = l.hold(e)
	}
	if l.stack = append(l.stack, e); len(l.stack) > maxStack {
		l.err = bc.ErrTooLarge
	}
}

func (l *lifter) store(v *bc.Var) {
	value := l.pop()
	for i, waiting := range l.stack {
		if waiting.Var == v {
			l.stack[i] = l.hold(bc.Use(v))
		}
	}
	l.emit(bc.Set(bc.Use(v), value))
}

func keyword(word string, args ...*bc.Expr) *bc.Expr {
	return bc.Spelled(bc.Keyword, word, nil, args...)
}

func (l *lifter) end(test *bc.Expr) {
	if l.block.Test = test; test.Op != bc.Local && test.Op != bc.Literal {
		test.At = l.at
	}
}

func defaultOf(t *bc.Type) *bc.Expr {
	if strings.HasSuffix(t.String(), "?") {
		return bc.Spelled(bc.Literal, "null", t)
	}
	return bc.Spelled(bc.Literal, "default("+t.String()+")", t)
}

func (l *lifter) addressOf(place *bc.Expr) *bc.Expr {
	t := l.TypeOf(place)
	return bc.Make(bc.AddressOf, &bc.Type{Name: "ref " + t.String(), Kind: bc.Reference, Elem: t}, place)
}

// suffixes has the element types that an opcode's name can end with.
var suffixes = map[string]byte{"i1": 0x04, "u1": 0x05, "i2": 0x06, "u2": 0x07, "i4": 0x08, "u4": 0x09, "i8": 0x0a, "u8": 0x0b, "r4": 0x0c, "r8": 0x0d, "r": 0x0d, "i": 0x18, "u": 0x19}

// accessed returns the type that an instruction loads or stores, or nil for any reference.
func (l *lifter) accessed(in *Instruction) *bc.Type {
	if in.Operand == TypeOperand {
		return l.typeOf(in.Token())
	} else if element := suffixes[in.variant]; element != 0 {
		return l.primitive(element)
	}
	return nil
}

func sizeOf(t *bc.Type) int {
	for _, p := range primitives {
		if p.keyword == t.String() {
			return p.size
		}
	}
	return 0
}

// pointee returns the place at an address, with a cast if the instruction takes it for a type of another size.
func (l *lifter) pointee(address *bc.Expr, t *bc.Type) *bc.Expr {
	have := l.TypeOf(address)
	if t != nil && have != nil && have.Kind != bc.Reference && (have.Elem == nil || have.Elem.Kind == bc.Void || sizeOf(have.Elem) != sizeOf(t) && have.Elem.Kind != bc.Value) {
		address = bc.Make(bc.Cast, &bc.Type{Name: t.Name + "*", Kind: bc.Pointer, Unsigned: true, Elem: t}, address)
	}
	return bc.Make(bc.Deref, t, address)
}

func (l *lifter) lift(in *Instruction) {
	l.at = l.address(in.Offset)
	if l.liftValue(in) || l.liftOperator(in) || l.liftMemory(in) || l.liftMember(in) {
		return
	}
	switch in.stem {
	case "nop", "br", "volatile", "unaligned", "tail", "readonly", "no":
	case "constrained":
		l.prefix = l.typeOf(in.Token())
	case "leave":
		l.stack = nil
	case "endfinally":
		if l.stack = nil; len(l.block.Succs) == 0 {
			l.err = errRegions
		}
	case "brtrue", "switch":
		l.end(l.pop())
	case "endfilter":
		if l.end(l.pop()); len(l.block.Succs) == 0 {
			l.err = errRegions
		}
	case "brfalse":
		l.end(bc.Make(bc.Not, nil, l.pop()))
	case "ret":
		if l.Result.Kind == bc.Void {
			l.end(keyword("return"))
		} else {
			l.end(keyword("return", l.pop()))
		}
	case "throw":
		l.end(keyword("throw", l.pop()))
	case "rethrow":
		l.end(keyword("throw"))
	case "jmp":
		l.end(keyword("jmp", bc.Spelled(bc.Literal, l.scope.Resolve(in.Token()), nil)))
	case "break":
		l.emit(bc.Spelled(bc.Intrinsic, "Debugger.Break", nil))
	}
}

func (l *lifter) liftValue(in *Instruction) bool {
	switch in.stem {
	case "ldarg", "ldloc":
		if v := l.variable(in); l.blanks[v] {
			l.push(defaultOf(v.Type))
		} else {
			l.push(bc.Use(v))
		}
	case "ldarga", "ldloca":
		l.push(l.addressOf(bc.Use(l.variable(in))))
	case "starg", "stloc":
		l.store(l.variable(in))
	case "ldnull":
		l.push(bc.Number(0, bc.NullType))
	case "ldc":
		if in.variant == "i4" {
			l.push(bc.Number(in.Value, nil))
		} else {
			l.push(bc.Number(in.Value, l.accessed(in)))
		}
	case "ldstr":
		l.push(bc.Spelled(bc.Literal, l.scope.Resolve(in.Token()), l.primitive(elementString)))
	case "ldtoken", "ldftn", "ldvirtftn":
		if in.stem == "ldvirtftn" {
			l.take()
		}
		word := map[string]string{"ldtoken": "handleof(", "ldftn": "addressof(", "ldvirtftn": "virtual_addressof("}[in.stem]
		handle := bc.Spelled(bc.Literal, word+l.scope.Resolve(in.Token())+")", l.primitive(0x18))
		l.handles[handle] = in.Token()
		l.push(handle)
	case "sizeof":
		l.push(bc.Spelled(bc.Literal, "sizeof("+l.accessed(in).Name+")", bc.IntType))
	case "arglist":
		l.push(bc.Spelled(bc.Literal, "__arglist", nil))
	case "dup":
		top := l.take()
		if top.Var != nil && !top.Var.Temp && top.Var != l.this {
			top = l.hold(top.Clone())
		}
		l.stack = append(l.stack, top)
		l.push(top)
	case "pop":
		l.take()
	default:
		return false
	}
	return true
}

func (l *lifter) liftMemory(in *Instruction) bool {
	switch t := l.accessed; in.stem {
	case "ldind", "ldobj":
		l.push(l.pointee(l.pop(), t(in)))
	case "stind", "stobj":
		args := l.popAll(2)
		l.emit(bc.Set(l.pointee(args[0], t(in)), args[1]))
	case "cpobj":
		args := l.popAll(2)
		l.emit(bc.Set(l.pointee(args[0], t(in)), l.pointee(args[1], t(in))))
	case "initobj":
		l.emit(bc.Set(l.pointee(l.pop(), t(in)), defaultOf(t(in))))
	case "newarr":
		array := bc.Make(bc.NewArray, l.lower(&Type{Element: elementVector, Elem: l.a.TypeOf(in.Token())}), l.pop())
		l.push(array)
		l.arrays[l.stack[len(l.stack)-1].Var] = array
	case "ldlen":
		l.push(&bc.Expr{Op: bc.Field, Type: bc.IntType, Member: &bc.Member{Name: "Length"}, Args: l.popAll(1)})
	case "ldelem":
		l.push(bc.Make(bc.Element, t(in), l.popAll(2)...))
	case "ldelema":
		l.push(l.addressOf(bc.Make(bc.Element, t(in), l.popAll(2)...)))
	case "stelem":
		args := l.popAll(3)
		l.emit(bc.Set(bc.Make(bc.Element, t(in), args[0], args[1]), args[2]))
	case "box":
		l.push(&bc.Expr{Op: bc.Box, Type: l.primitive(elementObject), Of: t(in), Args: l.popAll(1)})
	case "unbox", "castclass":
		if cast := bc.Make(bc.Cast, t(in), l.pop()); in.Name == "unbox" {
			l.push(l.addressOf(cast))
		} else {
			l.push(cast)
		}
	case "isinst":
		l.push(bc.Make(bc.As, &bc.Type{Name: t(in).Name, Kind: bc.Object, Elem: t(in).Elem}, l.pop()))
	case "localloc":
		l.push(bc.Spelled(bc.Intrinsic, "stackalloc", l.lower(&Type{Element: elementPointer, Elem: &Type{Element: 0x05}}), l.pop()))
	case "cpblk", "initblk":
		l.emit(bc.Spelled(bc.Intrinsic, map[string]string{"cpblk": "Unsafe.CopyBlock", "initblk": "Unsafe.InitBlock"}[in.stem], nil, l.popAll(3)...))
	case "mkrefany", "refanyval", "refanytype", "ckfinite":
		l.push(bc.Spelled(bc.Intrinsic, "__"+in.stem, nil, l.pop()))
	default:
		return false
	}
	return true
}
