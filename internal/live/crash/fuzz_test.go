package crash

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// FuzzCore damages a real core and the program whose unwind tables walk it.
func FuzzCore(f *testing.F) {
	program, path := fixture.GCC.Compile(f, `int main(void) { return *(volatile int *)0; }`), filepath.Join(f.TempDir(), "core")
	fixture.Run(f, "gdb", "-nx", "-batch", "-ex", "set use-coredump-filter off", "-ex", "run", "-ex", "gcore "+path, program)
	intactCore, intactProgram := fixture.Read(f, path), fixture.Read(f, program)
	f.Add(intactCore, intactProgram)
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
		frames := core.Unwind(core.Threads[0], func(uint64) *Module { return module })
		if len(frames) == 0 || len(frames) > maxFrames || frames[0].Basis != "registers" || frames[0].Returns {
			t.Fatalf("%d frames, which start with %+v", len(frames), frames[:min(1, len(frames))])
		}
		for _, frame := range frames[1:] {
			// Only a table may lead outside the memory that the core knows of; a guess may not.
			if frame.PC == 0 || frame.Basis != "unwind-table" && core.Mapping(frame.PC) == nil {
				t.Errorf("a frame of %+v", frame)
			}
		}
		isIntact := bytes.Equal(data, intactCore) && bytes.Equal(program, intactProgram)
		if isIntact && (len(frames) < 2 || frames[1].Basis != "unwind-table") {
			t.Errorf("the intact core has the frames %+v", frames)
		}
	})
}

func FuzzReport(f *testing.F) {
	f.Add("a[1]: segfault at 0 ip 0000000000401126 sp 00007ffc error 6 in a[401000+1000]\n"+
		"#1 0x1f in main () from /a.so\n./a(f+0x1d)[0x4011]", uint64(0x4011))
	f.Fuzz(func(t *testing.T, text string, address uint64) {
		frames := ReadReport(text).Frames
		for i, m := range frames {
			if !strings.Contains(text, m.Module) || !strings.Contains(text, m.Symbol) || m.Returns != (i > 0) {
				t.Errorf("frame %d of %q is %+v", i, text, m)
			}
		}
		// Whatever comes before it, a further line gives one more frame, until there is no room.
		more := ReadReport(fmt.Sprintf("%s\n#9 %#x in last () from /b.so", text, address)).Frames
		if len(more) != min(len(frames)+1, maxFrames) {
			t.Fatalf("%d frames became %d", len(frames), len(more))
		}
		last := more[len(more)-1]
		isRead := last.Address != nil && *last.Address == address && last.Symbol == "last" && last.Module == "/b.so"
		if len(more) > len(frames) && !isRead {
			t.Errorf("the further frame is %+v", last)
		}
	})
}
