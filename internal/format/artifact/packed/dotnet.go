package packed

import (
	"fmt"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

// Every .NET host has this signature, after an offset that is zero until files are bundled into it.
const bundleSignature = "\x8b\x12\x02\xb9\x6a\x61\x20\x38\x72\x7b\x93\x02\x14\xd7\xa0\x32\x13\xf5\xb9\xe6\xef\xae\x33\x18\xee\x3b\x2d\xce\x24\xb3\x6a\xae"

// DotNet reads the files of a .NET single-file application.
var DotNet = container.Format{Name: "dotnet-bundle", List: listDotNet, Match: func(data binread.View) bool { return bundleAt(data) >= 0 }}

func bundleAt(data binread.View) int {
	return find(data, bundleSignature, func(at int) bool {
		header := data.LE64(at - 8)
		return header > at && data.LE32(header) >= 1 && data.LE32(header) < 100
	})
}

func listDotNet(in container.Input, out *container.Listing) error {
	r := binread.At(in.Data, uint64(in.Data.LE64(bundleAt(in.Data)-8)))
	major, minor, count := r.U32(), r.U32(), r.U32()
	out.Declared = container.Declare("dotnet-bundle", "version", fmt.Sprintf("%d.%d", major, minor), "bundle_id", string(r.Bytes(r.ULEB())))
	if major >= 2 {
		r.Skip(40) // where the two JSON files are, and flags
	}
	types := map[uint8]string{1: "assembly", 2: "native-binary", 3: "deps-json", 4: "runtime-config-json", 5: "symbols"}
	for range count {
		offset, size, compressed := int(r.U64()), int(r.U64()), 0
		if major >= 6 {
			compressed = int(r.U64())
		}
		kind, name := r.U8(), string(r.Bytes(r.ULEB()))
		if r.Failed() {
			out.Cut("The manifest is cut short.")
			break
		}
		e := container.Span(name, in.Data, offset, size)
		if compressed != 0 {
			e = container.Span(name, in.Data, offset, compressed)
			codec.Attach(&e, codec.Deflate, size, in.Budget)
		}
		if e.Declared = container.Declare("dotnet-bundle-entry", "type", types[kind]); !out.Add(e) {
			break
		}
	}
	return nil
}
