// Package bytecode turns a lifted .NET or Dalvik method into C#-like or Java-like pseudocode.
// A lifter gives blocks of small assignments; this package folds them back into expressions,
// has package structure nest them, restores the language's idioms and prints the result.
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

// A Dialect is the language that the pseudocode resembles.
type Dialect uint8

// The dialects.
const (
	CSharp Dialect = iota
	Java
)

// A Function is a lifted method.
type Function struct {
	Dialect   Dialect
	Comment   string // a line to put above it
	Signature string
	Owner     *Type
	Result    *Type
	Params    []*Var   // with this, if it has one
	Blocks    []*Block // by address, after an entry block that nothing jumps to
	regions   int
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

	// A lifter that has only a flat table of handlers sets these instead, and calls NestHandlers.
	Throws   bool
	Handlers []Handler // innermost first; they see the state before the block

	preds []*Block
	rank  int // in reverse postorder, from 1; 0 when unreachable
}

// A ClauseKind is a kind of exception handler.
type ClauseKind uint8

// The kinds of handler.
const (
	Catch ClauseKind = iota
	Filter
	Finally
	Fault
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

// Decompile consumes f and returns its pseudocode.
func (f *Function) Decompile(ctx context.Context) (*analysis.Pseudocode, error) {
	if err := f.simplify(ctx); err != nil {
		return nil, err
	}
	f.inferTypes()
	body := f.tidy(f.statements(ctx))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	variables := f.declare(body)
	code := f.print(body)
	for _, v := range variables {
		code.Variables = append(code.Variables, analysis.Variable{ID: v.Name, Name: v.Name, Type: v.Type.String(), Parameter: v.Param})
	}
	return code, nil
}

// Listing stands in for the pseudocode of a method that could not be decompiled.
func Listing(comment, signature string, instructions []analysis.Instruction, cause error) *analysis.Pseudocode {
	why := fmt.Sprintf("The method is listed and not decompiled: %v.", cause)
	p := &printer{}
	p.comment(comment)
	p.line(signature + " {")
	p.depth++
	p.comment(why)
	for _, in := range instructions {
		p.mention(in.Address)
		p.comment(strings.ReplaceAll(in.Text, "\n", " "))
	}
	p.depth--
	p.line("}")
	return &analysis.Pseudocode{Code: p.out.String(), Signature: signature, Mentions: p.mentions, Fallback: true, Limitations: []string{why}}
}

// Declaration is the pseudocode of a method that has no body; note may say where its code is.
func Declaration(comment, signature, note string) *analysis.Pseudocode {
	p := &printer{}
	p.comment(comment)
	if note != "" {
		p.line(note)
	}
	p.line(signature + ";")
	return &analysis.Pseudocode{Code: p.out.String(), Signature: signature}
}
