#include "sim/base/progress.h"

#include <fmt/format.h>
#include <unistd.h>

namespace sim {

Progress::Progress(std::string unit, size_t total)
    : unit_{std::move(unit)}, total_{total}, terminal_{isatty(STDERR_FILENO) == 1} {}

Progress::~Progress() {
  if (terminal_) std::fputs("\r\033[K", stderr);
}

void Progress::step(size_t units) {
  const std::lock_guard lock{mutex_};
  done_ += units;
  const auto now = Clock::now();
  if (now - shown_ < std::chrono::milliseconds{terminal_ ? 100 : 30'000}) return;
  shown_ = now;

  std::string line = fmt::format("{} {}", done_, unit_);
  if (done_ <= total_) {
    const double elapsed = std::chrono::duration<double>{now - start_}.count();
    const auto left = static_cast<long>(elapsed * (total_ - done_) / done_);
    line =
        fmt::format("{} of {} {}, about {}:{:02} left", done_, total_, unit_, left / 60, left % 60);
  }
  line = terminal_ ? "\r" + line + "\033[K" : line + "\n";
  std::fputs(line.c_str(), stderr);
}

}  // namespace sim
