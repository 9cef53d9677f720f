#include "sim/protocols/keys/chain.h"

#include <algorithm>
#include <optional>

#include "sim/protocols/keys/der.h"

namespace sim {

namespace {

using der::Tag;

struct Names {
  std::string_view issuer, subject;
};

// RFC 5280, section 4.1: [version], serial number, algorithm, issuer, validity, subject, key.
std::optional<Names> names_in(std::string_view bytes) try {
  const der::Value certificate = der::first(bytes);
  if (!certificate.starts_with({Tag::sequence, Tag::sequence, Tag::bit_string})) return {};
  const auto fields = certificate.parts()[0].parts();
  const size_t serial = !fields.empty() && fields[0].tag == Tag::context_0 ? 1 : 0;
  if (fields.size() < serial + 6) return {};
  return Names{fields[serial + 2].whole, fields[serial + 4].whole};
} catch (const der::Malformed&) {
  return {};
}

}  // namespace

bool starts_with_issuer(const std::vector<std::string>& values) {
  const auto first = values.empty() ? std::nullopt : names_in(values.front());
  return first && std::ranges::any_of(values, [&](const std::string& value) {
           const auto other = names_in(value);
           return other && other->issuer == first->subject && other->subject != first->subject;
         });
}

}  // namespace sim
