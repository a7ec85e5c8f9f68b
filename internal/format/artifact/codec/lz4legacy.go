package codec

import (
	"github.com/pierrec/lz4/v4"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

// LegacyLZ4Magic starts the form of LZ4 that Linux kernels and initramfs images use.
const LegacyLZ4Magic = "\x02\x21\x4c\x18"

// expandLegacyLZ4 decodes a series of blocks that has no end mark, so the library would
// take whatever follows it for a damaged block.
func expandLegacyLZ4(data binread.View, allow allowance) (out []byte, at int, err error) {
	const fullBlock = 8 << 20
	var buffer []byte
	// Only the last block is short, so after a full one more is expected.
	expected := true
	for at < len(data) {
		if data.Is(at, LegacyLZ4Magic) {
			at, expected = at+4, true
			continue
		}
		size := data.LE32(at)
		if size == len(out) && len(out) > 0 && (!expected || !data.Has(at+4, size)) && data.Has(at, 4) {
			return out, at + 4, nil // a kernel's build appends the expanded size
		}
		if size == 0 {
			break
		}
		block := data.Slice(at+4, size)
		if room := min(fullBlock, 256*len(block)); len(buffer) < room {
			buffer = make([]byte, room)
		}
		n, err := lz4.UncompressBlock(block, buffer)
		switch broken := err != nil || block == nil; {
		case broken && !expected:
			return out, at, nil
		case block == nil:
			return out, at, container.ErrCutShort
		case broken:
			return out, at, errCorrupt
		}
		at, expected = at+4+size, n == fullBlock
		if err := allow(n, len(out)+n, at); err != nil {
			return nil, at, err
		}
		out = append(out, buffer[:n]...)
	}
	return out, at, nil
}
