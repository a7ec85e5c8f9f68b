package decomp

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// A string literal is a copy, so an address is written as one only if the text is all that the code can reach through it.

const (
	// maxLiteral bounds a string that is written in place.
	maxLiteral = 2048
	// The lengths from which printable bytes may be text, and from which they surely are.
	minLikelyText = 4
	minSureText   = 8
	// minWideText is the least length of UTF-16 or UTF-32 text. Shorter runs are common in tables of numbers.
	minWideText = 3
	// maxTextPadding is the most zero bytes that alignment leaves after a string.
	maxTextPadding = 32
	// maxShortTextPadding is the same for a short one. With more, it is the low bytes of an int.
	maxShortTextPadding = 3
)

// A usage says what a function does with an address in the image.
type usage struct {
	asText   bool  // it is passed where a string is expected
	walked   bool  // it is indexed, or a loop starts at it
	measured bool  // it is compared, subtracted or read in wide pieces, so it may be a table or the end of one
	stored   bool  // it is written to memory
	passed   int32 // how many of its uses are as arguments
	read     int32 // and how many of those are as a string that a known library function only reads
}

// usages holds those of a function's addresses.
type usages struct {
	order []*ssa.Value
	of    map[*ssa.Value]*usage
}

func (u *usages) note(address *ssa.Value) *usage {
	if u.of[address] == nil {
		u.of[address] = &usage{}
		u.order = append(u.order, address)
	}
	return u.of[address]
}

// findTexts decides which addresses are written as string literals.
func (g *generator) findTexts() {
	g.texts = map[*ssa.Value]string{}
	g.onlyPassed = map[*ssa.Value]bool{}
	uses := g.findUsages()
	for _, v := range uses.order {
		use := uses.of[v]
		g.onlyPassed[v] = use.passed == v.Uses && !use.asText
		text, ok := g.textAt(v.Imm, use)
		// An end pointer must stay in the same object as its start.
		measuresIt := func(other *ssa.Value) bool {
			return uses.of[other].measured && other.Imm+1 >= v.Imm && other.Imm <= v.Imm+uint64(len(text))+1
		}
		isBuffer := ok && use.stored && !g.f.Source.Go() && slices.ContainsFunc(uses.order, func(other *ssa.Value) bool {
			return uses.of[other].stored && (g.boundsText(v, other) || g.boundsText(other, v))
		})
		isToken := g.prototypes.IsCompared(v.Imm) && use.read < v.Uses
		if ok && !isToken && !isBuffer && !slices.ContainsFunc(uses.order, measuresIt) {
			g.texts[v] = text
		}
	}
}

// endsTable reports whether a call's ith argument seems to be the end of the few numbers that the one before points to,
// as in load(first, last). Any text there only happens to follow them.
func (g *generator) endsTable(call *ssa.Value, i int) bool {
	const longestTable = 16
	start, end := call.Args[i-1], call.Args[i]
	if i < 2 || start.Op != ir.Addr || end.Imm-start.Imm > longestTable || call.Call.Prototype.Declared != nil {
		return false
	}
	first, _ := g.image.Uint(start.Imm, 1)
	isText := first >= ' ' || unicode.IsSpace(rune(first))
	return end.Imm > start.Imm && first != 0 && !isText
}

// boundsText reports whether two addresses that are stored seem to be the start and the end of one text. One past its
// zero is more likely the next string, unless the text is blank and so only stands for a buffer: `base = " "; next = base + 2`.
func (g *generator) boundsText(start, end *ssa.Value) bool {
	if end.Imm <= start.Imm || end.Imm-start.Imm > maxLiteral {
		return false
	}
	data := g.image.Bytes(start.Imm)
	length := bytes.IndexByte(data[:min(len(data), maxLiteral)], 0)
	if length < 0 {
		return false
	}
	span := int(end.Imm - start.Imm)
	return span == length || span == length+1 && len(bytes.TrimSpace(data[:length])) == 0
}

