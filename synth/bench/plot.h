// Time against area, drawn by gnuplot.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "synth/bench/table.h"

namespace bench {

// An SVG image, with a panel for LUTs and, if the engine has any, one for DSPs. The script stays
// in `scratch`.
std::string plot(const std::vector<Measurement>& rows, const std::filesystem::path& scratch);

}  // namespace bench
