package bytecode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The precedences that are not a binary operator's.
const (
	lowest     = 0
	choice     = 1
	relational = 9
	prefix     = 13
	postfix    = 14
)

func precedence(operator string) int {
	switch operator {
	case "??":
		return 2
	case "||":
		return 3
	case "&&":
		return 4
	case "|":
		return 5
	case "^":
		return 6
	case "&":
		return 7
	case "==", "!=":
		return 8
	case "<<", ">>", ">>>":
		return 10
	case "+", "-":
		return 11
	case "*", "/", "%":
		return 12
	}
	return relational
}

// expr prints e, in parentheses if it binds less tightly than least.
func (p *printer) expr(e *Expr, least int) string {
	p.mention(e.At)
	text, own := p.spell(e)
	if own < least {
		return "(" + text + ")"
	}
	return text
}

func (p *printer) list(list []*Expr) string {
	parts := make([]string, len(list))
	for i, e := range list {
		parts[i] = p.expr(e, lowest)
	}
	return strings.Join(parts, ", ")
}

// spell returns the text of e, and the precedence of its outermost operator.
func (p *printer) spell(e *Expr) (text string, binds int) {
	switch e.Op {
	case Const:
		return p.constant(e)
	case Literal:
		text = e.Text
	case Local:
		text = e.Var.Name
	case Field:
		text = p.qualifier(e) + Name(e.Member.Name)
	case Element:
		text = strings.TrimSuffix(p.receiver(e), ".") + "[" + p.list(e.Args[1:]) + "]"
	case Call:
		text = p.call(e)
	case New:
		text = "new " + e.Type.String() + "(" + p.arguments(e.Member, e.Args, 0) + ")"
	case NewArray:
		return p.newArray(e), prefix
	case ArrayOf:
		return "new " + e.Type.String() + " { " + p.list(e.Args) + " }", prefix
	case Binary:
		return p.binary(e, e.Text)
	case And:
		return p.binary(e, "&&")
	case Or:
		return p.binary(e, "||")
	case Unary:
		return e.Text + p.expr(e.Args[0], postfix), prefix
	case Not:
		return "!" + p.expr(e.Args[0], prefix), prefix
	case Compare:
		text = "compare(" + p.list(e.Args) + ")"
	case Choice:
		test, yes := p.expr(e.Args[0], choice+1), p.expr(e.Args[1], choice+1)
		return test + " ? " + yes + " : " + p.expr(e.Args[2], choice), choice
	case Cast:
		// A reference that is cast to a pointer.
		if x := e.Args[0]; x.Op == AddressOf && e.Type.Class() != Reference {
			return "&" + p.expr(x.Args[0], prefix), prefix
		}
		return "(" + e.Type.String() + ")" + p.expr(e.Args[0], prefix), prefix
	case As:
		return p.expr(e.Args[0], relational) + " as " + e.Type.String(), relational
	case Is:
		return p.expr(e.Args[0], relational) + " " + p.syntax.is + " " + e.Of.String(), relational
	case AddressOf:
		return "ref " + p.expr(e.Args[0], lowest), prefix
	case Deref:
		// A reference is written like what it refers to.
		if x := e.Args[0]; p.TypeOf(x).Class() == Reference || x.Op == Local && x.Var.Name == "this" {
			return p.spell(x)
		}
		return "*" + p.expr(e.Args[0], prefix), prefix
	case Assign:
		operator, operand := compound(e)
		return p.expr(e.Args[0], prefix) + " " + operator + "= " + p.expr(operand, lowest), lowest
	case Step:
		text = p.expr(e.Args[0], postfix) + e.Text
	case Caught:
		text = "caught()"
	case Intrinsic:
		text = e.Text + "(" + p.list(e.Args) + ")"
	case Keyword:
		text = strings.TrimSuffix(e.Text+" "+p.list(e.Args), " ")
	case Box:
		return p.spell(e.Args[0])
	}
	return text, postfix
}

func (p *printer) constant(e *Expr) (text string, binds int) {
	text = p.syntax.constant(e.Bits, e.Type)
	switch {
	case strings.Contains(text, " | "): // flags
		return text, precedence("|")
	case text[0] == '-' || text[0] == '(':
		return text, prefix
	}
	return text, postfix
}

