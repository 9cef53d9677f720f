// pksim sign, pksim verify and pksim ecdh
#include "sim/protocols/protocols.h"

#include <fmt/format.h>

#include "sim/base/curve.h"
#include "sim/base/files.h"
#include "sim/base/output_file.h"
#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/pksim/command.h"
#include "sim/protocols/keys/signature.h"
#include "sim/protocols/keys/spelling.h"

namespace pksim {

namespace {

using sim::Error;
using sim::KeyUse;
using sim::Status;

// A file that an option names. It is read once, since it may be a pipe.
struct Input {
  Input(const Arguments& arguments, const std::string& option)
      : path{arguments.text(option)}, contents{sim::read_file(path)} {}

  sim::Key private_key() const { return sim::parse_key(contents, path, KeyUse::as_private); }

  sim::Key public_key(const Arguments& arguments) const {
    const auto curve = arguments.optional("--curve");
    return sim::parse_key(contents, path, KeyUse::as_public,
                          curve ? &sim::curve_named(*curve) : nullptr);
  }

  bool is_key() const try {
    sim::parse_key(contents, path, KeyUse::as_public);
    return true;
  } catch (const Error&) {
    return false;
  }

  std::string path, contents;
};

sim::Scheme scheme_from(const Arguments& arguments, const sim::Key& key) {
  sim::SchemeChoice choice{.hash = arguments.optional("--hash"),
                           .mask_hash = arguments.optional("--mgf1-hash"),
                           .pss = arguments.has("--pss")};
  if (arguments.has("--salt-length")) choice.salt_length = arguments.number("--salt-length", 0);
  return scheme_for(key, choice);
}

sim::SignatureFormat format_from(const Arguments& arguments) {
  return sim::parse_signature_format(arguments.optional("--sig-format").value_or("der"));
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
                                 : "give its hash with --hash")};
}

template <class Outcome>
void add_cycles(Report& report, const Outcome& outcome) {
  if (outcome.cycles) report.fields["cycles"] = *outcome.cycles;
  if (outcome.setup_cycles) report.fields["setup_cycles"] = *outcome.setup_cycles;
}

Report sign(const Arguments& arguments) {
  const sim::Setup setup = arguments.setup();
  const sim::SignatureFormat format = format_from(arguments);
  const sim::Key key = Input{arguments, "--key"}.private_key();
  const sim::Scheme scheme = scheme_from(arguments, key);
  sim::OutputFile out{arguments.text("--out")};

  const sim::Octets signature = sim::sign(key, scheme, digest_from(arguments, scheme.hash), setup);
  out.write(write_signature(signature.bytes, format, key));
  out.commit();
  Report report;
  add_cycles(report, signature);
  return report;
}

sim::Key verifying_key(const Arguments& arguments, const Input& key, const Input& signature) try {
  return key.public_key(arguments);
} catch (const Error& error) {
  if (!signature.is_key() || key.is_key()) throw;
  throw Error{Status::bad_input,
              fmt::format("--key and --sig seem to be swapped: {} is a key, and {}", signature.path,
                          error.what())};
}

Report verify(const Arguments& arguments) {
  const sim::Setup setup = arguments.setup();
  const sim::SignatureFormat format = format_from(arguments);
  const Input key_file{arguments, "--key"}, signature_file{arguments, "--sig"};
  const sim::Key key = verifying_key(arguments, key_file, signature_file);
  const sim::Scheme scheme = scheme_from(arguments, key);
  const std::string signature = read_signature(signature_file.contents, format, key).value_or("");

  const sim::Verification verdict =
      sim::verify(key, scheme, digest_from(arguments, scheme.hash), signature, setup);
  Report report;
  report.fields["valid"] = verdict.valid;
  if (!verdict.valid) {
    std::string cause =
        name_signature_form(signature_file.contents, format, key).value_or(verdict.fault);
    if (signature_file.is_key()) cause = signature_file.path + " is a key file";
    if (const size_t keys = sim::count_keys(key_file.contents); keys > 1) {
      cause += fmt::format("; of the {} keys in {}, the first was used", keys, key_file.path);
    }
    report.fields["message"] = "the signature is invalid: " + cause;
  }
  add_cycles(report, verdict);
  report.exit_code = verdict.valid ? 0 : 1;
  return report;
}

Report ecdh(const Arguments& arguments) {
  const sim::Setup setup = arguments.setup();
  const sim::Key key = Input{arguments, "--key"}.private_key();
  const sim::Key peer = Input{arguments, "--peer"}.public_key(arguments);
  std::optional<sim::OutputFile> out;
  if (arguments.has("--out")) out.emplace(arguments.text("--out"), sim::Readers::owner_only);

  const sim::Octets secret = sim::shared_secret(key, peer, arguments.has("--cofactor"), setup);
  if (out) {
    out->write(secret.bytes);
    out->commit();
  }
  Report report;
  report.fields["secret"] = sim::encode_hex(secret.bytes);
  add_cycles(report, secret);
  return report;
}

Option private_key_option() { return {"--key", "FILE", "The private key, in PEM or DER"}; }

Option public_key_option(const std::string& name) {
  return {name, "FILE", "The public key, or a certificate or private key that holds it"};
}

Option bare_point_option() {
  return {"--curve", "NAME", "The public key may then be a bare point", Option::Use::optional};
}

// After a command's own.
std::vector<Option> with_engine_options(std::vector<Option> options) {
  options.insert(options.end(),
                 {arch_option(), wave_option(), bus_option(), port_option(), prepared_option()});
  return options;
}

std::vector<Option> with_signature_options(std::vector<Option> options) {
  constexpr auto optional = Option::Use::optional, flag = Option::Use::flag;
  options.insert(
      options.end(),
      {{"--in", "FILE", "The message; - for standard input"},
       {"--prehashed", "", "--in is the digest", flag},
       {"--hash", "NAME",
        "sha1, sha224, sha256 (the default), sha384, sha512, sha512-224, sha512-256, or sha3-224 "
        "to sha3-512",
        optional},
       {"--sig-format", "FORM", "der (the default), raw (r‖s), or hex or base64 of the default",
        optional},
       {"--pss", "", "RSA-PSS in place of PKCS #1 v1.5", flag},
       {"--mgf1-hash", "NAME", "RSA-PSS with another hash for its mask", optional},
       {"--salt-length", "N", "RSA-PSS with a salt of N bytes", optional}});
  return with_engine_options(options);
}

const sim::Register<Command> sign_command{
    {"sign", "Sign a file with ECDSA or RSA, as `openssl dgst -sign` does",
     with_signature_options({private_key_option(),
                             {"--out", "FILE", "The signature to write; - for standard output"}}),
     sign}};

const sim::Register<Command> verify_command{
    {"verify", "Verify a file's signature, as `openssl dgst -verify` does",
     with_signature_options(
         {public_key_option("--key"), bare_point_option(), {"--sig", "FILE", "The signature"}}),
     verify}};

const sim::Register<Command> ecdh_command{
    {"ecdh", "Derive a shared secret, as `openssl pkeyutl -derive` does",
     with_engine_options(
         {private_key_option(),
          public_key_option("--peer"),
          bare_point_option(),
          {"--cofactor", "", "Multiply by the curve's cofactor too", Option::Use::flag},
          {"--out", "FILE", "Also write the secret's bytes to a file; - for standard output",
           Option::Use::optional}}),
     ecdh}};

}  // namespace

}  // namespace pksim
