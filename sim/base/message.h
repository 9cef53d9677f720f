// A message of any size, which an engine takes in pieces, once or twice.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "sim/base/progress.h"

namespace sim {

// Failures are Errors (bad_input) that name the file.
class Message {
 public:
  using Take = std::function<void(std::string_view)>;

  // A file of this size or more is never held whole.
  static constexpr size_t piece_bytes = size_t{16} << 10;

  explicit Message(std::string bytes) : first_{std::move(bytes)} {}
  // "-" is standard input. read() is to be called `passes` times, and shows its progress. What
  // cannot be read again, such as a pipe, is kept in a temporary file without a name.
  static Message in_file(const std::string& path, int passes = 1);

  // All of it, if it is in memory.
  std::optional<std::string_view> whole() const;
  // Hands over every piece. A later pass reads the file as it is then.
  void read(const Take& take);

 private:
  using File = std::unique_ptr<FILE, int (*)(FILE*)>;

  std::string next_piece();
  [[noreturn]] void fail(const std::string& action) const;

  std::string first_;  // the first piece
  std::string path_;
  File file_{nullptr, std::fclose}, spool_{nullptr, std::fclose};
  off_t start_ = 0;
  bool was_read_ = false;
  std::unique_ptr<Progress> progress_;
};

}  // namespace sim
