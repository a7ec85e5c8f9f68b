package program

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// corpus writes a C program of n functions, for platforms with no installed
// library to score on. They loop, switch, fail, call and tail-call one another;
// some are reached only through a table, and some not at all.
func corpus(random *rand.Rand, n int) string {
	var text strings.Builder
	text.WriteString(`
int puts(const char *);
_Noreturn void exit(int);
volatile int sink;
#define KEEP __attribute__((noinline))
KEEP _Noreturn static void fail(const char *why) { puts(why); exit(1); }
KEEP int f0(int a, int *p) { return a + *p; }
`)
	for i := 1; i < n; i++ {
		call := func() string { return fmt.Sprintf("f%d(a + %d, p)", random.IntN(i), random.IntN(99)) }
		fmt.Fprintf(&text, "KEEP int f%d(int a, int *p) {\n", i)
		for range random.IntN(4) {
			switch k := random.IntN(1000); k % 6 {
			case 0:
				fmt.Fprintf(&text, "for (int i = 0; p[i] != %d; i++) a += p[i] ^ i;\n", k)
			case 1:
				fmt.Fprintf(&text, "if (a == %d) fail(\"check %d\");\n", k, i)
			case 2:
				fmt.Fprintf(&text, "if (a & %d) return %s;\n", k, call())
			case 3:
				fmt.Fprintf(&text, "while (sink > %d) a -= %s;\n", k, call())
			case 4:
				text.WriteString("switch (*p) {\n")
				for c := range 5 + k%7 {
					fmt.Fprintf(&text, "case %d: sink = a * %d; %s\n", c, c+k, []string{"break;", "", "return " + call() + ";"}[random.IntN(3)])
				}
				text.WriteString("}\n")
			default:
				fmt.Fprintf(&text, "p[%d] = a;\n", k)
			}
		}
		fmt.Fprintf(&text, "%s\n}\n", []string{"return " + call() + ";", "return a * sink;", "return 3 + " + call() + ";"}[random.IntN(3)])
	}
	text.WriteString("int (*table[])(int, int *) = {")
	for range n / 8 {
		fmt.Fprintf(&text, "f%d,", random.IntN(n))
	}
	text.WriteString("};\nint main(int argc, char **argv) { return table[argc](argc, (int *)argv); }\n")
	return text.String()
}

func TestDiscoveryInGeneratedPrograms(t *testing.T) {
	source := corpus(rand.New(rand.NewPCG(3, 4)), 300)
	for _, tools := range []fixture.Toolchain{fixture.MachO, fixture.MachOARM64, fixture.MinGW, fixture.MinGW32} {
		t.Run(tools.Name, func(t *testing.T) {
			t.Parallel()
			checkDiscovery(t, tools, tools.Compile(t, source, "-O2"), 0.99, 0.97)
		})
	}
}
