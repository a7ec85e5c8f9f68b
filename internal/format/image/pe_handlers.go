package image

import (
	"bytes"
	"math/bits"

	"rea/internal/base/binread"
	"rea/internal/format/image/unwind"
)

// mostTableEntries bounds each list in one function's tables of handlers.
const mostTableEntries = 1 << 12

// A handlerTables reads what Windows compilers record about one function's handlers.
// The routine that interprets a table often has no name, so its shape tells the formats apart.
type handlerTables struct {
	*Image
	function uint64
	base     uint64 // of the addresses in the tables: the image's, but 0 on 32-bit x86
	found    []Handler
	steps    int
}

func (t *handlerTables) at(address uint64) binread.Reader { return binread.At(t.Bytes(address), 0) }

func (t *handlerTables) address(r *binread.Reader) uint64 { return t.base + uint64(r.U32()) }

// more reports whether another entry may be read from r.
func (t *handlerTables) more(r *binread.Reader) bool {
	t.steps++
	return !r.Failed() && t.steps < 4*mostTableEntries
}

func (t *handlerTables) add(kind HandlerKind, entry uint64) {
	if t.holdsCode(entry) {
		t.found = append(t.found, Handler{Guarded: t.function, Entry: entry, Kind: kind})
	}
}

// readHandlerData reads what follows the handler routine's address in a function's unwind record.
func (l *peLoader) readHandlerData(function Range, data uint64) {
	t := &handlerTables{Image: l.Image, function: function.Start, base: l.Base}
	r := l.at(data)
	first := r.U32()
	switch table := l.Base + uint64(first); {
	case r.Failed():
	case unwind.Encoding(first) == unwind.Omitted && first>>8&0x80 != 0:
		l.readLandingPads(function.Start, data) // MinGW keeps an Itanium table here
	case t.readScopes(function, data):
	case l.SectionAt(table) != nil && l.SectionAt(table).Code && !t.readFuncInfo(table):
		// What __GSHandlerCheck is given is the cookie's offset, which in a large frame looks like an address.
	case first == 0 || l.SectionAt(table) == nil || l.SectionAt(table).Code || l.handlerTablesRead[table]:
		// A catch block shares the table of its function, which comes first.
	default:
		l.handlerTablesRead[table] = true
		l.LoaderTables = append(l.LoaderTables, table)
		if !t.readFuncInfo(table) {
			t.readCompressedFuncInfo(table)
		}
	}
	if l.spend(t.steps) {
		l.Handlers = append(l.Handlers, t.found...)
	}
}

// readScopes reads the table of a function's __try blocks, and reports whether address holds one.
func (t *handlerTables) readScopes(function Range, address uint64) bool {
	r := t.at(address)
	count := r.U32()
	if count == 0 || count > mostTableEntries {
		return false
	}
	for i := uint32(0); i < count && t.more(&r); i++ {
		start, end, routine, target := t.address(&r), t.address(&r), t.address(&r), t.address(&r)
		if i == 0 && (start < function.Start || end <= start || !t.holdsCode(start)) {
			return false
		}
		if target == t.base {
			t.add(Cleanup, routine)
		} else {
			t.add(Filter, routine) // a constant such as EXCEPTION_EXECUTE_HANDLER is no code
			t.add(Catch, target)
		}
	}
	return true
}

// readFuncInfo reads the table of __CxxFrameHandler3 and its forerunners, and reports whether address holds one.
func (t *handlerTables) readFuncInfo(address uint64) bool {
	const firstMagic, lastMagic = 0x19930520, 0x19930522
	r := t.at(address)
	if magic := r.U32() & (1<<29 - 1); magic < firstMagic || magic > lastMagic {
		return false
	}
	states, unwinds := r.U32(), t.at(t.address(&r))
	blocks, tries := r.U32(), t.at(t.address(&r))
	for ; blocks > 0 && t.more(&tries); blocks-- {
		tries.Skip(12) // the states that it covers
		count, catches := tries.U32(), t.at(t.address(&tries))
		for ; count > 0 && t.more(&catches); count-- {
			catches.Skip(12) // the type, and where the object goes
			t.add(Catch, t.address(&catches))
			if t.PointerSize == 8 {
				catches.Skip(4) // the parent's frame
			}
		}
	}
	for ; states > 0 && t.more(&unwinds); states-- {
		unwinds.Skip(4) // the next state
		t.add(Cleanup, t.address(&unwinds))
	}
	return true
}

