package program

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image"
)

const greeter = `
int puts(const char *);
void exit(int);
#define KEEP __attribute__((noinline))
int counter;
const char *const colours[] = {"red", "green", "only in the table", "blue"};
KEEP void die(void) { puts("giving up"); exit(2); }
KEEP const char *colour(int i) { return colours[i]; }
KEEP int bump(int by) { if (by > 9) die(); counter = by; return by + 1; }
KEEP int forward(int by) { return bump(by * 3); }
int main(int argc, char **argv) { puts("hello, world"); puts(colour(argc)); return forward(argc) + 1; }
`

type build struct {
	name  string
	tools fixture.Toolchain
	flags []string
}

func everyBuild() []build {
	builds := []build{{"clang", fixture.Clang, nil}, {"gcc-no-plt", fixture.GCC, []string{"-fno-plt"}}, {"gcc-cet", fixture.GCC, []string{"-fcf-protection", "-Wl,-z,ibtplt"}}}
	for _, tools := range []fixture.Toolchain{fixture.GCC, fixture.ARM64, fixture.I686} {
		builds = append(builds, build{tools.Name + "-pie", tools, nil}, build{tools.Name + "-fixed", tools, []string{"-fno-pie", "-no-pie"}},
			build{tools.Name + "-static", tools, []string{"-static"}}, build{tools.Name + "-static-pie", tools, []string{"-static-pie"}})
	}
	for _, tools := range []fixture.Toolchain{fixture.MinGW, fixture.MinGW32, fixture.MachO, fixture.MachOARM64} {
		builds = append(builds, build{tools.Name, tools, nil})
	}
	return builds
}

func findString(t *testing.T, found iter.Seq[String], value string) String {
	t.Helper()
	all := slices.Collect(found)
	i := slices.IndexFunc(all, func(s String) bool { return s.Value == value })
	if i < 0 {
		t.Fatalf("%q is not listed", value)
	}
	return all[i]
}

func usersOf(t *testing.T, p *Program, text string) []Function {
	t.Helper()
	s := findString(t, p.Strings(), text)
	var users []Function
	for _, use := range p.Uses(s.Address, s.Address+1) {
		users = append(users, use.Function)
	}
	return byEntry(users)
}

func TestStrippedProgramOnEveryPlatform(t *testing.T) {
	for _, b := range everyBuild() {
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			path := b.tools.Compile(t, greeter, append(b.flags, "-O2", "-w")...)
			symbols, p := b.tools.Symbols(t, path), analyze(t, b.tools.Strip(t, path))
			checkInvariants(t, p)
			at := func(name string) Function {
				f := p.FunctionAt(symbols[name])
				if !f.Exists() {
					t.Fatalf("%s was not found", name)
				}
				return f
			}
			if address, _ := p.Lookup("main"); address != symbols["main"] {
				t.Errorf("main is at %#x, want %#x", address, symbols["main"])
			}
			if !at("die").NoReturn() || at("bump").NoReturn() {
				t.Error("only die never returns")
			}
			if got := p.Callers(at("bump")); !slices.Equal(got, []Function{at("forward")}) {
				t.Errorf("bump has %d callers", len(got))
			}
			if got := usersOf(t, p, "hello, world"); !slices.Equal(got, []Function{at("main")}) {
				t.Errorf("the greeting has %d users", len(got))
			}
			if got := usersOf(t, p, "only in the table"); !slices.Contains(got, at("colour")) {
				t.Errorf("the table's string has %d users, but not colour", len(got))
			}
			if got := p.ReferencesTo(symbols["counter"], symbols["counter"]+1); !slices.ContainsFunc(got, func(r Reference) bool {
				return p.FunctionContaining(r.From) == at("bump") && r.Kind == Writes
			}) {
				t.Errorf("no write to the counter in %+v", got)
			}
			if stubs := p.FunctionsNamed("puts"); !strings.Contains(b.name, "static") && b.name != "gcc-no-plt" {
				if len(stubs) != 1 || stubs[0].Import() == nil || !slices.Contains(p.Callers(stubs[0]), at("main")) {
					t.Errorf("puts has %d stubs, or main does not call it", len(stubs))
				}
			}
		})
	}
}

func TestCallsThroughALibrarysOwnPLT(t *testing.T) {
	for _, tools := range []fixture.Toolchain{fixture.GCC, fixture.ARM64, fixture.I686} {
		p := analyze(t, tools.Strip(t, tools.Compile(t, greeter, "-O2", "-shared", "-fPIC")))
		bump, forward := p.FunctionsNamed("bump"), p.FunctionsNamed("forward")
		if len(bump) != 2 || !bump[0].Exported() || bump[1].Thunk() != bump[0] || !bump[1].Stub() {
			t.Fatalf("%s: bump is %+v", tools.Name, bump)
		}
		if !slices.Equal(p.Callers(bump[0]), forward[:1]) || !slices.Equal(p.Callees(forward[0]), bump[:1]) {
			t.Errorf("%s: the stub hides the call", tools.Name)
		}
		if !p.FunctionsNamed("die")[1].NoReturn() || !slices.Contains(usersOf(t, p, "only in the table"), p.FunctionsNamed("colour")[0]) {
			t.Errorf("%s: facts do not pass through slots", tools.Name)
		}
	}
}

