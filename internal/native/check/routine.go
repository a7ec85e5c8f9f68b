package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// A routine is a C function made ready to run: its statements are a flat list,
// and its expressions are closures over the state of the current run.
type routine struct {
	*subject
	steps     []func() // each may change next
	labels    map[string]*int
	variables map[*csyntax.Var]place
	registers []*register
	scratch   uint64
	// unnamed holds the parts of the stack where a variadic function finds its arguments.
	unnamed []image.Range
	// rooms holds those where a Go function leaves results.
	rooms []image.Range

	w        *world
	original *trace
	trace    *trace
	next     int
	reversed bool
	// failure says what the C did in place of the event that was due.
	failure string
}

// halt is the panic that ends a run from inside an expression.
type halt struct{}

// invalid is the panic that refuses a tree which is not C, or not the C that this package knows.
type invalid string

func refuse(format string, args ...any) { panic(invalid(fmt.Sprintf(format, args...))) }

func compile(s *subject) (r *routine, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case invalid:
			err = errors.New("the C cannot be run: " + string(cause))
		default:
			panic(cause)
		}
	}()
	r = &routine{subject: s, labels: map[string]*int{}, variables: map[*csyntax.Var]place{}, scratch: s.base + scratchAt}
	r.receiveArguments()
	r.statements(s.syntax.Body, nil, nil)
	r.emit(func() { r.observe(event{kind: returned}) })
	for _, at := range r.labels {
		if *at < 0 {
			refuse("a goto has no label")
		}
	}
	return r, nil
}

// run follows a run of the machine code, whose stubs' answers it takes, for as many events.
func (r *routine) run(original *trace, poisoned gap) (t *trace) {
	t = &trace{poisoned: poisoned}
	r.w = r.newWorld(original.input, variant{})
	r.original = original
	r.trace = t
	r.next = 0
	r.reversed, r.failure = original.input.reversed, "has ended"
	for _, v := range r.registers {
		*v = register{}
	}
	r.w.passArguments()
	r.w.OnLoad = r.noteAccess
	r.w.OnWrite = func(address uint64, size int) {
		r.noteAccess(address, size)
		r.w.noteWrite(address, size)
	}
	// Every turn of a loop costs the machine code a step, as do 16 bytes of a block operation.
	r.machine.Memory = r.w.Memory
	r.machine.Steps = 0
	r.machine.MaxSteps = 4*original.steps + maxSteps
	defer func() {
		t.doubt = r.w.doubt
		if cause := recover(); cause != (halt{}) {
			panic(cause)
		}
	}()
	for {
		r.next++
		r.steps[r.next-1]()
		if r.w.Faulted() {
			r.fail("runs on without end")
		}
	}
}

func (r *routine) fail(what string) {
	r.failure = what
	panic(halt{})
}

// noteAccess doubts an input that takes the C outside its locals, where the machine code keeps other things.
func (r *routine) noteAccess(address uint64, size int) {
	r.w.noteWrap(address, size)
	if !r.inStack(address) || r.w.quiet || address+uint64(size) <= r.objectAt(address).End {
		return
	}
	if r.w.isAllocated(address) && r.w.isAllocated(address+uint64(size)-1) {
		return
	}
	for _, area := range slices.Concat(r.unnamed, r.rooms) {
		if address >= area.Start && address < area.End {
			return
		}
	}
	r.w.doubtful("it reached outside a local")
}

// observe records an event, and returns the machine code's if the run goes on.
func (r *routine) observe(e event) *event {
	if e.kind == returned {
		e.values = append(e.values, r.w.resultsInRoom()...)
	}
	e.changes, e.doubt = r.w.changes(), r.w.doubt
	r.trace.events = append(r.trace.events, e)
	number := len(r.trace.events) - 1
	due := &r.original.events[number]
	if number+1 == len(r.original.events) || e.kind >= returned || e.kind != due.kind {
		panic(halt{})
	}
	r.trace.events[number].disturbed, r.trace.events[number].effects = due.disturbed, due.effects
	r.w.disturb(number, due.disturbed)
	r.w.apply(due.effects)
	return due
}

func (r *routine) emit(step func()) { r.steps = append(r.steps, step) }

func newLabel() *int { return new(-1) }

func (r *routine) mark(label *int) { *label = len(r.steps) }

func (r *routine) named(name string) *int {
	if r.labels[name] == nil {
		r.labels[name] = newLabel()
	}
	return r.labels[name]
}

// jump goes to a label when test gives want, or always if there is no test.
func (r *routine) jump(to *int, test *csyntax.Expr, want bool) {
	holds := func() bool { return want }
	if test != nil {
		holds = r.truth(test)
	}
	r.emit(func() {
		if holds() != want {
			return
		}
		if *to < r.next {
			r.machine.Charge(1)
		}
		r.next = *to
	})
}

