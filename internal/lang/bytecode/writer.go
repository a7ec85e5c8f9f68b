package bytecode

import (
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/term"
)

// maxIndent keeps the text of deeply nested code from growing with the square of its depth.
const maxIndent = 40

// A writer collects the lines of any dialect, and the instructions that each stands for.
type writer struct {
	out      strings.Builder
	depth    int
	lines    int
	mentions []analysis.Mention
}

// line escapes its text, since an obfuscator's names may hold anything.
func (w *writer) line(text string) {
	w.out.WriteString(strings.Repeat("    ", min(w.depth, maxIndent)))
	w.out.WriteString(term.Escape(text))
	w.out.WriteByte('\n')
	w.lines++
}

// mention ties the line being written to an instruction.
func (w *writer) mention(at analysis.Address) {
	m := analysis.Mention{Line: w.lines, Address: at}
	if n := len(w.mentions); at != 0 && (n == 0 || w.mentions[n-1] != m) {
		w.mentions = append(w.mentions, m)
	}
}

func (w *writer) pseudocode(signature string) *analysis.Pseudocode {
	return &analysis.Pseudocode{Code: w.out.String(), Signature: signature, Mentions: w.mentions}
}
