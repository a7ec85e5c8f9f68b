package export_test

import (
	"strings"
	"testing"
)

// builds runs a round trip for each build, which is a target's name and then its flags.
func builds(t *testing.T, source string, list ...string) {
	t.Helper()
	for _, build := range list {
		t.Run(build, func(t *testing.T) {
			t.Parallel()
			words := strings.Fields(build)
			for _, c := range targets {
				if c.name == words[0] {
					c.roundTrip(t, source, append(words[1:], "-shared", "-fPIC", "-s")...)
					return
				}
			}
			t.Fatalf("no target is named %s", words[0])
		})
	}
}

func TestFramesOfVariableSizeAndAlignmentBehaveTheSame(t *testing.T) {
	const probed = " -fstack-clash-protection"
	builds(t, "testdata/frames.c", "gcc -O0"+probed, "gcc -O2"+probed, "clang -O0"+probed, "clang -O2", "clang -O2"+probed,
		"arm64 -O2"+probed, "i686 -O2")
}

func TestLocalsKeepTheirLastValuesWhenSetjmpReturnsAgain(t *testing.T) {
	source := numberCase(t, "twice.c", `#include <setjmp.h>
static jmp_buf place;
APART long same(long x) { return x; }
APART void leave_if(int reason) { if (reason) longjmp(place, reason); }
long subject(int n) {
  volatile int turns = 0;
  const char *volatile at = "abcde";
  long before = same(n * 7);
  if (setjmp(place)) return turns * 1000 + *at + before * 10000;
  long sum = before;
  for (int i = 0; i < 4; i++) { turns++; at++; sum += same(i); leave_if(i == n); }
  return sum;
}`)
	builds(t, source, "gcc -O0", "clang -O2", "arm64 -O2")
}

func TestAMemberThatIsSetFromAParameterStaysInItsStruct(t *testing.T) {
	source := numberCase(t, "member.c", `struct order { long price; int count; };
APART long cost(const struct order *o, int i) { return o[i].price * o[i].count; }
APART long sum(const long *items, int n) { long total = 0; while (n--) total += items[n - 1]; return total; }
APART long row(long first) { long items[3]; items[0] = first; items[1] = 4; items[2] = 5; return sum(&items[1], 3); }
long subject(int n) { struct order o = {30, n}; return cost(&o, 0) + 1000 * row(n); }`)
	builds(t, source, "gcc -O0", "clang -O0", "arm64 -O0")
}
