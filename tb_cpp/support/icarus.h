// Icarus Verilog, which starts every register and memory as x.
#pragma once

#include <string>
#include <vector>

namespace tb {

// The absolute paths of all Verilog files in rtl/.
std::vector<std::string> rtl_files();

// Compiles `files` and then the user's module `bench`, and runs it, both in an empty directory.
// Returns what it printed, or the errors.
std::string simulate(std::vector<std::string> files, const std::string& bench);

}  // namespace tb
