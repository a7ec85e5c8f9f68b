package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// A revision replaces some source text, and lists what a diff must then say.
type revision struct {
	name, old, new string
	says           []string
}

func (r revision) of(t *testing.T, source string) string {
	t.Helper()
	if !strings.Contains(source, r.old) {
		t.Fatalf("the source has no %q", r.old)
	}
	return strings.Replace(source, r.old, r.new, 1)
}

func (r revision) check(t *testing.T, older, newer string) {
	t.Helper()
	got := rea(t, "diff", older, newer)
	wantIn(t, got, r.says...)
	if strings.Contains(got, "no function changed") {
		t.Error(got)
	}
}

const gatekeeper = `
const isAdmin = check(), isGuest = guest(), a = "/private", b = "/public";
var c = 1, d = 2;
function allow() { return isAdmin }
function load() { return fetch(a) }
function other() { return fetch(b).then(isGuest) }
function count() { return c }
function scan(rows) { outer: for (const r of rows) { inner: for (const x of r) { if (x) break outer } } return; log(rows) }
class Door { #open = false; #locked = true; state() { return this.#open } }
function pick(key, o) { return {[name]: o, run: () => this} }
export function login() { return 1 }
`

func TestDiffSeesWhichVariableAScriptUses(t *testing.T) {
	parallel(t)
	older := fixture.Write(t, "app.js", gatekeeper)
	for _, r := range []revision{
		{"named", "return isAdmin", "return isGuest", []string{"1 changed", "changed allow", "uses isGuest in place of isAdmin", "+  return isGuest"}},
		{"minified", "fetch(a)", "fetch(b)", []string{"1 changed", "changed load", "+  return fetch(b)"}},
		{"declared beside a change", "d = 2;\nfunction allow() { return isAdmin }", "d = 2, e = 3;\nfunction allow() { return isGuest }", []string{"2 changed", "changed allow"}},
		{"used once, beside a change", "function count() { return c }", "function count() { return d } log(1);", []string{"2 changed", "changed count"}},
		{"names exchanged", "var c = 1, d = 2", "var d = 1, c = 2", []string{"changed count", "c is now another variable"}},
		{"private field", "return this.#open", "return this.#locked", []string{"1 changed", "state"}},
		{"label", "break outer", "break inner", []string{"1 changed", "changed scan"}},
		{"semicolon", "return; log", "return log", []string{"1 changed", "changed scan"}},
		{"computed key", "[name]", "name", []string{"changed pick"}},
		{"arrow", "() => this", "function () { return this }", []string{"1 changed"}},
		{"export", "function login", "function signIn", []string{"signIn"}},
	} {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			r.check(t, older, fixture.Write(t, "app.js", r.of(t, gatekeeper)))
		})
	}
}

func TestDiffOverlooksAMinifiersRenaming(t *testing.T) {
	parallel(t)
	renamed := strings.NewReplacer("isAdmin", "q", "isGuest", "isAdmin", " a =", " b =", " b =", " a =", "(a)", "(b)", "(b)", "(a)",
		"#open", "#x", "#locked", "#open", "outer", "inner", "inner", "outer", "rows", "n").Replace(gatekeeper)
	// Long names must not make a callback a function of its own in one build alone.
	callback := func(name string) string { return "on(function (" + name + ") { return " + name + " + 1 })" }
	older, newer := gatekeeper+callback(strings.Repeat("long", 100)), renamed+callback("e")
	wantIn(t, rea(t, "diff", fixture.Write(t, "app.js", older), fixture.Write(t, "app.js", newer)), "0 changed, 0 added, 0 removed", "names of variables")
}

func TestComparedApplicationsDifferInAPrivateField(t *testing.T) {
	parallel(t)
	edited := strings.Replace(gatekeeper, "return this.#open", "return this.#locked", 1)
	c := connect(t, nil)
	analyse := func(source string) string {
		return c.record("analyze_javascript_application", `{"input_path":%q,"detail":"complete"}`, filepath.Dir(fixture.Write(t, "app.js", source))).ID
	}
	retained := func(id string) string { return fmt.Sprintf(`{"kind":"retained-evidence","evidence_id":%q}`, id) }
	reply := c.reply("compare_application_versions", `{"left":%s,"right":%s}`, retained(analyse(gatekeeper)), retained(analyse(edited)))
	wantIn(t, string(reply), `"changed":1`)
}

