package dotnet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"rea/internal/cfg/structure"
	"rea/internal/lang/bytecode"
)

// A span is the body or one handler of a try.
type span struct {
	start, end int
	region     int
	guard      *bytecode.Block
	isBody     bool
	exit       *bytecode.Block // where endfinally leads
	filtered   *bytecode.Block // where endfilter leads, if the filter accepts
}

func (s *span) holds(offset int) bool { return s.start <= offset && offset < s.end }

// maxRegions bounds a method's exception table, which each edge is looked up in.
const maxRegions = 1000

var errRegions = errors.New("its exception regions do not nest, or control jumps into one")

// buildBlocks divides the code into blocks and links them, with a Guard for each try.
func (l *lifter) buildBlocks(b *Body, code []Instruction) error {
	if len(code) > bytecode.MaxInstructions || len(b.Regions) > maxRegions {
		return bytecode.ErrTooLarge
	}
	entry := &bytecode.Block{}
	l.Blocks = []*bytecode.Block{entry}
	starts := b.leaders(code)
	var blocks []*bytecode.Block
	for i, first := 0, 0; i < len(code); i++ {
		if _, ends := slices.BinarySearch(starts, code[i].End); ends || i == len(code)-1 {
			block := &bytecode.Block{At: l.address(code[first].Offset)}
			l.blockAt[code[first].Offset], l.code[block] = block, code[first:i+1]
			blocks = append(blocks, block)
			first = i + 1
		}
	}
	l.addGuards(b.Regions)
	l.Add(blocks...)
	entry.Succs = []*bytecode.Block{l.enter(-1, 0)}
	for _, block := range blocks {
		l.linkBlock(block, &l.code[block][len(l.code[block])-1])
	}
	return l.checkEdges()
}

func (l *lifter) addGuards(regions []Region) {
	type protected struct{ start, end int }
	guards := map[protected]*bytecode.Block{}
	var added []*bytecode.Block
	landings := map[*bytecode.Block]int{}
	landing := func(s *span, offset int, caught *bytecode.Var) *bytecode.Block {
		block := &bytecode.Block{At: l.address(offset), Region: s.region}
		landings[block], l.caught[block] = offset, caught
		added = append(added, block)
		return block
	}
	for _, r := range regions {
		key := protected{r.TryOffset, r.TryOffset + r.TryLength}
		if guards[key] == nil {
			guards[key] = &bytecode.Block{At: l.address(key.start), Kind: structure.Guard, Succs: make([]*bytecode.Block, 1)}
			body := &span{start: key.start, end: key.end, region: l.NewRegion(), guard: guards[key], isBody: true}
			l.spans, added = append(l.spans, body), append(added, guards[key])
		}
		s := &span{start: r.HandlerOffset, end: r.HandlerOffset + r.HandlerLength, region: l.NewRegion(), guard: guards[key]}
		clause, caught := bytecode.Clause{Kind: bytecode.Finally}, (*bytecode.Var)(nil)
		switch r.Kind {
		case "catch":
			caught = &bytecode.Var{Type: l.typeOf(r.Class), Temp: true}
			clause = bytecode.Clause{Kind: bytecode.Catch, Types: []*bytecode.Type{caught.Type}}
		case "filter":
			caught = &bytecode.Var{Type: l.primitive(elementObject), Temp: true}
			clause = bytecode.Clause{Kind: bytecode.Filter, Types: []*bytecode.Type{caught.Type}}
			s.start, s.filtered = r.FilterOffset, landing(s, r.HandlerOffset, caught)
		case "fault":
			clause.Kind = bytecode.Fault
		}
		first, word := landing(s, s.start, caught), "endfinally"
		if caught != nil {
			first.Code = []*bytecode.Expr{bytecode.Set(bytecode.Use(caught), bytecode.Make(bytecode.Caught, caught.Type))}
			word = "decline"
		}
		s.exit = &bytecode.Block{At: l.address(s.end), Kind: structure.Exit, Test: keyword(word), Region: s.region}
		s.guard.Succs, s.guard.Clauses = append(s.guard.Succs, first), append(s.guard.Clauses, clause)
		l.spans, added = append(l.spans, s), append(added, s.exit)
	}
	// From here on the spans are from the innermost out. A try that fills a handler is inside it.
	slices.SortStableFunc(l.spans, func(a, b *span) int {
		if a.end-a.start == b.end-b.start && a.isBody != b.isBody {
			return map[bool]int{true: -1, false: 1}[a.isBody]
		}
		return cmp.Compare(a.end-a.start, b.end-b.start)
	})
	for i, s := range l.spans {
		if s.isBody {
			s.guard.Region = spanAt(l.spans[i+1:], s.start).region
			s.guard.Succs[0] = l.enterAmong(l.spans[:i], -1, s.start)
		}
	}
	for block, offset := range landings {
		block.Succs = []*bytecode.Block{l.enter(-1, offset)}
	}
	l.Add(added...)
}

// spanAt returns the innermost span that holds offset, or an empty one.
func spanAt(spans []*span, offset int) *span {
	for _, s := range spans {
		if s.holds(offset) {
			return s
		}
	}
	return &span{}
}

// enter returns where a jump leads: to the outermost try that starts there and does not hold the jump.
func (l *lifter) enter(from, to int) *bytecode.Block { return l.enterAmong(l.spans, from, to) }

