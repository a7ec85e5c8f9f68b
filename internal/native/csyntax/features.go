package csyntax

// Programs ask the CPU what it can do, and then choose among several versions of a function. In a file that has
// instructions with no model, these helpers deny the extensions that those belong to, so that another version runs.

// Unmodelled is the helper that stands for such an instruction. It must be defined before these.
const Unmodelled = "unmodelled"

const cpuid = `#include <cpuid.h>
static inline uint32_t cpuid(uint32_t leaf, uint32_t sub, int which) {
  uint32_t r[4];
  __cpuid_count(leaf, sub, r[0], r[1], r[2], r[3]);
#ifdef unmodelled
  if (leaf == 1) r[2] &= ~bit_AES;
  if (leaf == 7 && sub == 0) r[1] &= ~(bit_SHA | bit_AVX512F), r[2] &= ~(bit_GFNI | bit_VAES);
#endif
  return r[which];
}`

// Register 0 is XCR0, which says what state the system saves. Its bits from the fourth on are for AVX-512 and later.
const readControl = `#if defined __x86_64__ || defined __i386__
__attribute__((target("xsave"))) static inline uint64_t read_control(int which) {
  if (which) __builtin_trap();
#ifdef unmodelled
  return __builtin_ia32_xgetbv(0) & 7;
#else
  return __builtin_ia32_xgetbv(0);
#endif
}
#else
#define read_control(which) (__builtin_trap(), 0)
#endif`
