// Bytes spelt as base64 or hex, as users paste them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sim {

// Either alphabet, with or without padding. White space carries no meaning. Empty for other text.
std::optional<std::string> decode_base64(std::string_view text);
std::string encode_base64(std::string_view bytes);

// Whole bytes, with or without 0x, colons and white space. Empty for other text.
std::optional<std::string> decode_hex(std::string_view text);
std::string encode_hex(std::string_view bytes);

}  // namespace sim
