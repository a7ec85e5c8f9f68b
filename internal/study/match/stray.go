package match

import (
	"bytes"
	"context"
	"fmt"
	"strings"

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
	unit := 4
	if strings.HasPrefix(s.program.Header().Architecture, "x86") {
		unit = 1
	}
	first := rest[:min(len(rest), unit)]
	if len(bytes.Trim(first, "\x00")) == 0 {
		return "", len(first)
	}
	decoded, _ := s.program.Instructions(ctx, analysis.At(at))
	if len(decoded) == 0 || len(decoded[0].Bytes) > len(rest) || s.runsIntoPointer(decoded[0]) {
		return fmt.Sprintf(".byte % x", first), len(first)
	}
	in := decoded[0]
	if isPadding(in.Text) || in.Flow == "trap" || s.jumpsOverPadding(ctx, in, len(rest)) {
		return "", len(in.Bytes)
	}
	if inPlace {
		return in.Text, len(in.Bytes)
	}
	return withoutPossibleAddress(in), len(in.Bytes)
}

// runsIntoPointer reports whether a relocated word starts inside an instruction.
func (s *survey) runsIntoPointer(in analysis.Instruction) bool {
	for i := 1; i < len(in.Bytes); i++ {
		if _, ok := s.relocated[in.Address+analysis.Address(i)]; ok {
			return true
		}
	}
	return false
}

// jumpsOverPadding recognises the jump that an assembler puts before a long run of no-ops, which has room bytes with it.
func (s *survey) jumpsOverPadding(ctx context.Context, in analysis.Instruction, room int) bool {
	if in.Flow != "jump" || room == len(in.Bytes) {
		return false
	}
	next, _ := s.program.Instructions(ctx, analysis.At(in.Address+analysis.Address(len(in.Bytes))))
	end := in.Address + analysis.Address(room)
	name, _ := s.program.NameAt(ctx, end)
	return len(next) > 0 && isPadding(next[0].Text) && (strings.HasSuffix(in.Text, end.String()) || name != "" && strings.HasSuffix(in.Text, name))
}

// withoutPossibleAddress spells an instruction that no reference describes.
func withoutPossibleAddress(in analysis.Instruction) string {
	text := in.Text
	mnemonic, _, _ := strings.Cut(strings.ToLower(text), " ")
	if in.Flow == "call" || in.Flow == "jump" || in.Flow == "branch" || mnemonic == "adrp" || mnemonic == "adr" {
		return withoutLastOperand(text, mnemonic)
	}
	open, shut := strings.IndexByte(text, '['), strings.LastIndexByte(text, ']')
	if open < 0 || shut < open {
		return text
	}
	// What stands alone between brackets, and is longer than a register's name, is an address.
	if operand := text[open+1 : shut]; !strings.ContainsAny(operand, "+-*,") && len(operand) > len("r15d") {
		return text[:open+1] + placeholder + text[shut:]
	}
	return text
}
