package artifact

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/artifact/container"
)

// survey scans data, and returns the digests of all that was read, every complaint, and whether it claims to have seen everything.
func survey(t *testing.T, data []byte) (read map[[sha256.Size]byte]bool, complaints string, complete bool) {
	root, err := Scan(t.Context(), &Item{Path: "x", Data: data, Budget: container.NewBudget(container.Limits{})}, ScanOptions{})
	if err != nil {
		return nil, err.Error(), false
	}
	read, complete = map[[sha256.Size]byte]bool{}, root.Inside != nil
	for p := range root.All() {
		if p.Parent != nil {
			read[p.SHA256] = true
		}
		if p.Damage != nil || p.Mismatch != nil {
			complaints, complete = complaints+fmt.Sprintln(p.Damage, p.Mismatch), false
		}
		if p.Inside != nil && p.Inside.Incomplete {
			complaints, complete = complaints+fmt.Sprintln(p.Inside.Notes), false
		}
	}
	return read, complaints, complete
}

func gzipped(text string) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.Bytes()
}

// missesNothing checks that a container that is cut short, or has more after it, does not pass for whole.
func missesNothing(t *testing.T, data []byte) {
	t.Helper()
	whole, _, _ := survey(t, data)
	format := containerFormat(data)
	for _, size := range []int{60, len(data) / 2 &^ 511, len(data) * 9 / 10, len(data) - 30} {
		cut := data[:max(min(size, len(data)), 0)]
		if containerFormat(cut) != format {
			continue
		}
		read, complaints, complete := survey(t, cut)
		for digest := range whole {
			if complete && !read[digest] {
				t.Fatalf("cut to %d of %d bytes, it lacks a file and is complete", size, len(data))
			}
		}
		if strings.Contains(complaints, "EOF") {
			t.Errorf("cut to %d bytes: %s", size, complaints)
		}
	}
	// What follows a program is no part of the pack in it.
	if !IsExecutable(LeafFormat("", data)) {
		const text = "this came after the end"
		read, _, complete := survey(t, slices.Concat(data, make([]byte, 8), gzipped(text)))
		if complete && !read[sha256.Sum256([]byte(text))] {
			t.Error("what follows it is passed over, and it is complete")
		}
	}
}

// withoutRecord removes the central directory's record of one entry.
func withoutRecord(data []byte, name string) []byte {
	nameAt, end := bytes.LastIndex(data, []byte(name)), bytes.LastIndex(data, []byte("PK\x05\x06"))
	start, le := nameAt-46, binary.LittleEndian
	size := 46 + len(name) + int(le.Uint16(data[start+30:]))
	trailer := slices.Clone(data[end:])
	le.PutUint16(trailer[8:], le.Uint16(trailer[8:])-1)
	le.PutUint16(trailer[10:], le.Uint16(trailer[10:])-1)
	le.PutUint32(trailer[12:], le.Uint32(trailer[12:])-uint32(size))
	return slices.Concat(data[:start], data[start+size:end], trailer)
}

// beforeDirectory inserts bytes between a ZIP file's entries and its directory.
func beforeDirectory(data, inserted []byte) []byte {
	start := binary.LittleEndian.Uint32(data[len(data)-6:])
	out := slices.Concat(data[:start], inserted, data[start:])
	binary.LittleEndian.PutUint32(out[len(out)-6:], start+uint32(len(inserted)))
	return out
}

func TestWhatAZIPDirectoryOmitsIsListedAndItsCoverageUnknown(t *testing.T) {
	inner := string(zipOf(t, zip.Store, "deep", "four"))
	streamed := zipOf(t, zip.Store, "first", "one", "middle", inner, "last", "three")
	sized := fixture.Read(t, recipe{needs: "zip", script: "mkdir in; printf one >first; printf two >middle; zip -qX x.zip first middle"}.makeIn(t, t.TempDir())+"/x.zip")
	twin := func(text string) []byte { return zipOf(t, zip.Store, "a", text) }
	for _, x := range []struct {
		data       []byte
		path, want string
	}{
		{withoutRecord(streamed, "first"), "first", "one"},
		{withoutRecord(streamed, "middle"), "middle!/deep", "four"},
		{withoutRecord(streamed, "last"), "last", "three"},
		{withoutRecord(sized, "middle"), "middle", "two"},
		{withoutRecord(withoutRecord(sized, "middle"), "first"), "first", "one"},
		{beforeDirectory(twin("1"), []byte("stray")), "0x00000038.bin", "stray"},
		{slices.Concat([]byte("#!/bin/sh\n"), streamed), "0x00000000.bin", "#!/bin/sh\n"},
		{slices.Concat(twin("1"), streamed), "0x00000000.zip!/a", "1"},
		{slices.Concat(twin("1"), twin("2")), "0x00000000.zip!/a", "1"},
		{slices.Concat(twin("1"), twin("2")), "a", "2"},
	} {
		path := saved(t, x.data)
		if inside := scan(t, path).Inside; !inside.Incomplete || string(read(t, path+"!/"+x.path)) != x.want {
			t.Errorf("%s: %v", x.path, inside.Notes)
		}
	}
}

