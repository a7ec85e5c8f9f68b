package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"rea/internal/base/fault"
	"rea/internal/fixture"
)

const scales = `
int printf(const char *, ...);
#define KEEP __attribute__((noinline))
struct item { int id; short weight; struct item *next; };
int total; struct item first = {1, 2, 0};
KEEP int weigh(struct item *it, int limit) {
	int sum = 0, count = 0, heaviest = 0;
	for (; it && count < limit; it = it->next, count++) {
		sum += it->weight;
		if (it->id > heaviest) heaviest = it->id;
	}
	total += sum;
	printf("%d %d %d\n", sum, count, heaviest);
	return sum;
}
KEEP long pick(long n) { return (long)&first + n; }
int main(int argc, char **argv) {
	long where = pick(argc);
	int weight = weigh(&first, argc);
	printf("%d\n", where != 0);
	printf("%d %d\n", weight, where == argc);
	return weight == total ? 0 : 1;
}
`

// unannotated builds scales and opens it stripped, with a state directory of its own.
func unannotated(t *testing.T) (build, client) {
	t.Helper()
	fixture.Setenv(t, "REA_STATE_DIR", t.TempDir())
	b := compile(t, fixture.GCC, scales)
	return b, open(t, b.stripped)
}

func (c client) code(procedure string) string {
	c.t.Helper()
	return result[string](c, "procedure_pseudo_code", `{"procedure":%q}`, procedure)
}

func captured(t *testing.T, pattern, code string) []string {
	t.Helper()
	m := regexp.MustCompile(pattern).FindStringSubmatch(code)
	if m == nil {
		t.Fatalf("no %s in:\n%s", pattern, code)
	}
	return m[1:]
}

func TestThreeLocalsAreRenamedFromOneListing(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	seen := captured(t, `%d\\n", (\w+), (\w+), (\w+)\)`, c.code(b.address("weigh")))
	for i, name := range []string{"sum", "count", "heaviest"} {
		c.reply("annotate_native_function", `{"procedure":%q,"variables":[{"variable":%q,"name":%q}]}`, b.address("weigh"), seen[i], name)
	}
	wantIn(t, c.code(b.address("weigh")), ", sum, count, heaviest)")
}

func TestANameShowsEverywhereAtOnce(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	before := c.record("procedure_pseudo_code", `{"procedure":"main"}`)
	c.reply("set_addresses_names", `{"names":{%q:"grand_total",%q:"weigh_all"}}`, b.address("total"), b.address("weigh"))
	for name, arguments := range map[string]string{
		"procedure_pseudo_code": `{"procedure":"main"}`, "procedure_assembly": `{"procedure":"main"}`, "list_names": `{}`,
		"analyze_function": `{"procedure":"main","detail":"complete"}`, "export_c": `{"procedures":["main"]}`,
		"search_code": `{"pattern":"grand_total"}`, "locate_feature": `{"query":"weigh_all"}`,
	} {
		answer := string(c.record(name, "%s", arguments).Result)
		if !strings.Contains(answer, "grand_total") || !strings.Contains(answer, "weigh_all") || strings.Contains(answer, "sub_"+b.address("weigh")[2:]) {
			t.Errorf("%s: %.1500s", name, answer)
		}
	}
	wantIn(t, string(c.record("list_procedures", `{}`).Parameters), "annotations_sha256")
	c.reply("set_addresses_names", `{"names":{"grand_total":"","weigh_all":""}}`)
	if c.record("procedure_pseudo_code", `{"procedure":"main"}`).ID != before.ID {
		t.Error("removing the names did not bring back the first record")
	}
}

func TestNamesAndTypesSurviveARestartAndReachTheCommandLine(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	weigh := b.address("weigh")
	sum := captured(t, `return (\w+);`, c.code(weigh))[0]
	c.reply("define_native_data_types", `{"declarations":"struct item { int id; short grams; struct item *next; };"}`)
	c.reply("annotate_native_function", `{"procedure":%q,"name":"weigh","comment":"Adds up.","variables":[{"variable":%q,"name":"sum"}]}`, weigh, sum)
	c.reply("annotate_native_function", `{"procedure":"weigh","prototype":"int f(struct item *it, int limit)","variables":[{"variable":"sum","type":"unsigned"}]}`)
	c.reply("define_native_data_types", `{"declarations":"struct item { int id; short weight; struct item *next; };"}`)
	rea(t, "set-address-name", b.stripped, b.address("first"), "first")
	rea(t, "set-address-type", b.stripped, "first", "struct item")
	wantIn(t, c.code("main"), "weigh(&first, ")

	code := open(t, b.stripped).code("weigh")
	wantIn(t, code, "Adds up.", "weigh(struct item *it, int limit)", "it->weight", "it = it->next", "sum +=")
	captured(t, `uint32_t [^;]*\b(sum)\b`, code)
	rebuilt := fixture.GCC.Compile(t, rea(t, "export-c", b.stripped, "main"), "-w")
	if got, want := fixture.Run(t, rebuilt), fixture.Run(t, b.full); got != want {
		t.Errorf("the annotated code prints %q, the original %q", got, want)
	}
}

