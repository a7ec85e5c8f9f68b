package decomp_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"testing"

	"rea/internal/fixture"
)

var windowsCPUs = []string{"x86_64", "i686", "aarch64"}

func compiledForWindows(t *testing.T, cpu, source string, flags ...string) binary {
	t.Helper()
	with := fixture.MSVC
	with.Flags = []string{"--target=" + cpu + "-pc-windows-msvc", "-fuse-ld=lld", "-nostdlib", "-Wl,/dll,/noentry,/safeseh:no"}
	return open(t, with.CompileFile(t, source, append(flags, "-fexceptions", "-fcxx-exceptions", "-fms-extensions")...))
}

func (b binary) exact(name string) string {
	b.Helper()
	address, _ := b.Program.Lookup(name)
	result, err := b.Exact(b.Context(), b.Program.FunctionAt(address), nil)
	if err != nil {
		b.Fatal(err)
	}
	return result.Code
}

// The exact form is compiled for this machine, where its callee throws in many ways.
func TestCatchesOfMSVCBehaveAsTheSourceDoes(t *testing.T) {
	t.Parallel()
	fixture.Need(t, "g++")
	const source = "testdata/windows/catches.cpp"
	output := func(t *testing.T, flags ...string) string {
		text, err := exec.CommandContext(t.Context(), fixture.GCC.CompileFile(t, source, append(flags, "-lstdc++")...)).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	want := output(t)
	for _, cpu := range windowsCPUs {
		t.Run(cpu, func(t *testing.T) {
			t.Parallel()
			b := compiledForWindows(t, cpu, source, "-O2")
			b.shows("typed", flawless, `catch \(const Derived &e\)`, `catch \(const int &e\)`, `catch \(const char \*e\)`, `!segment_base`)
			b.shows("locked", `catch \(const Base &e\)`, `!throw;|not shown`)
			b.says("locked", "clean-ups that run destructors")
			code := "#include <stdint.h>\n"
			for _, name := range []string{"typed", "nested", "locked"} {
				code += b.exact(name)
			}
			if got := output(t, "-fpermissive", "-w", `-DPSEUDOCODE="`+fixture.Write(t, "code.h", code)+`"`); got != want {
				t.Errorf("this behaves differently:\n%s", code)
			}
		})
	}
}

func TestStructuredHandlers(t *testing.T) {
	for _, cpu := range windowsCPUs {
		t.Run(cpu, func(t *testing.T) {
			t.Parallel()
			b := compiledForWindows(t, cpu, "testdata/windows/structured.c", "-O1")
			b.shows("excepted", flawless, `(?s)__try.*"tried".*__except \(.*"filtered".*a1.*\{.*"excepted"`)
			b.shows("coded", flawless, `(?s)GetExceptionInformation\(\).*0xc0000005`)
			b.shows("finished", flawless, `(?s)__try.*__try.*__finally_on_exception \{\s+if \(a1\)\s+say\("finished"\).*__except \(1\)`)
		})
	}
}

// clang's handlers only await calls, and it has other habits than MSVC.
func TestHandlersAsMSVCWritesThemOn32BitWindows(t *testing.T) {
	const link = "push fs:[0]; mov fs:[0], esp; sub esp, 16; push ebx; push esi; push edi"
	const unlink = "mov ecx, [ebp-%d]; mov fs:[0], ecx; pop edi; pop esi; pop ebx; leave; ret"
	scoped := "push ebp; mov ebp, esp; push -1; .byte 0x68; .long %s; .byte 0x68; .long routine; " + link + "; mov [ebp-24], esp"
	b := windowsLibrary(t, "i686", `
Probing: `+fmt.Sprintf(scoped, "probing")+`
  and dword ptr [ebp-4], 0; mov ecx, [ebp+8]; mov al, [ecx]; mov eax, [ecx+4]; or dword ptr [ebp-4], -1; add eax, [ecx+8]; jmp 1f
filter: xor eax, eax; inc eax; ret
failed: mov esp, [ebp-24]; or dword ptr [ebp-4], -1; mov eax, 7
1: `+fmt.Sprintf(unlink, 16)+`

Finishing: `+fmt.Sprintf(scoped, "finishing")+`
  mov eax, [ebp+8]; add eax, 3; mov [ebp-28], eax; push 0; pop esi; mov [ebp-4], esi; call ds:[hook]
  or dword ptr [ebp-4], -1; call finally; `+fmt.Sprintf(unlink, 16)+`
finally: cmp dword ptr [ebp-28], 5; je 1f; push [ebp-28]; call ds:[hook]; pop ecx; 1: ret

Catching: push ebp; mov ebp, esp; push -1; .byte 0x68; .long stub; `+link+`; mov [ebp-16], esp
  call ds:[hook]; test eax, eax; jnz 1f; mov [ebp-4], eax; push 5; call ds:[hook]; pop ecx; xor eax, eax
1: mov esi, eax; call ds:[hook]; mov eax, esi; `+fmt.Sprintf(unlink, 12)+`
caught: cmp dword ptr [ebp+8], 0; jz 2f; push 0; push 0; call throws; 2: mov eax, offset resumed; ret
resumed: mov eax, 9; jmp 1b
stub: mov eax, offset info; .byte 0xe9; .long routine - . - 4
throws: ud2
routine: ret

Owning: push ebp; mov ebp, esp; push -1; .byte 0x68; .long owning_stub; `+link+`
  and dword ptr [ebp-4], 0; call ds:[hook]; `+fmt.Sprintf(unlink, 12)+`
destructor: mov dword ptr [ecx], 0; ret
cleanup: mov ecx, [ebp+8]; jmp destructor
owning_stub: mov eax, offset owning; .byte 0xe9; .long routine - . - 4
.section .rdata, "dr"
probing: .long -1, filter, failed
finishing: .long -1, 0, finally
info: .long 0x19930520, 2, states, 1, tries, 0, 0
states: .long -1, 0, -1, 0
owning: .long 0x19930520, 1, owned, 0, 0, 0, 0
owned: .long -1, cleanup
tries: .long 0, 0, 1, 1, catches
catches: .long 0, 0, 0, caught`)
	b.shows("Probing", flawless, `__try \{\s+touch\(a1\);\s+v1 = [^\n]*\s+\} __except \(1\) \{\s+return 7;`, `!__finally`)
	b.shows("Finishing", flawless, `a1 \+ 3`, `(?s)= 5.*= 5`, `__finally_on_exception`, `!sub_|segment_base`)
	if code := b.exact("Owning"); !regexp.MustCompile(`sub_\w+\(a1\);\s+throw;`).MatchString(code) {
		t.Errorf("no destructor in\n%s", code)
	}
	b.shows("Catching", flawless, `try \{\s+.*\(5\)`, `(?s)catch \(\.\.\.\).*a1`, `\b9;`, `!(?s)catch.*catch`)
}

func TestAFilterFindsAFrameThatIsMadeAfterAnEarlyTest(t *testing.T) {
	b := windowsLibrary(t, "x86_64", `
.seh_proc Late
Late: test rcx, rcx; jz 2f; mov [rsp+16], edx; sub rsp, 56; .seh_stackalloc 56; .seh_endprologue
start: call [rip+hook]; nop
end: add rsp, 56
2: ret
.seh_handler routine, @except; .seh_handlerdata; .long 1, start@IMGREL, end@IMGREL, filter@IMGREL, end@IMGREL; .text; .seh_endproc
filter: mov eax, [rdx+72]; ret
routine: ret`)
	b.shows("Late", flawless, `__except \(a2\)`, `!a3`)
}
