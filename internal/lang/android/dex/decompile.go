package dex

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/cfg/structure"
	bc "rea/internal/lang/bytecode"
)

// function returns m with its parameters and signature, and no code yet.
func (m *Member) function(c *Code) *bc.Function {
	f := &bc.Function{Dialect: bc.Java, Comment: m.Class.Java(), Owner: lower(m.Class), Result: lower(m.Result)}
	names, locals := c.debugInfo()
	register := c.Registers - c.Ins
	if m.Access&Static == 0 {
		register++
		f.Params = append(f.Params, &bc.Var{Name: "this", Type: f.Owner, Param: true, Register: register})
	}
	first := len(f.Params)
	for i, t := range m.Params {
		v := &bc.Var{Name: locals[localStart{0, register}].name, Type: lower(t), Param: true, Register: register + 1}
		if i < len(names) && names[i] != "" {
			v.Name = names[i]
		}
		f.Params = append(f.Params, v)
		register++
		if t.wide() {
			register++
		}
	}
	f.NameParams()
	var params []string
	for _, v := range f.Params[first:] {
		params = append(params, v.Type.Name+" "+v.Name)
	}
	head := f.Result.Name + " " + bc.Name(m.Name)
	if m.Name == "<init>" {
		head = f.Owner.Name[strings.LastIndexByte(f.Owner.Name, '.')+1:]
	}
	const declaredSynchronized = 0x20000
	access := m.Access
	if !m.HasCode() && access&declaredSynchronized != 0 {
		access |= 0x20
	}
	modifiers := access.words(
		"public", "private", "protected", "static", "final", "synchronized", "", "", "native", "", "abstract")
	f.Signature = modifiers + head + "(" + strings.Join(params, ", ") + ")"
	if m.Name == "<clinit>" {
		f.Signature = "static"
	}
	return f
}

// Instructions lists m's code, whose first instruction has the address start, up to any damage.
func (m *Member) Instructions(start analysis.Address) (list []analysis.Instruction) {
	c, _ := m.Code()
	code, _ := c.Decode()
	for i := range code {
		in := &code[i]
		list = append(list, analysis.Instruction{
			Address: start + analysis.Address(2*in.At), Bytes: c.Units[2*in.At : 2*in.End],
			Text: label(in.At)[1:] + ": " + c.Text(in), Flow: in.Flow(),
		})
	}
	return list
}

// Decompile returns the pseudocode of a method whose first instruction has the address start.
// The function constant names a number that stands for a resource, or returns "".
func (m *Member) Decompile(ctx context.Context, start analysis.Address, constant func(int64) string) (*analysis.Pseudocode, error) {
	c, err := m.Code()
	f := m.function(c)
	if !m.HasCode() {
		return f.Declaration(""), nil
	}
	var code *analysis.Pseudocode
	// The exits of a monitor are left out, unless some entry did not become a synchronized block.
	for _, exits := range []bool{false, true} {
		if err != nil || code != nil && !strings.Contains(code.Code, bc.MonitorEnter+"(") {
			break
		}
		l := &lifter{Function: m.function(c), code: c, file: m.Owner.File, start: start, constant: constant, monitorExits: exits}
		code, err = l.decompile(ctx)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return f.Listing(m.Instructions(start), err), nil
	}
	return code, nil
}

func (l *lifter) decompile(ctx context.Context) (*analysis.Pseudocode, error) {
	code, err := l.code.Decode()
	if err != nil {
		return nil, err
	} else if len(code) > bc.MaxInstructions {
		return nil, bc.ErrTooLarge
	}
	for _, p := range l.Params {
		if p.Register < 1 || p.Register > l.code.Registers {
			return nil, fmt.Errorf("its %d registers do not hold its parameters", l.code.Registers)
		}
	}
	_, l.locals = l.code.debugInfo()
	l.blocks = map[int]*bc.Block{}
	l.exceptions = map[int]*bc.Var{}
	l.fresh = map[int]int{}
	l.types = map[Type]*bc.Type{}
	l.Registers = l.code.Registers
	l.registers = make([]*bc.Var, l.code.Registers)
	l.Blocks = []*bc.Block{{Succs: []*bc.Block{l.blockAt(0)}}}
	if err := l.liftBlocks(code); err != nil {
		return nil, err
	}
	return l.Decompile(ctx)
}

// blockAt returns the block that starts at a place. One that is never filled in ends without a statement.
func (l *lifter) blockAt(at int) *bc.Block {
	if l.blocks[at] == nil {
		l.blocks[at] = &bc.Block{At: l.address(at), Kind: structure.Exit}
	}
	return l.blocks[at]
}

func (l *lifter) exception(at int) *bc.Var {
	if l.exceptions[at] == nil {
		l.exceptions[at] = &bc.Var{Temp: true}
	}
	return l.exceptions[at]
}

func (l *lifter) handlersAt(at int) (handlers []bc.Handler) {
	tries := l.code.Tries
	i, _ := slices.BinarySearchFunc(tries, at+1, func(t Try, at int) int { return t.Start - at })
	if i == 0 || at >= tries[i-1].End {
		return nil
	}
	for _, h := range tries[i-1].Handlers {
		t := h.Type
		if t == "" {
			t = "Ljava/lang/Throwable;"
		}
		handlers = append(handlers, bc.Handler{Type: l.lower(t), Target: l.blockAt(h.Target), Exception: l.exception(h.Target)})
	}
	return handlers
}

// liftBlocks gives each instruction that can throw a block of its own, in a method that has handlers.
func (l *lifter) liftBlocks(code []Instruction) error {
	starts := l.code.Leaders(code)
	leads := func(at int) bool {
		_, found := slices.BinarySearch(starts, at)
		return found
	}
	l.block = nil
	for i := 0; i < len(code); i++ {
		in := &code[i]
		alone := in.throws() && len(l.code.Tries) > 0
		if l.block != nil {
			previous := &code[i-1]
			hasEnded := l.block.Throws || previous.base == "move-exception" || in.At != previous.End
			if hasEnded || leads(in.At) || alone {
				l.block.Succs = []*bc.Block{l.blockAt(previous.End)}
				l.block = nil
			}
		}
		if l.block == nil {
			l.block = l.blockAt(in.At)
			l.block.Kind, l.block.Throws = structure.Jump, alone
			l.Blocks = append(l.Blocks, l.block)
			if alone {
				l.block.Handlers = l.handlersAt(in.At)
			}
		}
		l.result = nil
		hasResult := in.stem == "invoke" || in.stem == "filled"
		if hasResult && i+1 < len(code) && strings.HasPrefix(code[i+1].base, "move-result") {
			i++
			l.result = &code[i]
		}
		l.lift(in)
		if l.err != nil {
			return fmt.Errorf("at offset %#x, %w", l.code.Offset+2*in.At, l.err)
		}
		if flow := in.Flow(); flow != "next" && flow != "call" {
			for _, target := range in.Targets {
				l.block.Succs = append(l.block.Succs, l.blockAt(target))
			}
			if in.FallsThrough() {
				l.block.Succs = append(l.block.Succs, l.blockAt(in.End))
			}
			l.block = nil
		}
	}
	if l.block != nil {
		l.block.Kind = structure.Exit
	}
	for _, b := range l.Link() {
		if b.Kind == structure.Exit && b.Test == nil {
			offset := l.code.Offset + int(b.At-l.start)
			return fmt.Errorf("control reaches offset %#x, where the code ends or no instruction starts", offset)
		}
	}
	return nil
}
