#include <cstdio>
#include <iostream>
#include <iomanip>
#include <sstream>

extern "C" long subject(int n) {
  std::ostringstream out;
  out << "item " << std::setw(4) << n << ' ' << n * 1.5 << ' ' << std::hex << n * 77;
  std::cout << out.str() << std::endl;
  std::istringstream in("40 2");
  int a, b;
  in >> a >> b;
  return a + b * n;
}
