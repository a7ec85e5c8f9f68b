package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/evidence"
	"rea/internal/fixture"
)

const (
	shapesLibrary = `#include <stdarg.h>
		struct span { long from, to; };
		void abort(void);
		int volume(int a, int b, int c) { return a * b * c; }
		struct span around(long x) { return (struct span){x - 1, x + 1}; }
		long width(long unit, struct span s) { return unit * (s.to - s.from); }
		int relay(int (**f)(void *, int), int x) { return (*f)(f, x); }
		int ignore(int x, const char *note) { return x; }
		long total(int n, ...) { va_list v; va_start(v, n); long s = 0; while (n--) s += va_arg(v, long); return s; }
		void give_up(int why) { abort(); }`
	shapesUser = `struct span { long from, to; } around(long);
		int volume(int, int, int), relay(void *, int), ignore(int, const char *), puts(const char *);
		long width(long, struct span), total(int, ...);
		void give_up(int);
		int boxed(int a, int b, int c) { return volume(a, b, c) + 1; }
		long spanned(long x) { return width(3, around(x)) + 1; }
		int relayed(void *f) { return relay(f, 77) + 1; }
		int noted(void) { return ignore(1, "a note") + 1; }
		long summed(void) { return total(2, 30L, 40L) + 1; }
		void quit(void) { give_up(1); puts("after the end"); }`
	knownCall   = "volume(a1, a2, a3) + 1;\n"
	guessedCall = "// rea: guessed arguments"
)

// shapes returns a library, and one that calls it by a name and searches for it along a path.
func shapes(t *testing.T, name, searchPath string) (library, user []byte) {
	t.Helper()
	built := fixture.GCC.Compile(t, shapesLibrary, "-O2", "-shared", "-fPIC", "-s", "-Wl,-soname,"+name)
	calling := fixture.GCC.Compile(t, shapesUser, "-O2", "-shared", "-fPIC", "-s", "-Wl,--no-as-needed", built, "-Wl,-rpath,"+searchPath)
	return fixture.Read(t, built), fixture.Read(t, calling)
}

// layOut writes files below a folder, and returns the folder.
func layOut(t *testing.T, folder string, files map[string][]byte) string {
	t.Helper()
	for name, data := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		fixture.WriteFile(t, path, data, 0o644)
	}
	return folder
}

func TestALibraryAtHandGivesPrototypes(t *testing.T) {
	parallel(t)
	library, user := shapes(t, "libshapes.so", "$ORIGIN")
	path := filepath.Join(layOut(t, t.TempDir(), map[string][]byte{"libshapes.so": library, "user.so": user}), "user.so")
	c := open(t, path)
	code := func(name string) string { return result[string](c, "procedure_pseudo_code", `{"procedure":%q}`, name) }
	wantIn(t, code("boxed"), knownCall)
	wantIn(t, code("spanned"), "width(3, v1.r0, v1.r1) + 1;\n")
	wantIn(t, code("relayed"), "relay(a1, 77, more_args) + 1; "+guessedCall)
	wantIn(t, code("noted"), `ignore(1, "a note") + 1;`+"\n")
	wantIn(t, code("summed"), "total(2, 30, 40")
	wantNotIn(t, code("quit"), "puts(")

	late := c.record("procedure_pseudo_code", `{"procedure":"boxed"}`)
	wantIn(t, string(late.Parameters), `"consulted_libraries":[{"name":"libshapes.so","sha256":"`+evidence.SHA256(library)+`"}]`)
	fresh := open(t, path)
	bytesFirst := fresh.record("read_bytes", `{"address":"0x0","length":4}`)
	if first := fresh.record("procedure_pseudo_code", `{"procedure":"boxed"}`); first.ID != late.ID {
		t.Error("the record depends on what was asked before")
	}
	if c.record("read_bytes", `{"address":"0x0","length":4}`).ID != bytesFirst.ID {
		t.Error("a record that needs no analysis depends on whether there has been one")
	}
}

