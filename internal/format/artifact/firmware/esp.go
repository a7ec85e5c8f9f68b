package firmware

import (
	"encoding/hex"
	"errors"
	"fmt"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const espPartitionMagic, espPartitionRow, flashSector = "\xaa\x50", 32, 0x1000

// ESPImage reads the application and boot loader images of Espressif's chips.
var ESPImage = container.Format{
	Name: "esp-image", List: listESPImage, Magic: "\xe9",
	Match: func(data binread.View) bool { return espLayoutOf(data) != nil },
	Extent: func(in container.Input) int {
		// One byte of magic proves little, so the checksum must hold too.
		if l := espLayoutOf(in.Data); l.sum(in.Data) == in.Data.U8(l.end-1) {
			return container.ExtentByListing(listESPImage)(in)
		}
		return 0
	},
}

// ESPFlash reads a dump of an ESP32's whole flash as the partitions in its table.
var ESPFlash = container.Format{Name: "esp-flash-image", List: listESPFlash, Firmware: true, Match: func(data binread.View) bool {
	table, _ := espTable(data)
	return table != 0
}}

type espLayout struct {
	extended bool  // the header of the ESP32 and later, and not the ESP8266's
	segments []int // where each one's header is
	end      int   // after the checksum
}

func espLayoutOf(data binread.View) *espLayout {
	const maxSegments, lastFlashMode = 16, 5
	count := data.U8(1)
	if data.U8(0) != 0xe9 || count == 0 || count > maxSegments || data.U8(2) > lastFlashMode || data.LE32(4)>>28&^1 != 4 {
		return nil
	}
	for _, at := range []int{24, 8} {
		l := &espLayout{extended: at == 24}
		for len(l.segments) < count && data.LE32(at+4)%4 == 0 && data.Has(at+8, data.LE32(at+4)) {
			l.segments, at = append(l.segments, at), at+8+data.LE32(at+4)
		}
		// An ESP8266 has its first load address where the others have pin settings.
		if l.end = binread.Align(at+1, 16); len(l.segments) == count && l.end <= len(data) && (data.U8(11) < 0x3f || data.U8(11) > 0x40) == l.extended {
			return l
		}
	}
	return nil
}

func (l *espLayout) sum(data binread.View) int {
	sum := byte(0xef)
	for _, at := range l.segments {
		for _, b := range data.Slice(at+8, data.LE32(at+4)) {
			sum ^= b
		}
	}
	return int(sum)
}

func listESPImage(in container.Input, out *container.Listing) error {
	const applicationMagic = 0xabcd5432
	d, l := in.Data, espLayoutOf(in.Data)
	out.Declared, out.End = container.Declare("esp-image", "chip", "esp8266", "entry_point", container.Hex(d.LE32(4))), l.end
	if l.extended {
		out.Declared.Fields["chip"] = named("esp32 1 esp32-s2 3 4 esp32-c3 6 7 8 esp32-s3 10 11 esp32-c2 esp32-c6 14 15 esp32-h2 17 esp32-p4", d.LE16(12))
		if d.U8(23) == 1 && d.Has(l.end, 32) {
			out.Verify(container.Checksum{Algorithm: "sha256", Value: hex.EncodeToString(d.Slice(l.end, 32))}, d[:l.end])
			out.End += 32
		}
	}
	if sum := l.sum(d); sum != d.U8(l.end-1) && out.Mismatch == nil {
		out.Mismatch = &container.Mismatch{Algorithm: "xor8", Declared: fmt.Sprintf("%02x", d.U8(l.end-1)), Observed: fmt.Sprintf("%02x", sum)}
	}
	for i, at := range l.segments {
		e := container.Span(fmt.Sprintf("segment-%d.bin", i), d, at+8, d.LE32(at+4))
		e.Declared = container.Declare("esp-image-segment", "load_address", container.Hex(d.LE32(at)))
		if app := binread.View(e.Data); i == 0 && app.LE32(0) == applicationMagic {
			fields := out.Declared.Fields
			fields["version"], fields["project"], fields["idf_version"] = app.Text(16, 32), app.Text(48, 32), app.Text(112, 32)
		}
		out.Add(e)
	}
	return nil
}

// espTable finds the partition table, and the boot loader that must come before it.
func espTable(data binread.View) (table, loader int) {
	for loader = 0; loader <= 2*flashSector; loader += flashSector {
		if l := espLayoutOf(data.From(loader)); l != nil {
			for table = binread.Align(loader+l.end, flashSector); table <= 0x20000; table += flashSector {
				if data.Is(table, espPartitionMagic) && data.LE32(table+4)%flashSector == 0 {
					return table, loader
				}
			}
			break
		}
	}
	return 0, 0
}

func listESPFlash(in container.Input, out *container.Listing) error {
	d := in.Data
	table, loader := espTable(d)
	out.Declared = container.Declare("esp-flash", "partition_table_offset", container.Hex(table))
	out.Add(container.Span("bootloader", d, loader, table-loader))
	at := table
	for ; d.Is(at, espPartitionMagic) && at < table+flashSector; at += espPartitionRow {
		offset, size := d.LE32(at+4), d.LE32(at+8)
		e := container.Span(d.Text(at+12, 16), d, offset, min(size, len(d)-offset))
		if errors.Is(e.Damage, container.ErrTruncated) {
			e.Kind, e.Damage = container.Metadata, nil
			e.Note("The partition lies beyond the end of this dump.")
		} else if e.Size < size {
			e.Note("The dump holds %d of the partition's %d bytes.", e.Size, size)
		}
		e.Declared = container.Declare("esp-flash-partition", "type", named("app data", d.U8(at+2)), "subtype", container.Hex(d.U8(at+3)),
			"offset", container.Hex(offset), "size", container.Hex(size), "flags", container.Hex(d.LE32(at+28)))
		out.Add(e)
	}
	if d.Is(at, "\xeb\xeb") {
		out.Verify(container.Checksum{Algorithm: "md5", Value: hex.EncodeToString(d.Slice(at+16, 16))}, d.Slice(table, at-table))
		at += espPartitionRow
	}
	// Secure boot keeps a digest before the loader, and a signature after the table's rows.
	out.Leave(d, container.Range{End: loader})
	out.Leave(d, container.Range{Start: at, End: min(table+flashSector, len(d))})
	out.LeaveGaps(d, table+flashSector)
	return nil
}
