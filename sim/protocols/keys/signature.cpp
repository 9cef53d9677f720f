#include "sim/protocols/keys/signature.h"

#include <fmt/format.h>

#include <array>

#include "sim/base/octets.h"
#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/keys/spelling.h"

namespace sim {

namespace {

using Bytes = std::optional<std::string>;
using Format = SignatureFormat;

struct Form {
  SignatureFormat format;
  const char *word, *description;
};

// Text comes before `raw`, whose length it may have by chance.
constexpr std::array forms{
    Form{Format::der, "der", "binary, as OpenSSL writes it"}, Form{Format::hex, "hex", "hex"},
    Form{Format::base64, "base64", "base64"}, Form{Format::raw, "raw", "raw r‖s (IEEE P1363)"}};

size_t half_size(const CurveKey& key) { return bytes_for(golden::bit_length(key.curve->order)); }

Bytes from_raw(const std::string& bytes, const Key& key) {
  const auto* on_curve = std::get_if<CurveKey>(&key);
  if (on_curve == nullptr) return bytes;
  // On K-233 and K-409 the field has a byte more than the order, and some writers pad to that.
  const size_t half = bytes.size() / 2;
  if (bytes.size() % 2 != 0 ||
      (half != half_size(*on_curve) && half != bytes_for(on_curve->curve->bits()))) {
    return {};
  }
  return der::encode_signature(
      {from_octets(bytes.substr(0, half)), from_octets(bytes.substr(half))});
}

// `openssl dgst -hex` puts "NAME(FILE)= " before the digits.
Bytes from_hex(const std::string& contents) {
  const std::string text = plain_text(contents);
  const size_t label = text.rfind(")=");
  return decode_hex(label == std::string::npos ? text : text.substr(label + 2));
}

bool is_signature(const Bytes& bytes, const Key& key) {
  if (!bytes) return false;
  if (std::holds_alternative<Key25519>(key)) return bytes->size() == ed25519_signature_bytes;
  const auto* rsa = std::get_if<RsaKey>(&key);
  if (rsa == nullptr) return der::decode_signature(*bytes).has_value();
  return bytes->size() == bytes_for(golden::bit_length(rsa->numbers.n));
}

}  // namespace

SignatureFormat parse_signature_format(const std::string& word) {
  for (const Form& form : forms) {
    if (lower_case(word) == form.word) return form.format;
  }
  throw Error{Status::bad_input,
              "unknown signature format " + excerpt(word) + ": choose der, raw, hex or base64"};
}

std::string write_signature(const std::string& signature, SignatureFormat format, const Key& key) {
  if (format == Format::hex) return encode_hex(signature) + '\n';
  if (format == Format::base64) return encode_base64(signature) + '\n';
  const auto* on_curve = std::get_if<CurveKey>(&key);
  if (format == Format::der || on_curve == nullptr) return signature;
  const auto [r, s] = der::decode_signature(signature).value();
  return to_octets(r, half_size(*on_curve)) + to_octets(s, half_size(*on_curve));
}

Bytes read_signature(const std::string& contents, SignatureFormat format, const Key& key) {
  if (format == Format::der) return contents;
  if (format == Format::raw) return from_raw(contents, key);
  constexpr size_t longest = 1 << 16;
  if (contents.size() > longest) return {};
  return format == Format::hex ? from_hex(contents) : decode_base64(plain_text(contents));
}

std::optional<std::string> name_signature_form(const std::string& contents, SignatureFormat format,
                                               const Key& key) {
  if (is_signature(read_signature(contents, format, key), key)) return {};
  for (const Form& form : forms) {
    const Bytes bytes = read_signature(contents, form.format, key);
    if (is_signature(bytes, key)) {
      return fmt::format("it seems to be {}; give --sig-format {}", form.description, form.word);
    }
    if (bytes && form.format != Format::der && is_signature(from_raw(*bytes, key), key)) {
      return fmt::format(
          "it seems to be raw r‖s in {}; decode it with `{}`, and give --sig-format raw", form.word,
          form.format == Format::hex ? "xxd -r -p" : "base64 -d` or `basenc --base64url -d");
    }
  }
  for (const std::string_view end : {"\n", "\r\n"}) {
    if (contents.ends_with(end) &&
        is_signature(contents.substr(0, contents.size() - end.size()), key)) {
      return "a line end follows it";
    }
  }
  if (read_signature(contents, format, key)) return {};
  if (format != Format::raw)
    return fmt::format("it is not {}", format == Format::hex ? "hex" : "base64");
  return fmt::format("it has {} bytes, and raw r‖s has {}", contents.size(),
                     2 * half_size(std::get<CurveKey>(key)));
}

}  // namespace sim
