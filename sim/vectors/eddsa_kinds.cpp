// ACVP's suites of EdDSA.
#include "sim/backend.h"
#include "sim/base/curve.h"
#include "sim/base/registry.h"
#include "sim/base/text.h"
#include "sim/vectors/verdicts.h"

namespace sim::vectors {

namespace {

std::unique_ptr<Protocols25519> engine_of(const Record& record, const Setup& setup) {
  if (find_25519(record.curve_name()) != Curve25519::ed25519) {
    throw Error{Status::unsupported, "this build has no curve " + excerpt(record.curve_name())};
  }
  return engine_for<Protocols25519>({Operation::protocol_25519, setup});
}

Ed25519Mode mode_of(const Record& record) {
  return {{record.says("preHash", "true"), record.has("context") ? record.octets("context") : ""}};
}

Verdict check_context(const Record& record) {
  const size_t size = mode_of(record).context.size();
  if (size <= longest_context) return {};
  return Mismatch{"context", "at most 255 bytes", std::to_string(size)};
}

Verdict check_key_pair(const Record& record, const Setup& setup) {
  return compare_bytes(record, "q", engine_of(record, setup)->public_key(record.octets("d")));
}

Verdict check_validation(const Record& record, const Setup& setup) {
  return compare_validation(record, engine_of(record, setup)->validate(record.octets("q")).status);
}

// "P", "F", or the refusal of the key.
std::string verification(const Record& record, Protocols25519& engine) {
  Message message{record.octets("Msg")};
  const std::string signature = record.octets("signature");
  if (signature.size() != ed25519_signature_bytes) return "F";
  return outcome_of(engine.verify(record.octets("q"), mode_of(record), message, signature));
}

// Without d the signature can only be verified.
Verdict check_signing(const Record& record, const Setup& setup) {
  const auto engine = engine_of(record, setup);
  if (Verdict verdict = check_context(record)) return verdict;
  if (!record.has("d")) {
    if (verification(record, *engine) == "P") return {};
    return Mismatch{"signature", "a valid signature", "an invalid one"};
  }
  Message message{record.octets("Msg")};
  Verdict verdict = compare_bytes(record, "signature",
                                  engine->sign(record.octets("d"), mode_of(record), message));
  // The engine derives its own q. That the file's belongs to d is a check of the file.
  return verdict ? verdict : check_key_pair(record, Profile::golden);
}

Verdict check_verification(const Record& record, const Setup& setup) {
  const auto engine = engine_of(record, setup);
  if (Verdict verdict = check_context(record)) return verdict;
  return compare_outcome(record, verification(record, *engine));
}

const std::map<std::string, std::string> aliases{{"message", "Msg"}, {"testPassed", "Result"}};

const Register<Suite> key_generation{{"EDDSA",
                                      "keyGen",
                                      {},
                                      {.name = "EdDSA key pair",
                                       .required = {"curve", "d", "q"},
                                       .optional = {"tcId"},
                                       .textual = {"curve", "tcId"},
                                       .check = check_key_pair}}};

const Register<Suite> key_verification{{"EDDSA",
                                        "keyVer",
                                        aliases,
                                        {.name = "EdDSA public-key validation",
                                         .required = {"curve", "q", "Result"},
                                         .optional = {"tcId", "reason"},
                                         .textual = {"curve", "Result", "tcId", "reason"},
                                         .check = check_validation}}};

const Register<Suite> signature_generation{{"EDDSA",
                                            "sigGen",
                                            aliases,
                                            {.name = "EdDSA signing",
                                             .required = {"curve", "Msg", "q", "signature"},
                                             .optional = {"tcId", "preHash", "context", "d"},
                                             .textual = {"curve", "tcId", "preHash"},
                                             .check = check_signing}}};

const Register<Suite> signature_verification{
    {"EDDSA",
     "sigVer",
     aliases,
     {.name = "EdDSA verification",
      .required = {"curve", "Msg", "q", "signature", "Result"},
      .optional = {"tcId", "preHash", "context", "reason"},
      .textual = {"curve", "Result", "tcId", "preHash", "reason"},
      .check = check_verification}}};

}  // namespace

}  // namespace sim::vectors
