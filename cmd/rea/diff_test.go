package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/tool"
)

// till is a program whose later release has a function inserted before one whose constant changed.
const till = `
int printf(const char *, ...); int atoi(const char *);
#define KEEP __attribute__((noinline))
volatile int sold, refunded, audits;
KEEP int sell(int n) { sold += n; return n * 250; }
KEEP int refund(int n) { refunded += n; return -n * 250; }
#if RELEASE > 1
KEEP int audit(int total) { audits++; return printf("audited a total of %d\n", total); }
#endif
KEEP int discount(int total) { return total > (RELEASE > 1 ? 9000 : 5000) ? total / 10 : 0; }
KEEP double tax(int total) { return total * 0.19; }
KEEP void receipt(int total) { printf("total %d, with a tax of %f\n", total, tax(total)); }
int main(int argc, char **argv) {
	int n = atoi(argv[1]), total = n < 0 ? refund(-n) : sell(n);
#if RELEASE > 1
	audit(total);
#endif
	receipt(total - discount(total));
	return 0;
}`

type versionChange struct {
	Status   string     `json:"status"`
	Path     string     `json:"path"`
	Function string     `json:"function"`
	New      string     `json:"new_address"`
	Diff     string     `json:"diff"`
	Expand   *tool.Next `json:"expand"`
}

type versionDiff struct {
	Status  string          `json:"status"`
	Total   int             `json:"total_changes"`
	Changes []versionChange `json:"changes"`
	Next    *tool.Next      `json:"next"`
}

func diffOf(c client, older, newer string) versionDiff {
	c.t.Helper()
	return result[versionDiff](c, "diff_versions", `{"old":%q,"new":%q}`, older, newer)
}

func (d versionDiff) wantOnly(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, c := range d.Changes {
		got = append(got, strings.Join(strings.Fields(c.Status+" "+c.Path+" "+c.New), " "))
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the changes are %q, not %q: %+v", got, want, d)
	}
}

func TestDiffReportsExactlyWhatChangedInStrippedBuilds(t *testing.T) {
	parallel(t)
	c := connect(t, nil)
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.Clang, fixture.ARM64, fixture.I686, fixture.MinGW, fixture.MachOARM64} {
		t.Run(with.Name, func(t *testing.T) {
			older, newer := compile(t, with, till, "-O2", "-DRELEASE=1"), compile(t, with, till, "-O2", "-DRELEASE=2")
			d := diffOf(c, older.stripped, newer.stripped)
			d.wantOnly(t, "added "+newer.address("audit"), "changed "+newer.address("discount"), "changed "+newer.address("main"))
			if with.Name == "gcc" {
				wantIn(t, rea(t, "diff", older.stripped, newer.stripped), `new string "audited a total of %d\n"`, "-  ", "5000", "+  ", "9000")
			}
		})
	}
}

// A patched instruction, a constant kept in data and a call turned elsewhere are changes; a shifted layout is none.
func TestDiffSeesSmallChangesAndOverlooksLayout(t *testing.T) {
	parallel(t)
	c, original := connect(t, nil), compile(t, fixture.GCC, till, "-DRELEASE=1")
	data, patched := fixture.Read(t, original.stripped), filepath.Join(t.TempDir(), "patched")
	sell := original.symbols["sell"]
	data[sell+uint64(bytes.Index(data[sell:], []byte{0x01, 0xf8}))] = 0x29 // add becomes sub
	if err := os.WriteFile(patched, data, 0o600); err != nil {
		t.Fatal(err)
	}
	diffOf(c, original.stripped, patched).wantOnly(t, "changed "+original.address("sell"))
	for _, edit := range [][3]string{{"0.19", "0.16", "tax"}, {"with a tax", "with a fee", "receipt"}, {"refund(-n) : sell(n)", "sell(-n) : refund(n)", "main"}} {
		b := compile(t, fixture.GCC, strings.Replace(till, edit[0], edit[1], 1), "-DRELEASE=1")
		diffOf(c, original.stripped, b.stripped).wantOnly(t, "changed "+b.address(edit[2]))
	}
	shifted := compile(t, fixture.GCC, till, "-DRELEASE=1", "-falign-functions=256", "-Wl,-z,max-page-size=0x10000")
	if shifted.symbols["tax"] == original.symbols["tax"] {
		t.Fatal("the layout did not shift")
	}
	wantIn(t, rea(t, "diff", original.stripped, shifted.stripped), "0 changed, 0 added, 0 removed", "no function changed")
	wantIn(t, rea(t, "diff", patched, patched), "Nothing changed")
}

