package syntax

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"rea/internal/base/memory"
)

const (
	// MaxNesting bounds the parser's recursion.
	MaxNesting = 4000
	// maxHeight bounds chains such as a+b+c, which cost the parser no recursion but cost every walker some.
	maxHeight = 20000
)

// A Goal says which grammar to use.
type Goal uint8

// The goals.
const (
	// Any takes whatever some host would: modules, sloppy scripts, and CommonJS with its return at the top.
	Any Goal = iota
	Script
	Module
)

// An Error says where parsing stopped.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("byte %d: %s", e.Offset, e.Message) }

// abort carries an error up to Parse.
type abort struct{ error }

func fail(offset int, format string, args ...any) {
	panic(abort{&Error{offset, fmt.Sprintf(format, args...)}})
}

// surroundings are what the grammar's parameters say about the current place.
type surroundings struct {
	canReturn, canAwait, canYield bool
	noIn                          bool // in the head of a for
}

// work names what a refusal for want of memory is of.
const work = "parsing a script"

type parser struct {
	lexer
	surroundings
	ctx     context.Context
	goal    Goal
	nodes   []node
	heights []uint16
	pending []id // the children of the lists being read
	nesting int
	arrowAt int // the one place where an arrow function may start
}

// Parse reads a range of source. The error is an *Error, or that of ctx.
func Parse(ctx context.Context, source string, part Range, goal Goal) (*Tree, error) {
	if len(source) >= math.MaxInt32 {
		return nil, &Error{0, "the file is larger than 2 GiB"}
	}
	tree, err := parse(ctx, source, part, goal, goal == Module)
	// Only trying tells an await at the top from a variable of that name.
	if first, ok := errors.AsType[*Error](err); ok && goal == Any && strings.Contains(source[part.Start:first.Offset], "await") {
		tree, err = parse(ctx, source, part, goal, true)
		if second, ok := errors.AsType[*Error](err); ok && second.Offset < first.Offset {
			err = first
		}
	}
	return tree, err
}

func parse(ctx context.Context, source string, part Range, goal Goal, canAwait bool) (tree *Tree, err error) {
	defer func() {
		if stop := recover(); stop != nil {
			cause, ok := stop.(abort)
			if !ok {
				panic(stop)
			}
			err = cause.error
		}
	}()
	text := source[part.Start:part.End]
	expected := 16 + min(len(text)/3, 4*(strings.Count(text, "(")+strings.Count(text, ","))+strings.Count(text, "="))
	p := &parser{ctx: ctx, goal: goal, nodes: memory.Grow(work, []node{{}}, expected), heights: make([]uint16, 1, expected)}
	p.lexer = lexer{source: source[:part.End], at: part.Start, html: goal != Module}
	p.canReturn, p.canAwait = goal == Any, canAwait
	if strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), "#!") {
		p.skipLine()
	}
	for p.next(); p.token.kind != endToken; {
		p.push(p.topLevel())
	}
	root := p.list(Program, part.Start, 0)
	p.nodes[root].end = int32(part.End)
	p.checkCovers()
	tree = &Tree{Source: source, Comments: p.comments, nodes: p.nodes}
	tree.bind()
	return tree, ctx.Err()
}

// checkCovers refuses a {name = value} that never turned out to be a pattern.
func (p *parser) checkCovers() {
	for i := range p.nodes {
		if n := &p.nodes[i]; n.kind == Assign && n.flags&Pattern == 0 && p.nodes[n.parent].flags&Shorthand != 0 {
			fail(int(n.extra), "unexpected = in an object")
		}
	}
}

func (p *parser) enter() {
	if p.nesting++; p.nesting > MaxNesting {
		fail(p.here(), "the code is nested too deeply: the limit is %d levels of grammar", MaxNesting)
	}
}

func (p *parser) leave(n id) id {
	p.nesting--
	return n
}

// node ends a node at the last token read. A child of 0 is absent.
func (p *parser) node(kind Kind, start int, children ...id) id {
	for i, c := range children {
		if c == 0 {
			children[i] = p.node(None, start)
		}
	}
	self, height := id(len(p.nodes)), uint16(0)
	n := node{kind: kind, start: int32(start), end: int32(max(start, p.lastEnd))}
	for i := len(children) - 1; i >= 0; i-- {
		c := children[i]
		p.nodes[c].next, p.nodes[c].parent, n.first = n.first, self, c
		height = max(height, p.heights[c])
	}
	if height >= maxHeight {
		fail(start, "the code is nested too deeply: an expression chains more than %d operations", maxHeight)
	}
	if self%8192 == 0 && p.ctx.Err() != nil {
		panic(abort{p.ctx.Err()})
	}
	p.nodes, p.heights = append(memory.Grow(work, p.nodes, 1), n), append(p.heights, height+1)
	return self
}

func (p *parser) push(n id) { p.pending = append(p.pending, n) }

// list ends a node whose children were pushed since mark.
func (p *parser) list(kind Kind, start, mark int) id {
	n := p.node(kind, start, p.pending[mark:]...)
	p.pending = p.pending[:mark]
	return n
}

// leaf makes a node of the current token.
func (p *parser) leaf(kind Kind) id {
	start := p.here()
	p.next()
	return p.node(kind, start)
}

func (p *parser) flag(n id, flags Flags) id {
	p.nodes[n].flags |= flags
	return n
}

func (p *parser) operator(n id, op token) id {
	p.nodes[n].extra, p.nodes[n].opLength = int32(op.start), uint8(len(op.text))
	return n
}

// view lets the parser read what it has built, until it builds more.
func (p *parser) view(n id) Node { return Node{&Tree{Source: p.source, nodes: p.nodes}, n} }

// here is a call so that it is evaluated in order with the calls that read on.
func (p *parser) here() int { return p.token.start }

func (p *parser) is(text string) bool { return p.token.text == text }

func (p *parser) take() token {
	t := p.token
	p.next()
	return t
}

func (p *parser) eat(text string) bool {
	if p.token.text != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) flagIf(text string, flags Flags) Flags {
	if p.eat(text) {
		return flags
	}
	return 0
}

func (p *parser) expect(text string) {
	if !p.eat(text) {
		fail(p.here(), "expected %s but found %s", text, p.found())
	}
}

func (p *parser) found() string {
	if p.token.kind == endToken {
		return "the end of the script"
	}
	return fmt.Sprintf("%.24q", p.token.text)
}

func (p *parser) unexpected() id {
	fail(p.here(), "did not expect %s", p.found())
	return 0
}

func (p *parser) atSemicolon() bool {
	return p.token.newline || p.token.kind == endToken || p.is(";") || p.is("}")
}

func (p *parser) semicolon() {
	if !p.atSemicolon() {
		p.unexpected()
	}
	p.eat(";")
}

// separated reads items up to a closing bracket, and pushes them. It reports a trailing comma.
func (p *parser) separated(closing string, item func() id) (trailing bool) {
	noIn := p.noIn
	p.noIn = false
	for !p.is(closing) {
		p.push(item())
		if trailing = p.eat(","); !trailing {
			break
		}
	}
	p.noIn = noIn
	p.expect(closing)
	return trailing
}
