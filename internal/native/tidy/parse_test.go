package tidy

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// This file reads just enough C for a test to spell its tree in one line.

var (
	pairType = &ctype.Type{Kind: ctype.Struct, Name: "pair", Size: 8, Fields: []ctype.Field{
		{Name: "a", Type: intType}, {Name: "b", Offset: 4, Type: intType},
	}}
	longType   = ctype.Integer(8, true)
	intPointer = ctype.PointerTo(intType, 8)
)

// variables are those that are not a plain int.
var variables = map[string]csyntax.Var{
	"u":      {Type: ctype.Integer(4, false)},
	"wide":   {Type: longType},
	"ch":     {Type: ctype.CharType},
	"flag":   {Type: ctype.BoolType},
	"d":      {Type: ctype.Float64},
	"p":      {Type: intPointer},
	"q":      {Type: intPointer},
	"pair":   {Type: pairType},
	"framed": {Type: pairType, InFrame: true},
	"memory": {Type: intType, InMemory: true},
	"joined": {Type: intType, Joined: true},
}

// binaryOperators is in order of precedence, from the loosest.
var binaryOperators = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/"}}

var tokenPattern = regexp.MustCompile(`'.'|\w+|\+\+|--|&&|\|\||[-+<>=!]=|\S`)

type parser struct {
	*testing.T
	tokens    []string
	variables map[string]*csyntax.Var
	functions map[string]*csyntax.Symbol
}

func newParser(t *testing.T, source string) *parser {
	return &parser{
		T:         t,
		tokens:    append(tokenPattern.FindAllString(source, -1), "}"),
		variables: map[string]*csyntax.Var{},
		functions: map[string]*csyntax.Symbol{},
	}
}

// parse returns a function with the given body, which returns an int unless that names a pair.
func parse(t *testing.T, body string) *csyntax.Function {
	p := newParser(t, body)
	f := &csyntax.Function{Name: "test", Result: intType, Body: p.until("}")}
	if p.variables["pair"] != nil {
		f.Result = pairType
	}
	return f
}

// show prints a function's body on one line.
func show(f *csyntax.Function) string {
	var p csyntax.Printer
	p.Function(f)
	_, body, _ := strings.Cut(strings.TrimSuffix(p.String(), "}\n"), "{")
	return strings.Join(strings.Fields(body), " ")
}

func (p *parser) next() string {
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *parser) at(tokens ...string) bool { return slices.Contains(tokens, p.tokens[0]) }

func (p *parser) accept(token string) bool {
	found := p.at(token)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.Fatalf("want %s at %v", token, p.tokens)
	}
}

func (p *parser) until(ends ...string) (list []*stmt) {
	for !p.at(ends...) {
		list = append(list, p.statement())
	}
	return list
}

func (p *parser) body() []*stmt {
	if !p.accept("{") {
		return []*stmt{p.statement()}
	}
	defer p.expect("}")
	return p.until("}")
}

// before reads an expression, if there is one, and then end.
func (p *parser) before(end string) *expr {
	if p.accept(end) {
		return nil
	}
	defer p.expect(end)
	return p.assignment()
}

func (p *parser) condition() *expr {
	p.expect("(")
	return p.before(")")
}

func (p *parser) statement() *stmt {
	switch {
	case p.accept("if"):
		s := &stmt{Kind: csyntax.If, X: p.condition(), Body: p.body()}
		if p.accept("else") {
			s.Else = p.body()
		}
		return s
	case p.accept("while"):
		return &stmt{Kind: csyntax.For, X: p.condition(), Body: p.body()}
	case p.accept("do"):
		body := p.body()
		p.expect("while")
		defer p.expect(";")
		return &stmt{Kind: csyntax.DoWhile, Body: body, X: p.condition()}
	case p.accept("switch"):
		return &stmt{Kind: csyntax.Switch, X: p.condition(), Cases: p.cases()}
	case p.accept("return"):
		return &stmt{Kind: csyntax.Return, X: p.before(";")}
	case p.accept("break"):
		return &stmt{Kind: csyntax.Break, X: p.before(";")}
	case p.accept("continue"):
		return &stmt{Kind: csyntax.Continue, X: p.before(";")}
	case p.accept("goto"):
		return &stmt{Kind: csyntax.Goto, Text: p.next(), X: p.before(";")}
	case p.tokens[1] == ":":
		defer p.expect(":")
		return &stmt{Kind: csyntax.Label, Text: p.next()}
	}
	return &stmt{X: p.before(";")}
}