func TestDiffDescendsIntoPackages(t *testing.T) {
	parallel(t)
	older, newer, directory := compile(t, fixture.GCC, till, "-DRELEASE=1"), compile(t, fixture.GCC, till, "-DRELEASE=2"), t.TempDir()
	fixture.Shell(t, directory, fmt.Sprintf(`mkdir -p till-1.0/doc till-1.1/share
		cp %q till-1.0/till; cp %q till-1.1/till
		echo licence | tee till-1.0/doc/COPYING till-1.1/share/COPYING; echo same | tee till-1.0/same till-1.1/same
		printf 'a\nlimit=1\n' >till-1.0/conf; printf 'a\nlimit=2\n' >till-1.1/conf; echo gone >till-1.0/gone
		tar czf old.tgz till-1.0; tar czf new.tgz till-1.1`, older.stripped, newer.stripped), "tar")
	c := connect(t, nil)
	const program = "till-1.1/till "
	diffOf(c, filepath.Join(directory, "old.tgz"), filepath.Join(directory, "new.tgz")).wantOnly(t,
		"added "+program+newer.address("audit"), "changed "+program+newer.address("discount"), "changed "+program+newer.address("main"),
		"changed till-1.1/conf", "moved till-1.1/share/COPYING", "removed till-1.0/gone")
	wantIn(t, rea(t, "diff", filepath.Join(directory, "till-1.0"), filepath.Join(directory, "till-1.1")), "-limit=1\n+limit=2")
	wantIn(t, c.failure("diff_versions", `{"old":%q,"new":%q}`, directory, older.full).Message, "a single file")
}

func TestDiffNamesTheChangedFunctionsOfMarked(t *testing.T) {
	parallel(t)
	older, newer := fixture.Module(t, "marked/marked.min.js"), fixture.Module(t, "marked-13/marked.min.js")
	c := connect(t, nil)
	if size := len(c.reply("diff_versions", `{"old":%q,"new":%q}`, older, newer)); size > 8000*tool.BytesPerToken {
		t.Errorf("the reply has %d bytes", size)
	}
	status, seen := map[string]string{}, 0
	d := diffOf(c, older, newer)
	for page := d; ; page = follow[versionDiff](c, page.Next) {
		for _, change := range page.Changes {
			status[change.Function[strings.LastIndexByte(change.Function, '.')+1:]] += change.Status
			seen++
		}
		if page.Next == nil {
			break
		}
	}
	// Release 13 rewrote how quotations are split, and left fences and definitions alone.
	if seen != d.Total || !strings.Contains(status["blockquote"], "changed") || status["fences"]+status["def"] != "" {
		t.Errorf("%d of %d changes: %v", seen, d.Total, status)
	}
}

func TestAnnotationsAndSymbolsAreCarriedToAnotherBuild(t *testing.T) {
	parallel(t)
	older, newer := compile(t, fixture.GCC, till, "-DRELEASE=1"), compile(t, fixture.GCC, till, "-DRELEASE=2")
	c := open(t, older.stripped)
	c.reply("transfer_annotations", `{"from":%q}`, older.full)
	wantIn(t, result[string](c, "procedure_pseudo_code", `{"procedure":"sell"}`), "sold")
	callSite := result[[]string](c, "xrefs", `{"address":"tax"}`)[0]
	c.reply("define_native_data_types", `{"declarations":"typedef int cents;"}`)
	c.reply("annotate_native_function", `{"procedure":"receipt","name":"print_receipt","prototype":"void f(cents due)"}`)
	c.reply("set_inline_comment", `{"address":%q,"comment":"adds VAT"}`, callSite)
	c.reply("set_inline_comment", `{"address":%q,"comment":"in changed code"}`, result[[]string](c, "xrefs", `{"address":"sell"}`)[0])
	c.reply("open_binary", `{"path":%q}`, newer.stripped)
	wantIn(t, string(c.reply("transfer_annotations", `{"from":%q,"dry_run":true,"detail":"complete"}`, older.stripped)), "is in code that changed")
	wantIn(t, c.failure("procedure_pseudo_code", `{"procedure":"print_receipt"}`).Message, "neither a name")
	c.reply("transfer_annotations", `{"from":%q}`, older.stripped)
	wantIn(t, result[string](c, "procedure_pseudo_code", `{"procedure":"print_receipt"}`), "cents due", "tax(due)", "adds VAT")
	if got := result[string](c, "procedure_address", `{"procedure":"discount"}`); got != newer.address("discount") {
		t.Errorf("discount is at %s", got)
	}
}

