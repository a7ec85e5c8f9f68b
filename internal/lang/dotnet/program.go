package dotnet

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strings"
	"sync"

	"rea/internal/analysis"
	"rea/internal/analysis/codeindex"
	"rea/internal/base/fault"
	"rea/internal/format/image/header"
	"rea/internal/lang/bytecode"
)

// A Program is an assembly as package codeindex sees code. A method's address is the file offset of its
// first instruction. Whatever has no code, members of other assemblies included, has that of its metadata row.
type Program struct {
	*Assembly
	layout func() *layout
}

type placed struct {
	analysis.Range
	method Token
}

type layout struct {
	names     []string           // by row
	entries   []analysis.Address // by row
	byAddress []placed
}

// Open is a codeindex.Opener.
func Open(_ context.Context, in analysis.Input) (codeindex.Program, error) {
	a, err := Read(in.Data)
	if errors.Is(err, header.ErrNotPE) || errors.Is(err, ErrNotManaged) {
		return nil, nil
	} else if err != nil {
		return nil, fault.New(fault.UnsupportedTarget, "%s is a .NET assembly, but is damaged in %v", in.Path, err).
			Try("Name an architecture to read it as machine code.")
	}
	return NewProgram(a), nil
}

// NewProgram returns the program of an assembly.
func NewProgram(a *Assembly) *Program { return &Program{a, sync.OnceValue(a.place)} }

func (a *Assembly) place() *layout {
	l := &layout{names: a.MethodNames(), entries: make([]analysis.Address, a.Count(MethodDef)+1)}
	taken, spare := map[analysis.Address]bool{}, analysis.Address(len(a.Data))
	for t := range a.Rows(MethodDef) {
		start, size := analysis.Address(a.RowOffset(t)), analysis.Address(1)
		if a.Method(t).HasIL() {
			if b, _ := a.Body(t); len(b.Code) > 0 {
				start, size = analysis.Address(b.Offset), analysis.Address(len(b.Code))
			}
		}
		// Compilers store equal bodies once, and each method still needs addresses of its own.
		if taken[start] {
			start, spare = spare, spare+size
		}
		taken[start] = true
		l.entries[t.Row()] = start
		l.byAddress = append(l.byAddress, placed{analysis.Range{Start: start, End: start + size}, t})
	}
	sort.Slice(l.byAddress, func(i, j int) bool { return l.byAddress[i].Start < l.byAddress[j].Start })
	return l
}

// Entry returns a method's address.
func (p *Program) Entry(method Token) analysis.Address { return p.layout().entries[method.Row()] }

// MethodName returns a method's qualified name.
func (p *Program) MethodName(method Token) string { return p.layout().names[method.Row()] }

// MethodAt returns the method that holds an address.
func (p *Program) MethodAt(at analysis.Address) (Token, error) {
	all := p.layout().byAddress
	i := sort.Search(len(all), func(i int) bool { return all[i].Start > at }) - 1
	if i < 0 || !all[i].Contains(at) {
		return 0, fault.Argument("procedure", "no method is at %s", at)
	}
	return all[i].method, nil
}

// Header implements codeindex.Program.
func (p *Program) Header() analysis.Header {
	h := analysis.Header{Format: "pe", Architecture: "cil", Language: "csharp"}
	if entry := Token(p.CLI.EntryPoint); p.CLI.Flags&NativeEntryPoint == 0 && entry.Table() == MethodDef && p.Has(entry) {
		h.Entry = p.Entry(entry)
	}
	for _, table := range []Table{AssemblyRef, ModuleRef} {
		for t := range p.Rows(table) {
			h.Libraries = append(h.Libraries, p.Name(t))
		}
	}
	for _, issue := range p.Issues {
		h.Warnings = append(h.Warnings, "The metadata is damaged in "+issue.Error()+".")
	}
	if p.CLI.Mixed() {
		h.Warnings = append(h.Warnings,
			"The assembly also holds machine code; open it with the architecture "+p.Architecture()+" to read that.")
	}
	return h
}

