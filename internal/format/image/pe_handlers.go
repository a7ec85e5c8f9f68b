package image

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/format/image/unwind"
)

// mostTableEntries bounds what is read of one function's tables.
const mostTableEntries = 1 << 14

// A scopeReader reads what Windows compilers record about one function's handlers.
// The routine that interprets a table often has no name, so its shape tells the formats apart.
type scopeReader struct {
	*Image
	*Scopes
	base    uint64 // of the addresses in the tables: the image's, but 0 on 32-bit x86
	steps   int
	invalid bool // it is no table after all
}

func (t *scopeReader) address(r *binread.Reader) uint64 { return t.base + uint64(r.U32()) }

// code reads the address of code, or gives 0 where the table has none.
func (t *scopeReader) code(r *binread.Reader) uint64 {
	address := t.address(r)
	if address == t.base {
		return 0
	}
	t.invalid = t.invalid || !t.holdsCode(address)
	return address
}

// more reports whether another entry may be read from r.
func (t *scopeReader) more(r *binread.Reader) bool {
	t.steps++
	t.invalid = t.invalid || r.Failed()
	t.Partial = t.Partial || t.steps >= mostTableEntries
	return !t.invalid && t.steps < mostTableEntries
}

func (t *scopeReader) add(s Scope) int32 {
	t.List = append(t.List, s)
	return int32(len(t.List) - 1)
}

func (t *scopeReader) result(found bool) *Scopes {
	if !found || t.invalid {
		return nil
	}
	slices.SortStableFunc(t.runs, func(a, b scopeRun) int { return cmp.Compare(a.start, b.start) })
	return t.Scopes
}

// noteHandlerData keeps the place of a function's tables, which are read when they are needed.
func (l *peLoader) noteHandlerData(d handlerData) {
	r := l.at(d.address)
	first := r.U32()
	table := l.Base + uint64(first)
	switch section := l.SectionAt(table); {
	case r.Failed(), first == 0:
		return
	case unwind.Encoding(first) == unwind.Omitted && first>>8&0x80 != 0:
		l.readLandingPads(d.function.Start, d.address) // MinGW keeps an Itanium table here
		return
	case l.isFuncInfo(table) && l.handlerTablesRead[table]:
		return // a catch block shares the table of its function, which comes first
	case section != nil && !section.Code && !l.handlerTablesRead[table]:
		l.LoaderTables = append(l.LoaderTables, table)
	}
	l.handlerTablesRead[table] = true
	l.handlerData = append(l.handlerData, d)
}

// readListed reads the table that an unwind record leads to, and reports whether there is one.
// What __GSHandlerCheck is given is the cookie's offset, which in a large frame looks like an address.
func (t *scopeReader) readListed(d handlerData) bool {
	if t.readTryRanges(d) {
		return true
	}
	r := t.at(d.address)
	t.Table = t.address(&r)
	if t.isFuncInfo(t.Table) {
		t.readFuncInfo()
		return true
	}
	section := t.SectionAt(t.Table)
	return section != nil && !section.Code && t.readCompressed(d.function, t.Table, NoScope, 0)
}

// A tryRange is some code of a __try block.
type tryRange struct {
	Range
	scope Scope
}

// readTryRanges reads the table of __C_specific_handler, which lists inner blocks first.
func (t *scopeReader) readTryRanges(d handlerData) bool {
	const mostRanges = 1 << 10
	r := t.at(d.address)
	count := r.U32()
	if count == 0 || count > mostRanges {
		return false
	}
	var ranges []tryRange
	for range count {
		start, end, routine, target := t.address(&r), t.address(&r), t.address(&r), t.address(&r)
		if r.Failed() || end < start || !t.holdsCode(start) {
			return false
		}
		scope := Scope{Kind: FinallyScope, Entry: routine}
		if target != t.base {
			scope.Kind, scope.Resumes[0] = ExceptScope, target
		}
		const executeHandler = 1 // in place of a filter
		if routine == t.base+executeHandler {
			scope.Entry = 0
		}
		isCode := t.holdsCode(cmp.Or(scope.Entry, target)) && t.holdsCode(cmp.Or(scope.Resumes[0], routine))
		if !isCode {
			return false
		}
		ranges = append(ranges, tryRange{Range{start, end}, scope})
	}
	t.Table, t.Structured, t.TakesFaults = d.address, true, true
	t.nestRanges(ranges)
	return true
}

