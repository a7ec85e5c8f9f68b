package image

import (
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

// A binding is a symbol that dyld looks up. A library below 1 means this file
// or a search of all of them.
type binding struct {
	name    string
	library int
	addend  uint64
	weak    bool
}

func (l *machoLoader) bind(address uint64, b binding) bool {
	if target, ok := l.defined[b.name]; ok && b.library <= 0 {
		return l.relocate(Internal, address, target+b.addend, -1)
	}
	imp := Import{Name: strings.TrimPrefix(b.name, "_"), Weak: b.weak}
	if b.library > 0 && b.library <= len(l.Libraries) {
		imp.Library = l.Libraries[b.library-1]
	}
	return l.relocate(External, address, b.addend, l.addImport(imp))
}

func (l *machoLoader) readFixups() {
	if l.has(header.LCDyldInfo) {
		table := func(n int) []byte { return l.table(header.LCDyldInfo, 2*n, 1) }
		rebases, binds, weak, lazy := table(0), table(1), table(2), table(3)
		l.readRebases(rebases)
		// Weak bindings name no library, so an ordinary one for the same slot wins.
		l.readBinds(weak, false)
		l.readBinds(binds, false)
		l.readBinds(lazy, true)
	}
	if data := l.linkData(header.LCChainedFixups); data != nil {
		l.readChains(data)
	}
}

func (l *machoLoader) segmentStart(index uint64) uint64 {
	if index < uint64(len(l.starts)) {
		return l.starts[index]
	}
	return 0
}

func (l *machoLoader) readRebases(opcodes []byte) {
	word := uint64(l.PointerSize)
	var address uint64
	for r := binread.At(opcodes, 0); l.budget >= 0; {
		op := r.U8()
		operand := uint64(op & 0xf)
		var count, skip uint64
		switch op >> 4 {
		case 1: // set type
		case 2:
			address = l.segmentStart(operand) + r.ULEB()
		case 3:
			address += r.ULEB()
		case 4:
			address += operand * word
		case 5:
			count = operand
		case 6:
			count = r.ULEB()
		case 7:
			count, skip = 1, r.ULEB()
		case 8:
			count, skip = r.ULEB(), r.ULEB()
		default:
			return
		}
		for ; count > 0 && l.rebase(address); count-- {
			address += word + skip
		}
	}
}

func (l *machoLoader) readBinds(opcodes []byte, lazy bool) {
	word := uint64(l.PointerSize)
	var address uint64
	var b binding
	for r := binread.At(opcodes, 0); r.Len() > 0 && l.budget >= 0; {
		op := r.U8()
		operand := uint64(op & 0xf)
		var count, skip uint64
		switch op >> 4 {
		case 0: // ends each lazy binding, and the whole of the other tables
			if !lazy {
				return
			}
		case 1:
			b.library = int(operand)
		case 2:
			b.library = int(r.ULEB())
		case 3:
			b.library = 0
		case 4:
			b.name, b.weak = r.CString(), operand&1 != 0
		case 5: // set type
		case 6:
			b.addend = uint64(r.SLEB())
		case 7:
			address = l.segmentStart(operand) + r.ULEB()
		case 8:
			address += r.ULEB()
		case 9:
			count = 1
		case 10:
			count, skip = 1, r.ULEB()
		case 11:
			count, skip = 1, operand*word
		case 12:
			count, skip = r.ULEB(), r.ULEB()
		default:
			l.warn("bind opcode %#x is not supported; later imports are unnamed", op)
			return
		}
		for ; count > 0 && l.bind(address, b); count-- {
			address += word + skip
		}
	}
}

func (l *machoLoader) readChains(data []byte) {
	fields := binread.At(data, 4)
	startsAt, importsAt, namesAt := uint64(fields.U32()), uint64(fields.U32()), uint64(fields.U32())
	count, format := fields.U32(), fields.U32()
	bindings := chainedImports(
		binread.At(data, importsAt), count, format, header.StringTable(binread.Clamp(data, namesAt, ^uint64(0))),
	)
	starts := binread.At(data, startsAt)
	for segments := starts.U32(); segments > 0 && !starts.Failed(); segments-- {
		offset := uint64(starts.U32())
		if offset == 0 {
			continue
		}
		r := binread.At(data, startsAt+offset+4)
		pageSize, pointerFormat, page, _, pages := uint64(r.U16()), r.U16(), l.Base+r.U64(), r.U32(), r.U16()
		for ; pages > 0 && r.Len() >= 2 && l.spend(1); pages, page = pages-1, page+pageSize {
			if first := r.U16(); first != 0xffff {
				l.readChain(page+uint64(first), pointerFormat, bindings)
			}
		}
	}
}

func chainedImports(r binread.Reader, count, format uint32, names header.StringTable) []binding {
	const withAddend, withWideAddend = 2, 3
	var all []binding
	for ; count > 0 && r.Len() >= 4; count-- {
		var b binding
		if format == withWideAddend {
			v := r.U64()
			b = binding{name: names.At(v >> 32), library: int(int16(v)), weak: v>>16&1 != 0, addend: r.U64()}
		} else {
			v := uint64(r.U32())
			if b = (binding{name: names.At(v >> 9), library: int(v & 0xff), weak: v>>8&1 != 0}); b.library > 0xf0 {
				b.library = 0
			}
			if format == withAddend {
				b.addend = uint64(r.Int(4))
			}
		}
		all = append(all, b)
	}
	return all
}

// Chained pointer formats.
const (
	chainARM64E           = 1
	chain64               = 2
	chain64Offset         = 6
	chainARM64EUserland   = 9
	chainARM64EUserland24 = 12
)

// A link is one decoded pointer of a chain.
type link struct {
	bound           bool
	ordinal, target uint64 // target is the addend when bound
	step            uint64 // bytes to the next, or 0
}

// decodeLink drops signatures and tag bits, which are not part of an address.
func decodeLink(v uint64, format uint16, base uint64) (link, bool) {
	field := func(low, width uint) uint64 { return v >> low & (1<<width - 1) }
	switch format {
	case chain64, chain64Offset:
		k := link{bound: field(63, 1) != 0, step: 4 * field(51, 12), target: field(0, 36)}
		if k.bound {
			k.ordinal, k.target = field(0, 24), field(24, 8)
		} else if format == chain64Offset {
			k.target += base
		}
		return k, true
	case chainARM64E, chainARM64EUserland, chainARM64EUserland24:
		k := link{bound: field(62, 1) != 0, step: 8 * field(51, 11), ordinal: field(0, 16)}
		if format == chainARM64EUserland24 {
			k.ordinal = field(0, 24)
		}
		switch signed := field(63, 1) != 0; {
		case k.bound && signed:
		case k.bound:
			k.target = uint64(int64(field(32, 19)<<45) >> 45)
		case signed:
			k.target = base + field(0, 32)
		case format == chainARM64E:
			k.target = field(0, 43)
		default:
			k.target = base + field(0, 43)
		}
		return k, true
	}
	return link{}, false
}

func (l *machoLoader) readChain(address uint64, format uint16, bindings []binding) {
	for l.spend(1) {
		v, mapped := l.Uint(address, 8)
		k, known := decodeLink(v, format, l.Base)
		switch {
		case !known:
			l.warn("chained pointer format %d is not supported", format)
			return
		case !mapped || k.bound && k.ordinal >= uint64(len(bindings)):
			l.warn("the chain of fixups is broken at %#x", address)
			return
		case k.bound:
			b := bindings[k.ordinal]
			b.addend += k.target
			l.bind(address, b)
		default:
			l.relocate(Internal, address, k.target, -1)
		}
		address += k.step
		if k.step == 0 {
			return
		}
	}
}
