// Reads a generated ROM back from its Verilog.
#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <string>

namespace formal {

struct RomRow {
  uint64_t bits;
  std::string line;
};

// By address. A row is `WIDTH'dADDRESS: instruction <= WIDTH'hBITS;`.
inline std::map<int, RomRow> read_rows(const std::string& path) {
  std::map<int, RomRow> rows;
  std::ifstream in{path};
  for (std::string line; std::getline(in, line);) {
    const size_t address = line.find("'d"), bits = line.find("'h");
    if (address == std::string::npos || bits == std::string::npos) continue;
    rows.emplace(std::stoi(line.substr(address + 2)),
                 RomRow{std::stoull(line.substr(bits + 2), nullptr, 16), line});
  }
  return rows;
}

}  // namespace formal
