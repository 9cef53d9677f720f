#include "sim/base/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <system_error>

namespace sim {

namespace {

// A nameless file for one output stream. Unlike a pipe it never fills, and needs no reader.
class Capture {
 public:
  Capture(posix_spawn_file_actions_t& actions, int stream) : file_{std::tmpfile()} {
    if (file_ == nullptr)
      throw std::system_error{errno, std::generic_category(), "no scratch file"};
    fcntl(fileno(file_), F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_adddup2(&actions, fileno(file_), stream);
  }
  Capture(const Capture&) = delete;
  ~Capture() { std::fclose(file_); }

  std::string text() const {
    std::fseek(file_, 0, SEEK_END);
    std::string text(std::ftell(file_), '\0');
    std::fseek(file_, 0, SEEK_SET);
    text.resize(std::fread(text.data(), 1, text.size(), file_));
    return text;
  }

 private:
  std::FILE* file_;
};

}  // namespace

Finished run_program(std::vector<std::string> command, const std::filesystem::path& folder) {
  if (command.front().find('/') != std::string::npos) {
    command.front() = std::filesystem::absolute(command.front());
  }
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (auto& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const Capture out{actions, STDOUT_FILENO}, err{actions, STDERR_FILENO};
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error{error, std::generic_category(), "cannot run " + command.front()};
  }

  int status = 0;
  if (waitpid(child, &status, 0) != child) {
    throw std::system_error{errno, std::generic_category(), "lost " + command.front()};
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          out.text(), err.text()};
}

}  // namespace sim
