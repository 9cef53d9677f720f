// Reads the Montgomery engine's two ROMs and follows their branches, for the searches beside it.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "formal/rom_rows.h"
#include "ucode/montgomery/format.h"

namespace formal {

using namespace ucode::montgomery;

struct Word {
  Format format;
  uint64_t bits;
  std::string line;

  template <class Value = int>
  Value field(Field which) const {
    return format.read<Value>(bits, which);
  }
  bool flag(Field which) const { return field<bool>(which); }
};

// Returns the page's first address. The ROM's first row starts with the width of its addresses.
inline int add_page(std::map<int, Word>& rom, const std::string& path) {
  const int first = rom.empty() ? 0 : 1 << rom.at(0).format.address_bits();
  for (const auto& [address, row] : read_rows(path)) {
    const Format format = rom.empty() ? Format{std::stoi(row.line)} : rom.at(0).format;
    rom.emplace(first + address, Word{format, row.bits, row.line});
  }
  return first;
}

// Reads pk_mont_rom.v, and pk_mont_blinding_rom.v beside it. Returns the first address of each.
inline std::array<int, 2> read_pages(std::map<int, Word>& rom, const std::string& path) {
  return {add_page(rom, path),
          add_page(rom, std::filesystem::path{path}.replace_filename("pk_mont_blinding_rom.v"))};
}

// Where a jump, a call or a return goes if its condition holds.
inline int follow(const Word& word, std::vector<int>& stack) {
  const auto opcode = word.field<Opcode>(Field::opcode);
  if (opcode == Opcode::return_) {
    if (stack.empty()) throw std::runtime_error{"no caller for " + word.line};
    const int address = stack.back();
    stack.pop_back();
    return address;
  }
  if (opcode == Opcode::call) stack.push_back(word.format.return_of(word.bits));
  if (stack.size() > stack_depth) throw std::runtime_error{"no room for " + word.line};
  return word.format.target_of(word.bits);
}

}  // namespace formal
