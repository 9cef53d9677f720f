// For tests of what survives a fork.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <functional>

namespace tb {

// Whether `action` gives true in the child of a fork. A child that hangs is ended.
inline bool in_child(const std::function<bool()>& action) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    [&]() noexcept { _exit(action() ? 0 : 1); }();
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace tb
