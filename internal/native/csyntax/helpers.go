package csyntax

import (
	"fmt"
	"strings"
	"sync"

	"rea/internal/native/ir"
)

// A HelperDefinition is a name that pseudocode uses for an operation that C has no operator for.
type HelperDefinition struct {
	// C defines it, or is "" when the compiler does.
	C string
	// Effects says that it may change memory or stop the program.
	Effects bool
}

// The helpers that split and join __int128, and a long double of 16 bytes.
const (
	IntLow, IntHigh, IntJoin    = "low64", "high64", "join128"
	QuadLow, QuadHigh, QuadJoin = "long_double_low", "long_double_high", "as_long_double"
)

var helpers = sync.OnceValue(func() map[string]HelperDefinition {
	table := map[string]HelperDefinition{}
	pure := func(name, c string, args ...any) { table[name] = HelperDefinition{C: fmt.Sprintf(c, args...)} }
	effect := func(name, c string) { table[name] = HelperDefinition{C: c, Effects: true} }
	for _, bits := range []int{8, 16, 32, 64} {
		define := func(stem, result, params, body string) {
			c := "static inline " + result + " " + stem + "N(" + params + ") { " + body + " }"
			table[fmt.Sprint(stem, bits)] = HelperDefinition{C: strings.ReplaceAll(c, "N", fmt.Sprint(bits))}
		}
		define("rotl", "uintN_t", "uintN_t x, unsigned n", "return x << n % N | x >> -n % N;")
		define("rotr", "uintN_t", "uintN_t x, unsigned n", "return x >> n % N | x << -n % N;")
		define("popcount", "int", "uintN_t x", "return __builtin_popcountll(x);")
		define("clz", "int", "uintN_t x", "return x ? __builtin_clzll(x) - (64 - N) : N;")
		define("ctz", "int", "uintN_t x", "return x ? __builtin_ctzll(x) : N;")
		define("bswap", "uintN_t", "uintN_t x", "return __builtin_bswap64(x) >> (64 - N);")
		define("add_overflows", "bool", "intN_t a, intN_t b", "return __builtin_add_overflow(a, b, &a);")
		define("sub_overflows", "bool", "intN_t a, intN_t b", "return __builtin_sub_overflow(a, b, &a);")
		table[fmt.Sprint("fill", bits)] = HelperDefinition{Effects: true, C: strings.ReplaceAll(
			"static inline void fillN(void *to, uintN_t x, size_t count) { for (uintN_t *p = to; count--;) *p++ = x; }", "N", fmt.Sprint(bits))}
	}
	pure("mulhi", "static inline uint64_t mulhi(uint64_t a, uint64_t b) { return (unsigned __int128)a * b >> 64; }")
	pure("imulhi", "static inline int64_t imulhi(int64_t a, int64_t b) { return (__int128)a * b >> 64; }")
	for name, op := range map[string]string{"div": "/", "mod": "%"} {
		pure(name+"128", "static inline uint64_t %s128(uint64_t high, uint64_t low, uint64_t d) { return ((unsigned __int128)high << 64 | low) %s d; }", name, op)
		pure("i"+name+"128", "static inline int64_t i%s128(int64_t high, uint64_t low, int64_t d) { return ((__int128)high << 64 | low) %s d; }", name, op)
	}
	for name, bits := range map[string]string{"float": "uint32_t", "double": "uint64_t"} {
		pure("as_"+name, "static inline %[1]s as_%[1]s(%[2]s bits) { return (union { %[2]s bits; %[1]s x; }){bits}.x; }", name, bits)
		pure(name+"_bits", "static inline %[2]s %[1]s_bits(%[1]s x) { return (union { %[1]s x; %[2]s bits; }){x}.bits; }", name, bits)
	}
	pure(IntLow, "static inline uint64_t low64(unsigned __int128 x) { return x; }")
	pure(IntHigh, "static inline uint64_t high64(unsigned __int128 x) { return x >> 64; }")
	pure(IntJoin, "static inline unsigned __int128 join128(uint64_t high, uint64_t low) { return (unsigned __int128)high << 64 | low; }")
	for half, name := range []string{QuadLow, QuadHigh} {
		pure(name, "static inline uint64_t %s(long double x) { return (union { long double x; uint64_t bits[2]; }){x}.bits[%d]; }", name, half)
	}
	pure(QuadJoin, "static inline long double as_long_double(uint64_t high, uint64_t low) "+
		"{ return (union { uint64_t bits[2]; long double x; }){{low, high}}.x; }")
	for _, name := range []string{"isunordered", "isnan"} {
		pure(name, "#define %[1]s(...) __builtin_%[1]s(__VA_ARGS__)", name)
	}
	pure("min", "#define min(a, b) ((a) < (b) ? (a) : (b))")
	pure("max", "#define max(a, b) ((a) > (b) ? (a) : (b))")
	pure(Undefined, "enum { undefined }; // the original has some other value")
	pure(Unused, "enum { unused };")
	pure("INFINITY", "#define INFINITY __builtin_inff()")
	pure("NAN", "#define NAN __builtin_nanf(\"\")")
	pure("mismatch", "static inline size_t mismatch(void *a, void *b, size_t n) { size_t i = 0; while (i < n && ((char *)a)[i] == ((char *)b)[i]) i++; return i; }")
	pure("scan_byte", "static inline size_t scan_byte(void *p, uint8_t c, size_t n) { size_t i = 0; while (i < n && ((uint8_t *)p)[i] != c) i++; return i; }")
	pure("cpuid", "#include <cpuid.h>\nstatic inline uint32_t cpuid(uint32_t leaf, uint32_t sub, int which) "+
		"{ uint32_t r[4]; __cpuid_count(leaf, sub, r[0], r[1], r[2], r[3]); return r[which]; }")
	pure("return_address", "#define return_address ((char *)__builtin_return_address(0))")
	pure("stack_guard", "#define stack_guard ((uintptr_t)0)")
	pure("thread_pointer", "#define thread_pointer ((char *)__builtin_thread_pointer())")
	for _, name := range []string{"goroutine", "segment_base"} {
		pure(name, "#define %s (__builtin_trap(), (char *)0)", name)
	}
	pure("va_stack", vaStack)
	pure("va_registers", "#if defined __aarch64__\n#define va_registers(ap) ((char *)(ap).__gr_top)\n#else\n#define va_registers(ap) ((char *)(ap)->reg_save_area)\n#endif")
	pure("va_float_registers", "#define va_float_registers(ap) ((char *)(ap).__vr_top)")
	effect("va_start", "")
	effect("alloca", "#define alloca(size) __builtin_alloca(size)")
	effect("trap", "#define trap() __builtin_trap()")
	effect("unmodelled", "#define unmodelled(instruction) __builtin_trap()")
	effect("read_control", "#define read_control(which) (__builtin_trap(), 0)")
	effect("timestamp", "#if defined __aarch64__\n#define timestamp() (__builtin_trap(), 0)\n#else\n#define timestamp() __builtin_ia32_rdtsc()\n#endif")
	effect("copy_forward", "static inline void copy_forward(void *to, void *from, size_t n) { for (char *p = to, *q = from; n--;) *p++ = *q++; }")
	effect("system_call", "long syscall(long, ...);\nint *__errno_location(void);\n"+
		"#define system_call(...) ({ long r_ = syscall(__VA_ARGS__); r_ == -1 ? -*__errno_location() : r_; })")
	effect("atomic_fence", "#define atomic_fence() __atomic_thread_fence(__ATOMIC_SEQ_CST)")
	effect("atomic_load", "#define atomic_load(p) __atomic_load_n(p, __ATOMIC_SEQ_CST)")
	effect("atomic_compare_swap", "#define atomic_compare_swap(p, expected, desired) __sync_val_compare_and_swap(p, expected, desired)")
	for name, builtin := range map[string]string{
		"store": "store_n", "exchange": "exchange_n", "fetch_add": "fetch_add", "fetch_and": "fetch_and", "fetch_or": "fetch_or", "fetch_xor": "fetch_xor",
	} {
		effect("atomic_"+name, fmt.Sprintf("#define atomic_%s(p, x) __atomic_%s(p, x, __ATOMIC_SEQ_CST)", name, builtin))
	}
	for _, d := range ir.PureIntrinsics() {
		table[d.Name] = HelperDefinition{C: d.C}
	}
	return table
})

const vaStack = `#if defined __aarch64__ && !defined __APPLE__ && !defined _WIN32
#define va_stack(ap) ((char *)(ap).__stack)
#elif defined __x86_64__ && !defined _WIN32
#define va_stack(ap) ((char *)(ap)->overflow_arg_area)
#else
#define va_stack(ap) ((char *)(ap))
#endif`

// HelperNamed returns a helper's definition.
func HelperNamed(name string) HelperDefinition { return helpers()[name] }
