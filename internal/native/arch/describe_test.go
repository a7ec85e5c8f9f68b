package arch_test

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/native/arch"
	"rea/internal/native/arch/arm64"
	"rea/internal/native/arch/x86"
	"rea/internal/native/ir"
)

const here = 0x1000

// thunk is an image with `mov ebx, [esp]; ret` at 0x2000.
type thunk struct{}

func (thunk) Bytes(address uint64) []byte {
	if address != 0x2000 {
		return nil
	}
	return []byte{0x8b, 0x1c, 0x24, 0xc3}
}

// instruction reads x86 code as bytes, and AArch64 code as a word.
func instruction(t *testing.T, spelled string) (arch.Arch, []byte) {
	t.Helper()
	name, digits, _ := strings.Cut(spelled, " ")
	code, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	if name == "arm64" {
		slices.Reverse(code)
	}
	return map[string]arch.Arch{"x64": x86.New(64, nil), "x32": x86.New(32, thunk{}), "arm64": arm64.New(nil)}[name], code
}

func TestFormatNamesAddressesAndNewerInstructions(t *testing.T) {
	name := func(address uint64) string { return map[uint64]string{0x2000: "label"}[address] }
	for spelled, want := range map[string]string{
		"x64 e8 fb0f0000":         "call label",
		"x64 75 10":               "jnz 0x1012",
		"x64 488d3d f90f0000":     "lea rdi, [label]",
		"x64 c5fb1005 f80f0000":   "vmovsd xmm0, qword ptr [label]",
		"x64 bf 00200000":         "mov edi, label",
		"x64 64488b0425 28000000": "mov rax, qword ptr fs:[0x28]",
		"x64 f30f1efa":            "endbr64",
		"x64 c5f877":              "vzeroupper",
		"x64 f3480f38f6 4cd0f8":   "adox rcx, [rax+rdx*8-0x8]",
		"x64 c4e3f96bc210":        "vfmaddsd xmm0, xmm0, xmm1, xmm2",
		"x32 a1 00200000":         "mov eax, dword ptr [label]",
		"arm64 94000400":          "bl label",
		"arm64 b4000040":          "cbz x0, 0x1008",
		"arm64 b0000000":          "adrp x0, 0x2000",
		"arm64 d503233f":          "paciasp",
		"arm64 d65f0fff":          "retab",
		"arm64 d73f0911":          "blraa x8, x17",
		"arm64 dac11a30":          "autda x16, x17",
		"arm64 b8e10002":          "ldaddal w1, w2, [x0]",
		"arm64 c8e1fc02":          "casal x1, x2, [x0]",
	} {
		cpu, code := instruction(t, spelled)
		w := walk(cpu, code, here)
		w.Decode()
		if got, length := w.Text(name), w.Len(); got != want || length != len(code) {
			t.Errorf("%s is %q of %d bytes, want %q", spelled, got, length, want)
		}
	}
}

func TestDecodeDescribesFlowAndData(t *testing.T) {
	for spelled, want := range map[string]arch.Inst{
		"x64 ff25 fa0f0000":     {Flow: arch.IndirectJump, Access: arch.Reads, DataSize: 8, Data: 0x2000},
		"x64 8305 f90f0000 01":  {Access: arch.Modifies, DataSize: 4, Data: 0x2000},
		"x64 f20f1105 f80f0000": {Access: arch.Writes, DataSize: 8, Data: 0x2000},
		"x64 db2d fa0f0000":     {Access: arch.Reads, DataSize: 10, Data: 0x2000},
		"x64 488d3d f90f0000":   {Access: arch.TakesAddr, Data: 0x2000},
		"x64 8b0485 00200000":   {Access: arch.Immediate, Data: 0x2000},
		"x64 648b0425 28000000": {},
		"x64 660f1f440000":      {Padding: true},
		"x64 f30f1efa":          {Landing: true},
		"x64 cd29":              {Flow: arch.Trap},
		"x32 e8 fb0f0000":       {}, // to the thunk
		"x32 e8 fc0f0000":       {Flow: arch.Call, Target: 0x2001},
		"x32 8d7600":            {Padding: true},
		"arm64 58008000":        {Access: arch.Reads, DataSize: 8, Data: 0x2000},
		"arm64 37ffffe0":        {Flow: arch.Branch, Target: 0xffc},
		"arm64 d65f0fff":        {Flow: arch.Return},
		"arm64 d71f0a11":        {Flow: arch.IndirectJump},
		"arm64 d503245f":        {Landing: true},
	} {
		cpu, code := instruction(t, spelled)
		want.Len = uint8(len(code))
		if got := decode(cpu, code, here); got != want {
			t.Errorf("%s is %+v, want %+v", spelled, got, want)
		}
	}
}

