package export_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
)

func TestExportedTryBlocksCompileWithAndWithoutTheirHandlers(t *testing.T) {
	t.Parallel()
	with := fixture.MSVC
	with.Flags = []string{"--target=x86_64-pc-windows-msvc", "-fuse-ld=lld", "-nostdlib", "-Wl,/dll,/noentry"}
	library := with.CompileFile(t, "../decomp/testdata/windows/structured.c", "-O1")
	file, _ := exported(t, library, "excepted", "coded", "finished")
	if !strings.Contains(file.Source, "__finally {") || strings.Contains(file.Source, "C++") {
		t.Errorf("no __finally block of C in\n%s", file.Source)
	}
	unit := fixture.Write(t, "unit.c", file.Source)
	fixture.GCC.CompileFile(t, unit, "-c")
	with.CompileFile(t, unit, "-c", "-ffreestanding")
}
