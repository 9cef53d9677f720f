// The most cycles that a request to the `fast` unit takes. docs/koblitz.md derives them.
#pragma once

#include "ucode/koblitz/fast/emit.h"

namespace ucode::koblitz {

int worst_case(const Build& build);

// Markdown, for the builds on NIST's curves.
std::string worst_case_table(const std::vector<Build>& builds);

}  // namespace ucode::koblitz