func (p *parser) cases() (cases []*csyntax.Case) {
	p.expect("{")
	for !p.accept("}") {
		c := &csyntax.Case{Default: p.next() == "default"}
		if value := p.before(":"); value != nil {
			c.Values = []*expr{value}
		}
		c.Body = p.until("case", "default", "}")
		cases = append(cases, c)
	}
	return cases
}

func (p *parser) assignment() *expr {
	x := p.binary(0)
	switch {
	case p.at("=", "+=", "-="):
		return &expr{Kind: csyntax.Assign, Type: x.Type, X: x, Op: p.next(), Y: p.assignment()}
	case p.accept("?"):
		yes := p.before(":")
		return &expr{Kind: csyntax.Choice, Type: yes.Type, X: x, Y: yes, Z: p.assignment()}
	}
	return x
}

func (p *parser) binary(level int) *expr {
	if level == len(binaryOperators) {
		return p.unary()
	}
	x := p.binary(level + 1)
	for p.at(binaryOperators[level]...) {
		left := x
		x = binary(p.next(), left.Type, left, p.binary(level+1))
		if isComparison(x) || isLogical(x) {
			x.Type = intType
		}
	}
	return x
}

func (p *parser) unary() *expr {
	if p.at("!", "*", "++", "--") {
		e := &expr{Kind: csyntax.Prefix, Type: intType, Op: p.next(), X: p.unary()}
		if e.Modifies() {
			e.Type = e.X.Type
		}
		return e
	}
	x := p.primary()
	switch {
	case p.at("++", "--"):
		return &expr{Kind: csyntax.Postfix, Type: x.Type, X: x, Op: p.next()}
	case p.accept("."):
		return &expr{Kind: csyntax.Member, Type: intType, X: x, Op: ".", Text: p.next()}
	}
	return x
}

func (p *parser) primary() *expr {
	token := p.next()
	n, notNumber := strconv.ParseUint(token, 0, 32)
	switch {
	case token == "(" && p.accept("int64_t"):
		p.expect(")")
		return &expr{Kind: csyntax.Cast, Type: longType, X: p.unary()}
	case token == "(":
		return p.before(")")
	case token == "{": // a struct pair
		return &expr{Kind: csyntax.Literal, Type: pairType, Args: p.arguments("}")}
	case notNumber == nil:
		return &expr{Kind: csyntax.Number, Type: intType, Text: token, Value: n}
	case token[0] == '\'':
		return &expr{Kind: csyntax.Number, Type: intType, Text: token, Value: uint64(token[1])}
	case p.accept("("):
		if p.functions[token] == nil {
			p.functions[token] = &csyntax.Symbol{Kind: csyntax.Code, Name: token}
		}
		callee := &expr{Kind: csyntax.Reference, Symbol: p.functions[token]}
		return &expr{Kind: csyntax.Call, Type: intType, X: callee, Args: p.arguments(")")}
	}
	if p.variables[token] == nil {
		v, isListed := variables[token]
		if !isListed {
			v.Type = intType
		}
		v.Name = token
		p.variables[token] = &v
	}
	return &expr{Kind: csyntax.Variable, Type: p.variables[token].Type, Var: p.variables[token]}
}

func (p *parser) arguments(end string) (list []*expr) {
	for !p.accept(end) {
		list = append(list, p.assignment())
		p.accept(",")
	}
	return list
}
