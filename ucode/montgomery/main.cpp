// Writes the Montgomery engine's ROM below the directory given. Run it from the project's root.
#include <fstream>
#include <iostream>
#include <sstream>

#include "ucode/common/output.h"
#include "ucode/montgomery/assembler.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: montgomery DIRECTORY"};

  std::vector<ucode::montgomery::SourceFile> files;
  for (const std::string name : {"memory", "modular", "rsa", "curves"}) {
    const std::string path = "ucode/montgomery/" + name + ".uc";
    std::ostringstream text;
    if (!(text << std::ifstream{path}.rdbuf())) throw std::runtime_error{"cannot read " + path};
    files.push_back({path, text.str()});
  }
  ucode::write_generated(argv[1], "rtl/montgomery/pk_mont_rom.v",
                         ucode::montgomery::assemble(files));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
