package artifact

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/klauspost/compress/zstd"

	"rea/internal/base/fault"
	"rea/internal/fixture"
	"rea/internal/format/artifact/container"
)

func check(t testing.TB, _ any, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipOf takes names and contents in turn.
func zipOf(t testing.TB, method uint16, files ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	w.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	for file := range slices.Chunk(files, 2) {
		to, err := w.CreateHeader(&zip.FileHeader{Name: file[0], Method: method, Extra: []byte("\x55\x55\x04\x00abcd")})
		check(t, to, err)
		_, _ = io.WriteString(to, file[1])
	}
	check(t, nil, w.Close())
	return out.Bytes()
}

func saved(t testing.TB, data []byte) string { return fixture.Write(t, "x", string(data)) }

func TestZIPFieldsThatAndroidIgnoresAreIgnored(t *testing.T) {
	text := strings.Repeat("classes ", 99)
	for name, patch := range map[string]struct {
		at    int
		bytes string
	}{
		"encryption flag": {8, "\x09"}, "invented method": {10, "\x39\x30"}, "impossible size": {24, "\xf0\xff\xff\x7f"},
		"malformed ZIP64": {47, "\x01\x00\xff\x00"},
	} {
		for _, method := range []uint16{zip.Store, zip.Deflate} {
			data := zipOf(t, method, "a", text, "b", "fine")
			copy(data[bytes.Index(data, []byte("PK\x01\x02"))+patch.at:], patch.bytes)
			path := saved(t, data)
			if n := scan(t, path).Inside.Nodes[0]; string(read(t, path+"!/a")) != text || len(n.Notes) != 1 {
				t.Errorf("%s, method %d: notes %q", name, method, n.Notes)
			}
		}
	}
}

func TestZIPWithZstd(t *testing.T) {
	if got := read(t, saved(t, zipOf(t, zstd.ZipMethodWinZip, "a", "text"))+"!/a"); string(got) != "text" {
		t.Errorf("it holds %q", got)
	}
}

func TestOneDamagedEntryLeavesTheRest(t *testing.T) {
	data := zipOf(t, zip.Store, "a", "first", "b", "second", "c", "third")
	altered := scan(t, saved(t, bytes.Replace(data, []byte("second"), []byte("sec0nd"), 1)))
	if n := altered.Inside.Nodes; n[0].Mismatch != nil || n[1].Mismatch == nil || fault.From(altered.Contradiction()).Details.LogicalPath != "b" {
		t.Errorf("the nodes are %+v", n)
	}
	cut := saved(t, data[:bytes.Index(data, []byte("third"))+2])
	if root := scan(t, cut); !root.Inside.Incomplete || root.Inside.Nodes[2].Damage == nil || string(read(t, cut+"!/b")) != "second" {
		t.Errorf("the contents are %+v", root.Inside)
	}
	encrypted := recipe{needs: "zip", script: "zip -qj -P secret x.zip in/README; zip -qj x.zip in/bin/run"}.make(t)
	if n := scan(t, encrypted+"/x.zip").Inside.Nodes; !n[0].Encrypted || n[0].Hashed || !n[1].Hashed {
		t.Errorf("the nodes are %+v", n)
	}
}

func TestASARDecoysAndCompanions(t *testing.T) {
	header := `{"files":{"good":{"size":2,"offset":"0"},"negative":{"size":-1000,"offset":"0"},"huge":{"size":6.6e306,"offset":"0"},
		"absent":{"size":1,"unpacked":true},"..":{"files":{"outside":{"size":1,"unpacked":true}}},"link":{"link":"good"}}}`
	var data []byte
	for _, n := range []int{4, len(header) + 8, len(header) + 4, len(header)} {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	path := saved(t, append(data, header+"ok"...))
	check(t, nil, os.Mkdir(path+".unpacked", 0o700))
	check(t, nil, os.WriteFile(filepath.Join(filepath.Dir(path), "outside"), []byte("!"), 0o600))
	var damaged []string
	for _, n := range scan(t, path).Inside.Nodes {
		if n.Damage != nil {
			damaged = append(damaged, n.Path)
		}
	}
	if fmt.Sprint(damaged) != "[%2E%2E/outside absent huge negative]" || string(read(t, path+"!/link")) != "ok" {
		t.Errorf("the damaged entries are %v", damaged)
	}
}

func TestOddNamesStayApartAndBelowTheRoot(t *testing.T) {
	var data bytes.Buffer
	w := tar.NewWriter(&data)
	check(t, nil, w.WriteHeader(&tar.Header{Name: "up", Typeflag: tar.TypeSymlink, Linkname: "../.."}))
	for _, name := range []string{"../evil", "/abs", "File", "file", "file", "bad\xff\x1b", "up/through", "a!/b"} {
		check(t, nil, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(name)), Format: tar.FormatGNU}))
		_, _ = io.WriteString(w, name)
	}
	check(t, nil, w.Close())
	path := saved(t, data.Bytes())
	var names []string
	for _, n := range scan(t, path).Inside.Nodes {
		if names = append(names, n.Path); n.Kind == container.File && string(read(t, path+"!/"+n.Path)) != n.Name {
			t.Errorf("%s does not lead to %q", n.Path, n.Name)
		}
	}
	if fmt.Sprint(names) != "[%2E%2E/evil File a!/b abs bad%FF%1B file file~2 up/through up~2]" {
		t.Errorf("the names are %v", names)
	}
	if _, err := Resolve(path+"!/up~2/etc", container.Limits{}); err == nil || !strings.Contains(err.Error(), "leads out") {
		t.Errorf("a link out of the container gave %v", err)
	}
}