func TestALibraryIsSoughtOnlyInTheTargetsFolderOrPackage(t *testing.T) {
	parallel(t)
	library, user := shapes(t, "libshapes.so", "$ORIGIN/inner:$ORIGIN/../lib")
	_, climber := shapes(t, "../lib/libshapes.so", "$ORIGIN")
	otherCPU := fixture.Read(t, fixture.ARM64.Compile(t, shapesLibrary, "-O2", "-shared", "-fPIC"))
	type files = map[string][]byte
	for name, c := range map[string]struct {
		files files
		top   string // a folder around them
		found bool
	}{
		"below the target":     {files: files{"bin/user": user, "bin/inner/libshapes.so": library}, found: true},
		"above the target":     {files: files{"bin/user": user, "lib/libshapes.so": library}},
		"in the same bundle":   {files: files{"bin/user": user, "lib/libshapes.so": library}, top: "Shapes.app", found: true},
		"by a name that rises": {files: files{"bin/user": climber, "lib/libshapes.so": library}},
		"for another CPU":      {files: files{"bin/user": user, "bin/libshapes.so": otherCPU}},
		"after a damaged one":  {files: files{"bin/user": user, "bin/inner/libshapes.so": library[:99], "bin/libshapes.so": library}, found: true},
	} {
		folder := layOut(t, filepath.Join(t.TempDir(), c.top), c.files)
		want := map[bool]string{true: knownCall, false: guessedCall}[c.found]
		t.Run(name, func(t *testing.T) { wantIn(t, rea(t, "decompile", filepath.Join(folder, "bin/user"), "boxed"), want) })
	}
	t.Run("through a link that leads out", func(t *testing.T) {
		folder := layOut(t, t.TempDir(), files{"bin/user": user, "lib/libshapes.so": library})
		if err := os.Symlink("../lib/libshapes.so", filepath.Join(folder, "bin/libshapes.so")); err != nil {
			t.Fatal(err)
		}
		wantIn(t, rea(t, "decompile", filepath.Join(folder, "bin/user"), "boxed"), guessedCall)
	})
	t.Run("anywhere in its archive", func(t *testing.T) {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		contents := layOut(t, t.TempDir(), files{"usr/bin/user": user, "opt/far/libshapes.so": library})
		if err := w.AddFS(os.DirFS(contents)); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		path := fixture.Write(t, "shapes.zip", archive.String())
		wantIn(t, rea(t, "decompile", path+"!/usr/bin/user", "boxed"), knownCall)
	})
}

func TestMangledNamesGiveParameters(t *testing.T) {
	parallel(t)
	source := fixture.Write(t, "names.cpp", `
		struct Meter { Meter(int, double); virtual int read(int, long); int again(int, long); };
		template <class... T> int gather(T...);
		int Meter::again(int channel, long when) { return read(channel, when); }
		unsigned pick(unsigned n, bool whole, const char *text, int) { return whole ? n + *text : n >> 1; }
		extern "C" int gathered(long a, float b, char *c) { return gather(a, b, c) + 1; }
		inline void *operator new(unsigned long, Meter *at) { return at; }
		extern "C" int built(Meter *at, int n, double x) { new (at) Meter(n, x); return 1; }`)
	library := fixture.GCC.CompileFile(t, source, "-O2", "-shared", "-fPIC", "-s")
	captured(t, `gathered\(int64_t a1, char \*a2, float a3\) \{\n  return \w+\(a1, a2, a3\) \+ 1;\n`, rea(t, "decompile", library, "gathered"))
	captured(t, `Meter\w+\(a1, a2, a3\);\n`, rea(t, "decompile", library, "built"))
	wantIn(t, rea(t, "decompile", library, "Meter::again"), "(a1, a2, a3, more_args)")
	wantIn(t, rea(t, "decompile", library, "pick"), "(uint32_t a1, bool a2, char *a3, int a4)")
}

func TestCallsThroughAResolverOrAThunkNameBothEnds(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, `#define APART __attribute__((noipa))
		int puts(const char *);
		static int plain(int a) { return a + 1; }
		void *pick(void) { return plain; }
		static int blend(int) __attribute__((ifunc("pick")));
		APART static int greet(void) { return puts("a greeting by way of a thunk") + 1; }
		APART static int thunk(void) { return greet(); }
		int main(int n, char **v) { return blend(n) + thunk(); }`, "-O2")
	wantIn(t, rea(t, "decompile", b.full, "main"), "= blend(")
	captured(t, `called by +main\n`, rea(t, "find", b.stripped, "a greeting by way of a thunk"))
}

func TestLibrariesAreFoundAsWindowsAndMacOSNameThem(t *testing.T) {
	parallel(t)
	const defined = `int volume(int a, int b, int c) { return a * b * c; }`
	const calling = `int volume(int, int, int); int boxed(int a, int b, int c) { return volume(a, b, c) + 1; }`
	dylib := fixture.MachOARM64.Compile(t, defined, "-O2", "-dynamiclib", "-Wl,-install_name,@rpath/libshapes.dylib")
	dll := fixture.MinGW.Compile(t, defined, "-O2", "-shared")
	folder := layOut(t, t.TempDir(), map[string][]byte{
		"inner/libshapes.dylib": fixture.Read(t, dylib),
		"user.dylib":            fixture.Read(t, fixture.MachOARM64.Compile(t, calling, "-O2", "-dynamiclib", dylib, "-Wl,-rpath,@loader_path/inner")),
		// Windows ignores the case of a name.
		strings.ToUpper(filepath.Base(dll)): fixture.Read(t, dll),
		"user.dll":                          fixture.Read(t, fixture.MinGW.Compile(t, calling, "-O2", "-shared", dll)),
	})
	for _, user := range []string{"user.dylib", "user.dll"} {
		wantIn(t, rea(t, "decompile", filepath.Join(folder, user), "boxed"), knownCall)
	}
}