const depot = `
int printf(const char *, ...), strcmp(const char *, const char *), strcoll(const char *, const char *), puts(const char *);
#define KEEP __attribute__((noinline))
static const int bronze[] = {1001, 1002, 1003, 1004}, silver[] = {2001, 2002, 2003, 2004}, gold[] = {3001, 3002, 3003, 3004};
static const struct tier { const char *name; const int *rates; } tiers[] = {{"bronze", bronze}, {"silver", silver}};
static const struct plan { const struct tier *tiers; int count; } plan = {tiers, 2}, *volatile current = &plan;
static const struct { char label[12]; int limit; } quota = {"daily quota", 7001};
__attribute__((used)) static const int unused_table[] = {4001, 4002, 4003};
int admins, guests, slots[8], *volatile watched = &admins;
int (*volatile order)(const char *, const char *) = strcmp;
KEEP int rate(int n) { return current->tiers[n & 1].rates[n & 3]; }
KEEP int first(int n) { return silver[n & 3]; }
KEEP int second(int n) { return gold[n & 3]; }
KEEP int admit(int n) { admins += n; guests -= n; return slots[n & 7]; }
KEEP int level(void) { return admins; }
KEEP int slot(void) { return slots[3]; }
KEEP int use(int n) { return first(n) + 9; }
KEEP int limit(const void *p) { return ((const int *)p)[3]; }
static int allow(int n) { return n + 77; }
static int deny(int n) { return n - 88; }
int (*volatile hooks[])(int) = {allow, deny, allow};
__asm__(".text; .byte 0xb8, 0x11, 0x22, 0x33, 0x44, 0x06, 0x06, 0x06, 0x06");
int main(int n, char **v) {
	return printf(BANNER "%d", rate(n) + use(n) + second(n) + admit(n) + level() + slot() + *watched + order(*v, *v) + hooks[n](n) + limit(&quota) + strcoll(*v, *v));
}`

// Each revision comes alone, and again beside a change that moves code and data.
func TestDiffSeesEveryByteOfAnImageThatMatters(t *testing.T) {
	parallel(t)
	build := func(t *testing.T, source, banner string) string {
		return fixture.GCC.Compile(t, source, "-O1", "-s", "-fno-ipa-icf", `-DBANNER="`+banner+`"`)
	}
	older := build(t, depot, "")
	const banner = "a banner that is long enough to move what follows: "
	if d := diffOf(connect(t, nil), older, build(t, depot, banner)); d.Total != 1 {
		t.Errorf("the banner alone gives %+v", d)
	}
	for _, r := range []revision{
		{"table behind data", "1003", "1337", []string{"through other data", "39 05 00 00"}},
		{"table that nothing uses", "4002", "1337", []string{"data in .rodata", "39 05 00 00"}},
		{"field after text", "7001", "1337", []string{"39 05"}},
		{"table that grew", "3004}", "3004, 1337}", []string{"39 05"}},
		{"code outside functions", "0x22, 0x33", "0x22, 0x77", []string{"outside every known function", "0x44772211"}},
		{"global", "{ return admins; }", "{ return guests; }", []string{"another variable"}},
		{"element", "return slots[3]", "return slots[5]", []string{"another variable"}},
		{"call of a twin", "first(n) + 9", "second(n) + 9", []string{"sub_"}},
		{"pointer to a variable", "watched = &admins", "watched = &guests", []string{"the data at"}},
		{"pointer to an import", "= strcmp;", "= strcoll;", []string{" strcmp\n+", " strcoll\n"}},
		{"pointer to a function", "deny, allow}", "deny, deny}", []string{"changed data", " sub_"}},
	} {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			r.check(t, older, build(t, r.of(t, depot), ""))
			newer := build(t, r.of(t, depot), banner)
			r.check(t, older, newer)
			if d := diffOf(connect(t, nil), older, newer); d.Total < 2 {
				t.Errorf("only the banner is seen: %+v", d)
			}
		})
	}
}

