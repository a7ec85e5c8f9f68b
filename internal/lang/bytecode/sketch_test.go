package bytecode

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rea/internal/analysis"
	"rea/internal/cfg/structure"
)

// A sketch reads a tiny graph. Its blocks are numbered from 1, with " | " between them and "; " between statements.
// The last of them may be one of these, and otherwise the block leads to the next:
//
//	goto 3        if c: 2 3        switch a: 10=2 20=3 4        return x        throw x        endfinally
//	try 2 3=E 4=finally 5=when     a Guard: its body, then its handlers
//
// A block may start with [1] for its region, or with {4=E 5=F} for a flat table of handlers.
//
// Expressions are written as in Go. The first letter of a variable says what it is: a and b are int parameters,
// c and d truths, o an object, s a string, t a temporary, r a register, and any other a local of the source.
// A name in capitals is a class.
type sketch struct {
	*Function
	t    *testing.T
	vars map[string]*Var
}

func draw(t *testing.T, d Dialect, graph string) *sketch {
	s := &sketch{t: t, vars: map[string]*Var{}}
	s.Function = &Function{Dialect: d, Signature: "f()", Owner: s.class("Own"), Result: IntType}
	lines := strings.Split(graph, " | ")
	for i := range len(lines) + 1 {
		s.Blocks = append(s.Blocks, &Block{At: analysis.Address(i)})
	}
	s.Blocks[0].Succs = []*Block{s.Blocks[1]}
	for i, line := range lines {
		s.fill(s.Blocks[i+1], line)
	}
	return s
}

func (s *sketch) number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		s.t.Fatal(err)
	}
	return n
}

func (s *sketch) fill(b *Block, line string) {
	if region, rest, ok := strings.Cut(line, "] "); ok && line[0] == '[' {
		b.Region, line = s.number(region[1:]), rest
	}
	if table, rest, ok := strings.Cut(line, "} "); ok && line[0] == '{' {
		b.Throws, line = true, rest
		for _, entry := range strings.Fields(table[1:]) {
			target, class, _ := strings.Cut(entry, "=")
			h := Handler{Type: s.class(class), Target: s.Blocks[s.number(target)], Exception: s.variable("thrown" + target)}
			b.Handlers = append(b.Handlers, h)
		}
	}
	for statement := range strings.SplitSeq(line, "; ") {
		if s.end(b, statement) {
			return
		}
		if place, value, ok := strings.Cut(statement, " = "); ok {
			b.Code = append(b.Code, Set(s.parse(place), s.parse(value)))
		} else {
			b.Code = append(b.Code, s.parse(statement))
		}
	}
	b.Succs = []*Block{s.Blocks[b.At+1]}
}

// end reports whether statement is one that ends a block.
func (s *sketch) end(b *Block, statement string) bool {
	word, edges, _ := strings.Cut(statement, " ")
	switch word {
	case "return", "throw", "endfinally", "decline":
		b.Kind, b.Test = structure.Exit, Spelled(Keyword, word, nil)
		if edges != "" {
			b.Test.Args = []*Expr{s.parse(edges)}
		}
		b.Test.At = b.At
		return true
	case "if", "switch":
		test, targets, _ := strings.Cut(edges, ": ")
		b.Kind = map[string]structure.Kind{"if": structure.Branch, "switch": structure.Multi}[word]
		b.Test, edges = s.parse(test), targets
	case "try":
		b.Kind = structure.Guard
	case "goto":
	default:
		return false
	}
	for _, edge := range strings.Fields(edges) {
		left, right, paired := strings.Cut(edge, "=")
		switch {
		case paired && word == "switch":
			b.Cases = append(b.Cases, int64(s.number(left)))
			left = right
		case paired:
			kind := map[string]ClauseKind{"finally": Finally, "when": Filter}[right]
			b.Clauses = append(b.Clauses, Clause{Kind: kind, Types: []*Type{s.class(right)}})
		}
		b.Succs = append(b.Succs, s.Blocks[s.number(left)])
	}
	return true
}

func (s *sketch) class(name string) *Type {
	if name == "String" && s.Dialect == CSharp {
		name = "string"
	}
	return &Type{Name: name, Kind: Object}
}

func (s *sketch) variable(name string) *Var {
	if v := s.vars[name]; v != nil {
		return v
	}
	v := &Var{}
	s.vars[name] = v
	params := map[byte]*Type{
		'a': IntType, 'b': IntType, 'c': s.Dialect.boolType(), 'd': s.Dialect.boolType(),
		'o': s.Dialect.objectType(), 's': s.class("String"),
	}
	switch {
	case params[name[0]] != nil:
		*v = Var{Name: name, Type: params[name[0]], Param: true}
		s.Params = append(s.Params, v)
	case name[0] == 't':
		v.Temp = true
	case name[0] == 'r':
		v.Register = s.number(name[1:])
		s.Registers = max(s.Registers, v.Register)
	}
	return v
}

func (s *sketch) parse(text string) *Expr {
	node, err := parser.ParseExpr(text)
	if err != nil {
		s.t.Fatalf("%s: %v", text, err)
	}
	return s.expr(node)
}

