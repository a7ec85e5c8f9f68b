package decomp_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
)

func TestAFailureToRecoverAPrototypeIsMarked(t *testing.T) {
	b := assembled(t, "inner: lea eax, [rdi+1]\ntest edi, edi\njz 1f\ninc eax\n1: ret\n.type inner, @function\n"+
		function("outer", "push rax; call inner; add eax, 2; pop rcx; ret")+function("apart", "lea eax, [rdi+3]; ret"))
	address, _ := b.Program.Lookup("inner")
	// An edge to a block that does not exist breaks the sweep of this one function.
	succs := b.Program.FunctionAt(address).Block(0).Succs()
	right := succs[0]
	succs[0] = 99
	if _, err := b.Prototypes(t.Context()); err != nil {
		t.Fatal(err)
	}
	succs[0] = right
	b.shows("inner", `\) \{ // rea: prototype unknown\n`)
	b.says("inner", "Recovering the prototype failed")
	b.shows("outer", `inner\(.* // rea: .*guessed arguments\n`)
	b.says("apart")
}

func TestAResultThatOnePathLacksIsMarked(t *testing.T) {
	// The path that leaves eax alone is one that the source called unreachable.
	b := assembled(t, function("partial", "cmp edi, 3; ja 1f; lea eax, [rdi+rsi]; ret; 1: ret")+
		function("stores", "test edi, edi; jz 1f; lea eax, [rdi+4]; mov [rsi], eax; 1: ret"))
	b.shows("partial", `\) \{ // rea: result may be lost\n`)
	b.says("partial", "shown as void")
	b.says("stores")
}

func TestAConstantInAPairOfFloatsIsKept(t *testing.T) {
	const source = `
struct size { float width, height; };
struct size banner(float k) { return (struct size){k + k, 0.5f}; }
_Complex float shifted(float k) { return __builtin_complex(k * k, 0.5f); }
float sign(float k) { return __builtin_copysignf(1, k) * k; }`
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.Clang} {
		b := open(t, with.Compile(t, source, "-O2", "-shared", "-fPIC"))
		b.shows("banner", `0x3f000000|0\.5`)
		b.shows("shifted", `0x3f000000|0\.5`)
		b.shows("sign", `^float sign`)
	}
}

func TestAResultOutlivesTheCheckOfAStackCookie(t *testing.T) {
	cookies := map[string]string{"x86_64": "0x2b992ddfa232\n", "i686": "0xbb40e64e\n"}
	for cpu, code := range map[string]string{
		"x86_64": "whole: sub rsp, 40; mov eax, 1234; mov rcx, [rsp+32]; call check; add rsp, 40; ret;" +
			".globl real; real: sub rsp, 40; addsd xmm0, xmm0; mov rcx, [rsp+32]; call check; add rsp, 40; ret;" +
			"check: cmp rcx, [rip+cookie]; jne 1f; ret; 1: jmp report; report: sub rsp, 40; call [rip+hook]; add rsp, 40; ret",
		"i686": "whole: push ebx; mov eax, 1234; mov ecx, [esp]; call check; pop ebx; ret;" +
			"check: cmp ecx, [cookie]; jne 1f; ret; 1: jmp report; report: call [hook]; ret",
	} {
		t.Run(cpu, func(t *testing.T) {
			t.Parallel()
			with := fixture.MSVC
			with.Flags = []string{"--target=" + cpu + "-pc-windows-msvc", "-fuse-ld=lld", "-nostdlib", "-Wl,/dll,/noentry,/safeseh:no,/export:whole,/export:report"}
			if cpu == "x86_64" {
				with.Flags = append(with.Flags, "-Wl,/export:real")
			}
			source := ".intel_syntax noprefix\n.globl whole, _whole, report, _report\n_whole = whole\n_report = report\n" +
				strings.ReplaceAll(code, ";", "\n") + "\n.data\nhook: .quad 0\ncookie: .quad " + cookies[cpu]
			b := open(t, with.CompileFile(t, fixture.Write(t, "cookie.s", source)))
			b.shows("whole", `return 1234;`)
			if cpu == "x86_64" {
				b.shows("real", `^double real`, `a1 \+ a1`)
			}
		})
	}
}