func (l *lifter) enterAmong(spans []*span, from, to int) *bytecode.Block {
	for _, s := range slices.Backward(spans) {
		if s.isBody && s.start == to && !s.holds(from) {
			return s.guard
		}
	}
	if l.blockAt[to] == nil {
		// Dead code may run off the end, so only reaching this block is an error.
		l.blockAt[to] = &bytecode.Block{At: l.address(to), Kind: structure.Exit}
	}
	return l.blockAt[to]
}

func (l *lifter) linkBlock(block *bytecode.Block, last *Instruction) {
	s := spanAt(l.spans, last.Offset)
	block.Region = s.region
	for _, target := range last.Targets {
		block.Succs = append(block.Succs, l.enter(last.Offset, target))
	}
	if last.fallsThrough() {
		block.Succs = append(block.Succs, l.enter(last.Offset, last.End))
	}
	switch {
	case last.stem == "endfinally" && s.exit != nil:
		block.Succs = []*bytecode.Block{s.exit}
	case last.stem == "endfilter" && s.filtered != nil:
		block.Kind, block.Succs = structure.Branch, []*bytecode.Block{s.filtered, s.exit}
	case last.stem == "switch":
		block.Kind = structure.Multi
		for i := range last.Targets {
			block.Cases = append(block.Cases, int64(i))
		}
	case len(block.Succs) == 0:
		block.Kind = structure.Exit
	case len(block.Succs) == 2:
		block.Kind = structure.Branch
	}
}

// checkEdges makes sure of what the structurer relies on: that only a Guard leads into a region.
func (l *lifter) checkEdges() error {
	outer := map[int]int{}
	for _, s := range l.spans {
		outer[s.region] = s.guard.Region
	}
	for _, b := range l.Link() {
		if b.Kind == structure.Exit && b.Test == nil && l.code[b] == nil {
			return fmt.Errorf("control reaches IL_%04x, where no instruction starts", int(b.At-l.start))
		}
		for _, next := range b.Succs {
			if b.Kind == structure.Guard {
				if next.Region == 0 || outer[next.Region] != b.Region {
					return errRegions
				}
				continue
			}
			region := b.Region
			for steps := len(l.spans); region != next.Region && steps > 0; steps-- {
				region = outer[region]
			}
			if region != next.Region {
				return errRegions
			}
		}
	}
	return nil
}

// liftBlocks lifts each block with the stack that its predecessors leave.
func (l *lifter) liftBlocks() error {
	left := map[*bytecode.Block][]*bytecode.Expr{}
	joins := map[*bytecode.Block][]*bytecode.Var{}
	order := l.Link()
	for _, b := range order {
		l.block, l.stack = b, nil
		if caught := l.caught[b]; caught != nil {
			l.stack = append(l.stack, bytecode.Use(caught))
		} else if len(b.Preds()) > 0 {
			joins[b] = l.join(b.Preds(), left)
		}
		for i := range l.code[b] {
			l.lift(&l.code[b][i])
			if l.err != nil {
				return fmt.Errorf("at IL_%04x, %w", l.code[b][i].Offset, l.err)
			}
		}
		left[b] = l.stack
	}
	var added []*bytecode.Block
	for _, b := range order {
		for edge, next := range b.Succs {
			if l.caught[next] == nil && len(left[b]) != len(joins[next]) {
				return fmt.Errorf("the stack's height differs between the paths to IL_%04x", int(next.At-l.start))
			}
			var moves []*bytecode.Expr
			for slot, v := range joins[next] {
				if v != nil {
					moves = append(moves, bytecode.Set(bytecode.Use(v), left[b][slot].Clone()))
				}
			}
			if b.Kind == structure.Jump {
				b.Code = append(b.Code, moves...)
			} else if moves != nil {
				b.Succs[edge] = &bytecode.Block{At: b.At, Code: moves, Succs: []*bytecode.Block{next}, Region: b.Region}
				added = append(added, b.Succs[edge])
			}
		}
	}
	l.Add(added...)
	return nil
}

// join sets the stack for a block, and returns a variable for each slot on which its predecessors may differ.
func (l *lifter) join(preds []*bytecode.Block, left map[*bytecode.Block][]*bytecode.Expr) []*bytecode.Var {
	for _, p := range preds {
		if stack, lifted := left[p]; lifted {
			l.stack = slices.Clone(stack)
			break
		}
	}
	merged := make([]*bytecode.Var, len(l.stack))
	for slot, value := range l.stack {
		differs := func(p *bytecode.Block) bool { return slot >= len(left[p]) || left[p][slot] != value }
		if slices.ContainsFunc(preds, differs) {
			merged[slot] = &bytecode.Var{Type: l.slotType(preds, left, slot), Temp: true}
			l.stack[slot] = bytecode.Use(merged[slot])
		}
	}
	return merged
}

// slotType returns the type of a stack slot where paths meet, if it is one that decides what the next
// instructions mean. Others wait for all the values. Any path may tell it: in c ? null : p, one has only a zero.
func (l *lifter) slotType(preds []*bytecode.Block, left map[*bytecode.Block][]*bytecode.Expr, slot int) *bytecode.Type {
	for _, p := range preds {
		if slot >= len(left[p]) {
			continue
		}
		if t := l.TypeOf(left[p][slot]); t.Class() >= bytecode.Long && t.Class() != bytecode.Object {
			return t
		}
	}
	return nil
}
