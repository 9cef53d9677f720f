#include "sim/protocols/keys/other_forms.h"

#include <algorithm>

#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/base/text.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/keys/point.h"
#include "sim/protocols/keys/spelling.h"
#include "sim/protocols/keys/structures.h"

namespace sim {

namespace {

using Advice = std::optional<std::string>;

Advice by_marks(std::string_view text) {
  const auto has = [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; };
  if (has("BEGIN SSH2 PUBLIC KEY")) {
    return "is an SSH public key of RFC 4716; `ssh-keygen -i -f KEY > KEY.pub` and then "
           "`ssh-keygen -e -m PKCS8 -f KEY.pub` write it as PEM";
  }
  if (has("PuTTY-User-Key-File")) {
    return "is in PuTTY's format; `puttygen KEY -O private-openssh -o NEW` converts it";
  }
  if (has("BEGIN PGP")) {
    return "is in OpenPGP's format; `gpg --export-ssh-key ID > KEY.pub` and then "
           "`ssh-keygen -e -m PKCS8 -f KEY.pub` write a public key as PEM";
  }
  if (has("ssh-ed25519")) {
    return "is an OpenSSH public key; `cut -d' ' -f2 KEY | base64 -d | tail -c 32 > KEY.raw` "
           "writes "
           "its bare point, for --curve Ed25519";
  }
  if (has("ssh-rsa") || has("ecdsa-sha2-") || has("ssh-dss")) {
    return "is an OpenSSH public key; `ssh-keygen -e -m PKCS8 -f KEY` writes it as PEM";
  }
  if (has("\"kty\"")) {
    return "is a JSON Web Key (JWK); convert it to PEM with a JOSE library, such as jwcrypto's "
           "export_to_pem()";
  }
  if (has("<RSAKeyValue") || has("<ECDSAKeyValue") || has("<ECKeyValue")) {
    return "is a key in XML; export it as PEM, in .NET with ExportSubjectPublicKeyInfoPem()";
  }
  return {};
}

bool is_whole_sequence(const std::optional<std::string>& bytes) {
  try {
    return bytes && der::first(*bytes).tag == der::Tag::sequence &&
           der::first(*bytes).whole.size() == bytes->size();
  } catch (const der::Malformed&) {
    return false;
  }
}

Advice as_bare_point(const std::string& contents, KeyUse use) {
  std::string on_curve;
  bool has_form = false;
  for (const golden::Curve* curve : named_curves()) {
    const auto bytes = bare_point(*curve, contents);
    if (!bytes) continue;
    // Anything of the right length reads as x‖y, so there only the curve's equation tells.
    const size_t size = bytes_for(curve->bits());
    has_form |= bytes->size() == 1 + size || contents.ends_with(*bytes);
    const golden::Point point{from_octets(bytes->substr(1, size)),
                              from_octets(bytes->substr(1 + size))};
    if (curve->in_field(point.x) && curve->in_field(point.y) && curve->contains(point)) {
      on_curve = curve->name;
    }
  }
  if (on_curve.empty() && !has_form) return {};
  if (use == KeyUse::as_private) return "holds only a bare point, and a private key is needed";
  return "seems to be a bare (raw) point, which needs the name of its own curve: give --curve " +
         (on_curve.empty() ? "NAME" : on_curve);
}

Advice as_bare_number(const std::string& contents, const std::string& text, KeyUse use) {
  auto bytes = decode_hex(text);
  if (!bytes && use == KeyUse::as_public) bytes = bare_25519_point(contents);
  const bool starts_as_der = static_cast<der::Tag>(contents[0]) == der::Tag::sequence;
  if (!bytes && (starts_as_der || text.find("-----") != std::string::npos)) return {};
  const size_t size = bytes.value_or(contents).size();
  const auto fits = [&](const golden::Curve* curve) { return bytes_for(curve->bits()) == size; };
  if (std::ranges::none_of(named_curves(), fits)) return {};
  std::string advice =
      "is neither PEM nor DER; if it is a raw key of " + std::to_string(size) +
      " bytes, put it into a key file that names its type, with `openssl asn1parse -genconf`";
  if (size == key_25519_bytes && use == KeyUse::as_public) {
    advice += ", or give --curve Ed25519 or --curve X25519 for such a public key";
  }
  if (size == 2 * key_25519_bytes && use == KeyUse::as_private)
    advice.append("; ") += key_is_the_seed;
  return advice;
}

}  // namespace

Advice name_other_form(const std::string& contents, KeyUse use) {
  constexpr size_t longest = 1 << 16;
  const std::string text = plain_text(contents.substr(0, longest));
  if (Advice advice = by_marks(text)) return advice;
  if (contents.empty() || contents.size() > longest) return {};
  if (is_whole_sequence(decode_hex(text)))
    return "is DER in hex; `xxd -r -p KEY > KEY.der` converts it";
  if (is_whole_sequence(decode_base64(text))) {
    return "is base64 without its BEGIN and END lines; `base64 -d -i KEY > KEY.der` converts it";
  }
  if (Advice advice = as_bare_point(contents, use)) return advice;
  return as_bare_number(contents, text, use);
}

}  // namespace sim