func TestDiffOverlooksNoDifferenceBetweenFiles(t *testing.T) {
	parallel(t)
	directory := t.TempDir()
	fixture.Shell(t, directory, `mkdir a b; echo part | tee a/part1.txt b/part2.txt
		echo run | tee a/run b/run; chmod +x b/run; printf end >a/last; echo end >b/last`, "chmod")
	wantIn(t, rea(t, "diff", filepath.Join(directory, "a"), filepath.Join(directory, "b")), "moved part2.txt", "only one is executable", "only one ends with a newline")
}

const tariff = `
int printf(const char *, ...), strcmp(const char *, const char *), strcoll(const char *, const char *);
#define KEEP __attribute__((noinline))
int limit = 100;
static const int prices[] = {10, 20, 30, 40};
static const char *const names[] = {"zero", "one", "two", "three"};
KEEP int over(int n) { return n > limit; }
KEEP int price(int n) { return prices[n & 3]; }
KEEP const char *name(int n) { return names[n & 3]; }
KEEP void *order(void) { return strcmp; }
int main(int n, char **argv) { return printf(BANNER "%d %d %s %p", over(n), price(n), name(n), order()); }`

// The banner changes a function and moves the data, neither of which may hide a change in the data.
func TestDiffSeesAChangedConstantInData(t *testing.T) {
	parallel(t)
	c := connect(t, nil)
	edited := strings.NewReplacer("= 100", "= 200", "20, 30", "20, 31", `"two"`, `"deux"`).Replace(tariff)
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.I686} {
		older := compile(t, with, tariff, `-DBANNER=""`)
		moved, newer := compile(t, with, tariff, `-DBANNER="the tariff of the shop, today: "`), compile(t, with, edited, `-DBANNER="the tariff of the shop, today: "`)
		diffOf(c, older.stripped, moved.stripped).wantOnly(t, "changed "+moved.address("main"))
		d := diffOf(c, older.stripped, newer.stripped)
		d.wantOnly(t, "changed "+newer.address("main"), "changed "+newer.address("limit"), "changed "+newer.address("prices"), "changed "+newer.address("names"))
		wantIn(t, fmt.Sprint(d.Changes), "+0x0: c8", "1f 00 00 00", `"deux"`)
	}
}

func TestDiffSeesTheAddressOfAnotherImport(t *testing.T) {
	parallel(t)
	older, newer := compile(t, fixture.GCC, tariff, `-DBANNER=""`), compile(t, fixture.GCC, strings.Replace(tariff, "return strcmp", "return strcoll", 1), `-DBANNER=""`)
	diffOf(connect(t, nil), older.stripped, newer.stripped).wantOnly(t, "changed "+newer.address("order"))
}

func TestDiffShowsTheVariableThatAFunctionTurnedTo(t *testing.T) {
	parallel(t)
	source := strings.Replace(till, "audits++", "audits++, sold++, refunded++", 1)
	original, turned := compile(t, fixture.GCC, source, "-DRELEASE=2"), compile(t, fixture.GCC, strings.Replace(source, "refunded += n", "audits += n", 1), "-DRELEASE=2")
	wantIn(t, rea(t, "diff", original.stripped, turned.stripped), "lead to another variable", "+  g_"+strings.TrimPrefix(turned.address("audits"), "0x"))
}

