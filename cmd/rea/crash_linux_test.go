package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// pricing reads through a bad pointer when given one argument, calls one with two, and aborts in a signal handler with three.
const pricing = `
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#define KEEP __attribute__((noinline))
struct order { int id; int *prices; int (*volatile notify)(int); };
KEEP int total(struct order *o, int n) { int sum = o->id; for (int i = 0; i < n; i++) sum += o->prices[i] * 777; return sum; }
KEEP void give_up(int signal) { fputs("the price list is missing\n", stderr); abort(); }
KEEP int checkout(int n) {
	struct order o = {7, (int *)0x10, NULL};
	if (n == 3) signal(SIGSEGV, give_up);
	return printf("%d\n", n == 2 ? o.notify(n) : total(&o, n)) + 1;
}
int main(int argc, char **argv) { return checkout(argc - 1) + 1; }`

// dump runs a program under GDB until it dies, and returns its core and GDB's backtrace.
func dump(t *testing.T, program string, args ...string) (core, backtrace string) {
	t.Helper()
	core = filepath.Join(t.TempDir(), "core")
	commands := []string{"-nx", "-batch", "-ex", "run", "-ex", "bt", "-ex", "gcore " + core, "--args", program}
	if len(args) == 3 {
		commands = append([]string{"-ex", "handle SIGSEGV nostop"}, commands...)
	}
	return core, fixture.Run(t, "gdb", append(commands, args...)...)
}

type crashReport struct {
	Signal string `json:"signal"`
	Frames []struct {
		Function string `json:"function"`
		Address  string `json:"address"`
		Code     string `json:"code"`
	} `json:"frames"`
}

func (r crashReport) stack() (names string) {
	for _, f := range r.Frames {
		names += f.Function + " "
	}
	return names
}

func TestACrashLeadsToItsLine(t *testing.T) {
	parallel(t)
	advertiseSchemas(t)
	b, c := compile(t, fixture.GCC, pricing, "-O2"), connect(t, nil)
	core, backtrace := dump(t, b.full, "a")
	c.answer([]toolCase{{"inspect_recorded_crash", fmt.Sprintf(`{"core":%q,"max_frames":3}`, core), `"fault_address":"0x10"`}})
	r := result[crashReport](c, "inspect_recorded_crash", `{"core":%q,"executable":%q,"max_frames":3}`, core, b.stripped)
	want := fmt.Sprintf("sub_%x sub_%x main ", b.symbols["total"], b.symbols["checkout"])
	if r.Signal != "SIGSEGV" || r.stack() != want || !strings.Contains(r.Frames[0].Code, "777") {
		t.Fatalf("%+v", r)
	}
	var at uint64
	if _, err := fmt.Sscan(r.Frames[0].Address, &at); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		backtrace,
		fmt.Sprintf("%#x", at),
		fmt.Sprintf("program[71]: segfault at 10 ip %016x sp 00007ffc2903d9e0 error 4 in program[5581aa001000+1000]", 0x5581aa000000+at),
		fmt.Sprintf("./program(+%#x)[%#x]", at, 0x5581aa000000+at),
		fmt.Sprintf("    #0 %#x  (/opt/program+%#x)", 0x5581aa000000+at, at),
		fmt.Sprintf("    #00 pc %016x  /data/app/program", at),
		fmt.Sprintf("total+%#x", at-b.symbols["total"]),
	} {
		if got := result[crashReport](c, "inspect_recorded_crash", `{"executable":%q,"text":%q}`, b.full, text); got.Frames[0].Code != r.Frames[0].Code {
			t.Errorf("%s gives %+v", text, got)
		}
	}
	wantIn(t, c.failure("inspect_recorded_crash", `{"core":%q,"executable":%q}`, core, compile(t, fixture.GCC, pricing).full).Message, "build ID")
	wantIn(t, c.failure("inspect_recorded_crash", `{"core":%q}`, b.full).Message, "not a little-endian ELF core")

	core, _ = dump(t, compile(t, fixture.GCC, pricing, "-O2", "-static").full, "a", "b")
	wantIn(t, result[crashReport](c, "inspect_recorded_crash", `{"core":%q,"max_frames":3}`, core).stack(), " checkout main ")
	core, _ = dump(t, b.full, "a", "b", "c")
	wantIn(t, rea(t, "crash", core), "SIGABRT", "give_up", "total", "checkout", ">    abort();")
}
