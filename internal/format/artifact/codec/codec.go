// Package codec expands compressed bytes within a budget.
package codec

import (
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz/lzma"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
	"rea/internal/format/artifact/container"
)

// A Method is a way of compressing.
type Method string

// The methods. Those up to Zlib have a header that Detect recognises.
const (
	Gzip     Method = "gzip"
	XZ       Method = "xz"
	Zstd     Method = "zstd"
	Bzip2    Method = "bzip2"
	LZ4      Method = "lz4"
	LZMA     Method = "lzma"
	Zlib     Method = "zlib"
	Deflate  Method = "deflate"
	Brotli   Method = "brotli"
	LZ4Block Method = "lz4-block"
	LZO      Method = "lzo"
	ADC      Method = "adc"
	Stored   Method = "stored"
)

// maxWindow bounds the dictionary that a header can make a decoder allocate.
const maxWindow = 128 << 20

// Detect returns the method whose header starts data, or "".
func Detect(data binread.View) Method {
	switch {
	case data.Is(0, "\x1f\x8b\x08") && data.U8(3) < 0x20:
		return Gzip
	case data.Is(0, "\xfd7zXZ\x00"):
		return XZ
	case data.Is(zstdHintSize(data), "\x28\xb5\x2f\xfd"):
		return Zstd
	case data.Is(0, "BZh") && data.Is(4, "1AY&SY"):
		return Bzip2
	case data.Is(0, "\x04\x22\x4d\x18") || data.Is(0, LegacyLZ4Magic):
		return LZ4
	case looksLikeLZMA(data):
		return LZMA
	}
	return ""
}

// zstdHintSize measures the skippable frame in which pzstd gives the length of the next one, or gives 0.
func zstdHintSize(data binread.View) int {
	if data.Is(0, "\x50\x2a\x4d\x18\x04\x00\x00\x00") {
		return 12
	}
	return 0
}

// LZMA has no magic number: this accepts the properties that xz and the firmware tools write.
func looksLikeLZMA(data binread.View) bool {
	window, size := data.LE32(1), data.LE64(5)
	return len(data) > 18 && (data[0] == 0x5d || data[0] == 0x6d) && data[13] == 0 &&
		window >= 1<<12 && window <= 1<<30 && bits.OnesCount(uint(window)) <= 2 && (size == -1 || size > 0 && size < 1<<32)
}

// Expand decodes the stream that starts data, and says how much of data it took. After an
// error the output is what was decoded before it.
func Expand(method Method, data []byte, budget *container.Budget) (out []byte, used int, err error) {
	return expand(method, data, 4*min(len(data), 1<<14), func(grown, total, read int) error {
		if err := budget.Ratio(total, read); err != nil {
			return err
		}
		return budget.Spend(grown)
	})
}

// Block decodes a piece that expands to at most limit bytes. The caller has budgeted for them.
func Block(method Method, data []byte, limit int) ([]byte, error) {
	switch method {
	case Stored:
		return data, nil
	case LZO:
		return expandLZO(data, limit)
	case ADC:
		return expandADC(data, limit)
	case LZ4Block:
		size := min(limit, 256*len(data))
		out := memory.Grow(work, []byte(nil), size)[:size]
		n, err := lz4.UncompressBlock(data, out)
		return out[:max(n, 0)], err
	}
	out, _, err := expand(method, data, min(limit, 64*len(data))+1, func(_, total, _ int) error {
		if total > limit {
			return errTooLong
		}
		return nil
	})
	return out, err
}

var (
	errTooLong = errors.New("it expands to more than its declared size")
	errCorrupt = errors.New("the compressed data is corrupt")
)

// work names what a refusal for want of memory is of.
const work = "decompressing the content"

// An allowance is asked as output grows: by how much, to what total, from how much input.
type allowance func(grown, total, read int) error

func expand(method Method, data []byte, guess int, allow allowance) (out []byte, used int, err error) {
	if method == XZ {
		out, used, err = expandXZ(data, allow)
		return out, used, container.Explain(err)
	}
	if method == LZ4 && bytes.HasPrefix(data, []byte(LegacyLZ4Magic)) {
		return expandLegacyLZ4(data, allow)
	}
	out = memory.Grow(work, out, guess)
	// Parallel compressors write several streams, one after another.
	for more := true; more && err == nil; more = method != LZMA && Detect(data[used:]) == method {
		if method == Zstd {
			used = min(used+zstdHintSize(data[used:]), len(data))
		}
		rest := binread.View(data[used:])
		source := bytes.NewReader(rest.Upto(frameLength(method, rest)))
		read := func() int { return int(source.Size()) - source.Len() }
		var r io.Reader
		if r, err = open(method, source); err != nil {
			break
		}
		out, err = drain(out, r, func(grown, total int) error { return allow(grown, total, used+read()) })
		if used += read(); method == Bzip2 && err != nil && strings.Contains(err.Error(), "continuation file") {
			used, err = used-2, nil // the decoder looked for another stream and found other data
		}
	}
	return out, used, container.Explain(err)
}

