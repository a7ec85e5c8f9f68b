package archive

import (
	"path"
	"strings"

	"rea/internal/artifact/codec"
	"rea/internal/artifact/container"
	"rea/internal/binread"
)

// Stream reads a compressed file: as the tar or cpio archive inside it, or else as one entry.
var Stream = container.Format{
	Name:  "compressed",
	Match: func(data binread.View) bool { return codec.Detect(data) != "" },
	List: func(in container.Input, out *container.Listing) error {
		method := codec.Detect(in.Data)
		data, used, err := codec.Expand(method, in.Data, in.Budget)
		if out.Format = string(method); err == nil {
			defer func() { out.End = used }()
		}
		for _, inner := range []*container.Format{&Tar, &CPIO} {
			if inner.Match(data) {
				out.Format = inner.Name + "+" + out.Format
				return listExpanded(inner, data, err, in, out)
			}
		}
		name := path.Base(in.Name)
		e := container.Bytes(strings.TrimSuffix(name, path.Ext(name)), data)
		if e.Stored, e.Damage = used, err; e.Name == "" {
			e.Name = "content"
		}
		out.Add(e)
		return nil
	},
}

// listExpanded lists an archive that was compressed, as far as it could be expanded.
func listExpanded(format *container.Format, data []byte, damage error, in container.Input, out *container.Listing) error {
	if damage != nil {
		out.Cut("The compressed stream is damaged after %d bytes, and entries from it are unverified: %v.", len(data), damage)
	}
	first := len(out.Entries)
	in.Data = data
	err := format.List(in, out)
	for i := first; i < len(out.Entries); i++ {
		out.Entries[i].Offset, out.Entries[i].Stored = 0, 0
	}
	out.End = 0
	return err
}

// listPayload lists a package's archive, which may be compressed.
func listPayload(format *container.Format, data []byte, in container.Input, out *container.Listing) (err error) {
	if method := codec.Detect(data); method != "" {
		data, _, err = codec.Expand(method, data, in.Budget)
	}
	return listExpanded(format, data, err, in, out)
}