func TestARealFileWinsOverAMember(t *testing.T) {
	path := saved(t, zipOf(t, zip.Store, "in.zip", string(zipOf(t, zip.Deflate, "a", "member"))))
	if got := read(t, path+"!/in.zip!/a"); string(got) != "member" {
		t.Errorf("it holds %q", got)
	}
	check(t, nil, os.Mkdir(path+"!", 0o700))
	check(t, nil, os.WriteFile(path+"!/in.zip", zipOf(t, zip.Store, "a", "real"), 0o600))
	if got := read(t, path+"!/in.zip!/a"); string(got) != "real" {
		t.Errorf("it holds %q", got)
	}
}

func manyEntries(t testing.TB, n int) []byte {
	var files []string
	for i := range n {
		files = append(files, fmt.Sprintf("d%d/f%d", i%100, i), fmt.Sprint(i))
	}
	return zipOf(t, zip.Store, files...)
}

func TestTwoHundredThousandEntriesAreOrdinary(t *testing.T) {
	root := scan(t, saved(t, manyEntries(t, 200_000)))
	if len(root.Inside.Nodes) != 200_000 || root.Inside.Incomplete || root.Contradiction() != nil {
		t.Errorf("%d entries: %v", len(root.Inside.Nodes), root.Inside.Notes)
	}
}

func TestBombsAreRefusedInBoundedMemory(t *testing.T) {
	nested := []byte("core")
	for range 20 {
		nested = zipOf(t, zip.Store, "z", string(nested))
	}
	// Many directory records share one entry's bytes.
	one := zipOf(t, zip.Deflate, "z", string(make([]byte, 10<<20)))
	start, end := bytes.Index(one, []byte("PK\x01\x02")), len(one)-22
	overlapping := slices.Concat(one[:start], bytes.Repeat(one[start:end], 1000), one[end:])
	// The padding would pay for the whole entry, if its size were honest.
	lying := zipOf(t, zip.Deflate, "z", string(make([]byte, 80<<20)))
	copy(lying[bytes.Index(lying, []byte("PK\x01\x02"))+24:], "\x01\x00\x00\x00")
	lying = append(lying, make([]byte, 1<<20)...)
	directory := t.TempDir()
	fixture.Shell(t, directory, `for c in gzip xz zstd; do head -c 20M /dev/zero | $c -1 >one; for i in $(seq 500); do cat one; done >$c; done`, "xz", "zstd")
	for _, c := range []struct {
		path, limit string
		limits      container.Limits
	}{
		{saved(t, nested), "max_depth", container.Limits{}},
		{saved(t, overlapping), "max_ratio", container.Limits{}},
		{saved(t, lying), "max_ratio", container.Limits{}},
		{directory + "/gzip", "max_ratio", container.Limits{}},
		{directory + "/zstd", "max_ratio", container.Limits{}},
		{directory + "/xz", "max_ratio", container.Limits{}},
		{saved(t, one), "max_expanded_bytes", container.Limits{MaxBytes: 1 << 20}},
		{saved(t, manyEntries(t, 50)), "max_entries", container.Limits{MaxEntries: 49}},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		it, err := Resolve(c.path, c.limits)
		check(t, it, err)
		_, err = Scan(t.Context(), it, ScanOptions{})
		runtime.ReadMemStats(&after)
		if err == nil || fault.From(err).Details.Constraint != c.limit || after.TotalAlloc-before.TotalAlloc > 1<<30 {
			t.Errorf("%s: %v, after allocating %d MB", c.path, err, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}

func TestAFileThatChangesBetweenListingAndReadingIsRefused(t *testing.T) {
	for _, change := range []string{"truncate -s 2 x", "echo more >>x", "echo other >y; touch -d yesterday y; mv y x"} {
		directory := filepath.Dir(saved(t, []byte("first\n")))
		it, err := Resolve(directory, container.Limits{})
		check(t, it, err)
		c, err := it.Open()
		check(t, c, err)
		fixture.Shell(t, directory, change)
		if _, err := c.Item(&c.Members[0]); err == nil || fault.From(err).Code != fault.ArtifactChanged {
			t.Errorf("%s: %v", change, err)
		}
	}
}

func TestAFileThatIsBeingWrittenIsRefused(t *testing.T) {
	path := saved(t, nil)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, file, err)
	var writer sync.WaitGroup
	var stop atomic.Bool
	writer.Go(func() {
		for size := int64(0); !stop.Load(); size++ {
			_ = file.Truncate(4<<20 + size%1000)
		}
		_ = file.Close()
	})
	for tries := 0; err == nil && tries < 10_000; tries++ {
		_, err = Resolve(path, container.Limits{})
	}
	stop.Store(true)
	if writer.Wait(); err == nil || fault.From(err).Code != fault.ArtifactChanged {
		t.Error(err)
	}
}
