package main

import (
	"fmt"
	"strings"
	"testing"

	"rea/internal/fixture"
)

func retained(id string) string {
	return fmt.Sprintf(`{"kind":"retained-evidence","evidence_id":%q}`, id)
}

func claims(rows ...[3]string) string {
	var listed []string
	for i, row := range rows {
		listed = append(listed, fmt.Sprintf(`{"claim_id":"c%d","kind":%q,"comparison_evidence_id":%q,"dimension":%q}`, i, row[0], row[1], row[2]))
	}
	return `{"specification":{"name":"till","claims":[` + strings.Join(listed, ",") + `]}}`
}

func TestComparisonsOfRecords(t *testing.T) {
	parallel(t)
	advertiseSchemas(t)
	older, newer := compile(t, fixture.GCC, till, "-DRELEASE=1"), compile(t, fixture.GCC, till, "-DRELEASE=2")
	c := connect(t, nil)
	dossier := func(name string) string {
		return retained(c.record("analyze_function", `{"procedure":%q}`, name).Links[0])
	}
	c.reply("open_binary", `{"path":%q}`, newer.full)
	newList, newDiscount, newSell := retained(c.record("list_procedures", `{}`).ID), dossier("discount"), dossier("sell")
	c.reply("open_binary", `{"path":%q}`, older.full)
	oldList, oldDiscount, oldSell := retained(c.record("list_procedures", `{}`).ID), dossier("discount"), dossier("sell")
	main, receipt := dossier("main"), dossier("receipt")
	discounts := c.record("compare_functions", `{"left":%s,"right":%s}`, oldDiscount, newDiscount).ID
	sells := c.record("compare_functions", `{"left":%s,"right":%s}`, oldSell, newSell).ID
	itself := c.record("compare_functions", `{"left":%s,"right":%[1]s}`, oldSell).ID
	differs := c.record("compare_function_behavior", `{"procedure":"discount","rebuild":%q}`, newer.full).ID
	agrees := c.record("compare_function_behavior", `{"procedure":"sell","rebuild":%q}`, newer.full).ID
	path := func(goal string, functions ...string) string {
		return fmt.Sprintf(`{"functions":[%s],"start":{"address":"main"},"goal":{"address":%q}}`, strings.Join(functions, ","), goal)
	}
	hypothesis := func(expected string) string {
		return fmt.Sprintf(`{"static_comparisons":[%s],"runtime_comparisons":[%s],"mappings":[{"static":{"comparison_evidence_id":%q,"dimension":"pseudocode"},
			"runtime":{"comparison_evidence_id":%q},"hypothesis":{"statement":"the limit rose","expected_pattern":%q}}]}`, retained(discounts), retained(differs), discounts, differs, expected)
	}
	c.answer([]toolCase{
		{"diff_versions", fmt.Sprintf(`{"old":%q,"new":%q}`, older.full, newer.full), `"function":"audit"`},
		{"transfer_annotations", fmt.Sprintf(`{"from":%q,"detail":"complete"}`, newer.full), `"carried":[]`},
		{"compare_functions", fmt.Sprintf(`{"left":%s,"right":%s}`, oldDiscount, newDiscount), `"method":"symbol"`},
		{"match_native_functions", fmt.Sprintf(`{"left":%s,"right":%s}`, oldList, newList), `"only_right":1`},
		{"match_native_functions", fmt.Sprintf(`{"left":%s,"right":%s,"left_observations":[%s],"right_observations":[%s],"detail":"complete"}`, oldList, newList, oldSell, newSell), `"compare_functions_input":{"left"`},
		{"build_call_path", path(older.address("tax"), main, receipt), `"shortest_hops":2`},
		{"build_call_path", path(older.address("tax"), main), `"status":"unknown"`},
		{"compare_function_behavior", fmt.Sprintf(`{"procedure":"discount","rebuild":%q,"inputs":[["7"],["6000"]]}`, newer.full), `"input":2,"original":"600 (0x258)"`},
		{"find_changed_behavior", fmt.Sprintf(`{"comparisons":[%s]}`, retained(discounts)), `"behavior_status":"unknown"`},
		{"find_changed_behavior", fmt.Sprintf(`{"comparisons":[%s,%s]}`, retained(discounts), retained(differs)), `"behavior_status":"observed_changed"`},
		{"correlate_static_and_runtime", hypothesis("cochanged"), `"status":"supported"`},
		{"correlate_static_and_runtime", hypothesis("static_only"), `"status":"contradicted"`},
		{"verify_reconstruction", claims([3]string{"behavioral", agrees, "overall"}, [3]string{"structural-function", sells, "cfg"}), `"status":"pass","summary"`},
		{"verify_reconstruction", claims([3]string{"behavioral", agrees, "overall"}, [3]string{"behavioral", differs, "overall"}), `"status":"fail","summary"`},
	})
	c.reply("record_unknown", `{"question":"Is the text the same?","domain":"function-comparison","severity":"low","supporting_evidence_ids":[%q],
		"comparison_conclusion_scope":{"comparison_evidence_id":%[1]q,"dimensions":["cfg"]}}`, sells)
	for why, claim := range map[string][3]string{
		"is retained":      {"behavioral", "ev_" + strings.Repeat("0", 64), "overall"},
		"needs a record":   {"behavioral", sells, "overall"},
		"with itself":      {"structural-function", itself, "cfg"},
		"open question":    {"structural-function", sells, "cfg"},
		"has no dimension": {"structural-function", sells, "colour"},
		"through pointers": {"structural-function", sells, "calls"},
	} {
		wantIn(t, string(c.record("verify_reconstruction", "%s", claims(claim)).Result), why, `"pass":0,"unknown":1`)
	}
	wantIn(t, string(c.record("verify_reconstruction", "%s", claims([3]string{"structural-function", sells, "identity"})).Result), `"pass":1`)
}

