package builtin

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/fault"
	"rea/internal/native/program"
)

func procedure(fn *program.Function) analysis.Procedure {
	p := analysis.Procedure{
		Entry: address(fn.Entry), Name: legible(fn.Name), Symbol: legible(fn.Symbol),
		External: fn.Import != nil, NoReturn: fn.NoReturn, Exported: fn.Exported,
	}
	if fn.Thunk != nil {
		p.Thunk = new(address(fn.Thunk.Entry))
	}
	return p
}

func (e *engine) Procedures(ctx context.Context) ([]analysis.Procedure, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	return convert(p.Functions, procedure), nil
}

func (e *engine) Containing(ctx context.Context, at analysis.Address) (*analysis.Procedure, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	fn := p.FunctionAt(uint64(at))
	if fn == nil {
		fn = p.FunctionContaining(uint64(at))
	}
	if fn == nil {
		return nil, nil
	}
	return new(procedure(fn)), nil
}

var nameKinds = [...]analysis.NameKind{
	program.FunctionName: analysis.FunctionName, program.ObjectName: analysis.DataName, program.ImportName: analysis.ImportName,
}

func (e *engine) Names(ctx context.Context) ([]analysis.Name, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	return convert(p.Names(), func(n program.Name) analysis.Name {
		return analysis.Name{
			Address: address(n.Address), Name: legible(n.Name), Symbol: legible(n.Symbol),
			Kind: nameKinds[n.Kind], Primary: n.Primary, Exported: n.Exported,
		}
	}), nil
}

func (e *engine) NameAt(ctx context.Context, at analysis.Address) (string, error) {
	p, err := e.program(ctx)
	if err != nil {
		return "", err
	}
	return legible(p.NameAt(uint64(at))), nil
}

func (e *engine) Lookup(ctx context.Context, name string) ([]analysis.Address, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	var bodies []analysis.Address
	for _, fn := range p.FunctionsNamed(name) {
		if fn.Import == nil && fn.Thunk == nil {
			bodies = append(bodies, address(fn.Entry))
		}
	}
	if len(bodies) > 0 {
		slices.Sort(bodies)
		return slices.Compact(bodies), nil
	}
	if at, ok := p.Lookup(name); ok {
		return []analysis.Address{address(at)}, nil
	}
	return nil, nil
}

func text(s program.String) analysis.String {
	return analysis.String{Address: address(s.Address), Value: s.Value, Size: s.Size, Encoding: string(s.Encoding), Terminated: s.Terminated}
}

func (e *engine) Strings(ctx context.Context, encoding string) ([]analysis.String, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	if encoding == "" {
		return convert(p.Strings(), text), nil
	}
	found, err := p.StringsIn(encoding)
	if err != nil {
		return nil, fault.Argument("encoding", "%v", err).Try("Give a WHATWG encoding label such as shift_jis, gbk or windows-1251.")
	}
	return convert(found, text), nil
}

func (e *engine) StringAt(ctx context.Context, at analysis.Address) (*analysis.String, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	if s, ok := p.StringAt(uint64(at)); ok {
		return new(text(s)), nil
	}
	return nil, nil
}
