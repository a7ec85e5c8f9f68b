package firmware

import (
	"fmt"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const dfuSeMagic, dfuSuffix = "DfuSe\x01", 16

// DfuSe reads ST's extension of the USB firmware upgrade format.
var DfuSe = container.Format{
	Name: "dfuse", List: listDfuSe, Firmware: true, Magic: dfuSeMagic, Extent: container.ExtentByListing(listDfuSe),
	Match: func(data binread.View) bool { return data.Is(0, dfuSeMagic) && data.Is(11, "Target") },
}

func listDfuSe(in container.Input, out *container.Listing) error {
	const targetHeader = 274
	d, at := in.Data, 11
	for target := range d.U8(10) {
		header := d.Slice(at, targetHeader)
		if at += targetHeader; !header.Is(0, "Target") {
			out.Cut("Target %d is damaged or missing.", target)
			return nil
		}
		for range header.LE32(270) {
			e := container.Span(fmt.Sprintf("target-%d/0x%08x.bin", target, d.LE32(at)), d, at+8, d.LE32(at+4))
			e.Declared = container.Declare("dfuse-element", "load_address", container.Hex(d.LE32(at)),
				"alternate_setting", fmt.Sprint(header.U8(6)), "target_name", header.Text(11, 255))
			if at += 8 + e.Stored; !out.Add(e) || e.Damage != nil {
				out.Cut("The file is cut short.")
				return nil
			}
		}
	}
	if out.End = at; !d.Is(at+8, "UFD") {
		out.Note("It has no DFU suffix, and so no checksum.")
		return nil
	}
	out.End += dfuSuffix
	out.Declared = container.Declare("dfuse", "vendor_id", container.Hex(d.LE16(at+4)), "product_id", container.Hex(d.LE16(at+2)))
	sum := container.CRC32(d.LE32(at + 12))
	sum.Algorithm = "dfu-crc32"
	out.Verify(sum, d.Upto(at+12))
	return nil
}