func TestDiffSeesWhatAnImageDeclaresOrCarries(t *testing.T) {
	parallel(t)
	const source = `int checked(int n) { return n * 31; }`
	older := fixture.GCC.Compile(t, source, "-O1", "-shared", "-fPIC", "-s")
	library := func(source string, flags ...string) string {
		return fixture.GCC.Compile(t, source, append(flags, "-O1", "-shared", "-fPIC", "-s")...)
	}
	wantIn(t, rea(t, "diff", older, library(source, "-Wl,-rpath,/tmp/first")), "changed libraries", "+/tmp/first")
	wantIn(t, rea(t, "diff", older, library(source, "-Dchecked=verified")), "changed exports", "-checked", "+verified")
	appended := fixture.Write(t, "appended", string(fixture.Read(t, older))+"server=example.test\n")
	wantIn(t, rea(t, "diff", older, appended), "added appended data", "+server=example.test")
	wantIn(t, rea(t, "diff", older, library(source, "-Wl,--build-id=md5")), "no function changed", ".note.gnu.build-id")
}

func TestDiffSeesAChangeInAHandler(t *testing.T) {
	parallel(t)
	const source = `extern "C" { int puts(const char *); void attempt(int);
		int run() { try { attempt(1); } catch (int) { puts("refused"); return 401; } return 200; } }`
	build := func(source string) string {
		return fixture.GCC.CompileFile(t, fixture.Write(t, "run.cpp", source), "-O2", "-shared", "-fPIC", "-s")
	}
	older := build(source)
	for _, r := range []revision{
		{"constant", "401", "403", []string{"changed run", "0x193"}},
		{"string", `"refused"`, `"granted"`, []string{"changed run", `new string "granted"`}},
		{"with the body", "(1); } catch (int) { puts(\"refused\"); return 401", "(2); } catch (int) { puts(\"refused\"); return 403", []string{"+    attempt(2, more_args);\n", "0x193"}},
		{"type", "catch (int)", "catch (long)", []string{"_ZTIl"}},
	} {
		r.check(t, older, build(r.of(t, source)))
	}
}

func changedLines(diff string) (lines []string) {
	for line := range strings.Lines(diff) {
		if line[0] == '+' || line[0] == '-' {
			lines = append(lines, strings.TrimSpace(line[1:]))
		}
	}
	return lines
}

func TestAFunctionThatWasRenamedAndChangedIsOneChange(t *testing.T) {
	parallel(t)
	const source = `int blend(int, int); int total;
		__attribute__((noinline)) int rebate(int n) { total += n; return n > 5000 ? blend(n, 10) : total; }
		int checkout(int n) { return rebate(n) + 1; }`
	build := func(source string) string { return fixture.GCC.Compile(t, source, "-O1", "-shared", "-fPIC") }
	older, edited := build(source), strings.Replace(source, "5000", "9000", 1)
	wantOne := func(newer, name string) {
		t.Helper()
		d := diffOf(connect(t, nil), older, newer)
		if len(d.Changes) != 1 || d.Changes[0].Status != "changed" || d.Changes[0].Function != name {
			t.Fatalf("%+v", d)
		}
		if lines := changedLines(d.Changes[0].Diff); len(lines) != 2 || !strings.Contains(lines[1], "9000") || strings.Contains(d.Changes[0].Diff, "//") {
			t.Error(d.Changes[0].Diff)
		}
	}
	wantOne(build(strings.ReplaceAll(edited, "rebate", "discount")), "discount")

	// The same goes for what an analyst has said of one build.
	newer := build(edited)
	c := open(t, newer)
	c.reply("annotate_native_function", `{"procedure":"rebate","name":"größe","comment":"our note","inline_comment":"beside","prototype":"int f(int amount)"}`)
	c.reply("set_address_name", `{"address":"total","name":"sum"}`)
	wantOne(newer, "größe")
}

