package decomp

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// wideText returns a literal for UTF-16 or UTF-32 text that is only passed to functions, or nil.
func (g *generator) wideText(v *ssa.Value) *csyntax.Expr {
	if !g.onlyPassed[v] || !proto.IsFixed(g.image, v.Imm) {
		return nil
	}
	s, ok := g.program.StringAt(v.Imm)
	if !ok || !s.Terminated || s.Size > maxLiteral || len(s.Value) < 3 || strings.ContainsFunc(s.Value, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\r' && r != '\t' }) {
		return nil
	}
	prefix, unit := "u", 2
	if s.Encoding == program.UTF32 {
		prefix, unit = "U", 4
	} else if s.Encoding != program.UTF16 {
		return nil
	}
	return &csyntax.Expr{Kind: csyntax.String, Op: prefix, Text: s.Value, Value: v.Imm, Type: ctype.ArrayOf(ctype.Integer(unit, false), s.Size/unit+1)}
}

// maxLiteral bounds a string that is written in place.
const maxLiteral = 2048

// findTexts decides which addresses are written as string literals. A literal
// is a copy, so the text must be all that the code can reach through it.
func (g *generator) findTexts() {
	g.texts, g.onlyPassed = map[*ssa.Value]string{}, map[*ssa.Value]bool{}
	type usage struct {
		asText, walked, measured bool
		passed                   int32
	}
	uses := map[*ssa.Value]*usage{}
	var order []*ssa.Value
	note := func(a *ssa.Value) *usage {
		if uses[a] == nil {
			uses[a], order = &usage{}, append(order, a)
		}
		return uses[a]
	}
	for _, b := range g.f.Blocks {
		for _, v := range b.Control {
			if v.Op == ir.Addr {
				note(v)
			}
		}
	}
	texts := map[*ssa.Value]bool{} // values passed as strings
	g.f.Each(func(v *ssa.Value) {
		for i := 1; v.Op == ir.Call && i < len(v.Args); i++ {
			p := v.Call.Params[i-1]
			if p.Type != nil && p.Type.Kind == ctype.Pointer && p.Type.Elem.Kind == ctype.Char || p.Pointee == proto.Text {
				texts[v.Args[i]] = true
			}
		}
	})
	g.f.Each(func(v *ssa.Value) {
		for i, a := range v.Args {
			if a.Op != ir.Addr {
				continue
			}
			switch u := note(a); {
			case v.Op == ir.Call && i > 0:
				t := v.Call.Params[i-1].Type
				u.passed++
				u.asText = u.asText || v.Call.Params[i-1].Pointee == proto.Text && g.isPrintable(a.Imm) || t != nil && t.Kind == ctype.Pointer && t.Elem.Kind == ctype.Char
			case v.Op.IsCompare(), v.Op == ir.Sub, v.Op == ir.Load && v.Size > 1, v.Op == ssa.MoveBytes:
				u.measured = true
			case (v.Op == ssa.Phi || v.Op == ir.Select) && texts[v] && g.isPrintable(a.Imm) && !slices.ContainsFunc(v.Args, (*ssa.Value).IsStep):
				u.asText = true
			case v.Op == ir.Add, v.Op == ssa.Phi && slices.ContainsFunc(v.Args, (*ssa.Value).IsStep):
				u.walked = true
			}
		}
	})
	for _, v := range order {
		g.onlyPassed[v] = uses[v].passed == v.Uses && !uses[v].asText
		text, ok := g.textAt(v.Imm, uses[v].asText && !uses[v].walked, uses[v].walked)
		// An end pointer must stay in the same object as its start.
		if ok && !slices.ContainsFunc(order, func(w *ssa.Value) bool {
			return uses[w].measured && w.Imm+1 >= v.Imm && w.Imm <= v.Imm+uint64(len(text))+1
		}) {
			g.texts[v] = text
		}
	}
}

func (g *generator) isPrintable(address uint64) bool {
	text, ok := proto.FormatAt(g.image, address)
	return ok && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && !unicode.IsSpace(r) })
}

func (g *generator) textAt(address uint64, surely, walked bool) (string, bool) {
	section := g.image.SectionAt(address)
	if section == nil || !section.Constant && !section.Code || g.program.FunctionContaining(address).Exists() {
		return "", false
	}
	if name, _ := g.declaredGlobal(address); name != "" && !surely && !g.f.Source.Go() {
		return "", false
	}
	if s, ok := g.program.StringAt(address); ok && !s.Terminated && s.Size == len(s.Value) && s.Size <= maxLiteral && !walked {
		return s.Value, true
	}
	data := g.image.Bytes(address)
	data = data[:min(uint64(len(data)), section.End-address)]
	end := bytes.IndexByte(data[:min(len(data), maxLiteral)], 0)
	if end < 0 || !utf8.Valid(data[:end]) && !surely {
		return "", false
	}
	text := string(data[:end])
	if surely {
		return text, true
	}
	for _, r := range text {
		if !unicode.IsPrint(r) && !unicode.IsSpace(r) && r != 0x1b {
			return "", false
		}
	}
	// What follows must be another object: else this is a table that starts like text.
	next := min(g.program.NextReferenced(address+uint64(end))-address, uint64(len(data)))
	rest := bytes.TrimLeft(data[min(uint64(end), next):next], "\x00")
	alone := len(rest) == 0 && next-uint64(end) <= 32
	if walked {
		return text, alone && end >= 8
	}
	afterText := address > section.Start && len(g.image.Bytes(address-1)) > 0 && g.image.Bytes(address - 1)[0] >= ' '
	return text, end >= 4 && (alone || end >= 8 || len(rest) > 1 && rest[0] >= ' ' && rest[1] >= ' ') ||
		alone && (end > 0 && next-uint64(end) <= 3 || end == 0 && afterText && next == 1) && len(g.image.RelocationsIn(address, address+1)) == 0
}