func TestWhatAndroidsToolsPutBetweenEntriesIsAccountedFor(t *testing.T) {
	le := binary.LittleEndian
	filler := pack(le, "PK\x03\x04", [24]byte{}, uint16(5), [5]byte{})
	block := pack(le, uint64(40), uint64(8), uint32(0x7109871a), "sign", uint64(40), "APK Sig Block 42")
	data := zipOf(t, zip.Deflate, "AndroidManifest.xml", "x")
	if inside := scan(t, saved(t, beforeDirectory(data, slices.Concat(filler, make([]byte, 99), block)))).Inside; inside.Incomplete || len(inside.Nodes) != 1 {
		t.Errorf("%+v", inside)
	}
	block[0]++
	if !scan(t, saved(t, beforeDirectory(data, block))).Inside.Incomplete {
		t.Error("a malformed signing block is accounted for")
	}
}

func TestEveryPartOfAJoinedOrEmbeddedFileIsReached(t *testing.T) {
	const parts = `mkdir in; echo one >a; seq 2000 >b; c() { echo $1 | cpio -o --quiet -H newc; }; `
	for _, x := range []struct{ needs, script, path string }{
		{"cpio", "{ c a; c b; } >x", "b"},
		{"cpio", "{ c a | gzip; c b | gzip; } >x", "b"},
		{"cpio xz", "{ c a | gzip; head -c 7 /dev/zero; c b | xz; } >x", "b"},
		{"cpio zstd", "{ c a; c a | zstd; c b; } >x", "b"},
		{"cpio lz4", "{ c a | lz4 -l; head -c 4 /dev/zero; c b | gzip; } >x", "b"},
		{"cpio", "{ c a; cat b; } | gzip >x", "trailing-0x000000f0.bin"},
		{"tar", "{ tar c a; tar c b; } >x", "b"},
		{"tar", "{ tar cz a; tar cz b; } >x", "b"},
		{"tar xz", "{ tar c a; gzip <b; } | xz >x", "trailing-0x00002800.gzip!/trailing-0x00002800"},
		{"tar", `{ printf '#!/bin/sh\nexit 0\n'; tar cz b; } >x`, "0x00000011.gzip!/b"},
		{"tar zip", `{ printf '#!/bin/sh\nexit 0\n'; tar c b; } >setup.run; zip -q x.zip setup.run; mv x.zip x`, "setup.run!/0x00000011.tar!/b"},
		{"zip", `zip -q0 in.zip a; zip -q0 out.zip in.zip b; { printf '\1\2\3'; cat out.zip a; } >x`, "0x00000003.zip!/b"},
		{"lz4", `{ printf '\1\2\3'; lz4 -l <b; printf '\275\42\0\0'; head -c 20000 /dev/urandom; } >x`, "0x00000003.lz4!/0x00000003"},
		{"lz4", `seq 1300000 >b; { printf '\1\2\3'; lz4 -l <b; printf 'other data'; } >x`, "0x00000003.lz4!/0x00000003"},
		{"genisoimage", "cp a b in; genisoimage -quiet -J -hide-joliet b -o x in", "B"},
	} {
		directory := recipe{needs: x.needs, script: parts + x.script}.makeIn(t, t.TempDir())
		if got := read(t, directory+"/x!/"+x.path); !bytes.HasSuffix(got, fixture.Read(t, directory+"/b")) || scan(t, directory+"/x").Inside.Incomplete {
			t.Errorf("%s: %d bytes, %v", x.script, len(got), scan(t, directory+"/x").Inside.Notes)
		}
	}
}

