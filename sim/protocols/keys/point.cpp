#include "sim/protocols/keys/point.h"

#include "golden/compression.h"
#include "sim/base/octets.h"
#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/keys/spelling.h"

namespace sim {

namespace {

using golden::Curve;

constexpr char uncompressed = 4;

bool is_compressed(std::string_view bytes) { return bytes[0] == 2 || bytes[0] == 3; }
bool is_hybrid(std::string_view bytes) { return bytes[0] == 6 || bytes[0] == 7; }

bool has_point_form(const Curve& curve, std::string_view bytes) {
  const size_t size = bytes_for(curve.bits());
  if (bytes.size() == 1 + size) return is_compressed(bytes);
  return bytes.size() == 1 + 2 * size && (bytes[0] == uncompressed || is_hybrid(bytes));
}

// The contents of an OCTET STRING that fills the bytes, or else nothing.
std::string unwrapped(const std::string& bytes) try {
  const der::Value value = der::first(bytes);
  const bool wraps = value.tag == der::Tag::octet_string && value.whole.size() == bytes.size();
  return wraps ? std::string{value.contents} : "";
} catch (const der::Malformed&) {
  return "";
}

// What a short file spells in hex or base64, or else its bytes.
std::string spelt_bytes(const std::string& contents) {
  constexpr size_t longest = 2048;  // twice the largest point as hex with colons in UTF-16
  if (contents.size() > longest) return "";
  // Text comes first, since its length may be that of a point by chance.
  const std::string text = plain_text(contents);
  if (const auto bytes = decode_hex(text)) return *bytes;
  return decode_base64(text).value_or(contents);
}

}  // namespace

CurveKey decode_public_key(const Curve& curve, std::string_view bytes) {
  if (bytes == std::string_view{"\0", 1}) {
    throw Error{Status::not_on_curve, "has the point at infinity as its public key"};
  }
  if (!has_point_form(curve, bytes)) {
    throw der::Malformed{"is damaged: its public key is not in a form for " + curve.name};
  }
  const size_t size = bytes_for(curve.bits());
  const bool y_bit = bytes[0] % 2 == 1;
  const golden::Point point{from_octets(bytes.substr(1, size)),
                            from_octets(bytes.substr(1 + size))};
  if (is_compressed(bytes)) return {.curve = &curve, .compressed = {{point.x, y_bit}}};
  if (is_hybrid(bytes) && curve.in_field(point.x) && curve.in_field(point.y) &&
      curve.contains(point) && golden::compression_bit(curve, point) != y_bit) {
    throw der::Malformed{"is damaged: its hybrid point contradicts itself"};
  }
  return {.curve = &curve, .point = point};
}

std::optional<std::string> bare_point(const Curve& curve, const std::string& contents) {
  std::string bytes = spelt_bytes(contents);
  if (has_point_form(curve, bytes)) return bytes;
  if (bytes.size() == 2 * bytes_for(curve.bits())) return uncompressed + bytes;
  if (has_point_form(curve, unwrapped(bytes))) return unwrapped(bytes);
  return {};
}

std::optional<std::string> bare_25519_point(const std::string& contents) {
  const std::string bytes = spelt_bytes(contents);
  for (const std::string& key : {bytes, unwrapped(bytes)}) {
    if (key.size() == key_25519_bytes) return key;
  }
  return {};
}

}  // namespace sim
