#include "sim/pksim/streams.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/base/output_file.h"
#include "sim/base/status.h"

namespace pksim {

namespace {

const std::vector<std::string> outputs{"--out", "--wave"};
const std::vector<std::string> inputs{"--key", "--peer", "--in", "--sig"};

bool goes_to_standard_output(const Arguments& arguments, const std::string& option) {
  return arguments.has(option) && sim::is_standard_output(arguments.text(option));
}

std::string path_of(const Arguments& arguments, const std::string& option) {
  const std::string& path = arguments.text(option);
  return option == "--in" && path == "-" ? "/dev/stdin" : path;
}

bool is_one_pipe(const std::string& first, const std::string& second) {
  struct stat one {};
  struct stat other {};
  return stat(first.c_str(), &one) == 0 && stat(second.c_str(), &other) == 0 &&
         S_ISFIFO(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

// Of the options that were given.
void refuse_pairs(const Arguments& arguments, const std::vector<std::string>& firsts,
                  const std::vector<std::string>& seconds,
                  bool (*clash)(const std::string&, const std::string&), const char* what) {
  for (const std::string& first : firsts) {
    for (const std::string& second : seconds) {
      if (first != second && arguments.has(first) && arguments.has(second) &&
          clash(path_of(arguments, first), path_of(arguments, second))) {
        throw sim::Error{sim::Status::bad_input,
                         fmt::format("{} names the same {} as {}", first, what, second)};
      }
    }
  }
}

}  // namespace

void reserve_standard_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void put(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
}

std::FILE* report_stream(const Arguments& arguments) {
  for (const std::string& option : outputs) {
    if (goes_to_standard_output(arguments, option)) return stderr;
  }
  return stdout;
}

void check_files_apart(const Arguments& arguments) {
  if (goes_to_standard_output(arguments, "--out") && goes_to_standard_output(arguments, "--wave")) {
    throw sim::Error{sim::Status::bad_input, "--out and --wave both go to standard output"};
  }
  refuse_pairs(arguments, outputs, inputs, sim::would_overwrite, "file");
  refuse_pairs(arguments, outputs, outputs, sim::would_overwrite, "file");
  refuse_pairs(arguments, inputs, inputs, is_one_pipe, "pipe");
}

}  // namespace pksim