const routines = `
#include <string.h>
#include <stdio.h>
unsigned checksum(const char *p, size_t n) { unsigned h = 5381; while (n--) h = h * 33 ^ (BYTE *p++); return h; }
int verdict(const char *key) { return strncmp(key, "GOLD-", 5) == 0 && strlen(key) > LONG; }
const char *colour(int n) { return n == 70001 ? RARE : n & 1 ? "odd" : "even"; }
void shout(char *out, const char *in) { do *out++ = *in >= 'a' && *in <= LAST ? *in - 32 : *in; while (*in++); }
double half(double x) { return x < 0 ? FLOOR : x / 2; }
int ask(int n) { return n > 3 ? ASK : n; }
`

func TestBehaviorOfARebuildIsComparedInTheEmulator(t *testing.T) {
	parallel(t)
	library := func(with fixture.Toolchain, level, definitions string) string {
		return with.Compile(t, routines, append(strings.Fields(definitions), level, "-shared", "-fPIC")...)
	}
	const right = `-DBYTE=0xff& -DLONG=8 -DRARE="rare" -DLAST=122 -DFLOOR=0 -DASK=3`
	c := open(t, fixture.GCC.Strip(t, library(fixture.GCC, "-O2", right)))
	same := library(fixture.ARM64, "-O0", right)
	wrong := library(fixture.Clang, "-O1", `-DBYTE= -DLONG=9 -DRARE="odd" -DLAST=121 -DFLOOR=x -DASK=remove("x")`)
	for name, parameters := range map[string]string{"checksum": `["bytes","len"]`, "verdict": "", "colour": "", "shout": `["buf:128","str"]`, "half": ""} {
		if parameters != "" {
			parameters = `,"parameters":` + parameters
		}
		wantIn(t, string(c.record("compare_function_behavior", `{"procedure":%q,"rebuild":%q%s}`, name, same, parameters).Result), `"status":"unchanged"`)
		wantIn(t, string(c.record("compare_function_behavior", `{"procedure":%q,"rebuild":%q%s}`, name, wrong, parameters).Result), `"status":"changed"`)
	}
	wantIn(t, string(c.record("compare_function_behavior", `{"procedure":"ask","rebuild":%q}`, wrong).Result), `"status":"unknown"`, "unmodelled_call")
	wantIn(t, c.failure("compare_function_behavior", `{"procedure":"ask","rebuild":%q,"parameters":["word"]}`, same).Message, "not a kind")
}

