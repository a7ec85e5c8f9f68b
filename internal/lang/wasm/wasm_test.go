package wasm

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
)

func assemble(t testing.TB, text string) []byte {
	t.Helper()
	source := fixture.Write(t, "m.wat", text)
	fixture.Run(t, "wat2wasm", "--enable-all", "--no-check", source, "-o", source+".wasm")
	return fixture.Read(t, source+".wasm")
}

func textOf(t *testing.T, data []byte) string {
	t.Helper()
	m, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	text := m.Text(t.Context())
	if m.Problems != nil {
		t.Fatal(m.Problems)
	}
	return text
}

const everyField = `(module
	(import "env" "log\00" (func $log (param i32 f64))) (import "env" "g" (global (mut i64))) (import "env" "t" (table 1 funcref))
	(memory 1 2 shared) (memory $second 1) (table $refs 2 9 externref) (tag $oops (param i32)) (global f32 (f32.const -nan:0x12))
	(elem (i32.const 0) $f) (elem declare func $log) (elem funcref (ref.null func) (ref.func $f)) (data (i32.const 8) "a\"\ff") (data "passive")
	(export "memory" (memory 0)) (start $f)
	(func $f (export "run it") (local i32 i32 v128)
		f64.const -0 f64.const 0x1p-1074 f32.const inf i64.const -9223372036854775808 v128.const i64x2 1 -2
		block (result i32 i32) loop (result f32) br_table 0 1 0 end end
		if call $log else call_indirect 1 (param i32) end select (result i32)
		try throw $oops catch $oops catch_all rethrow 0 end try delegate 0
		i64.load16_s $second offset=4 align=1 memory.copy 1 0 memory.init 1 table.init 1 2 table.copy
		i8x16.shuffle 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 31 ref.null extern return_call $f))`

func TestTextAssemblesToTheSameBytes(t *testing.T) {
	// Each instruction is assembled by name, so a wrong number in the tables changes the text.
	var body strings.Builder
	for key, op := range opcodes() {
		operand, simple := map[string]string{"": "", "m": " offset=1", "ml": " offset=1 0", "l": " 0", "z": ""}[op.immediates]
		newerThanWABT := key[0] == 0xfb || key[0] == 0xfd && key[1] > 0xff || key[0] == 0 && (key[1] == 0x0a || key[1] > 0xd2)
		if simple && !newerThanWABT && !slices.Contains([]string{"end", "else", "catch_all"}, op.name) {
			fmt.Fprintf(&body, "\n    %s%s", op.name, operand)
		}
	}
	if text := textOf(t, assemble(t, "(module (memory 1) (func"+body.String()+"))")); !strings.Contains(text, body.String()) {
		t.Errorf("the instructions came back as\n%s", text)
	}
	module := assemble(t, everyField)
	if text := textOf(t, module); !bytes.Equal(assemble(t, text), module) {
		t.Errorf("the bytes differ after\n%s", text)
	}
}

func TestCompiledCodeAgreesWithWABT(t *testing.T) {
	fixture.Need(t, "wasm-ld")
	path := fixture.Clang.Compile(t, `void report(const char *); float dot(float *a, float *b, int n) {
		float s = 0; for (int i = 0; i < n; i++) switch (i % 5) { case 0: s += a[i] * b[i]; break; case 1: s--; break; case 3: report("three"); } return s; }`,
		"--target=wasm32", "-O2", "-msimd128", "-nostdlib", "-Wl,--no-entry,--export=dot,--allow-undefined")
	data := fixture.Read(t, path)
	if !bytes.Equal(assemble(t, textOf(t, data)), assemble(t, fixture.Run(t, "wasm2wat", "--enable-all", "--no-debug-names", path))) {
		t.Error("the two texts assemble differently")
	}
}

func TestDamageIsNamed(t *testing.T) {
	module, random, named := assemble(t, everyField), rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		if m, err := Parse(fixture.Mutate(random, module)); err != nil || m.Text(t.Context()) != "" && m.Problems != nil {
			named++
		}
	}
	if named < 2000 {
		t.Errorf("only %d damaged modules were noticed", named)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(assemble(f, everyField))
	f.Fuzz(func(t *testing.T, data []byte) {
		fixture.Frugal(t)
		if m, err := Parse(data); err == nil && m.Text(t.Context()) == "" && m.Problems == nil {
			t.Error("nothing is printed, and no reason is given")
		}
	})
}