func TestDiffSeesWhatAnAssemblyDeclares(t *testing.T) {
	parallel(t)
	const source = `using System;
		public enum Role { Guest = 1, Admin = 2 }
		public class Gate {
			public const int Limit = 30;
			static int[] keys = {11, 22, 33, 44, 55, 66};
			[Obsolete("soon")] private static int Key(int i) { return keys[i]; }
			public static int Both() { int n = 0; try { n = Key(1); n += Key(2); } catch { } return n; }
			public static void Enter(bool ok) { if (ok) { Key(3); Key(4); } Key(5); }
		}`
	build := func(t *testing.T, source, notes string) string {
		directory := filepath.Dir(fixture.Write(t, "Gate.cs", source))
		fixture.Shell(t, directory, "echo "+notes+" >notes.txt; mcs -warn:0 -target:library -resource:notes.txt Gate.cs", "mcs")
		return filepath.Join(directory, "Gate.dll")
	}
	older := build(t, source, "one")
	for _, r := range []revision{
		{"constant", "Limit = 30", "Limit = 90", []string{"changed Gate", "+public const int Limit = 90"}},
		{"enum", "Admin = 2", "Admin = 1", []string{"changed Role"}},
		{"access", "private static int Key", "public static int Key", []string{"changed Gate.Key"}},
		{"attribute", `[Obsolete("soon")]`, "", []string{"changed Gate.Key", "Obsolete"}},
		{"brace", "Key(3); Key(4); }", "Key(3); } Key(4);", []string{"changed Gate.Enter"}},
		{"try", "try { n = Key(1);", "n = Key(1); try {", []string{"changed Gate.Both"}},
	} {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			r.check(t, older, build(t, r.of(t, source), "one"))
		})
	}
	wantIn(t, rea(t, "diff", older, build(t, source, "two")), "changed resource notes.txt", "-one\n+two")
	patched := filepath.Join(t.TempDir(), "Gate.dll")
	if err := os.WriteFile(patched, bytes.Replace(fixture.Read(t, older), []byte{33, 0, 0, 0, 44}, []byte{99, 0, 0, 0, 44}, 1), 0o600); err != nil {
		t.Fatal(err)
	}
	wantIn(t, rea(t, "diff", older, patched), "1 changed", "11, 22, 99, 44")
}

func TestDiffSeesRegistersAndInitialValuesInDEX(t *testing.T) {
	parallel(t)
	const dx = "dalvik-dx-9.0.0_r3.jar"
	const source = `public class Gate { static final int LIMIT = 30; static int pick(int admin, int guest) { return admin; }
		static void enter(boolean ok) { if (ok) { System.gc(); Thread.yield(); } System.gc(); } }`
	jar := filepath.Join(fixture.Packages(t, dx), dx)
	build := func(source string) string {
		directory := filepath.Dir(fixture.Write(t, "Gate.java", source))
		fixture.Shell(t, directory, "javac -nowarn --release 8 Gate.java; java -cp "+jar+" com.android.dx.command.Main --dex --output=classes.dex Gate.class", "javac")
		return filepath.Join(directory, "classes.dex")
	}
	got := rea(t, "diff", build(source), build(strings.NewReplacer("30", "90", "return admin", "return guest", "Thread.yield(); }", "} Thread.yield();").Replace(source)))
	wantIn(t, got, "changed Gate.pick", "changed Gate.enter", "+static final int LIMIT = 90")
}

func TestDiffSaysThatAPackageDiffersThoughItsFilesDoNot(t *testing.T) {
	parallel(t)
	directory := t.TempDir()
	fixture.Shell(t, directory, `mkdir a b; echo same >f; zip -q a/inner.zip f; cp a/inner.zip b/; echo note | zip -qz b/inner.zip`, "zip")
	wantIn(t, rea(t, "diff", filepath.Join(directory, "a/inner.zip"), filepath.Join(directory, "b/inner.zip")), "its own bytes differ")
	wantIn(t, rea(t, "diff", filepath.Join(directory, "a"), filepath.Join(directory, "b")), "changed inner.zip", "its own bytes differ")
}
