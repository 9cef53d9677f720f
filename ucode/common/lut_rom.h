// An instance of rtl/common/pk_rom.v.
#pragma once

#include <string>
#include <vector>

namespace ucode {

struct RomRow {
  std::string literal;
  std::string note{};     // a comment beside it
  std::string heading{};  // a comment above it
};

// For a generate block. Rows without comments share their lines.
std::string lut_rom(const std::string& address, const std::string& word, int width,
                    const std::vector<RomRow>& rows);

}  // namespace ucode