// A needless read would make a register look like a parameter, and a wide one would widen it.
func TestLiftReadsOnlyWhatTheResultDependsOn(t *testing.T) {
	for spelled, want := range map[string]string{
		"x64 31c0":        "",            // xor eax, eax
		"x64 19c0":        "cf:1",        // sbb eax, eax
		"x64 4883c8ff":    "",            // or rax, -1
		"x64 8d0437":      "rdi:4 rsi:4", // lea eax, [rdi+rsi]
		"x64 d3e0":        "rax:4 rcx:1", // shl eax, cl
		"x64 0fbcc7":      "rdi:4",       // bsf eax, edi
		"x64 660f76c0":    "",            // pcmpeqd xmm0, xmm0
		"x64 c5fb2ac7":    "rdi:4",       // vcvtsi2sd xmm0, xmm0, edi
		"x64 0f12c1":      "xmm1_1:8",    // movhlps xmm0, xmm1
		"x64 660f14c1":    "xmm1:8",      // unpcklpd xmm0, xmm1
		"x32 e8 fb0f0000": "",            // call the thunk
		"arm64 93407c20":  "x1:4",        // sxtw x0, w1
		"arm64 12001c00":  "x0:1",        // and w0, w0, 0xff
		"arm64 1a9fa7e0":  "lt:1",        // cset w0, lt
	} {
		cpu, code := instruction(t, spelled)
		var b ir.Builder
		lift(cpu, &b, code, here)
		var reads []string
		for _, op := range b.Ops {
			if op.Code == ir.Get {
				reads = append(reads, cpu.Spec().Registers[op.Reg].Name+":"+string(rune('0'+op.Size)))
			}
		}
		if got := strings.Join(reads, " "); got != want || b.Ops[len(b.Ops)-1].Code != ir.Put {
			t.Errorf("%s reads %q, want %q", spelled, got, want)
		}
	}
}

func TestCompiledLibrariesAreModelled(t *testing.T) {
	for _, lib := range libraries() {
		t.Run(lib.name, func(t *testing.T) {
			code, _ := lib.text(t)
			total, unknown := 0, 0
			var b ir.Builder
			for at := 0; at < len(code); total++ {
				b.Reset()
				length := lift(lib.cpu, &b, code[at:], 0)
				if length == 0 || len(b.Ops) == 1 && b.Ops[0].Code == ir.Unmodelled {
					unknown++
				}
				at += max(length, lib.cpu.Spec().Alignment)
			}
			// The C library also has routines in assembly for AVX-512, SVE and the x87.
			if t.Logf("%d of %d instructions have no model", unknown, total); unknown > total/50 || lib.name == "sqlite" && unknown > 0 {
				t.Fail()
			}
		})
	}
}

func walk(cpu arch.Arch, code []byte, pc uint64) arch.Walker {
	return arch.NewCode(cpu, nil, binread.LittleEndian).Over(code, arch.Place{PC: pc}, arch.Unbounded)
}

// decode describes the first instruction of code. Its Len is 0 when there is none.
func decode(cpu arch.Arch, code []byte, pc uint64) arch.Inst {
	w := walk(cpu, code, pc)
	w.Decode()
	return w.Inst
}

// lift lifts the first instruction of code and returns its length, or 0.
func lift(cpu arch.Arch, b *ir.Builder, code []byte, pc uint64) int {
	w := walk(cpu, code, pc)
	w.Lift(b)
	return w.Len()
}

func format(cpu arch.Arch, code []byte, pc uint64) string {
	w := walk(cpu, code, pc)
	// An outline takes the text apart, so it must survive whatever has one.
	w.Outline(arch.Addresses{Known: []uint64{pc}, AllRelative: true})
	return w.Text(nil)
}

func TestOutlineLeavesOutAddressesAndKeepsOtherNumbers(t *testing.T) {
	const data = 0x404000
	for _, c := range []struct {
		spelled   string
		addresses arch.Addresses
		want      string // the text, the constants and the size of the data
	}{
		{"x64 e810000000", arch.Addresses{}, "call @ [] 0"},
		{"x64 bf00404000", arch.Addresses{}, "mov edi, 0x404000 [404000] 0"},
		{"x64 bf00404000", arch.Addresses{Known: []uint64{data}}, "mov edi, @ [] 0"},
		{"x64 c70425004040002a000000", arch.Addresses{Known: []uint64{data}}, "mov dword ptr [@], 0x2a [2a] 4"},
		{"x64 8b048500404000", arch.Addresses{Known: []uint64{data}}, "mov eax, dword ptr [4*rax+@] [] 0"},
		{"x64 f20f100510000000", arch.Addresses{AllRelative: true}, "movsd xmm0, qword ptr [@] [] 8"},
		{"x64 8b442420", arch.Addresses{}, "mov eax, dword ptr [rsp+0x20] [] 4"},
		{"x32 8b83f0ffffff", arch.Addresses{Known: []uint64{data}}, "mov eax, dword ptr [ebx] [] 4"},
		{"x32 8b83f0ffffff", arch.Addresses{}, "mov eax, dword ptr [ebx-0x10] [10] 4"},
		{"arm64 90000020", arch.Addresses{}, "adrp x0, @ [] 0"},
		{"arm64 91048c00", arch.Addresses{Known: []uint64{data}}, "add x0, x0, #@ [] 0"},
		{"arm64 91048c00", arch.Addresses{}, "add x0, x0, #0x123 [123] 0"},
		{"arm64 fd400820", arch.Addresses{Known: []uint64{data}}, "ldr d0, [x1] [] 8"},
		{"arm64 ad410420", arch.Addresses{}, "ldp q0, q1, [x1,#32] [20] 32"},
		{"arm64 f9400be0", arch.Addresses{}, "ldr x0, [sp,#16] [] 8"},
	} {
		cpu, code := instruction(t, c.spelled)
		w := walk(cpu, code, here)
		o := w.Outline(c.addresses)
		if got := fmt.Sprintf("%s %x %d", o.Text, o.Constants, o.DataSize); got != c.want {
			t.Errorf("%s is %q, want %q", c.spelled, got, c.want)
		}
	}
}