func TestStringsBehindATableOfOffsets(t *testing.T) {
	const source = `
const char *season(int i) { switch (i) { case 0: return "spring"; case 1: return "summer"; case 2: return "autumn"; case 3: return "winter"; } return 0; }`
	p := analyze(t, fixture.Clang.Compile(t, source, "-O2", "-shared", "-fPIC"))
	if users := usersOf(t, p, "summer"); len(users) != 1 || users[0].Name() != "season" {
		t.Errorf("used by %+v", users)
	}
}

func TestColdPartsBelongToTheirFunction(t *testing.T) {
	const source = `
#include <error.h>
#include <stdio.h>
#include <stdlib.h>
int frameless(int *p) { if (!p) __builtin_trap(); return *p; }
int framed(int x) { if (getchar() == x) abort(); return getchar() + x; }
int fails(int x) { if (x) error(1, 0, "fatal"); error(0, 0, "warning"); return x; }
int main(void) { return 0; }`
	path := fixture.GCC.Compile(t, source, "-O2")
	symbols := fixture.GCC.Symbols(t, path)
	stripped := fixture.GCC.Strip(t, path)
	for _, file := range []string{path, stripped, fixture.GCC.Strip(t, path, "-R", ".eh_frame", "-R", ".eh_frame_hdr")} {
		p := analyze(t, file)
		for _, name := range []string{"frameless", "framed"} {
			if f := p.FunctionContaining(symbols[name+".cold"]); !f.Exists() || f.Entry() != symbols[name] {
				t.Errorf("%s.cold belongs to %+v", name, f)
			}
		}
		exits := map[Exit]int{}
		for _, b := range p.FunctionAt(symbols["fails"]).Blocks() {
			exits[b.Exit()]++
		}
		if exits[Stops] != 1 || exits[Returns] != 1 {
			t.Errorf("error ends its blocks with %v", exits)
		}
	}
}

func TestExceptionHandlersAndMangledNames(t *testing.T) {
	const source = `
#include <cstdio>
namespace shop { struct Cart { int total(void (*)()); }; }
int shop::Cart::total(void (*f)()) { try { f(); } catch (int) { std::puts("caught it"); } return 1; }
int main() {}`
	tools := fixture.Toolchain{Compiler: "g++"}
	path := tools.CompileFile(t, fixture.Write(t, "main.cc", source), "-O2", "-rdynamic")
	p := analyze(t, tools.Strip(t, path))
	if users := usersOf(t, p, "caught it"); len(users) != 1 || users[0].Name() != "shop::Cart::total" || users[0].Symbol() != "_ZN4shop4Cart5totalEPFvvE" {
		t.Errorf("the handler's text is used by %+v", users)
	}
	for _, symbol := range []string{"_ZN4core3fmt5write17h0123456789abcdefE", "_RNvNtCs1234_4core3fmt5write"} {
		if got := Demangle(symbol); got != "core::fmt::write" {
			t.Errorf("%s gave %s", symbol, got)
		}
	}
}

func TestFileWithoutSectionHeaders(t *testing.T) {
	for _, tools := range []fixture.Toolchain{fixture.GCC, fixture.ARM64} {
		path := tools.Compile(t, greeter, "-O2")
		data := fixture.Read(t, path)
		clear(data[0x28:0x30])
		p := analyze(t, fixture.Write(t, "program", string(data)))
		users := usersOf(t, p, "hello, world")
		if len(users) != 1 || users[0].Name() != "main" || !slices.ContainsFunc(p.Callees(users[0]), func(f Function) bool { return f.Name() == "puts" }) {
			t.Errorf("%s: the greeting is used by %+v", tools.Name, users)
		}
	}
}

func TestRawImage(t *testing.T) {
	// A call and a return; a function that takes the address of the text; the text.
	code := []byte("\xe8\x01\x00\x00\x00\xc3\x48\x8d\x05\x01\x00\x00\x00\xc3firmware v1\x00")
	img, err := image.Load(code, image.Options{Raw: true, Architecture: image.X8664, LoadAddress: 0x8000, Entry: 0x8000})
	if err != nil {
		t.Fatal(err)
	}
	p := analyzeImage(t, img)
	if users := usersOf(t, p, "firmware v1"); p.NumFunctions() != 2 || len(users) != 1 || users[0].Entry() != 0x8006 {
		t.Errorf("%d functions; the text is used by %+v", p.NumFunctions(), users)
	}
}

