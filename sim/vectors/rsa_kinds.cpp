// The kinds of record on RSA.
#include <fmt/format.h>

#include "sim/backend.h"
#include "sim/base/registry.h"
#include "sim/base/text.h"
#include "sim/vectors/padding.h"
#include "sim/vectors/verdicts.h"

namespace sim::vectors {

namespace {

using golden::Int;

// One of the key's numbers.
Int key_field(const Record& record, const std::string& name) {
  Int value = record.hex(name);
  if (golden::bit_length(value) > max_modular_bits) {
    throw Error{Status::unsupported,
                fmt::format("this build has no RSA above {} bits", max_modular_bits)};
  }
  return value;
}

std::string describe(const ModularReply& reply) {
  return reply.status == Status::ok ? to_hex(reply.value) : name(reply.status);
}

// A record that is said to fail has no value, so nor has one whose verdict is wrong.
Verdict expect_value(const Record& record, const std::string& field, const ModularReply& reply) {
  if (!record.has(field) && record.has("Result")) {
    return Mismatch{"Result", "a pass, but the record has no result", describe(reply)};
  }
  const Int expected = record.hex(field);
  if (reply.status == Status::ok && reply.value == expected) return {};
  return Mismatch{field, to_hex(expected), describe(reply)};
}

// The only refusal in NIST's records is that of an input not below the modulus.
Verdict expect_refusal(const Record& record, const std::string& field, const ModularReply& reply) {
  if (reply.status == Status::out_of_range) return {};
  return Mismatch{field, record.field(field).value, describe(reply)};
}

std::unique_ptr<ModularEngine> modular_engine(const Setup& setup) {
  return engine_for<ModularEngine>({Operation::modular, setup});
}

ModularReply public_operation(const Record& record, const Setup& setup, const std::string& input) {
  return modular_engine(setup)->public_power(record.hex(input), key_field(record, "e"),
                                             key_field(record, "n"));
}

// With the CRT values that a key loader would derive. Those that the record has must be the same.
std::optional<golden::RsaKey> private_key(const Record& record) {
  const Int n = key_field(record, "n"), e = key_field(record, "e"), d = key_field(record, "d");
  auto key = record.has("p") && record.has("q")
                 ? golden::rsa_key_from_primes(key_field(record, "p"), key_field(record, "q"), e, d)
                 : golden::recover_rsa_key(n, e, d);
  if (!key || key->n != n) return {};
  for (const auto& [field, derived] :
       {std::pair{"dmp1", key->dp}, {"dmq1", key->dq}, {"iqmp", key->q_inverse}}) {
    if (record.has("p") && record.has(field) && record.hex(field) != derived) return {};
  }
  return key;
}

// The private operation on the input gives S. NIST's response files leave d out, and then the
// public operation on S must give the input.
Verdict check_private(const Record& record, const Setup& setup, const Int& input) {
  const bool refused =
      record.has("Result") ? !record.should_pass() : record.field("S").first_word() == "fail";
  const auto engine = modular_engine(setup);
  ModularReply reply;
  if (record.has("d")) {
    const auto key = private_key(record);
    if (!key) return Mismatch{"key", "an RSA key", "numbers that do not fit together"};
    reply = engine->rsa_private(input, *key);
  } else if (refused || !record.has("S")) {
    reply = engine->public_power(input, key_field(record, "e"), key_field(record, "n"));
  } else {
    reply = public_operation(record, setup, "S");
    if (reply.status == Status::ok && reply.value == input) return {};
    return Mismatch{"S", "a root of " + to_hex(input), "a root of " + describe(reply)};
  }
  if (refused) return expect_refusal(record, record.has("Result") ? "Result" : "S", reply);
  return expect_value(record, "S", reply);
}

bool signature_is_valid(const Record& record, const Setup& setup) {
  key_field(record, "n");
  encodings(record);  // skips what this build lacks, before the engine runs
  const ModularReply reply = public_operation(record, setup, "S");
  return reply.status == Status::ok && is_encoding(record, reply.value);
}

// k = c^d by the plain power, and back again. NIST's response file leaves d out.
Verdict check_decryption(const Record& record, const Setup& setup) {
  const auto plain = [&] {
    return modular_engine(setup)->power(record.hex("c"), key_field(record, "d"),
                                        key_field(record, "n"));
  };
  if (!record.should_pass() || !record.has("k")) {
    const ModularReply reply = record.has("d") ? plain() : public_operation(record, setup, "c");
    return record.should_pass() ? expect_value(record, "k", reply)
                                : expect_refusal(record, "Result", reply);
  }
  if (record.has("d")) {
    const ModularReply reply = plain();
    if (Verdict verdict = expect_value(record, "k", reply)) return verdict;
    if (Verdict verdict = expect_value(record, record.has("c^d") ? "c^d" : "k", reply))
      return verdict;
  }
  const ModularReply cipher = public_operation(record, setup, "k");
  if (Verdict verdict = expect_value(record, "c", cipher)) return verdict;
  return record.has("k^e") ? expect_value(record, "k^e", cipher) : Verdict{};
}

Verdict check_signature_primitive(const Record& record, const Setup& setup) {
  return check_private(record, setup, record.hex("EM"));
}

// ACVP has 0, 1 and n - 1 refused, as SP 800-56B does. RFC 8017 takes them, and so does pkcore.
Verdict check_acvp_primitive(const Record& record, const Setup& setup) {
  const Int input = record.hex("EM");
  if (!record.should_pass() && (input <= 1 || input == record.hex("n") - 1)) {
    throw Error{Status::unsupported, "this build does not refuse the RSA inputs 0, 1 and n - 1"};
  }
  return check_private(record, setup, input);
}

// Without d, or without its salt, a signature can only be verified.
Verdict check_signing(const Record& record, const Setup& setup) {
  key_field(record, "n");
  const std::vector<Int> inputs = encodings(record);
  if (!record.has("d") || inputs.empty()) {
    if (signature_is_valid(record, setup)) return {};
    return Mismatch{"S", "a valid signature", "an invalid one"};
  }
  Verdict verdict;
  for (const Int& input : inputs) {
    verdict = check_private(record, setup, input);
    if (!verdict) break;
  }
  return verdict;
}

Verdict check_verification(const Record& record, const Setup& setup) {
  return compare_outcome(record, signature_is_valid(record, setup) ? "P" : "F");
}

const Register<Kind> decryption{{.name = "RSA decryption primitive",
                                 .required = {"n", "e", "c", "Result"},
                                 .optional = {"COUNT", "d", "k", "c^d", "k^e"},
                                 .textual = {"Result"},
                                 .has_prose = true,
                                 .check = check_decryption}};

const Register<Kind> signature_primitive{{.name = "RSA signature primitive",
                                          .required = {"n", "e", "EM", "S"},
                                          .optional = {"COUNT", "p", "q", "d"},
                                          .textual = {"S"},
                                          .check = check_signature_primitive}};

const Register<Kind> signing{{.name = "RSA signing",
                              .required = {"SHAAlg", "Msg", "S", "n", "e"},
                              .optional = {"SaltVal"},
                              .shared = {"n", "e", "d"},
                              .textual = {"SHAAlg"},
                              .check = check_signing}};

const Register<Kind> verification{{.name = "RSA verification",
                                   .required = {"SHAAlg", "e", "Msg", "S", "Result", "n"},
                                   .optional = {"d", "SaltVal"},
                                   .shared = {"n", "p", "q"},
                                   .textual = {"SHAAlg", "Result"},
                                   .check = check_verification}};

// ACVP's.

const Kind acvp_primitive{.name = "RSA private primitive",
                          .required = {"n", "e", "EM", "Result"},
                          .optional = {"tcId", "S", "d", "p", "q", "dmp1", "dmq1", "iqmp"},
                          .textual = {"tcId", "Result"},
                          .check = check_acvp_primitive};

const Register<Suite> acvp_decryption{{"RSA",
                                       "decryptionPrimitive",
                                       {{"ct", "EM"}, {"pt", "S"}, {"testPassed", "Result"}},
                                       acvp_primitive}};

const Register<Suite> acvp_signature{
    {"RSA",
     "signaturePrimitive",
     {{"message", "EM"}, {"signature", "S"}, {"testPassed", "Result"}},
     acvp_primitive}};

const std::map<std::string, std::string> signature_aliases{{"hashAlg", "SHAAlg"},
                                                           {"message", "Msg"},
                                                           {"signature", "S"},
                                                           {"salt", "SaltVal"},
                                                           {"testPassed", "Result"}};

const Register<Suite> acvp_signing{
    {"RSA",
     "sigGen",
     signature_aliases,
     {.name = "RSA signing",
      .required = {"sigType", "SHAAlg", "n", "e", "Msg", "S"},
      .optional = {"tcId", "maskFunction", "saltLen", "SaltVal", "d", "p", "q"},
      .textual = {"sigType", "SHAAlg", "tcId", "maskFunction", "saltLen"},
      .check = check_signing}}};

const Register<Suite> acvp_verification{
    {"RSA",
     "sigVer",
     signature_aliases,
     {.name = "RSA verification",
      .required = {"sigType", "SHAAlg", "n", "e", "Msg", "S", "Result"},
      .optional = {"tcId", "maskFunction", "saltLen", "SaltVal", "reason"},
      .textual = {"sigType", "SHAAlg", "Result", "tcId", "maskFunction", "saltLen", "reason"},
      .check = check_verification}}};

}  // namespace

}  // namespace sim::vectors
