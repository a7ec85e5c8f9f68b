package image

import (
	"debug/pe"
	"strings"

	"rea/internal/base/binread"
)

// separateMergedData makes sections of their own of the constants that the linker was told to put among the code,
// as in Microsoft's own libraries. Its list of what went where is one of the debug entries.
func (l *peLoader) separateMergedData() {
	const entrySize, typeField, groupsType = 28, 12, 13
	for r := l.directory(pe.IMAGE_DIRECTORY_ENTRY_DEBUG); r.Len() >= entrySize; {
		entry := binread.At(r.Bytes(entrySize), typeField)
		kind, size, rva := entry.U32(), entry.U32(), entry.U32()
		if kind == groupsType {
			l.carveConstantGroups(l.span(l.address(rva), uint64(size)))
			return
		}
	}
}

func (l *peLoader) carveConstantGroups(table []byte) {
	const signatureSize, fieldsSize, mostRuns = 4, 8, 16
	var runs []Range
	continues := false
	for at := signatureSize; at+fieldsSize < len(table); {
		r := binread.At(table, uint64(at))
		start, size := l.address(r.U32()), uint64(r.U32())
		name := binread.CString(table[at+fieldsSize:])
		at += fieldsSize + (len(name)+4)&^3 // with its terminator, padded
		stem, _, _ := strings.Cut(name, "$")
		switch {
		case !constantGroups[stem] || !l.holdsCode(start):
			continues = false
		case continues:
			runs[len(runs)-1].End = start + size
		default:
			runs, continues = append(runs, Range{start, start + size}), true
		}
	}
	for _, run := range runs[:min(len(runs), mostRuns)] {
		if s := l.SegmentAt(run.Start); !s.Writable {
			l.carve(Section{Name: ".rdata", Start: run.Start, End: run.End, Constant: true})
		}
	}
}

var constantGroups = map[string]bool{
	".rdata": true, ".xdata": true, ".edata": true, ".idata": true, ".CRT": true, ".rtc": true,
	".00cfg": true, ".gfids": true, ".giats": true, ".gehcont": true, ".cfguard": true,
}
