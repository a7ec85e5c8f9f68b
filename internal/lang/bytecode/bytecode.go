// Package bytecode turns a lifted .NET or Dalvik method into pseudocode, in three steps.
//
// A lifter fills a Function with blocks of small assignments. Build folds those back into expressions,
// types them, and has package structure nest them into the statements of a Method. Sugar restores the
// statements that the source probably had. Print names the variables and writes the text.
// passes.go lists the passes of each step, and all that differs by language is behind Dialect.
package bytecode

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"rea/internal/analysis"
	"rea/internal/cfg/structure"
)

// MaxInstructions bounds the methods that are worth lifting; the passes are not all linear.
const MaxInstructions = 40000

// ErrTooLarge is why a method beyond the bounds is only listed.
var ErrTooLarge = errors.New("the method is too large")

// A Function is a lifted method.
type Function struct {
	Dialect   Dialect
	Comment   string // a line to put above it
	Signature string
	Owner     *Type
	Result    *Type
	Params    []*Var   // with this, if it has one
	Blocks    []*Block // by address, after an entry block that nothing jumps to
	// Registers is how many a register machine's method has, and 0 for a stack machine's. See Var.Register.
	Registers int

	regions int
}

// A Block is a basic block.
type Block struct {
	At   analysis.Address
	Code []*Expr
	Kind structure.Kind
	// Test is a Branch's condition, a Multi's value, or the statement that ends an Exit.
	Test    *Expr
	Succs   []*Block
	Cases   []int64  // of a Multi, for all of Succs but the last
	Clauses []Clause // of a Guard, for all of Succs but the first
	Region  int      // as in structure.Node

	// A lifter that has only a flat table of handlers sets these instead of making Guards.
	Throws   bool
	Handlers []Handler // innermost first; they see the state before the block

	preds []*Block
	rank  int // in reverse postorder, from 1; 0 when unreachable
}

// A ClauseKind is a kind of exception handler.
type ClauseKind uint8

// The kinds of handler.
const (
	Catch   ClauseKind = iota
	Filter             // its code first decides whether it takes the exception, and may end in the Keyword decline
	Finally            // its code ends in the Keyword endfinally
	Fault              // a Finally that runs only after an exception
)

// A Clause describes one handler of a try.
type Clause struct {
	Kind  ClauseKind
	Types []*Type // that a Catch takes
}

// NewRegion returns an unused region number.
func (f *Function) NewRegion() int {
	f.regions++
	return f.regions
}

// A Method is a Function on its way to source. Its variables get their names and their
// declarations only in Print, so until then its statements can become part of another method.
type Method struct {
	*Function
	body      []*stmt
	variables []*Var // parameters first, then in the order of the text

	holds   fact // what the passes so far have made true
	round   int  // of the passes that repeat, from 0
	changed bool // this round has made work for another
}

// Build consumes f, and returns it as nested statements.
func (f *Function) Build(ctx context.Context) (*Method, error) {
	m := &Method{Function: f}
	if err := m.run(ctx, buildPasses); err != nil {
		return nil, err
	}
	return m, nil
}

// Sugar restores the statements that the source's compiler spelled out.
func (m *Method) Sugar(ctx context.Context) error { return m.run(ctx, sugarPasses(m.Dialect)) }

// Print consumes m, and returns its text.
func (m *Method) Print(ctx context.Context) (*analysis.Pseudocode, error) {
	if err := m.run(ctx, printPasses); err != nil {
		return nil, err
	}
	var w writer
	m.Dialect.print(&w, m)
	code := w.pseudocode(m.Signature)
	for _, v := range m.variables {
		variable := analysis.Variable{ID: v.Name, Name: v.Name, Type: v.Type.String(), Parameter: v.Param}
		code.Variables = append(code.Variables, variable)
	}
	return code, nil
}

// Decompile takes f through all three steps.
func (f *Function) Decompile(ctx context.Context) (*analysis.Pseudocode, error) {
	m, err := f.Build(ctx)
	if err != nil {
		return nil, err
	}
	if err := m.Sugar(ctx); err != nil {
		return nil, err
	}
	return m.Print(ctx)
}

// Listing stands in for the pseudocode of a method that could not be decompiled.
func (f *Function) Listing(instructions []analysis.Instruction, cause error) *analysis.Pseudocode {
	why := fmt.Sprintf("The method is listed and not decompiled: %v.", cause)
	var w writer
	f.Dialect.define(&w, f, func() {
		f.Dialect.comment(&w, why)
		for _, in := range instructions {
			w.mention(in.Address)
			f.Dialect.comment(&w, strings.ReplaceAll(in.Text, "\n", " "))
		}
	})
	code := w.pseudocode(f.Signature)
	code.Fallback, code.Limitations = true, []string{why}
	return code
}

// Declaration is the pseudocode of a method that has no body; note may be a line that says where its code is.
func (f *Function) Declaration(note string) *analysis.Pseudocode {
	var w writer
	f.Dialect.declare(&w, f, note)
	return w.pseudocode(f.Signature)
}
