// Usage: vault_flows ROM
// Follows every path of every operation through pk_vault_rom.v, with terms in place of numbers and
// with the lengths left open. vault/path.h has the rules for each instruction, and vault/promise.h
// what a request that ends well must leave. Exits with 0 if all hold, 1 if one does not, and 2 on
// an error.
#include <iostream>
#include <stdexcept>
#include <utility>
#include <vector>

#include "formal/rom_rows.h"
#include "formal/vault/path.h"

int main(int argc, char** argv) try {
  using namespace formal::vault;
  if (argc != 2) throw std::runtime_error{"usage: vault_flows ROM"};
  const auto rom = formal::read_rows(argv[1]);

  for (int operation = 0; operation < operation_count; ++operation) {
    bool finishes = false;
    for (std::vector paths{Path{operation}}; !paths.empty();) {
      Path path = std::move(paths.back());
      paths.pop_back();
      const auto& [bits, line] = rom.at(path.pc);
      try {
        path.step(bits, paths);
      } catch (const Violation& violation) {
        std::cout << "operation " << operation << " at " << line << '\n'
                  << violation.what() << '\n';
        return 1;
      }
      finishes |= path.finishes;
    }
    if (sources.contains(operation) && !finishes)
      throw std::runtime_error{"an operation never ends well"};
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
