package arch_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"testing"

	"rea/internal/native/arch"
	"rea/internal/native/arch/arm64"
	"rea/internal/native/arch/x86"
	"rea/internal/native/ir"
)

// checkSizes holds an operation to what the IR promises of its operands.
func checkSizes(spec *arch.Spec, ops []ir.Op, op ir.Op) bool {
	size := func(v ir.Ref) uint8 {
		if v == ir.None {
			return 0
		}
		return ops[v].Size
	}
	a, b, c, word := size(op.A), size(op.B), size(op.C), uint8(spec.PointerSize)
	switch code := op.Code; {
	case code == ir.Get, code == ir.Put:
		return op.Offset%op.Size == 0 && int(op.Offset+op.Size) <= spec.Registers[op.Reg].Size
	case code == ir.Load, code == ir.Store, code == ir.Jump, code == ir.Call:
		return a == word
	case code >= ir.Shl && code <= ir.Rotr:
		return a == op.Size && (ops[op.B].Code != ir.Const || code >= ir.Rotl || ops[op.B].Imm < 8*uint64(a))
	case code >= ir.Eq && code <= ir.SubOverflows, code.IsFloatCompare():
		return a == b
	case code == ir.Select:
		return a == 1 && b == c
	case code == ir.ZeroExt, code == ir.SignExt:
		return a < op.Size && op.Size <= 8
	case code == ir.Extract:
		return uint8(op.Imm)+op.Size <= a
	case code >= ir.FAdd && code <= ir.FMulAdd && op.Size < 4:
		return false
	case code >= ir.Add && code <= ir.Xor, code >= ir.FAdd && code <= ir.FMulAdd:
		return a == op.Size && (b == 0 || b == a) && (c == 0 || c == a)
	}
	return true
}

func checkInstruction(cpu arch.Arch, b *ir.Builder, code []byte) error {
	const pc = 0x401000
	b.Reset()
	inst := decode(cpu, code, pc)
	if length := lift(cpu, b, code, pc); length != int(inst.Len) || length > len(code) {
		return errors.New("the lengths disagree")
	}
	flow := arch.Next
	for i, op := range b.Ops {
		if op.Code == ir.Unmodelled {
			return nil
		}
		if max(op.A, op.B, op.C) >= ir.Ref(i) || op.Code.IsControl() && i != len(b.Ops)-1 || !checkSizes(cpu.Spec(), b.Ops, op) {
			return errors.New("malformed " + op.Code.String())
		}
		if op.Code.IsControl() && op.Code != ir.Syscall {
			flow = inst.Flow
			if flow == arch.Next || op.Code == ir.Branch && op.Imm != inst.Target {
				return errors.New("the flows disagree")
			}
		}
	}
	if flow != inst.Flow && (len(b.Ops) == 0 || b.Ops[len(b.Ops)-1].Code != ir.Syscall) {
		return errors.New("the flow is not lifted")
	}
	return nil
}

func TestRandomBytesLiftToWellFormedOperations(t *testing.T) {
	starts := [][]byte{nil, {0x0f}, {0x66, 0x0f}, {0xf3, 0x0f}, {0x66, 0x0f, 0x38}, {0x66, 0x0f, 0x3a}, {0xc5}, {0xc4, 0xe2}, {0xc4, 0xe3}, {0x66}, {0x67}, {0x48}}
	for name, cpu := range map[string]arch.Arch{"x86_64": x86.New(64, nil), "i386": x86.New(32, nil), "arm64": arm64.New(nil)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random, failures := rand.New(rand.NewPCG(*seed, 3)), 0
			var b ir.Builder
			var code []byte
			for i := 0; i < 600_000 && failures < 10; i++ {
				if code = code[:0]; name != "arm64" {
					code = append(code, starts[i%len(starts)]...)
				}
				code = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(code, random.Uint64()), random.Uint64())
				code = code[:min(len(code), random.IntN(64))]
				err := checkInstruction(cpu, &b, code)
				if i%13 == 0 {
					if (format(cpu, code, 0) == "") != (decode(cpu, code, 0).Len == 0) {
						err = errors.New("the text disagrees")
					}
				}
				if err != nil {
					t.Errorf("% x: %v", code, err)
					failures++
				}
			}
		})
	}
}

func TestDecodeAndLiftDoNotAllocate(t *testing.T) {
	for _, lib := range libraries() {
		t.Run(lib.name, func(t *testing.T) {
			code, base := lib.text(t)
			var b ir.Builder
			allocations := testing.AllocsPerRun(1, func() {
				for at := 0; at < len(code); {
					b.Reset()
					decode(lib.cpu, code[at:], base)
					at += max(lift(lib.cpu, &b, code[at:], base), lib.cpu.Spec().Alignment)
				}
			})
			if allocations > 0 {
				t.Errorf("%v allocations", allocations)
			}
		})
	}
}

func FuzzInstructions(f *testing.F) {
	f.Add([]byte("\x48\x8d\x44\x8b\x10\xf3\x48\xab\xc4\xe2\x7d\x18\x00\xdd\x45\xf8\xf0\x0f\xb1\x0a\x66\x0f\x3a\x0f\xc1\x04\x74\x02\xff\x25\x00\x00\x00\x00"))
	f.Add([]byte("\xfd\x7b\xbf\xa9\x20\x84\xa2\x4e\x20\xfc\x5f\x88\x00\x28\x61\x1e\x40\x00\x00\x54\xc0\x03\x5f\xd6"))
	cpus := []arch.Arch{x86.New(64, nil), x86.New(32, nil), arm64.New(nil)}
	f.Fuzz(func(t *testing.T, code []byte) {
		var b ir.Builder
		for _, cpu := range cpus {
			for at := 0; at < min(len(code), 64); at += cpu.Spec().Alignment {
				if err := checkInstruction(cpu, &b, code[at:]); err != nil {
					t.Fatalf("% x: %v", code[at:], err)
				}
				format(cpu, code[at:], 0)
			}
		}
	})
}
