// Numbers and words as users type them.
#pragma once

#include <string>
#include <string_view>

#include "golden/int.h"

namespace sim {

// Big-endian hex in either case and of any length, with or without 0x, colons and white space.
// Throws Error (bad_input) with a message that starts with `what`.
golden::Int parse_hex(std::string_view text, const std::string& what);

// Lower-case hex, padded with zeros to the whole bytes that hold `bits` bits.
std::string to_hex(const golden::Int& value, int bits = 0);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

// ASCII from UTF-8 or UTF-16, with "\n" for every kind of line end.
std::string plain_text(std::string text);

// The start of `text` in quotes, with ? for each unprintable byte: safe to put in a message.
std::string excerpt(std::string_view text);

}  // namespace sim
