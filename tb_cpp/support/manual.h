// The manual's examples, for the tests that compile them.
#pragma once

#include <stdexcept>
#include <string>

#include "sim/base/files.h"
#include "tb_cpp/support/support.h"

namespace tb {

// The first block of code in `language` on a page.
inline std::string example(const std::string& page, const std::string& language) {
  const std::string text = sim::read_file(page), fence = "```" + language + "\n";
  const size_t found = text.find(fence);
  if (found == std::string::npos) throw std::runtime_error{page + " has no " + language + " block"};
  const size_t start = found + fence.size();
  return text.substr(start, text.find("```", start) - start);
}

}  // namespace tb
