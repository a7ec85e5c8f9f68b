package js

import (
	"context"
	"strings"

	"rea/internal/analysis"
	"rea/internal/analysis/codeindex"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

// An indexer gives each distinct literal and property name the address of its first occurrence.
type indexer struct {
	*script.Script
	index          codeindex.Index
	strings, names map[string]analysis.Address
	entries        map[int]bool
	spare          analysis.Address // the next one past the end
}

func (p *program) Index(ctx context.Context) (*codeindex.Index, error) {
	s, err := p.script(ctx)
	if err != nil {
		return nil, err
	}
	x := &indexer{Script: s, strings: map[string]analysis.Address{}, names: map[string]analysis.Address{}, entries: map[int]bool{}}
	x.spare = x.at(len(s.Source)) + 1
	for _, f := range s.Functions {
		x.function(f)
	}
	for _, tree := range s.Trees {
		count := 0
		for n := range tree.All() {
			if count++; count%8192 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			x.node(n)
		}
	}
	for _, piece := range s.Unparsed() {
		x.literal(piece, s.Source[piece.Start:piece.End])
	}
	return &x.index, nil
}

func (x *indexer) at(offset int) analysis.Address { return analysis.Address(x.Address(offset)) }

func (x *indexer) function(f *script.Function) {
	x.entries[f.Entry] = true
	entry := codeindex.Function{Procedure: analysis.Procedure{Entry: x.at(f.Entry), Name: f.Label(), Symbol: f.Name}, End: x.at(f.End)}
	if f.Module != nil && f.Module.ID != "" && f.Module.Name != "" && f.Module.ID != f.Module.Name {
		entry.Aliases = []string{"module_" + f.Module.ID}
	} else if own := f.Node.First(); own.Exists() && own.Text() != f.Name {
		entry.Aliases = []string{own.Text()}
	}
	x.index.Functions = append(x.index.Functions, entry)
}

func (x *indexer) refer(from int, to analysis.Address, kind analysis.ReferenceKind) {
	x.index.References = append(x.index.References, analysis.Reference{From: x.at(from), To: to, Kind: kind})
}

func (x *indexer) node(n syntax.Node) {
	switch n.Kind() {
	case syntax.String, syntax.Chunk, syntax.RegExp:
		x.literal(n.Range(), n.Value())
	case syntax.Name:
		x.name(n)
	case syntax.Identifier:
		x.variable(n)
	case syntax.Call, syntax.New, syntax.Tagged:
		site := n.First()
		if site.Kind() == syntax.Member {
			site = site.Child(1)
		}
		if i, ok := x.Import(n); ok && i.Module != nil {
			x.refer(site.Start(), x.at(i.Module.Function().Entry), analysis.Calls)
		} else if callee := x.Callee(n).Function(); callee != nil && callee.Node == n.First() {
			// What is called on the spot starts where the call does, so the call is placed at its end.
			x.refer(n.End()-1, x.at(callee.Entry), analysis.Calls)
		} else if callee != nil {
			x.refer(site.Start(), x.at(callee.Entry), analysis.Calls)
		}
	}
}

func (x *indexer) literal(r syntax.Range, value string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	address, known := x.strings[value]
	if !known {
		address = x.at(r.Start)
		size := int(x.at(r.End) - address)
		if x.entries[r.Start] {
			address, x.spare = x.spare, x.spare+analysis.Address(size)
		}
		x.strings[value] = address
		x.index.Strings = append(x.index.Strings, analysis.String{Address: address, Value: value, Size: size, Encoding: "utf-8"})
	}
	x.refer(r.Start, address, analysis.Reads)
}

// name records a use of a property or a global. The key of a function is left to that function's name.
func (x *indexer) name(n syntax.Node) {
	parent := n.Parent()
	if n.Len() < 3 || parent.Kind() == syntax.Labeled || parent.Kind() == syntax.Jump || x.entries[n.Start()] && parent.Kind() == syntax.Property {
		return
	}
	text := n.Value()
	address, known := x.names[text]
	if !known {
		if address = x.at(n.Start()); x.entries[n.Start()] {
			address, x.spare = x.spare, x.spare+1
		}
		x.names[text] = address
		x.index.Names = append(x.index.Names, analysis.Name{Address: address, Name: text, Symbol: text, Kind: analysis.DataName, Primary: true})
	}
	kind := analysis.Reads
	if n.Kind() == syntax.Name && (parent.Has(syntax.Written) || parent.Kind() == syntax.Property && !parent.Parent().Has(syntax.Pattern)) {
		kind = analysis.Writes
	}
	x.refer(n.Start(), address, kind)
}

func (x *indexer) variable(n syntax.Node) {
	b, parent := n.Binding(), n.Parent()
	if !b.Exists() {
		x.name(n)
		return
	}
	isCalled := (parent.Kind() == syntax.Call || parent.Kind() == syntax.New) && parent.First() == n
	if isCalled || n.Has(syntax.Declares|syntax.Written) || parent.Kind() == syntax.Member {
		return
	}
	if f := (script.Value{Script: x.Script, Node: b.Value()}).Function(); f != nil {
		x.refer(n.Start(), x.at(f.Entry), analysis.TakesAddress)
	}
}
