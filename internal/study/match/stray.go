package match

import (
	"bytes"
	"context"
	"fmt"

	"rea/internal/analysis"
)

// codePieces spells the bytes between functions as instructions where they decode, without the padding.
func (s *survey) codePieces(ctx context.Context, gap analysis.Range, inPlace bool) []piece {
	var rows []row
	data, _ := s.program.Read(ctx, gap.Start, int(gap.End-gap.Start))
	data = data[:min(len(data), (len(bytes.TrimRight(data, "\x00"))+15)&^15)]
	for offset := 0; offset < len(data) && ctx.Err() == nil; {
		at := gap.Start + analysis.Address(offset)
		text, size := s.strayAt(ctx, at, data[offset:], inPlace)
		if text != "" {
			rows = append(rows, row{at, text})
		}
		offset += size
	}
	if rows == nil {
		return nil
	}
	key := rowsKey(rows)
	return []piece{{at: rows[0].at, rows: rows, key: key, content: fmt.Sprint(key)}}
}

// strayAt spells what rest starts with, and gives its size. Padding has no text.
func (s *survey) strayAt(ctx context.Context, at analysis.Address, rest []byte, inPlace bool) (text string, size int) {
	if to, ok := s.relocated[at]; ok {
		return pointerMark + s.pointee(ctx, pointer{to: to}), s.word()
	}
	first := rest[:min(len(rest), s.program.Header().CodeAlignment)]
	if len(bytes.Trim(first, "\x00")) == 0 {
		return "", len(first)
	}
	in, decoded := s.instructionAt(ctx, at)
	size = int(in.End - in.Start)
	if !decoded || size > len(rest) || s.runsIntoPointer(in.Range) {
		return fmt.Sprintf(".byte % x", first), len(first)
	}
	if in.Padding || in.Flow == "trap" || s.jumpsOverPadding(ctx, in, at+analysis.Address(len(rest))) {
		return "", size
	}
	if !inPlace {
		return in.Text, size
	}
	listed, _ := s.program.Instructions(ctx, analysis.At(at))
	if len(listed) == 0 {
		return in.Text, size
	}
	return listed[0].Text, size
}

func (s *survey) instructionAt(ctx context.Context, at analysis.Address) (analysis.NormalInstruction, bool) {
	code, err := s.program.NormalInstructions(ctx, analysis.At(at))
	if err != nil || len(code[0]) == 0 {
		return analysis.NormalInstruction{}, false
	}
	return code[0][0], true
}

// runsIntoPointer reports whether a relocated word starts inside an instruction.
func (s *survey) runsIntoPointer(instruction analysis.Range) bool {
	for at := instruction.Start + 1; at < instruction.End; at++ {
		if _, ok := s.relocated[at]; ok {
			return true
		}
	}
	return false
}

// jumpsOverPadding recognises the jump that an assembler puts before a long run of no-ops, which goes on to end.
func (s *survey) jumpsOverPadding(ctx context.Context, in analysis.NormalInstruction, end analysis.Address) bool {
	if in.Flow != "jump" || in.Target != end || in.End == end {
		return false
	}
	next, _ := s.instructionAt(ctx, in.End)
	return next.Padding
}