func drain(out []byte, r io.Reader, allow func(grown, total int) error) ([]byte, error) {
	if c, ok := r.(io.Closer); ok {
		defer c.Close()
	}
	for {
		if len(out) == cap(out) {
			out = memory.Grow(work, out, len(out)+512)
		}
		n, err := r.Read(out[len(out):min(cap(out), len(out)+1<<20)])
		out = out[:len(out)+n]
		if refusal := allow(n, len(out)); refusal != nil {
			return nil, refusal
		}
		if err == io.EOF {
			return out, nil
		} else if err != nil {
			return out, err
		}
	}
}

// Open returns a reader of a compressed stream, for a caller that meters it.
func Open(method Method, data []byte, budget *container.Budget) (io.Reader, error) {
	if method == XZ {
		out, _, err := Expand(XZ, data, budget)
		return bytes.NewReader(out), err
	}
	return open(method, bytes.NewReader(data))
}

func open(method Method, source *bytes.Reader) (io.Reader, error) {
	switch method {
	case Stored:
		return source, nil
	case Deflate:
		return inflate(source)
	case Zlib:
		return zlib.NewReader(source)
	case Brotli:
		return brotli.NewReader(source), nil
	case Gzip:
		r, err := gzip.NewReader(source)
		if err == nil {
			r.Multistream(false)
		}
		return r, err
	case Bzip2:
		return bzip2.NewReader(source), nil
	case LZ4:
		return lz4.NewReader(source), nil
	case LZMA:
		return openLZMA(source)
	case Zstd:
		r, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			return nil, err
		}
		return r.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("%s compression is not supported", method)
}

// An archive holds thousands of small deflate streams, and a decoder is 40 KB.
var inflaters sync.Pool

type inflater struct{ io.Reader }

func (i *inflater) Close() error {
	inflaters.Put(i)
	return nil
}

func inflate(source io.Reader) (io.Reader, error) {
	if i, ok := inflaters.Get().(*inflater); ok {
		return i, i.Reader.(flate.Resetter).Reset(source, nil)
	}
	return &inflater{flate.NewReader(source)}, nil
}

// LZMAHeader returns the header that turns five property bytes and raw data into an LZMA stream.
func LZMAHeader(properties []byte, size int) []byte {
	return binary.LittleEndian.AppendUint64(slices.Clone(properties), uint64(size))
}

// openLZMA shrinks the declared dictionary to what the content can need.
func openLZMA(source *bytes.Reader) (io.Reader, error) {
	header := make(binread.View, 13)
	if _, err := io.ReadFull(source, header); err != nil {
		return nil, err
	}
	window := min(header.LE32(1), maxWindow, source.Len()<<13)
	if size := header.LE64(5); size >= 0 {
		window = min(window, size)
	}
	binary.LittleEndian.PutUint32(header[1:], uint32(max(window, lzma.MinDictCap)))
	return lzma.NewReader(&prefixed{header, source})
}

// prefixed is an io.ByteReader, so that the decoder takes no more input than it uses.
type prefixed struct {
	header []byte
	*bytes.Reader
}

func (p *prefixed) Read(into []byte) (int, error) {
	if len(p.header) == 0 {
		return p.Reader.Read(into)
	}
	n := copy(into, p.header)
	p.header = p.header[n:]
	return n, nil
}

// frameLength finds the end of a frame for the decoders that would read beyond it.
func frameLength(method Method, data binread.View) int {
	flags := data.U8(4)
	switch {
	case method == Zstd:
		single := flags >> 5 & 1
		at := 6 - single + [...]int{0, 1, 2, 4}[flags&3] + [...]int{single, 2, 4, 8}[flags>>6]
		for last := false; !last && at < len(data); {
			header := data.LE16(at) | data.U8(at+2)<<16
			size := header >> 3
			if header>>1&3 == 1 {
				size = 1
			}
			at, last = at+3+size, header&1 != 0
		}
		return at + flags&4
	case method == LZ4 && data.Is(0, "\x04"):
		at := 7 + flags&8 + 4*(flags&1)
		for data.LE32(at) != 0 {
			at += 4 + data.LE32(at)&^(1<<31) + flags&16/4
		}
		return at + 4 + flags&4
	}
	return len(data)
}

// Attach makes an entry's content the expansion of its stored bytes.
func Attach(e *container.Entry, method Method, size int, budget *container.Budget) {
	stored := e.Data
	e.Size, e.Data = max(size, container.Unknown), nil
	e.Open = func() (io.Reader, error) { return Open(method, stored, budget) }
}
