package x86

import "rea/internal/native/ir"

const (
	movs = 0xa4
	cmps = 0xa6
	stos = 0xaa
	lods = 0xac
	scas = 0xae
)

func (l *lifter) stringOperation(size int) {
	op := l.op &^ 1
	source, destination := ir.None, ir.None
	if op != stos && op != scas {
		source = l.Get(RSI, 0, l.word)
	}
	if op != lods {
		destination = l.Get(RDI, 0, l.word)
	}
	l.unknown = int(l.addrSize) != l.word || l.segment != 0
	var advance ir.Ref
	if l.prefix >= prefixF3 {
		advance = l.repeatString(size, source, destination)
	} else {
		advance = l.Const(l.word, uint64(size))
		switch op {
		case movs:
			l.Store(destination, l.Load(size, source))
		case cmps:
			l.subtract(l.Load(size, source), l.Load(size, destination))
		case stos:
			l.Store(destination, l.get(0, size))
		case lods:
			l.put(0, l.Load(size, source))
		case scas:
			l.subtract(l.get(0, size), l.Load(size, destination))
		}
	}
	if source != ir.None {
		l.Put(RSI, 0, l.Binary(ir.Add, source, advance))
	}
	if destination != ir.None {
		l.Put(RDI, 0, l.Binary(ir.Add, destination, advance))
	}
}

// repeatString lifts a rep form and returns how many bytes it covers. A
// comparison of no bytes comes out equal, as compilers arrange for it to.
func (l *lifter) repeatString(size int, source, destination ir.Ref) ir.Ref {
	count, zero := l.Get(RCX, 0, l.word), l.Const(l.word, 0)
	bytes, left := count, zero
	if size > 1 {
		bytes = l.WithConst(ir.Mul, count, uint64(size))
	}
	switch op := l.op &^ 1; {
	case op == movs:
		l.Intrinsic(ir.CopyForward, 0, destination, source, bytes)
	case op == stos:
		l.Intrinsic(ir.Fill, 0, destination, l.get(0, size), count)
	case op == cmps && l.prefix == prefixF3:
		bytes, left = l.compareItems(size, source, destination, count, bytes)
	case op == scas && size == 1 && l.prefix == prefixF2:
		wanted := l.get(0, 1)
		skipped := l.Intrinsic(ir.ScanByte, l.word, destination, wanted, count)
		bytes = l.Binary(ir.Add, skipped, l.Resize(l.Compare(ir.Ne, skipped, count), l.word))
		l.subtract(wanted, l.Load(1, l.WithConst(ir.Sub, l.Binary(ir.Add, destination, bytes), 1)))
		left = l.Binary(ir.Sub, count, bytes)
	default:
		l.unknown = true
	}
	l.Put(RCX, 0, left)
	return bytes
}

// compareItems lifts repe cmps of count items in so many bytes. It returns the bytes that it covers, and the items left.
func (l *lifter) compareItems(size int, source, destination, count, bytes ir.Ref) (covered, left ir.Ref) {
	same := l.Intrinsic(ir.Mismatch, l.word, source, destination, bytes)
	differs := l.Compare(ir.Ne, same, bytes)
	items := same
	if size > 1 {
		items = l.WithConst(ir.DivU, same, uint64(size))
		same = l.WithConst(ir.Mul, items, uint64(size))
	}
	at := l.Select(differs, same, l.Const(l.word, 0))
	a, b := l.Load(size, l.Binary(ir.Add, source, at)), l.Load(size, l.Binary(ir.Add, destination, at))
	l.subtract(a, l.Select(differs, b, a))
	items = l.Binary(ir.Add, items, l.Resize(differs, l.word))
	covered = items
	if size > 1 {
		covered = l.WithConst(ir.Mul, items, uint64(size))
	}
	return covered, l.Binary(ir.Sub, count, items)
}
