#include "ucode/koblitz/paper/worst_case.h"

#include <fmt/format.h>

namespace ucode::koblitz {

// The controller waits at most as long as the ITC works: two cycles a division, and then five a
// block in each of five passes, or four a column.

WorstCase jtdfe_worst_case(const SourceFile& source, int m) {
  const int columns = m + 8, blocks = (columns + 4) / 5;
  return {.paths = cycle_bounds(assemble(source, m), m),
          .terms = 3 * blocks,
          .steps = 4,
          .waiting = 2 * m + 10 * blocks + 5 * (5 * blocks + 1)};
}

WorstCase tjsf_worst_case(const SourceFile& source, int m) {
  const int columns = m + 8;
  return {.paths = cycle_bounds(assemble(source, m), m),
          .terms = (2 * columns + 2) / 3,
          .steps = 0,
          .waiting = 2 * m + 4 * (columns + 2)};
}

std::string worst_case_table(const SourceFile& source) {
  const WorstCase tjsf = tjsf_worst_case(source, 163), jtdfe = jtdfe_worst_case(source, 163);
  const CycleBounds& paths = jtdfe.paths;
  const auto row = [](const char* what, int first, int second) {
    return fmt::format("| {} | {} | {} |\n", what, fmt::group_digits(first),
                       fmt::group_digits(second));
  };
  return "| At most, in cycles | τJSF | JTDFE |\n|---|--:|--:|\n" +
         row("Conversion, checks and P ± Q", paths.before, paths.before) +
         fmt::format("| Terms | {1} × {0} | {2} × {0} |\n", paths.per_term, tjsf.terms,
                     jtdfe.terms) +
         fmt::format("| Steps of Horner's rule | | {} × {} |\n", jtdfe.steps, paths.per_step) +
         row("Back to affine coordinates and polynomial basis", paths.after, paths.after) +
         row("Waiting, if none of the ITC's work were hidden", tjsf.waiting, jtdfe.waiting) +
         row("Any request", tjsf.cycles(), jtdfe.cycles());
}

}  // namespace ucode::koblitz