// endOfText writes a call's ith argument as the end of the literal before it, if that is where it points, as in
// std::string(first, last). Its own literal would be in another object. It returns nil for any other argument.
func (g *generator) endOfText(call *ssa.Value, i int) *csyntax.Expr {
	start, end := call.Args[i], call.Args[i+1]
	text, isText := g.texts[start]
	takesString := isCharPointer(call.Call.Params[i].Type) && call.Call.Prototype.Origin() == decl.Library
	if i == 0 || !isText || text == "" || end.Op != ir.Addr || end.Imm != start.Imm+uint64(len(text)) || takesString {
		return nil
	}
	return binary("+", g.pointerTo(ctype.CharType), stringLiteral(text), integerLiteral(int64(len(text))))
}

func (g *generator) isText(v *ssa.Value) bool {
	_, ok := g.texts[v]
	return ok
}

func (g *generator) findUsages() *usages {
	uses := &usages{of: map[*ssa.Value]*usage{}}
	for _, b := range g.f.Blocks {
		for _, v := range b.Control {
			if v.Op == ir.Addr {
				uses.note(v)
			}
		}
	}
	passedAsText := g.stringArguments()
	g.f.Each(func(v *ssa.Value) {
		for i, a := range v.Args {
			if a.Op != ir.Addr {
				continue
			}
			switch use := uses.note(a); {
			case v.Op == ir.Call && i > 0:
				p := v.Call.Params[i-1]
				use.passed++
				use.measured = use.measured || g.endsTable(v, i)
				if isCharPointer(p.Type) && v.Call.Prototype.Origin() == decl.Library || v.Call.MatchesFormat {
					use.read++
				}
				use.asText = use.asText || isCharPointer(p.Type) || p.Pointee == proto.Text && g.isPrintable(a.Imm)
			case v.Op.IsCompare(), v.Op == ir.Sub, v.Op == ir.Load && v.Size > 1, v.Op == ssa.MoveBytes:
				use.measured = true
			case v.Op == ir.Store && i == 1:
				use.stored = true
			case v.Op == ir.Add, v.Op == ssa.Phi && stepsInLoop(v):
				use.walked = true
			case v.Op == ssa.Phi, v.Op == ir.Select:
				// puts(c ? "y" : "n")
				if passedAsText[v] && !stepsInLoop(v) && g.isPrintable(a.Imm) {
					use.asText = true
				}
			}
		}
	})
	return uses
}

// stringArguments returns the values that are passed where a string is expected.
func (g *generator) stringArguments() map[*ssa.Value]bool {
	found := map[*ssa.Value]bool{}
	g.f.Each(func(v *ssa.Value) {
		if v.Op != ir.Call {
			return
		}
		for i, a := range v.Args[1:] {
			if p := v.Call.Params[i]; isCharPointer(p.Type) || p.Pointee == proto.Text {
				found[a] = true
			}
		}
	})
	return found
}

func isCharPointer(t *ctype.Type) bool {
	return t != nil && t.Kind == ctype.Pointer && t.Elem.Kind == ctype.Char
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) && !unicode.IsSpace(r) }

func (g *generator) isPrintable(address uint64) bool {
	text, ok := proto.FormatAt(g.image, address)
	return ok && !strings.ContainsFunc(text, isUnprintable)
}

