// The padding of an RSA signature record.
//
// ACVP names it in a field, sigType. CAVP's records of all three paddings can have the same fields,
// so there the reader adds that field.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/vectors/record.h"

namespace sim::vectors {

enum class Padding { pkcs1, pss, x931 };

// From a comment such as "SigVer PKCS#1 RSASSA-PSS".
std::optional<Padding> padding_in_title(std::string_view comment);

// Gives sigType to a section's signature records. Titles get lost and can be wrong, so a signature
// that is said to be valid decides first, then the title, then any signature. The default is
// PKCS #1 v1.5.
void settle_padding(std::span<Record> section, std::optional<Padding> title);

// The rest throw Error (unsupported) for X9.31, and for what this build lacks.

// What the record's message encodes to: nothing for PSS without a salt, and two numbers where
// `SaltVal = 00` may be an empty salt or a zero byte.
std::vector<golden::Int> encodings(const Record& record);

// Whether `encoded` is an encoding of the record's message, with its salt if it has one.
bool is_encoding(const Record& record, const golden::Int& encoded);

}  // namespace sim::vectors
