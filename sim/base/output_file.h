// Writing users' files. Failures are Errors (bad_input) that name the file and the cause.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sim {

// Who may read a file that did not exist before. One that did keeps its owner and permissions.
enum class Readers { by_umask, owner_only };

// A file that appears under its name whole, at commit(), or not at all. A signal that ends the
// program removes what was written so far.
//
// A device, a pipe and a file that the program was given open are written as they stand, so that
// `>> log` keeps the log. "-" is standard output.
class OutputFile {
 public:
  explicit OutputFile(std::string path, Readers readers = Readers::by_umask);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  // A failure is kept for commit().
  void write(std::string_view bytes) noexcept;
  void commit();

 private:
  void open_partial(Readers readers);
  void discard() noexcept;
  [[noreturn]] void fail(int error);

  std::string path_;
  std::string target_, partial_;  // empty for what is written as it stands
  int descriptor_ = -1;
  int error_ = 0;
};

// A whole OutputFile at once, in a folder that is created if need be.
void write_file(const std::string& path, std::string_view text);

// Whether an OutputFile of this path writes to standard output, where that is not a terminal by
// another name.
bool is_standard_output(const std::string& path);

// Whether writing `output` would change the regular file at `other`, or the two would be one new
// file.
bool would_overwrite(const std::string& output, const std::string& other);

}  // namespace sim
