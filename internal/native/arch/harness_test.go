package arch_test

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"rea/internal/fixture"
	"rea/internal/native/arch"
	"rea/internal/native/arch/arm64"
	"rea/internal/native/arch/x86"
	"rea/internal/native/ir"
)

// A record is the state that goes through a case, laid out as in testdata/harness.c.
type record struct {
	memory                    [64]uint64
	vector                    [64]uint64
	general                   [32]uint64
	flags, address, signal, _ uint64
}

const (
	vectorAt  = int(unsafe.Offsetof(record{}.vector))
	generalAt = int(unsafe.Offsetof(record{}.general))
	flagsAt   = int(unsafe.Offsetof(record{}.flags))
	addressAt = int(unsafe.Offsetof(record{}.address))
	caseSize  = 64

	sigill = 4
	sigfpe = 8
)

// A reference is a CPU, real or emulated, to compare a lifter with.
type reference struct {
	cpu       arch.Arch
	toolchain fixture.Toolchain
	qemu      string
	prologue  string // defines run, and done, which every case ends by jumping to
	jump      string

	generals, vectors int // how many slots of each the record holds
	firstVector       ir.Reg
	// pointer starts in the middle of the record's memory, and index below 8.
	pointer, index     ir.Reg
	flagBits           map[ir.Reg]int
	sign, overflow, lt ir.Reg
}

func x86Reference(bits int) *reference {
	r := &reference{
		cpu: x86.New(bits, nil), toolchain: fixture.GCC, jump: "jmp",
		generals: bits / 4, vectors: bits, firstVector: x86.XMM0, pointer: x86.RBX, index: x86.RBP,
		flagBits: map[ir.Reg]int{x86.CF: 0, x86.PF: 2, x86.ZF: 6, x86.SF: 7, x86.OF: 11},
		sign:     x86.SF, overflow: x86.OF, lt: x86.LT,
	}
	names, word := r.cpu.Spec().Registers, "qword ptr"
	if bits == 32 {
		r.toolchain, r.qemu, word = fixture.I686, "qemu-i386", "dword ptr"
	}
	var save, restore, load, store string
	for n := range r.generals {
		save += fmt.Sprintf("push %s\n", names[n].Name)
		restore = fmt.Sprintf("pop %s\n", names[n].Name) + restore
		load += fmt.Sprintf("mov %s, record+%d\nvmovdqu ymm%d, record+%d\n", names[n].Name, generalAt+8*n, n, vectorAt+32*n)
		store += fmt.Sprintf("mov record+%d, %s\nvmovdqu record+%d, ymm%d\n", generalAt+8*n, names[n].Name, vectorAt+32*n, n)
	}
	sp := names[x86.RSP].Name
	r.prologue = fmt.Sprintf(".intel_syntax noprefix\nrun:\n%s mov stack, %s\nfninit\npush %s record+%d\npopf\n%s jmp %[3]s record+%[6]d\n",
		save, sp, word, flagsAt, load, addressAt) +
		fmt.Sprintf("done:\n%s mov %s, stack\npushf\npop %s record+%d\nvzeroupper\nfninit\n%s ret\n", store, sp, word, flagsAt, restore)
	return r
}

func arm64Reference() *reference {
	r := &reference{
		cpu: arm64.New(nil), toolchain: fixture.ARM64, qemu: "qemu-aarch64", jump: "b",
		generals: 32, vectors: 64, firstVector: arm64.V0, pointer: 20, index: 21,
		flagBits: map[ir.Reg]int{arm64.N: 31, arm64.Z: 30, arm64.C: 29, arm64.V: 28},
		sign:     arm64.N, overflow: arm64.V, lt: arm64.LT,
	}
	// x30 addresses the record, so it alone is out of the cases' reach.
	move := func(op, symbol string) string {
		text := "adrp x30, " + symbol + "\nadd x30, x30, :lo12:" + symbol + "\n"
		for n := range 32 {
			if text += fmt.Sprintf("%s q%d, [x30, %d]\n", op, n, vectorAt+16*n); n < 30 {
				text += fmt.Sprintf("%s x%d, [x30, %d]\n", op, n, generalAt+8*n)
			}
		}
		return text
	}
	const sp = generalAt + 8*31
	r.prologue = ".arch armv8.5-a+crypto+sha3\nrun:\nstr x30, [sp, -16]!\n" + move("str", "stack") +
		fmt.Sprintf("mov x0, sp\nstr x0, [x30]\nadrp x30, record\nadd x30, x30, :lo12:record\n"+
			"ldr x0, [x30, %d]\nmsr nzcv, x0\nldr x0, [x30, %d]\nmov sp, x0\n", flagsAt, sp) +
		move("ldr", "record") + fmt.Sprintf("ldr x30, [x30, %d]\nbr x30\ndone:\n", addressAt) +
		move("str", "record") + fmt.Sprintf("mrs x0, nzcv\nstr x0, [x30, %d]\nmov x0, sp\nstr x0, [x30, %d]\n", flagsAt, sp) +
		move("ldr", "stack") + "ldr x0, [x30]\nmov sp, x0\nldr x30, [sp], 16\nret\n"
	return r
}

// A harness is a program that holds cases, each at its own multiple of caseSize.
type harness struct {
	*reference
	path                string
	text                []byte
	textAt              uint64
	record, cases, done uint64
}

func (r *reference) build(t *testing.T, cases []testCase) *harness {
	t.Helper()
	if r.qemu == "" && (runtime.GOARCH != "amd64" || runtime.GOOS != "linux") {
		t.Skip("needs an x86-64 Linux host")
	}
	var source strings.Builder
	source.WriteString(".section .note.GNU-stack,\"\"\n.comm stack, 2048, 16\n.text\n.globl run\n" + r.prologue + ".balign 64\ncases:\n")
	for i, c := range cases {
		fmt.Fprintf(&source, ".org cases+%d\n%s\n%s done\n", i*caseSize, c.text, r.jump)
	}
	h := &harness{reference: r}
	h.path = r.toolchain.CompileFile(t, "testdata/harness.c", "-O1", "-static", "-no-pie", fixture.Write(t, "cases.s", source.String()))
	symbols := r.toolchain.Symbols(t, h.path)
	h.record, h.cases, h.done = symbols["record"], symbols["cases"], symbols["done"]
	file, err := elf.NewFile(bytes.NewReader(fixture.Read(t, h.path)))
	if err != nil {
		t.Fatal(err)
	}
	section := file.Section(".text")
	if h.text, err = section.Data(); err != nil {
		t.Fatal(err)
	}
	h.textAt = section.Addr
	return h
}

func (h *harness) Bytes(address uint64) []byte {
	if address-h.textAt >= uint64(len(h.text)) {
		return nil
	}
	return h.text[address-h.textAt:]
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

// run gives what the reference makes of each record.
func (h *harness) run(t *testing.T, records []record) []record {
	t.Helper()
	cmd := exec.Command(h.path)
	if h.qemu != "" {
		cmd = exec.Command(fixture.Need(t, h.qemu), "-cpu", "max", h.path)
	}
	results := make([]record, len(records))
	output := bytes.NewBuffer(make([]byte, 0, len(bytesOf(results))+bytes.MinRead))
	cmd.Stdin, cmd.Stdout = bytes.NewReader(bytesOf(records)), output
	if err := cmd.Run(); err != nil || copy(bytesOf(results), output.Bytes()) != len(bytesOf(results)) {
		t.Fatalf("the harness wrote %d bytes: %v", output.Len(), err)
	}
	return results
}
