// Scratch files and other programs, for tests. Tests run from the project's root.
#pragma once

#include <string>
#include <vector>

#include "sim/base/process.h"

namespace tb {

// A new directory that is removed, with its contents, at the end of the scope.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  // Writes a file and returns its path.
  std::string write(const std::string& name, const std::string& contents) const;

 private:
  std::string path_;
};

using sim::Finished;

inline Finished run(const std::vector<std::string>& command) { return sim::run_program(command); }

// Runs build/pksim. A test file outside tb_cpp/pksim that does says
// `needs.NAME_test := build/pksim` in a .mk file.
Finished pksim(std::vector<std::string> arguments);

}  // namespace tb
