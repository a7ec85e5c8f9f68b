package firmware

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
	"rea/internal/base/savedtext"
	"rea/internal/format/artifact/container"
)

// The formats that are a list of small writes to memory. Each run of addresses becomes an entry.
var (
	IntelHex = container.Format{Name: "intel-hex", List: listIntelHex, Firmware: true, Match: func(data binread.View) bool {
		return intelRecord(firstLine(data, ':')) != nil
	}}
	SRecord = container.Format{Name: "s-record", List: listSRecords, Firmware: true, Match: func(data binread.View) bool {
		return motorolaRecord(firstLine(data, 'S')) != nil
	}}
	UF2 = container.Format{Name: "uf2", List: listUF2, Firmware: true, Magic: uf2Magic, Match: isUF2Block, Extent: func(in container.Input) (at int) {
		for isUF2Block(in.Data.From(at)) {
			at += uf2Block
		}
		return at
	}}
)

const uf2Magic, uf2Block = "UF2\n\x57\x51\x5d\x9e", 512

type write struct {
	family, address int
	data            []byte
}

func listRuns(writes []write, out *container.Listing) {
	slices.SortStableFunc(writes, func(a, b write) int { return cmp.Or(a.family-b.family, a.address-b.address) })
	for len(writes) > 0 {
		run := write{family: writes[0].family, address: writes[0].address}
		for len(writes) > 0 && writes[0].family == run.family && writes[0].address == run.address+len(run.data) {
			run.data, writes = append(run.data, writes[0].data...), writes[1:]
		}
		e := container.Bytes(fmt.Sprintf("0x%08x.bin", run.address), run.data)
		if e.Declared = container.Declare("memory-range", "load_address", container.Hex(run.address)); run.family != 0 {
			e.Declared.Fields["family"] = container.Hex(run.family)
		}
		if len(run.data) > 0 && !out.Add(e) {
			return
		}
	}
}

// blank is what editors and old systems leave around a record.
const blank = " \t\r\n\x1a\x00\ufeff"

// firstLine returns the first line that is not blank, if it starts with mark.
func firstLine(data binread.View, mark byte) []byte {
	// Every file is asked, so most are turned away before anything is decoded.
	first := slices.IndexFunc(data.Upto(256), func(b byte) bool { return b > ' ' && b < utf8.RuneSelf })
	if first < 0 || data[first] != mark {
		return nil
	}
	text := bytes.TrimLeft(savedtext.UTF8(data.Upto(2048)), blank)
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	return bytes.TrimRight(text, blank)
}

func intelRecord(line []byte) binread.View {
	record, err := hex.AppendDecode(nil, binread.View(line).From(1))
	if err != nil || len(record) < 5 || line[0] != ':' || len(record) != int(record[0])+5 {
		return nil
	}
	return record
}

func motorolaRecord(line []byte) binread.View {
	record, err := hex.AppendDecode(nil, binread.View(line).From(2))
	if err != nil || len(record) < 4 || line[0] != 'S' || line[1]-'0' > 9 || len(record) != int(record[0])+1 {
		return nil
	}
	return record
}

// eachRecord checks each line, whose bytes must add up to total.
func eachRecord(data []byte, parse func([]byte) binread.View, total byte, out *container.Listing, visit func(line []byte, record binread.View)) {
	// The text is copied as it is decoded, and each line becomes a write.
	memory.Need("reading the records", 6*len(data))
	number := 0
	for text := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(savedtext.UTF8(data)))) {
		number++
		line := []byte(strings.Trim(text, blank))
		if len(line) == 0 {
			continue
		}
		record := parse(line)
		if record == nil {
			out.Cut("Line %d is not a record, and was passed over.", number)
			continue
		}
		body, declared, observed := record[:len(record)-1], record[len(record)-1], total
		for _, b := range body {
			observed -= b
		}
		if declared != observed && out.Mismatch == nil {
			out.Mismatch = &container.Mismatch{Algorithm: "sum8", Declared: fmt.Sprintf("%02x", declared), Observed: fmt.Sprintf("%02x", observed)}
			out.Note("Line %d fails its checksum.", number)
		}
		visit(line, body)
	}
}

func listIntelHex(in container.Input, out *container.Listing) error {
	const data, end, segment, startSegment, linear, startLinear = 0, 1, 2, 3, 4, 5
	var writes []write
	base, ended := 0, false
	eachRecord(in.Data, intelRecord, 0, out, func(_ []byte, r binread.View) {
		switch r[3] {
		case data:
			writes = append(writes, write{0, base + r.BE16(1), r[4:]})
		case end:
			ended = true
		case segment:
			base = r.BE16(4) << 4
		case linear:
			base = r.BE16(4) << 16
		case startSegment:
			out.Declared = container.Declare("intel-hex", "entry_point", container.Hex(r.BE16(4)<<4+r.BE16(6)))
		case startLinear:
			out.Declared = container.Declare("intel-hex", "entry_point", container.Hex(r.BE32(4)))
		}
	})
	if !ended {
		out.Cut("There is no end record, so the file may be cut short.")
	}
	listRuns(writes, out)
	return nil
}

func listSRecords(in container.Input, out *container.Listing) error {
	var writes []write
	// A file ends with its entry point, or at least with the count of its records.
	ended := false
	eachRecord(in.Data, motorolaRecord, 0xff, out, func(line []byte, r binread.View) {
		kind := int(line[1] - '0')
		width, address := min(kind+1, 11-kind), 0
		for _, b := range r.Slice(1, width) {
			address = address<<8 | int(b)
		}
		ended = kind >= 5
		if kind >= 1 && kind <= 3 {
			writes = append(writes, write{0, address, r.From(1 + width)})
		} else if kind >= 7 {
			out.Declared = container.Declare("s-record", "entry_point", container.Hex(address))
		}
	})
	if !ended {
		out.Cut("There is no end record, so the file may be cut short.")
	}
	listRuns(writes, out)
	return nil
}

func isUF2Block(data binread.View) bool { return data.Is(0, uf2Magic) && data.LE32(508) == 0x0ab16f30 }

func listUF2(in container.Input, out *container.Listing) error {
	const notFlash, hasFamily, longest = 1, 0x2000, 476
	var writes, others []write
	for at := 0; at < len(in.Data); at += uf2Block {
		block := in.Data.From(at)
		if !isUF2Block(block) || block.LE32(16) > longest {
			out.Cut("The block at offset %#x is damaged, and was passed over.", at)
			continue
		}
		w := write{0, block.LE32(12), block.Slice(32, block.LE32(16))}
		if block.LE32(8)&hasFamily != 0 {
			w.family = block.LE32(28)
		}
		if block.LE32(8)&notFlash == 0 {
			writes = append(writes, w)
		} else {
			others = append(others, w)
		}
	}
	if last := in.Data.From(len(in.Data) - uf2Block); isUF2Block(last) && last.LE32(20)+1 < last.LE32(24) && len(in.Data)/uf2Block < last.LE32(24) {
		out.Cut("It ends with block %d of %d, so it may be cut short.", last.LE32(20)+1, last.LE32(24))
	}
	listRuns(writes, out)
	flashed := len(out.Entries)
	listRuns(others, out)
	for i := flashed; i < len(out.Entries); i++ {
		out.Entries[i].Name = "not-flashed/" + out.Entries[i].Name
	}
	return nil
}
