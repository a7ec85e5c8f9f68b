#include <cstdio>
#include <string>

struct Note {
  std::string text;
  Note(const char *t) : text(t) {}
  Note(const Note &other) : text(other.text + " copied") {}
  ~Note() { printf("drop %s\n", text.c_str()); }
};

[[gnu::noinline]] static void raise(int n) {
  if (n % 2) throw Note("a note that is too long to be small");
}

extern "C" long subject(int n) {
  try {
    raise(n);
  } catch (Note note) {
    return note.text.size();
  }
  return 0;
}
