// The Verilog files of a design: one module a file, named after it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace synth {

// Verilog without its comments and layout, which therefore cannot change a result.
std::string strip_verilog(std::string_view text);

// SHA-256, cut to 16 hex digits.
std::string digest(std::string_view text);

class Sources {
 public:
  // Takes files, and folders to search for *.v. Each file is read once, here.
  explicit Sources(const std::vector<std::filesystem::path>& places);

  struct File {
    std::filesystem::path path;
    std::string code;  // stripped
  };

  bool has(const std::string& file_name) const { return files_.contains(file_name); }
  const File& at(const std::string& file_name) const { return files_.at(file_name); }

  // The names of the files that `top` may use, whatever its parameters.
  std::vector<std::string> reachable_from(const std::string& top) const;

 private:
  void add(const std::filesystem::path& path);

  std::map<std::string, File> files_;  // by file name
};

}  // namespace synth
