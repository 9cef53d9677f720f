// The kinds of record on elliptic curves.
#include "sim/backend.h"
#include "sim/base/curve.h"
#include "sim/base/registry.h"
#include "sim/base/text.h"
#include "sim/openssl/hash.h"
#include "sim/protocols/rfc6979.h"
#include "sim/vectors/verdicts.h"

namespace sim::vectors {

namespace {

using golden::Point;

// A record's curve, and the engine for it.
struct Bench {
  Bench(const Record& record, const Setup& setup, Operation operation = Operation::curve_keys)
      : record{record},
        curve{curve_of(record)},
        engine{engine_for<CurveProtocols>({operation, setup, &curve})} {}

  static const golden::Curve& curve_of(const Record& record) {
    if (const golden::Curve* curve = find_curve(record.curve_name())) return *curve;
    throw Error{Status::unsupported, "this build has no curve " + excerpt(record.curve_name())};
  }

  Point point(const std::string& name) const {
    return {record.hex(name + "x"), record.hex(name + "y")};
  }

  // Compares one coordinate of a reply with a field.
  Verdict compare(const std::string& field, const PointReply& reply,
                  golden::Int Point::*coordinate) const {
    const std::string expected = to_hex(record.hex(field), curve.bits());
    const std::string ours = reply.status != Status::ok ? name(reply.status)
                             : reply.point.is_infinity()
                                 ? "infinity"
                                 : to_hex(reply.point.*coordinate, curve.bits());
    if (ours == expected) return {};
    return Mismatch{field, expected, ours};
  }

  Verdict check_public_key(const std::string& secret, const std::string& point) const {
    const PointReply reply = engine->public_key(record.hex(secret));
    if (Verdict verdict = compare(point + "x", reply, &Point::x)) return verdict;
    return compare(point + "y", reply, &Point::y);
  }