func (s *sketch) expr(node ast.Expr) *Expr {
	switch n := node.(type) {
	case *ast.ParenExpr:
		return s.expr(n.X)
	case *ast.Ident:
		return Use(s.variable(n.Name))
	case *ast.BasicLit:
		if n.Kind == token.STRING {
			return Spelled(Literal, n.Value, s.class("String"))
		}
		return Number(int64(s.number(n.Value)), nil)
	case *ast.UnaryExpr:
		x := s.expr(n.X)
		if n.Op == token.SUB {
			return Number(-x.Bits, nil)
		}
		return Make(map[token.Token]Op{token.NOT: Not, token.AND: AddressOf}[n.Op], nil, x)
	case *ast.StarExpr:
		return Make(Deref, nil, s.expr(n.X))
	case *ast.BinaryExpr:
		return Spelled(Binary, n.Op.String(), nil, s.expr(n.X), s.expr(n.Y))
	case *ast.IndexExpr:
		return Make(Element, IntType, s.expr(n.X), s.expr(n.Index))
	case *ast.TypeAssertExpr:
		return Make(As, s.class(fmt.Sprint(n.Type)), s.expr(n.X))
	case *ast.SelectorExpr:
		return s.member(Field, n)
	case *ast.CallExpr:
		return s.call(n)
	}
	s.t.Fatalf("a sketch has no %T", node)
	return nil
}

func (s *sketch) member(op Op, n *ast.SelectorExpr) *Expr {
	e := &Expr{Op: op, Type: IntType, Member: &Member{Name: n.Sel.Name}}
	switch n.Sel.Name {
	case "hasNext", "MoveNext":
		e.Type = s.Dialect.boolType()
	case "toString", "Concat":
		e.Type = s.class("String")
	case "Message", "GetEnumerator", "iterator":
		e.Type = s.Dialect.objectType()
	}
	if owner, ok := n.X.(*ast.Ident); ok && ast.IsExported(owner.Name) {
		e.Member.Owner, e.Member.Static = s.class(owner.Name), true
	} else {
		e.Args = []*Expr{s.expr(n.X)}
	}
	return e
}

// call also reads the expressions that Go has no syntax for.
func (s *sketch) call(n *ast.CallExpr) *Expr {
	var e *Expr
	method, isMethod := n.Fun.(*ast.SelectorExpr)
	switch name := fmt.Sprint(n.Fun); {
	case isMethod:
		e = s.member(Call, method)
	case ast.IsExported(name):
		e = &Expr{Op: New, Type: s.class(name), Member: &Member{Name: Constructor}}
	case name == "caught":
		e = Make(Caught, s.class("E"))
	case name == "array":
		e = Make(NewArray, &Type{Name: "int[]", Kind: Object, Elem: IntType})
	case name == "cmpg":
		e = &Expr{Op: Compare, Type: IntType, Bits: 1}
	case name == MonitorEnter:
		e = Spelled(Intrinsic, name, nil)
	default:
		e = &Expr{Op: Call, Type: IntType, Member: &Member{Owner: s.Owner, Name: name, Static: true}}
	}
	for _, argument := range n.Args {
		e.Args = append(e.Args, s.expr(argument))
		if e.Member != nil {
			e.Member.Params = append(e.Member.Params, s.TypeOf(e.Args[len(e.Args)-1]))
		}
	}
	// g takes an unsigned number.
	if e.calls("g") {
		e.Member.Params = []*Type{{Name: "uint", Kind: Int, Unsigned: true}}
	}
	return e
}

func verifying(t *testing.T) context.Context {
	return Verifying(t.Context(), func(err error) { t.Error(err) })
}

// String writes the blocks much as draw reads them, after the entry unless that has taken in code.
// Variables that a pass made are v1, v2 and so on, and a type that is known follows an assignment.
func (s *sketch) String() string {
	s.Link()
	for name, v := range s.vars {
		v.Name = name
	}
	m, made := &Method{Function: s.Function}, 0
	m.walk(func(e *Expr) {
		if e.Var != nil && e.Var.Name == "" {
			made++
			e.Var.Name = fmt.Sprint("v", made)
		}
	})
	blocks := s.Blocks
	if entry := blocks[0]; entry.Kind == structure.Jump && len(entry.Code) == 0 && entry.Succs[0] == blocks[1] {
		blocks = blocks[1:]
	}
	p := &printer{Function: s.Function, writer: &writer{}, syntax: csharpSyntax}
	var lines []string
	for _, b := range blocks {
		lines = append(lines, p.sketchLine(b, func(to *Block) string { return strconv.Itoa(slices.Index(blocks, to) + 1) }))
	}
	return strings.Join(lines, " | ")
}

func (p *printer) sketchLine(b *Block, number func(*Block) string) string {
	var head string
	if b.Region != 0 {
		head = fmt.Sprintf("[%d] ", b.Region)
	}
	for _, h := range b.Handlers {
		head += "{" + number(h.Target) + "=" + h.Type.Name + "} "
	}
	var parts []string
	for _, e := range b.Code {
		text := p.expr(e, lowest)
		if v := e.assigned(); v != nil && v.Type != nil {
			text = v.Type.Name + " " + text
		}
		parts = append(parts, text)
	}
	end := map[structure.Kind]string{structure.Jump: "goto", structure.Guard: "try"}[b.Kind]
	if b.Test != nil {
		form := map[structure.Kind]string{structure.Branch: "if %s:", structure.Multi: "switch %s:", structure.Exit: "%s"}
		end = fmt.Sprintf(form[b.Kind], p.expr(b.Test, lowest))
	}
	for i, to := range b.Succs {
		end += " "
		if i < len(b.Cases) {
			end += fmt.Sprint(b.Cases[i], "=")
		}
		end += number(to)
	}
	return head + strings.Join(append(parts, end), "; ")
}

// decompiled returns the body of the pseudocode on one line.
func (s *sketch) decompiled() string {
	code, err := s.Decompile(verifying(s.t))
	if err != nil {
		s.t.Fatal(err)
	}
	text := strings.Join(strings.Fields(code.Code), " ")
	return strings.TrimSuffix(strings.TrimPrefix(text, "// f() { "), " }")
}
