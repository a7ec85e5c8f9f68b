package decomp

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"rea/internal/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/ctype"
	"rea/internal/native/ir"
	"rea/internal/native/libsig"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
)

// object returns a pointer to the thing that a symbolic address lies in, and the offset into it.
func (g *generator) object(v *ssa.Value) (*csyntax.Expr, int64) {
	bytePointer := g.pointerTo(ctype.CharType)
	switch v.Op {
	case ssa.Local:
		return g.frameObject(v.Int())
	case ssa.Import:
		return g.importedObject(&g.image.Imports[v.Imm], v), 0
	case ssa.ThreadLocal:
		return g.threadLocal(v), 0
	case ssa.Register:
		switch ir.Reg(v.Imm) {
		case ir.NoReg:
			return g.helperName("return_address", bytePointer), 0
		case g.f.Spec.ThreadPointer:
			return g.helperName("thread_pointer", bytePointer), 0
		case g.f.Prototype.Convention.Goroutine:
			return g.helperName("goroutine", g.anyPointer(v)), 0
		}
		return g.helperName("segment_base", bytePointer), 0
	case ssa.VaArea:
		return g.helper([...]string{"va_stack", "va_registers", "va_float_registers"}[v.Imm], bytePointer, g.vaList()), 0
	case ir.Addr:
		return g.imageObject(v)
	}
	return cast(bytePointer, integerLiteral(0)), 0
}

func (g *generator) anyPointer(v *ssa.Value) *ctype.Type {
	if t := g.types.Of(v); t.Kind == ctype.Pointer {
		return t
	}
	return g.pointerTo(ctype.VoidType)
}

func (g *generator) imageObject(v *ssa.Value) (*csyntax.Expr, int64) {
	if fn := g.program.FunctionAt(v.Imm); fn != nil {
		return symbolExpr(g.functionSymbol(proto.Destination(fn))), 0
	}
	if text, ok := g.texts[v]; ok {
		return &csyntax.Expr{Kind: csyntax.String, Text: text, Value: v.Imm, Type: ctype.ArrayOf(ctype.CharType, len(text)+1)}, 0
	}
	// The address of a label, as a computed goto uses it, is only a number to switch on.
	if s := g.image.SectionAt(v.Imm); s != nil && s.Code && g.program.FunctionContaining(v.Imm) == g.f.Source {
		return cast(g.pointerTo(ctype.CharType), literal(v.Imm, false, true)), 0
	}
	if r := g.image.RelocationAt(v.Imm); r != nil && r.Kind == image.Copy && r.Import >= 0 {
		return g.importedObject(&g.image.Imports[r.Import], v), 0
	}
	start, name, declared := g.global(v.Imm)
	key := symbolKey{csyntax.Data, start, ""}
	if g.symbols[key] == nil {
		t := declared
		if t == nil {
			t = g.objectType(v)
		}
		g.addSymbol(key, &csyntax.Symbol{Kind: csyntax.Data, Name: name, Address: start, Type: t})
	}
	return g.addressOf(symbolExpr(g.symbols[key])), int64(v.Imm - start)
}

func symbolExpr(s *csyntax.Symbol) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Reference, Symbol: s, Type: s.Type}
}

// global returns the object that holds an address: its start, its name, and its type if one is declared.
func (g *generator) global(address uint64) (uint64, string, *ctype.Type) {
	if name, t := g.declaredGlobal(address); name != "" {
		return address, name, t
	}
	symbols := g.image.Symbols
	i := sort.Search(len(symbols), func(i int) bool { return symbols[i].Address > address }) - 1
	if i >= 0 && symbols[i].Kind == image.Object && address-symbols[i].Address < symbols[i].Size {
		start := symbols[i].Address
		if name, t := g.declaredGlobal(start); t != nil {
			return start, name, t
		} else if name != "" {
			return address, fmt.Sprintf("%s_%x", name, address-start), nil
		}
	}
	return address, fmt.Sprintf("g_%x", address), nil
}

// objectType returns the type of the global at v, as this function uses it.
func (g *generator) objectType(v *ssa.Value) *ctype.Type {
	switch item, several := g.types.Object(v); {
	case item == nil:
		return ctype.ArrayOf(ctype.CharType, 0)
	case several && item.Size != 10:
		return ctype.ArrayOf(item, 0)
	default:
		return item
	}
}

func (g *generator) importedObject(imported *image.Import, v *ssa.Value) *csyntax.Expr {
	if imported.Kind == image.Function || libsig.Lookup(imported.Name, g.model) != nil {
		return symbolExpr(g.importSymbol(imported))
	}
	key := symbolKey{csyntax.Data, 0, imported.Name}
	if g.symbols[key] == nil {
		g.addSymbol(key, &csyntax.Symbol{Kind: csyntax.Data, Name: ImportName(imported.Name), Import: imported, Type: g.objectType(v)})
	}
	return g.addressOf(symbolExpr(g.symbols[key]))
}

func (g *generator) threadLocal(v *ssa.Value) *csyntax.Expr {
	key := symbolKey{csyntax.ThreadLocal, v.Imm, ""}
	if g.symbols[key] == nil {
		name := fmt.Sprintf("tls_%x", v.Imm)
		if i := slices.IndexFunc(g.image.Symbols, func(s image.Symbol) bool { return s.Kind == image.ThreadLocal && s.Address == v.Imm }); i >= 0 {
			name = ImportName(g.image.Symbols[i].Name)
		}
		g.addSymbol(key, &csyntax.Symbol{Kind: csyntax.ThreadLocal, Name: name, Address: v.Imm, Type: g.objectType(v)})
	}
	return g.addressOf(symbolExpr(g.symbols[key]))
}

// maxLiteral bounds a string that is written in place.
const maxLiteral = 2048

// findTexts decides which addresses are written as string literals. A literal
// is a copy, so the text must be all that the code can reach through it.
func (g *generator) findTexts() {
	g.texts = map[*ssa.Value]string{}
	type usage struct{ asText, walked, measured bool }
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
	if section == nil || !section.Constant && !section.Code || g.program.FunctionContaining(address) != nil {
		return "", false
	}
	if name, _ := g.declaredGlobal(address); name != "" && !surely && !g.f.Source.Go {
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
