// Time against area, drawn by gnuplot.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "synth/bench/table.h"

namespace bench {

// An SVG image with a panel for each list of rows. A line joins the builds of each operation, but
// for those of `paper`. The script stays in `scratch`.
std::string plot(const std::vector<std::vector<Measurement>>& panels,
                 const std::filesystem::path& scratch);

}  // namespace bench
