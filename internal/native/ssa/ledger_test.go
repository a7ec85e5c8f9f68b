package ssa_test

import (
	"errors"
	"slices"
	"testing"

	"rea/internal/native/ir"
	"rea/internal/native/nativetest"
	"rea/internal/native/ssa"
)

var guardedWork = importing(x64(`
	53                   ; 0x401000 push rbx
	85 f6                ; 0x401001 test esi, esi
	74 09                ; 0x401003 jz done
	89 37                ; 0x401005 mov [rdi], esi
	ff 14 25 00 40 40 00 ; 0x401007 call [0x404000]
	5b                   ; done: pop rbx
	c3                   ; ret`), "puts")

func deleting(op ir.Opcode) func(*ssa.Func) {
	return func(f *ssa.Func) {
		for _, b := range f.Blocks {
			b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool { return v.Op == op && v.Uses == 0 })
		}
	}
}

// alwaysBranching makes each branch a jump to one side, as a wrong rule of control flow would.
func alwaysBranching(f *ssa.Func) {
	for _, b := range f.Blocks {
		if b.Kind == ssa.If {
			b.Kind, b.Control, b.Succs = ssa.Goto, nil, b.Succs[:1]
		}
	}
}

func TestAPassThatDeletesWithoutAReasonIsCaught(t *testing.T) {
	p := nativetest.Program(t, guardedWork)
	env := nativetest.Environment{Table: nativetest.Prototypes(t, p)}
	for want, broken := range map[ssa.UnaccountedError]func(*ssa.Func){
		{What: "branch", PC: 0x401003}: alwaysBranching,
		{What: "store", PC: 0x401005}:  deleting(ir.Store),
		{What: "call", PC: 0x401007}:   deleting(ir.Call),
	} {
		passes := append(slices.Clone(ssa.Passes), ssa.Pass{Name: "broken", Run: broken})
		_, err := ssa.New(t.Context(), p, p.FunctionAt(nativetest.CodeAt), env, passes, nil)
		if got, ok := errors.AsType[*ssa.UnaccountedError](err); !ok || *got != want {
			t.Errorf("got %v, want %v", err, &want)
		}
	}
}

func TestWhatAKnownConditionSkipsIsAccountedFor(t *testing.T) {
	f := nativetest.SSA(t, x64(`
		c7 44 24 fc 00 00 00 00 ; mov dword [rsp-4], 0
		83 7c 24 fc 00          ; cmp dword [rsp-4], 0
		74 02                   ; jz done
		89 37                   ; mov [rdi], esi
		c3                      ; done: ret`), ssa.Passes)
	if f.Accounted(ssa.Promoted) != 1 || f.Accounted(ssa.NeverTaken) != 2 || len(f.Dropped()) > 0 {
		t.Errorf("%d promoted, %d never taken, and doubts at %x:\n%s",
			f.Accounted(ssa.Promoted), f.Accounted(ssa.NeverTaken), f.Dropped(), text(f))
	}
}

func TestTwoLostValuesAreNotTakenToBeEqual(t *testing.T) {
	f := nativetest.SSA(t, x64(`
		49 39 dc ; cmp r12, rbx
		74 02    ; jz done
		89 37    ; mov [rdi], esi
		c3       ; done: ret`), ssa.Passes)
	if got := text(f); !holds(got, "if(?)") || !holds(got, "Store4") {
		t.Errorf("the branch or its store is gone:\n%s", got)
	}
}