func (r *routine) evaluate(e *csyntax.Expr) {
	if e != nil {
		x := r.value(e)
		r.emit(func() { x.eval() })
	}
}

func (r *routine) statements(list []*csyntax.Stmt, exit, again *int) {
	for _, s := range list {
		r.statement(s, exit, again)
	}
}

func (r *routine) statement(s *csyntax.Stmt, exit, again *int) {
	switch s.Kind {
	case csyntax.Eval:
		r.evaluate(s.X)
	case csyntax.Declare:
		if s.X != nil {
			to := &csyntax.Expr{Kind: csyntax.Variable, Var: s.Vars[0]}
			r.evaluate(&csyntax.Expr{Kind: csyntax.Assign, Op: "=", X: to, Y: s.X})
		}
	case csyntax.If:
		other, end := newLabel(), newLabel()
		r.jump(other, s.X, false)
		r.statements(s.Body, exit, again)
		r.jump(end, nil, true)
		r.mark(other)
		r.statements(s.Else, exit, again)
		r.mark(end)
	case csyntax.For, csyntax.DoWhile:
		r.loop(s)
	case csyntax.Switch:
		r.switchStatement(s, again)
	case csyntax.Try:
		r.statements(s.Body, exit, again) // no callee throws here, so no handler runs
	case csyntax.Return:
		r.returnStatement(s)
	case csyntax.Break, csyntax.Continue:
		if s.Kind == csyntax.Continue {
			exit = again
		}
		if exit == nil {
			refuse("a break or a continue is outside any loop")
		}
		r.jump(exit, nil, true)
	case csyntax.Goto:
		r.jump(r.named(s.Text), nil, true)
	case csyntax.Label:
		r.mark(r.named(s.Text))
	}
}

func (r *routine) loop(s *csyntax.Stmt) {
	top, again, exit := newLabel(), newLabel(), newLabel()
	if s.Init != nil {
		r.statement(s.Init, nil, nil)
	}
	r.mark(top)
	if s.Kind == csyntax.For && s.X != nil {
		r.jump(exit, s.X, false)
	}
	r.statements(s.Body, exit, again)
	r.mark(again)
	r.evaluate(s.Step)
	if s.Kind == csyntax.For {
		r.jump(top, nil, true)
	} else {
		r.jump(top, s.X, true)
	}
	r.mark(exit)
}

func (r *routine) switchStatement(s *csyntax.Stmt, again *int) {
	x := r.value(s.X)
	if !x.t.IsInteger() {
		refuse("a switch is on %s", x.t)
	}
	x = r.convert(x, promote(x.t))
	exit, arms := newLabel(), map[uint64]*int{}
	otherwise := exit
	r.emit(func() {
		r.next = *cmp.Or(arms[x.eval().Bits], otherwise)
	})
	for _, c := range s.Cases {
		arm := newLabel()
		r.mark(arm)
		if c.Default {
			otherwise = arm
		}
		for _, v := range c.Values {
			n := r.convert(r.value(v), x.t).eval().Bits
			if arms[n] != nil {
				refuse("a switch has case %s twice", v)
			}
			arms[n] = arm
		}
		r.statements(c.Body, exit, again)
	}
	r.mark(exit)
}

func (r *routine) returnStatement(s *csyntax.Stmt) {
	t, results := r.syntax.Result, func() []operand { return nil }
	switch {
	case s.X != nil && r.syntax.ResultRoom != nil && r.fillsRoom(s.X):
		room := r.variable(r.syntax.ResultRoom)
		x := r.call(s.X, &room)
		r.emit(func() { x.eval() })
	case s.X == nil, r.syntax.ResultRoom != nil:
	case t.Kind == ctype.Void:
		r.evaluate(s.X)
	case heldByAddress(t):
		x := r.convert(r.value(s.X), t)
		members := membersOf(t, r.graph.Results)
		results = func() (values []operand) {
			address := x.eval().Bits
			for _, f := range members {
				values = append(values, operand{Value: r.w.LoadValue(address+uint64(f.Offset), f.Type.Size), size: f.Type.Size})
			}
			return values
		}
	default:
		x := r.value(s.X)
		if t.Kind == ctype.Bool && r.graph.Prototype.Declared != nil {
			x = r.expectBool(x)
		}
		x = r.convert(x, t)
		results = func() []operand { return []operand{{Value: x.eval(), size: t.Size}} }
	}
	r.emit(func() { r.observe(event{kind: returned, values: results()}) })
}
