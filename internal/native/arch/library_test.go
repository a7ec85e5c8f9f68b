package arch_test

import (
	"debug/elf"
	"strconv"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/arch"
	"rea/internal/native/arch/arm64"
	"rea/internal/native/arch/x86"
	"rea/internal/native/ir"
)

// A library is installed code to decode, with the objdump that reads it.
type library struct {
	name, path, objdump string
	cpu                 arch.Arch
}

func libraries() []library {
	return []library{
		{"sqlite", "/usr/lib/x86_64-linux-gnu/libsqlite3.so.0", "objdump", x86.New(64, nil)},
		{"libm", "/usr/lib/x86_64-linux-gnu/libm.so.6", "objdump", x86.New(64, nil)},
		{"libc", "/usr/lib/x86_64-linux-gnu/libc.so.6", "objdump", x86.New(64, nil)},
		{"libc-i386", "/usr/i686-linux-gnu/lib/libc.so.6", "objdump", x86.New(32, nil)},
		{"libc-arm64", "/usr/aarch64-linux-gnu/lib/libc.so.6", "aarch64-linux-gnu-objdump", arm64.New(nil)},
	}
}

func (lib library) text(t testing.TB) (code []byte, address uint64) {
	t.Helper()
	file, err := elf.Open(fixture.Need(t, lib.path))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	section := file.Section(".text")
	if code, err = section.Data(); err != nil {
		t.Fatal(err)
	}
	return code, section.Addr
}

// A listed instruction is one line of objdump's output.
type listed struct {
	address uint64
	length  int
	text    string
}

func disassemble(t testing.TB, objdump, path string) []listed {
	t.Helper()
	var all []listed
	for line := range strings.Lines(fixture.Run(t, objdump, "-d", "-z", "-w", "-j", ".text", path)) {
		fields := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		address, err := strconv.ParseUint(strings.TrimSuffix(fields[0], ":"), 16, 64)
		if err == nil && len(fields) == 3 {
			all = append(all, listed{address, len(strings.ReplaceAll(fields[1], " ", "")) / 2, fields[2]})
		}
	}
	return all
}

func TestDecodeAgreesWithObjdump(t *testing.T) {
	for _, lib := range libraries() {
		t.Run(lib.name, func(t *testing.T) {
			t.Parallel()
			code, base := lib.text(t)
			listing := disassemble(t, lib.objdump, lib.path)
			if len(listing) < 50000 {
				t.Fatalf("objdump listed only %d instructions", len(listing))
			}
			wrong := 0
			for _, want := range listing {
				if code[want.address-base] == 0x9b && want.length > 1 && lib.cpu.Spec().Alignment == 1 {
					want.address, want.length = want.address+1, want.length-1 // objdump joins fwait to what follows
				}
				got := decode(lib.cpu, code[want.address-base:], want.address)
				shown := got.Target
				if got.Access != arch.Immediate && strings.Contains(want.text, "(%rip)") {
					shown = got.Data
				}
				if int(got.Len) != want.length || shown != 0 && !strings.Contains(want.text, strconv.FormatUint(shown, 16)) {
					t.Errorf("%#x %s: %d bytes, decoded as %+v", want.address, want.text, want.length, got)
					if wrong++; wrong == 10 {
						return
					}
				}
			}
		})
	}
}

// sweep times step over a library's code, which it reports the length of an instruction in.
func sweep(b *testing.B, step func(cpu arch.Arch, code []byte, pc uint64) int) {
	for _, lib := range libraries() {
		b.Run(lib.name, func(b *testing.B) {
			code, base := lib.text(b)
			b.ReportAllocs()
			count := 0
			for b.Loop() {
				for at := 0; at < len(code); count++ {
					at += max(step(lib.cpu, code[at:], base+uint64(at)), lib.cpu.Spec().Alignment)
				}
			}
			b.ReportMetric(float64(count)/b.Elapsed().Seconds()/1e6, "Minstr/s")
		})
	}
}

func BenchmarkDecode(b *testing.B) {
	sweep(b, func(cpu arch.Arch, code []byte, pc uint64) int {
		return int(decode(cpu, code, pc).Len)
	})
}

func BenchmarkLift(b *testing.B) {
	var builder ir.Builder
	sweep(b, func(cpu arch.Arch, code []byte, pc uint64) int {
		builder.Reset()
		return lift(cpu, &builder, code, pc)
	})
}