// nestRanges finds the scope at each place where a range starts or ends.
func (t *scopeReader) nestRanges(ranges []tryRange) {
	known := map[Scope]int32{}
	for _, bounds := range ranges {
		for _, at := range [...]uint64{bounds.Start, bounds.End} {
			inner := int32(NoScope)
			for _, r := range slices.Backward(ranges) {
				if at < r.Start || at >= r.End || len(t.List) == mostTableEntries || t.repeats(r.scope, inner) {
					continue
				}
				r.scope.Next, r.scope.Outside = inner, inner
				if _, isKnown := known[r.scope]; !isKnown {
					known[r.scope] = t.add(r.scope)
				}
				inner = known[r.scope]
			}
			t.runs = append(t.runs, scopeRun{at, inner})
		}
	}
	t.Partial = len(t.List) == mostTableEntries
}

// repeats reports whether s is the same block as a scope, which clang lists once for each run of calls.
func (t *scopeReader) repeats(s Scope, scope int32) bool {
	return scope != NoScope && t.List[scope].Entry == s.Entry && t.List[scope].Resumes == s.Resumes
}

// readStub looks for "mov eax, table; jmp handler", which checks of the stack cookie may precede.
func (t *scopeReader) readStub(address uint64) bool {
	const movEAX, jmp, longestStub = 0xb8, 0xe9, 64
	code := binread.Clamp(t.Bytes(address), 0, longestStub)
	for i := 0; i+6 <= len(code); i++ {
		operand := binread.At(code, uint64(i+1))
		t.Table = t.address(&operand)
		if code[i] == movEAX && code[i+5] == jmp && t.isFuncInfo(t.Table) {
			t.readFuncInfo()
			return true
		}
	}
	return false
}

// readTryLevels reads the table of _except_handler3, or of _except_handler4, which starts with four words about cookies.
func (t *scopeReader) readTryLevels(function, address uint64) bool {
	const cookieWords, entrySize = 16, 12
	table := t.Bytes(address)
	r := binread.At(table, 0)
	if outermost := []byte{0xfe, 0xff, 0xff, 0xff}; bytes.HasPrefix(binread.Clamp(table, cookieWords, 4), outermost) {
		r.Skip(cookieWords)
	}
	t.Table, t.Structured, t.TakesFaults = address, true, true
	for level := int64(0); r.Len() >= entrySize && t.more(&r); level++ {
		entry := address + r.Offset()
		enclosing, filter, block := r.Int(4), t.address(&r), t.address(&r)
		isCode := t.holdsCode(block) && (filter == 0 || t.holdsCode(filter))
		if enclosing < -2 || enclosing >= level || !isCode || level > 0 && t.startsOtherTable(entry, function, block) {
			break
		}
		scope := Scope{Kind: FinallyScope, Entry: block, Next: int32(max(enclosing, NoScope))}
		if filter != 0 {
			scope.Kind, scope.Entry, scope.Resumes[0] = ExceptScope, filter, block
		}
		scope.Outside = scope.Next
		t.States = append(t.States, t.add(scope))
	}
	return len(t.List) > 0
}

// startsOtherTable reports whether an entry is the first of a later function's table, since nothing ends one.
// That function then names the entry before it comes to the entry's handler.
func (t *scopeReader) startsOtherTable(entry, function, handler uint64) bool {
	const longestFunction = 1 << 16
	if handler-function > longestFunction {
		return true
	}
	between := binread.Clamp(t.Bytes(function), 0, handler-function)
	return bytes.Contains(between, binary.LittleEndian.AppendUint32(nil, uint32(entry)))
}
