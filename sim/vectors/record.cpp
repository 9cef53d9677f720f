#include "sim/vectors/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "sim/base/octets.h"
#include "sim/base/text.h"

namespace sim::vectors {

Error fault_at(const std::string& file, int line, const std::string& message) {
  return Error{Status::bad_input, fmt::format("{}:{}: {}", file, line, message)};
}

bool Field::is(std::string_view other) const {
  return key().size() == other.size() && lower_case(key()) == lower_case(other);
}

bool Field::is_among(const std::vector<std::string>& names) const {
  return std::any_of(names.begin(), names.end(), [&](const auto& other) { return is(other); });
}

std::string Field::first_word() const {
  return lower_case(value.substr(0, value.find_first_of(" \t(")));
}

bool Record::has(std::string_view name) const {
  return std::any_of(fields.begin(), fields.end(), [&](const Field& f) { return f.is(name); });
}

const Field& Record::field(std::string_view name) const {
  for (const Field& candidate : fields) {
    if (candidate.is(name)) return candidate;
  }
  throw fault_at(file, fields.back().line,
                 fmt::format("the record that starts at line {} has no {}", line, name));
}

golden::Int Record::hex(std::string_view name) const {
  const Field& found = field(name);
  return parse_hex(found.value, fmt::format("{}:{}: {}", file, found.line, found.name));
}

size_t Record::count(std::string_view name) const {
  const Field& found = field(name);
  std::string_view digits = found.value;
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  size_t value = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (parsed.ec == std::errc{} && parsed.ptr == digits.data() + digits.size()) return value;
  throw fault_at(file, found.line,
                 found.name + " is " + excerpt(found.value) + ", and no whole number");
}

std::string Record::octets(std::string_view name) const {
  const std::string text = lower_case(field(name).value);
  if (text.empty()) return {};
  const auto digits = std::count_if(text.begin() + (text.starts_with("0x") ? 2 : 0), text.end(),
                                    [](unsigned char c) { return std::isxdigit(c) != 0; });
  return to_octets(hex(name), (digits + 1) / 2);
}

bool Record::should_pass() const {
  const Field& result = field("Result");
  const std::string word = result.first_word();
  if (word == "p" || word == "pass" || word == "true") return true;
  if (word == "f" || word == "fail" || word == "false") return false;
  throw fault_at(file, result.line,
                 result.name + " is " + excerpt(result.value) + ", neither Pass nor Fail");
}

bool Record::says(std::string_view name, std::string_view lower_case_value) const {
  return has(name) && lower_case(field(name).value) == lower_case_value;
}

std::string Record::hash_name() const {
  const size_t comma = section.find(',');
  return comma == std::string::npos ? "SHA-1" : std::string{trim(section.substr(comma + 1))};
}

std::string Record::curve_name() const {
  return std::string{trim(section.substr(0, section.find(',')))};
}

}  // namespace sim::vectors
