package behavior

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

// A pointer into the program itself has another value in each build, so one that a run stored is compared by what it leads to.

// unnamedTarget stands for a place in the program that has neither text nor a name.
const unnamedTarget = "an unnamed place"

// withoutPointers returns the run with zeros for the pointers into its program that it stored, and what each led to.
func (r run) withoutPointers(ctx context.Context) (run, []string) {
	var targets []string
	word := analysis.Address(r.wordSize())
	blank := func(change analysis.Change, before func(analysis.Address) []byte) analysis.Change {
		change.Bytes = bytes.Clone(change.Bytes)
		end := change.Address + analysis.Address(len(change.Bytes))
		for at := change.Address &^ (word - 1); at < end; at += word {
			// A change may hold only some bytes of a word.
			var stored [8]byte
			copy(stored[:word], before(at))
			part := change.Bytes[max(at, change.Address)-change.Address : min(at+word, end)-change.Address]
			copy(stored[max(at, change.Address)-at:], part)
			if target := r.pointee(ctx, binary.LittleEndian.Uint64(stored[:])); target != "" {
				targets = append(targets, target)
				clear(part)
			}
		}
		return change
	}
	own := *r.Emulation
	own.Buffers, own.Globals = slices.Clone(own.Buffers), slices.Clone(own.Globals)
	for i := range own.Buffers {
		own.Buffers[i].Change = blank(own.Buffers[i].Change, func(analysis.Address) []byte { return nil })
	}
	for i := range own.Globals {
		own.Globals[i] = blank(own.Globals[i], func(at analysis.Address) []byte {
			initial, _ := r.program.Read(ctx, at, int(word))
			return initial
		})
	}
	return run{r.Subject, &own}, targets
}

// pointee says what a value points to in the program, or is "" if it is no such pointer.
func (r run) pointee(ctx context.Context, value uint64) string {
	const page = 1 << 12
	if value < page || !r.inImage(ctx, value) {
		return ""
	}
	program, at := r.program, analysis.Address(value)
	// A number may equal an address by chance, but seldom one that the program uses.
	uses, _ := program.ReferencesTo(ctx, analysis.At(at))
	if len(uses) == 0 {
		return ""
	}
	switch p, _ := program.Containing(ctx, at); {
	case p != nil && p.Entry == at && !p.Unnamed():
		return p.Name
	case p != nil:
		return unnamedTarget
	}
	if s, _ := program.StringAt(ctx, at); s != nil && s.Terminated && s.Value != "" {
		return strconv.Quote(s.Value)
	}
	if name, _ := program.NameAt(ctx, at); name != "" {
		return name
	}
	return unnamedTarget
}

// judgeWithPointers is judge for runs that may have stored such pointers. Those can differ and
// lead to the same, or be equal and lead to different things.
func judgeWithPointers(ctx context.Context, a, b run) trial {
	plain := judge(ctx, a, b)
	a, ours := a.withoutPointers(ctx)
	b, theirs := b.withoutPointers(ctx)
	if len(ours) == 0 || len(ours) != len(theirs) {
		return plain
	}
	rest := judge(ctx, a, b)
	if rest.difference != nil {
		return rest
	}
	sure := true
	for i := range ours {
		// Two builds may call one function or variable different things, but text is text.
		if ours[i] != theirs[i] && isText(ours[i]) && isText(theirs[i]) {
			return differs("a pointer that it stores", ours[i], theirs[i])
		}
		sure = sure && ours[i] == theirs[i] && ours[i] != unnamedTarget
	}
	switch {
	case sure:
		return rest
	case plain.difference == nil:
		return plain
	}
	return undecided("both stored a pointer into their own program, to places that are not named alike")
}

func isText(target string) bool { return strings.HasPrefix(target, `"`) }
