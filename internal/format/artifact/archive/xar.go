package archive

import (
	"crypto/sha512"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

// Xar reads xar archives, which Apple's installer packages are.
var Xar = container.Format{Name: "xar", Match: func(data binread.View) bool { return data.Is(0, "xar!\x00") }, List: listXar}

// PBZX reads the chunked xz stream that holds the payload of a newer installer package.
var PBZX = container.Format{Name: "pbzx", Match: func(data binread.View) bool { return data.Is(0, "pbzx\x00") }, List: listPBZX}

type xarStyled struct {
	Style    string `xml:"style,attr"`
	Link     string `xml:"link,attr"`
	Encoding string `xml:"enctype,attr"`
	Text     string `xml:",chardata"`
}

type xarFile struct {
	ID       string    `xml:"id,attr"`
	Name     xarStyled `xml:"name"`
	Type     xarStyled `xml:"type"`
	Link     string    `xml:"link"`
	Mode     string    `xml:"mode"`
	Offset   int       `xml:"data>offset"`
	Length   int       `xml:"data>length"`
	Size     int       `xml:"data>size"`
	Encoding xarStyled `xml:"data>encoding"`
	Checksum xarStyled `xml:"data>extracted-checksum"`
	Files    []xarFile `xml:"file"`
}

func listXar(in container.Input, out *container.Listing) error {
	start, stored := in.Data.BE16(4), in.Data.BE64(8)
	text, _, err := codec.Expand(codec.Zlib, in.Data.Slice(start, stored), in.Budget)
	var toc struct {
		Files []xarFile `xml:"toc>file"`
	}
	if err == nil {
		err = xml.Unmarshal(text, &toc)
	}
	if err != nil {
		return fmt.Errorf("its table of contents is damaged: %w", container.Explain(err))
	}
	byID, hardLinks := map[string]int{}, map[int]string{}
	var list func(prefix string, files []xarFile)
	list = func(prefix string, files []xarFile) {
		for i := range files {
			f := &files[i]
			if name, err := base64.StdEncoding.DecodeString(f.Name.Text); err == nil && f.Name.Encoding == "base64" {
				f.Name.Text = string(name)
			}
			if in.Budget.Spend(len(prefix)) != nil || !out.Add(f.entry(prefix, in, start+stored)) {
				return
			}
			if byID[f.ID] = len(out.Entries) - 1; f.Type.Link != "" && f.Type.Link != "original" {
				hardLinks[len(out.Entries)-1] = f.Type.Link
			}
			if f.Name.Text == "PackageInfo" || f.Name.Text == "Distribution" {
				out.Format = "pkg"
			}
			list(prefix+f.Name.Text+"/", f.Files)
		}
	}
	list("", toc.Files)
	out.EndAfterEntries()
	// libarchive writes as many stray bytes after the heap as its checksum has.
	if len(in.Data)-out.End <= sha512.Size {
		out.End = len(in.Data)
	}
	for i, id := range hardLinks {
		if original, ok := byID[id]; ok && hardLinks[original] == "" {
			name := out.Entries[i].Name
			out.Entries[i], out.Entries[i].Name = out.Entries[original], name
		}
	}
	return nil
}

func (f *xarFile) entry(prefix string, in container.Input, heap int) container.Entry {
	e := container.Span(prefix+f.Name.Text, in.Data, heap+f.Offset, f.Length)
	switch f.Type.Text {
	case "directory":
		e.Kind = container.Directory
	case "symlink":
		e.Kind, e.Link = container.Symlink, f.Link
	case "file", "hardlink":
		mode, _ := strconv.ParseInt(f.Mode, 8, 32)
		e.Executable, e.Checksum = mode&0o111 != 0, container.Checksum{Algorithm: strings.ToLower(f.Checksum.Style), Value: f.Checksum.Text}
	default:
		e.Kind = container.Metadata
	}
	if method, ok := strings.CutPrefix(f.Encoding.Style, "application/x-"); ok && e.Damage == nil {
		if method == "gzip" {
			method = string(codec.Zlib) // which is what xar means by it
		}
		codec.Attach(&e, codec.Method(method), f.Size, in.Budget)
	}
	return e
}

func listPBZX(in container.Input, out *container.Listing) (damage error) {
	var whole []byte
	for at := 12; at < len(in.Data) && damage == nil; {
		chunk := in.Data.Slice(at+16, in.Data.BE64(at+8))
		if at += 16 + len(chunk); chunk == nil {
			damage = container.ErrTruncated
		} else if codec.Detect(chunk) == codec.XZ {
			chunk, _, damage = codec.Expand(codec.XZ, chunk, in.Budget)
		}
		whole = append(whole, chunk...)
	}
	return listExpanded(listCPIO, whole, damage, in, out)
}
