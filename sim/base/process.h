// Running other programs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sim {

struct Finished {
  int exit_code;  // -1 if a signal ended the program
  int signal;     // 0 if none did
  std::string out, err;
};

// Runs a program in `folder` with these exact arguments, no shell and no input. Throws
// std::system_error if it cannot be started.
Finished run_program(std::vector<std::string> command, const std::filesystem::path& folder = ".");

}  // namespace sim
