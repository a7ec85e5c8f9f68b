// Package artifacts holds the tools that list, read, unpack and compare containers and firmware.
package artifacts

import (
	"fmt"

	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/tool"
	"rea/internal/tool/files"
)

// Tools are this package's tools.
var Tools tool.Set

type limitedInput struct {
	files.PathInput
	Limits container.Limits `json:"artifact_limits,omitzero" help:"Bounds that refuse a decompression bomb."`
}

func (in limitedInput) resolve(call *tool.Call) (*artifact.Item, error) {
	return in.ResolveWithin(call, in.Limits)
}

type policyInput struct {
	Policy string `json:"integrity_policy" default:"fail" enum:"fail,record-and-continue" help:"What a failed checksum does."`
}

func (in policyInput) fails() bool { return in.Policy == "fail" }

// byteSize spells a size for people.
func byteSize(n int) string {
	if n < 0 {
		return ""
	}
	size, unit := float64(n), 0
	for ; size >= 1024 && unit < 4; unit++ {
		size /= 1024
	}
	if unit == 0 {
		return fmt.Sprintf("%d B", n)
	}
	return fmt.Sprintf("%.1f %ciB", size, " KMGT"[unit])
}
