package csyntax

// C's levels of precedence, from the loosest.
const (
	precComma = iota
	precAssign
	precChoice
	precOr
	precAnd
	precBitOr
	precBitXor
	precBitAnd
	precEquality
	precOrder
	precShift
	precSum
	precProduct
	precPrefix
	precPostfix
)

func binaryPrecedence(op string) int {
	switch op {
	case ",":
		return precComma
	case "||":
		return precOr
	case "&&":
		return precAnd
	case "|":
		return precBitOr
	case "^":
		return precBitXor
	case "&":
		return precBitAnd
	case "==", "!=":
		return precEquality
	case "<<", ">>":
		return precShift
	case "+", "-":
		return precSum
	case "*", "/", "%":
		return precProduct
	}
	return precOrder
}

func (e *Expr) precedence() int {
	switch e.Kind {
	case Binary:
		return binaryPrecedence(e.Op)
	case Assign:
		return precAssign
	case Choice:
		return precChoice
	case Prefix, Cast:
		return precPrefix
	case Number:
		if e.Text[0] == '-' {
			return precPrefix
		}
	}
	return precPostfix
}

func (e *Expr) String() string {
	var p Printer
	p.expr(e, precComma)
	return p.String()
}

// expr writes e, in parentheses if it binds less tightly than least.
func (p *Printer) expr(e *Expr, least int) {
	p.lineMarks |= e.Marks
	prec := e.precedence()
	if prec < least {
		p.raw("(")
		defer p.raw(")")
	}
	switch e.Kind {
	case Number:
		p.token(NumberToken, e.Text, 0)
	case String:
		p.token(StringToken, e.Op+Quote(e.Text), e.Value)
	case Variable:
		p.token(VariableToken, e.Var.Name, 0)
	case Reference:
		p.symbol(e.Symbol)
	case Prefix:
		p.raw(e.Op)
		if e.Op == "-" && (e.X.Kind == Prefix || e.X.Kind == Number) {
			prec = precPostfix // -(-x), not --x
		}
		p.expr(e.X, prec)
	case Postfix:
		p.expr(e.X, prec)
		p.raw(e.Op)
	case Binary:
		p.binary(e, prec)
	case Assign:
		p.expr(e.X, precPrefix)
		p.raw(" " + e.Op + " ")
		p.expr(e.Y, prec)
	case Choice:
		p.expr(e.X, precOr)
		p.raw(" ? ")
		p.expr(e.Y, precOr)
		p.raw(" : ")
		p.expr(e.Z, prec)
	case Cast:
		p.parenthesisedType(e)
		p.expr(e.X, prec)
	case Index:
		p.expr(e.X, prec)
		p.raw("[")
		p.expr(e.Y, precComma)
		p.raw("]")
	case Member:
		p.expr(e.X, prec)
		p.raw(e.Op)
		p.token(FieldToken, e.Text, 0)
	case Call:
		p.expr(e.X, prec)
		p.arguments("(", e.allArguments(), ")")
	case Literal:
		p.parenthesisedType(e)
		p.arguments("{", e.Args, "}")
	case Initialiser:
		p.token(FieldToken, e.Text, 0)
		p.raw(" = ")
		p.expr(e.X, precAssign)
	}
}

func (p *Printer) symbol(s *Symbol) {
	kind := GlobalToken
	if s.Kind == Code || s.Kind == Helper {
		kind = FunctionToken
	}
	if s.Kind == ThreadLocal {
		p.token(kind, s.Name, 0)
	} else {
		p.token(kind, s.Name, s.Address)
	}
}

func (p *Printer) parenthesisedType(e *Expr) {
	p.raw("(")
	p.typeText(e.Type.String())
	p.raw(")")
}

func (p *Printer) arguments(open string, args []*Expr, end string) {
	p.raw(open)
	for i, a := range args {
		if i > 0 {
			p.raw(", ")
		}
		p.expr(a, precAssign)
	}
	p.raw(end)
}

func (p *Printer) binary(e *Expr, prec int) {
	operand := func(x *Expr, least int) {
		if x.Kind == Binary && isUnclear(x.precedence(), prec) {
			least = precPrefix
		}
		p.expr(x, least)
	}
	operand(e.X, prec)
	if e.Op == "," {
		p.raw(", ")
	} else {
		p.raw(" " + e.Op + " ")
	}
	// a && (b && c) needs no parentheses, while a - (b - c) does.
	if prec == precAnd || prec == precOr {
		operand(e.Y, prec)
	} else {
		operand(e.Y, prec+1)
	}
}

// isUnclear reports whether one operation inside another gets parentheses that C does not need but readers do.
func isUnclear(inner, outer int) bool {
	if inner == outer {
		return false
	}
	switch outer {
	case precBitOr, precBitXor, precBitAnd, precShift:
		return inner != precShift && inner != precProduct // (a + b) & m, but a << 8 | b
	case precOr:
		return inner == precAnd // (a && b) || c
	case precEquality:
		return inner == precOrder // (a < b) == c
	}
	return false
}
