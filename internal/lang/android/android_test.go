package android

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rea/internal/analysis"
	"rea/internal/fixture"
	"rea/internal/lang/android/dex"
	"rea/internal/lang/android/res"
	"rea/internal/lang/bytecode"
)

const (
	frameworkRes = "/usr/share/android-framework-res/framework-res.apk"
	dxJar        = "dalvik-dx-9.0.0_r3.jar"
)

var (
	library = flag.String("library", "/usr/share/java/commons-cli.jar", "the jar to compile with dx, or a DEX file, to compare and decompile")
	mutants = flag.Int("mutants", 300, "how many damaged methods to decompile")
)

// scratch lasts for all the tests, so that each fixture is built once.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "rea-android"); err != nil {
		panic(err)
	}
	status := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

func dx(t testing.TB) string { return filepath.Join(fixture.Packages(t, dxJar), dxJar) }

// built returns a file that testdata/build.sh makes.
func built(t testing.TB, name string) string {
	script, _ := filepath.Abs("testdata/build.sh")
	fixture.Shell(t, scratch, "[ -f app.aab ] || "+script+" "+dx(t), "aapt2", "javac", "zip", "aarch64-linux-gnu-gcc", frameworkRes)
	return filepath.Join(scratch, name)
}

func libraryDEX(t *testing.T) string {
	if filepath.Ext(*library) == ".dex" {
		return *library
	}
	fixture.Shell(t, scratch, "[ -f library.dex ] || java -XX:TieredStopAtLevel=1 -cp "+dx(t)+" com.android.dx.command.Main --dex --min-sdk-version=26 --output=library.dex "+*library, "java", *library)
	return filepath.Join(scratch, "library.dex")
}

func load(t testing.TB, path string) Program {
	t.Helper()
	p, err := OpenProgram(t.Context(), analysis.Input{Path: path, Data: fixture.Read(t, path)})
	if err != nil || p.Header().Warnings != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return p.(Program)
}

// verifying has every method checked after each pass.
func verifying(t *testing.T) context.Context {
	return bytecode.Verifying(t.Context(), func(err error) { t.Error(err) })
}

