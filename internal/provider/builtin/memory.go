package builtin

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/format/image"
)

func (e *engine) Segments(context.Context) ([]analysis.Region, error) {
	return convert(e.image.Segments, func(s image.Segment) analysis.Region {
		segment := analysis.Region{
			Name: legible(s.Name), Range: span(s.Start, s.End), Stored: uint64(len(s.Data)), FileOffset: s.FileOffset,
			Readable: s.Readable, Writable: s.Writable, Executable: s.Executable,
		}
		for _, section := range e.image.Sections {
			if !segment.Contains(address(section.Start)) {
				continue
			}
			into := min(section.Start-s.Start, segment.Stored)
			segment.Sections = append(segment.Sections, analysis.Region{
				Name: legible(section.Name), Range: span(section.Start, section.End),
				Stored: min(segment.Stored-into, section.End-section.Start), FileOffset: s.FileOffset + into,
				Readable: s.Readable, Writable: s.Writable && !section.Constant, Executable: section.Code,
			})
		}
		return segment
	}), nil
}

func (e *engine) Read(_ context.Context, at analysis.Address, length int) ([]byte, error) {
	data := e.image.Bytes(uint64(at))
	data = data[:min(len(data), length):min(len(data), length)]
	for len(data) < length {
		adjacent := e.image.Bytes(uint64(at) + uint64(len(data)))
		if len(adjacent) == 0 {
			break
		}
		data = append(data, adjacent[:min(len(adjacent), length-len(data))]...)
	}
	return data, nil
}

var relocationKinds = map[image.RelocationKind]string{
	image.Internal: "internal", image.External: "external", image.Copy: "copy", image.Resolver: "resolver",
	image.TLSModule: "tls_module", image.TLSOffset: "tls_offset", image.TLSThread: "tls_thread", image.TLSDescriptor: "tls_descriptor",
}

func (e *engine) Linkage(context.Context) (analysis.Linkage, error) {
	imports := convert(e.image.Imports, func(i image.Import) analysis.Import {
		return analysis.Import{Name: legible(i.Name), Library: legible(i.Library)}
	})
	relocations := convert(e.image.Relocations, func(r image.Relocation) analysis.Relocation {
		relocation := analysis.Relocation{Address: address(r.Address), Kind: relocationKinds[r.Kind], Target: address(r.Target)}
		if r.Import >= 0 {
			relocation.Import = imports[r.Import].Name
		}
		return relocation
	})
	runByLoader := slices.Concat(e.image.Initializers, e.image.Finalizers)
	return analysis.Linkage{Imports: imports, Relocations: relocations, Initializers: convert(runByLoader, address)}, nil
}
