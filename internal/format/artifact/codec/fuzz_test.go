package codec

import (
	"slices"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/artifact/container"
)

func FuzzExpand(f *testing.F) {
	methods := []Method{Gzip, XZ, Zstd, Bzip2, LZ4, LZMA, Zlib, Deflate, LZ4Block, LZO, ADC}
	add := func(method Method, data string) {
		if out, err := Block(method, []byte(data), 1<<16); err != nil || len(out) == 0 {
			f.Errorf("the seed for %s gives %q, %v", method, out, err)
		}
		f.Add(uint8(slices.Index(methods, method)), []byte(data))
	}
	for _, command := range []string{
		"gzip", "zstd", "pzstd -q", "bzip2", "lz4", "lz4 -l", "xz -0 -Flzma", "xz -0 -T2 --block-size=99", "xz -Cnone --x86 --arm --armthumb --lzma2=preset=0",
		"xz -Cnone --powerpc --sparc --arm64 --lzma2=preset=0", "xz -Csha256 --delta=dist=3 --lzma2=preset=0",
	} {
		data := fixture.Shell(f, f.TempDir(), "{ seq 30; seq 40; } | "+command, "xz", "zstd", "bzip2", "lz4")
		add(Detect([]byte(data)), data)
	}
	add(Zlib, "\x78\x9c\x4b\x04\x00\x00\x62\x00\x62")
	add(Deflate, "\x4b\x04\x00")
	add(LZ4Block, "\x44abcd\x04\x00\x50efghi")
	add(LZO, "\x15abcd\x6c\x00\x11\x00\x00")
	add(ADC, "\x83abcd\x04\x03\x41\x00\x02")
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		fixture.Frugal(t)
		const limit = 1 << 20
		method := methods[int(which)%len(methods)]
		if out, _ := Block(method, data, limit); len(out) > limit {
			t.Errorf("a block of %s expands to %d bytes", method, len(out))
		}
		if out, used, _ := Expand(method, data, container.NewBudget(container.Limits{MaxBytes: limit})); used > len(data) || len(out) > limit {
			t.Errorf("%s took %d of %d bytes and gave %d", method, used, len(data), len(out))
		}
	})
}
