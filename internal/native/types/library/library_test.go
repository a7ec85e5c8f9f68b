package library

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

var (
	unix64    = ctype.ModelOf(8, false)
	unix32    = ctype.ModelOf(4, false)
	windows32 = ctype.ModelOf(4, true)
)

func TestEveryPrototypeParsesWithNamedParameters(t *testing.T) {
	for name := range prototypes() {
		withQuads := unix64
		withQuads.LongDouble = ctype.Quad
		for _, model := range []ctype.DataModel{withQuads, windows32} {
			s := Lookup(name, model)
			if s == nil && model == windows32 && strings.Contains(name, "tf") {
				continue // it takes or returns a Quad
			}
			if s.Type.Kind != ctype.Func || slices.ContainsFunc(s.Type.Params, func(p ctype.Param) bool { return p.Name == "" }) {
				t.Errorf("%s", s.Type.Declare(name))
			}
		}
	}
}

func TestVariantsOfAName(t *testing.T) {
	for name, want := range map[string]string{
		"fwrite_unlocked": "size_t (void *buffer, size_t size, size_t count, FILE *stream)",
		"lseek":           "int (int fd, int offset, int whence)",
		"lseek64":         "int64_t (int fd, int64_t offset, int whence)",
		"modf":            "double (double x, double *whole)",
		"modff":           "float (float x, float *whole)",
		"stat$INODE64":    "int (char *path, void *info)",
		"LoadLibraryW":    "void *(wchar_t *name)",
	} {
		if got := Lookup(name, unix32).Type.String(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	for _, name := range []string{"", "A", "freef", "my_function"} {
		if Lookup(name, unix64) != nil {
			t.Errorf("%q is known", name)
		}
	}
}

func TestAttributes(t *testing.T) {
	type attributes struct {
		format            decl.Format
		noReturn, stdcall bool
	}
	for name, want := range map[string]attributes{
		"__snprintf_chk":  {format: decl.Printf},
		"__isoc99_sscanf": {format: decl.Scanf},
		"vprintf":         {},
		"errx":            {format: decl.Printf, noReturn: true},
		"ExitProcess":     {noReturn: true, stdcall: true},
		"wsprintfA":       {format: decl.Printf},
		"recv":            {stdcall: true},
	} {
		f := Lookup(name, windows32)
		if got := (attributes{f.Format, NoReturn(name), f.Stdcall}); got != want {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

// A function's stdcall symbol ends in the size of its arguments, so MinGW's import libraries check ours.
func TestWindowsArgumentSizesMatchTheImportLibraries(t *testing.T) {
	var symbols strings.Builder
	for _, library := range []string{"kernel32", "user32", "advapi32", "ws2_32", "ole32", "shell32", "wininet", "bcrypt"} {
		path := fixture.Run(t, fixture.MinGW32.Compiler, "-print-file-name=lib"+library+".a")
		// The archive starts with an index of its symbols.
		index, _, _ := strings.Cut(string(fixture.Read(t, strings.TrimSpace(path))), ".text")
		symbols.WriteString(index)
	}
	checked := 0
	for symbol := range strings.SplitSeq(symbols.String(), "\x00") {
		name, want, decorated := strings.Cut(strings.TrimPrefix(symbol, "_"), "@")
		s := Lookup(name, windows32)
		if !decorated || s == nil {
			continue
		}
		size := 0
		for _, p := range s.Type.Params {
			size += max(p.Type.Size, 4)
		}
		if checked++; fmt.Sprint(size) != want || !s.Stdcall {
			t.Errorf("%s takes %d bytes, want %s; stdcall %v", name, size, want, s.Stdcall)
		}
	}
	if checked < 250 {
		t.Errorf("only %d functions were checked", checked)
	}
}

func TestWindowsHasItsOwnWidths(t *testing.T) {
	windows64 := ctype.ModelOf(8, true)
	for _, c := range []struct {
		name  string
		model ctype.DataModel
		want  string
	}{
		{"recv", windows64, "int (uint64_t socket, void *buffer, int size, int flags)"},
		{"recv", unix64, "ssize_t (int fd, void *buffer, size_t size, int flags)"},
		{"towupper", windows64, "uint16_t (uint16_t c)"},
		{"towupper", unix64, "uint32_t (uint32_t c)"},
	} {
		if got := Lookup(c.name, c.model).Type.String(); got != c.want {
			t.Errorf("%s is %s, want %s", c.name, got, c.want)
		}
	}
}
