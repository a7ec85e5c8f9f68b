package ssa

import (
	"math/rand/v2"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

func straightLine() *Func {
	platform := abi.For(image.X8664, abi.Unix)
	f := &Func{
		Spec: platform.Spec, Prototype: &proto.Prototype{Convention: platform.C}, word: 8,
		leaves: map[leaf]*Value{}, cancelled: func() bool { return false },
	}
	f.current = f.newBlock(Return, 0)
	f.order()
	return f
}

func interestingNumber(random *rand.Rand) uint64 {
	power := uint64(1) << random.IntN(64)
	small := uint64(random.IntN(40))
	numbers := [...]uint64{0, 1, ^uint64(0), power, power - 1, -power, small, 0x80, 0xff, 0x7fffffff, random.Uint64()}
	return numbers[random.IntN(len(numbers))]
}

// randomValue adds an operation on earlier values, keeping to what the lifters may emit.
func randomValue(f *Func, random *rand.Rand, pool []*Value) *Value {
	recent := func() *Value { return pool[max(len(pool)-1-random.IntN(6), 0)] }
	x := recent()
	size := x.size()
	like := func() *Value {
		for range 4 {
			if y := recent(); y.Size == x.Size && random.IntN(4) > 0 {
				return y
			}
		}
		return f.Const(size, interestingNumber(random))
	}
	comparison := func() *Value { return f.emit(ir.Eq+ir.Opcode(random.IntN(6)), 1, 0, x, like()) }
	switch random.IntN(10) {
	case 0, 1, 2:
		return f.emit([...]ir.Opcode{ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor}[random.IntN(6)], size, 0, x, like())
	case 3:
		count := uint64(random.IntN(8 * size))
		counts := [...]uint64{count, count &^ 7, x.bits() - 1}
		return f.emit(ir.Shl+ir.Opcode(random.IntN(5)), size, 0, x, f.Const(1, counts[random.IntN(3)]))
	case 4:
		return f.emit(ir.Neg+ir.Opcode(random.IntN(2)), size, 0, x)
	case 5:
		return f.emit(ir.Select, size, 0, comparison(), like(), like())
	case 6:
		return f.emit(ir.And+ir.Opcode(random.IntN(3)), 1, 0, comparison(), f.emit(ir.BoolNot, 1, 0, comparison()))
	}
	switch {
	case size > 1 && random.IntN(2) == 0, size == 8:
		part := 1 << random.IntN(map[int]int{2: 1, 4: 2, 8: 3}[size])
		return f.emit(ir.Extract, part, uint64(part*random.IntN(size/part)), x)
	case random.IntN(4) == 0:
		return f.emit(ir.Concat, 2*size, 0, x, like())
	}
	return f.emit(ir.ZeroExt+ir.Opcode(random.IntN(2)), min(8, size<<(1+random.IntN(2))), 0, x)
}

func evaluateBlock(f *Func, params [2]uint64) uint64 {
	values := map[*Value]uint64{}
	of := func(v *Value) uint64 {
		switch v.Op {
		case Param:
			return params[v.Imm] & v.mask()
		case ir.Const, ir.Undef:
			return v.Imm
		}
		return values[v]
	}
	for _, v := range f.current.Values {
		var args [3]uint64
		for i, a := range v.Args {
			args[i] = of(a)
		}
		values[v], _ = ir.Eval(v.Op, v.size(), v.Args[0].size(), args[0], args[1], args[2], v.Imm)
	}
	return of(f.current.Control[0])
}

func TestRulesKeepEveryResult(t *testing.T) {
	for seed := range uint64(30000) {
		random := rand.New(rand.NewPCG(seed, 2))
		f := straightLine()
		pool := []*Value{f.leaf(Param, 1<<random.IntN(4), 0), f.leaf(Param, 4<<random.IntN(2), 1)}
		for range 2 + random.IntN(10) {
			pool = append(pool, randomValue(f, random, pool))
		}
		f.current.Control = []*Value{pool[len(pool)-1]}
		f.Results = make([]proto.Scalar, 1)
		f.cleanup()
		before := f.String()
		var inputs [12][2]uint64
		var want [12]uint64
		for i := range inputs {
			inputs[i] = [2]uint64{interestingNumber(random), interestingNumber(random)}
			want[i] = evaluateBlock(f, inputs[i])
		}
		f.optimise()
		f.cleanup()
		if err := f.Verify(); err != nil {
			t.Fatalf("seed %d: %v\n%s\nbecame\n%v", seed, err, before, f)
		}
		for i, input := range inputs {
			if got := evaluateBlock(f, input); got != want[i] {
				t.Fatalf("seed %d: on %#x got %#x, want %#x\n%s\nbecame\n%v", seed, input, got, want[i], before, f)
			}
		}
	}
}

func TestOnlyAnExactMultiplierBecomesADivision(t *testing.T) {
	for _, c := range []struct{ multiplier, shift, divisor uint64 }{
		{0xcccccccd, 35, 10}, {0xaaaaaaab, 33, 3}, {0x51eb851f, 37, 100}, {0xcccccccc, 35, 0}, {0x1999999a, 32, 0},
	} {
		f := straightLine()
		x := f.leaf(Param, 4, 0)
		v := f.extract(f.shiftRight(ir.ShrU, f.binaryConst(ir.Mul, f.resize(x, 8), c.multiplier), c.shift), 0, 4)
		if _, d, _ := v.withConst(ir.DivU); d != c.divisor {
			t.Errorf("x * %#x >> %d divides by %d, want %d", c.multiplier, c.shift, d, c.divisor)
		}
	}
}
