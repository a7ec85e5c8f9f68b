package builtin

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/native/program"
)

func (e *engine) procedure(fn program.Function) analysis.Procedure {
	p := analysis.Procedure{
		Entry: address(fn.Entry()), Name: cmp.Or(e.notes.Name(fn.Entry()), legible(fn.Name())), Symbol: legible(fn.Symbol()),
		External: fn.Import() != nil, NoReturn: fn.NoReturn(), Exported: fn.Exported(),
	}
	if fn.Thunk().Exists() {
		p.Thunk = new(address(fn.Thunk().Entry()))
	}
	return p
}

func (e *engine) Procedures(ctx context.Context) ([]analysis.Procedure, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	e.listed.Do(func() {
		e.procedures = make([]analysis.Procedure, p.NumFunctions())
		for i, fn := range p.Functions() {
			e.procedures[i] = e.procedure(fn)
		}
	})
	return e.procedures, nil
}

func (e *engine) Containing(ctx context.Context, at analysis.Address) (*analysis.Procedure, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	fn := p.FunctionAt(uint64(at))
	if !fn.Exists() {
		fn = p.FunctionContaining(uint64(at))
	}
	if !fn.Exists() {
		return nil, nil
	}
	return new(e.procedure(fn)), nil
}

var nameKinds = [...]analysis.NameKind{
	program.FunctionName: analysis.FunctionName, program.ObjectName: analysis.DataName, program.ImportName: analysis.ImportName,
}

func (e *engine) Names(ctx context.Context) ([]analysis.Name, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	var names []analysis.Name
	for _, at := range e.notes.Annotated() {
		name := e.notes.Addresses[at].Name
		if name == "" {
			continue
		}
		kind := analysis.DataName
		if p.FunctionAt(uint64(at)).Exists() {
			kind = analysis.FunctionName
		}
		names = append(names, analysis.Name{Address: at, Name: name, Symbol: name, Kind: kind, Primary: true, Annotated: true})
	}
	given := len(names)
	for n := range p.Names() {
		// The file's own name for an address stays as an alias; one that analysis made up goes.
		if annotated := e.notes.Name(n.Address); annotated == "" || n.Symbol != "" && n.Name != annotated {
			names = append(names, analysis.Name{
				Address: address(n.Address), Name: legible(n.Name), Symbol: legible(n.Symbol),
				Kind: nameKinds[n.Kind], Primary: n.Primary && annotated == "", Exported: n.Exported,
			})
		}
	}
	if given > 0 {
		slices.SortStableFunc(names, func(a, b analysis.Name) int { return cmp.Compare(a.Address, b.Address) })
	}
	return names, nil
}

func (e *engine) nameAt(p *program.Program, at uint64) string {
	if name := e.notes.Name(at); name != "" {
		return name
	}
	return p.NameAt(at)
}

func (e *engine) NameAt(ctx context.Context, at analysis.Address) (string, error) {
	p, err := e.program(ctx)
	if err != nil {
		return "", err
	}
	return legible(e.nameAt(p, uint64(at))), nil
}

func (e *engine) Lookup(ctx context.Context, name string) ([]analysis.Address, error) {
	if given := e.notes.named[name]; given != nil {
		return given, nil
	}
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	var bodies []analysis.Address
	for _, fn := range p.FunctionsNamed(name) {
		if fn.Import() == nil && !fn.Thunk().Exists() {
			bodies = append(bodies, address(fn.Entry()))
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
	return analysis.String{
		Address: address(s.Address), Value: s.Value, Size: s.Size, Encoding: string(s.Encoding),
		Terminated: s.Terminated,
	}
}

func (e *engine) Strings(ctx context.Context, encoding string) ([]analysis.String, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	if encoding == "" {
		return collect(p.Strings(), text), nil
	}
	found, err := p.StringsIn(encoding)
	if err != nil {
		return nil, fault.Argument("encoding", "%v", err).
			Try("Give a WHATWG encoding label such as shift_jis, gbk or windows-1251.")
	}
	return collect(found, text), nil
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
