// The figures in the manual.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bench {

// The README and the Markdown files in docs/, below the project's `root`.
std::vector<std::filesystem::path> manual_pages(const std::filesystem::path& root);

// Rewrites what stands between the lines <!-- bench SECTION --> and <!-- end bench -->, and returns
// the page that has them. Throws, and changes nothing, if no page has both.
std::filesystem::path publish(const std::string& section, const std::string& contents,
                              const std::filesystem::path& root);

}  // namespace bench
