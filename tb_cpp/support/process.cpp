#include "tb_cpp/support/process.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "sim/base/files.h"
#include "sim/base/output_file.h"

namespace tb {

namespace {

std::string shell_word(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return quoted + "' ";
}

}  // namespace

TempDir::TempDir() : path_{std::filesystem::temp_directory_path() / "pkcore-XXXXXX"} {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error{"cannot create " + path_};
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::write(const std::string& name, const std::string& contents) const {
  sim::OutputFile file{*this / name};
  file.write(contents);
  file.commit();
  return *this / name;
}

Finished run(const std::vector<std::string>& command) {
  const TempDir dir;
  std::string line;
  for (const auto& word : command) line += shell_word(word);
  line += "</dev/null >" + shell_word(dir / "out") + "2>" + shell_word(dir / "err");
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, sim::read_file(dir / "out"),
          sim::read_file(dir / "err")};
}

Finished pksim(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "build/pksim");
  return run(arguments);
}

}  // namespace tb
