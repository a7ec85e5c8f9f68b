package main

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"rea/internal/fixture"
)

const vault = `
int printf(const char *, ...); int system(const char *);
#define KEEP __attribute__((noinline))
int uses;
KEEP unsigned checksum(const unsigned char *p, int n) {
	unsigned c = ~0u;
	while (n--) { c ^= *p++; for (int k = 0; k < 8; k++) c = c >> 1 ^ (c & 1) * 0xedb88320; }
	return ~c;
}
KEEP char *reveal(char *out, const char *in, int key) {
	char *p = out;
	while (*in) *p++ = *in++ + key;
	uses += 0x1234;
	printf("%s\n", out);
	return out;
}
KEEP double blend(float a, int n, double b) { return a * n + b; }
KEEP int launch(const char *command) { return system(command) + 1; }
KEEP int spin(volatile int n) { while (n) {} return 1; }
int main(int argc, char **argv) {
	return checksum((unsigned char *)reveal(argv[0], argv[1], argc), argc) + blend(argc, argc, argc) + launch(argv[1]) + spin(argc);
}`

func TestEmulationGivesResultsAndChanges(t *testing.T) {
	parallel(t)
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.ARM64, fixture.I686} {
		t.Run(with.Name, func(t *testing.T) {
			path := compile(t, with, vault).full
			sum := fmt.Sprintf("%#x", crc32.ChecksumIEEE([]byte("a=b:c")))
			wantIn(t, rea(t, "emulate", path, "checksum", "str:a=b:c", "5"), "returned", sum)
			wantIn(t, rea(t, "emulate", path, "checksum", "hex:613d 623a63", "0x5"), sum)
			wantIn(t, rea(t, "emulate", path, "reveal", "buf:16", "str:tfdsfu", "int:-1"), "argument 1", `"secret"`, "uses", "3412", "output\nsecret")
			wantIn(t, rea(t, "emulate", path, "checksum", "addr:uses", "4"), fmt.Sprintf("%#x", crc32.ChecksumIEEE(make([]byte, 4))))
			wantIn(t, rea(t, "emulate", path, "blend", "f32:1.5", "3", "f64:0.25"), "4.75")
		})
	}
}

func TestEmulationSaysWhereAndWhyItStopped(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, vault).full
	wantIn(t, rea(t, "emulate", path, "launch", "str:true"), "unmodelled_call", "system")
	wantIn(t, rea(t, "emulate", path, "spin", "1", "--max-steps", "100"), "after 100 instructions: step_limit", "spin+")
	wantIn(t, rea(t, "emulate", path, "checksum", "buf:16", "99"), "unmapped_read", "offset 16 of argument 1", "checksum+")
	if text := rea(t, "emulate", path, "reveal", "buf:16", "str:\x1a0", "rdx=1"); strings.Contains(text, "\x1b") {
		t.Errorf("the target's output reached the terminal raw: %q", text)
	}
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	parallel(t)
	c := open(t, compile(t, fixture.GCC, vault).full)
	for _, x := range []struct{ tool, arguments, want string }{
		{"emulate_function", `"arguments":["1","abc"]`, `argument 2, "abc"`},
		{"emulate_function", `"arguments":["i8:256"]`, "8 bits"},
		{"emulate_function", `"arguments":["hex:abc"]`, "pairs"},
		{"emulate_function", `"arguments":["buf:-1"]`, "a buffer has"},
		{"emulate_function", `"arguments":["ptr:0"]`, "not a kind"},
		{"emulate_function", `"arguments":["rsp=0"]`, "not a register"},
		{"trace_native_values", `"parameter":9`, "no parameter 9"},
		{"trace_native_values", `"argument":1`, "needs call"},
		{"trace_native_values", `"call":"system"`, "no such call"},
		{"trace_native_values", `"constant":"x"`, "not an integer"},
		{"trace_native_values", `"parameter":1,"constant":"1"`, "only one"},
	} {
		wantIn(t, c.failure(x.tool, `{"procedure":"checksum",%s}`, x.arguments).Message, x.want)
	}
}

func TestChecksAndTracesReadAsText(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, vault).full
	wantIn(t, rea(t, "check-decompilation", path, "checksum"), "agreed on")
	wantIn(t, rea(t, "trace-native-values", path, "launch", "--call", "system", "--argument", "1"),
		"comes from", "<- argument 1 of launch", "<- load of 8 bytes from parameter 2 + 8", "goes to", "? system is imported")
}

func TestPseudocodeSaysWhenItDropsHalfOfAVector(t *testing.T) {
	parallel(t)
	library := fixture.GCC.Compile(t, `typedef double pair __attribute__((vector_size(16)));
		pair sum(pair a, pair b) { return a + b; }
		__float128 product(__float128 a, __float128 b) { return a * b; }
		double scalar(double a, double b) { return -a * b; }`, "-O2", "-shared")
	for name, wide := range map[string]bool{"sum": true, "product": true, "scalar": false} {
		if said := execute(t, "", "decompile", library, name).stderr; strings.Contains(said, "128 bits") != wide {
			t.Errorf("%s: %q", name, said)
		}
	}
}
