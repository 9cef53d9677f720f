// The reader of ACVP's JSON: a vector set with both inputs and answers, as in NIST's
// internalProjection.json. It may stand in an array, as the ACVP protocol sends it.
//
// Each test becomes a record, or one for each Monte Carlo checkpoint, and each group a section. The
// tests of an algorithm that no Suite knows become records that are skipped by its name.
#pragma once

#include <string>
#include <string_view>

#include "sim/vectors/contents.h"

namespace sim::vectors {

// Whether plain text starts as a JSON object does, or an array of them. A CAVP heading does not.
bool starts_like_json(std::string_view text);

// Takes plain text too. Throws Error (bad_input), with `file` and a line. It is a NoKnownRecord if
// the text has no test groups, or if none of its tests has both inputs and answers.
Contents parse_acvp(const std::string& text, const std::string& file);

}  // namespace sim::vectors
