//go:build linux

package main

import (
	"testing"

	"rea/internal/fixture"
)

// BenchmarkMembers lists mscorlib.dll's types and members, against monodis listing the same five tables.
func BenchmarkMembers(b *testing.B) {
	path := fixture.Need(b, "/usr/lib/mono/4.5/mscorlib.dll")
	each := "for table in typedef fields property event method; do " + fixture.Need(b, "monodis") + " --$table " + path + "; done"
	against(b, "monodis", []string{binary, "inspect-managed-members", path}, []string{"sh", "-c", each})
}
