package dotnet

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rea/internal/analysis"
	"rea/internal/fixture"
	"rea/internal/lang/bytecode"
)

var sdk = flag.String("sdk", "", "the directory of a .NET SDK, which holds the program dotnet")

func compile(t testing.TB, source string, flags ...string) string {
	out := filepath.Join(t.TempDir(), "out.exe")
	fixture.Run(t, "mcs", append(flags, "-optimize+", "-warn:0", "-out:"+out, source)...)
	return out
}

// verifying has every method checked after each pass.
func verifying(t *testing.T) context.Context {
	return bytecode.Verifying(t.Context(), func(err error) { t.Error(err) })
}

func (p *Program) pseudocode(t *testing.T, m Token) *analysis.Pseudocode {
	code, err := p.Decompile(verifying(t), p.Entry(m))
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func (p *Program) named(t *testing.T, name string) Token {
	for m := range p.Rows(MethodDef) {
		if strings.HasSuffix(p.MethodName(m), "."+name) {
			return m
		}
	}
	t.Fatalf("no method is named %s", name)
	return 0
}

// structured decompiles every method, and counts those that fall back to a listing or keep a goto.
func structured(t *testing.T, path string) (total, listed, jumping int) {
	p := load(t, path)
	for m := range p.Rows(MethodDef) {
		if !p.Method(m).HasIL() {
			continue
		}
		total++
		if code := p.pseudocode(t, m); code.Fallback {
			listed++
			t.Log(p.MethodName(m), code.Limitations)
		} else if strings.Contains(code.Code, " goto label") {
			jumping++
		}
	}
	return total, listed, jumping
}

func TestNearlyAllMethodsAreStructured(t *testing.T) {
	for _, path := range samples(t) {
		total, listed, jumping := structured(t, path)
		if t.Logf("%s: %d methods, %d listed, %d with a goto", path, total, listed, jumping); 100*(listed+jumping) > 2*total {
			t.Error("fewer than 98% are structured without a goto")
		}
	}
}

// behavesAlike recompiles the pseudocode of a build of Logic.cs, and compares what it prints with want.
func behavesAlike(t *testing.T, path, want string) {
	source, _, _ := strings.Cut(string(fixture.Read(t, "testdata/Logic.cs")), "// The test replaces")
	source += "static class Logic {\n"
	p := load(t, path)
	for m := range p.Rows(MethodDef) {
		if p.Name(p.Owner(m)) == "Logic" {
			source += p.pseudocode(t, m).Code
		}
	}
	got := fixture.Run(t, "mono", compile(t, fixture.Write(t, "again.cs", source+"}\n")))
	if got != want || strings.Count(got, "\n") < 800 {
		t.Errorf("the pseudocode behaves differently:\n%s", source)
	}
}

func TestPseudocodeBehavesLikeItsSource(t *testing.T) {
	path := compile(t, "testdata/Logic.cs")
	behavesAlike(t, path, fixture.Run(t, "mono", path))
}

func TestIdiomsAreRestored(t *testing.T) {
	logic, shop := load(t, compile(t, "testdata/Logic.cs")), load(t, compile(t, "testdata/Shop.cs", "-target:library"))
	for _, c := range []struct {
		in           *Program
		method, want string
	}{
		{logic, "Scopes", "using (Note note = new Note()) {\n        lock ("},
		{logic, "Scopes", `return text ?? "two";`},
		{logic, "Scopes", "note.Size++;"},
		{logic, "Loops", "foreach (int "},
		{logic, "Handlers", "} catch (IndexOutOfRangeException ex) when (a > 4 && ex.Message != null) {"},
		{logic, "Handlers", "} catch (DivideByZeroException) {\n                num *= 2;\n                continue;\n            } finally {"},
		{logic, "Switches", "case 111:\n        case 370:"},
		{shop, "Shipping", "return options == (Options.Gift | Options.Insured) ? 900 : Checksum(4);"},
		{shop, "Dearest", "return prices.Find(<Dearest>m__0);"},
		{shop, "Add(T)", "if (this.items.Count >= 12) {\n        throw new InvalidOperationException(\"the basket is full\");"},
		{shop, "Checksum", `[DllImport("till", EntryPoint = "till_checksum")]`},
	} {
		if code := c.in.pseudocode(t, c.in.named(t, c.method)).Code; !strings.Contains(code, c.want) {
			t.Errorf("no %q in\n%s", c.want, code)
		}
	}
}

func TestNormalFormsSurviveRenumbering(t *testing.T) {
	before, after := load(t, compile(t, "testdata/Shop.cs", "-target:library")), load(t, compile(t, "testdata/Shop.cs", "-target:library", "-d:NEXT"))
	for name, same := range map[string]bool{"Dearest": true, "Add(T)": true, "Shipping": false} {
		left, _ := before.Normalize(t.Context(), before.Entry(before.named(t, name)))
		right, _ := after.Normalize(t.Context(), after.Entry(after.named(t, name)))
		if len(left) < 5 || slices.Equal(left, right) != same {
			t.Errorf("%s:\n%q\n%q", name, left, right)
		}
	}
	if before.named(t, "Dearest") == after.named(t, "Dearest") {
		t.Error("the tokens did not move")
	}
	if got := Unnumbered("A.<>c__DisplayClass12_0::<Run>b__3_1(my__1)"); got != "A.<>c__DisplayClass::<Run>b__(my__1)" {
		t.Error(got)
	}
}

func TestDamageIsPlacedAndTheRestIsRead(t *testing.T) {
	intact := load(t, compile(t, "testdata/Shop.cs", "-target:library"))
	shipping, data := intact.named(t, "Shipping"), bytes.Clone(intact.Data)
	at, row := int(intact.Entry(shipping))+1, intact.RowOffset(Field.Token(2))
	data[at], data[row+2], data[row+3] = 0xef, 0xff, 0xff
	a, err := Read(data)
	if err != nil || len(a.Issues) != 1 || a.Issues[0].Offset != row {
		t.Fatal(err, a.Issues)
	}
	p := NewProgram(a)
	if code := p.pseudocode(t, shipping); !code.Fallback || !strings.Contains(code.Code, "ldarg.0") || !strings.Contains(code.Limitations[0], fmt.Sprintf("offset %#x", at)) {
		t.Error(code.Code)
	}
	if code := p.pseudocode(t, p.named(t, "Charge")); !strings.Contains(code.Code, "cents / 50 + days * 3") {
		t.Error(code.Code)
	}
}

// readAll does everything that a tool may ask of a file.
func readAll(ctx context.Context, data []byte) {
	a, err := Read(data)
	if err != nil {
		return
	}
	p := NewProgram(a)
	_, _ = p.Index(ctx)
	_, _, _, _ = p.Header(), a.Resources(), a.Exports(), a.Identity(AssemblyDef.Token(1))
	for _, c := range a.Types {
		for _, t := range slices.Concat([]Token{c.Token}, c.Fields, c.Methods) {
			_, _ = a.Declaration(t), a.Attributes(t)
		}
		for _, t := range slices.Concat(c.Properties, c.Events) {
			a.MemberType(c, t)
		}
	}
	for m := range a.Rows(MethodDef) {
		a.Listing(m)
		_, _ = p.Decompile(ctx, p.Entry(m))
		_, _ = p.Blocks(ctx, p.Entry(m))
		_, _ = p.Normalize(ctx, p.Entry(m))
	}
}

var mutants = flag.Int("mutants", 300, "how many damaged assemblies to read")

// Damage to code alone gets past the headers, and into the decompiler.
func TestDamagedCodeIsSurvived(t *testing.T) {
	p, random := load(t, compile(t, "testdata/Logic.cs")), rand.New(rand.NewPCG(1, 2))
	for range *mutants {
		m := MethodDef.Token(1 + random.IntN(p.Count(MethodDef)))
		b, _ := p.Body(m)
		data := bytes.Clone(p.Data)
		for range 1 + random.IntN(3) {
			data[b.Header+random.IntN(len(b.Code)+12*len(b.Regions)+1)] = []byte{b.Code[random.IntN(len(b.Code))], byte(random.IntN(256))}[random.IntN(2)]
		}
		if a, err := Read(data); err == nil {
			damaged := NewProgram(a)
			_, _ = damaged.Decompile(verifying(t), damaged.Entry(m))
		}
	}
	for range *mutants / 10 {
		readAll(verifying(t), fixture.Mutate(random, p.Data))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(fixture.Read(f, compile(f, "testdata/Logic.cs")))
	f.Add(fixture.Read(f, compile(f, "testdata/Shop.cs", "-target:library")))
	f.Fuzz(func(t *testing.T, data []byte) { readAll(verifying(t), data) })
}

// The SDK's compiler writes other IL than mcs does, and its own libraries are ReadyToRun.
func TestCurrentSDK(t *testing.T) {
	if *sdk == "" {
		t.Skip("no -sdk is given")
	}
	find := func(pattern string) []string {
		found, _ := filepath.Glob(filepath.Join(*sdk, pattern))
		if found == nil {
			t.Fatalf("the SDK has no %s", pattern)
		}
		return found
	}
	want := fixture.Run(t, "mono", compile(t, "testdata/Logic.cs"))
	for _, mode := range []string{"-optimize+", "-optimize-"} {
		out := filepath.Join(t.TempDir(), "Logic.dll")
		args := []string{find("sdk/*/Roslyn/bincore/csc.dll")[0], "-nologo", "-target:library", mode, "-out:" + out, "testdata/Logic.cs"}
		for _, reference := range find("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll") {
			args = append(args, "-r:"+reference)
		}
		t.Setenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
		fixture.Run(t, filepath.Join(*sdk, "dotnet"), args...)
		behavesAlike(t, out, want)
	}
	var all, listed, jumping int
	for _, path := range find("shared/Microsoft.NETCore.App/*/System.*.dll") {
		a, b, c := structured(t, path)
		all, listed, jumping = all+a, listed+b, jumping+c
	}
	if t.Logf("%d methods, %d listed, %d with a goto", all, listed, jumping); 100*(listed+jumping) > 2*all {
		t.Error("fewer than 98% are structured without a goto")
	}
	if load(t, find("shared/Microsoft.NETCore.App/*/System.Text.Json.dll")[0]).CLI.ReadyToRun == "" {
		t.Error("ReadyToRun is not recognised")
	}
}
