package crash

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/live/crash"
	"rea/internal/session"
	"rea/internal/study/backtrace"
)

func address(value *uint64) *analysis.Address { return (*analysis.Address)(value) }

func (x *inspection) readCore(ctx context.Context) error {
	x.call.Settle()
	file, err := session.ReadFile(x.Core)
	if err != nil {
		return err
	}
	core, err := crash.ReadCore(file.Data)
	if err != nil {
		return fault.New(fault.UnsupportedTarget, "%s: %v", x.Core, err).
			Try("Give the core file as core, or paste a backtrace as text.")
	}
	x.call.About(file.Path, file.SHA256, "elf")
	x.Signal, x.FaultAddress, x.Command = crash.SignalName(core.Signal), address(core.FaultAddress), core.Command
	x.redactor.Process(core.Startup())
	for _, t := range core.Threads {
		x.Threads = append(x.Threads, t.ID)
	}
	chosen := slices.Index(x.Threads, x.Thread)
	if chosen < 0 && x.Thread != 0 {
		return fault.Argument("thread", "the core has no thread %d", x.Thread).Try("Choose among %v.", x.Threads)
	}
	thread := core.Threads[max(chosen, 0)]
	for _, r := range thread.Registers {
		x.Registers = append(x.Registers, analysis.NamedValue{Name: r.Name, Value: analysis.Address(r.Value).String()})
	}
	if core.Mappings == nil {
		x.call.Limit("The core does not say which files were mapped, so its addresses are given as they are.")
	}
	modules := coreModules{x, core, map[string]*coreModule{}}
	if m, err := modules.load(ctx, core.Entry); err != nil && x.Executable != "" {
		return fault.Argument("executable", "%s is not the program that crashed: %v", x.Executable, err)
	} else if m != nil {
		x.program = m.target
	}
	for _, found := range core.Unwind(thread, func(at uint64) *crash.Module {
		if m, _ := modules.load(ctx, at); m != nil {
			return m.Module
		}
		return nil
	}) {
		f := &frame{PC: address(&found.PC), Basis: found.Basis}
		if mapping := core.Mapping(found.PC); mapping != nil {
			f.Module = mapping.Path
		}
		if found.Basis == "frame-pointer" {
			x.call.Limit("Some frames were found through the frame pointer, which optimised code may use for other things.")
		}
		if m, _ := modules.load(ctx, found.PC); m != nil {
			x.add(ctx, f, m.target, analysis.Address(found.PC-m.Bias), found.Returns)
		} else {
			x.add(ctx, f, nil, 0, false)
		}
	}
	return nil
}

type coreModule struct {
	*crash.Module
	target *session.Target
}

// coreModules reads the files that a core names, as its stack reaches them.
type coreModules struct {
	*inspection
	core   *crash.Core
	byPath map[string]*coreModule
}

// load returns the module at an address, or nil. It gives the reason the first time only.
func (c coreModules) load(ctx context.Context, at uint64) (m *coreModule, err error) {
	mapping := c.core.Mapping(at)
	if mapping == nil {
		return nil, nil
	}
	if m, tried := c.byPath[mapping.Path]; tried {
		return m, nil
	}
	c.byPath[mapping.Path] = nil
	paths := []string{mapping.Path}
	if program := c.core.Mapping(c.core.Entry); c.Executable != "" && program != nil && program.Path == mapping.Path {
		paths = []string{c.Executable}
	} else {
		// A core from another machine often comes with its libraries.
		paths = append(paths, filepath.Join(filepath.Dir(c.Core), filepath.Base(mapping.Path)))
	}
	var first error
	for _, path := range paths {
		m, err = c.read(ctx, mapping.Path, path)
		if err == nil {
			c.byPath[mapping.Path] = m
			return m, nil
		} else if first == nil {
			first = err
		}
	}
	c.call.Limit(fmt.Sprintf("%s was not used: %v. Put the right one beside the core.", mapping.Path, first))
	return nil, first
}

func (c coreModules) read(ctx context.Context, mapped, path string) (*coreModule, error) {
	file, err := session.ReadFile(path)
	if err != nil {
		return nil, err
	}
	module, err := c.core.Module(mapped, file.Data)
	if err != nil {
		return nil, err
	}
	target, err := c.open(ctx, file)
	return &coreModule{module, target}, err
}

func (x *inspection) readText(ctx context.Context) (err error) {
	if x.Executable == "" {
		err = x.call.Select(ctx, session.Choice{}, needs)
		if err != nil {
			return fault.Argument("executable", "no executable is given, and no target is open")
		}
		x.program = x.call.Target
	}
	x.call.Settle()
	if x.program == nil {
		file, err := session.ReadFile(x.Executable)
		if err != nil {
			return err
		}
		x.program, err = x.open(ctx, file)
		if err != nil {
			return err
		}
		x.call.Target = x.program
	}
	pasted := crash.ReadReport(x.Text)
	if len(pasted.Frames) == 0 {
		return fault.Argument("text", "the text holds no address or frame").
			Try("For a message that the program printed, call locate_feature.")
	}
	var loaded *analysis.Address
	if x.LoadAddress != "" {
		loaded = new(analysis.Address)
		if err := loaded.UnmarshalText([]byte(x.LoadAddress)); err != nil {
			return fault.Argument("load_address", "%v", err)
		}
	}
	x.Signal, x.FaultAddress = pasted.Signal, address(pasted.FaultAddress)
	x.call.Limit("Text cannot show that this is the build that crashed.")
	for _, m := range pasted.Frames {
		f := &frame{PC: address(m.Address), Module: m.Module, Function: m.Symbol, Basis: "text"}
		target := x.program
		if m.Module != "" && !x.isProgram(m.Module) {
			// Text is untrusted, so only the program's own directory is looked in.
			target = x.beside(ctx, m.Module)
		}
		placed, found := x.place(ctx, target, m, loaded)
		if !found {
			target = nil
		}
		x.add(ctx, f, target, placed.At, m.Returns && placed.Exact)
		if !placed.Exact {
			f.Instruction, f.Line, f.Code = "", 0, ""
		}
	}
	if !slices.ContainsFunc(x.Frames, func(f *frame) bool { return f.target != nil }) {
		x.call.Limit("No frame lies in this program. If it was loaded at a random address, give load_address.")
	}
	return nil
}

// isProgram allows for the kernel, which prints only the start of a long name.
func (x *inspection) isProgram(module string) bool {
	name, own := strings.ToLower(filepath.Base(module)), strings.ToLower(filepath.Base(x.program.Path))
	return name == own || len(name) >= 15 && strings.HasPrefix(own, name)
}

func (x *inspection) beside(ctx context.Context, module string) *session.Target {
	path := filepath.Join(filepath.Dir(x.program.Path), filepath.Base(module))
	if _, tried := x.opened[path]; !tried {
		x.opened[path] = nil
		if file, err := session.ReadFile(path); err == nil {
			_, _ = x.open(ctx, file)
		}
	}
	return x.opened[path]
}

// place finds a frame in a target, which may be nil. loaded is where the program itself was loaded.
func (x *inspection) place(
	ctx context.Context, target *session.Target, m crash.Mention, loaded *analysis.Address,
) (backtrace.Placed, bool) {
	if target == nil {
		return backtrace.Placed{}, false
	}
	if target != x.program {
		loaded = nil
	}
	return backtrace.Place(ctx, &target.Program, m, loaded)
}