func TestANameStaysWithItsVariableWhenACalleeIsRetyped(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	weight := captured(t, `(\w+) = sub_`+b.address("weigh")[2:], c.code("main"))[0]
	c.reply("annotate_native_function", `{"procedure":"main","variables":[{"variable":%q,"name":"weight"}]}`, weight)
	c.reply("set_address_type", `{"address":%q,"type":"char *f(long)"}`, b.address("pick"))
	wantIn(t, c.code("main"), "weight = sub_"+b.address("weigh")[2:])
}

func TestAnEditThatWouldNotShowChangesNothing(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	c.reply("define_native_data_types", `{"declarations":"struct big { long a[4]; };"}`)
	seen := captured(t, `%d\\n", (\w+), (\w+), (\w+)\)`, c.code(b.address("weigh")))
	c.reply("annotate_native_function", `{"procedure":%q,"name":"weigh","variables":[{"variable":%q,"name":"count"}]}`, b.address("weigh"), seen[1])
	before := c.record("list_annotations", `{}`).ID
	variable := func(edit string) string {
		return fmt.Sprintf(`{"procedure":"weigh","name":"other","variables":[{"variable":%q,%s}]}`, seen[0], edit)
	}
	for _, x := range []struct{ tool, arguments, cause string }{
		{"set_address_name", `{"address":"weigh","name":"main"}`, "already names"},
		{"set_address_name", `{"address":"weigh","name":"a\u001b[2J"}`, "printable"},
		{"set_addresses_names", `{"names":{"weigh":"fine","0xffffff0":"far"}}`, "outside every segment"},
		{"set_comment", `{"address":"` + result[[]string](c, "xrefs", `{"address":"weigh"}`)[0] + `+1","comment":"x"}`, "inside an instruction"},
		{"set_address_type", `{"address":"weigh","type":"int"}`, "not a prototype"},
		{"set_address_type", `{"address":"weigh","type":"int f(struct undeclared b)"}`, "cannot pass"},
		{"define_native_data_types", `{"declarations":"struct s { nonesuch x; };"}`, "nonesuch"},
		{"annotate_native_function", variable(`"name":"count"`), "count"},
		{"annotate_native_function", variable(`"name":"while"`), "identifier"},
		{"annotate_native_function", variable(`"type":"double *"`), "does not fit"},
	} {
		if e := c.failure(x.tool, "%s", x.arguments); e.Code != fault.InvalidRequest || !strings.Contains(e.Message, x.cause) {
			t.Errorf("%s %s: %+v", x.tool, x.arguments, e)
		}
	}
	if c.record("list_annotations", `{}`).ID != before {
		t.Error("a refused edit left something behind")
	}
}

func TestEditsFromSeveralProcessesAreAllKept(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	var editors sync.WaitGroup
	for i := range 8 {
		editors.Go(func() { execute(t, "", "set-bookmark", b.stripped, fmt.Sprintf("main+%d", i)) })
	}
	editors.Wait()
	if marks := result[[]row](c, "list_bookmarks", `{}`); len(marks) != 8 {
		t.Errorf("%d of 8 bookmarks were kept", len(marks))
	}
}

