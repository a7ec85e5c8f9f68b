// Package cpus is the one table of the CPUs that the engine decodes.
package cpus

import (
	"fmt"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/arch/arm64"
	"rea/internal/native/arch/x86"
)

var table = []struct {
	architecture image.Architecture
	create       func(memory arch.Memory) arch.Arch
}{
	{image.X8664, func(memory arch.Memory) arch.Arch { return x86.New(64, memory) }},
	{image.X86, func(memory arch.Memory) arch.Arch { return x86.New(32, memory) }},
	{image.ARM64, arm64.New},
}

// Of returns the CPU that runs img.
func Of(img *image.Image) (arch.Arch, error) {
	for _, row := range table {
		if row.architecture == img.Architecture {
			return row.create(img), nil
		}
	}
	return nil, fmt.Errorf("no decoder for %s", img.Architecture)
}

// All lists the architectures that Of knows.
func All() []image.Architecture {
	all := make([]image.Architecture, len(table))
	for i, row := range table {
		all[i] = row.architecture
	}
	return all
}
