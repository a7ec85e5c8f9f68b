package archive

import (
	"rea/internal/base/binread"
	"rea/internal/format/apple/macho"
	"rea/internal/format/artifact/container"
)

// Universal reads a universal Mach-O file as one slice for each CPU.
var Universal = container.Format{
	Name: "mach-o-universal",
	Match: func(data binread.View) bool {
		_, err := macho.Slices(data)
		return data.Is(0, "\xca\xfe") && err == nil
	},
	List: func(in container.Input, out *container.Listing) error {
		all, err := macho.Slices(in.Data)
		for _, s := range all {
			e := container.Span(s.Name, in.Data, s.Offset, s.Size)
			e.Kind, e.Declared = container.Slice, container.Declare("universal-slice", "cpu_type", container.Hex(s.CPU), "cpu_subtype", container.Hex(s.Subtype))
			out.Add(e)
		}
		const headerSize, longestRow = 8, 32
		out.LeaveGaps(in.Data, headerSize+longestRow*len(all))
		return err
	},
}
