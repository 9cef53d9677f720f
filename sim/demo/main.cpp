// Runs every registered part of the demonstration and prints one table.
#include <fmt/format.h>

#include <algorithm>

#include "sim/demo/demo.h"

int main() {
  auto parts = sim::registry<demo::Part>();
  std::sort(parts.begin(), parts.end(),
            [](const auto& a, const auto& b) { return a.position < b.position; });

  constexpr const char* format = "{:<17} {:<32} {:>9}  {}\n";
  fmt::print("\nSimulated RTL on keys that OpenSSL has just made\n\n");
  fmt::print(format, "engine", "operation", "cycles", "verdict");
  int rows = 0, wrong = 0, by_golden = 0;
  for (const auto& part : parts) {
    for (const auto& row : part.run()) {
      fmt::print(format, row.engine, row.operation, row.cycles,
                 (row.agrees ? "agrees with " : "DIFFERS from ") + row.oracle);
      by_golden += row.oracle == "OpenSSL" ? 0 : 1;
      ++rows;
      wrong += row.agrees ? 0 : 1;
    }
  }
  fmt::print("\n{} of {} results agree with OpenSSL{}.\n", rows - wrong, rows,
             by_golden == 0
                 ? ""
                 : ", or with the reference in golden/ on the curves that this OpenSSL lacks");
  return rows > 0 && wrong == 0 ? 0 : 1;
}
