// Package archive reads the formats that pack named files: ZIP, tar, ar, cpio and their kin.
package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

const (
	zipLocal, zipCentral, zipEnd = "PK\x03\x04", "PK\x01\x02", "PK\x05\x06"
	zip64End, zip64Locator       = "PK\x06\x06", "PK\x06\x07"
	// javaModule comes before the archive in a .jmod file.
	javaModule = "JM\x01\x00"
	// inZip64 stands in for a field that the ZIP64 extra field holds.
	inZip64 = 0xffffffff
	// deflateRatio is the most that deflate can expand.
	deflateRatio = 1032
)

// ZIP reads ZIP files and the packages built on them. It is as lenient as Android's
// installer, since packages are damaged on purpose in ways that the installer ignores.
var ZIP = container.Format{
	Name: "zip", List: listZIP, Magic: zipLocal,
	Match: func(data binread.View) bool { return data.Is(0, zipLocal) || data.Is(0, zipEnd) },
	Extent: func(in container.Input) int {
		for end := 0; ; end++ {
			next := bytes.Index(in.Data.From(end), []byte(zipEnd))
			if next < 0 {
				return 0
			}
			end += next
			directory := zipDirectory(in.Data, end)
			if directory == nil {
				return 0
			}
			// An archive that is stored inside this one counts its offsets from a later start.
			if directory.shift <= 0 {
				return end + 22 + in.Data.LE16(end+20)
			}
		}
	},
}

// PrefixedZIP reads a ZIP file that follows other data, such as a launcher.
var PrefixedZIP = container.Format{
	Name: "zip", List: listZIP,
	Match: func(data binread.View) bool {
		const longestComment = 1024 // the search is made in every file
		tail := max(len(data)-22-longestComment, 0)
		at := bytes.LastIndex(data[tail:], []byte(zipEnd))
		end := tail + at
		return at >= 0 && end+22+data.LE16(end+20) == len(data) && zipDirectory(data, end) != nil
	},
}

type centralDirectory struct {
	start, shift, count int
	// trailer is where the records that end the archive start.
	trailer int
}

// zipDirectory finds the central directory that an end record describes.
func zipDirectory(data binread.View, end int) *centralDirectory {
	count, size, offset := data.LE16(end+10), data.LE32(end+12), data.LE32(end+16)
	if data.Is(end-20, zip64Locator) {
		for _, at := range []int{data.LE64(end - 12), end - 76} {
			if data.Is(at, zip64End) {
				count, size, offset, end = data.LE64(at+32), data.LE64(at+40), data.LE64(at+48), at
				break
			}
		}
	}
	starts := []int{offset, end - size}
	// In archives that were joined, the offset may lead to the directory of an earlier one.
	if offset+size < end && data.Is(offset+size, zipEnd) {
		starts = starts[1:]
	}
	for _, start := range starts {
		if data.Is(start, zipCentral) || size == 0 && count == 0 && start == 0 {
			return &centralDirectory{start, start - offset, count, end}
		}
	}
	return nil
}

