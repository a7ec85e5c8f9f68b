// Enough clauses that the compiler tells them apart with a jump table.
template <int Code> struct Status {};

__attribute__((noinline)) static void report(int n) {
  switch (n) {
  case 0: throw Status<200>();
  case 1: throw Status<301>();
  case 2: throw Status<403>();
  case 3: throw Status<404>();
  case 4: throw Status<500>();
  default: throw Status<503>();
  }
}

extern "C" long subject(int n) {
  long delay = n;
  try {
    report(n);
  } catch (Status<200> &) {
    delay = 1;
  } catch (Status<301> &) {
    delay += 20;
  } catch (Status<403> &) {
    delay = -7;
  } catch (Status<404> &) {
    delay *= 9;
  } catch (Status<500> &) {
    delay = 640;
  } catch (Status<503> &) {
    delay <<= 5;
  }
  return delay;
}
