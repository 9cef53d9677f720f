#include "sim/base/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "sim/base/status.h"

namespace sim {

void stream_file(const std::string& path, const std::function<void(std::string_view)>& take) {
  const auto failure = [&] {
    return Error{Status::bad_input, "cannot read " + path + ": " + std::strerror(errno)};
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> in{
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
      [](FILE* f) { return f == stdin ? 0 : std::fclose(f); }};
  if (!in) throw failure();
  std::array<char, 1 << 16> block{};
  while (const size_t size = std::fread(block.data(), 1, block.size(), in.get())) {
    take({block.data(), size});
  }
  if (std::ferror(in.get()) != 0) throw failure();
}

std::string read_file(const std::string& path) {
  std::string contents;
  stream_file(path == "-" ? "./-" : path, [&](std::string_view block) {
    contents += block;
    if (contents.size() > max_file_bytes) {
      throw Error{Status::bad_input, path + " is larger than 64 MiB"};
    }
  });
  return contents;
}

}  // namespace sim
