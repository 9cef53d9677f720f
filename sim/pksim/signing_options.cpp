#include "sim/pksim/signing_options.h"

#include <fmt/format.h>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/protocols/keys/spelling.h"

namespace pksim {

namespace {

using sim::Error;
using sim::Status;

void refuse_options(const Arguments& arguments, const std::vector<std::string>& options,
                    const char* owner, const sim::Key& key) {
  for (const std::string& option : options) {
    if (!arguments.has(option)) continue;
    throw Error{Status::bad_input,
                fmt::format("{} is for {}, and the key is for {}", option, owner, type_of(key))};
  }
}

std::string context_from(const Arguments& arguments) {
  const bool as_text = arguments.has("--context"), as_hex = arguments.has("--context-hex");
  if (as_text && as_hex)
    throw Error{Status::bad_input, "give --context or --context-hex, not both"};
  if (!as_text && !as_hex) return {};
  std::string context = as_text ? arguments.text("--context") : arguments.octets("--context-hex");
  if (context.size() > sim::longest_context) {
    throw Error{Status::bad_input, fmt::format("the context has {} bytes, and the limit is {}",
                                               context.size(), sim::longest_context)};
  }
  if (context.empty() && !arguments.has("--ed25519ph")) {
    throw Error{Status::bad_input,
                "Ed25519ctx needs a context of 1 byte or more; for plain Ed25519 give none"};
  }
  return context;
}

}  // namespace

std::vector<Option> with_signature_options(std::vector<Option> options) {
  constexpr auto optional = Option::Use::optional, flag = Option::Use::flag;
  options.insert(
      options.end(),
      {message_option(),
       {"--prehashed", "", "--in is the digest", flag},
       {"--hash", "NAME",
        "sha1, sha224, sha256 (the default), sha384, sha512, sha512-224, sha512-256, or sha3-224 "
        "to sha3-512",
        optional},
       {"--sig-format", "FORM", "der (the default), raw (r‖s), or hex or base64 of the default",
        optional},
       {"--pss", "", "RSA-PSS in place of PKCS #1 v1.5", flag},
       {"--mgf1-hash", "NAME", "RSA-PSS with another hash for its mask", optional},
       {"--salt-length", "N", "RSA-PSS with a salt of N bytes", optional},
       {"--ed25519ph", "", "Ed25519ph, which signs the message's SHA-512, in place of Ed25519",
        flag},
       {"--context", "TEXT", "Ed25519ph's context, or else Ed25519ctx with this one", optional},
       {"--context-hex", "HEX", "A context of any bytes", optional}});
  return with_engine_options(options);
}

sim::Scheme scheme_from(const Arguments& arguments, const sim::Key& key) {
  refuse_options(arguments, {"--ed25519ph", "--context", "--context-hex"}, "Ed25519", key);
  sim::SchemeChoice choice{.hash = arguments.optional("--hash"),
                           .mask_hash = arguments.optional("--mgf1-hash"),
                           .pss = arguments.has("--pss")};
  if (arguments.has("--salt-length")) choice.salt_length = arguments.number("--salt-length", 0);
  return scheme_for(key, choice);
}

std::string digest_from(const Arguments& arguments, const sim::Hash& hash) {
  const std::string& path = arguments.text("--in");
  if (!arguments.has("--prehashed")) return hash.digest_of_file(path);

  constexpr size_t longest = 1024;
  std::string digest;
  sim::stream_file(path, [&](std::string_view block) {
    digest += block;
    if (digest.size() <= longest) return;
    throw Error{Status::bad_input, path + " is too long for a digest, which --prehashed expects"};
  });
  if (digest.size() == hash.size()) return digest;
  const bool is_hex = sim::decode_hex(sim::plain_text(digest).substr(0, hash.size())).has_value();
  throw Error{Status::bad_input,
              fmt::format("{} has {} bytes, and a digest by {} has {}; {}", path, digest.size(),
                          hash.name(), hash.size(),
                          is_hex ? "it seems to be hex, which `xxd -r -p` converts"
                          : arguments.has("--ed25519ph") ? "Ed25519ph takes no other"
                                                         : "give its hash with --hash")};
}

sim::Ed25519Mode mode_from(const Arguments& arguments, const sim::Key25519& key) {
  if (key.curve != sim::Curve25519::ed25519) {
    throw Error{Status::bad_input,
                "the key is for X25519, which only exchanges secrets; `openssl genpkey -algorithm "
                "ED25519` makes a key for signatures"};
  }
  refuse_options(arguments, {"--pss", "--mgf1-hash", "--salt-length"}, "RSA", key);
  if (const auto hash = arguments.optional("--hash"); hash && sim::Hash{*hash}.sha2_bits() != 512) {
    throw Error{Status::bad_input, "Ed25519's hash is always SHA-512, and --hash says " + *hash};
  }
  if (arguments.has("--prehashed") && !arguments.has("--ed25519ph")) {
    throw Error{Status::bad_input,
                "Ed25519 signs the whole message; with --ed25519ph, --prehashed takes its SHA-512"};
  }
  return {{arguments.has("--ed25519ph"), context_from(arguments)}, arguments.has("--prehashed")};
}

sim::Message message_from(const Arguments& arguments, int passes) {
  if (arguments.has("--prehashed"))
    return sim::Message{digest_from(arguments, sim::Hash{"sha512"})};
  return sim::Message::in_file(arguments.text("--in"), passes);
}

}  // namespace pksim
