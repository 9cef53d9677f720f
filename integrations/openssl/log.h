// The file that gets a line for each operation of the device.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>
#include <utility>

#include "bytes.h"
#include "errors.h"

namespace provider {

class Log {
 public:
  // An empty path is no log. The file is opened first, so that nothing runs unrecorded.
  explicit Log(std::string path) : path_{std::move(path)} {
    if (path_.empty()) return;
    file_.reset(std::fopen(path_.c_str(), "ae"));
    if (!file_) fail();
  }

  // One write at the file's end, so that processes may share it.
  void add(const char* operation, const char* key_type, unsigned cycles) const {
    if (!file_) return;
    std::fprintf(file_.get(), "%s %s %u\n", operation, key_type, cycles);
    if (std::fflush(file_.get()) != 0) fail();
  }

 private:
  [[noreturn]] void fail() const {
    throw Failure{Reason::cannot_log, path_ + ": " + std::strerror(errno)};
  }

  std::string path_;
  Owned<std::FILE, std::fclose> file_;
};

}  // namespace provider