func listZIP(in container.Input, out *container.Listing) error {
	data := in.Data
	var directory *centralDirectory
	end := len(data)
	for directory == nil && end > 0 {
		end = bytes.LastIndex(data[:end], []byte(zipEnd))
		if end >= 0 {
			directory = zipDirectory(data, end)
		}
	}
	if directory == nil {
		return salvageZIP(in, out)
	}
	if directory.shift > 0 {
		out.Note("%d bytes of other data come before the archive.", directory.shift)
	}
	claimed := []container.Range{signingBlock(data, directory.start)}
	if data.Is(0, javaModule) {
		claimed = append(claimed, container.Range{End: len(javaModule)})
	}
	out.Entries = memory.Grow("listing the entries", out.Entries, max(min(directory.count, len(data)/46, in.Budget.MaxEntries), 0))
	at := directory.start
	for data.Is(at, zipCentral) {
		name, extra := data.LE16(at+28), data.LE16(at+30)
		z := zipEntry{
			flags: data.LE16(at + 8), method: data.LE16(at + 10), crc: data.LE32(at + 16),
			stored: data.LE32(at + 20), size: data.LE32(at + 24), header: data.LE32(at + 42),
			name: string(data.Slice(at+46, name)), extra: data.Slice(at+46+name, extra),
		}
		if system := data.U8(at + 5); system == 3 || system == 19 {
			z.mode = data.LE16(at + 40)
		} else {
			z.name = strings.ReplaceAll(z.name, `\`, "/")
		}
		if !out.Add(z.entry(in, directory.shift)) {
			return nil
		}
		claimed = append(claimed, z.claim(data, directory.shift))
		at += 46 + name + extra + data.LE16(at+32)
	}
	if len(out.Entries) < directory.count {
		out.Cut("The central directory breaks off after %d of %d entries.", len(out.Entries), directory.count)
	}
	out.Format, out.End = zipFamily(out.Entries), end+22+data.LE16(end+20)
	claimed = append(claimed, container.Range{Start: directory.start, End: at})
	listUnaccounted(container.Gaps(container.Range{End: directory.trailer}, claimed), in, out)
	return nil
}

// claim returns the bytes that a record of the central directory accounts for.
func (z zipEntry) claim(data binread.View, shift int) container.Range {
	z.widen()
	if strings.HasSuffix(z.name, "/") && z.size != 0 {
		z.stored = 0 // a directory's content is never read
	}
	return z.extent(data, z.header+shift)
}

type zipEntry struct {
	name                                           string
	extra                                          binread.View
	flags, method, crc, stored, size, header, mode int
}

// widen reads the ZIP64 extra field, and reports whether the extra fields are well formed.
func (z *zipEntry) widen() bool {
	for extra := z.extra; len(extra) >= 4; extra = extra.From(4 + extra.LE16(2)) {
		if extra.LE16(0) != 1 {
			continue
		}
		body := extra.Slice(4, extra.LE16(2))
		sound := body != nil
		for _, field := range []*int{&z.size, &z.stored, &z.header} {
			if *field == inZip64 {
				if sound = len(body) >= 8; sound {
					*field, body = body.LE64(0), body[8:]
				}
			}
		}
		return sound
	}
	return true
}

var zipMethods = map[int]codec.Method{0: codec.Stored, 8: codec.Deflate, 12: codec.Bzip2, 14: codec.LZMA, 20: codec.Zstd, 93: codec.Zstd, 95: codec.XZ}

func (z zipEntry) entry(in container.Input, shift int) container.Entry {
	const encrypted, aes = 1, 99
	e := container.Entry{Info: container.Info{Name: z.name}}
	if !z.widen() {
		e.Note("Its ZIP64 extra field is malformed, and was ignored.")
	}
	if e.SetMode(z.mode); strings.HasSuffix(z.name, "/") {
		e.Kind, e.Executable = container.Directory, false
		return e
	}
	header := z.header + shift
	if !in.Data.Is(header, zipLocal) {
		e.Size, e.Damage = container.Unknown, errors.New("its local header is missing")
		return e
	}
	e.Offset = localDataAt(in.Data, header)
	e.Size, e.Checksum = z.size, container.CRC32(z.crc)
	rest := in.Data.From(e.Offset)
	method, known := zipMethods[z.method]
	if !known {
		// Android treats a method that it does not know as one of the two that it does.
		if method = codec.Deflate; e.Checksum.Check(rest.Slice(0, z.size)) == nil {
			method = codec.Stored
		}
	}
	raw := rest.Slice(0, z.stored)
	switch {
	case method == codec.Stored && z.stored != z.size && z.flags&encrypted == 0:
		if other := rest.Slice(0, z.size); other != nil && e.Checksum.Check(other) == nil {
			raw = other
		}
		e.Size = len(raw)
		e.Note("It is stored plainly but declares two sizes, %d and %d.", z.stored, z.size)
	case method == codec.Deflate && (z.size < 0 || z.size > deflateRatio*(len(raw)+1)) && raw != nil:
		e.Size = container.Unknown
		e.Note("Its declared size of %d is impossible, and was ignored.", uint64(z.size))
	}
	if e.Stored = len(raw); method == codec.Deflate && len(rest) > 0 {
		raw = rest // the stream marks its own end, so a wrong stored size is harmless
	}
	if raw == nil {
		e.Size, e.Damage = container.Unknown, container.ErrTruncated
		return e
	}
	z.attach(&e, method, raw, in.Budget)
	if z.flags&encrypted == 0 && known {
		return e
	}
	switch sound := readsSoundly(&e, in.Budget); {
	case sound && known:
		e.Note("It is flagged as encrypted but is not; the flag was ignored.")
	case sound:
		e.Note("It declares compression method %d, but reads correctly as %s.", z.method, method)
	case z.flags&encrypted != 0 || z.method == aes:
		e.Encrypted, e.Damage = true, errors.New("it is encrypted")
	default:
		e.Damage = fmt.Errorf("compression method %d is not supported", z.method)
	}
	return e
}

func (z zipEntry) attach(e *container.Entry, method codec.Method, raw binread.View, budget *container.Budget) {
	size := z.size
	switch method {
	case codec.Stored:
		e.Data = raw
	case codec.LZMA:
		e.Open = func() (io.Reader, error) {
			return codec.Open(method, append(codec.LZMAHeader(raw.Slice(4, 5), size), raw.From(9)...), budget)
		}
	default:
		e.Open = func() (io.Reader, error) { return codec.Open(method, raw, budget) }
	}
}

// readsSoundly reports whether an entry's content matches its checksum.
func readsSoundly(e *container.Entry, budget *container.Budget) bool {
	if budget.Spend(max(e.Size, 0)) != nil {
		return false
	}
	data, err := e.Read(budget, nil)
	return err == nil && e.Checksum.Check(data) == nil
}

// zipFamily names a package by the manifest that it holds.
func zipFamily(entries []container.Entry) string {
	family := "zip"
	for i := range entries {
		switch name := entries[i].Name; {
		case name == "AndroidManifest.xml":
			return "apk"
		case name == "BundleConfig.pb":
			return "aab"
		case name == "AppxManifest.xml" || name == "AppxMetadata/AppxBundleManifest.xml":
			return "msix"
		case strings.HasPrefix(name, "Payload/") && strings.Contains(name, ".app/"):
			return "ipa"
		case path.Ext(name) == ".nuspec" && !strings.Contains(name, "/"):
			return "nupkg"
		case name == "ets/modules.abc" || name == "module.json" || name == "pack.info":
			family = "hap"
		case name == "META-INF/MANIFEST.MF" && family == "zip":
			family = "jar"
		}
	}
	return family
}
