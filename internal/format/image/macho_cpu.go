package image

import "fmt"

// MachOName names a CPU type and subtype as Apple's tools do.
func MachOName(cpu, subtype uint32) string {
	const anySubtype = 1 << 24
	names := map[[2]uint32]string{
		{7, anySubtype}: "i386", {0x1000007, anySubtype}: "x86_64", {0x1000007, 8}: "x86_64h",
		{12, anySubtype}: "arm", {12, 6}: "armv6", {12, 9}: "armv7", {12, 11}: "armv7s", {12, 12}: "armv7k",
		{0x100000c, anySubtype}: "arm64", {0x100000c, 2}: "arm64e", {0x200000c, anySubtype}: "arm64_32",
		{18, anySubtype}: "ppc", {0x1000012, anySubtype}: "ppc64",
	}
	for _, key := range [][2]uint32{{cpu, subtype % anySubtype}, {cpu, anySubtype}} {
		if name := names[key]; name != "" {
			return name
		}
	}
	return fmt.Sprintf("cpu-%#x", cpu)
}
