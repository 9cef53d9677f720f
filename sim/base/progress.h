// A progress line on standard error, kept up to date on a terminal and logged twice a minute
// elsewhere.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace sim {

class Progress {
 public:
  // A total of 0 is not known.
  Progress(std::string unit, size_t total);
  // Erases the line.
  ~Progress();

  // Counts more units as done. Any thread may call it.
  void step(size_t units = 1);

 private:
  using Clock = std::chrono::steady_clock;

  std::string unit_;
  size_t total_;
  size_t done_ = 0;
  bool terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
  std::mutex mutex_;
};

}  // namespace sim
