package decomp_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
)

const handled = `
extern "C" { int puts(const char *), printf(const char *, ...); void attempt(int); extern int failed; }
namespace net { struct Timeout { int seconds; }; }
struct Lock { ~Lock() { puts("unlocked"); } };
struct Undo { bool armed = true; __attribute__((always_inline)) ~Undo() { if (armed) puts("rolled back"); } };
extern "C" int twice(int n) {
  try { attempt(n); } catch (int) { puts("first refusal"); return 1; }
  try { attempt(n + 1); } catch (...) { puts("second refusal"); return 2; }
  return 0;
}
extern "C" int typed(int n) {
  try { Lock lock; attempt(n); attempt(2 * n); }
  catch (const net::Timeout &t) { printf("after %d\n", t.seconds); return 1; }
  catch (const char *text) { printf("because %s!\n", text); return 2; }
  return 0;
}
extern "C" void locked(int n) { Lock lock; attempt(n); }
extern "C" void undone(int n) { Undo undo; attempt(n); undo.armed = false; }
extern "C" int rare(int n) {
  try { if (__builtin_expect(n == 77, 0)) throw 5L; } catch (long) { return puts("thrown in a cold part"); }
  return n;
}
extern "C" void merged(int n) {
  try { attempt(n); } catch (int) { puts("one"); failed++; throw; }
  try { attempt(-n); } catch (long) { puts("two"); failed++; throw; }
}
extern "C" void promised(int n) noexcept { attempt(n); }`

func TestHandlersAreCatchBlocksWithTheirTypes(t *testing.T) {
	source := fixture.Write(t, "handled.cpp", handled)
	for _, c := range []struct {
		with  fixture.Toolchain
		flags string
	}{
		{fixture.GCC, "-O0"}, {fixture.GCC, "-O2"}, {fixture.Clang, "-O0"}, {fixture.Clang, "-O2"},
		{fixture.MachOARM64, "-O1"}, {fixture.MachO, "-O1"}, {fixture.I686, "-O2"}, {fixture.ARM64, "-O2"},
	} {
		t.Run(c.with.Name+c.flags, func(t *testing.T) {
			t.Parallel()
			b := open(t, c.with.CompileFile(t, source, c.flags, "-std=c++11", "-shared", "-fPIC"))
			const machinery = `!unwinding|__cxa_(begin|end)_catch|goto|not shown`
			b.shows("twice", `catch \(const int &\) \{\s+puts\("first refusal"\);`, `catch \(\.\.\.\) \{\s+puts\("second`, machinery)
			b.shows("typed", `(?s)try \{[^{}]*attempt.*attempt[^{}]*\} catch \(const net::Timeout &e\) \{.*"after %d`,
				`(?s)\} catch \(char const \*e\) \{.*"because %s`, machinery)
			b.shows("rare", `catch \(const long &\) \{[^}]*"thrown in a cold part"`, machinery)
			b.shows("merged", `(?s)"one"[^}]*__cxa_rethrow.*"two"[^}]*__cxa_rethrow`, machinery)
			b.shows("promised", `!try`)
			b.shows("locked", `!try`, machinery)
			b.says("locked", "guessed arguments", "`exact` shows them")
			// No ordinary path prints this, so it is more than a destructor that is also seen elsewhere.
			b.shows("undone", `"rolled back"`)

			address, _ := b.Program.Lookup("locked")
			exact, err := b.Exact(t.Context(), b.Program.FunctionAt(address), nil)
			if err != nil || !strings.Contains(exact.Code, "} catch (...) {") || !strings.Contains(exact.Code, "resume_unwinding(") {
				t.Errorf("%v: the exact form is %+v", err, exact)
			}
		})
	}
}

// Each of these pads does something on the way to its handler that a catch block cannot leave out.
const needed = `
extern "C" { int puts(const char *), attempt(int); }
struct Fare { int cents; Fare(const Fare &other) : cents(other.cents + 25) {} };
struct Scale { long &sum; int by; __attribute__((always_inline)) ~Scale() { if (by > 9) { attempt(0); sum *= 13; } else sum -= 6; } };
template <int> struct Code {};
extern "C" int copied(int n) {
  try { attempt(n); } catch (Fare fare) { return fare.cents; }
  return 0;
}
extern "C" long scaled(int n) {
  long sum = n;
  try { Scale scale{sum, n}; attempt(n); return 0; } catch (int) { return sum; }
}
extern "C" long delayed(int n) {
  long double product = 7;
  try { product *= attempt(n); product += attempt(-n); } catch (int) { puts("refused"); }
  return product;
}
extern "C" int tabled(int n) {
  int wait = 0;
  try { attempt(n); }
  catch (Code<1> &) { wait = 11; } catch (Code<2> &) { wait = 52; } catch (Code<3> &) { wait = 33; }
  catch (Code<4> &) { wait = 84; } catch (Code<5> &) { wait = 25; } catch (Code<6> &) { wait = 96; }
  return wait;
}
extern "C" int printed(int n) {
  try { puts("may call a stream's own writer"); } catch (int) { return n; }
  return 0;
}`

func TestAHandlerKeepsWhatItNeedsFromItsPad(t *testing.T) {
	source := fixture.Write(t, "needed.cpp", needed)
	b := open(t, fixture.GCC.CompileFile(t, source, "-O2", "-std=c++11", "-shared", "-fPIC"))
	b.shows("copied", `__cxa_get_exception_ptr`, `\+ 25`, `!undefined`)
	b.shows("scaled", `(?s)catch \(const int &\).*\* 13`, `(?s)catch \(const int &\).*- 6`)
	b.shows("delayed", `(?s)catch \(const int &\).*= 7`)
	b.shows("tabled", `Code<1> &\) \{\s+return 11;`, `Code<4> &\) \{\s+return 84;`, `Code<6> &\) \{\s+return 96;`)
	b.shows("printed", `try \{\s+puts`)
}
