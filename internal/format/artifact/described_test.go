package artifact

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pierrec/lz4/v4"

	"rea/internal/fixture"
)

// The producers of these formats run only on other systems, or are too large to install for a test.

func pack(order binary.ByteOrder, fields ...any) (out []byte) {
	for _, field := range fields {
		if text, ok := field.(string); ok {
			field = []byte(text)
		}
		out, _ = binary.Append(out, order, field)
	}
	return out
}

// udif wraps partitions in a compressed disk image.
func udif(partitions ...[]byte) []byte {
	var fork bytes.Buffer
	tables, sectors := "", 0
	for _, partition := range partitions {
		tables += fmt.Sprintf("<dict><key>Data</key><data>%s</data><key>Name</key><string>(Apple_HFS : 0)</string></dict>",
			base64.StdEncoding.EncodeToString(storePartition(&fork, partition)))
		sectors += len(partition) / 512
	}
	xml := `<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict><key>resource-fork</key><dict><key>blkx</key><array>` + tables + `</array></dict></dict></plist>`
	return pack(binary.BigEndian, fork.Bytes(), xml, "koly", [3]uint32{4, 512, 1}, [3]uint64{0, 0, uint64(fork.Len())}, [176]byte{},
		uint64(fork.Len()), uint64(len(xml)), [260]byte{}, uint64(sectors), [12]byte{})
}

// storePartition adds a volume's chunks to the data fork, and returns their table.
func storePartition(fork *bytes.Buffer, volume []byte) []byte {
	var rows []byte
	row := func(kind uint32, sector, sectors, at int) {
		rows = append(rows, pack(binary.BigEndian, kind, uint32(0), uint64(sector), uint64(sectors), uint64(at), uint64(fork.Len()-at))...)
	}
	sector := 0
	for chunk := range slices.Chunk(volume, 1<<16) {
		at, kind := fork.Len(), uint32(2)
		if bytes.Count(chunk, []byte{0}) < len(chunk) {
			w := zlib.NewWriter(fork)
			_, _ = w.Write(chunk)
			_, kind = w.Close(), 0x80000005
		}
		row(kind, sector, len(chunk)/512, at)
		sector += len(chunk) / 512
	}
	row(0xffffffff, sector, 0, fork.Len())
	return pack(binary.BigEndian, "mish", uint32(1), uint64(0), uint64(sector), [176]byte{}, uint32(len(rows)/40), rows)
}

func TestDMGAroundAVolumeFromMacOS(t *testing.T) {
	volume := fixture.Module(t, "dmg/test/fixtures/test.dmg")
	path := saved(t, udif(fixture.Read(t, volume)))
	fixture.Shell(t, filepath.Dir(path), "7z x -bso0 -tdmg -oraw x; cmp raw/* "+volume+"; 7z x -bso0 -oout "+volume+" || true", "7z")
	extracted, _ := filepath.Glob(filepath.Dir(path) + "/out/*")
	root, compared := scan(t, path), 0
	for _, n := range root.Inside.Nodes {
		if n.Hashed && n.Length > 0 {
			if compared++; !bytes.Equal(read(t, path+"!/"+n.Path), fixture.Read(t, extracted[0]+"/"+n.Path)) {
				t.Errorf("%s differs", n.Path)
			}
		}
	}
	if root.Format != "dmg" || compared < 20 {
		t.Errorf("%d files of a %s were compared", compared, root.Format)
	}
	survive(t, fixture.Read(t, path))
}

// described returns containers by format, each of which holds the text as "a".
func described(t testing.TB) (files map[string][]byte, text string) {
	text = strings.Repeat("payload ", 50)
	var deflated bytes.Buffer
	w, _ := flate.NewWriter(&deflated, 6)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	const signature = "\x8b\x12\x02\xb9\x6a\x61\x20\x38\x72\x7b\x93\x02\x14\xd7\xa0\x32\x13\xf5\xb9\xe6\xef\xae\x33\x18\xee\x3b\x2d\xce\x24\xb3\x6a\xae"
	bundle := pack(binary.LittleEndian, "\x7fELF", uint64(44+deflated.Len()), signature, deflated.Bytes(),
		[3]uint32{6, 0, 1}, "\x02id", [40]byte{}, [3]uint64{44, uint64(len(text)), uint64(deflated.Len())}, "\x01\x01a")

	block := make([]byte, 500)
	n, _ := lz4.CompressBlock([]byte(text[:300]), block, nil)
	table := pack(binary.BigEndian, [16]byte{}, uint32(2), uint32(300), uint32(n), uint16(2), uint32(100), uint32(100), uint16(0),
		uint32(1), uint64(0), uint64(len(text)), uint32(4), "a\x00")
	unity := pack(binary.BigEndian, "UnityFS\x00", uint32(6), "5.x.x\x002018.4.0f1\x00", uint64(0), uint32(len(table)), uint32(len(table)), uint32(0x40), table, block[:n], text[300:])

	chunk := fixture.Shell(t, filepath.Dir(fixture.Write(t, "a", text)), "echo a | cpio -o --quiet -H odc | xz", "cpio", "xz")
	pbzx := pack(binary.BigEndian, "pbzx", [3]uint64{1 << 24, 1024, uint64(len(chunk))}, chunk)

	return map[string][]byte{"dotnet-bundle": bundle, "unityfs": unity, "pbzx": pbzx}, text
}

func TestDotNetBundleUnityFSAndPBZX(t *testing.T) {
	files, text := described(t)
	for format, data := range files {
		if path := saved(t, data); scan(t, path).Format != format || string(read(t, path+"!/a")) != text {
			t.Errorf("%s is misread", format)
		}
		survive(t, data)
	}
}