const gopher = `package main

import "os"

var words = []string{"in a table", "beside it"}

//go:noinline
func say(s string) { os.Stdout.WriteString(s) }

//go:noinline
func pick(n int) {
	switch n {
	case 0: say("literal one")
	case 1: say("literal two")
	case 2: say("c")
	case 3: say(words[len(os.Args)])
	case 4: os.Exit(4)
	case 5: os.Exit(5)
	case 6: os.Exit(6)
	case 7: os.Exit(7)
	case 8: os.Exit(8)
	}
}

func main() { pick(len(os.Args)) }
`

func TestStrippedGoProgram(t *testing.T) {
	for _, platform := range []string{"linux/amd64", "windows/amd64", "darwin/arm64"} {
		t.Run(platform, func(t *testing.T) {
			goos, goarch, _ := strings.Cut(platform, "/")
			p := analyze(t, fixture.Go(t, gopher, goos, goarch, "-ldflags=-s -w"))
			checkInvariants(t, p)
			pick := p.FunctionsNamed("main.pick")
			if len(pick) != 1 || !pick[0].Go() || pick[0].NoReturn() || p.Callers(pick[0])[0].Name() != "main.main" {
				t.Fatalf("main.pick is %+v", pick)
			}
			for _, text := range []string{"literal one", "literal two", "in a table", "beside it"} {
				if !slices.Equal(usersOf(t, p, text), pick) {
					t.Errorf("%q is not used by main.pick alone", text)
				}
			}
			if !pick[0].HasBlock(func(b Block) bool { return b.Table() != nil && len(b.Table().Targets) == 9 }) {
				t.Error("no table of nine cases")
			}
		})
	}
}

func TestOwnBinaryKeepsItsGoNames(t *testing.T) {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	img := load(t, path)
	img.Symbols = nil
	p := analyzeImage(t, img)
	const limitation = "Discovery reached its work limit, so functions may be missing or incomplete."
	found := p.FunctionsNamed("rea/internal/native/program.(*discovery).review")
	if len(found) != 1 || !slices.Contains(usersOf(t, p, limitation), found[0]) {
		t.Errorf("review is %+v", found)
	}
}

func TestResultDoesNotDependOnCores(t *testing.T) {
	img := load(t, fixture.GCC.Strip(t, fixture.GCC.Compile(t, greeter, "-O2", "-static"), "-R", ".eh_frame"))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := analyzeImage(t, img)
	runtime.GOMAXPROCS(4)
	four := analyzeImage(t, img)
	one.referenceTable()
	four.referenceTable()
	if !reflect.DeepEqual(one.tables, four.tables) {
		t.Error("the results differ")
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyze(ctx, load(t, fixture.GCC.Compile(t, greeter))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// checkSurvives runs every query on a file that may be damaged.
func checkSurvives(t *testing.T, data []byte, options image.Options) {
	t.Helper()
	img, err := image.Load(data, options)
	if err != nil {
		return
	}
	p := analyzeImage(t, img)
	checkInvariants(t, p)
	for s := range p.Strings() {
		p.Uses(s.Address, s.end())
	}
	for _, f := range p.Functions() {
		if p.Callers(f); p.FunctionContaining(f.Entry()) != f {
			t.Fatalf("%s does not contain its entry", f.Name())
		}
	}
	if !slices.IsSortedFunc(p.ReferencesFrom(0, ^uint64(0)), compareBySource) || len(slices.Collect(p.Names())) < p.NumFunctions() {
		t.Fatal("the indexes are inconsistent")
	}
}

func TestMutatedFilesAreAnalysed(t *testing.T) {
	for i, tools := range []fixture.Toolchain{fixture.GCC, fixture.ARM64, fixture.I686, fixture.MinGW, fixture.MachOARM64} {
		t.Run(tools.Name, func(t *testing.T) {
			t.Parallel()
			data := fixture.Read(t, tools.Strip(t, tools.Compile(t, switches, "-O2")))
			random := rand.New(rand.NewPCG(uint64(i), 7))
			for range 200 {
				checkSurvives(t, fixture.Mutate(random, data), image.Options{})
			}
		})
	}
}

func TestRandomBytesAreAnalysed(t *testing.T) {
	for i, cpu := range []image.Architecture{image.X86, image.X8664, image.ARM64} {
		t.Run(fmt.Sprint(cpu), func(t *testing.T) {
			random := rand.NewChaCha8([32]byte{byte(i)})
			for range 10 {
				data := make([]byte, 1<<14)
				_, _ = random.Read(data)
				checkSurvives(t, data, image.Options{Raw: true, Architecture: cpu})
			}
		})
	}
}

func FuzzAnalyze(f *testing.F) {
	f.Add([]byte("\x83\xff\x01\x77\x09\xff\x24\xfd\x10\x10\x00\x00\x90\x90\xc3\xc3\x0c\x10\x00\x00\x00\x00\x00\x00\x0e\x10\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, code []byte) {
		for _, cpu := range []image.Architecture{image.X86, image.X8664, image.ARM64} {
			checkSurvives(t, code, image.Options{Raw: true, Architecture: cpu, LoadAddress: 0x1000, Entry: 0x1000})
		}
	})
}