// newArray puts the lengths in the type's first brackets, as in new int[3][].
func (p *printer) newArray(e *Expr) string {
	element, rest, _ := strings.Cut(e.Type.String(), "[")
	_, rest, _ = strings.Cut(rest, "]")
	// In List<int[]>[] those belong to a type argument.
	if generic := e.Type.element().String(); strings.HasSuffix(generic, ">") {
		element, rest = generic, ""
	}
	return "new " + element + "[" + p.list(e.Args) + "]" + rest
}

func (p *printer) binary(e *Expr, operator string) (string, int) {
	own := precedence(operator)
	return p.operand(e, e.Args[0], own) + " " + operator + " " + p.operand(e, e.Args[1], own+1), own
}

// operand prints one side of e, with the parentheses that spare a reader the table of precedences.
func (p *printer) operand(e, x *Expr, least int) string {
	const lastDigit = 9 // up to which hex and decimal look alike
	isInteger := x.Op == Const && x.Type.isInteger() && !x.Type.isEnum()
	if e.isBitwise() && isInteger && x.Bits > lastDigit {
		return fmt.Sprintf("0x%X", x.Bits)
	}
	switch same := x.Op == e.Op && x.Text == e.Text; {
	case same && (e.isLogical() || e.isBitwise() || e.Text == "??"):
		least = lowest // a && (b && c) needs none
	case e.Op == Or && x.Op == And:
		least = precedence("&&") + 1
	case !same && (e.isBitwise() || isShift(e.Text)):
		least = prefix
	}
	return p.expr(x, least)
}

func (p *printer) receiver(e *Expr) string {
	switch x := e.Args[0]; {
	case e.Base:
		return p.syntax.base + "."
	case e.Op != Element && p.TypeOf(x).Class() == Pointer:
		return p.expr(x, postfix) + "->"
	default:
		return p.expr(x, postfix) + "."
	}
}

func (p *printer) qualifier(e *Expr) string {
	switch {
	case !e.Member.Static:
		return p.receiver(e)
	case e.Member.Owner.String() == p.Owner.String():
		return ""
	}
	return e.Member.Owner.String() + "."
}

func (p *printer) call(e *Expr) string {
	m := e.Member
	switch {
	case m.Extension && len(e.Args) > 0 && e.Args[0].Op != AddressOf:
		return p.receiver(e) + Name(m.Name) + "(" + p.arguments(m, e.Args[1:], 1) + ")"
	case m.Static:
		return p.qualifier(e) + Name(m.Name) + "(" + p.arguments(m, e.Args, 0) + ")"
	case m.Name == Constructor:
		return strings.TrimSuffix(p.receiver(e), ".") + "(" + p.arguments(m, e.Args[1:], 0) + ")"
	}
	return p.receiver(e) + Name(m.Name) + "(" + p.arguments(m, e.Args[1:], 0) + ")"
}

// arguments prints those of a call, which start at parameter first.
func (p *printer) arguments(m *Member, args []*Expr, first int) string {
	args = p.spread(args)
	parts := make([]string, len(args))
	for i, a := range args {
		parts[i] = p.expr(a, lowest)
		if a.Op == AddressOf && m != nil && first+i < len(m.Modes) {
			parts[i] = cmp.Or(m.Modes[first+i], "ref") + strings.TrimPrefix(parts[i], "ref")
		}
	}
	return strings.Join(parts, ", ")
}

// spread writes out the elements of a last argument that is a new array of objects.
// Such a parameter nearly always takes any number of arguments.
func (p *printer) spread(args []*Expr) []*Expr {
	if len(args) < 2 {
		return args
	}
	array, others := splitLast(args)
	if !strings.EqualFold(array.Type.String(), "object[]") {
		return args
	}
	if array.Op == NewArray && array.Args[0].isConst(0) {
		return others
	}
	if array.Op != ArrayOf || len(array.Args) == 0 {
		return args
	}
	// A lone null or array would be taken for the whole list.
	first := array.Args[0]
	if len(array.Args) == 1 && (first.Op == Const || p.TypeOf(first).element() != nil) {
		return args
	}
	return slices.Concat(others, array.Args)
}
