// Writes the Montgomery engine's ROMs below the directory given. Run it from the project's root.
#include <iostream>

#include "ucode/common/constants.h"
#include "ucode/common/output.h"
#include "ucode/montgomery/assembler.h"

int main(int argc, char** argv) try {
  using namespace ucode;
  if (argc != 2) throw std::runtime_error{"usage: montgomery DIRECTORY"};

  const montgomery::Format format(
      verilog_constant(read_source("rtl/montgomery/pk_mont_sequencer.v"), "ROM_ADDRESS_BITS"));
  const montgomery::Roms roms = assemble(montgomery::read_programs(), format);
  write_generated(argv[1], "rtl/montgomery/pk_mont_rom.v", roms.plain);
  write_generated(argv[1], "rtl/montgomery/pk_mont_blinding_rom.v", roms.blinding);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
