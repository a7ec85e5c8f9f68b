#include <cstdio>
#include <variant>
#include <optional>
#include <string>

using Value = std::variant<int, double, std::string>;

[[gnu::noinline]] static std::optional<Value> read(int n) {
  if (n == 0) return std::nullopt;
  if (n == 1) return Value(2.5);
  if (n == 2) return Value(std::string("a rather long piece of text"));
  return Value(n);
}

extern "C" long subject(int n) {
  try {
    Value value = read(n).value();
    if (auto text = std::get_if<std::string>(&value)) return text->size();
    return std::get<int>(value);
  } catch (const std::bad_optional_access &) {
    return -1;
  } catch (const std::bad_variant_access &) {
    return -2;
  }
}
