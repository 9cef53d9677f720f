#include "sim/protocols/keys/spelling.h"

#include <openssl/evp.h>

#include <algorithm>
#include <cctype>

#include "sim/base/octets.h"
#include "sim/base/text.h"

namespace sim {

namespace {

std::string without_space(std::string_view text) {
  std::string kept{text};
  std::erase_if(kept, [](unsigned char c) { return std::isspace(c) != 0; });
  return kept;
}

}  // namespace

std::optional<std::string> decode_base64(std::string_view text) {
  std::string digits = without_space(text);
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');
  digits.erase(digits.find_last_not_of('=') + 1);
  const size_t count = digits.size();
  const auto is_digit = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '+' || c == '/';
  };
  if (count == 0 || count % 4 == 1 || !std::ranges::all_of(digits, is_digit)) return {};

  digits.resize((count + 3) / 4 * 4, '=');
  std::string bytes(digits.size(), '\0');
  if (EVP_DecodeBlock(writable_data(bytes), unsigned_data(digits), digits.size()) < 0) return {};
  bytes.resize(count * 3 / 4);
  return bytes;
}

std::string encode_base64(std::string_view bytes) {
  std::string text(bytes.size() * 4 / 3 + 5, '\0');
  text.resize(EVP_EncodeBlock(writable_data(text), unsigned_data(bytes), bytes.size()));
  return text;
}

std::optional<std::string> decode_hex(std::string_view text) {
  std::string digits = lower_case(without_space(text));
  std::erase(digits, ':');
  if (digits.starts_with("0x")) digits.erase(0, 2);
  if (digits.empty() || digits.size() % 2 != 0 ||
      digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return {};
  }
  return to_octets(golden::Int{digits, 16}, digits.size() / 2);
}

std::string encode_hex(std::string_view bytes) {
  return to_hex(from_octets(bytes), 8 * static_cast<int>(bytes.size()));
}

}  // namespace sim
