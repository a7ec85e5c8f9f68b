package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
)

const doubtful = `
extern "C" { int puts(const char *), blend(int, int); void attempt();
int wrapper(int a, int b) { return blend(a, b) + 1; }
struct Lock { ~Lock() { puts("unlocked"); } };
int activate() { Lock lock; try { attempt(); } catch (long) { puts("activation was refused"); return 0; } return 1; } }`

func TestEveryToolThatShowsCodeSaysWhereItMayBeWrong(t *testing.T) {
	parallel(t)
	library := fixture.GCC.CompileFile(t, fixture.Write(t, "doubtful.cpp", doubtful), "-O2", "-shared", "-fPIC", "-s")
	c := open(t, library)
	for name, arguments := range map[string]string{
		"procedure_pseudo_code": `{"procedure":"activate"}`,
		"analyze_function":      `{"procedure":"activate","detail":"complete"}`,
		"check_decompilation":   `{"procedure":"activate"}`,
		"batch_decompile":       `{"addresses":["wrapper","activate"]}`,
		"export_c":              `{"procedures":["wrapper","activate"]}`,
		"decompile_all":         `{"output_directory":"` + t.TempDir() + `"}`,
	} {
		limitations := strings.Join(c.record(name, "%s", arguments).Limitations, "\n")
		notes := 1
		if name == "export_c" || name == "check_decompilation" { // these take the exact form
			notes = 0
		}
		if strings.Count(limitations, "guessed arguments") != 1 || strings.Count(limitations, "clean-ups") != notes {
			t.Errorf("%s says:\n%s", name, limitations)
		}
	}
	wantIn(t, string(c.reply("analyze_function", `{"procedure":"activate"}`)), "clean-ups")
	wantIn(t, rea(t, "decompile", library, "activate", "--exact"), "resume_unwinding(")
	wantIn(t, rea(t, "export-c", library, "wrapper"), "+ 1; // rea: guessed arguments\n")
	captured(t, `(?m)catch \(const long &\) \{\n> +puts\("activation was refused"\)`, rea(t, "find", library, "activation was refused"))
}

func TestAnnotationsInAnyScriptShowAndCompile(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, `struct s { int a, b; }; int count;
		#define KEEP __attribute__((noipa))
		KEEP int one(void) { return 1; } KEEP int two(void) { return 2; }
		KEEP int area(struct s *p, int k) { return p->a * p->b + k + count + one() + two(); }
		int main(int n, char **v) { return area((void *)v, n); }`)
	c := open(t, b.stripped)
	c.reply("define_native_data_types", `{"declarations":"typedef int 整数; struct größe { int höhe; 整数 宽度; };"}`)
	c.reply("set_addresses_names", `{"names":{%q:"счётчик",%q:"a.b",%q:"a-b"}}`, b.address("count"), b.address("one"), b.address("two"))
	c.reply("annotate_native_function", `{"procedure":%q,"name":"检查许可证","prototype":"int f(struct größe *maß, int k)"}`, b.address("area"))
	c.reply("annotate_native_function", `{"procedure":"检查许可证","variables":[{"variable":"k","name":"ключ"}]}`)
	wantIn(t, c.code("检查许可证"), "int 检查许可证(struct größe *maß, int ключ)", "maß->höhe", "maß->宽度", "счётчик")
	unit := rea(t, "export-c", b.stripped, "检查许可证")
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.Clang} {
		with.Compile(t, unit, "-c")
	}
}

func TestAnObfuscatorsNamesStayNames(t *testing.T) {
	parallel(t)
	directory := t.TempDir()
	fixture.Shell(t, directory, `echo 'public class Taaaa { public static int Faaaa; public static int Maaaa(int paaaa) { return Faaaa + paaaa + Maaaa(1) + new Taaaa().GetHashCode(); } }' >a.cs
		mcs -target:library a.cs`, "mcs")
	path := filepath.Join(directory, "a.dll")
	if err := os.WriteFile(path, bytes.ReplaceAll(fixture.Read(t, path), []byte("aaaa\x00"), []byte(`;/*"`+"\x00")), 0o600); err != nil {
		t.Fatal(err)
	}
	_, code, _ := strings.Cut(rea(t, "decompile", path, `M;/*"`), "\n")
	if strings.Count(code, "_x003B__x002F_*_x0022_") != 6 || strings.ContainsAny(code, `"/`) {
		t.Error(code)
	}
}
