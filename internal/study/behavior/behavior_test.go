package behavior

import (
	"context"
	"slices"
	"strings"
	"testing"

	"rea/internal/analysis"
)

// A madeUp function has pseudocode, and is run in Go instead of on an emulator.
type madeUp struct {
	analysis.Program // what is not asked for is nil
	code             string
	run              func(n int32) analysis.Emulation
}

func (madeUp) Header() analysis.Header                        { return analysis.Header{WordSize: 8} }
func (madeUp) Names(context.Context) ([]analysis.Name, error) { return nil, nil }

func (f madeUp) Decompile(context.Context, analysis.Address) (*analysis.Pseudocode, error) {
	return &analysis.Pseudocode{Code: f.code, Signature: "int f(int a1)"}, nil
}

func (f madeUp) Emulate(_ context.Context, call analysis.Invocation) (*analysis.Emulation, error) {
	return new(f.run(int32(call.Arguments[0].Integer))), nil
}

func returning(n int32) analysis.Emulation {
	return analysis.Emulation{Results: []analysis.ResultRegister{{Size: 4, Integer: uint64(n)}}}
}

func TestAFunctionIsComparedWithItsRebuild(t *testing.T) {
	// Only the constant in the pseudocode leads to this input.
	at7919 := func(special analysis.Emulation) func(int32) analysis.Emulation {
		return func(n int32) analysis.Emulation {
			if n == 7919 {
				return special
			}
			return returning(n)
		}
	}
	printing := returning(7919)
	printing.Output = []byte("hello")
	stopping := func(reason string) analysis.Emulation {
		return analysis.Emulation{Stop: &analysis.Stop{Reason: reason}}
	}
	for _, c := range []struct {
		name              string
		original, rebuild func(int32) analysis.Emulation
		ignoreResult      bool
		want              string
	}{
		{"the same", returning, returning, false, "agreed"},
		{"another result", returning, at7919(returning(0)), false, "the result"},
		{"a result that is ignored", returning, at7919(returning(0)), true, "agreed"},
		{"more output", returning, at7919(printing), false, "its output"},
		{"a rebuild that aborts", returning, at7919(stopping("aborted")), false, "how it ends"},
		{"outside the original's domain", at7919(stopping("divide_error")), returning, false, "agreed"},
		{"what the emulator lacks", at7919(stopping("unsupported_instruction")), returning, false, "inconclusive"},
	} {
		subject := func(run func(int32) analysis.Emulation) Subject {
			s, err := NewSubject(t.Context(), new(analysis.Bind(madeUp{code: "if (a1 == 7919) {\n", run: run})),
				analysis.Procedure{})
			if err != nil {
				t.Fatal(err)
			}
			return s
		}
		plan := Plan{Parameters: []string{"i32"}, Count: 500, Seed: 1, IgnoreResult: c.ignoreResult}
		r, err := Compare(t.Context(), subject(c.original), subject(c.rebuild), plan)
		if err != nil {
			t.Fatal(err)
		}
		got := "inconclusive"
		if r.Difference != nil {
			got = r.Difference.Aspect
		} else if r.Conclusive() {
			got = "agreed"
		}
		if got != c.want || r.Difference != nil && r.Difference.Arguments[0] != "i32:7919" {
			t.Errorf("%s: %s (%+v), want %s", c.name, got, r.Difference, c.want)
		}
	}
}

func TestParametersFollowThePrototype(t *testing.T) {
	for types, want := range map[string]string{
		"const char *,int":     "str len",
		"int64_t *,size_t":     "buf:256 int:0..32",
		"uint64_t,float,short": "i64 f32 i32",
	} {
		s := Subject{code: &analysis.Pseudocode{}}
		for name := range strings.SplitSeq(types, ",") {
			s.code.Variables = append(s.code.Variables, analysis.Variable{Type: name, Parameter: true})
		}
		if got := strings.Join(s.Parameters(), " "); got != want {
			t.Errorf("%s: %s, want %s", types, got, want)
		}
	}
}

func TestLiteralsAreTakenFromPseudocode(t *testing.T) {
	constants, texts := literals("if (a1[0] == 'x' && n > 0x10u) puts(\"a, b\");\n")
	if !slices.Equal(constants, []int64{0, 0, 'x', 16, -16}) || !slices.Equal(texts, []string{"a, b"}) {
		t.Errorf("%v and %q", constants, texts)
	}
}
