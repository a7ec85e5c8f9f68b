package artifact

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"unicode/utf16"

	"rea/internal/fixture"
)

// stray is put where a format has no entry.
const stray = "no entry leads here"

func wantStray(t *testing.T, what string, data []byte) {
	t.Helper()
	if read, complaints, _ := survey(t, data); !read[sha256.Sum256([]byte(stray))] {
		t.Errorf("%s: the data is not found. %s", what, complaints)
	}
}

func listed(t *testing.T, data []byte) string {
	var paths []string
	for _, n := range scan(t, saved(t, data)).Inside.Nodes {
		paths = append(paths, n.Path)
	}
	return fmt.Sprint(paths)
}

func padded(data []byte, size int) []byte { return append(data, make([]byte, size-len(data))...) }

// forkedVolume is an HFS+ volume of eight blocks, whose one file "a" has a data fork and a resource fork.
func forkedVolume() []byte {
	const block = 512
	be := binary.BigEndian
	fork := func(size, first, blocks int) []byte {
		return padded(pack(be, uint64(size), uint32(0), uint32(blocks), uint32(first), uint32(blocks)), 80)
	}
	header := slices.Concat(padded(pack(be, "H+\x00\x04", [36]byte{}, uint32(block), uint32(8)), 272), fork(2*block, 3, 2))
	treeHeader := pack(be, [24]byte{}, uint32(1), uint32(1), uint16(block))
	file := slices.Concat(padded(pack(be, uint16(2), [6]byte{}, uint32(16), [30]byte{}, uint16(0o100644)), 88), fork(4, 5, 1), fork(4, 6, 1))
	leaf := pack(be, [8]byte{}, "\xff\x01", uint16(1), uint16(0), uint16(8), uint32(2), uint16(1), utf16.Encode([]rune("a")), file)
	offsets := pack(be, uint16(len(leaf)), uint16(14))
	return slices.Concat(make([]byte, 2*block), padded(header, block), padded(treeHeader, block), padded(leaf, block-len(offsets)), offsets,
		padded([]byte("data"), block), padded([]byte("icon"), 2*block))
}

func TestAResourceForkIsAFileOfItsOwn(t *testing.T) {
	for _, image := range [][]byte{forkedVolume(), udif(forkedVolume())} {
		path := saved(t, image)
		if data, resources := read(t, path+"!/a"), read(t, path+"!/a:rsrc"); string(data) != "data" || string(resources) != "icon" {
			t.Errorf("the forks hold %q and %q", data, resources)
		}
	}
	wantStray(t, "after a volume", slices.Concat(forkedVolume(), gzipped(stray)))
}

func TestADMGListsEveryPartitionButItsMapAndFreeSpace(t *testing.T) {
	mbr, gptHeader := append(make([]byte, 510), 0x55, 0xaa), padded([]byte("EFI PART"), 512)
	gptTable := padded([]byte("\x00\x53\x46\x48\x00\x00\xaa\x11"), 32*512)
	small, large := padded(gzipped(stray), 1024), bytes.Repeat([]byte("boot"), 1<<15)
	image := udif(mbr, gptHeader, gptTable, make([]byte, 1<<17), forkedVolume(), small, large)
	if got := listed(t, image); got != "[a a:rsrc partition-5.img partition-6.img]" {
		t.Error(got)
	}
	if !bytes.Equal(read(t, saved(t, image)+"!/partition-6.img"), large) {
		t.Error("the large partition differs")
	}
	wantStray(t, "in a small partition", image)
	trailer := len(image) - 512
	wantStray(t, "before the trailer", slices.Concat(image[:trailer], gzipped(stray), image[trailer:]))
}

func TestUF2BlocksThatAreNotFlashedAreListedApart(t *testing.T) {
	block := func(flags, number uint32, text string) []byte {
		head := pack(binary.LittleEndian, "UF2\nWQ]\x9e", [6]uint32{flags, 0x1000, uint32(len(text)), number, 2, 0}, text)
		return pack(binary.LittleEndian, padded(head, 508), uint32(0x0ab16f30))
	}
	path := saved(t, slices.Concat(block(0, 0, "code"), block(1, 1, "note")))
	if code, note := read(t, path+"!/0x00001000.bin"), read(t, path+"!/not-flashed/0x00001000.bin"); string(code) != "code" || string(note) != "note" {
		t.Errorf("%q and %q", code, note)
	}
}

func TestWhatLiesBetweenTheSlicesOfAUniversalFileIsFound(t *testing.T) {
	slice := func(cpu uint32) []byte { return pack(binary.LittleEndian, [8]uint32{0xfeedfacf, cpu, 0, 2}) }
	const intel, arm = 0x01000007, 0x0100000c
	header := pack(binary.BigEndian, [2]uint32{0xcafebabe, 2}, [5]uint32{intel, 3, 0x1000, 32, 12}, [5]uint32{arm, 0, 0x2000, 32, 12})
	clean := slices.Concat(padded(header, 0x1000), padded(slice(intel), 0x1000), slice(arm))
	if got := listed(t, clean); got != "[arm64 x86_64]" {
		t.Error(got)
	}
	for _, at := range []int{0x100, 0x1100} {
		file := slices.Clone(clean)
		copy(file[at:], gzipped(stray))
		wantStray(t, fmt.Sprintf("at %#x", at), file)
	}
}

func TestTheMarkOfAJmodLeavesItsCoverageComplete(t *testing.T) {
	directory := t.TempDir()
	fixture.Shell(t, directory, "echo 'module m {}' >module-info.java; javac -d classes module-info.java; jmod create --class-path classes m.jmod", "javac", "jmod")
	module := fixture.Read(t, directory+"/m.jmod")
	if _, complaints, complete := survey(t, module); !complete || listed(t, module) != "[classes/module-info.class]" {
		t.Error(listed(t, module), complaints)
	}
	if _, _, complete := survey(t, slices.Concat(module[:4], []byte("more"), module[4:])); complete {
		t.Error("more than the mark comes before the archive, and it is complete")
	}
}