func TestWhatCannotBeListedMakesTheListingIncomplete(t *testing.T) {
	for _, x := range []struct{ needs, script, cause string }{
		{"mkfifo", "mkdir -p x/d; mkfifo x/d/pipe", `"d/pipe" is a FIFO`},
		{"tar", "tar c a | head -c 1024 >x || true", "no end mark"},
		{"objcopy", "objcopy -I binary -O srec a y; head -n 2 y >x", "no end record"},
		{"xorriso", "head -c 2048 /dev/urandom >in/boot; xorriso -as mkisofs -quiet -no-emul-boot -b boot -hide boot -o x in", "boot image"},
		{"node node_modules/.bin/asar", "cp a in; $PACKAGES/node_modules/.bin/asar pack in x; echo hidden >>x", "7 bytes"},
	} {
		directory := recipe{needs: x.needs, script: "mkdir in; echo one >a; " + x.script}.makeIn(t, t.TempDir())
		if inside := scan(t, directory+"/x").Inside; !inside.Incomplete || !strings.Contains(fmt.Sprint(inside.Notes), x.cause) {
			t.Errorf("%s: %v", x.script, inside.Notes)
		}
	}
}

func TestUnityHeadersAreAlignedOrNot(t *testing.T) {
	be := binary.BigEndian
	table := pack(be, [16]byte{}, [3]uint32{1, 4, 4}, uint16(0), uint32(1), [2]uint64{0, 4}, uint32(0), "a\x00")
	bundle := func(format uint32, engine string, padding int, table []byte) []byte {
		return pack(be, "UnityFS\x00", format, "5.x.x\x00"+engine+"\x00", uint64(0), [3]uint32{uint32(len(table)), uint32(len(table)), 0x40}, make([]byte, padding), table, "text")
	}
	for _, data := range [][]byte{bundle(6, "2019.4.14f1", 0, table), bundle(6, "2019.4.31f1", 14, table), bundle(6, "0.0.0", 4, table), bundle(8, "6000.0.1f1", 15, table)} {
		if got := read(t, saved(t, data)+"!/a"); string(got) != "text" {
			t.Errorf("%.32q holds %q", data, got)
		}
	}
	if _, complaint, _ := survey(t, bundle(6, "5.6.0f1", 0, make([]byte, 60))); !strings.Contains(complaint, "table of blocks") {
		t.Errorf("a table of nothing gives %q", complaint)
	}
}

func TestGodotPacksOfEachVersionAloneAndInASignedGame(t *testing.T) {
	le := binary.LittleEndian
	directory := pack(le, [2]uint32{1, 4}, "a\x00\x00\x00", [2]uint64{0, 4}, md5.Sum([]byte("text")), uint32(0))
	for version := uint32(2); version <= 4; version++ {
		data := pack(le, "GDPC", [5]uint32{version, 4, 5, 0, 2}, [2]uint64{104, 108}, [64]byte{}, "text", directory)
		if version == 2 {
			data = pack(le, "GDPC", [5]uint32{version, 4, 4, 0, 2}, uint64(96+len(directory)), [64]byte{}, directory, "text")
		}
		game := pack(le, "MZ, the engine, which mentions GDPC", data, uint64(len(data)), "GDPC", "\x00\x00a signature")
		for _, file := range [][]byte{data, game} {
			if got := read(t, saved(t, file)+"!/a"); string(got) != "text" {
				t.Errorf("version %d holds %q", version, got)
			}
			survive(t, file)
		}
	}
}

func TestRecordsAreReadAsEditorsSaveThem(t *testing.T) {
	for _, format := range []string{"ihex", "srec"} {
		directory := recipe{needs: "objcopy", script: "mkdir in; seq 99 >a; objcopy -I binary -O " + format + " a x"}.makeIn(t, t.TempDir())
		clean := strings.ReplaceAll(string(fixture.Read(t, directory+"/x")), "\r", "")
		for _, text := range []string{
			"\ufeff" + clean, "\n \r\n" + clean, strings.ReplaceAll(clean, "\n", "\r"), "\ufeff\r" + strings.ReplaceAll(clean, "\n", " \r"),
			"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		} {
			path := saved(t, []byte(text))
			if !bytes.Equal(read(t, path+"!/0x00000000.bin"), fixture.Read(t, directory+"/a")) || scan(t, path).Inside.Incomplete {
				t.Errorf("%.30q is misread", text)
			}
		}
	}
}
