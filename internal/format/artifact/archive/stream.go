package archive

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

// Stream reads a compressed file: as the tar or cpio archive inside it, or else as one entry.
var Stream = container.Format{
	Name:  "compressed",
	Match: func(data binread.View) bool { return codec.Detect(data) != "" },
	List:  listStream,
}

func listStream(in container.Input, out *container.Listing) (err error) {
	method := codec.Detect(in.Data)
	data, used, damage := codec.Expand(method, in.Data, in.Budget)
	isTar, isCPIO := isTarHeader(data), cpioHeaderAt(data, 0) != nil
	switch {
	case isTar:
		out.Format = "tar+" + string(method)
		err = listExpanded(listTar, data, damage, in, out)
	case isCPIO:
		out.Format = "cpio+" + string(method)
		err = listExpanded(listCPIO, data, damage, in, out)
	default:
		name := path.Base(in.Name)
		e := container.Bytes(cmp.Or(strings.TrimSuffix(name, path.Ext(name)), "content"), data)
		out.Format, e.Stored, e.Damage = string(method), used, damage
		out.Add(e)
	}
	if err != nil || damage != nil {
		return err
	}
	out.End = used
	if isCPIO && !isTar {
		return listLaterSegments(in, out)
	}
	return nil
}

type lister func(container.Input, *container.Listing) error

// listExpanded lists an archive that was compressed, as far as it could be expanded.
func listExpanded(list lister, data []byte, damage error, in container.Input, out *container.Listing) error {
	if damage != nil {
		out.Cut("The compressed stream is damaged after %d bytes, and entries from it are unverified: %v.", len(data), damage)
	}
	first := len(out.Entries)
	in.Data, out.End = data, len(data)
	err := list(in, out)
	for i := first; i < len(out.Entries); i++ {
		out.Entries[i].Offset, out.Entries[i].Stored = 0, 0
	}
	leaveExpanded(data, out.End, out)
	out.End = 0
	return err
}

// leaveExpanded hands over the rest of data that is not bytes of the file as they lie.
func leaveExpanded(data []byte, from int, out *container.Listing) {
	if out.Leave(data, container.Range{Start: from, End: len(data)}) > 0 {
		out.Unclaimed[len(out.Unclaimed)-1].Expanded = true
	}
}

// listPayload lists a package's archive, which may be compressed.
func listPayload(list lister, stored []byte, in container.Input, out *container.Listing) error {
	method := codec.Detect(stored)
	if method == "" {
		return listExpanded(list, stored, nil, in, out)
	}
	data, used, damage := codec.Expand(method, stored, in.Budget)
	if damage == nil {
		leaveExpanded(stored, used, out)
	}
	return listExpanded(list, data, damage, in, out)
}

// skipZeros returns the first offset from at on that holds another byte, or the end.
func skipZeros(data binread.View, at int) int {
	return len(data) - len(bytes.TrimLeft(data.From(at), "\x00"))
}
