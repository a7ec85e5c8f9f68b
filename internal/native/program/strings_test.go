package program

import (
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
)

const texts = `
void use(const void *);
__attribute__((noinline, weak)) void use(const void *p) {}
const char packed[][4] = {"eax", "ebx", "ecx", "edx"};
const int numbers[] = {65, 66, 67, 68, 69, 70, 71, 91, 92, 93, 94, 95, 96, 0};
const unsigned short unused[] = u"nothing refers to this";
int main(void) {
	use(u"sixteen bits"); use(U"thirty-two bits"); use(L"wide enough"); use(u"Привет"); use(u"日本語のテキスト"); use(u"ok 😀");
	use("😀😀 party"); use("naïve café"); use("%d"); use("x"); use(packed); use(numbers);
	use("\x83\x65\x83\x58\x83\x67\x82\xc5\x82\xb7");
	return 0;
}`

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		tools fixture.Toolchain
		wide  Encoding
	}{{fixture.GCC, UTF32}, {fixture.Clang, UTF32}, {fixture.ARM64, UTF32}, {fixture.MinGW, UTF16}, {fixture.MachOARM64, UTF32}} {
		t.Run(c.tools.Name, func(t *testing.T) {
			path := c.tools.Compile(t, texts, "-O1")
			p := analyze(t, c.tools.Strip(t, path))
			for value, want := range map[string]Encoding{
				"sixteen bits": UTF16, "thirty-two bits": UTF32, "wide enough": c.wide, "Привет": UTF16, "日本語のテキスト": UTF16, "ok 😀": UTF16,
				"nothing refers to this": UTF16, "😀😀 party": UTF8, "naïve café": UTF8, "%d": UTF8, "x": UTF8, "eax": UTF8,
			} {
				s := findString(t, p.Strings(), value)
				if again, _ := p.StringAt(s.Address); s.Encoding != want || !s.Terminated || again != s {
					t.Errorf("listed as %+v, read as %+v", s, again)
				}
			}
			if s, _ := p.StringAt(c.tools.Symbols(t, path)["numbers"]); s.Encoding == UTF32 {
				t.Errorf("an array of numbers is read as %q", s.Value)
			}
			all, err := p.StringsIn("sjis")
			if err != nil || findString(t, all, "テストです").Encoding != "shift_jis" || findString(t, all, "naïve café").Encoding != UTF8 {
				t.Errorf("Shift-JIS: %v", err)
			}
			if _, err := p.StringsIn("klingon"); err == nil {
				t.Error("an unknown encoding was accepted")
			}
		})
	}
}

func TestRustLiteralsAreCutAtTheirLength(t *testing.T) {
	const source = `
#[inline(never)] fn say(s: &str) { println!("{}", std::hint::black_box(s)); }
static WORDS: [&str; 2] = ["in a table", "beside it"];
fn main() { say("literal one"); say("literal two"); say(WORDS[std::env::args().count()]); }`
	tools := fixture.Toolchain{Compiler: "rustc"}
	p := analyze(t, tools.CompileFile(t, fixture.Write(t, "main.rs", source), "-O", "-Cstrip=symbols"))
	for _, text := range []string{"literal one", "literal two", "in a table", "beside it"} {
		if len(usersOf(t, p, text)) != 1 {
			t.Errorf("%q does not have one user", text)
		}
	}
	if slices.ContainsFunc(slices.Collect(p.Strings()), func(s String) bool { return strings.Contains(s.Value, "oneliteral") }) {
		t.Error("two literals run together")
	}
}
