// Reading users' files. Failures are Errors (bad_input) that name the file.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace sim {

constexpr size_t max_file_bytes = size_t{64} << 20;

// The contents of a file of at most 64 MiB.
std::string read_file(const std::string& path);

// Hands over a file of any size in blocks. "-" is standard input.
void stream_file(const std::string& path, const std::function<void(std::string_view)>& take);

}  // namespace sim
