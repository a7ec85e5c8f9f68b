package arch_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

var (
	everyChoice   = regexp.MustCompile(`\(([^()]*)\)`)
	stackRegister = regexp.MustCompile(`st\[(\d)\]`)
	sameChoice    = regexp.MustCompile(`<([^<>]*)>`)
)

// expand gives every combination of the (a|b) in line. All its <a|b> take their nth choice together.
func expand(line string) (lines []string) {
	if first := sameChoice.FindString(line); first != "" {
		for n := range strings.Count(first, "|") + 1 {
			lines = append(lines, expand(sameChoice.ReplaceAllStringFunc(line, func(choices string) string {
				return strings.Split(choices[1:len(choices)-1], "|")[n]
			}))...)
		}
		return lines
	}
	at := everyChoice.FindStringSubmatchIndex(line)
	if at == nil {
		return []string{line}
	}
	for choice := range strings.SplitSeq(line[at[2]:at[3]], "|") {
		lines = append(lines, expand(line[:at[0]]+choice+line[at[1]:])...)
	}
	return lines
}

// readCases reads lines of assembly. After `?` come the registers that a line leaves undefined.
func readCases(t *testing.T, paths ...string) (cases []testCase) {
	for _, path := range paths {
		for line := range strings.Lines(string(fixture.Read(t, "testdata/"+path))) {
			if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "//") {
				continue
			}
			forms, ignored, _ := strings.Cut(line, "?")
			for _, text := range expand(forms) {
				cases = append(cases, testCase{stackRegister.ReplaceAllString(text, "st($1)"), strings.Fields(ignored)})
			}
		}
	}
	return cases
}

func TestListedInstructionsMatchTheCPU(t *testing.T) {
	for name, r := range map[string]*reference{"x86_64": x86Reference(64), "i386": x86Reference(32), "arm64": arm64Reference()} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cases := readCases(t, name+".txt")
			if accepted := r.compare(t, cases, 48); accepted < len(cases)*9/10 {
				t.Errorf("the CPU accepts only %d of %d cases", accepted, len(cases))
			}
		})
	}
}

func modelled(cpu arch.Arch, code []byte) (length int, ok bool) {
	var b ir.Builder
	length = lift(cpu, &b, code, 0)
	return length, length > 0 && !slices.ContainsFunc(b.Ops, func(op ir.Op) bool { return op.Code == ir.Unmodelled })
}

func byteCase(code []byte) testCase {
	return testCase{text: ".byte " + strings.ReplaceAll(fmt.Sprintf("% #x", code), " ", ",")}
}

// isVectorOpcode leaves out what the list covers: integer and system instructions, and gathers.
func isVectorOpcode(opcodeMap, op byte) bool {
	if opcodeMap > 1 {
		return op < 0xf0 && op&0xfc != 0x90
	}
	return op&0xf8 == 0x10 || op&0xf8 == 0x28 || op >= 0x50 && op < 0x80 || op >= 0xc2 && op < 0xc7 || op >= 0xd0 && op < 0xff
}

// vectorEncoding spells one opcode with random registers and immediate. The
// bits of variant are the prefix (two), W, memory, VEX, L, and whether vvvv is used.
func vectorEncoding(random *rand.Rand, opcodeMap, op, variant byte) []byte {
	prefix, w, memory, vex := variant&3, variant>>2&1, variant&8 != 0, variant&16 != 0
	// Few registers, so that operands are often the same one.
	reg, rm, vvvv := byte(random.IntN(8)), byte(random.IntN(3)), byte(random.IntN(10))*(variant>>6)
	r, b := byte(random.IntN(4)/3), byte(random.IntN(4)/3)
	operand := []byte{0xc0 | reg<<3 | rm}
	if memory {
		operand, b = []byte{0x43 | reg<<3, 0x20}, 0
	}
	code := []byte{0xc4, ^(r<<7|b<<5)&0xe0 | opcodeMap, w<<7 | ^vvvv&15<<3 | variant>>5&1<<2 | prefix}
	if !vex {
		code = slices.Concat([][]byte{nil, {0x66}, {0xf3}, {0xf2}}[prefix], []byte{0x40 | w<<3 | r<<2 | b, 0x0f}, [][]byte{nil, {0x38}, {0x3a}}[opcodeMap-1])
	}
	return slices.Concat(code, []byte{op}, operand, []byte{byte(random.IntN(256) >> (3 * random.IntN(2)))})
}

