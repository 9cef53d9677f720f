// The structure of ASN.1 values in DER, as libcrypto splits them.
//
// libcrypto's own key decoders are not used, because they compute: they refuse a point that is off
// its curve, and derive a missing public key. Both are the hardware's work.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "golden/ecdsa.h"

namespace sim::der {

// Its message goes on from the name of a file: "is cut".
struct Malformed : std::runtime_error {
  using runtime_error::runtime_error;
};

// The first byte of a value.
enum class Tag : unsigned char {
  integer = 0x02,
  bit_string = 0x03,
  octet_string = 0x04,
  identifier = 0x06,
  sequence = 0x30,
  context_0 = 0xa0,
  context_1 = 0xa1,
  context_2 = 0xa2,
  context_3 = 0xa3,
};

// A view of one value. Each accessor throws Malformed for a value of another type.
struct Value {
  Tag tag;
  std::string_view whole, contents;

  // The values inside a constructed one.
  std::vector<Value> parts() const;
  // Whether it is a sequence whose first parts have these tags.
  bool starts_with(const std::vector<Tag>& tags) const;

  // An INTEGER, taken as unsigned: some writers leave out the zero before a high first bit.
  golden::Int number() const;
  // The contents of a BIT STRING of whole bytes.
  std::string_view bits() const;
  // libcrypto's number and short name for an OBJECT IDENTIFIER. An unknown one has NID_undef, and
  // its dotted form.
  int nid() const;
  std::string name() const;
};

// The value at the start of `bytes`.
Value first(std::string_view bytes);

// SEQUENCE { r, s }. Only the one shortest encoding of two numbers that are not negative is read.
std::string encode_signature(const golden::Signature& signature);
std::optional<golden::Signature> decode_signature(std::string_view bytes);

}  // namespace sim::der
