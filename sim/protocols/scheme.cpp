#include "sim/protocols/scheme.h"

#include <fmt/format.h>

#include "sim/base/status.h"
#include "sim/base/text.h"

namespace sim {

namespace {

// RFC 6979's nonce and PKCS #1 v1.5 are not defined for a SHAKE.
Hash fixed_hash(const std::string& name) {
  Hash hash{name};
  if (!hash.is_extendable()) return hash;
  throw Error{Status::unsupported,
              "this build has no hash " + excerpt(name) + " for signing files"};
}

Hash demanded_hash(const std::string& demanded, const std::optional<std::string>& chosen,
                   const char* option) {
  Hash hash = fixed_hash(demanded);
  if (!chosen || fixed_hash(*chosen).function() == hash.function()) return hash;
  throw Error{Status::bad_input, fmt::format("the RSA-PSS key allows only {} {}, and not {}",
                                             option, demanded, *chosen)};
}

}  // namespace

Scheme scheme_for(const Key& key, const SchemeChoice& choice) {
  const auto* rsa = std::get_if<RsaKey>(&key);
  if (rsa == nullptr || !rsa->pss_limits) {
    Scheme scheme{.hash = fixed_hash(choice.hash.value_or("sha256")),
                  .pss = choice.pss || choice.mask_hash || choice.salt_length,
                  .salt_length = choice.salt_length};
    if (choice.mask_hash) scheme.mask_hash = fixed_hash(*choice.mask_hash);
    return scheme;
  }

  const PssLimits& limits = *rsa->pss_limits;
  const size_t salt_length = choice.salt_length.value_or(limits.least_salt);
  if (salt_length < limits.least_salt) {
    throw Error{Status::bad_input, fmt::format("the RSA-PSS key needs a salt of at least {} bytes",
                                               limits.least_salt)};
  }
  return {demanded_hash(limits.hash, choice.hash, "--hash"), true,
          demanded_hash(limits.mask_hash, choice.mask_hash, "--mgf1-hash"), salt_length};
}

}  // namespace sim
