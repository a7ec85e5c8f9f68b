// Package artifact opens containers by content, reaches files through outer!/inner paths,
// and scans and extracts whole trees. Each format is a container.Format in a package below it.
package artifact

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/archive"
	"rea/internal/format/artifact/container"
	"rea/internal/format/artifact/filesystem"
	"rea/internal/format/artifact/firmware"
	"rea/internal/format/artifact/packed"
)

// formats are tried in order, so one that refines or wraps another comes before it.
var formats = []*container.Format{
	&filesystem.DMG, &archive.ZIP, &archive.Deb, &archive.Ar, &archive.RPM, &archive.Tar, &archive.Stream, &archive.CPIO,
	&archive.ASAR, &archive.Xar, &archive.PBZX, &archive.SevenZip, &archive.Universal,
	&filesystem.SquashFS, &filesystem.ISO, &filesystem.HFS,
	&firmware.UImage, &firmware.DeviceTree, &firmware.IntelHex, &firmware.SRecord, &firmware.UF2, &firmware.DfuSe, &firmware.ESPFlash, &firmware.ESPImage,
	&packed.PYZ, &packed.UnityFS, &packed.Godot, &packed.PyInstaller, &packed.DotNet, &packed.NodeSEA, &archive.PrefixedZIP,
}

func containerFormat(data []byte) *container.Format {
	for _, f := range formats {
		if f.Match(data) {
			return f
		}
	}
	return nil
}

// IsContainer reports whether data holds other files. A packed program is both that and an executable.
func IsContainer(data []byte) bool { return containerFormat(data) != nil }

// HoldsMembers reports whether an item's code is in its members. A universal binary is one program.
func (it *Item) HoldsMembers() bool {
	if it.IsDirectory() {
		return true
	}
	format := LeafFormat(it.Path, it.Data)
	if worthSearching(it.Path, it.Data, true) {
		c, err := it.Open()
		it.Budget.Reset()
		return c != nil || err != nil
	}
	return format != archive.Universal.Name && IsContainer(it.Data)
}

// Unknown is the format of bytes that nothing recognises.
const Unknown = "unknown"

var signatures = []struct{ magic, format string }{
	{"\x7fELF", "elf"}, {"\xcf\xfa\xed\xfe", "mach-o"}, {"\xce\xfa\xed\xfe", "mach-o"}, {"\xfe\xed\xfa\xce", "mach-o"}, {"\xfe\xed\xfa\xcf", "mach-o"},
	{"\x00asm", "wasm"}, {"dex\n0", "dex"}, {"\xca\xfe\xba\xbe", "java-class"}, {"PANDA\x00\x00\x00", "ark-bytecode"},
	{"bplist00", "plist"}, {"BOMStore", "bom"}, {"NIBArchive", "nib"}, {"\x03\x00\x08\x00", "android-xml"}, {"\x02\x00\x0c\x00", "android-resources"},
	{"\x89PNG\r\n", "png"}, {"\xff\xd8\xff", "jpeg"}, {"GIF8", "gif"}, {"RIFF", "riff"}, {"OggS", "ogg"}, {"icns", "icns"}, {"%PDF-", "pdf"},
	{"SQLite format 3\x00", "sqlite"}, {"#!", "script"},
}

// LeafFormat names what data is when it is not taken as a container. Only text is told apart by its name.
func LeafFormat(name string, data binread.View) string {
	switch {
	case len(data) == 0:
		return "empty"
	case data.Is(0, "MZ") && data.Is(data.LE32(0x3c), "PE\x00\x00"):
		return "pe"
	case archive.Universal.Match(data):
		return archive.Universal.Name
	}
	for _, s := range signatures {
		if data.Is(0, s.magic) {
			return s.format
		}
	}
	extension := path.Ext(name)
	if extension == ".pyc" && data.Is(2, "\r\n") {
		return "python-bytecode"
	}
	head := data.Upto(1024)
	if !isText(head) {
		return Unknown
	}
	head = bytes.TrimLeft(head, "\ufeff \t\r\n")
	switch strings.ToLower(extension) {
	case ".js", ".mjs", ".cjs":
		return "javascript"
	case ".map":
		if head.Is(0, "{") {
			return "source-map"
		}
	case ".json":
		return "json"
	}
	if bytes.HasPrefix(head, []byte("<")) && bytes.Contains(head, []byte("<plist")) {
		return "plist"
	}
	return "text"
}

func isText(head []byte) bool {
	for i := 0; i < len(head); {
		r, size := utf8.DecodeRune(head[i:])
		if r < ' ' && (r < '\t' || r > '\r') && r != 0x1b || r == utf8.RuneError && size == 1 && len(head)-i >= utf8.UTFMax {
			return false
		}
		i += size
	}
	return true
}

// IsAndroidPackage reports whether a container's format is one whose DEX files together are one program.
func IsAndroidPackage(format string) bool { return format == "apk" || format == "aab" }

// HoldsCode reports whether a file may have functions to analyse, given its format from LeafFormat.
func HoldsCode(name, format string) bool {
	script := slices.Contains([]string{".js", ".mjs", ".cjs", ".jsbundle"}, strings.ToLower(path.Ext(name))) || path.Base(name) == "index.android.bundle"
	return IsExecutable(format) || format == "dex" || format != "empty" && (script || IsPage(name))
}

// IsPage reports whether a name is that of an HTML file.
func IsPage(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".html" || extension == ".htm"
}

// IsExecutable reports whether a format from LeafFormat is one of machine code.
func IsExecutable(format string) bool {
	return format == "elf" || format == "pe" || format == "mach-o" || format == archive.Universal.Name
}
