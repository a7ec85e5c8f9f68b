package invoke_test

import (
	"context"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"hash/fnv"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image"
	"rea/internal/native/emu"
	"rea/internal/native/emu/invoke"
	"rea/internal/native/program"
)

func load(t testing.TB, path string) *program.Program {
	t.Helper()
	img, err := image.Load(fixture.Read(t, path), image.Options{})
	if err != nil {
		t.Fatal(err)
	}
	prog, err := program.Analyze(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

func run(t testing.TB, prog *program.Program, name string, request invoke.Request) *invoke.Result {
	t.Helper()
	var found bool
	request.Entry, found = prog.Lookup(name)
	if !found {
		t.Fatalf("no function %s", name)
	}
	result, err := invoke.Run(t.Context(), prog, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func returned(t testing.TB, result *invoke.Result) *invoke.Result {
	t.Helper()
	if result.Stop != nil {
		t.Fatalf("%v (%s), after printing:\n%s", result.Stop, result.Instruction, result.Output)
	}
	return result
}

func call(t testing.TB, prog *program.Program, name string, arguments ...invoke.Argument) *invoke.Result {
	t.Helper()
	return returned(t, run(t, prog, name, invoke.Request{Arguments: arguments}))
}

func integer(v int64) invoke.Argument { return invoke.Argument{Integer: uint64(v)} }

func text(s string) invoke.Argument { return invoke.Argument{Kind: invoke.String, Bytes: []byte(s)} }

func buffer(b []byte) invoke.Argument { return invoke.Argument{Kind: invoke.Buffer, Bytes: b} }

type build struct {
	fixture.Toolchain
	flags string
}

// forEach compiles a file of testdata in each way.
func forEach(t *testing.T, file string, builds []build, test func(t *testing.T, prog *program.Program)) {
	for _, b := range builds {
		t.Run(b.Name+" "+b.flags, func(t *testing.T) {
			t.Parallel()
			test(t, load(t, b.CompileFile(t, "testdata/"+file, strings.Fields(b.flags)...)))
		})
	}
}

func sameLines(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("line %d is %q, want %q", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Errorf("%d lines, want %d", len(gotLines), len(wantLines))
	}
}

func TestLibraryModelsPrintWhatGlibcDoes(t *testing.T) {
	want := fixture.Run(t, fixture.GCC.CompileFile(t, "testdata/library.c", "-w", "-lm"))
	const plain = "-w -O1 -fno-builtin -fstack-protector-all"
	forEach(t, "library.c", []build{
		{fixture.GCC, plain + " -lm"}, {fixture.GCC, "-w -O2 -D_FORTIFY_SOURCE=2 -no-pie -lm"}, {fixture.GCC, plain + " -static -lm"},
		{fixture.GCC, plain + " -shared -fPIC"}, {fixture.GCC, plain + " -shared -fPIC -mtls-dialect=gnu2 -fno-plt"},
		{fixture.I686, plain + " -lm"}, {fixture.I686, plain + " -shared -fPIC"},
		{fixture.ARM64, plain + " -lm"}, {fixture.ARM64, plain + " -shared -fPIC"}, {fixture.ARM64, plain + " -static -lm"},
		{fixture.MinGW, "-w -O1 -fno-builtin"},
		{fixture.MachO, plain}, {fixture.MachOARM64, plain},
	}, func(t *testing.T, prog *program.Program) {
		sameLines(t, string(call(t, prog, "exercise").Output), want)
	})
}

func TestVectorisedLoopsGiveWhatTheyDoOnTheHost(t *testing.T) {
	sorted := func(output string) string { return strings.Join(slices.Sorted(strings.Lines(output)), "") }
	want := fixture.Run(t, fixture.GCC.CompileFile(t, "testdata/loops.c", "-w", "-lm"))
	const fast = "-w -O3 -fno-math-errno"
	forEach(t, "loops.c", []build{
		{fixture.GCC, fast}, {fixture.GCC, fast + " -march=x86-64-v3"}, {fixture.Clang, fast + " -march=x86-64-v3"},
		{fixture.ARM64, fast}, {fixture.MachOARM64, fast}, {fixture.I686, "-w -O1 -fno-math-errno"},
	}, func(t *testing.T, prog *program.Program) {
		result := returned(t, run(t, prog, "main", invoke.Request{Initialize: true}))
		sameLines(t, sorted(string(result.Output)), sorted(want))
	})
}

func TestArgumentsAndResultsFollowEachConvention(t *testing.T) {
	forEach(t, "functions.c", []build{
		{fixture.GCC, "-O2"}, {fixture.I686, "-O2"}, {fixture.ARM64, "-O2"}, {fixture.MinGW, "-O2"}, {fixture.MinGW32, "-O2"},
		{fixture.MachO, "-O2"}, {fixture.MachOARM64, "-O2"},
	}, func(t *testing.T, prog *program.Program) {
		hash := fnv.New32a()
		hash.Write([]byte("reverse"))
		if got := call(t, prog, "checksum", text("reverse")).Integers[0].Value; uint32(got) != hash.Sum32() {
			t.Errorf("checksum gives %#x, want %#x", got, hash.Sum32())
		}

		var arguments []invoke.Argument
		want := 0.0
		for i, typ := range strings.Fields("i4 f8 i8 f4 i4 i4 i4 i4 i4 i4 i1 i2 i4 f8 f8 f8 f8 f8 f8 f4 f8") {
			v := int64(i*i%50 - 20)
			kind := map[byte]invoke.Kind{'i': invoke.Integer, 'f': invoke.Float}[typ[0]]
			arguments = append(arguments, invoke.Argument{Kind: kind, Size: int(typ[1] - '0'), Integer: uint64(v), Float: float64(v)})
			want += float64(int64(i+1) * v)
		}
		if got := call(t, prog, "weigh", arguments...).Floats[0].Double; got != want {
			t.Errorf("weigh gives %v, want %v", got, want)
		}

		buffers := call(t, prog, "toggle", buffer([]byte("HELLO")), text(" "), integer(4)).Buffers
		if string(buffers[0].Bytes) != "hellO" || !buffers[0].Changed || buffers[1].Changed {
			t.Errorf("toggle leaves %+v", buffers)
		}

		for range 2 { // the second run starts from the same image
			result := call(t, prog, "reveal")
			if string(result.Pointee) != "secret" || len(result.Globals) != 1 || string(result.Globals[0].Bytes) != "secret" {
				t.Errorf("reveal gives %q and changes %+v", result.Pointee, result.Globals)
			}
		}
	})
}

func TestStopsSayWhereAndWhy(t *testing.T) {
	prog := load(t, fixture.GCC.CompileFile(t, "testdata/functions.c", "-O1"))
	for _, c := range []struct {
		function  string
		arguments []invoke.Argument
		reason    emu.Reason
		in        string // the function that it stops in, or else that calls the import's stub
		detail    string
	}{
		{"spin", []invoke.Argument{buffer(make([]byte, 4))}, emu.StepLimit, "spin", ""},
		{"peekTwice", []invoke.Argument{integer(8)}, emu.UnmappedRead, "peek", "a null pointer"},
		{"toggle", []invoke.Argument{buffer(make([]byte, 16)), text("k"), integer(99)}, emu.UnmappedRead, "toggle", "offset 16 of argument 1, which has 16 bytes"},
		{"wipe", []invoke.Argument{buffer(make([]byte, 32)), integer(-1)}, emu.UnmappedWrite, "wipe", "in memset, offset 32 of argument 1, which has 32 bytes"},
		{"quotient", []invoke.Argument{integer(1), integer(0)}, emu.DivideError, "quotient", ""},
		{"descend", nil, emu.UnmappedWrite, "descend", "the stack overflowed"},
		{"scribble", nil, emu.ReadOnlyWrite, "scribble", ""},
		{"openFile", nil, invoke.UnmodelledCall, "openFile", "fopen"},
		{"leave", nil, invoke.Exited, "leave", "status 3"},
		{"freeTwice", nil, invoke.Aborted, "freeTwice", "not allocated"},
	} {
		result := run(t, prog, c.function, invoke.Request{Arguments: c.arguments, MaxSteps: 3_000_000})
		stop := result.Stop
		if stop == nil {
			t.Errorf("%s returned", c.function)
			continue
		}
		in := prog.FunctionContaining(stop.PC)
		if in.Import() != nil {
			in = prog.FunctionContaining(result.Callers[0])
		}
		if stop.Reason != c.reason || in.Name() != c.in || !strings.HasSuffix(stop.Detail, c.detail) || result.Instruction == "" {
			t.Errorf("%s stops in %s at %q: %v", c.function, in.Name(), result.Instruction, stop)
		}
		if c.reason == emu.StepLimit && result.Steps != 3_000_000 {
			t.Errorf("%s took %d steps", c.function, result.Steps)
		}
	}
}

func TestInitialisersRunOnlyOnRequest(t *testing.T) {
	prog := load(t, fixture.GCC.CompileFile(t, "testdata/functions.c", "-O1"))
	for initialize, want := range map[bool]uint64{false: 0, true: 9} {
		if got := returned(t, run(t, prog, "getPrepared", invoke.Request{Initialize: initialize})).Integers[0].Value; got != want {
			t.Errorf("with Initialize %v the value is %d, want %d", initialize, got, want)
		}
	}
}

func TestAnArgumentCanNameItsRegister(t *testing.T) {
	prog := load(t, fixture.I686.Compile(t, "__attribute__((thiscall)) int less(int a, int b) { return a - b; } int main(void) {}", "-O2"))
	if got := call(t, prog, "less", invoke.Argument{Integer: 50, Register: "ecx"}, integer(8)).Integers[0].Value; got != 42 {
		t.Errorf("got %d", got)
	}
}

func TestStdcallImportsPopTheirArguments(t *testing.T) {
	prog := load(t, fixture.MinGW32.Compile(t, `
		__declspec(dllimport) void __stdcall EnterCriticalSection(void *), __stdcall LeaveCriticalSection(void *);
		__attribute__((noinline, stdcall)) void unlock(void *lock) { LeaveCriticalSection(lock); }
		int locked(int v) { EnterCriticalSection(0); unlock(0); return v + 1; }
		int main(void) {}`, "-O2"))
	if got := call(t, prog, "locked", integer(41)).Integers[0].Value; got != 42 {
		t.Errorf("got %d", got)
	}
}

// cancelsLate is a context that ends after it has been asked a few times.
type cancelsLate struct {
	context.Context
	asked int
}

func (c *cancelsLate) Err() error {
	c.asked++
	if c.asked > 3 {
		return context.Canceled
	}
	return nil
}

func TestBadRequestsAndCancellationAreErrors(t *testing.T) {
	prog := load(t, fixture.GCC.CompileFile(t, "testdata/functions.c", "-O1"))
	spin, _ := prog.Lookup("spin")
	for name, request := range map[string]invoke.Request{
		"entry":    {Entry: 1 << 40},
		"size":     {Entry: spin, Arguments: []invoke.Argument{{Kind: invoke.Float, Size: 2}}},
		"register": {Entry: spin, Arguments: []invoke.Argument{{Register: "x0"}}},
		"count":    {Entry: spin, Arguments: make([]invoke.Argument, invoke.MaxArguments+1)},
	} {
		var bad *invoke.RequestError
		if _, err := invoke.Run(t.Context(), prog, request); !errors.As(err, &bad) {
			t.Errorf("a bad %s gives %v", name, err)
		}
	}
	endless := invoke.Request{Entry: spin, Arguments: []invoke.Argument{buffer(make([]byte, 4))}, MaxSteps: 1 << 60}
	if _, err := invoke.Run(&cancelsLate{Context: t.Context()}, prog, endless); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}

const goSource = `package main

import "strings"

//go:noinline
func repeat(s string, out []byte, n int) (int, float64) { return copy(out, strings.Repeat(s, n)), float64(n) / 2 }

func main() { println(repeat("", nil, 0)) }
`

func TestGoFunctionsTakeStringsAndSlicesAndAllocate(t *testing.T) {
	for _, goarch := range []string{"amd64", "arm64"} {
		t.Run(goarch, func(t *testing.T) {
			t.Parallel()
			prog := load(t, fixture.Go(t, goSource, "linux", goarch, "-ldflags=-s -w"))
			result := call(t, prog, "main.repeat", text("ab"), buffer(make([]byte, 5)), integer(3))
			if result.Integers[0].Value != 5 || result.Floats[0].Double != 1.5 || string(result.Buffers[1].Bytes) != "ababa" {
				t.Errorf("got %+v", result)
			}
		})
	}
}

const zlib = "/usr/lib/x86_64-linux-gnu/libz.so.1"

func TestShippedZlibChecksumsAndCompresses(t *testing.T) {
	prog, data := load(t, fixture.Need(t, zlib)), fixture.Read(t, "testdata/library.c")
	size := integer(int64(len(data)))
	if got := call(t, prog, "crc32", integer(0), buffer(data), size).Integers[0].Value; got != uint64(crc32.ChecksumIEEE(data)) {
		t.Errorf("crc32 gives %#x", got)
	}
	if got := call(t, prog, "adler32", integer(1), buffer(data), size).Integers[0].Value; got != uint64(adler32.Checksum(data)) {
		t.Errorf("adler32 gives %#x", got)
	}
	room := buffer([]byte{0, 0x80, 0, 0, 0, 0, 0, 0})
	packed := call(t, prog, "compress", buffer(make([]byte, 0x8000)), room, buffer(data), size).Buffers
	length := int64(packed[1].Bytes[0]) | int64(packed[1].Bytes[1])<<8
	unpacked := call(t, prog, "uncompress", buffer(make([]byte, 0x8000)), room, buffer(packed[0].Bytes), integer(length)).Buffers
	if int(length) > len(data)/2 || !slices.Equal(unpacked[0].Bytes[:len(data)], data) {
		t.Errorf("%d bytes were packed into %d, and did not come back", len(data), length)
	}
}

func BenchmarkCRC32(b *testing.B) {
	prog, steps := load(b, fixture.Need(b, zlib)), uint64(0)
	for b.Loop() {
		steps += call(b, prog, "crc32", integer(0), buffer(make([]byte, 1<<18)), integer(1<<18)).Steps
	}
	b.ReportMetric(float64(steps)/b.Elapsed().Seconds()/1e6, "Minstr/s")
}
