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

std::optional<std::string> unwrapped(const Curve& curve, const std::string& bytes) {
  if (has_point_form(curve, bytes)) return bytes;
  if (bytes.size() == 2 * bytes_for(curve.bits())) return uncompressed + bytes;
  try {
    const der::Value value = der::first(bytes);
    if (value.tag == der::Tag::octet_string && value.whole.size() == bytes.size() &&
        has_point_form(curve, value.contents)) {
      return std::string{value.contents};
    }
    return {};
  } catch (const der::Malformed&) {
    return {};
  }
}

}  // namespace

golden::Point decode_point(const Curve& curve, std::string_view bytes) {
  if (bytes == std::string_view{"\0", 1}) {
    throw Error{Status::not_on_curve, "has the point at infinity as its public key"};
  }
  if (!has_point_form(curve, bytes)) {
    throw der::Malformed{"is damaged: its public key is not in a form for " + curve.name};
  }
  const size_t size = bytes_for(curve.bits());
  const bool y_bit = bytes[0] % 2 == 1;
  golden::Point point{from_octets(bytes.substr(1, size)), from_octets(bytes.substr(1 + size))};
  // An x that has no y goes on as (x, 0), which the engine then refuses for the right reason.
  if (is_compressed(bytes)) return golden::decompress(curve, point.x, y_bit).value_or(point);
  if (is_hybrid(bytes) && curve.in_field(point.x) && curve.in_field(point.y) &&
      curve.contains(point) && golden::compression_bit(curve, point) != y_bit) {
    throw der::Malformed{"is damaged: its hybrid point contradicts itself"};
  }
  return point;
}

std::optional<std::string> bare_point(const Curve& curve, const std::string& contents) {
  constexpr size_t longest = 2048;  // twice the largest point as hex with colons in UTF-16
  if (contents.size() > longest) return {};
  // Text comes first, since its length may be that of a point by chance.
  const std::string text = plain_text(contents);
  if (const auto bytes = decode_hex(text)) return unwrapped(curve, *bytes);
  if (const auto bytes = decode_base64(text)) return unwrapped(curve, *bytes);
  return unwrapped(curve, contents);
}

}  // namespace sim
