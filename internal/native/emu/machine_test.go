package emu_test

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/native/arch"
	"rea/internal/native/arch/x86"
	"rea/internal/native/emu"
)

const codeAt, stackTop = 0x1010, 0x9000

// A flat image is bytes at codeAt, which is in the middle of a page.
type flat []byte

func (f flat) Bytes(address uint64) []byte {
	if address-codeAt >= uint64(len(f)) {
		return nil
	}
	return f[address-codeAt:]
}

func machine(t *testing.T, code string) *emu.Machine {
	t.Helper()
	image, err := hex.DecodeString(strings.ReplaceAll(code, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	m := emu.New(arch.NewCode(x86.New(64, nil), nil, binread.LittleEndian), &emu.Memory{Image: flat(image)})
	m.Memory.Map(stackTop-0x1000, 0x1000)
	m.Set(x86.RSP, stackTop)
	return m
}

func TestStopsNameTheInstruction(t *testing.T) {
	for code, want := range map[string]emu.Stop{
		"90 0f0b":                {Reason: emu.Trapped, PC: codeAt + 1},
		"90 0f05":                {Reason: emu.SystemCall, PC: codeAt + 1},
		"90 d9fe":                {Reason: emu.Unmodelled, PC: codeAt + 1},                       // fsin
		"90 06":                  {Reason: emu.Undecodable, PC: codeAt + 1},                      // push es
		"90 f7f1":                {Reason: emu.DivideError, PC: codeAt + 1},                      // div ecx
		"90 ebfe":                {Reason: emu.StepLimit, PC: codeAt + 1},                        // jmp to itself
		"b007 ffe0":              {Reason: emu.UnmappedCode, PC: codeAt + 2, Address: 7},         // jmp rax
		"8b0425 fe8f0000":        {Reason: emu.UnmappedRead, PC: codeAt, Address: stackTop},      // a load across the stack's end
		"54 5f 48ffc9 f3aa":      {Reason: emu.UnmappedWrite, PC: codeAt + 5, Address: stackTop}, // rep stosb without end
		"c605 00000000 cc 90 c3": {Reason: emu.Trapped, PC: codeAt + 7},                          // stores int3 over the nop
	} {
		m := machine(t, code)
		m.MaxSteps = 100
		if stop := m.Run(codeAt); stop == nil || *stop != want {
			t.Errorf("%s stops with %v, want %v", code, stop, &want)
		}
	}
}

func TestCodeThatHasRunCanBeRewritten(t *testing.T) {
	// again: mov al, 1; inc byte [again+1]; loop again; ret
	m := machine(t, "b001 fe05f9ffffff e2f6 c3")
	m.Set(x86.RCX, 5)
	if stop := m.Run(codeAt); stop != nil || m.Get(x86.RAX) != 5 {
		t.Errorf("rax is %d: %v", m.Get(x86.RAX), stop)
	}
}

func TestHookTakesOverCallsAndTailCalls(t *testing.T) {
	// push rax; call 0x2016; pop rcx; jmp 0x301c
	m := machine(t, "50 e800100000 59 e900200000")
	var calls []emu.Call
	m.OnCall = func(c emu.Call) (bool, *emu.Stop) {
		calls = append(calls, c)
		return true, nil
	}
	want := []emu.Call{{Target: 0x2016, Stack: stackTop - 16}, {Target: 0x301c, Jump: true, Stack: stackTop}}
	if stop := m.Run(codeAt); stop != nil || !slices.Equal(calls, want) || m.Get(x86.RSP) != stackTop {
		t.Errorf("calls %+v leave rsp at %#x: %v", calls, m.Get(x86.RSP), stop)
	}
}

func TestMemoryIsFilledOnDemandUpToItsLimit(t *testing.T) {
	memory := emu.Memory{Limit: 2 * emu.PageSize, Fill: func(address uint64, page []byte) bool {
		for i := range page {
			page[i] = byte(address / emu.PageSize)
		}
		return true
	}}
	if got := memory.Load(4*emu.PageSize-2, 4); got != 0x04040303 {
		t.Errorf("a load across two pages gives %#x", got)
	}
	memory.Store(4*emu.PageSize, 1, 0)
	if written := memory.Written(); !slices.Equal(written, []uint64{4 * emu.PageSize}) || memory.Faulted() {
		t.Errorf("written pages: %#x", written)
	}
	memory.Load(0, 1)
	if fault := memory.Fault(); fault == nil || fault.Reason != emu.MemoryLimit {
		t.Errorf("a third page gives %v", fault)
	}
}