func TestDiffOverlooksTheLinkersTables(t *testing.T) {
	parallel(t)
	const source = `extern char _DYNAMIC[]; __attribute__((noinline)) char *table(void) { return _DYNAMIC; }
		int main(void) { __asm__(".fill " SIZE ", 1, 0xf8"); return *table(); }`
	older, newer := compile(t, fixture.GCC, source, `-DSIZE="1"`), compile(t, fixture.GCC, source, `-DSIZE="99"`)
	diffOf(connect(t, nil), older.stripped, newer.stripped).wantOnly(t, "changed "+newer.address("main"))
}

func TestDiffOverlooksAVariableThatMovedAlone(t *testing.T) {
	parallel(t)
	const source = `__asm__(".bss; .balign 16; first: .zero " BEFORE "; flag: .zero 4; .balign 16; last: .zero 4; .text");
		extern int first, flag, last;
		__attribute__((noinline)) void set(int n) { flag = n; }
		int main(int n, char **argv) { set(n); return first + last; }`
	older, newer := compile(t, fixture.GCC, source, `-DBEFORE="4"`), compile(t, fixture.GCC, source, `-DBEFORE="8"`)
	wantIn(t, rea(t, "diff", older.stripped, newer.stripped), "0 changed, 0 added, 0 removed")
}

func TestDiffAlignsTheRowsOfATable(t *testing.T) {
	parallel(t)
	older, newer := compile(t, fixture.GCC, tariff, `-DBANNER=""`), compile(t, fixture.GCC, strings.Replace(tariff, `"one", "two", "three"`, `"half", "one", "two"`, 1), `-DBANNER=""`)
	wantIn(t, rea(t, "diff", older.stripped, newer.stripped), "+0x8: \"half\"\n 0x10: \"one\"")
}

func TestDiffSeesAVariableThatALibraryExports(t *testing.T) {
	parallel(t)
	library := func(source string) string {
		return fixture.GCC.Compile(t, source, "-O2", "-shared", "-fPIC", `-DBANNER=""`)
	}
	wantIn(t, rea(t, "diff", library(tariff), library(strings.Replace(tariff, "= 100", "= 200", 1))), "changed limit", "+0x0: c8")
}

func TestDiffOverlooksWhereTheDataEnds(t *testing.T) {
	parallel(t)
	const source = `int fputs(const char *, void *); extern void *stdout, *stderr; int a, b; extern char _end[]; MORE
		int main(int n, char **argv) { a += n; b += n; return fputs(_end, n ? stdout : stderr); }`
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.Clang} {
		older, newer := compile(t, with, source, "-DMORE="), compile(t, with, source, "-DMORE=int more[77]={1};")
		wantIn(t, rea(t, "diff", older.stripped, newer.stripped), "0 changed, 0 added, 0 removed")
	}
}

func TestDiffOverlooksATableOfFunctionsWithTheSameCode(t *testing.T) {
	parallel(t)
	const source = `int one(int n) { return n * 77; } int two(int n) { return n * 77; }
		static int (*const table[])(int) = {ORDER};
		int main(int n, char **argv) { return table[n & 1](n); }`
	older, newer := compile(t, fixture.GCC, source, "-O1", "-DORDER=one,two"), compile(t, fixture.GCC, source, "-O1", "-DORDER=two,one")
	wantIn(t, rea(t, "diff", older.stripped, newer.stripped), "no function changed")
}

func TestDiffOverlooksWhereATransactionAborts(t *testing.T) {
	parallel(t)
	const source = `int main(void) { __asm__("xbegin 1f; xend; 1:"); return 0; }`
	older, newer := compile(t, fixture.GCC, source), compile(t, fixture.GCC, source, "-falign-functions=256")
	wantIn(t, rea(t, "diff", older.stripped, newer.stripped), "0 changed, 0 added, 0 removed")
}

func TestDiffComparesNoDataThroughAccessorsThatLookAlike(t *testing.T) {
	parallel(t)
	const source = `#define TABLE(n) int table##n[4] = {n, n, n, n}; int *get##n(void) { return table##n; }
		FIRST TABLE(2) TABLE(3) int main(void) { return 0; }`
	older, newer := compile(t, fixture.GCC, source, "-O1", "-DFIRST="), compile(t, fixture.GCC, source, "-O1", "-DFIRST=TABLE(1)")
	if got := rea(t, "diff", older.stripped, newer.stripped); strings.Contains(got, "changed data") {
		t.Error(got)
	}
}
