#include "synth/bench/manual.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "sim/base/files.h"
#include "sim/base/output_file.h"
#include "ucode/common/output.h"

namespace bench {

namespace fs = std::filesystem;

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
  for (const auto& page : manual_pages(root)) {
    const auto text = ucode::with_block(sim::read_file(page), "bench", section, contents);
    if (!text) continue;
    sim::write_file(page, *text);
    return page;
  }
  throw std::runtime_error(fmt::format(
      "no page of the manual has a line <!-- bench {} --> and after it a line <!-- end bench -->",
      section));
}

}  // namespace bench
