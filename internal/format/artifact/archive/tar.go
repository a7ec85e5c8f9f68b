package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const tarBlock = 512

// Tar reads the V7, ustar, GNU and pax forms of tar.
var Tar = container.Format{Name: "tar", Match: isTarHeader, List: listTar, Magic: "ustar", MagicAt: 257, Extent: container.ExtentByListing(listTar)}

func isTarHeader(data binread.View) bool {
	if len(data) < tarBlock || data[0] == 0 || data[148] != '0' && data[148] != ' ' {
		return false
	}
	declared, err := strconv.ParseInt(strings.Trim(string(data[148:156]), " \x00"), 8, 32)
	sum := 8 * int64(' ')
	for i, b := range data[:tarBlock] {
		if i < 148 || i >= 156 {
			sum += int64(b)
		}
	}
	return err == nil && sum == declared
}

func listTar(in container.Input, out *container.Listing) error {
	files := map[string]int{}
	for at := 0; at < len(in.Data); {
		source := bytes.NewReader(in.Data[at:])
		r := tar.NewReader(source)
		h, err := r.Next()
		if err == io.EOF {
			// Archives that were joined are read as one, as tar --ignore-zeros does.
			out.End = len(in.Data) - source.Len()
			at = skipZeros(in.Data, out.End)
			if at%tarBlock == 0 && isTarHeader(in.Data[at:]) {
				continue
			}
			return nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			out.Cut("The header at offset %#x is damaged, and its entry was passed over.", at)
			for at += tarBlock; at < len(in.Data) && !isTarHeader(in.Data[at:]); {
				at += tarBlock
			}
			continue
		}
		at = len(in.Data) - source.Len()
		e := container.Span(h.Name, in.Data, at, 0)
		switch h.Typeflag {
		case tar.TypeXGlobalHeader:
			at = binread.Align(at, tarBlock)
			continue
		case tar.TypeDir:
			e.Kind = container.Directory
		case tar.TypeSymlink:
			e.Kind, e.Link = container.Symlink, h.Linkname
		case tar.TypeChar, tar.TypeBlock, tar.TypeFifo:
			e.Kind = container.Metadata
		case tar.TypeLink:
			if i, ok := files[path.Clean(h.Linkname)]; ok {
				e = out.Entries[i]
				e.Name = h.Name
			} else {
				e.Damage = fmt.Errorf("it is a hard link to %q, which the archive does not hold", h.Linkname)
			}
		default:
			if h.Typeflag == tar.TypeGNUSparse || h.PAXRecords["GNU.sparse.major"]+h.PAXRecords["GNU.sparse.size"] != "" {
				e.Size, e.Open = int(h.Size), func() (io.Reader, error) { return r, nil }
				if err := in.Budget.Spend(e.Size); err != nil {
					return err
				}
				e.Data, e.Damage = e.Read(in.Budget, nil)
				e.Open, at = nil, len(in.Data)-source.Len()
			} else if e = container.Span(h.Name, in.Data, at, int(h.Size)); e.Damage != nil {
				out.Cut("The archive is cut short.")
				at = len(in.Data)
			}
			e.Executable, files[path.Clean(h.Name)] = h.Mode&0o111 != 0, len(out.Entries)
			at = binread.Align(at+e.Stored, tarBlock)
		}
		if !out.Add(e) {
			break
		}
	}
	if !out.Incomplete {
		out.Cut("The archive has no end mark, so it may be cut short.")
	}
	out.End = len(in.Data)
	return nil
}
