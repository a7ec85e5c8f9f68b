package redact

import (
	"maps"
	"slices"
)

// An Edit puts a placeholder in place of a range of a text.
type Edit struct {
	Start, End  int
	Placeholder string
}

// Findings are the secrets that a program's output gives away by itself.
type Findings struct{ spans []span }

// Discover finds the secrets in what a program wrote to its terminal by their name and look, and hunts them from then on.
// It leaves alone a value that is among the program's own bytes, which it asks for only if there is any.
func (r *Redactor) Discover(output string, program func() []byte) Findings {
	if r == nil {
		return Findings{}
	}
	// A finder learns as it goes, so it gets a redactor of its own until it is known what is the program's.
	f := New(false).finder()
	f.prose = true
	spans := sequences.restore(output, f.scan(sequences.decode(output)))
	if len(spans) == 0 {
		return Findings{}
	}
	f.learn(spans)
	hunted := slices.Collect(maps.Values(f.known.values))
	for _, s := range spans {
		f.known.add(s.value)
	}
	f.known.index()
	own := map[string]bool{}
	for _, s := range f.known.literal(string(program()), nil) {
		own[s.value] = true
	}
	slices.Sort(hunted)
	for _, value := range slices.DeleteFunc(hunted, func(value string) bool { return own[value] }) {
		r.known.add(value)
	}
	return Findings{slices.DeleteFunc(spans, func(s span) bool { return own[s.value] })}
}

// Edits hides what was found in a terminal's output, and the known secrets, also where colours or line ends divide one.
func (r *Redactor) Edits(output string, found Findings) (edits []Edit) {
	known := r.known.find(output, anyEscapes|sequences|controls)
	// A colour ends in a letter, which would make the word after it seem part of a longer one.
	if plain := sequences.decode(output); plain != output {
		known = append(known, sequences.restore(output, r.known.find(plain, anyEscapes))...)
	}
	for _, s := range merge(output, append(known, found.spans...)) {
		// Output is compared byte for byte, so each spelling of a secret is a value of its own.
		edits = append(edits, Edit{s.start, s.end, r.Placeholder(output[s.start:s.end])})
	}
	return edits
}

// Known hides only the secrets that are already known, in a text that is otherwise a program's own.
func (r *Redactor) Known(text string) string {
	if r == nil {
		return text
	}
	return r.replace(text, merge(text, r.known.find(text, anyEscapes)))
}

// Overlap is how many bytes two pieces of a file must share, so that FoundIn sees a secret that lies across them.
const Overlap = 4 * longestSpelling

// FoundIn reports whether a known secret is in a text.
func (r *Redactor) FoundIn(text string) bool {
	return r != nil && len(r.known.find(text, anyEscapes)) > 0
}
