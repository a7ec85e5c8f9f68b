package android

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/analysis/codeindex"
	"rea/internal/base/binread"
	"rea/internal/base/fault"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/lang/android/dex"
)

// A Program is a package as package codeindex sees code.
type Program struct{ *Package }

// OpenProgram is a codeindex.Opener.
func OpenProgram(_ context.Context, in analysis.Input) (codeindex.Program, error) {
	if !dex.Is(in.Data) && !binread.View(in.Data).Is(0, "PK") {
		return nil, nil
	}
	p, err := Open(&artifact.Item{Path: in.Path, Data: in.Data, Budget: container.NewBudget(container.Limits{})})
	if errors.Is(err, ErrNotAndroid) {
		return nil, nil
	} else if err != nil {
		return nil, fault.New(fault.UnsupportedTarget, "%s: %v", in.Path, err)
	}
	if c := p.Code(); p.Format == "dex" && c.Files == nil {
		return nil, fault.New(fault.UnsupportedTarget, "%s: %s", in.Path, c.Problems[0]).Try("Get an intact copy of the file.")
	}
	return Program{p}, nil
}

// Header implements codeindex.Program.
func (p Program) Header() analysis.Header {
	h := analysis.Header{Format: p.Format, Architecture: "dalvik", Language: "java", Warnings: slices.Concat(p.Problems, p.Code().Problems)}
	if p.Format == "split-apks" {
		h.Format = "zip"
	}
	for _, l := range p.Libraries() {
		h.Libraries = append(h.Libraries, l.Name)
	}
	return h
}

// resourceName returns R.type.name for the ID of one of the app's resources, or "".
func (p *Package) resourceName(id int64) string {
	// An app's package is 0x7f, and those of its features lie just below.
	if id>>24 < 0x70 || id > math.MaxInt32 {
		return ""
	}
	if r := p.Resources().Find(uint32(id)); r != nil {
		return "R." + r.Type + "." + strings.ReplaceAll(r.Name, ".", "_")
	}
	return ""
}

// Decompile implements analysis.Decompiler.
func (p Program) Decompile(ctx context.Context, entry analysis.Address) (*analysis.Pseudocode, error) {
	m, err := p.Code().MethodAt(entry)
	if err != nil {
		return nil, err
	}
	return m.Decompile(ctx, p.Code().Address(m), p.resourceName)
}

// Normalize implements analysis.Normalizer.
func (p Program) Normalize(_ context.Context, entry analysis.Address) ([]string, error) {
	m, err := p.Code().MethodAt(entry)
	if err != nil {
		return nil, err
	}
	return m.Normalize(p.resourceName), nil
}

// Instructions implements analysis.Disassembler.
func (p Program) Instructions(_ context.Context, within analysis.Range) ([]analysis.Instruction, error) {
	m, err := p.Code().MethodAt(within.Start)
	if err != nil {
		return nil, nil
	}
	return slices.DeleteFunc(m.Instructions(p.Code().Address(m)), func(in analysis.Instruction) bool { return !within.Contains(in.Address) }), nil
}

// Blocks implements analysis.Disassembler.
func (p Program) Blocks(_ context.Context, entry analysis.Address) (blocks []analysis.Block, _ error) {
	m, err := p.Code().MethodAt(entry)
	if err != nil {
		return nil, err
	}
	c, _ := m.Code()
	code, _ := c.Decode()
	if len(code) == 0 {
		return []analysis.Block{{Range: analysis.At(entry)}}, nil
	}
	address := func(at int) analysis.Address { return entry + analysis.Address(2*at) }
	starts, first := c.Leaders(code), 0
	for i, in := range code {
		if _, ends := slices.BinarySearch(starts, in.End); !ends && i < len(code)-1 && code[i+1].At == in.End {
			continue
		}
		block := analysis.Block{Range: analysis.Range{Start: address(code[first].At), End: address(in.End)}}
		for _, target := range in.Targets {
			block.Successors = append(block.Successors, address(target))
		}
		if in.FallsThrough() && i < len(code)-1 {
			block.Successors = append(block.Successors, block.End)
		}
		slices.Sort(block.Successors)
		block.Successors = slices.Compact(block.Successors)
		blocks, first = append(blocks, block), i+1
	}
	return blocks, nil
}