func TestEveryModelledVectorOpcodeMatchesTheCPU(t *testing.T) {
	t.Parallel()
	r, random := x86Reference(64), rand.New(rand.NewPCG(*seed, 1))
	var cases []testCase
	for n := range 3 * 256 * 128 {
		opcodeMap, op, variant := byte(n>>15+1), byte(n>>7), byte(n&127)
		// MMX registers are not in the record; the list reaches them through memory.
		mmx := variant&0x13 == 0 && (opcodeMap > 1 || op >= 0x60 && op != 0xc2 && op != 0xc6)
		if !isVectorOpcode(opcodeMap, op) || mmx {
			continue
		}
		code := vectorEncoding(random, opcodeMap, op, variant)
		if length, ok := modelled(r.cpu, code); ok {
			cases = append(cases, byteCase(code[:length]))
		}
	}
	if accepted := r.compare(t, cases, 16); accepted < 5000 {
		t.Errorf("the CPU accepts only %d of %d encodings", accepted, len(cases))
	}
}

func TestRandomARM64InstructionsMatchTheCPU(t *testing.T) {
	t.Parallel()
	r, random := arm64Reference(), rand.New(rand.NewPCG(*seed, 2))
	const base, nearBase = 20 << 5, 0x1f<<5 | 0x1c0000 // loads and stores stay in the record's memory
	groups := []struct{ mask, value, count uint32 }{
		{0x1c000000, 0x10000000, 600}, {0x1f000000, 0x0a000000, 200}, {0x1f000000, 0x0b000000, 300},
		{0x1f200000, 0x1a000000, 400}, {0x1f000000, 0x1b000000, 150}, {0x7fe08000, 0x1ac00000, 100}, {0x7fffe000, 0x5ac00000, 50},
		{0x7f800000, 0x1e000000, 700}, {0xff800000, 0x1f000000, 50}, {0x7f20fc00, 0x1e200000, 300}, {0xff207c00, 0x1e204000, 150},
		{0x8f200400, 0x0e200400, 3000}, {0x8f200c00, 0x0e200000, 1200}, {0x8f2e0c00, 0x0e200800, 3500},
		{0x8f208000, 0x0e000000, 900}, {0x9fe0fc00, 0x0e809400, 10}, {0x9ff80400, 0x0f000400, 250},
		{0x8f800400, 0x0f000400, 2000}, {0x8f000400, 0x0f000000, 1200},
		{0xbe1f03e0, 0x0c000000 | base, 700}, {0xbe9f03e0, 0x0c9f0000 | base, 300},
		{0x3b200000 | nearBase, 0x38000000 | base, 300}, {0x3b3f83e0 | 0x6000, 0x39000000 | base, 150},
		{0x3a200000 | nearBase, 0x28000000 | base, 200}, {0x3f200fe0, 0x38200000 | base, 150},
	}
	var cases []testCase
	for _, group := range groups {
		for wanted := len(cases) + int(group.count); len(cases) < wanted; {
			w := random.Uint32()&^group.mask | group.value
			// x30 belongs to the harness, and a load into its own base or twice into one register is unpredictable.
			rd, rn, ra, rm := w&31, w>>5&31, w>>10&31, w>>16&31
			loads := w&0x0a000000 == 0x08000000
			clash := rd == 30 || rn == 30 || ra == 30 || rm == 30 || loads && (rd == 20 || ra == 20 || rd == ra)
			authenticates := w&0xffff0000 == 0xdac10000
			if _, ok := modelled(r.cpu, binary.LittleEndian.AppendUint32(nil, w)); ok && !clash && !authenticates {
				cases = append(cases, testCase{text: fmt.Sprintf(".inst %#08x", w)})
			}
		}
	}
	if accepted := r.compare(t, cases, 16); accepted < len(cases)/2 {
		t.Errorf("the CPU accepts only %d of %d encodings", accepted, len(cases))
	}
}
