// Package firmware reads the images that boot loaders and flashing tools take.
package firmware

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/container"
)

const uImageMagic, uImageHeader = "\x27\x05\x19\x56", 64

// UImage reads U-Boot's legacy images. A compressed payload stays so, as a container of its own.
var UImage = container.Format{
	Name: "uimage", List: listUImage, Firmware: true, Magic: uImageMagic,
	Match: func(data binread.View) bool { return data.Is(0, uImageMagic) && len(data) >= uImageHeader },
	Extent: func(in container.Input) int {
		if container.CRC32(in.Data.BE32(4)).Check(uImageHeaderToSum(in.Data)) != nil {
			return 0
		}
		return uImageHeader + in.Data.BE32(12)
	},
}

func uImageHeaderToSum(data binread.View) []byte {
	header := slices.Clone(data[:uImageHeader])
	clear(header[4:8])
	return header
}

func named(names string, code int) string {
	if all := strings.Fields(names); code < len(all) {
		return all[code]
	}
	return fmt.Sprint(code)
}

func listUImage(in container.Input, out *container.Listing) error {
	const multi, script = 4, 6
	d := in.Data
	kind := named("invalid standalone kernel ramdisk multi firmware script filesystem flat_dt", d.U8(30))
	out.Declared = container.Declare("uimage", "name", d.Text(32, 32), "type", kind,
		"load_address", container.Hex(d.BE32(16)), "entry_point", container.Hex(d.BE32(20)),
		"compression", named("none gzip bzip2 lzma lzo lz4 zstd", d.U8(31)),
		"architecture", named("invalid alpha arm x86 ia64 mips mips64 powerpc s390 sh sparc sparc64 m68k nios microblaze nios2 "+
			"blackfin avr32 st200 sandbox nds32 or1k arm64 arc x86_64 xtensa riscv", d.U8(29)))
	out.Verify(container.CRC32(d.BE32(4)), uImageHeaderToSum(d))
	payload := container.Span(kind, d, uImageHeader, d.BE32(12))
	out.End = uImageHeader + d.BE32(12)
	if payload.Damage != nil || d.U8(30) != multi && d.U8(30) != script {
		payload.Checksum = container.CRC32(d.BE32(24))
		out.Add(payload)
		return nil
	}
	out.Verify(container.CRC32(d.BE32(24)), payload.Data)
	count := 0
	for d.BE32(uImageHeader+4*count) != 0 {
		count++
	}
	for i, at := 0, uImageHeader+4*count+4; i < count; i++ {
		size := d.BE32(uImageHeader + 4*i)
		if !out.Add(container.Span(fmt.Sprintf("image-%d", i), d, at, size)) {
			break
		}
		at += binread.Align(size, 4)
	}
	return nil
}

// listFIT lists the images of a device tree that is a Flattened Image Tree.
func listFIT(images *treeNode, in container.Input, out *container.Listing) {
	out.Format = "fit"
	for _, image := range images.children {
		var e container.Entry
		number := func(name string) int { return image.property(name).value.BE32(0) }
		switch data := image.property("data"); {
		case data.name != "":
			e = container.Span(image.name, in.Data, data.offset, len(data.value))
		case image.property("data-position").name != "":
			e = container.Span(image.name, in.Data, number("data-position"), number("data-size"))
		default:
			e = container.Span(image.name, in.Data, binread.Align(in.Data.BE32(4), 4)+number("data-offset"), number("data-size"))
		}
		out.End = max(out.End, e.Offset+e.Stored)
		e.Declared = container.Declare("fit-image")
		for _, name := range []string{"description", "type", "arch", "os", "compression"} {
			if text := image.property(name).value.CString(0); text != "" {
				e.Declared.Fields[name] = text
			}
		}
		for _, name := range []string{"load", "entry"} {
			if value := image.property(name).value; len(value) > 0 {
				e.Declared.Fields[name] = "0x" + cmp.Or(strings.TrimLeft(hex.EncodeToString(value.Upto(8)), "0"), "0")
			}
		}
		for _, child := range image.children {
			sum := container.Checksum{Algorithm: child.property("algo").value.CString(0), Value: hex.EncodeToString(child.property("value").value)}
			if strings.HasPrefix(child.name, "hash") && len(sum.Value) > len(e.Checksum.Value) {
				e.Checksum = sum
			}
		}
		out.Add(e)
	}
}
