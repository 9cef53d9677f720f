// The outcome of a run of records, in a line that a test can compare.
#pragma once

#include "sim/vectors/contents.h"
#include "sim/vectors/runner.h"

namespace tb {

// "2 passed", then the field of each failure and the reason for each skip.
inline std::string outcome(const sim::vectors::Contents& contents, sim::Profile profile) {
  const auto tally = sim::vectors::run(contents.records, profile, 1);
  std::string text = std::to_string(tally.passed) + " passed";
  for (const auto& failure : tally.failures) text += ", wrong " + failure.mismatch.what;
  for (const auto& skip : tally.skipped) text += ", " + skip.first;
  return text;
}

}  // namespace tb
