package image

import (
	"cmp"
	"debug/pe"
	"slices"
	"sort"
)

func (l *peLoader) readExceptions() {
	r := l.directory(pe.IMAGE_DIRECTORY_ENTRY_EXCEPTION)
	for l.Architecture == X8664 && r.Len() >= 12 {
		start, end, info := uint64(r.U32()), uint64(r.U32()), uint64(r.U32())
		l.LoaderTables = append(l.LoaderTables, l.Base+info)
		record := l.at(l.Base + info)
		flags, prologue, codes := record.U8()>>3, record.U8(), record.U8()
		const hasHandler, chained = 3, 4
		fragment := info&1 != 0 || flags&chained != 0 || prologue == 0 && codes > 0
		if end > start {
			l.Unwind = append(l.Unwind, Unwind{Start: l.Base + start, End: l.Base + end, Fragment: fragment})
		}
		if info&1 == 0 && flags&hasHandler != 0 && flags&chained == 0 {
			// After the header come the codes, padded to four bytes, and the handler routine.
			function, data := Range{l.Base + start, l.Base + end}, l.Base+info+4+(uint64(codes)+1)/2*4+4
			l.noteHandlerData(handlerData{function, data, function.Start + uint64(prologue)})
		}
	}
	for l.Architecture == ARM64 && r.Len() >= 8 {
		start, info := l.Base+uint64(r.U32()), uint64(r.U32())
		words := info >> 2 & 0x7ff
		if info&3 == 0 {
			words, _ = l.Uint(l.Base+info, 4)
			words &= 0x3ffff
		}
		code := Unwind{Start: start, End: start + 4*words, Fragment: info&3 == 2}
		if info&3 == 0 {
			l.LoaderTables = append(l.LoaderTables, l.Base+info)
			code.Fragment = l.readARM64Record(Range{code.Start, code.End}, l.Base+info)
		}
		l.Unwind = append(l.Unwind, code)
	}
	// The table also lists the other half of a hybrid.
	slices.SortFunc(l.DataInCode, func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	l.Unwind = slices.DeleteFunc(l.Unwind, func(u Unwind) bool {
		i := sort.Search(len(l.DataInCode), func(i int) bool { return l.DataInCode[i].Start > u.Start })
		return i > 0 && u.Start < l.DataInCode[i-1].End
	})
}

// readARM64Record reads the handler's data, which follows an unwind record's epilogues and codes.
// It reports whether the record is of a fragment.
func (l *peLoader) readARM64Record(function Range, record uint64) bool {
	const hasHandler, packedEpilogue = 1 << 20, 1 << 21
	r := l.at(record)
	first := r.U32()
	epilogues, codeWords := first>>22&0x1f, first>>27
	if epilogues == 0 && codeWords == 0 {
		extension := r.U32()
		epilogues, codeWords = extension&0xffff, extension>>16&0xff
	}
	if first&packedEpilogue != 0 {
		epilogues = 0
	}
	if first&hasHandler != 0 {
		l.noteHandlerData(handlerData{function: function, address: record + r.Offset() + 4*uint64(epilogues+codeWords) + 4})
	}
	return continuesFrame(l.span(record+r.Offset()+4*uint64(epilogues), 4*uint64(codeWords)))
}

// continuesFrame reports whether the codes of a prologue go on to those of an enclosing one.
func continuesFrame(codes []byte) bool {
	const (
		firstOfTwoBytes, allocLarge, addFP = 0xc0, 0xe0, 0xe2
		end, endChained, saveAny           = 0xe4, 0xe5, 0xe7
	)
	for at := 0; at < len(codes) && codes[at] != end; at++ {
		switch code := codes[at]; {
		case code == endChained:
			return true
		case code == allocLarge:
			at += 3
		case code == saveAny:
			at += 2
		case code >= firstOfTwoBytes && code < allocLarge, code == addFP:
			at++
		}
	}
	return false
}
