package crash

import (
	"path/filepath"
	"testing"

	"rea/internal/fixture"
)

// FuzzCore damages a real core and the program whose unwind tables walk it.
func FuzzCore(f *testing.F) {
	program, path := fixture.GCC.Compile(f, `int main(void) { return *(volatile int *)0; }`), filepath.Join(f.TempDir(), "core")
	fixture.Run(f, "gdb", "-nx", "-batch", "-ex", "set use-coredump-filter off", "-ex", "run", "-ex", "gcore "+path, program)
	f.Add(fixture.Read(f, path), fixture.Read(f, program))
	f.Fuzz(func(t *testing.T, data, program []byte) {
		core, err := ReadCore(data)
		if err != nil {
			return
		}
		core.Startup()
		var module *Module
		if mapping := core.Mapping(core.Entry); mapping != nil {
			module, _ = core.Module(mapping.Path, program)
		}
		if frames := core.Unwind(core.Threads[0], func(uint64) *Module { return module }); len(frames) == 0 || len(frames) > maxFrames {
			t.Errorf("%d frames", len(frames))
		}
	})
}

func FuzzReport(f *testing.F) {
	f.Add("a[1]: segfault at 0 ip 0000000000401126 sp 00007ffc error 6 in a[401000+1000]\n#1 0x1f in main () from /a.so\n./a(f+0x1d)[0x4011]")
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range ReadReport(text).Frames {
			if m.Address == nil && m.Offset == nil && m.Symbol == "" && m.Module == "" && len(text) < 16 {
				t.Errorf("an empty frame in %q", text)
			}
		}
	})
}