func (p Program) pseudocode(t *testing.T, m *dex.Member) *analysis.Pseudocode {
	code, err := p.Decompile(verifying(t), p.Code().Address(m))
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func (p Program) named(t *testing.T, name string) *dex.Member {
	at := slices.IndexFunc(p.Code().methods, func(m placed) bool { return strings.HasSuffix(Name(m.Member), name) })
	if at < 0 {
		t.Fatalf("no method is named %s", name)
	}
	return p.Code().methods[at].Member
}

func TestNearlyAllMethodsAreStructured(t *testing.T) {
	p, total, listed, jumping := load(t, libraryDEX(t)), 0, 0, 0
	for _, m := range p.Code().methods {
		if !m.HasCode() {
			continue
		}
		total++
		if code := p.pseudocode(t, m.Member); code.Fallback {
			listed++
			t.Log(Name(m.Member), code.Limitations)
		} else if strings.Contains(code.Code, " goto label") {
			jumping++
		}
	}
	if t.Logf("%d methods, %d listed, %d with a goto", total, listed, jumping); total < 100 || 100*(listed+jumping) > 2*total {
		t.Error("fewer than 98% are structured without a goto")
	}
}

func TestPseudocodeBehavesLikeItsSource(t *testing.T) {
	source, _, _ := strings.Cut(string(fixture.Read(t, "testdata/src/Logic.java")), "// The test replaces")
	source += "class Logic {\n"
	p := load(t, built(t, "app.apk"))
	for _, m := range p.Code().Class("Lshop/Logic;").Methods {
		// The pseudocode declares no exceptions, and does not know which classes are Throwable.
		code := strings.Replace(p.pseudocode(t, m).Code, ") {\n", ") throws Throwable {\n", 1)
		source += strings.ReplaceAll(code, "throw ", "throw (Throwable)")
	}
	run := func(args ...string) string {
		return fixture.Run(t, "java", append([]string{"-XX:TieredStopAtLevel=1"}, args...)...)
	}
	again := t.TempDir()
	fixture.Run(t, "javac", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-d", again, fixture.Write(t, "Logic.java", source+"}\n"))
	if got := run("-cp", again, "shop.Note"); got != run("-cp", built(t, "classes"), "shop.Note") || strings.Count(got, "\n") < 800 {
		t.Errorf("the pseudocode behaves differently:\n%s", source)
	}
}

func TestIdiomsAreRestored(t *testing.T) {
	p := load(t, built(t, "app.apk"))
	for _, c := range []struct{ method, want string }{
		{"Logic.scopes", "synchronized (arrayList) {\n        for (Object obj : arrayList) {"},
		{"Logic.scopes", "note.count /= num2;\n    } finally {\n        Note.say(note.count);"},
		{"Logic.switches", `return num + num2 + "green";`},
		{"Logic.loops", "label1: for (int i = 0; i < num; i++) {"},
		{"Logic.loops", " : new int[] { 4, 8, 15, 16, 23, 42 }) {"},
		{"Till.unlock(Till.Check, String)", "return R.string.welcome;"},
		{"Till.Strict.accepts", "return Till.verify_key(text.length()) == 1;"},
	} {
		if code := p.pseudocode(t, p.named(t, c.method)).Code; !strings.Contains(code, c.want) {
			t.Errorf("no %q in\n%s", c.want, code)
		}
	}
	got, _ := p.Normalize(t.Context(), p.Code().Address(p.named(t, "Till.unlock(Till.Check, String)")))
	if text := strings.Join(got, "\n"); !strings.Contains(text, "if-nez v0 1\n") || !strings.HasSuffix(text, "const v0 R.string.welcome\nreturn v0") {
		t.Error(text)
	}
}

func TestABundleHasTheResourcesOfItsAPK(t *testing.T) {
	describe := func(p Program) (text string) {
		for _, r := range p.Resources().All() {
			for _, v := range r.Variants {
				text += fmt.Sprintf("%s %s %s\n", p.Resources().NameOf(r.ID), v.Config, p.Resources().Describe(r, &v))
			}
		}
		return text + fmt.Sprintf("%+v", p.Manifest())
	}
	apk, bundle := describe(load(t, built(t, "app.apk"))), describe(load(t, built(t, "app.aab")))
	if apk != bundle || !strings.Contains(apk, "string/welcome fr Merci, ça marche") || !strings.Contains(apk, "dimen/gap  12.5dp") {
		t.Errorf("%s\n%s", apk, bundle)
	}
}

func TestDamageIsPlacedAndTheRestIsRead(t *testing.T) {
	intact := load(t, built(t, "classes2.dex"))
	data, at := bytes.Clone(intact.Code().Files[0].Data), intact.Code().Address(intact.named(t, "Logic.switches"))+4
	data[at] = 0x3e
	p := load(t, fixture.Write(t, "damaged.dex", string(data)))
	if code := p.pseudocode(t, p.named(t, "Logic.switches")); !code.Fallback || !strings.Contains(code.Code, "mul-int/lit8") || !strings.Contains(code.Limitations[0], "offset "+at.String()) {
		t.Error(code.Code)
	}
	if p.pseudocode(t, p.named(t, "Logic.loops")).Fallback {
		t.Error("an intact method is only listed")
	}
}

// readAll does everything that a tool may ask of a file.
func readAll(ctx context.Context, data []byte) {
	opened, _ := OpenProgram(ctx, analysis.Input{Data: data})
	p, ok := opened.(Program)
	if !ok {
		return
	}
	_, _ = p.Index(ctx)
	p.Manifest()
	_, _, _ = p.Bind(ctx, p.Libraries())
	for _, c := range p.Code().Classes {
		_, _ = c.Declaration(), c.Annotations(nil)
	}
	for _, m := range p.Code().methods {
		_, _, _ = m.Smali(), m.Declaration(), m.Owner.Annotations(m.Member)
		_, _ = p.Decompile(ctx, m.Start)
		_, _ = p.Blocks(ctx, m.Start)
		_, _ = p.Normalize(ctx, m.Start)
		_, _, _ = p.Code().NativeChains(ctx, []*dex.Member{m.Member}, 1)
	}
}

// Damage to code alone gets past the headers, and into the decompiler.
func TestDamagedCodeIsSurvived(t *testing.T) {
	p, random := load(t, built(t, "classes2.dex")), rand.New(rand.NewPCG(1, 2))
	intact, methods := p.Code().Files[0].Data, p.Code().Class("Lshop/Logic;").Methods
	for range *mutants {
		at := p.Code().Address(methods[random.IntN(len(methods))])
		m, _ := p.Code().MethodAt(at)
		data := bytes.Clone(intact)
		offset, size := m.Extent()
		for range 1 + random.IntN(3) {
			data[offset+random.IntN(size+size/3)] = []byte{data[offset+random.IntN(size)], byte(random.IntN(256))}[random.IntN(2)]
		}
		if damaged, _ := OpenProgram(t.Context(), analysis.Input{Data: data}); damaged != nil {
			_, _ = damaged.Decompile(verifying(t), at)
		}
	}
	for range *mutants / 10 {
		readAll(verifying(t), fixture.Mutate(random, intact))
	}
}

func FuzzProgram(f *testing.F) {
	for _, name := range []string{"classes.dex", "classes2.dex", "app.aab"} {
		f.Add(fixture.Read(f, built(f, name)))
	}
	f.Fuzz(func(t *testing.T, data []byte) { readAll(verifying(t), data) })
}

func FuzzResources(f *testing.F) {
	for _, p := range []Program{load(f, built(f, "app.apk")), load(f, built(f, "app.aab"))} {
		for _, file := range p.Modules[0].Files {
			if data, _ := file.Read(); strings.HasPrefix(file.Name, "res") || file.Name == manifestName {
				f.Add(data)
			}
		}
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		var table res.Table
		table.Add("table", data)
		for _, r := range table.All() {
			table.Describe(r, r.Default())
		}
		if root, _ := res.ReadXML(data); root != nil {
			table.XML(root)
			(&Package{Modules: []*Module{{Manifest: root}}, Resources: func() *res.Table { return &table }}).Manifest()
		}
	})
}

func FuzzFlutter(f *testing.F) {
	f.Add([]byte("\xf5\xf5\xdc\xdc" + strings.Repeat("\x00", 16) + strings.Repeat("0f", 16) + "product arm64\x00package:shop/main.dart"))
	f.Add([]byte("\x003.1.0 (stable) (Tue Aug 15 21:33:36 2023 +0000) on \"android_arm64\"\x00"))
	f.Fuzz(func(_ *testing.T, data []byte) { _, _, _ = Snapshots(data), ReadEngine(data), DartPackages(data) })
}
