package dotnet

import (
	"context"
	"strings"

	"rea/internal/analysis"
	"rea/internal/analysis/codeindex"
)

type indexer struct {
	*Program
	codeindex.Index
	addresses map[Token]analysis.Address
	foreign   map[string]analysis.Address // by name, since each instance of a generic class has its own rows
}

// Index implements codeindex.Program.
func (p *Program) Index(ctx context.Context) (*codeindex.Index, error) {
	x := &indexer{Program: p, addresses: map[Token]analysis.Address{}, foreign: map[string]analysis.Address{}}
	for _, c := range p.Types {
		x.addClass(c)
	}
	for t := range p.UserStrings() {
		x.address(t)
	}
	// Damage can make every method one huge body.
	budget := 8 * len(p.Data)
	for _, m := range p.layout().byAddress {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		name := p.MethodName(m.method)
		f := codeindex.Function{End: m.End, Aliases: []string{m.method.String()}}
		f.Procedure = analysis.Procedure{Entry: m.Start, Name: name, Symbol: name, Exported: p.Method(m.method).Flags&7 == 6}
		if x.Functions = append(x.Functions, f); budget > 0 {
			x.addReferences(m)
			budget -= int(m.End - m.Start)
		}
	}
	return &x.Index, nil
}

func (x *indexer) addName(t Token, name string) analysis.Address {
	at := analysis.Address(x.RowOffset(t))
	x.Names, x.addresses[t] = append(x.Names, analysis.Name{Address: at, Name: name, Symbol: name, Kind: analysis.DataName, Primary: true}), at
	return at
}

func (x *indexer) addClass(c *Class) {
	class := x.ClassName(c.Token)
	x.addName(c.Token, class)
	for _, t := range c.Fields {
		x.addName(t, class+"."+x.Name(t))
		if element, value := x.constant(t); element == elementString && len(value) > 0 {
			row := x.described(t, Constant)[0]
			x.Strings = append(x.Strings, analysis.String{Address: analysis.Address(x.RowOffset(row)), Value: decodeUTF16(value), Size: 1, Encoding: "utf-16le"})
		}
	}
}

// address returns that of what a token names, or 0, and adds it to the index the first time.
func (x *indexer) address(t Token) analysis.Address {
	at, known := x.addresses[t]
	if !known {
		at = x.resolve(t)
		x.addresses[t] = at
	}
	return at
}

func (x *indexer) resolve(t Token) analysis.Address {
	if text, offset, size, ok := x.UserString(t); ok {
		x.Strings = append(x.Strings, analysis.String{Address: analysis.Address(offset), Value: text, Size: size, Encoding: "utf-16le"})
		return analysis.Address(offset)
	}
	m := x.Member(t)
	switch {
	case t.Table() == TypeSpec:
		return x.address(x.TypeOf(t).Class)
	case t.Table() == TypeRef && x.Has(t):
		return x.addName(t, x.ClassName(t))
	case m == nil:
		return 0
	case m.Definition.Table() == MethodDef && x.Has(m.Definition):
		return x.Entry(m.Definition)
	case m.Definition.Table() != MemberRef:
		return x.addresses[m.Definition]
	}
	name := x.OwnerName(m) + "." + m.Name
	if !m.Signature.IsField() {
		name += "(" + Scope{a: x.Assembly}.List(m.Signature.Params) + ")"
	}
	if x.foreign[name] != 0 {
		return x.foreign[name]
	}
	at := analysis.Address(x.RowOffset(m.Definition))
	if x.foreign[name] = at; m.Signature.IsField() {
		return x.addName(m.Definition, name)
	}
	x.Functions = append(x.Functions, codeindex.Function{Procedure: analysis.Procedure{Entry: at, Name: name, Symbol: name, External: true}, End: at + 1})
	return at
}

func (x *indexer) addReferences(m placed) {
	_, code, _ := x.code(m.Start)
	for i := range code {
		in := &code[i]
		if !in.HasToken() {
			continue
		}
		r := analysis.Reference{From: m.Start + analysis.Address(in.Offset), To: x.address(in.Token()), Kind: analysis.TakesAddress}
		switch {
		case in.flow() == "call":
			r.Kind = analysis.Calls
		case in.stem == "jmp":
			r.Kind = analysis.Jumps
		case in.Operand == FieldOperand && in.stem[0] == 's':
			r.Kind = analysis.Writes
		case in.Operand == FieldOperand && !strings.HasSuffix(in.stem, "a"):
			r.Kind = analysis.Reads
		}
		if r.To != 0 {
			x.References = append(x.References, r)
		}
	}
	if next := x.continuation(m.method); next != 0 {
		x.References = append(x.References, analysis.Reference{From: m.Start, To: x.Entry(next), Kind: analysis.Calls, Indirect: true})
	}
}
