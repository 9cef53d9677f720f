// pksim's standard streams, and the files that a command line names.
#pragma once

#include <cstdio>
#include <string_view>

#include "sim/pksim/command.h"

namespace pksim {

// Occupies a standard stream that is closed, so that no file takes its place. Using it still fails.
void reserve_standard_streams();

// Never throws. A failure stays in the stream's error flag.
void put(std::FILE* stream, std::string_view text);

// Standard error if an output goes to standard output, and else that.
std::FILE* report_stream(const Arguments& arguments);

// Throws Error (bad_input) if an output would replace an input or the other output, or if two
// inputs would share a pipe.
void check_files_apart(const Arguments& arguments);

}  // namespace pksim
