// Results as text.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <vector>

#include "synth/pksynth/result.h"

namespace synth {

using Row = std::vector<std::string>;

// A Markdown table with aligned columns. The first row is the heading; the first `text_columns`
// columns are set to the left, and the others to the right.
std::string markdown_table(const std::vector<Row>& rows, std::size_t text_columns);

// 12345 as "12,345".
inline std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

// A name that Yosys made up becomes "-", after the instance that holds it if that is known.
std::string readable_net(std::string name);

// "flat" or "hier", and whether abc9 had to be left out.
std::string describe_mapping(const Result& result);

std::string summary_table(const std::vector<Result>& results);

// The cells, the largest fan-out, `paths` of the slowest paths in full and the ends of the others.
std::string details(const Result& result, std::size_t paths);

}  // namespace synth