// readCompressedFuncInfo reads the table of __CxxFrameHandler4, in which flags say which fields are present.
func (t *handlerTables) readCompressedFuncInfo(address uint64) {
	const hasBBTFlags, hasUnwinds, hasTries = 1 << 2, 1 << 3, 1 << 4
	r := t.at(address)
	flags := r.U8()
	if flags&hasBBTFlags != 0 {
		compressedNumber(&r)
	}
	if flags&hasUnwinds != 0 {
		t.readCompressedUnwinds(t.address(&r))
	}
	if flags&hasTries == 0 {
		return
	}
	tries := t.at(t.address(&r))
	for count := compressedNumber(&tries); count > 0 && t.more(&tries); count-- {
		for range 3 { // the states that it covers
			compressedNumber(&tries)
		}
		t.readCompressedCatches(t.address(&tries))
	}
}

func (t *handlerTables) readCompressedUnwinds(address uint64) {
	const nothing, funclet = 0, 3 // the other two actions call a destructor on an object
	r := t.at(address)
	for count := compressedNumber(&r); count > 0 && t.more(&r); count-- {
		action := compressedNumber(&r) & 3
		if action == nothing {
			continue
		}
		t.add(Cleanup, t.address(&r))
		if action != funclet {
			compressedNumber(&r) // the object
		}
	}
}

func (t *handlerTables) readCompressedCatches(address uint64) {
	const hasAdjectives, hasType, hasObject, continuesAtRVA = 1 << 0, 1 << 1, 1 << 2, 1 << 3
	r := t.at(address)
	for count := compressedNumber(&r); count > 0 && t.more(&r); count-- {
		flags := r.U8()
		if flags&hasAdjectives != 0 {
			compressedNumber(&r)
		}
		if flags&hasType != 0 {
			r.Skip(4)
		}
		if flags&hasObject != 0 {
			compressedNumber(&r)
		}
		h := Handler{Guarded: t.function, Entry: t.address(&r), Kind: Catch}
		for i := range min(int(flags>>4&3), len(h.Resumes)) {
			if flags&continuesAtRVA != 0 {
				h.Resumes[i] = t.address(&r)
			} else {
				h.Resumes[i] = t.function + compressedNumber(&r)
			}
		}
		if t.holdsCode(h.Entry) {
			t.found = append(t.found, h)
		}
	}
}

// compressedNumber reads one to five bytes. The low bits of the first count the bytes that follow.
func compressedNumber(r *binread.Reader) uint64 {
	first := r.U8()
	following := min(bits.TrailingZeros8(^first), 4)
	switch following {
	case 0:
		return uint64(first >> 1)
	case 4:
		return uint64(r.U32())
	}
	return (r.Uint(following)<<8 | uint64(first)) >> (following + 1)
}

// RegisteredHandlers returns the handlers that a 32-bit Windows function registers by pushing an
// address: that of a table of __try blocks, or of a stub that names a C++ table. No table of the
// file lists these. What lies at the address ends by operand.End.
func (img *Image) RegisteredHandlers(function uint64, operand Range) []Handler {
	if img.Format != PE || img.Architecture != X86 {
		return nil
	}
	t := &handlerTables{Image: img, function: function}
	data := binread.Clamp(img.Bytes(operand.Start), 0, operand.End-operand.Start)
	if !t.readRegisteredScopes(data) && img.holdsCode(operand.Start) {
		t.readStub(data)
	}
	return t.found
}

// readStub looks for "mov eax, table; jmp handler", which checks of the stack cookie may precede.
func (t *handlerTables) readStub(code []byte) {
	const movEAX, jmp, longestStub = 0xb8, 0xe9, 64
	code = code[:min(len(code), longestStub)]
	for i := 0; i+6 <= len(code); i++ {
		operand := binread.At(code, uint64(i+1))
		if code[i] == movEAX && code[i+5] == jmp && t.readFuncInfo(t.address(&operand)) {
			return
		}
	}
}

// readRegisteredScopes reads the table of _except_handler3, or of _except_handler4, which has four words about cookies first.
func (t *handlerTables) readRegisteredScopes(table []byte) bool {
	const cookieWords = 16
	r := binread.At(table, 0)
	if outermost := []byte{0xfe, 0xff, 0xff, 0xff}; bytes.HasPrefix(binread.Clamp(table, cookieWords, 4), outermost) {
		r.Skip(cookieWords)
	}
	for level := int64(0); r.Len() >= 12 && t.more(&r); level++ {
		enclosing, filter, block := r.Int(4), t.address(&r), t.address(&r)
		if enclosing < -2 || enclosing >= level || !t.holdsCode(block) || filter != 0 && !t.holdsCode(filter) {
			break
		}
		if filter == 0 {
			t.add(Cleanup, block)
		} else {
			t.add(Filter, filter)
			t.add(Catch, block)
		}
	}
	return len(t.found) > 0
}
