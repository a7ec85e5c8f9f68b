package archive

import (
	"errors"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

// RPM reads the files that a package installs, with the digests that its header declares.
var RPM = container.Format{Name: "rpm", Match: func(data binread.View) bool { return data.Is(0, "\xed\xab\xee\xdb") }, List: listRPM}

type rpmHeader struct{ index, store binread.View }

func rpmHeaderAt(data binread.View, at int) (h rpmHeader, end int) {
	indexSize, storeSize := 16*data.BE32(at+8), data.BE32(at+12)
	if !data.Is(at, "\x8e\xad\xe8") {
		return h, 0
	}
	return rpmHeader{data.Slice(at+16, indexSize), data.Slice(at+16+indexSize, storeSize)}, at + 16 + indexSize + storeSize
}

func (h rpmHeader) value(tag int) (data binread.View, count int) {
	for at := 0; at < len(h.index); at += 16 {
		if h.index.BE32(at) == tag {
			return h.store.From(h.index.BE32(at + 8)), h.index.BE32(at + 12)
		}
	}
	return nil, 0
}

func (h rpmHeader) text(tag int) string {
	data, _ := h.value(tag)
	return data.CString(0)
}

func (h rpmHeader) texts(tag int) (all []string) {
	for data, count := h.value(tag); len(all) < count && len(data) > 0; {
		all = append(all, data.CString(0))
		data = data.From(len(all[len(all)-1]) + 1)
	}
	return all
}

func listRPM(in container.Input, out *container.Listing) error {
	const leadSize, name, version, release, architecture = 96, 1000, 1001, 1002, 1022
	const digests, directoryIndexes, baseNames, directories, digestAlgorithm = 1035, 1116, 1117, 1118, 5011
	_, end := rpmHeaderAt(in.Data, leadSize)
	h, end := rpmHeaderAt(in.Data, binread.Align(end, 8))
	if h.store == nil {
		return errors.New("its header is damaged or cut short")
	}
	out.Declared = container.Declare("rpm-package", "package", h.text(name), "version", h.text(version), "release", h.text(release), "architecture", h.text(architecture))
	if err := listPayload(listCPIO, in.Data.From(end), in, out); err != nil {
		return err
	}
	code, _ := h.value(digestAlgorithm)
	algorithm := map[int]string{0: "md5", 1: "md5", 2: "sha1", 8: "sha256", 9: "sha384", 10: "sha512"}[code.BE32(0)]
	sums, folders, declared := h.texts(digests), h.texts(directories), map[string]string{}
	indexes, _ := h.value(directoryIndexes)
	for i, base := range h.texts(baseNames) {
		if folder := indexes.BE32(4 * i); folder < len(folders) && i < len(sums) {
			declared[folders[folder]+base] = sums[i]
		}
	}
	for i := range out.Entries {
		e := &out.Entries[i]
		if sum := declared[strings.TrimPrefix(e.Name, ".")]; sum != "" {
			e.Checksum = container.Checksum{Algorithm: algorithm, Value: sum}
		}
	}
	return nil
}
