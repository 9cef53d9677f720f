// Writing files and running other programs.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace synth {

// Creates the folder if need be. A reader sees the old text or the new, never a part.
void write_file(const std::filesystem::path& path, std::string_view text);

struct Exit {
  int code = 0;
  int signal = 0;      // not 0 if the program was killed
  std::string output;  // standard output and standard error

  bool ok() const { return code == 0 && signal == 0; }
};

// Runs a program in `folder`, without a shell. Throws if it cannot be started.
Exit run_program(std::vector<std::string> command, const std::filesystem::path& folder = ".");

}  // namespace synth
