package export_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"rea/internal/fixture"
)

func TestInitialisersOfAWindowsLibraryRun(t *testing.T) {
	t.Parallel()
	fixture.Need(t, "llvm-dlltool")
	runtime := filepath.Join(t.TempDir(), "runtime.lib")
	names := fixture.Write(t, "runtime.def", "LIBRARY ucrtbase.dll\nEXPORTS\n_initterm\n_register_onexit_function\nputs\n")
	if err := exec.CommandContext(t.Context(), "llvm-dlltool", "-m", "i386:x86-64", "-d", names, "-l", runtime).Run(); err != nil {
		t.Fatal(err)
	}
	with := fixture.MSVC
	with.Flags = []string{"--target=x86_64-pc-windows-msvc", "-fuse-ld=lld", "-nostdlib", "-Wl,/dll,/entry:start", runtime}
	library := with.Compile(t, `
typedef void (*action)(void);
void _initterm(const action *, const action *);
int _register_onexit_function(void *, action), puts(const char *);
volatile int value;
void *table[3];
static void bye(void) { puts("bye"); }
static void first(void) { value += 4; _register_onexit_function(table, bye); }
static void second(void) { value *= 10; }
static void on_thread(void *module, unsigned reason, void *unused) { if (reason == 1) value = 3; }
#define IN(name) __attribute__((section(name), used)) const
IN(".CRT$XCA") action begin = 0;
IN(".CRT$XCU") action listed[] = {first, second};
IN(".CRT$XCZ") action end = 0;
IN(".CRT$XLB") action callbacks[] = {(action)on_thread, 0};
int _tls_index;
const struct { void *start, *end, *index; const void *callbacks; int rest[2]; } _tls_used = {0, 0, &_tls_index, callbacks};
int start(void) { _initterm(&begin, &end); return 1; }
__declspec(dllexport) int subject(void) { return value; }`, "-O1")
	file, _ := exported(t, library, "subject")
	driver := fixture.Write(t, "driver.c", `int subject(void), printf(const char *, ...);
int main(void) { printf("%d ", subject()); }`)
	if got := targets[0].output(t, fixture.Write(t, "unit.c", file.Source), driver); got != "70 bye\n" {
		t.Errorf("printed %q for\n%s", got, file.Source)
	}
}