// textAt returns the string at an address, and whether it can be written as a literal.
func (g *generator) textAt(address uint64, use *usage) (string, bool) {
	section := g.image.SectionAt(address)
	isConstant := section != nil && (section.Constant || section.Code)
	_, copied := g.image.CopyHolding(address)
	if !isConstant || copied || g.program.FunctionContaining(address).Exists() {
		return "", false
	}
	isSure := use.asText && !use.walked
	// An object with a name keeps it. Go has one name for all its strings.
	if name, _ := g.declaredGlobal(address); name != "" && !isSure && !g.f.Source.Go() {
		return "", false
	}
	// Go and Rust keep a string's length apart, and end it with nothing.
	s, ok := g.program.StringAt(address)
	isCounted := ok && !s.Terminated && s.Size == len(s.Value)
	if isCounted && s.Size <= maxLiteral && !use.walked {
		return s.Value, true
	}
	data := g.image.Bytes(address)
	data = data[:min(uint64(len(data)), section.End-address)]
	length := bytes.IndexByte(data[:min(len(data), maxLiteral)], 0)
	if length < 0 {
		return "", false
	}
	text := string(data[:length])
	if isSure {
		return text, true
	}
	const escape = 0x1b // starts a terminal's colour code
	isOdd := func(r rune) bool { return isUnprintable(r) && r != escape }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isOdd) {
		return "", false
	}
	// What lies between the text and the next object tells a string from a table that starts like one.
	next := min(g.program.NextReferenced(address+uint64(length))-address, uint64(len(data)))
	gap := data[min(uint64(length), next):next]
	if use.walked {
		return text, isPadding(gap) && length >= minSureText // "0123456789abcdef"[i]
	}
	if length >= minLikelyText {
		return text, length >= minSureText || isPadding(gap) || holdsMoreText(gap)
	}
	return text, g.isShortText(address, length, gap, section)
}

// isPadding reports whether the gap after a text has only its final zero and alignment.
func isPadding(gap []byte) bool {
	return len(gap) <= maxTextPadding && len(bytes.TrimLeft(gap, "\x00")) == 0
}

// holdsMoreText reports whether another string starts in the gap after one.
func holdsMoreText(gap []byte) bool {
	rest := bytes.TrimLeft(gap, "\x00")
	return len(rest) > 1 && rest[0] >= ' ' && rest[1] >= ' '
}

// isShortText judges a few printable bytes, or none, by their neighbours.
func (g *generator) isShortText(address uint64, length int, gap []byte, section *image.Section) bool {
	// The bytes of a pointer that the loader fills in are no text.
	if !isPadding(gap) || len(g.image.RelocationsIn(address, address+1)) > 0 {
		return false
	}
	// One letter may start wide text, whose rest is also referred to when the compiler has begun to measure it.
	second, _ := g.image.Uint(address+2, 2)
	startsNarrowText := byte(second) >= ' ' && byte(second>>8) >= ' '
	mayBeWide := address%2 == 0 && address+4 <= section.End && !startsNarrowText
	if length == 1 && mayBeWide {
		return false
	}
	if length > 0 {
		return len(gap) <= maxShortTextPadding
	}
	// The linker makes "" the final zero of another string.
	before := g.image.Bytes(address - 1)
	endsAnother := address > section.Start && len(before) > 0 && before[0] >= ' '
	return endsAnother && len(gap) == 1
}

// wideText returns a literal for UTF-16 or UTF-32 text that is only passed to functions, or nil.
func (g *generator) wideText(v *ssa.Value) *csyntax.Expr {
	if !g.onlyPassed[v] || !proto.IsFixed(g.image, v.Imm) {
		return nil
	}
	s, ok := g.program.StringAt(v.Imm)
	if !ok || !s.Terminated || s.Size > maxLiteral || len(s.Value) < minWideText {
		return nil
	}
	isOdd := func(r rune) bool { return !unicode.IsPrint(r) && !strings.ContainsRune("\n\r\t", r) }
	if strings.ContainsFunc(s.Value, isOdd) {
		return nil
	}
	wide := func(prefix string, unit int) *csyntax.Expr {
		t := ctype.ArrayOf(ctype.Integer(unit, false), s.Size/unit+1)
		return &csyntax.Expr{Kind: csyntax.String, Op: prefix, Text: s.Value, Value: v.Imm, Type: t}
	}
	switch s.Encoding {
	case program.UTF16:
		return wide("u", 2)
	case program.UTF32:
		return wide("U", 4)
	}
	return nil
}
