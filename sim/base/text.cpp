#include "sim/base/text.h"

#include <cctype>

#include "sim/base/status.h"

namespace sim {

golden::Int parse_hex(std::string_view text, const std::string& what) {
  text = trim(text);
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);

  std::string digits;
  for (const unsigned char c : text) {
    if (std::isxdigit(c) != 0) {
      digits += static_cast<char>(c);
    } else if (c != ':' && std::isspace(c) == 0) {
      const std::string culprit(1, static_cast<char>(c));
      throw Error{Status::bad_input, what + " is not hex: it contains " + excerpt(culprit)};
    }
  }
  if (digits.empty()) throw Error{Status::bad_input, what + " has no hex digits"};
  return golden::Int{digits, 16};
}

std::string to_hex(const golden::Int& value, int bits) {
  const std::string digits = value.get_str(16);
  const size_t width = (bits + 7) / 8 * 2;
  return std::string(width > digits.size() ? width - digits.size() : 0, '0') + digits;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  for (const unsigned char c : text) lower += static_cast<char>(std::tolower(c));
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string plain_text(std::string text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    text.erase(0, 2);
    std::erase(text, '\0');
  }
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' && static_cast<unsigned char>(text[i]) < 0x80) {
      plain += text[i];
    } else if (text.compare(i, 3, "\xef\xbb\xbf") == 0) {
      i += 2;  // files that were joined have a mark in the middle too
    } else if (text.compare(i, 2, "\xc2\xa0") == 0) {
      plain += ' ';  // a no-break space, from a web page
      ++i;
    } else if (text.compare(i, 2, "\r\n") != 0) {
      plain += text[i] == '\r' ? '\n' : text[i];
    }
  }
  return plain;
}

std::string excerpt(std::string_view text) {
  constexpr size_t longest = 40;
  std::string shown = "'";
  for (const unsigned char c : text.substr(0, longest)) {
    shown += std::isprint(c) != 0 ? static_cast<char>(c) : '?';
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace sim
