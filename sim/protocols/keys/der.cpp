#include "sim/protocols/keys/der.h"

#include <openssl/asn1.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>

#include <array>

#include "sim/base/octets.h"
#include "sim/openssl/handles.h"

namespace sim::der {

namespace {

void expect(bool well_formed) {
  if (!well_formed) throw Malformed{"is damaged, or no key file: its ASN.1 is not that of a key"};
}

openssl::Owned<ASN1_OBJECT> object_of(const Value& value) {
  const unsigned char* start = unsigned_data(value.whole);
  ASN1_OBJECT* object = d2i_ASN1_OBJECT(nullptr, &start, value.whole.size());
  ERR_clear_error();
  expect(object != nullptr);
  return {object, ASN1_OBJECT_free};
}

}  // namespace

Value first(std::string_view bytes) {
  constexpr int failed = 0x80, indefinite = 0x01;
  expect(!bytes.empty());
  const unsigned char* contents = unsigned_data(bytes);
  long length = 0;
  int tag = 0, tag_class = 0;
  const int flags = ASN1_get_object(&contents, &length, &tag, &tag_class, bytes.size());
  ERR_clear_error();
  if ((flags & failed) != 0) throw Malformed{"is cut or damaged: it ends inside an ASN.1 value"};
  expect((flags & indefinite) == 0);
  const size_t header = contents - unsigned_data(bytes);
  return {static_cast<Tag>(bytes[0]), bytes.substr(0, header + length),
          bytes.substr(header, length)};
}

std::vector<Value> Value::parts() const {
  constexpr size_t most = 64;  // no structure that leads to a key has more
  expect((static_cast<int>(tag) & V_ASN1_CONSTRUCTED) != 0);
  std::vector<Value> values;
  for (auto rest = contents; !rest.empty(); rest.remove_prefix(values.back().whole.size())) {
    expect(values.size() < most);
    values.push_back(first(rest));
  }
  return values;
}

bool Value::starts_with(const std::vector<Tag>& tags) const {
  if (tag != Tag::sequence) return false;
  std::string_view rest = contents;
  for (const Tag wanted : tags) {
    if (rest.empty() || static_cast<Tag>(rest[0]) != wanted) return false;
    rest.remove_prefix(first(rest).whole.size());
  }
  return true;
}

golden::Int Value::number() const {
  expect(tag == Tag::integer && !contents.empty());
  return from_octets(contents);
}

std::string_view Value::bits() const {
  expect(tag == Tag::bit_string && contents.starts_with('\0'));
  return contents.substr(1);
}

int Value::nid() const { return OBJ_obj2nid(object_of(*this).get()); }

std::string Value::name() const {
  if (nid() != NID_undef) return OBJ_nid2sn(nid());
  std::array<char, 64> dotted{};
  OBJ_obj2txt(dotted.data(), dotted.size(), object_of(*this).get(), 1);
  return dotted.data();
}

std::string encode_signature(const golden::Signature& signature) {
  const auto pair = openssl::own(ECDSA_SIG_new(), ECDSA_SIG_free);
  auto r = openssl::to_bignum(signature.r), s = openssl::to_bignum(signature.s);
  openssl::require(ECDSA_SIG_set0(pair.get(), r.release(), s.release()) == 1);
  const int length = i2d_ECDSA_SIG(pair.get(), nullptr);
  openssl::require(length > 0);
  std::string bytes(length, '\0');
  unsigned char* end = writable_data(bytes);
  i2d_ECDSA_SIG(pair.get(), &end);
  return bytes;
}

std::optional<golden::Signature> decode_signature(std::string_view bytes) {
  constexpr size_t longest = 1024;  // many times that of any curve
  if (bytes.size() > longest) return {};
  try {
    const auto parts = first(bytes).parts();
    expect(parts.size() == 2);
    golden::Signature signature{parts[0].number(), parts[1].number()};
    expect(encode_signature(signature) == bytes);
    return signature;
  } catch (const Malformed&) {
    return {};
  }
}

}  // namespace sim::der
