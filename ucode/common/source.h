// The reader of all the microcode languages: files become lines of tokens, with their includes and
// macros expanded. docs/microcode.md has the syntax. A fault throws std::runtime_error.
#pragma once

#include <string>
#include <vector>

#include "ucode/common/line.h"

namespace ucode {

struct SourceFile {
  std::string name, text;
};

SourceFile read_source(const std::string& path);

// The lines of all files in order, without blank ones and macro definitions.
std::vector<Line> read_lines(const std::vector<SourceFile>& files);

}  // namespace ucode
