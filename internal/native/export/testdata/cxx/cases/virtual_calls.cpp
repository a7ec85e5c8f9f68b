#include <cstdio>
#include <memory>
#include <vector>

struct Animal {
  virtual int legs(int pairs) const = 0;
  virtual double weight(double scale) const { return scale; }
  virtual ~Animal() { puts("animal"); }
};
struct Bird : Animal { int legs(int) const override { return 2; } };
struct Insect : Animal {
  int extra;
  Insect(int e) : extra(e) {}
  int legs(int pairs) const override { return 2 * pairs + extra; }
  double weight(double scale) const override { return scale / 8; }
};

extern "C" long subject(int n) {
  std::vector<std::unique_ptr<Animal>> zoo;
  for (int i = 0; i < n; i++) {
    if (i % 2) zoo.push_back(std::make_unique<Bird>());
    else zoo.push_back(std::make_unique<Insect>(i));
  }
  double total = 0;
  for (auto &animal : zoo) total += animal->legs(3) + animal->weight(16);
  return total;
}
