// The most cycles that a request to the `paper` unit takes. docs/paper.md derives them.
#pragma once

#include "ucode/koblitz/paper/assembler.h"

namespace ucode::koblitz {

struct WorstCase {
  CycleBounds paths;
  int terms, steps, waiting;

  int cycles() const {
    return paths.before + terms * paths.per_term + steps * paths.per_step + paths.after + waiting;
  }
};

WorstCase jtdfe_worst_case(const SourceFile& source, int m);
WorstCase tjsf_worst_case(const SourceFile& source, int m);

// Markdown, for K-163.
std::string worst_case_table(const SourceFile& source);

}  // namespace ucode::koblitz
