// Calls the subject of one of the cases, and prints what it gives or throws.
#include <cstdio>
#include <exception>

extern "C" long subject(int n);

int main() {
  for (int n = 0; n < 6; n++) {
    try {
      printf("%d gives %ld\n", n, subject(n));
    } catch (const std::exception &error) {
      printf("%d throws %s\n", n, error.what());
    } catch (int code) {
      printf("%d throws %d\n", n, code);
    }
    printf("%d in flight, %d caught\n", std::uncaught_exceptions(), bool(std::current_exception()));
  }
}