// lookalikes agree with their rebuilds in all that is easy to see.
const lookalikes = `
int remove(const char *); void *malloc(unsigned long);
int low, high;
#define OR(original, rebuild) (WRONG ? rebuild : original)
int rare(int n) { return n % 5 == 4 ? OR(remove("x"), 42) : n; }
int share(int n) { return 100 / n; }
int *record(int n) { int *p = malloc(24); p[0] = 1; p[1] = OR(n, n + 1); ((char **)p)[1] = "label"; ((int **)p)[2] = p; return p; }
void range(int a, int b) { low = OR(a, b); high = OR(b, a); }
#if WRONG
unsigned wide(int n) { return n * 100000u; }
#else
long wide(int n) { return n * 100000l; }
#endif
`

// judgeLookalikes returns a function that checks the verdict on one of them, with a right or a wrong rebuild.
func judgeLookalikes(t *testing.T) func(wrong bool, name, more, want string) {
	build := func(flags ...string) string {
		return fixture.GCC.Compile(t, lookalikes, append(flags, "-shared", "-fPIC")...)
	}
	c := open(t, fixture.GCC.Strip(t, build("-O2", "-DWRONG=0")))
	rebuilds := map[bool]string{false: build("-O0", "-DWRONG=0"), true: build("-O2", "-DWRONG=1")}
	return func(wrong bool, name, more, want string) {
		t.Helper()
		wantIn(t, string(c.record("compare_function_behavior", `{"procedure":%q,"rebuild":%q,"count":100%s}`, name, rebuilds[wrong], more).Result), `"status":"`+want)
	}
}

func TestBehaviorIsUnknownWhereTheOriginalCouldNotBeRun(t *testing.T) {
	parallel(t)
	judge := judgeLookalikes(t)
	judge(true, "rare", "", "unknown")
	judge(false, "share", "", "unchanged")
	judge(false, "share", `,"inputs":[["0"]]`, "unknown")
}

func TestBehaviorComparesAllOfAResult(t *testing.T) {
	parallel(t)
	judge := judgeLookalikes(t)
	judge(true, "record", "", "changed")
	judge(false, "record", "", "unchanged")
	judge(true, "wide", "", "unknown")
	judge(false, "wide", "", "unchanged")
	judge(false, "range", `,"ignore_result":true`, "unchanged")
}

func TestBehaviorComparesWhichGlobalIsWritten(t *testing.T) {
	parallel(t)
	judgeLookalikes(t)(true, "range", `,"ignore_result":true`, "changed")
	hidden := func(wrong string) string {
		return fixture.GCC.Compile(t, strings.Replace(lookalikes, "int low", "__attribute__((used)) static int low", 1), "-O2", "-shared", "-fPIC", wrong)
	}
	c := open(t, fixture.GCC.Strip(t, hidden("-DWRONG=0")))
	verdict := c.record("compare_function_behavior", `{"procedure":"range","rebuild":%q,"count":50,"ignore_result":true}`, hidden("-DWRONG=1"))
	wantIn(t, string(verdict.Result), `"status":"unknown"`, "another order")
}

func TestAResultInTwoRegistersIsComparedWhole(t *testing.T) {
	parallel(t)
	const source = `struct span { long start, end; };
		__attribute__((noinline)) struct span widen(long n) { return (struct span){n - 1, n + MARGIN}; }
		int main(int n, char **v) { struct span s = widen(n); return s.end * s.start; }`
	c := open(t, compile(t, fixture.GCC, source, "-DMARGIN=1").full)
	wantIn(t, string(c.record("compare_function_behavior", `{"procedure":"widen","rebuild":%q}`, compile(t, fixture.GCC, source, "-DMARGIN=2").full).Result), `"original":"then `)
}
