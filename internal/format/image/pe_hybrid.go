package image

import "rea/internal/base/binread"

// checkHybrid deals with a file that holds code for two CPUs, which its load configuration says.
//
// An ARM64EC file has the header of an x86-64 one, so that old programs load it, but most of its code is AArch64's.
// An ARM64X file is an ordinary AArch64 file to a process of that kind, with a second copy for
// x86-64 processes that it never runs.
func (l *peLoader) checkHybrid(metadata uint64) error {
	switch {
	case metadata == 0:
		return nil
	case l.Architecture == X8664:
		return &Error{Cause: UnsupportedCPU, Format: PE, Detail: "ARM64EC, which mixes AArch64 and x86-64 code"}
	case l.Architecture == X86:
		return &Error{Cause: UnsupportedCPU, Format: PE, Detail: "CHPE, which mixes AArch64 and x86 code"}
	}
	l.warn("this is an ARM64X file; only its ordinary AArch64 code is searched for functions, and not its ARM64EC half")
	const versionSize, rowSize, kindBits, nativeCode = 4, 8, 3, 0
	fields := l.at(metadata + versionSize)
	codeMap, count := l.address(fields.U32()), uint64(fields.U32())
	for r := binread.At(l.span(codeMap, count*rowSize), 0); r.Len() >= rowSize && l.spend(1); {
		start, size := r.U32(), uint64(r.U32())
		if start&kindBits != nativeCode {
			at := l.address(start &^ kindBits)
			l.DataInCode = append(l.DataInCode, Range{at, at + size})
		}
	}
	return nil
}
