package redact

import "math/bits"

// A spelling is known to a filter by its first longHead bytes, or by headBytes of them if it is shorter.
// Thousands of tokens in hex would share all the heads of four bytes.
const headBytes, longHead = 4, 8

// A filter is a Bloom filter of the starts of spellings. It rules out nearly every place of a text at once.
type filter struct {
	set      []uint64
	shift    int
	hasShort bool
}

func newFilter(spellings int) filter {
	const bitsForEach, leastBits = 256, 1 << 14
	power := bits.Len(uint(max(spellings*bitsForEach, leastBits) - 1))
	return filter{set: make([]uint64, 1<<power/64), shift: 64 - power}
}

func (f *filter) bit(head uint64) (word *uint64, mask uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	hash := head * goldenRatio >> f.shift
	return &f.set[hash/64], 1 << (hash % 64)
}

func (f *filter) has(head uint64) bool {
	word, mask := f.bit(head)
	return *word&mask != 0
}

func (f *filter) add(spelling string) {
	head := headAt(spelling, 0)
	if len(spelling) < longHead {
		head, f.hasShort = head&shortMask, true
	}
	word, mask := f.bit(head)
	*word |= mask
}

const shortMask = 1<<(8*headBytes) - 1

func headAt[Text string | []byte](text Text, at int) (head uint64) {
	for i := min(at+longHead, len(text)) - 1; i >= at; i-- {
		head = head<<8 | uint64(text[i])
	}
	return head
}

// nextHead returns the first place from an offset on at which a spelling may start, or -1.
func nextHead[Text string | []byte](f *filter, text Text, from int) int {
	head := headAt(text, from)
	for i := from; i+headBytes <= len(text); i++ {
		if f.has(head) || f.hasShort && f.has(head&shortMask) {
			return i
		}
		head >>= 8
		if i+longHead < len(text) {
			head |= uint64(text[i+longHead]) << (8 * (longHead - 1))
		}
	}
	return -1
}