// code returns as much of the IL of the method at an address as can be read.
func (p *Program) code(at analysis.Address) (*Body, []Instruction, error) {
	t, err := p.MethodAt(at)
	if err != nil || !p.Method(t).HasIL() {
		return &Body{Method: t}, nil, err
	}
	b, _ := p.Body(t)
	code, _ := b.Decode()
	return b, code, nil
}

// Instructions implements analysis.Disassembler.
func (p *Program) Instructions(_ context.Context, within analysis.Range) (list []analysis.Instruction, _ error) {
	b, code, err := p.code(within.Start)
	if err != nil {
		return nil, nil
	}
	scope, start := p.ScopeOf(b.Method).Full(), p.Entry(b.Method)
	for i := range code {
		in := &code[i]
		if at := start + analysis.Address(in.Offset); within.Contains(at) {
			list = append(list, analysis.Instruction{
				Address: at, Bytes: b.Code[in.Offset:in.End], Text: scope.line(in), Flow: in.flow(),
			})
		}
	}
	return list, nil
}

// Blocks implements analysis.Disassembler.
func (p *Program) Blocks(_ context.Context, entry analysis.Address) (blocks []analysis.Block, _ error) {
	b, code, err := p.code(entry)
	if len(code) == 0 {
		return []analysis.Block{{Range: analysis.At(entry)}}, err
	}
	starts, start := b.leaders(code), entry
	for i, in := range code {
		if _, ends := slices.BinarySearch(starts, in.End); !ends && i < len(code)-1 {
			continue
		}
		block := analysis.Block{Range: analysis.Range{Start: start, End: entry + analysis.Address(in.End)}}
		for _, target := range in.Targets {
			block.Successors = append(block.Successors, entry+analysis.Address(target))
		}
		if in.fallsThrough() {
			block.Successors = append(block.Successors, block.End)
		}
		slices.Sort(block.Successors)
		block.Successors = slices.Compact(block.Successors)
		blocks, start = append(blocks, block), block.End
	}
	return blocks, nil
}

// Decompile implements analysis.Decompiler.
func (p *Program) Decompile(ctx context.Context, entry analysis.Address) (*analysis.Pseudocode, error) {
	t, err := p.MethodAt(entry)
	if err != nil {
		return nil, err
	}
	f := &bytecode.Function{Dialect: bytecode.CSharp, Comment: p.ClassName(p.Owner(t)), Signature: p.Declaration(t)}
	if m := p.Method(t); !m.HasIL() {
		return f.Declaration(p.whereabouts(m)), nil
	}
	var code *analysis.Pseudocode
	b, err := p.Body(t)
	if err == nil {
		if next := p.continuation(t); next != 0 {
			f.Comment += "; its body is " + p.MethodName(next)
		}
		code, err = p.decompile(ctx, f, b, p.Entry(t))
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		listing, _ := p.Instructions(ctx, analysis.Range{Start: p.Entry(t), End: p.Entry(t) + analysis.Address(len(b.Code))})
		return f.Listing(listing, err), nil
	}
	return code, nil
}

// whereabouts says where the code of a method without IL is.
func (p *Program) whereabouts(m Method) string {
	switch i, imported := p.ImportOf(m.Token); {
	case m.CodeType() == "native" && m.RVA != 0:
		return "// Machine code in this file, at RVA " + analysis.Address(m.RVA).String() + "."
	case imported:
		return i.String()
	case m.InternalCall() || m.CodeType() == "runtime":
		return "// The runtime implements it."
	}
	return ""
}

// continuation returns the MoveNext that holds the code of an async method or an iterator, or 0.
func (p *Program) continuation(method Token) Token {
	for _, x := range p.Attributes(method) {
		if !strings.HasSuffix(x.Type, "StateMachineAttribute") || len(x.Arguments) != 1 {
			continue
		}
		name := strings.TrimSuffix(strings.TrimPrefix(x.Arguments[0], "typeof("), ")")
		for _, c := range p.Types {
			if c.Enclosing == nil || c.Enclosing.Token != p.Owner(method) || !strings.HasSuffix(name, "+"+c.Name) {
				continue
			}
			if at := slices.IndexFunc(c.Methods, func(t Token) bool { return p.Name(t) == "MoveNext" }); at >= 0 {
				return c.Methods[at]
			}
		}
	}
	return 0
}
