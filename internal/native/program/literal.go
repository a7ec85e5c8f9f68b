package program

import (
	"bytes"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/native/ir"
)

// countsLiterals reports whether the image is Go's or Rust's, whose literals
// have no terminator and are packed end to end.
func (p *Program) countsLiterals() bool {
	p.countedOnce.Do(func() {
		p.counted = p.compiledByGo
		for _, s := range p.Image.Sections {
			mayHoldData := !s.Code || p.Image.Sectionless
			if !p.counted && s.Constant && mayHoldData && !isMetadata(s.Name) {
				// The paths of Rust's library appear in every panic's location.
				data := binread.Clamp(p.Image.Bytes(s.Start), 0, s.End-s.Start)
				p.counted = bytes.Contains(data, []byte("/rustc/")) || bytes.Contains(data, []byte("library/core/src/"))
			}
		}
	})
	return p.counted
}

// countedString cuts the text at address at the length that travels with its
// pointer or, failing that, where the next literal starts.
func (p *Program) countedString(data []byte, address uint64) (String, bool) {
	const maxReferences = 8
	if !isASCIIText(data[0]) && utf8Length(data[:min(len(data), 4)]) == 0 {
		return String{}, false
	}
	isText := func(n uint64) bool { return n > 0 && n <= uint64(len(data)) && utf8Length(data[:n]) == int(n) }
	var size uint64
	refs := slices.DeleteFunc(p.ReferencesTo(address, address+1), func(r Reference) bool { return !r.Kind.formsPointer() })
	for _, r := range refs[:min(len(refs), maxReferences)] {
		var n uint64
		if r.Kind == Points {
			n, _ = p.Image.Pointer(r.From + uint64(p.Image.PointerSize))
		} else {
			n = p.lengthBeside(r)
		}
		if n > size && isText(n) {
			size = n
		}
	}
	if size == 0 {
		size = p.nextLiteral(address) - address
		if !isText(size) || size < 2 {
			return String{}, false
		}
		// Text that runs on to a terminator soon after may be C's, with a shared tail.
		if s := readUTF8(data[:min(len(data), 256)], address); s.Terminated && !p.compiledByGo && p.afterTerminator(address) {
			return s, true
		}
	}
	return narrowString(data, address, int(size)), true
}

func (p *Program) afterTerminator(address uint64) bool {
	before, ok := p.Image.Uint(address-1, 1)
	return ok && before == 0
}

// nextLiteral returns the next address that is taken, and not merely read as part of a copy.
func (p *Program) nextLiteral(address uint64) uint64 {
	x := p.referenceTable()
	for _, i := range x.from(address + 1) {
		if r := x.bySource[i]; r.Kind.formsPointer() {
			return r.To
		}
	}
	return address
}

// lengthBeside returns the constant that code puts in the register or word after the pointer that r forms, or 0.
func (p *Program) lengthBeside(r Reference) uint64 {
	const before, after = 48, 12 // bytes, and instructions
	f := p.FunctionContaining(r.From)
	if !f.Exists() || !f.BlockHolding(r.From).Exists() {
		return 0
	}
	t := trace{Program: p}
	t.reset(p.Platform.Convention(f.Go()))
	w := f.BlockHolding(r.From).Walk()
	for left := after; left > 0 && w.Decode(); {
		if w.Inst.IsCall() && w.PC > r.From {
			break
		}
		if w.Inst.IsCall() {
			t.reset(t.convention)
		} else if w.PC+before >= r.From {
			t.builder.Reset()
			w.Operations(&t.builder)
			t.interpret()
		}
		if w.After().PC > r.From {
			left--
			if n := t.storedAfter(r.To); n != 0 {
				return n
			}
		}
	}
	return t.passedAfter(r.To)
}

// storedAfter returns the constant in the word after one that holds address, or 0.
func (t *trace) storedAfter(address uint64) uint64 {
	word := uint8(t.Image.PointerSize)
	pointer := t.number(word, address)
	var length uint64
	for at, v := range t.memory {
		if v == pointer {
			next := t.apply(node{code: ir.Add, size: word, a: at, b: t.number(word, uint64(word))})
			if n, known := t.constant(t.memory[next]); known {
				length = max(length, n)
			}
		}
	}
	return length
}

// passedAfter returns the constant in the argument or result register after one that holds address, or 0.
func (t *trace) passedAfter(address uint64) uint64 {
	pointer := t.number(uint8(t.Image.PointerSize), address)
	for _, regs := range [][]ir.Reg{t.convention.IntArgs, t.convention.IntResults} {
		for i := 1; i < len(regs); i++ {
			if n, known := t.constant(t.regs[regs[i]]); known && t.regs[regs[i-1]] == pointer {
				return n
			}
		}
	}
	return 0
}
