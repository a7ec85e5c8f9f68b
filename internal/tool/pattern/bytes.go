package pattern

import (
	"bytes"
	"encoding/hex"
	"math/bits"
	"strings"

	"rea/internal/base/fault"
)

// Bytes are a masked byte string. The anchor is the byte with the most fixed bits.
type Bytes struct {
	Value, Mask []byte
	anchor      int
}

// ParseBytes reads hex pairs, with ?? for any byte, and a mask that may be "".
func ParseBytes(pattern, mask string) (n Bytes, err error) {
	n.Value, n.Mask, err = hexPairs("pattern", pattern)
	if err != nil {
		return n, err
	}
	if mask != "" {
		given, _, err := hexPairs("mask", mask)
		if err != nil {
			return n, err
		}
		if len(given) != len(n.Mask) {
			return n, fault.Argument("mask", "the mask has %d bytes and the pattern %d", len(given), len(n.Mask))
		}
		for i := range given {
			n.Mask[i] &= given[i]
		}
	}
	for i := range n.Mask {
		n.Value[i] &= n.Mask[i]
		if bits.OnesCount8(n.Mask[i]) > bits.OnesCount8(n.Mask[n.anchor]) {
			n.anchor = i
		}
	}
	if len(n.Mask) == 0 || n.Mask[n.anchor] == 0 {
		return n, fault.Argument("pattern", "the pattern fixes no bit, so it would match everywhere")
	}
	return n, nil
}

func hexPairs(argument, text string) (value, mask []byte, err error) {
	for group := range strings.FieldsSeq(text) {
		for ; group != ""; group = group[2:] {
			pair := group[:min(2, len(group))]
			decoded, err := hex.DecodeString(pair)
			switch {
			case pair == "??":
				value, mask = append(value, 0), append(mask, 0)
			case err != nil:
				return nil, nil, fault.Argument(argument, "%q in %s is neither two hex digits nor ??", pair, argument)
			default:
				value, mask = append(value, decoded[0]), append(mask, 0xff)
			}
		}
	}
	return value, mask, nil
}

// Next returns the first position at or after from where n matches, or -1.
func (n Bytes) Next(data []byte, from int) int {
	for last := len(data) - len(n.Value); from <= last; from++ {
		if n.Mask[n.anchor] == 0xff {
			skip := bytes.IndexByte(data[from+n.anchor:last+n.anchor+1], n.Value[n.anchor])
			if skip < 0 {
				break
			}
			from += skip
		}
		same := 0
		for same < len(n.Value) && data[from+same]&n.Mask[same] == n.Value[same] {
			same++
		}
		if same == len(n.Value) {
			return from
		}
	}
	return -1
}
