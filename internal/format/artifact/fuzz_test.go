package artifact

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/pierrec/lz4/v4"

	"rea/internal/fixture"
	"rea/internal/format/artifact/container"
)

// smallTree stands in for tree, so that most of a seed is structure and not content.
const smallTree = `mkdir -p in/a/b/c/d/e/f/g/h/i in/bin; seq 99 >in/README; seq 40 >in/noise.bin; echo x >in/a/long-enough-for-a-table.txt
	echo run >in/bin/run; chmod +x in/bin/run; ln -s ../README in/a/link; ln in/README in/same`

// seeds runs the named recipes on a small tree.
func seeds(f *testing.F, names ...string) (files [][]byte) {
	f.Helper()
	for _, name := range names {
		r := recipes[slices.IndexFunc(recipes, func(r recipe) bool { return r.name == name })]
		// Where a recipe wants a large program, a small file does.
		r.script = smallTree + "\n" + strings.NewReplacer(`cp "$(command -v gzip)" in;`, "", "$(seq 700)", "1").Replace(r.script)
		files = append(files, fixture.Read(f, r.makeIn(f, f.TempDir())+"/x"))
	}
	return files
}

func scanFuzzed(t *testing.T, data []byte) {
	fixture.Frugal(t)
	scanDamaged(t, data, container.Limits{MaxBytes: 16 << 20, MaxEntries: 2000})
}

func FuzzArchives(f *testing.F) {
	for _, data := range seeds(f, "zip64", "zip streamed", "zip prefixed", "zip lzma", "tar pax", "tar sparse", "ar", "deb zstd", "rpm gzip",
		"cpio newc", "cpio odc", "cpio binary", "7z", "pkg", "asar") {
		f.Add(data)
	}
	noDirectory, _, _ := bytes.Cut(zipOf(f, zip.Deflate, "a", "first", "b", "second"), []byte("PK\x01\x02"))
	f.Add(noDirectory)
	f.Add(withoutRecord(zipOf(f, zip.Deflate, "listed", "first", "omitted", "second"), "omitted"))
	f.Add(pack(binary.BigEndian, [7]uint32{0xcafebabe, 1, 0x01000007, 3, 28, 4, 0}, "\xcf\xfa\xed\xfe"))
	f.Fuzz(scanFuzzed)
}

func FuzzFirmwareAndPackedPrograms(f *testing.F) {
	le, be := binary.LittleEndian, binary.BigEndian
	firmware := seeds(f, "uimage multi", "fit", "fit external", "intel hex", "s-record", "uf2", "dfuse", "godot")
	for _, data := range firmware {
		f.Add(data)
	}
	f.Add(slices.Concat([]byte("\x00\x01\x02"), firmware[0], make([]byte, 99), firmware[1]))
	f.Add([]byte(fixture.Run(f, "dtc", "-q", "-O", "dtb", fixture.Write(f, "a.dts", `/dts-v1/; /memreserve/ 1 2; / { a = "b", "c"; d { e = <1>; f = [01]; }; };`))))
	files, _ := described(f)
	for _, data := range files {
		f.Add(data)
	}
	esp := pack(le, "\xe9\x01\x02\x00", uint32(0x40080400), "\xee", [15]byte{}, [3]uint32{0x40080400, 4, 0}, [11]byte{}, "\xef")
	pyz := pack(be, "PYZ\x00\xa7\x0d\r\n", uint32(20), "\x78\x9c\x03\x00\x00\x00\x00\x01",
		"\xdb\x01\x00\x00\x00)\x02\xda\x01m)\x03\xe9\x00\x00\x00\x00i\x0c\x00\x00\x00i\x08\x00\x00\x00")
	size := uint32(len(pyz))
	for _, seed := range []struct {
		format string
		data   []byte
	}{
		{"esp-image", esp},
		{"esp-flash-image", pack(le, esp, make([]byte, 0x1000-len(esp)), "\xaa\x50\x00\x00", [2]uint32{0, 48}, "factory", [13]byte{}, "\xeb\xeb")},
		{"pyz", pyz},
		{"pyinstaller", pack(be, "\x7fELF", pyz, [4]uint32{20, 0, size, size}, "\x00zp\x00", "MEI\x0c\x0b\x0a\x0b\x0e", [4]uint32{size + 108, size, 20, 311}, [64]byte{})},
		{"node-sea", pack(le, "\x7fELF", [2]uint32{0x0143da20, 8}, uint64(7), "main.js", uint64(1), "1", uint64(1), uint64(1), "n", uint64(1), "x")},
	} {
		if format := containerFormat(seed.data); format == nil || format.Name != seed.format {
			f.Errorf("the seed for %s is not one", seed.format)
		}
		f.Add(seed.data)
	}
	f.Fuzz(scanFuzzed)
}

// FuzzFilesystems takes its images as LZ4 blocks: they are mostly zeros, on which mutations would be wasted.
func FuzzFilesystems(f *testing.F) {
	images := seeds(f, "iso relocated", "iso joliet", "squashfs gzip", "squashfs lzo")
	plain := recipe{needs: "mksquashfs", script: smallTree + "; mksquashfs in x -quiet -no-progress -noI -noD -noF -noX"}
	volume := fixture.Read(f, fixture.Module(f, "dmg/test/fixtures/test.dmg"))
	for _, image := range append(images, fixture.Read(f, plain.makeIn(f, f.TempDir())+"/x"), volume, udif(volume[:1<<16])) {
		block := make([]byte, lz4.CompressBlockBound(len(image)))
		n, _ := lz4.CompressBlock(image, block, nil)
		f.Add(block[:n])
	}
	image := make([]byte, len(volume))
	f.Fuzz(func(t *testing.T, block []byte) {
		if n, err := lz4.UncompressBlock(block, image); err == nil {
			scanFuzzed(t, image[:n:n])
		}
	})
}
