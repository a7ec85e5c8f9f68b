package proto

import (
	"strings"

	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// A variadic function with no declaration usually takes a format in the style of printf's as its last named argument.
// That shows an argument which the caller leaves where it came, as path in
//
//	char *join(char *folder, int n, char *unused, char *path) { return format("%.*s%s", n, folder, path); }

// A likelyFormat is what an argument asks for if it is a format.
type likelyFormat struct {
	isFormat bool
	ints     uint8 // how many integer registers, or positions, its conversions take
}

// formatPositions is how many of a call's first arguments are looked at.
const formatPositions = 6

// noteLikelyFormats reads the constant text in each argument register, since it is not known yet which callees are variadic.
func (w *sweeper) noteLikelyFormats(c *call) {
	const mostConversions = 16
	conv := w.s.conv
	for i, r := range conv.IntArgs[:min(len(conv.IntArgs), formatPositions)] {
		if r >= trackedRegs || w.state[r].kind != constant || conv.IsGo() {
			continue
		}
		// A single word is more likely a name, as in execl("sh", ...).
		text, ok := FormatAt(w.program.Image, w.state[r].n)
		if !ok || !strings.ContainsAny(text, "% \n") {
			continue
		}
		types, complete := formatTypes(text, false, w.platform.Model)
		c.formats[i].isFormat = complete
		for _, t := range types[:min(len(types), mostConversions)] {
			if t.Kind != ctype.Float || conv.VariadicFloatsInInts {
				c.formats[i].ints++
			}
		}
	}
}

// formatOf returns what the last named argument of a variadic callee asks for.
func (t *solver) formatOf(c *call) likelyFormat {
	if c.callee == nil && c.formatted != 0 {
		return likelyFormat{isFormat: true}
	}
	named := highest(t.native.IntArgs, t.regs.setOf(t.named(c)))
	if named == 0 || named > formatPositions {
		return likelyFormat{}
	}
	return c.formats[named-1]
}

// askedFor returns the registers that such a format seems to name, as far as they hold something.
func (t *solver) askedFor(conv *convention, c *call) (asked mask) {
	isDeclared := c.callee == nil && c.declared.proto.Format() != decl.NoFormat
	if !c.variadic() || isDeclared || conv.VariadicOnStack || conv.IsGo() {
		return 0
	}
	unnamed := conv.IntArgs[highest(conv.IntArgs, t.regs.setOf(t.named(c))):]
	for _, r := range unnamed[:min(len(unnamed), int(t.formatOf(c).ints))] {
		bit := t.regs.maskOf(ir.Regs(r))
		if c.valid&bit == 0 {
			break
		}
		asked |= bit
	}
	return asked
}

// afterFormat returns the registers that follow a format with conversions, where the arguments for those
// go on the stack. They are not handed on to an unknown callee.
func (t *solver) afterFormat(conv *convention, c *call) mask {
	for i, format := range c.formats {
		if conv.VariadicOnStack && c.unknown() && format.isFormat && format.ints > 0 {
			return t.regs.maskOf(ir.Regs(conv.IntArgs[i+1:]...)) | t.regs.maskOf(ir.Regs(conv.FloatArgs...))
		}
	}
	return 0
}