func TestDamagedAnnotationsAreReportedAndNotOverwritten(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	c.reply("set_bookmark", `{"address":"main"}`)
	files, _ := filepath.Glob(filepath.Join(fixture.Getenv(t, "REA_STATE_DIR"), "annotations", "*.json"))
	for content, cause := range map[string]string{`{"rea_annotations":1,"addr`: "EOF", `{"rea_annotations":2,"new":1}`: "format is 2"} {
		if err := os.WriteFile(files[0], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		wantIn(t, execute(t, "", "set-bookmark", b.stripped, "main").stderr, files[0], cause)
		if string(fixture.Read(t, files[0])) != content {
			t.Error("the file was overwritten")
		}
	}
}

func TestASnapshotCarriesWorkToAnotherMachineButNotToAnotherFile(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	snapshot := filepath.Join(t.TempDir(), "work.json")
	edit := c.record("set_address_name", `{"address":%q,"name":"weigh_all"}`, b.address("weigh")).ID
	c.reply("close_binary", `{"snapshot_path":%q}`, snapshot)
	fixture.Setenv(t, "REA_STATE_DIR", t.TempDir())
	elsewhere := connect(t, nil)
	if e := elsewhere.failure("open_binary", `{"path":%q,"snapshot_path":%q}`, b.full, snapshot); e.Code != fault.EvidenceMismatch || elsewhere.retained() != nil {
		t.Errorf("%+v", e)
	}
	elsewhere.reply("open_binary", `{"path":%q,"snapshot_path":%q}`, b.stripped, snapshot)
	wantIn(t, strings.Join(elsewhere.retained(), " ")+elsewhere.code("main"), edit, "weigh_all(")
	again := connect(t, nil)
	again.reply("open_binary", `{"path":%q,"snapshot_path":%q}`, b.stripped, snapshot)
	wantIn(t, result[string](again, "current_document", `{}`), filepath.Base(b.stripped))
}

func TestCallsOnTwoTargetsInterleave(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	other := compile(t, fixture.GCC, shop)
	second := wrapped[map[string]any](c, "open_binary", `{"path":%q,"keep_open":true}`, other.full)["document"]
	for i := range 3 {
		c.reply("set_address_name", `{"address":%q,"name":"weigh_%d","document":%q}`, b.address("weigh"), i, b.stripped)
		c.reply("set_address_name", `{"address":%q,"name":"pay_%d"}`, other.address("checkout"), i)
		wantIn(t, result[string](c, "procedure_pseudo_code", `{"procedure":"main","document":%q}`, b.stripped), fmt.Sprintf("weigh_%d(", i))
		wantIn(t, result[string](c, "procedure_pseudo_code", `{"procedure":"main","document":%q}`, second), fmt.Sprintf("pay_%d(", i))
	}
}

func TestAnEnumNamesItsConstantsInCallersAndCallees(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, `int puts(const char *);
		__attribute__((noipa)) int paint(int c) { if (c == 7) return puts("blue"); return c + 2; }
		int main(void) { return paint(7) + paint(-2) - 5; }`)
	rea(t, "define-native-data-types", b.full, "typedef enum { NONE = -2, BLUE = 7 } colour;")
	wantIn(t, rea(t, "annotate", b.full, "paint", "--prototype", "int f(colour c)"), "paint(colour c)", "7 /* BLUE */")
	wantIn(t, rea(t, "decompile", b.full, "main"), "paint(7 /* BLUE */)", "paint(-2 /* NONE */)")
	wantIn(t, fixture.Run(t, fixture.GCC.Compile(t, rea(t, "export-c", b.full, "main"), "-w")), "blue")
}

func TestAnnotationsFollowAProgramIntoAnArchive(t *testing.T) {
	parallel(t)
	b, c := unannotated(t)
	c.reply("set_address_name", `{"address":%q,"name":"weigh_all"}`, b.address("weigh"))
	archive := filepath.Join(t.TempDir(), "app.tar")
	fixture.Run(t, "tar", "-cf", archive, "-C", filepath.Dir(b.stripped), filepath.Base(b.stripped))
	wantIn(t, rea(t, "find", archive, "weigh_all"), "weigh_all(")
}

func TestAStoredVariableThatNoLongerShowsIsReported(t *testing.T) {
	parallel(t)
	state := t.TempDir()
	fixture.Setenv(t, "REA_STATE_DIR", state)
	// lea eax, [rdi+rdi*2]; ret
	raw := []string{fixture.Write(t, "triple.bin", "\x8d\x04\x7f\xc3"), "0", "--target-format=raw-binary", "--architecture=x86_64", "--entry-point=0"}
	rea(t, append([]string{"annotate", "--variables", `{"variable":"a1","name":"count","type":"unsigned"}`}, raw...)...)
	notes := func() string { return execute(t, "", append([]string{"decompile"}, raw...)...).stderr }
	wantNotIn(t, notes(), "not shown")
	fixture.Shell(t, state, `sed -i 's/"unsigned"/"long"/' annotations/*.json`)
	wantIn(t, notes(), `The type "long" is kept but not shown`)
	rea(t, append([]string{"annotate", "--prototype", "int f(void)"}, raw...)...)
	wantIn(t, notes(), `"long count" is kept but not shown`)
}
