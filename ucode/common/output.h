// Writing generated files, and the generated blocks of the manual.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace ucode {

// Writes `text` to `root`/`path`, below a first line that says how the file is made. The file
// appears whole or not at all, and one that already has this text keeps its time stamp.
void write_generated(const std::string& root, const std::string& path, const std::string& text);

// The page, with `contents` between its lines <!-- TOOL NAME --> and <!-- end TOOL -->. Empty
// unless it has the first, and the second as its next marker.
std::optional<std::string> with_block(const std::string& page, const std::string& tool,
                                      const std::string& name, const std::string& contents);

// Writes the manual's page `path` to `root`/`path` in the same way, with new contents in these
// blocks of the tool `ucode`. A page belongs to one generator.
void write_blocks(const std::string& root, const std::string& path,
                  const std::map<std::string, std::string>& blocks);

}  // namespace ucode
