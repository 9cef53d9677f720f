// The ACVP reader and its suites, on vector sets laid out like NIST's, with answers from OpenSSL.
#include <nlohmann/json.hpp>

#include "golden/modular.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/base/text.h"
#include "sim/openssl/hash.h"
#include "sim/openssl/oracle.h"
#include "sim/protocols/keys/spelling.h"
#include "sim/vectors/acvp_reader.h"
#include "tb_cpp/protocols/vector_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/rfc_vectors.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using nlohmann::json;
using sim::encode_hex;
using sim::Profile;
using sim::to_hex;

namespace {

// A vector set of one test.
struct Set {
  std::string algorithm, mode;
  json group, test;

  json document() const {
    json whole = group;
    whole["tests"] = json::array({test});
    return {{"vsId", 0},
            {"algorithm", algorithm},
            {"mode", mode},
            {"testGroups", json::array({whole})}};
  }

  std::string outcome(Profile profile = Profile::golden) const {
    UNSCOPED_INFO(document().dump());
    return tb::outcome(sim::vectors::parse_acvp(document().dump(2), "f"), profile);
  }

  Set with(const json& changes) const {
    Set other = *this;
    for (const auto& [key, value] : changes.items())
      (group.contains(key) ? other.group : other.test)[key] = value;
    return other;
  }

  Set with_digit_changed(const std::string& key) const {
    std::string digits = group.contains(key) ? group[key] : test[key];
    char& digit = digits[digits.size() - 2];
    digit = digit == '0' ? '1' : '0';
    return with({{key, digits}});
  }