  const Record& record;
  const golden::Curve& curve;
  std::unique_ptr<CurveProtocols> engine;
};

Verdict check_key_pair(const Record& record, const Setup& setup) {
  return Bench{record, setup}.check_public_key("d", "Q");
}

Verdict check_validation(const Record& record, const Setup& setup) {
  const Bench bench{record, setup};
  return compare_validation(record, bench.engine->validate(bench.point("Q")), bench.curve.b != 1);
}

// ZIUT is the x of h·d·Q, with the cofactor h.
Verdict check_shared_secret(const Record& record, const Setup& setup) {
  const Bench bench{record, setup};
  if (Verdict verdict = bench.check_public_key("dIUT", "QIUT")) return verdict;
  const PointReply reply =
      bench.engine->shared_secret(record.hex("dIUT"), bench.point("QCAVS"), true);
  return bench.compare("ZIUT", reply, &Point::x);
}

// ACVP may say that the secret is a wrong one.
Verdict check_claimed_secret(const Record& record, const Setup& setup) {
  Verdict verdict = check_shared_secret(record, setup);
  if (!record.has("Result") || record.should_pass()) return verdict;
  if (verdict) return {};
  return Mismatch{"Result", record.field("Result").value, "true"};
}

// The records of the signature component have the same fields as those of whole signatures, but a
// digest for Msg. So a Msg of a digest's length is tried as one first, and then as a message.
// ACVP says which it is.
Verdict for_either_digest(const Record& record,
                          const std::function<Verdict(const std::string&)>& check) {
  const Hash hash{record.hash_name()};
  const std::string message = record.octets("Msg");
  if (record.says("componentTest", "true")) return check(message);
  if (record.has("componentTest") || message.size() != hash.size()) {
    return check(hash.digest(message));
  }
  Verdict as_digest = check(message);
  return as_digest && check(hash.digest(message)) ? as_digest : Verdict{};
}

Verdict compare_signature(const Bench& bench, const SignReply& reply) {
  if (reply.status != Status::ok) return Mismatch{"d", "a private key", name(reply.status)};
  if (!reply.signature) return Mismatch{"k", "a nonce", "none that can sign"};
  for (const auto& [field, ours] :
       {std::pair{"R", reply.signature->r}, {"S", reply.signature->s}}) {
    const int bits = golden::bit_length(bench.curve.order);
    if (ours == bench.record.hex(field)) continue;
    return Mismatch{field, to_hex(bench.record.hex(field), bits), to_hex(ours, bits)};
  }
  return {};
}

Verdict sign_with_given_nonce(const Bench& bench, const std::string& digest) {
  const Record& record = bench.record;
  return compare_signature(bench, bench.engine->sign(record.hex("d"), record.hex("k"), digest));
}

// The nonce is derived as `pksim sign` derives it. The hardware shows its own to nobody, so the
// record's k is compared with the host's, as a check of the file.
Verdict sign_with_derived_nonce(const Bench& bench, const std::string& digest) {
  const Record& record = bench.record;
  const golden::Int d = record.hex("d");
  const Hash hash{record.hash_name()};
  const golden::Int k = Rfc6979{bench.curve.order, d, hash, digest}.next();
  if (record.has("k") && record.hex("k") != k) {
    return Mismatch{"k", to_hex(record.hex("k")), to_hex(k)};
  }
  return compare_signature(bench,
                           sign_by_rfc6979(*bench.engine, bench.curve.order, d, hash, digest));
}

template <auto sign>
Verdict check_signing(const Record& record, const Setup& setup) {
  const Bench bench{record, setup, Operation::curve_protocol};
  Verdict verdict =
      for_either_digest(record, [&](const std::string& digest) { return sign(bench, digest); });
  // Signing neither takes Q nor gives it. That it belongs to d is a check of the file, which is not
  // worth a second simulated multiplication.
  return verdict ? verdict : Bench{record, Profile::golden}.check_public_key("d", "Q");
}

// "P", "F", or the refusal of the key.
std::string verification(const Bench& bench, const std::string& digest) {
  return outcome_of(bench.engine->verify(bench.point("Q"), digest,
                                         {bench.record.hex("R"), bench.record.hex("S")}));
}

// NIST's response files leave d and k out, and their signatures can then only be verified.
Verdict check_signature(const Record& record, const Setup& setup) {
  const Bench bench{record, setup, Operation::curve_protocol};
  return for_either_digest(record, [&](const std::string& digest) -> Verdict {
    if (verification(bench, digest) == "P") return {};
    return Mismatch{"S", "a valid signature", "an invalid one"};
  });
}

Verdict check_verification(const Record& record, const Setup& setup) {
  const Bench bench{record, setup, Operation::curve_protocol};
  const std::string message = record.octets("Msg");
  const std::string ours = verification(bench, record.says("componentTest", "true")
                                                   ? message
                                                   : Hash{record.hash_name()}.digest(message));
  return compare_outcome(record, ours);
}

const Register<Kind> key_pair{
    {.name = "key pair", .required = {"d", "Qx", "Qy"}, .shared = {"N"}, .check = check_key_pair}};

const Register<Kind> validation{{.name = "public-key validation",
                                 .required = {"Qx", "Qy", "Result"},
                                 .textual = {"Result"},
                                 .check = check_validation}};

const Register<Kind> shared_secret{
    {.name = "cofactor ECDH",
     .required = {"QCAVSx", "QCAVSy", "dIUT", "QIUTx", "QIUTy", "ZIUT"},
     .optional = {"COUNT"},
     .check = check_shared_secret}};

const Register<Kind> signing{{.name = "ECDSA signing",
                              .required = {"Msg", "d", "Qx", "Qy", "k", "R", "S"},
                              .check = check_signing<sign_with_given_nonce>}};

const Register<Kind> signature{{.name = "ECDSA signature",
                                .required = {"Msg", "Qx", "Qy", "R", "S"},
                                .optional = {"d"},
                                .check = check_signature}};

const Register<Kind> verifying{{.name = "ECDSA verification",
                                .required = {"Msg", "Qx", "Qy", "R", "S", "Result"},
                                .textual = {"Result"},
                                .check = check_verification}};

// ACVP's. A group's curve and hash are in the record's heading too.

const std::map<std::string, std::string> ecdsa_aliases{{"message", "Msg"},
                                                       {"testPassed", "Result"}};

const Register<Suite> key_generation{{"ECDSA",
                                      "keyGen",
                                      {},
                                      {.name = "key pair",
                                       .required = {"curve", "d", "qx", "qy"},
                                       .optional = {"tcId"},
                                       .textual = {"curve", "tcId"},
                                       .check = check_key_pair}}};

const Register<Suite> key_verification{{"ECDSA",
                                        "keyVer",
                                        ecdsa_aliases,
                                        {.name = "public-key validation",
                                         .required = {"curve", "qx", "qy", "Result"},
                                         .optional = {"tcId", "reason"},
                                         .textual = {"curve", "Result", "tcId", "reason"},
                                         .check = check_validation}}};

const Register<Suite> signature_generation{
    {"ECDSA",
     "sigGen",
     ecdsa_aliases,
     {.name = "ECDSA signing",
      .required = {"curve", "hashAlg", "Msg", "qx", "qy", "r", "s"},
      .optional = {"tcId", "componentTest", "d", "k"},
      .textual = {"curve", "hashAlg", "tcId", "componentTest"},
      .check = [](const Record& record, const Setup& setup) {
        return record.has("d") && record.has("k")
                   ? check_signing<sign_with_given_nonce>(record, setup)
                   : check_signature(record, setup);
      }}}};

const Register<Suite> deterministic_generation{
    {"DetECDSA",
     "sigGen",
     ecdsa_aliases,
     {.name = "RFC 6979 signing",
      .required = {"curve", "hashAlg", "Msg", "d", "qx", "qy", "r", "s"},
      .optional = {"tcId", "componentTest", "k"},
      .textual = {"curve", "hashAlg", "tcId", "componentTest"},
      .check = check_signing<sign_with_derived_nonce>}}};

const Register<Suite> signature_verification{
    {"ECDSA",
     "sigVer",
     ecdsa_aliases,
     {.name = "ECDSA verification",
      .required = {"curve", "hashAlg", "Msg", "qx", "qy", "r", "s", "Result"},
      .optional = {"tcId", "componentTest", "reason"},
      .textual = {"curve", "hashAlg", "Result", "tcId", "componentTest", "reason"},
      .check = check_verification}}};

const Register<Suite> diffie_hellman{
    {"KAS-ECC",
     "CDH-Component",
     {{"publicServerX", "QCAVSx"},
      {"publicServerY", "QCAVSy"},
      {"privateIut", "dIUT"},
      {"publicIutX", "QIUTx"},
      {"publicIutY", "QIUTy"},
      {"z", "ZIUT"},
      {"testPassed", "Result"}},
     {.name = "cofactor ECDH",
      .required = {"curve", "QCAVSx", "QCAVSy", "dIUT", "QIUTx", "QIUTy", "ZIUT"},
      .optional = {"tcId", "Result"},
      .textual = {"curve", "tcId", "Result"},
      .check = check_claimed_secret}}};

}  // namespace

}  // namespace sim::vectors
