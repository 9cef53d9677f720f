// Writes the driver's register header and the manual's tables below the directory given. Run it
// from the project's root.
#include <filesystem>
#include <iostream>
#include <set>

#include "ucode/accelerator/register_map.h"
#include "ucode/common/output.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: accelerator DIRECTORY"};

  std::set<std::filesystem::path> paths(std::filesystem::directory_iterator{"rtl/top"}, {});
  paths.insert({"rtl/vault/pk_vault.v", "rtl/vault/pk_vault_keys.v"});
  std::vector<ucode::SourceFile> files;
  for (const auto& path : paths) {
    if (path.extension() == ".v") files.push_back(ucode::read_source(path));
  }

  const ucode::accelerator::RegisterMap map{files};
  ucode::write_generated(argv[1], "driver/pkcore_registers.h", map.c_header());
  ucode::write_blocks(argv[1], "docs/accelerator.md", map.tables());
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
