package proto

import (
	"slices"

	"rea/internal/native/ir"
)

// inheritClobbers adds what callees overwrite. Compilers rely on the exact set
// when they can see the callee.
func (t *solver) inheritClobbers(s *summary, touch func(*summary)) {
	writes, stackParams := s.writes, len(s.stack)+s.goResults.size()
	for i := range s.calls {
		switch c := &s.calls[i]; {
		case c.callee == nil:
			writes = writes.Union(c.declared.proto.Clobbers)
			if c.tail {
				s.inheritStack(stackParamsOf(c.declared.proto))
			}
		case !c.callee.fn.NoReturn():
			writes = writes.Union(c.callee.writes)
			if c.tail && s.fn.Go() {
				s.inheritGoStack(c.callee)
			} else if c.tail {
				s.inheritStack(c.callee.stack)
			}
		}
	}
	writes = writes.Intersect(s.conv.volatile).Minus(s.restores).Union(s.broken)
	if isWriteBarrier(s.fn) {
		writes = t.asWriteBarrier(s, writes)
	}
	if t.platform.IsProfiler(s.fn.Symbol()) {
		writes, s.ignored = ir.RegSet{}, everyRegister
	}
	s.clobbers = t.regs.maskOf(writes)
	if writes != s.writes || len(s.stack)+s.goResults.size() > stackParams {
		s.writes = writes
		s.touchCallers(touch)
	}
}

// stackParamsOf returns the stack parameters of a declared function, with each record as the words that it takes.
func stackParamsOf(p *Prototype) (rows []paramRow) {
	word := p.Convention.Word()
	for _, param := range p.Params {
		switch {
		case !param.IsStack():
		case param.Whole == nil:
			row := onStack(param.Offset(), param.Size)
			row.float = param.Float
			rows = append(rows, row)
		default:
			for at := param.Offset() / word * word; at < param.StackEnd(); at += word {
				rows = append(rows, onStack(at, word))
			}
		}
	}
	return rows
}

// inheritStack takes over the stack parameters of a function that s jumps to.
func (s *summary) inheritStack(params []paramRow) {
	for _, p := range params {
		at := slices.IndexFunc(s.stack, func(own paramRow) bool { return own.end() > p.offset })
		if at < 0 {
			s.stack = append(s.stack, p)
		} else if s.stack[at].offset == p.offset {
			s.stack[at].unused = s.stack[at].unused && p.unused
		}
	}
}
