#include "synth/bench/manual.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "synth/pksynth/host.h"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view any_start = "<!-- bench ";
constexpr std::string_view end_marker = "<!-- end bench -->";

// Empty unless `page` has the start marker, and the end marker as the next one after it.
std::string replace_section(const std::string& page, const std::string& start_marker,
                            const std::string& contents) {
  std::string result;
  bool inside = false;
  bool replaced = false;
  std::istringstream in{page};
  for (std::string line; std::getline(in, line);) {
    const auto words = sim::trim(line);
    if (inside && words.starts_with(any_start)) return "";
    if (inside && words == end_marker) {
      result += contents;
      inside = false;
      replaced = true;
    }
    if (!inside) result += line + '\n';
    if (words == start_marker) inside = true;
  }
  return replaced && !inside ? result : "";
}

}  // namespace

std::vector<fs::path> manual_pages(const fs::path& root) {
  std::vector<fs::path> pages;
  for (const fs::path& folder : {root, root / "docs"}) {
    for (const auto& entry : fs::directory_iterator{folder}) {
      if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

fs::path publish(const std::string& section, const std::string& contents, const fs::path& root) {
  const auto start_marker = fmt::format("{}{} -->", any_start, section);
  for (const auto& page : manual_pages(root)) {
    const auto text = replace_section(sim::read_file(page), start_marker, "\n" + contents + "\n");
    if (text.empty()) continue;
    synth::write_file(page, text);
    return page;
  }
  throw std::runtime_error(fmt::format("no page of the manual has a line {} and after it a line {}",
                                       start_marker, end_marker));
}

}  // namespace bench
