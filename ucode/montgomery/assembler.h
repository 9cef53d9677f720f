// From microprograms to the Verilog of the ROM.
#pragma once

#include "ucode/common/source.h"
#include "ucode/montgomery/format.h"

namespace ucode::montgomery {

// The engine's own programs, read from the project's root.
std::vector<SourceFile> read_programs();

// The text of pk_mont_rom. Throws std::runtime_error, with the file and line, at the first fault.
std::string assemble(const std::vector<SourceFile>& files, const Format& format);

}  // namespace ucode::montgomery