  // It passes on the hardware, and fails with any of these numbers changed.
  void check(const std::vector<std::string>& numbers) const {
    CHECK(outcome(Profile::fast) == "1 passed");
    for (const std::string& key : numbers) {
      CAPTURE(key);
      CHECK(with_digit_changed(key).outcome().starts_with("0 passed, wrong "));
    }
    if (!test.contains("testPassed")) return;
    CHECK(with({{"testPassed", test["testPassed"] == false}}).outcome() ==
          "0 passed, wrong testPassed");
  }
};

// RFC 6979, A.2.5: P-256 with SHA-256, and the message "sample".
Set ecdsa(const std::string& algorithm, const std::string& mode) {
  return {algorithm,
          mode,
          {{"curve", "P-256"},
           {"hashAlg", "SHA2-256"},
           {"componentTest", false},
           {"d", "C9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721"},
           {"qx", "60FED4BA255A9D31C961EB74C6356D68C049B8923B61FA6CE669622E60F29FB6"},
           {"qy", "7903FE1008B8BC99A41AE9E95628BC64F2F1B20C2D7E9F5177A3C294D4462299"}},
          {{"tcId", 1},
           {"message", "73616D706C65"},
           {"k", "A6E3C57DD01ABE90086538398355DD4C3B17AA873382B0F24D6129493D8AAD60"},
           {"r", "EFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716"},
           {"s", "F7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8"}}};
}

std::string refusal(const std::string& text) {
  try {
    sim::vectors::parse_acvp(text, "f");
    return "none";
  } catch (const sim::vectors::NoKnownRecord& error) {
    return std::string{"other: "} + error.what();
  } catch (const sim::Error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("ACVP's ECDSA tests pass, and a changed digit or verdict fails") {
  ecdsa("ECDSA", "keyGen").check({"d", "qx", "qy"});
  const Set signing = ecdsa("ECDSA", "sigGen");
  signing.check({"d", "qx", "qy", "message", "k", "r", "s"});
  signing.with({{"k", nullptr}}).check({"qx", "message", "r", "s"});
  const Int digest = sim::from_octets(sim::Hash{"sha256"}.digest("sample"));
  CHECK(signing.with({{"message", to_hex(digest)}, {"componentTest", true}}).outcome() ==
        "1 passed");
  CHECK(signing.with({{"message", to_hex(digest)}}).outcome() == "0 passed, wrong s");

  const Set verifying = ecdsa("ECDSA", "sigVer").with({{"testPassed", true}});
  verifying.check({"qx", "qy", "message", "r", "s"});
  verifying.with({{"testPassed", false}, {"message", ""}}).check({});
  verifying.with({{"testPassed", false}, {"r", "00"}}).check({});
}

TEST_CASE("a DetECDSA test is signed with the nonce of RFC 6979") {
  const Set set = ecdsa("DetECDSA", "sigGen");
  set.check({"d", "message", "k", "r", "s"});
  set.with({{"k", nullptr}}).check({"d", "message", "r", "s"});
  CHECK(set.with({{"hashAlg", "SHAKE-128"}}).outcome() ==
        "0 passed, this build has no HMAC with 'SHAKE-128'");
}

TEST_CASE("ACVP's EdDSA tests pass, with Ed25519ph and a context too") {
  const std::string seed = tb::random_string(32), key = golden::ed25519_public_key(seed);
  const json group{
      {"curve", "ED-25519"}, {"preHash", true}, {"d", encode_hex(seed)}, {"q", encode_hex(key)}};
  const json test{
      {"message", "616263"},
      {"context", "0001"},
      {"signature", encode_hex(golden::ed25519_sign(seed, "abc", {true, {'\0', '\1'}}))}};
  Set{"EDDSA", "keyGen", group, test}.check({"d", "q"});
  const Set signing{"EDDSA", "sigGen", group, test};
  signing.check({"d", "q", "message", "context", "signature"});
  CHECK(signing.with({{"d", nullptr}}).outcome() == "1 passed");
  CHECK(signing.with({{"preHash", false}}).outcome() == "0 passed, wrong signature");
  CHECK(signing.with({{"context", std::string(512, '0')}}).outcome() == "0 passed, wrong context");
  CHECK(signing.with({{"curve", "ED-448"}}).outcome() ==
        "0 passed, this build has no curve 'ED-448'");
  CHECK(signing.outcome(Profile::paper) == "0 passed, the paper profile has no X25519 or Ed25519");
  Set{"EDDSA", "sigVer", group, test}
      .with({{"testPassed", true}})
      .check({"q", "message", "context", "signature"});

  const Set valid{"EDDSA", "keyVer", group, {{"testPassed", true}, {"reason", "none"}}};
  valid.check({});
  const Set off =
      valid.with({{"q", encode_hex(golden::to_little_endian(2))}, {"testPassed", false}});
  off.with({{"reason", "point not on curve"}}).check({});
  CHECK(off.with({{"reason", "out of range"}}).outcome() == "0 passed, wrong testPassed");
}

TEST_CASE("ACVP's SHA-2 and HMAC tests pass, at their stated lengths") {
  const int bits = GENERATE(224, 256, 384, 512);
  const std::string name = "SHA2-" + std::to_string(bits);
  const sim::Hash hash{name};
  const Set digest{name,
                   "",
                   {{"testType", "AFT"}},
                   {{"msg", "0061"}, {"len", 16}, {"md", encode_hex(hash.digest({"\0a", 2}))}}};
  digest.check({"msg", "md"});
  digest.with({{"msg", "00"}, {"len", 0}, {"md", encode_hex(hash.digest(""))}}).check({"md"});
  CHECK(digest.with({{"len", 24}}).outcome() == "0 passed, wrong len");
  CHECK(digest.with({{"len", 16.0}}).outcome() == "1 passed");
  CHECK(refusal(digest.with({{"len", "n/a"}}).document().dump()) ==
        "f:1: len is 'n/a', and no whole number");
  CHECK(digest.with({{"len", 13}}).outcome() == "0 passed, the hash engine takes whole bytes only");
  CHECK(tb::contains(digest.with({{"testType", "LDT"}, {"msg", nullptr}}).outcome(), "(LDT)"));

  for (const auto& [key, message, tags] : tb::hmac_vectors()) {
    const Set hmac{"HMAC-" + name,
                   "",
                   {{"macLen", 8 * tags.at(bits).size()}},
                   {{"key", encode_hex(key)},
                    {"msg", encode_hex(message)},
                    {"mac", encode_hex(tags.at(bits))}}};
    hmac.check({"key", "msg", "mac"});
    CHECK(hmac.with({{"macLen", 80}}).outcome() == "0 passed, wrong macLen");
  }
  Set{"HMAC-" + name,
      "",
      json::object(),
      {{"key", ""}, {"msg", ""}, {"mac", encode_hex(hash.hmac("", ""))}}}
      .check({"mac"});
}

TEST_CASE("each checkpoint of a Monte Carlo test is a record, which starts from the one before") {
  const std::string version = GENERATE("standard", "alternate");
  const std::string first = tb::random_string(version == "standard" ? 32 : 100);
  json results;
  std::string seed = first;
  for (int checkpoint = 0; checkpoint < 3; ++checkpoint) {
    std::vector<std::string> chain(3, seed);
    for (size_t i = 0; i < 1000; ++i) {
      std::string message = chain[i] + chain[i + 1] + chain[i + 2];
      if (version == "alternate") message.resize(first.size());
      chain.push_back(sim::Hash{"sha256"}.digest(message));
    }
    seed = chain.back();
    results.push_back({{"md", encode_hex(seed)}});
  }
  const Set set{
      "SHA2-256", "", {{"testType", "MCT"}, {"mctVersion", version}}, {{"msg", encode_hex(first)}}};
  CHECK(set.with({{"resultsArray", results}}).outcome() == "3 passed");
  results[1] = results[0];
  CHECK(set.with({{"resultsArray", results}}).outcome() == "1 passed, wrong md, wrong md");
  results[2].erase("md");
  CHECK(
      tb::contains(refusal(set.with({{"resultsArray", results}}).document().dump()), "has no md"));
}

TEST_CASE("ACVP's key verification needs the right reason") {
  const Set good = ecdsa("ECDSA", "keyVer").with({{"testPassed", true}, {"reason", "none"}});
  good.check({"qx", "qy"});
  const Set off =
      good.with_digit_changed("qy").with({{"testPassed", false}, {"reason", "point not on curve"}});
  off.check({});
  CHECK(off.with({{"reason", "x or y out of range"}}).outcome() == "0 passed, wrong testPassed");
  off.with({{"reason", "x or y out of range"}, {"qx", "01" + good.group["qx"].get<std::string>()}})
      .check({});
}

TEST_CASE("ACVP's ECDH tests multiply by the cofactor") {
  const auto& curve = sim::curve_named("K-163");
  const sim::Oracle oracle{curve};
  const Int d = tb::random_secret(curve);
  const auto own = oracle.multiply(d, curve.generator);
  const auto peer = oracle.multiply(tb::random_secret(curve), curve.generator);
  const Set set{"KAS-ECC",
                "CDH-Component",
                {{"curve", "K-163"}},
                {{"testPassed", true},
                 {"privateIut", to_hex(d)},
                 {"publicIutX", to_hex(own.x)},
                 {"publicIutY", to_hex(own.y)},
                 {"publicServerX", to_hex(peer.x)},
                 {"publicServerY", to_hex(peer.y)},
                 {"z", to_hex(oracle.multiply(2 * d, peer).x)}}};
  set.check({"privateIut", "publicIutX", "publicIutY", "publicServerX", "publicServerY", "z"});
  CHECK(set.with_digit_changed("z").outcome() == "0 passed, wrong z");
  CHECK(set.with_digit_changed("z").with({{"testPassed", false}}).outcome() == "1 passed");
}

TEST_CASE("ACVP's RSA primitives run by CRT, and refuse what is not below the modulus") {
  const auto [mode, in, out] = GENERATE(table<std::string, std::string, std::string>(
      {{"decryptionPrimitive", "ct", "pt"}, {"signaturePrimitive", "message", "signature"}}));
  const golden::RsaKey key = tb::random_rsa_key(256, 256);
  const Int root = tb::random_below(key.n);
  const Set set{"RSA",
                mode,
                {{"modulo", 512}},
                {{"testPassed", true},
                 {"n", to_hex(key.n)},
                 {"e", to_hex(key.e)},
                 {"d", to_hex(key.d)},
                 {"p", to_hex(key.p)},
                 {"q", to_hex(key.q)},
                 {"dmp1", to_hex(key.dp)},
                 {"dmq1", to_hex(key.dq)},
                 {"iqmp", to_hex(key.q_inverse)},
                 {in, to_hex(golden::modular_power(root, key.e, key.n))},
                 {out, to_hex(root)}}};
  set.check({"n", "e", "d", "p", "q", "dmp1", "dmq1", "iqmp", in, out});
  set.with({{"dmp1", ""}, {"dmq1", ""}, {"iqmp", ""}}).check({out});
  const Set refused = set.with({{"testPassed", false}, {in, to_hex(key.n)}, {out, nullptr}});
  refused.check({});
  CHECK(refused.with({{in, "01"}}).outcome() ==
        "0 passed, this build does not refuse the RSA inputs 0, 1 and n - 1");
}

TEST_CASE("ACVP's RSA signatures run with either padding") {
  const golden::RsaKey key = tb::random_rsa_key(512, 512);
  const tb::TempDir dir;
  dir.write("key", tb::private_key_der(key));
  dir.write("message", "abc");
  const auto sign = [&](const std::string& options) {
    return to_hex(
        sim::from_octets(tb::openssl(dir, "dgst -sha3-256 -sign key " + options + " message")));
  };
  const Set pkcs1{"RSA",
                  GENERATE("sigVer", "sigGen"),
                  {{"sigType", "pkcs1v1.5"},
                   {"modulo", 1024},
                   {"hashAlg", "SHA3-256"},
                   {"saltLen", 0},
                   {"maskFunction", "none"},
                   {"n", to_hex(key.n)},
                   {"e", to_hex(key.e)}},
                  {{"message", "616263"}, {"signature", sign("")}}};
  const Set set = pkcs1.mode == "sigVer" ? pkcs1.with({{"testPassed", true}}) : pkcs1;
  set.check({"n", "e", "message", "signature"});
  const Set pss =
      set.with({{"sigType", "pss"},
                {"saltLen", 8},
                {"maskFunction", "mgf1"},
                {"signature", sign("-sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:8")}});
  pss.check({"n", "e", "message", "signature"});
  for (const json& change : {json{{"saltLen", 9}}, json{{"salt", "0011223344556677"}},
                             json{{"maskFunction", "shake-128"}}, json{{"sigType", "pkcs1v1.5"}}}) {
    CHECK(pss.with(change).outcome().starts_with("0 passed, wrong "));
  }
  CHECK(set.with({{"sigType", "ansx9.31"}}).outcome() ==
        "0 passed, this build has no X9.31 padding");
}

TEST_CASE("ACVP tests beyond this build are skipped by name") {
  Set set = ecdsa("ECDSA", "sigGen");
  CHECK(ecdsa("LMS", "sigVer").outcome() == "0 passed, this build has no 'LMS sigVer'");
  CHECK(set.with({{"curve", "P-257"}}).outcome() == "0 passed, this build has no curve 'P-257'");
  set.group["conformance"] = "SP800-106";
  CHECK(set.outcome() == "0 passed, this build has no randomized hashing (SP 800-106)");
}

TEST_CASE("a vector set may stand in an array, and its records know their lines and places") {
  json set = ecdsa("ECDSA", "keyGen").document();
  set["testGroups"][0]["tests"].push_back({{"tcId", 2}});
  set["testGroups"].push_back(set["testGroups"][0]);
  const std::string text = json::array({{{"acvVersion", "1.0"}}, set}).dump(1);
  REQUIRE(sim::vectors::starts_like_json(" \n" + text));
  CHECK_FALSE(sim::vectors::starts_like_json("[P-256]\n"));

  const auto records = sim::vectors::parse_acvp(text, "f").records;
  REQUIRE(records.size() == 4);
  const auto& last = records.back();
  CHECK(last.index == 1);
  CHECK(last.section == "P-256,SHA2-256");
  CHECK(last.field("tcId").line ==
        1 + std::count(text.begin(), text.begin() + text.rfind("tcId"), '\n'));
  CHECK(last.line == last.field("tcId").line - 1);
}

TEST_CASE("a damaged vector set is refused with its line and cause") {
  const Set set = ecdsa("ECDSA", "sigVer").with({{"testPassed", true}});
  const std::string text = set.document().dump(2);
  for (size_t length = text.find("testGroups") + 11; length < text.size(); ++length) {
    CAPTURE(length);
    CHECK(refusal(text.substr(0, length)).ends_with(": the JSON stops short; is the file cut?"));
  }
  const auto changed = [&](const std::string& from, const std::string& to) {
    return refusal(tb::replaced(text, from, to));
  };
  CHECK(changed("\"EFD4", "\"XFD4") == "f:16: r is not hex: it contains 'X'");
  CHECK(changed("\"73616D706C65\"", "73") == "f:15: message is not a string");
  CHECK(changed("\"k\"", "\"r\"") == "f:16: r is given twice");
  CHECK(changed(": true", ": 3") == "f:19: testPassed is '3', neither Pass nor Fail");
  CHECK(changed(": true", ": True").starts_with("f:19: the JSON is malformed"));
  CHECK(changed("\"tests\"", "\"test\"") == "f:5: the group has no tests");

  json half = set.document();
  half["testGroups"][0]["tests"].push_back({{"message", "00"}});
  CHECK(refusal(half.dump()) == "f:1: the test has no r");
  CHECK(
      changed("testPassed", "deferred")
          .starts_with("other: f:13: the test has no testPassed; ACVP's internalProjection.json"));
  CHECK(refusal(R"({"kty": "EC"})") == "other: f:1: the JSON has no ACVP testGroups with tests");
}

TEST_CASE("JSON that is too deep or too large is refused") {
  const std::string start = R"({"testGroups": )";
  CHECK(refusal(start + std::string(1 << 20, '[')) == "f:1: the JSON is nested more than 32 deep");
  std::string wide = start + "[";
  for (int i = 0; i < 2'000'000; ++i) wide += "0,";
  CHECK(refusal(wide) == "f:1: the JSON has over two million values");

  json set = ecdsa("ECDSA", "keyGen").with({{"curve", std::string(1 << 20, 'x')}}).document();
  set["testGroups"][0]["tests"] = json(300, json::object());
  CHECK(refusal(set.dump()) == "f:1: the records take more than 256 MiB");
}
