#include "sim/base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <random>
#include <utility>

#include "sim/base/status.h"

namespace sim {

namespace {

namespace fs = std::filesystem;
using Stat = struct stat;

// The partial files that exist, where a signal handler can read them.
std::array<std::atomic<const char*>, 16> partials;

void remove_partials_and_end(int signal) {
  for (const auto& partial : partials) {
    if (const char* path = partial) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_ending_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGXFSZ, SIGABRT}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    // One that is ignored, as under nohup, stays so.
    if (action.sa_handler == SIG_DFL) std::signal(signal, remove_partials_and_end);
  }
}

void exchange_partial(const char* from, const char* to) {
  for (auto& partial : partials) {
    if (const char* expected = from; partial.compare_exchange_strong(expected, to)) return;
  }
}

bool is_open_as(int descriptor, const std::string& path) {
  Stat named{}, open{};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &open) == 0 &&
         named.st_dev == open.st_dev && named.st_ino == open.st_ino && !S_ISCHR(named.st_mode);
}

// The descriptor that the shell opened for writing this file: /dev/stdout, /dev/fd/3, or its name.
std::optional<int> inherited_descriptor(const std::string& path) {
  if (is_standard_output(path)) return STDOUT_FILENO;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator{"/dev/fd", ignored}) {
    const int descriptor = std::stoi(entry.path().filename());
    if (is_open_as(descriptor, path) && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) {
      return descriptor;
    }
  }
  return {};
}

// Where a path leads through its links, also if nothing is there yet.
fs::path destination(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int i = 0; i < most_links && fs::is_symlink(path, ignored); ++i) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

// If the group cannot be kept, its permissions must not pass to another.
bool copy_access(const Stat& from, int to) {
  const bool same_group = fchown(to, from.st_uid, from.st_gid) == 0 ||
                          fchown(to, static_cast<uid_t>(-1), from.st_gid) == 0;
  return fchmod(to, from.st_mode & (S_IRWXU | S_IRWXO | (same_group ? S_IRWXG : 0))) == 0;
}

}  // namespace

OutputFile::OutputFile(std::string path, Readers readers) : path_{std::move(path)} {
  std::error_code ignored;
  const fs::file_type type = fs::status(path_, ignored).type();
  if (const auto inherited = inherited_descriptor(path_)) {
    descriptor_ = fcntl(*inherited, F_DUPFD_CLOEXEC, 0);
  } else if (type == fs::file_type::regular ||
             (type == fs::file_type::not_found && !path_.empty())) {
    open_partial(readers);
  } else {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  }
  if (descriptor_ < 0) fail(errno);
}

void OutputFile::open_partial(Readers readers) {
  static std::once_flag handled;
  std::call_once(handled, handle_ending_signals);

  const fs::path target = destination(path_);
  Stat old{};
  const bool replaces = stat(target.c_str(), &old) == 0;
  if (replaces && access(target.c_str(), W_OK) != 0) fail(errno);

  target_ = target;
  partial_ = target.parent_path() / (".partial-" + std::to_string(std::random_device{}()));
  exchange_partial(nullptr, partial_.c_str());
  const mode_t mode = replaces || readers == Readers::owner_only ? 0600 : 0666;
  descriptor_ = open(partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor_ < 0 || (replaces && !copy_access(old, descriptor_))) fail(errno);
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::write(std::string_view bytes) noexcept {
  while (error_ == 0 && !bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) {
      error_ = errno;
    } else {
      bytes.remove_prefix(written);
    }
  }
}

void OutputFile::commit() {
  if (error_ != 0) fail(error_);
  if (close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  if (partial_.empty()) return;
  if (std::rename(partial_.c_str(), target_.c_str()) != 0) fail(errno);
  exchange_partial(partial_.c_str(), nullptr);
  partial_.clear();
}

void OutputFile::discard() noexcept {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (partial_.empty()) return;
  unlink(partial_.c_str());
  exchange_partial(partial_.c_str(), nullptr);
  partial_.clear();
}

void OutputFile::fail(int error) {
  discard();
  const std::string name = path_ == "-" ? "standard output" : path_;
  throw Error{Status::bad_input, "cannot write " + name + ": " + std::strerror(error)};
}

void write_file(const std::string& path, std::string_view text) {
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  OutputFile file{path};
  file.write(text);
  file.commit();
}

bool is_standard_output(const std::string& path) {
  return path == "-" || is_open_as(STDOUT_FILENO, path);
}

bool would_overwrite(const std::string& output, const std::string& other) {
  const std::string path = output == "-" ? "/dev/stdout" : output;
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return destination(path) == destination(other);
  return fs::is_regular_file(path, ignored) && fs::equivalent(path, other, ignored);
}

}  // namespace sim
