#include "tb_cpp/support/process.h"

#include <cstdlib>
#include <filesystem>

#include "sim/base/output_file.h"

namespace tb {

TempDir::TempDir() : path_{std::filesystem::temp_directory_path() / "pkcore-XXXXXX"} {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error{"cannot create " + path_};
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::write(const std::string& name, const std::string& contents) const {
  sim::write_file(*this / name, contents);
  return *this / name;
}

Finished pksim(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "build/pksim");
  return run(arguments);
}

}  // namespace tb
