package archive

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const arMagic = "!<arch>\n"

// Ar reads static libraries, with GNU, BSD or Microsoft long names.
var Ar = container.Format{Name: "ar", Match: func(data binread.View) bool { return data.Is(0, arMagic) }, List: listAr}

// Deb reads a Debian package as dpkg-deb --raw-extract lays it out: the files it installs,
// and its control files under DEBIAN.
var Deb = container.Format{Name: "deb", Match: func(data binread.View) bool { return data.Is(0, arMagic+"debian-binary") }, List: listDeb}

func listAr(in container.Input, out *container.Listing) error {
	const headerSize = 60
	var names binread.View
	for at := len(arMagic); at < len(in.Data); {
		size, err := strconv.Atoi(strings.TrimSpace(in.Data.Text(at+48, 10)))
		if err != nil || size < 0 || !in.Data.Is(at+58, "`\n") {
			out.Cut("The header at offset %#x is damaged, so nothing after it is listed.", at)
			break
		}
		name, start := strings.TrimRight(in.Data.Text(at, 16), " "), at+headerSize
		at = binread.Align(start+size, 2)
		if n, err := strconv.Atoi(strings.TrimPrefix(name, "#1/")); err == nil && strings.HasPrefix(name, "#1/") {
			name, start, size = in.Data.Text(start, n), start+n, size-n
		} else if n, err := strconv.Atoi(strings.TrimPrefix(name, "/")); err == nil && name[0] == '/' {
			line, _, _ := bytes.Cut(names.From(n).Upto(binread.MaxString), []byte("\n"))
			name = binread.CString(line)
		}
		switch {
		case name == "//":
			names = in.Data.Slice(start, size)
		case name == "/" || name == "/SYM64/" || strings.HasPrefix(name, "__.SYMDEF"):
		case !out.Add(container.Span(strings.TrimSuffix(name, "/"), in.Data, start, size)):
			return nil
		}
		if start+size > len(in.Data) {
			out.Cut("The archive is cut short.")
			out.End = start
		}
	}
	return nil
}

func listDeb(in container.Input, out *container.Listing) error {
	parts := container.NewListing("", in.Budget)
	if err := listAr(in, parts); err != nil {
		return err
	}
	out.Notes, out.Incomplete = parts.Notes, parts.Incomplete
	for _, part := range parts.Entries {
		control := strings.HasPrefix(part.Name, "control.tar")
		if !control && !strings.HasPrefix(part.Name, "data.tar") {
			if part.Name != "debian-binary" {
				part.Name = "DEBIAN/" + part.Name
				out.Add(part)
			}
			continue
		}
		if part.Damage != nil {
			part.Data = in.Data.From(parts.End)
		}
		first := len(out.Entries)
		if err := listPayload(listTar, part.Data, in, out); err != nil {
			return err
		}
		for i := first; control && i < len(out.Entries); i++ {
			out.Entries[i].Name = "DEBIAN/" + strings.TrimPrefix(out.Entries[i].Name, "./")
		}
	}
	if !slices.ContainsFunc(parts.Entries, func(part container.Entry) bool { return strings.HasPrefix(part.Name, "data.tar") }) {
		out.Cut("The archive of the files that it installs is missing, so it may be cut short.")
	}
	describeDeb(out)
	return nil
}

// describeDeb applies the control files: the package's identity, and each file's MD5.
func describeDeb(out *container.Listing) {
	sums := map[string]string{}
	for i := range out.Entries {
		switch e := &out.Entries[i]; e.Name {
		case "DEBIAN/md5sums":
			for line := range strings.Lines(string(e.Data)) {
				if sum, name, ok := strings.Cut(strings.TrimSuffix(line, "\n"), "  "); ok {
					sums[path.Clean(name)] = sum
				}
			}
		case "DEBIAN/control":
			out.Declared = container.Declare("deb-package")
			for line := range strings.Lines(string(e.Data)) {
				switch name, value, _ := strings.Cut(line, ":"); name {
				case "Package", "Version", "Architecture", "Depends":
					out.Declared.Fields[strings.ToLower(name)] = strings.TrimSpace(value)
				}
			}
		default:
			if sum := sums[path.Clean(e.Name)]; sum != "" && e.Kind == container.File {
				e.Checksum = container.Checksum{Algorithm: "md5", Value: sum}
			}
		}
	}
}
