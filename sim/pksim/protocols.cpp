// pksim sign, pksim verify and pksim ecdh
#include "sim/protocols/protocols.h"

#include <fmt/format.h>

#include "sim/base/curve.h"
#include "sim/base/files.h"
#include "sim/base/output_file.h"
#include "sim/base/status.h"
#include "sim/pksim/signing_options.h"
#include "sim/protocols/curve25519.h"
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
                          curve ? sim::any_curve_named(*curve) : sim::AnyCurve{});
  }

  bool is_key() const try {
    sim::parse_key(contents, path, KeyUse::as_public);
    return true;
  } catch (const Error&) {
    return false;
  }

  std::string path, contents;
};

sim::SignatureFormat format_from(const Arguments& arguments) {
  return sim::parse_signature_format(arguments.optional("--sig-format").value_or("der"));
}

sim::Octets signature_of(const Arguments& arguments, const sim::Key& key, const sim::Setup& setup) {
  if (const auto* edwards = std::get_if<sim::Key25519>(&key)) {
    const sim::Ed25519Mode mode = mode_from(arguments, *edwards);
    sim::Message message = message_from(arguments, mode.passes());
    return sim::sign(*edwards, mode, message, setup);
  }
  const sim::Scheme scheme = scheme_from(arguments, key);
  return sim::sign(key, scheme, digest_from(arguments, scheme.hash), setup);
}

sim::Verification verdict_on(const Arguments& arguments, const sim::Key& key,
                             const std::string& signature, const sim::Setup& setup) {
  if (const auto* edwards = std::get_if<sim::Key25519>(&key)) {
    const sim::Ed25519Mode mode = mode_from(arguments, *edwards);
    sim::Message message = message_from(arguments, 1);
    return sim::verify(*edwards, mode, message, signature, setup);
  }
  const sim::Scheme scheme = scheme_from(arguments, key);
  return sim::verify(key, scheme, digest_from(arguments, scheme.hash), signature, setup);
}

Report sign(const Arguments& arguments) {
  const sim::Setup setup = arguments.setup();
  const sim::SignatureFormat format = format_from(arguments);
  const sim::Key key = Input{arguments, "--key"}.private_key();
  sim::OutputFile out{arguments.text("--out")};

  const sim::Octets signature = signature_of(arguments, key, setup);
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
  const std::string signature = read_signature(signature_file.contents, format, key).value_or("");

  const sim::Verification verdict = verdict_on(arguments, key, signature, setup);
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

Option blind_option() {
  return {"--blind", "", "Blind the private key's operation, in the vault", Option::Use::flag};
}

Option sealed_option() {
  return {"--sealed", "", "Seal the private key in the vault first, which blinds too",
          Option::Use::flag};
}

Option public_key_option(const std::string& name) {
  return {name, "FILE", "The public key, or a certificate or private key that holds it"};
}

Option bare_point_option() {
  return {"--curve", "NAME", "The public key may then be a bare point", Option::Use::optional};
}

const sim::Register<Command> sign_command{
    {"sign", "Sign a file with ECDSA, RSA or Ed25519, as OpenSSL does",
     with_signature_options({private_key_option(),
                             blind_option(),
                             sealed_option(),
                             {"--out", "FILE", "The signature to write; - for standard output"}}),
     sign}};

const sim::Register<Command> verify_command{
    {"verify", "Verify a file's signature, as OpenSSL does",
     with_signature_options(
         {public_key_option("--key"), bare_point_option(), {"--sig", "FILE", "The signature"}}),
     verify}};

const sim::Register<Command> ecdh_command{
    {"ecdh", "Derive a shared secret by ECDH or X25519, as `openssl pkeyutl -derive` does",
     with_engine_options(
         {private_key_option(),
          blind_option(),
          sealed_option(),
          public_key_option("--peer"),
          bare_point_option(),
          {"--cofactor", "", "Multiply by the curve's cofactor too", Option::Use::flag},
          {"--out", "FILE", "Also write the secret's bytes to a file; - for standard output",
           Option::Use::optional}}),
     ecdh}};

}  // namespace

}  // namespace pksim
