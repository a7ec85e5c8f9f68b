package bytecode

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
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

func (p *printer) spell(e *Expr) (text string, binds int) {
	switch e.Op {
	case Const:
		if text = p.Dialect.Constant(e.Bits, e.Type); strings.Contains(text, " | ") {
			return text, precedence("|")
		} else if text[0] == '-' || text[0] == '(' {
			return text, prefix
		}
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
		element, inner, _ := strings.Cut(e.Type.String(), "[")
		if strings.HasSuffix(e.Type.element().String(), ">") {
			element, inner = e.Type.element().String(), ""
		}
		_, inner, _ = strings.Cut(inner, "]")
		return "new " + element + "[" + p.list(e.Args) + "]" + inner, prefix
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
		return p.expr(e.Args[0], choice+1) + " ? " + p.expr(e.Args[1], choice+1) + " : " + p.expr(e.Args[2], choice), choice
	case Cast:
		if x := e.Args[0]; x.Op == AddressOf && e.Type.Class() != Reference {
			return "&" + p.expr(x.Args[0], prefix), prefix
		}
		return "(" + e.Type.String() + ")" + p.expr(e.Args[0], prefix), prefix
	case As:
		return p.expr(e.Args[0], relational) + " as " + e.Type.String(), relational
	case Is:
		return p.expr(e.Args[0], relational) + [...]string{CSharp: " is ", Java: " instanceof "}[p.Dialect] + e.Of.String(), relational
	case AddressOf:
		return "ref " + p.expr(e.Args[0], lowest), prefix
	case Deref:
		if p.TypeOf(e.Args[0]).Class() == Reference || e.Args[0].Op == Local && e.Args[0].Var.Name == "this" {
			return p.spell(e.Args[0])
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

// binary adds the parentheses that spare a reader the table of precedences.
func (p *printer) binary(e *Expr, operator string) (string, int) {
	own := precedence(operator)
	operand := func(x *Expr, least int) string {
		switch same := x.Op == e.Op && x.Text == e.Text; {
		case same && (e.Op != Binary || e.isBitwise() || operator == "??"):
			least = own
		case e.Op == Or && x.Op == And:
			least = precedence("&&") + 1
		case !same && (e.isBitwise() || own == precedence("<<")):
			least = prefix
		}
		if x.Op == Const && e.isBitwise() && x.Bits > 9 && x.Type.Class() >= Int && x.Type.Class() <= Long && !x.Type.isEnum() {
			return fmt.Sprintf("0x%X", x.Bits)
		}
		return p.expr(x, least)
	}
	return operand(e.Args[0], own) + " " + operator + " " + operand(e.Args[1], own+1), own
}

func (p *printer) receiver(e *Expr) string {
	switch x := e.Args[0]; {
	case e.Base:
		return [...]string{CSharp: "base.", Java: "super."}[p.Dialect]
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

// Constructor is the name of a Member that one constructor calls to run another.
const Constructor = "<init>"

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
	// A last parameter that is an array of objects nearly always takes any number of arguments.
	if last := len(args) - 1; last > 0 && strings.EqualFold(args[last].Type.String(), "object[]") {
		switch rest := args[last]; {
		case rest.Op == NewArray && rest.Args[0].isConst(0):
			args = args[:last]
		case rest.Op == ArrayOf && (len(rest.Args) > 1 || len(rest.Args) == 1 && rest.Args[0].Op != Const && p.TypeOf(rest.Args[0]).element() == nil):
			args = slices.Concat(args[:last], rest.Args)
		}
	}
	parts := make([]string, len(args))
	for i, a := range args {
		parts[i] = p.expr(a, lowest)
		if a.Op == AddressOf && m != nil && first+i < len(m.Modes) {
			parts[i] = cmp.Or(m.Modes[first+i], "ref") + strings.TrimPrefix(parts[i], "ref")
		}
	}
	return strings.Join(parts, ", ")
}

// Constant spells the value of a type that has these bits.
func (d Dialect) Constant(bits int64, t *Type) string {
	switch kind := t.Class(); {
	case t.isEnum():
		return enumConstant(bits, t)
	case kind == Bool && (bits == 0 || bits == 1):
		return strconv.FormatBool(bits == 1)
	case kind == Char && bits >= math.MinInt16 && bits <= math.MaxUint16:
		return "'" + escape(rune(uint16(bits)), '\'') + "'"
	case kind == Float:
		return d.float(float64(math.Float32frombits(uint32(bits))), 32)
	case kind == Double:
		return d.float(math.Float64frombits(uint64(bits)), 64)
	case kind >= Object && bits == 0:
		return "null"
	case kind == Long && t.Unsigned:
		return integer(uint64(bits), false) + "UL"
	case kind == Long:
		return integer(uint64(bits), bits < 0) + "L"
	case kind == Int && t.Unsigned && bits < 0:
		return integer(uint64(uint32(bits)), false) + "u"
	}
	return integer(uint64(bits), bits < 0)
}

// integer uses hex for what looks like a mask.
func integer(bits uint64, negative bool) string {
	if negative {
		return strconv.FormatInt(int64(bits), 10)
	}
	if hex := strconv.FormatUint(bits, 16); bits > 0xfff && len(strings.Trim(hex, "0f")) <= 1 {
		return "0x" + strings.ToUpper(hex)
	}
	return strconv.FormatUint(bits, 10)
}

func (d Dialect) float(value float64, width int) string {
	class, suffix := "Double", ""
	if width == 32 {
		class, suffix = "Float", "f"
	}
	infinities := [...]string{".POSITIVE_INFINITY", ".NEGATIVE_INFINITY"}
	if d == CSharp {
		class, infinities = strings.ToLower(class), [...]string{".PositiveInfinity", ".NegativeInfinity"}
	}
	switch {
	case math.IsNaN(value):
		return class + ".NaN"
	case math.IsInf(value, 1):
		return class + infinities[0]
	case math.IsInf(value, -1):
		return class + infinities[1]
	}
	format := byte('g')
	if size := math.Abs(value); size >= 1e-4 && size < 1e15 {
		format = 'f'
	}
	text := strconv.FormatFloat(value, format, -1, width)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text + suffix
}

func enumConstant(bits int64, t *Type) string {
	if i := slices.IndexFunc(t.Members, func(c Constant) bool { return c.Value == bits }); i >= 0 {
		return t.Name + "." + Name(t.Members[i].Name)
	}
	// An enum is a set of flags if its members are not a run of numbers.
	var flags []string
	rest := bits
	for _, c := range t.Members {
		if c.Value > 0 && c.Value&(c.Value-1) == 0 && rest&c.Value != 0 {
			flags, rest = append(flags, t.Name+"."+Name(c.Name)), rest&^c.Value
		}
	}
	counts := slices.ContainsFunc(t.Members, func(c Constant) bool { return c.Value == 3 }) && slices.ContainsFunc(t.Members, func(c Constant) bool { return c.Value == 5 })
	switch {
	case bits == 0:
		return "0"
	case rest == 0 && !counts:
		return strings.Join(flags, " | ")
	case bits < 0:
		return fmt.Sprintf("(%s)(%d)", t.Name, bits)
	}
	return fmt.Sprintf("(%s)%d", t.Name, bits)
}

// Quote spells a string literal, in a way that both dialects read.
func Quote(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	var b strings.Builder
	b.WriteByte('"')
	for i, r := range text {
		// Java would read \0 and a digit as one octal escape.
		if r == 0 && i+1 < len(text) && text[i+1] >= '0' && text[i+1] <= '7' {
			b.WriteString(`\u0000`)
		} else {
			b.WriteString(escape(r, '"'))
		}
	}
	b.WriteByte('"')
	return b.String()
}

func escape(r, quote rune) string {
	switch {
	case r == quote || r == '\\':
		return `\` + string(r)
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r == '\b':
		return `\b`
	case r == '\f':
		return `\f`
	case r == 0:
		return `\0`
	case unicode.IsPrint(r) && r != unicode.ReplacementChar:
		return string(r)
	case r > 0xffff:
		return fmt.Sprintf(`\u%04x\u%04x`, 0xd7c0+r>>10, 0xdc00+r&0x3ff)
	}
	return fmt.Sprintf(`\u%04x`, r)
}
