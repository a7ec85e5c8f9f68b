#define API __declspec(dllexport) __declspec(noinline)
int (*volatile hook)(const char *);
API int say(const char *text) { return hook(text); }
int __C_specific_handler() { return 4; }
int _except_handler3() { return 5; }
unsigned long _exception_code(void);

API int excepted(int n) {
  __try { n += say("tried"); } __except (say("filtered") > n) { say("excepted"); return n; }
  return n + 1;
}

API int coded(void) {
  __try { say("tried"); } __except (_exception_code() == 0xc0000005) { return _exception_code(); }
  return 0;
}

API int finished(int n) {
  __try {
    __try { say("tried"); } __finally { if (n) say("finished"); }
  } __except (1) { return -1; }
  return n;
}
