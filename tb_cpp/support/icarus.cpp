#include "tb_cpp/support/icarus.h"

#include <filesystem>

#include "tb_cpp/support/process.h"

namespace tb {

std::vector<std::string> rtl_files() {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{"rtl"}) {
    if (entry.path().extension() == ".v") files.push_back(std::filesystem::absolute(entry.path()));
  }
  if (files.empty()) throw std::runtime_error{"rtl/ has no Verilog"};
  return files;
}

std::string simulate(std::vector<std::string> files, const std::string& bench) {
  const TempDir elsewhere;
  files.push_back(elsewhere.write("bench.v", bench));
  files.insert(files.begin(),
               {"sh", "-c", R"(cd "$0" && iverilog -g2005 -s bench -o bench "$@" && vvp -n bench)",
                elsewhere.path()});
  const auto finished = run(files);
  return finished.exit_code == 0 ? finished.out : finished.err;
}

}  // namespace tb
