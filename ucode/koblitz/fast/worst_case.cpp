#include "ucode/koblitz/fast/worst_case.h"

#include <fmt/format.h>

#include <algorithm>

namespace ucode::koblitz {

int worst_case(const Build& build) {
  const bool is_jtdfe = build.recoding == "jtdfe";
  const int columns = build.m + (is_jtdfe ? 8 : 12);
  const int terms = (is_jtdfe ? 3 : 2) * ((columns + 4) / 5) + columns / 6;
  const int first_term = std::max(build.m + 31, build.routines.at("prepare").length() + 3);
  return first_term + 8 * terms + build.routines.at("finish").length();
}

std::string worst_case_table(const std::vector<Build>& builds) {
  constexpr int least_nist_field = 163;
  std::string heading = "| Cycles of `fast` |", rule = "|---|";
  std::string jtdfe = "| JTDFE, at most |", wtnaf = "| τNAF, at most |",
              finish = "| Of those, in `finish` |";
  for (const Build& build : builds) {
    if (build.m < least_nist_field) continue;
    const bool is_jtdfe = build.recoding == "jtdfe";
    (is_jtdfe ? jtdfe : wtnaf) += fmt::format(" {} |", fmt::group_digits(worst_case(build)));
    if (!is_jtdfe) continue;
    heading += fmt::format(" K-{} |", build.m);
    rule += "--:|";
    finish += fmt::format(" {} |", build.routines.at("finish").length());
  }
  return fmt::format("{}\n{}\n{}\n{}\n{}\n", heading, rule, jtdfe, wtnaf, finish);
}

}  // namespace ucode::koblitz
