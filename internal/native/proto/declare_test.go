package proto_test

import (
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/nativetest"
	"rea/internal/native/proto"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

var unix64 = abi.For(image.X8664, abi.Unix)

func declaration(t *testing.T, prototype string) *decl.Function {
	t.Helper()
	scope := ctype.NewScope(unix64.Model)
	_, err := scope.Parse(`struct pair { int a, b; }; union either { float f; int n; }; struct text { char c[11]; }; struct large { long v[4]; };`)
	if err != nil {
		t.Fatal(err)
	}
	fn, err := scope.ParseType(prototype)
	if err != nil {
		t.Fatal(err)
	}
	return &decl.Function{Type: fn}
}

func TestAValueIsSplitIntoScalars(t *testing.T) {
	for prototype, want := range map[string]string{
		"struct pair f(struct pair, int)": "rdi:4@0, rdi:4@4, rsi:4 -> rax:4@0, rax:4@4",
		"void f(union either)":            "rdi:4@0",
		"void f(struct text)":             "rdi:8@0, rsi:2@8, rsi:1@10",
		"__int128 f(void)":                "-> rax:8@0, rdx:8@8",
		"struct large f(struct large)":    "&rdi:8, &stack0:32",
	} {
		if got := spell(proto.Declare(unix64.C, declaration(t, prototype))); got != want {
			t.Errorf("%s is %s, want %s", prototype, got, want)
		}
	}
}

func TestAnotherLanguagesRecordsAreNotPlacedAsCs(t *testing.T) {
	scalars, records := declaration(t, "int f(long)"), declaration(t, "int f(struct pair)")
	scalars.ForeignABI, records.ForeignABI = true, true
	if proto.Declare(unix64.C, scalars) == nil || proto.Declare(unix64.C, records) != nil {
		t.Error("only the prototype without a record has a sure place")
	}
}

func TestADeclarationMustAgreeAsFarAsItIsDoubted(t *testing.T) {
	p := nativetest.Program(t, source(image.X8664, `
			48 8b 07 ; mov rax, [rdi]
			48 01 f0 ; add rax, rsi
			c3       ; ret`))
	recovered := nativetest.Prototypes(t, p).Of(p.Function(0))
	// Each prototype has the least trust at which it is used.
	for prototype, needs := range map[string]decl.Trust{
		"long f(long *, long)": decl.Presumed,
		"long f(long *)":       decl.Recorded,
		"long f(long *, int)":  decl.Customary,
		"int f(long *, long)":  decl.Customary,
		"void f(long *, long)": decl.Recorded,
		"long f(struct pair)":  decl.Stated,
		"long f(long *, ...)":  decl.Stated,
	} {
		for _, trust := range []decl.Trust{decl.Stated, decl.Recorded, decl.Customary, decl.Presumed} {
			f := declaration(t, prototype)
			f.Trust = trust
			if used := proto.Reconcile(f, recovered, false) != nil; used != (trust <= needs) {
				t.Errorf("%s at trust %d: used is %t", prototype, trust, used)
			}
		}
	}
}

func TestFormatArguments(t *testing.T) {
	f := declaration(t, "int f(char *, ...)")
	f.Format = decl.Printf
	printf := proto.Declare(unix64.C, f)
	for format, want := range map[string]string{
		"100%% %m":    "",
		"%*d %s %lu":  "rsi:4, rdx:4, rcx:8, r8:8",
		"%.2f %Lg %c": "xmm0:8, stack0:10, rsi:4",
		"%d %y %d":    "rsi:4 and more",
	} {
		arguments, complete := printf.FormatArguments(format)
		got := spell(&proto.Prototype{Convention: unix64.C, Params: arguments})
		if !complete {
			got += " and more"
		}
		if got != want {
			t.Errorf("%q takes %s, want %s", format, got, want)
		}
	}
}
