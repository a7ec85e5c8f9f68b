package codec

import "rea/internal/base/binread"

// A window is the output of a byte-oriented LZ77 decoder.
type window struct {
	in    binread.Reader
	out   []byte
	limit int
	err   error
}

func (w *window) ok() bool {
	if w.err == nil && w.in.Failed() {
		w.err = errCorrupt
	}
	return w.err == nil
}

func (w *window) literals(n int) {
	if w.out = append(w.out, w.in.Bytes(uint64(n))...); len(w.out) > w.limit {
		w.err = errTooLong
	}
}

func (w *window) repeat(distance, n int) {
	if distance > len(w.out) || n > w.limit-len(w.out) {
		w.err = errCorrupt
		return
	}
	for range n {
		w.out = append(w.out, w.out[len(w.out)-distance])
	}
}

// expandADC decodes Apple Data Compression, which old disk images use.
func expandADC(data []byte, limit int) ([]byte, error) {
	w := window{in: binread.At(data, 0), limit: limit}
	for w.ok() && w.in.Len() > 0 {
		switch op := int(w.in.U8()); {
		case op >= 0x80:
			w.literals(op - 0x7f)
		case op >= 0x40:
			w.repeat(int(w.in.U8())<<8+int(w.in.U8())+1, op-0x3c)
		default:
			w.repeat(op&3<<8+int(w.in.U8())+1, op>>2+3)
		}
	}
	return w.out, w.err
}

// expandLZO decodes LZO1X. The meaning of a low opcode depends on how many literals came last.
func expandLZO(data []byte, limit int) ([]byte, error) {
	w := window{in: binread.At(data, 0), limit: limit}
	length := func(op, mask int) int {
		n := op & mask
		for more := n == 0; more && w.ok(); {
			b := int(w.in.U8())
			if more = b == 0; more {
				n += 255
			} else {
				n += mask + b
			}
		}
		return n
	}
	literals := 0
	if len(data) > 0 && data[0] > 17 {
		literals = int(w.in.U8()) - 17
		w.literals(literals)
	}
	for w.ok() {
		op := int(w.in.U8())
		tail := op
		switch {
		case op >= 64:
			w.repeat(int(w.in.U8())<<3+op>>2&7+1, op>>5+1)
		case op >= 32:
			n := length(op, 31) + 2
			tail = int(w.in.U16())
			w.repeat(tail>>2+1, n)
		case op >= 16:
			n := length(op, 7) + 2
			tail = int(w.in.U16())
			distance := op&8<<11 + tail>>2
			if distance == 0 && w.ok() {
				return w.out, nil
			}
			w.repeat(distance+0x4000, n)
		case literals == 0:
			literals = length(op, 15) + 3
			w.literals(literals)
			continue
		case literals < 4:
			w.repeat(int(w.in.U8())<<2+op>>2+1, 2)
		default:
			w.repeat(int(w.in.U8())<<2+op>>2+2049, 3)
		}
		literals = tail & 3
		w.literals(literals)
	}
	return w.out, w.err
}
