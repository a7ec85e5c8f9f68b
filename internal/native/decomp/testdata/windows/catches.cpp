// Functions that catch. For Windows this is a library; elsewhere it is the driver of their pseudocode too.
struct Base { int code; };
struct Derived : Base { int more; };

#ifdef _WIN32
#define API extern "C" __declspec(dllexport) __declspec(noinline)
int (*volatile hook)(int);
API int step(int n) { return hook(n) + 1; }
API void __stdcall _CxxThrowException(void *, void *) { __builtin_trap(); }
extern "C" int __CxxFrameHandler3() { return 3; }
extern "C" int __std_terminate() { return 4; }
void *typeMethods[2] __asm__("??_7type_info@@6B@");
#else
#define API extern "C"
API int step(int n);
#endif

#ifdef PSEUDOCODE
#include PSEUDOCODE
#else
struct Lock {
  int n;
  ~Lock() { step(100 + n); }
};

API int typed(int n) {
  int done = 0;
  try {
    done = step(1) + n;
    done += step(2);
  } catch (const Derived &e) {
    return e.more + done;
  } catch (const Base &e) {
    done += e.code;
  } catch (int number) {
    step(number);
  } catch (const char *text) {
    return text[n];
  }
  return step(3) + done;
}

API int nested(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    try {
      try {
        sum += step(i);
      } catch (int number) {
        try {
          sum += step(number);
        } catch (const Base &) {
          if (i) break;
          sum *= 2;
        }
        if (step(4) & 1) return -sum;
      }
      step(5);
    } catch (...) {
      sum += 1000;
    }
  }
  return sum;
}

API int locked(int n) {
  Lock outer{1};
  try {
    Lock inner{n};
    step(1);
    inner.n += 5;
    step(2);
  } catch (const Base &e) {
    Lock last{3};
    outer.n = step(e.code);
  }
  return step(3);
}
#endif

#ifndef _WIN32
#include <stdio.h>
static int steps, first, second, kinds;

int step(int n) {
  printf(" %d", n);
  if (n >= 100) return 0;
  int now = steps++;
  if (now == first || now == second) switch (now == first ? kinds % 5 : kinds / 5) {
    case 0: throw Derived{{7}, 8};
    case 1: throw Base{9};
    case 2: throw 11;
    case 3: throw "text";
    default: throw 1.5;
  }
  return now + 2;
}

int main() {
  int (*functions[])(int) = {typed, nested, locked};
  for (auto function : functions)
    for (kinds = 0; kinds < 25; kinds++)
      for (first = 0; first < 5; first++)
        for (second = first; second < 6; second++) {
          steps = 0;
          try { printf(" = %d\n", function(3)); } catch (...) { puts(" thrown"); }
        }
}
#endif
