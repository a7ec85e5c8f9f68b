#include <cstdio>
#include <memory>

struct Resource {
  int id;
  Resource(int i) : id(i) {}
  ~Resource() { printf("freed %d\n", id); }
};

[[gnu::noinline]] static void use(std::shared_ptr<Resource> r) {
  if (r->id == 2) throw r;
  printf("owners %ld\n", r.use_count());
}

extern "C" long subject(int n) {
  std::weak_ptr<Resource> watcher;
  try {
    auto r = std::make_shared<Resource>(n);
    watcher = r;
    use(r);
  } catch (std::shared_ptr<Resource> &r) {
    printf("caught %d, expired %d\n", r->id, watcher.expired());
  }
  return watcher.expired();
}
