// From microprograms to the Verilog of the ROMs.
#pragma once

#include "ucode/common/source.h"
#include "ucode/montgomery/format.h"

namespace ucode::montgomery {

// The engine's own programs, read from the project's root.
std::vector<SourceFile> read_programs();

// The texts of pk_mont_rom and pk_mont_blinding_rom.
struct Roms {
  std::string plain, blinding;
};

// Throws std::runtime_error, with the file and line, at the first fault.
Roms assemble(const std::vector<SourceFile>& files, const Format& format);

}  // namespace ucode::montgomery
