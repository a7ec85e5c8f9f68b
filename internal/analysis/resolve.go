package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"rea/internal/base/fault"
	"rea/internal/base/term"
)

// addressPrefixes come before hex digits in generated names, ours and other tools',
// and in addresses qualified by a space.
var addressPrefixes = []string{"sub_", "g_", "data_", "loc_", "unk_", "off_", "FUN_", "DAT_", "LAB_", "mem:", "ram:"}

// Resolve reads what a caller gave for the named argument as an address: a name, hex
// digits with or without 0x, name+offset, or file-offset:hex. A name wins over bare digits.
func (p *Program) Resolve(ctx context.Context, argument, text string) (Address, error) {
	found, err := p.Meanings(ctx, text)
	switch {
	case err != nil:
		return 0, err
	case len(found) == 0:
		return 0, p.unknown(ctx, argument, text, fault.Argument(argument, "%q is neither a name in this target nor an address", text))
	case len(found) > 1:
		return 0, p.ambiguous(ctx, argument, text, found)
	}
	return found[0], nil
}

// ambiguous lists what a name may mean, with the full names where those tell overloads apart.
func (p *Program) ambiguous(ctx context.Context, argument, text string, found []Address) error {
	const most = 40
	e := fault.Argument(argument, "%d things are named %q", len(found), text)
	found = found[:min(len(found), most)]
	for _, at := range found {
		if p.Header().Language != "" {
			name, _ := p.NameAt(ctx, at)
			e.Details.Choices = append(e.Details.Choices, at.String()+"  "+term.Clip(name, 200))
		}
	}
	if e.Details.Choices != nil {
		return e.Try("Give the address or the full name of one of these.")
	}
	return e.Try("Give one of their addresses: %s.", strings.Trim(fmt.Sprint(found), "[]"))
}

// Meanings returns every address that text may stand for, by the rules of Resolve.
func (p *Program) Meanings(ctx context.Context, text string) ([]Address, error) {
	if digits, ok := strings.CutPrefix(text, "file-offset:"); ok {
		return p.mapped(ctx, digits)
	}
	literal, isHex := ParseAddress(strings.TrimSpace(text))
	if !isHex || !strings.HasPrefix(strings.ToLower(text), "0x") {
		if found, err := p.Named(ctx, text); err != nil || len(found) > 0 {
			return found, err
		}
	}
	if isHex {
		return []Address{literal}, nil
	}
	for _, prefix := range addressPrefixes {
		if digits, ok := strings.CutPrefix(text, prefix); ok {
			if address, ok := ParseAddress(digits); ok {
				return []Address{address}, nil
			}
		}
	}
	if found, err := p.qualified(ctx, text); err != nil || found != nil {
		return found, err
	}
	if base, digits, ok := strings.Cut(text, "+"); ok {
		if offset, ok := ParseAddress(digits); ok {
			found, err := p.Meanings(ctx, base)
			found = slices.Clone(found)
			for i := range found {
				found[i] += offset
			}
			return found, err
		}
	}
	return nil, nil
}

// qualified reads name_hex, which is how pseudocode tells apart things that share a name.
func (p *Program) qualified(ctx context.Context, text string) ([]Address, error) {
	cut := strings.LastIndexByte(text, '_')
	address, ok := ParseAddress(text[cut+1:])
	if !ok || cut < 0 || !p.Can(CanList) {
		return nil, nil
	}
	// C has no room for punctuation, or for all of a very long name.
	letters := func(name string) string {
		return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	name, err := p.NameAt(ctx, address)
	if stem := letters(text[:cut]); stem == "" || !strings.HasPrefix(letters(name), stem) {
		return nil, err
	}
	return []Address{address}, err
}

// Named is Lookup that also knows a name as a terminal or JSON shows it, with odd bytes spelled out.
func (p *Program) Named(ctx context.Context, text string) ([]Address, error) {
	if !p.Can(CanList) {
		return nil, nil
	}
	found, err := p.Lookup(ctx, text)
	if err != nil || len(found) > 0 || !strings.Contains(text, `\`) {
		return found, err
	}
	names, err := p.Names(ctx)
	for _, name := range names {
		if term.Escape(name.Name) == term.Escape(text) {
			found = append(found, name.Address)
		}
	}
	return found, err
}

// mapped returns the addresses at which a file offset is loaded.
func (p *Program) mapped(ctx context.Context, digits string) ([]Address, error) {
	offset, ok := ParseAddress(digits)
	if !ok || !p.Can(CanRead) {
		return nil, nil
	}
	segments, err := p.Segments(ctx)
	var found []Address
	for _, s := range segments {
		if into := uint64(offset) - s.FileOffset; uint64(offset) >= s.FileOffset && into < s.Stored {
			found = append(found, s.Start+Address(into))
		}
	}
	return found, err
}

// Procedure resolves text to the procedure that starts at, or holds, that address.
func (p *Program) Procedure(ctx context.Context, argument, text string) (Procedure, error) {
	address, err := p.Resolve(ctx, argument, text)
	if err != nil {
		return Procedure{}, err
	}
	found, err := p.Containing(ctx, address)
	if err != nil {
		return Procedure{}, err
	}
	if found == nil {
		return Procedure{}, p.unknown(ctx, argument, text, fault.Argument(argument, "%q is the address %s, which is in no function", text, address))
	}
	return *found, nil
}

// unknown completes an error with the names that text comes close to.
func (p *Program) unknown(ctx context.Context, argument, text string, e *fault.Error) error {
	if !p.Can(CanList) {
		return e
	}
	names, err := p.Names(ctx)
	if err != nil {
		return err
	}
	candidates := make([]string, len(names))
	for i, name := range names {
		candidates[i] = name.Name
	}
	return e.Try("Give %s as a name or a hex address; search_procedures lists names, and locate_feature finds code by what it does.", argument).
		Suggest(text, candidates)
}

// Nested returns the function inside the one at entry to which a line of its code belongs, or nil.
// It goes by the line's first mention, and placed is false for a line without one.
func (p *Program) Nested(ctx context.Context, entry Address, code *Pseudocode, line int) (inner *Procedure, placed bool) {
	i, placed := slices.BinarySearchFunc(code.Mentions, line, func(m Mention, line int) int { return m.Line - line })
	if !placed {
		return nil, false
	}
	if inner, _ = p.Containing(ctx, code.Mentions[i].Address); inner == nil || !inner.Nested || inner.Entry <= entry {
		return nil, true
	}
	return inner, true
}

// SegmentAt returns the segment that holds address, or nil.
func (p *Program) SegmentAt(ctx context.Context, address Address) (*Region, error) {
	segments, err := p.Segments(ctx)
	if i := slices.IndexFunc(segments, func(s Region) bool { return s.Contains(address) }); i >= 0 {
		return &segments[i], nil
	}
	return nil, err
}

// Merge returns the bytes of blocks, which are by address, as disjoint ranges.
func Merge(blocks []Block) []Range {
	var ranges []Range
	for _, b := range blocks {
		if last := len(ranges) - 1; last >= 0 && b.Start <= ranges[last].End {
			ranges[last].End = max(ranges[last].End, b.End)
		} else if b.Start < b.End {
			ranges = append(ranges, b.Range)
		}
	}
	return ranges
}
