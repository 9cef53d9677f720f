#include "ucode/common/constants.h"

#include <regex>
#include <sstream>

namespace ucode {

std::vector<Constant> verilog_constants(const SourceFile& file) {
  static const std::regex definition{
      R"(\b([A-Z][A-Z0-9_]*) *= *(?:\d+'h([0-9a-f]+)|(?:\d+'d)?(\d+)) *(?:[,;]|$))"};
  constexpr size_t none = std::string::npos;

  std::vector<Constant> constants;
  size_t column = none;  // of the last constant's comment, while that may go on
  std::istringstream lines{file.text};
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of(" \r") + 1);
    const size_t slashes = line.find("//"), before = constants.size();
    const std::string code = line.substr(0, slashes);
    const std::string comment = slashes == none ? "" : line.substr(slashes + 2);

    for (std::sregex_iterator it{code.begin(), code.end(), definition}, end; it != end; ++it) {
      const bool is_hex = (*it)[2].matched;
      const uint32_t value = std::stoul(it->str(is_hex ? 2 : 3), nullptr, is_hex ? 16 : 10);
      constants.push_back({it->str(1), value, ""});
    }
    const bool goes_on = slashes == column && code.find_first_not_of(' ') == none;
    column = constants.size() > before || goes_on ? slashes : none;
    if (column != none) constants.back().comment += comment;
  }
  for (Constant& constant : constants)
    constant.comment.erase(0, constant.comment.find_first_not_of(' '));
  return constants;
}

uint32_t verilog_constant(const SourceFile& file, const std::string& name) {
  for (const Constant& constant : verilog_constants(file)) {
    if (constant.name == name) return constant.value;
  }
  throw std::runtime_error{file.name + " has no constant " + name};
}

}  // namespace ucode
