package bytecode

import (
	"context"
	"slices"
)

// A fact is something that a pass makes true of a method. verify.go has the check for each.
type fact uint16

const (
	linked       fact = 1 << iota // Blocks has exactly the reachable blocks, with their predecessors
	counted                       // no variable is set or read more often than its counts say
	registerless                  // each variable stands for one thing; none is a register
	guarded                       // every handler belongs to a Guard; no flat table is left
	typed                         // every constant has a type
	nested                        // the code is in the body's statements, and the blocks are spent
	named                         // every variable has a name
)

// A pass is one step from lifted code towards source.
type pass struct {
	name string
	run  func(context.Context, *Method) error
	// when leaves the pass out for methods that it has nothing to do in. What it gives is true of those already.
	when func(*Method) bool
	// needs must hold before it. Afterwards gives holds too, and spoils no longer does.
	needs, gives, spoils fact
	// repeat stands for run: passes that go round until none of them changes anything.
	repeat []pass
}

// maxRounds bounds passes that repeat. Each round undoes one level of nested conditional expressions.
const maxRounds = 40

var (
	linkPass  = pass{name: "link", run: plain((*Method).relink), gives: linked}
	countPass = pass{name: "count", run: plain((*Method).count), gives: counted}
)

// buildPasses lead from blocks of small assignments to typed, nested statements.
var buildPasses = []pass{
	// A register machine uses one register for many things. Its constants go first, so that they join none of them.
	{name: "propagateConstants", run: failing((*Method).propagateConstants), when: hasRegisters},
	{name: "splitRegisters", run: plain((*Method).splitRegisters), when: hasRegisters, gives: registerless},
	{name: "coalesce", run: plain((*Method).coalesce), when: hasRegisters, needs: registerless},

	// Tries are made before any blocks are joined, while a block can throw only at its start.
	{name: "shareLandings", run: plain((*Method).shareLandings), when: hasHandlers, needs: registerless},
	{name: "nestHandlers", run: failing((*Method).nestHandlers), when: hasHandlers, gives: guarded},

	{name: "joinRuns", run: plain((*Method).joinRuns), needs: guarded},
	{name: "repeatReturns", run: plain((*Method).repeatReturns), needs: guarded},
	{name: "joinRuns", run: plain((*Method).joinRuns), needs: guarded},

	// Folding an expression can empty a block, and joining blocks can bring a value next to its use.
	{name: "fold", needs: registerless | guarded, repeat: []pass{
		linkPass,
		countPass,
		{name: "propagateCopies", run: plain((*Method).propagateCopies), needs: linked | counted},
		{name: "inline", run: plain((*Method).inline), needs: linked | counted},
		{name: "rewrite", run: plain((*Method).rewrite), needs: linked},
		// A switch is looked for once its tests are whole, and before they become && and ||.
		{name: "joinRuns", run: plain((*Method).joinRuns), when: inFirstRound, spoils: linked},
		{name: "joinSwitches", run: plain((*Method).joinSwitches), when: inFirstRound, spoils: linked | counted},
		{name: "joinConditions", run: plain((*Method).joinConditions), spoils: linked | counted},
	}},

	linkPass,
	{name: "inferTypes", run: plain((*Method).inferTypes), needs: linked | registerless},
	{name: "coerce", run: plain((*Method).coerceAll), needs: linked, gives: typed},
	// The structurer may repeat a block, and with it the uses of a variable.
	{name: "nest", run: nest, needs: linked | guarded | typed, gives: nested, spoils: linked | counted},
}

// sugarPasses restore statements. Those that only one language has come from its dialect.
func sugarPasses(d Dialect) []pass {
	return slices.Concat(beforeDialect, d.sugar(), afterDialect)
}

var (
	beforeDialect = []pass{
		{name: "returnInstead", run: plain((*Method).returnInstead), needs: nested, spoils: counted},
		countPass,
		{name: "tidy", run: plain((*Method).tidy), needs: nested | typed | counted, spoils: counted},
	}
	afterDialect = []pass{
		// It is last because other passes look for the return that it drops.
		{name: "dropLastReturn", run: plain((*Method).dropLastReturn), needs: nested},
	}
)

// printPasses settle what only the text needs.
var printPasses = []pass{
	{name: "declare", run: plain((*Method).declare), needs: nested | typed, gives: named},
}

func hasRegisters(m *Method) bool { return m.Registers > 0 }

func hasHandlers(m *Method) bool {
	return slices.ContainsFunc(m.Blocks, func(b *Block) bool { return len(b.Handlers) > 0 })
}

func inFirstRound(m *Method) bool { return m.round == 0 }

func plain(run func(*Method)) func(context.Context, *Method) error {
	return func(_ context.Context, m *Method) error {
		run(m)
		return nil
	}
}

func failing(run func(*Method) error) func(context.Context, *Method) error {
	return func(_ context.Context, m *Method) error { return run(m) }
}

func (m *Method) run(ctx context.Context, passes []pass) error {
	report := reporterOf(ctx)
	for i := range passes {
		p := &passes[i]
		if report != nil {
			report(m.verifyNeeds(p))
		}
		if err := m.runPass(ctx, p); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		m.holds = m.holds&^p.spoils | p.gives
		if report != nil {
			report(m.verify(p))
		}
	}
	return nil
}

func (m *Method) runPass(ctx context.Context, p *pass) error {
	if p.when != nil && !p.when(m) {
		return nil
	}
	if p.repeat == nil {
		return p.run(ctx, m)
	}
	for m.round = 0; m.round < maxRounds; m.round++ {
		m.changed = false
		if err := m.run(ctx, p.repeat); err != nil {
			return err
		}
		// The first round has passes that the others lack, so it proves nothing about them.
		if m.round > 0 && !m.changed {
			break
		}
	}
	return nil
}
