// Writing generated files.
#pragma once

#include <string>

namespace ucode {

// Writes `text` to `root`/`path`, below a first line that says how the file is made. The file
// appears whole or not at all, and one that already has this text keeps its time stamp.
void write_generated(const std::string& root, const std::string& path, const std::string& text);

}  // namespace ucode
