// The RSA kinds of CAVP record, in files laid out like NIST's, with answers from OpenSSL.
#include "golden/modular.h"
#include "sim/base/octets.h"
#include "sim/base/text.h"
#include "sim/openssl/key.h"
#include "sim/protocols/pkcs1.h"
#include "sim/vectors/cavp_reader.h"
#include "tb_cpp/protocols/vector_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using sim::Profile;

namespace {

constexpr int bits = 512;
const std::string heading = "# CAVS 11.4\r\n\r\n[mod = 512]\r\n\r\n";

std::string line(const std::string& name, const std::string& value) {
  return name + " = " + value + "\r\n";
}

std::string number(const std::string& name, const Int& value) {
  return line(name, sim::to_hex(value, bits));
}

// The makers of records under one key.
struct Records {
  golden::RsaKey key = tb::random_rsa_key(bits / 2, bits / 2);
  sim::openssl::Key rsa = sim::openssl::Key::rsa(key);

  std::string public_key() const { return number("n", key.n) + number("e", key.e); }
  std::string private_key() const { return public_key() + number("d", key.d); }

  // The message has a leading zero byte.
  std::string message(const std::string& hash, const Int& error = 0) const {
    return line("Msg", "00616263") + number("S", rsa.rsa_signature(hash, {"\0abc", 4}) + error);
  }

  std::string signing(const std::string& hash, const Int& error = 0) const {
    return line("SHAAlg", hash) + message(hash, error) + "\r\n";
  }

  std::string verification(const Int& error, const std::string& result) const {
    return line("SHAAlg", "SHA256") + number("e", key.e) + line("d", "0") +
           message("SHA256", error) + line("Result", result) + "\r\n";
  }

  Int sign_with(const std::string& options) const {
    const tb::TempDir dir;
    dir.write("key", tb::private_key_der(key));
    dir.write("message", "abc");
    return sim::from_octets(tb::openssl(
        dir, "dgst -sha256 -sign key -sigopt rsa_padding_mode:" + options + " message"));
  }

  static std::string signed_as(const Int& signature) {
    return line("SHAAlg", "SHA256") + line("Msg", "616263") + number("S", signature);
  }

  // The salt is what OpenSSL drew.
  std::string salt_of(const Int& signature) const {
    const sim::Hash hash{"sha256"};
    const sim::Pss pss{hash, {hash}, hash.digest("abc"), golden::bit_length(key.n)};
    const std::string salt = pss.salt_of(golden::modular_power(signature, key.e, key.n)).value();
    return line("SaltVal", sim::to_hex(sim::from_octets(salt), 8 * std::max<int>(1, salt.size())));
  }

  std::string primitive(const Int& input, const std::string& signature) const {
    return line("COUNT", "0") + number("n", key.n) + number("p", key.p) + number("q", key.q) +
           number("e", key.e) + number("d", key.d) + number("EM", input) + line("S", signature);
  }

  std::string decryption(const Int& c, const std::string& result) const {
    return line("COUNT", "0") + private_key() + number("c", c) + line("Result", result);
  }

  std::string decryption_of(const Int& k, const Int& error = 0) const {
    const Int c = golden::modular_power(k, key.e, key.n);
    return decryption(c, "Pass") + number("k", k + error) + "\r\n" + number("c^d", k) +
           number("k^e", c);
  }
};

std::string outcome(const std::string& records, Profile profile = Profile::golden) {
  return tb::outcome(sim::vectors::parse(heading + records, "f"), profile);
}

std::string titled(const std::string& title, const std::string& records) {
  const std::string text = "# CAVS 11.4\n# \"" + title + "\" information\n[mod = 512]\n" + records;
  return tb::outcome(sim::vectors::parse(text, "f"), Profile::golden);
}

}  // namespace

TEST_CASE("each kind of RSA record passes on every profile") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const Records r;
  const Int plain = tb::random_below(r.key.n);
  const Int cipher = golden::modular_power(plain, r.key.e, r.key.n);

  CHECK(outcome(r.decryption_of(plain) + r.decryption(r.key.n, "Fail"), profile) == "2 passed");
  CHECK(outcome(r.primitive(cipher, sim::to_hex(plain)) +
                    r.primitive(r.key.n + 1, "FAIL (EM larger than modulus value)"),
                profile) == "2 passed");
  CHECK(outcome(r.private_key() + r.signing("SHA1"), profile) == "1 passed");
  CHECK(outcome(number("n", r.key.n) + r.verification(0, "P") + r.verification(1, "F") +
                    r.verification(r.key.n, "F (3 - Signature changed )"),
                profile) == "3 passed");
}

TEST_CASE("a wrong answer in an RSA record fails it") {
  const Records r;
  CHECK(outcome(r.decryption_of(5, 1)) == "0 passed, wrong k");
  CHECK(outcome(r.decryption(5, "Fail")) == "0 passed, wrong Result");
  CHECK(outcome(r.decryption(r.key.n, "Pass")) == "0 passed, wrong Result");
  CHECK(outcome(r.primitive(5, "06") + r.primitive(5, "FAIL (EM larger than modulus value)") +
                r.primitive(r.key.n, "00")) == "0 passed, wrong S, wrong S, wrong S");
  CHECK(outcome(r.private_key() + r.signing("SHA256", 1) + r.signing("SHA224")) ==
        "1 passed, wrong S");
  CHECK(outcome(number("n", r.key.n) + r.verification(0, "F") + r.verification(1, "P")) ==
        "0 passed, wrong Result, wrong Result");
  CHECK(outcome(r.public_key() + number("d", r.key.d + 2) + r.signing("SHA1")) ==
        "0 passed, wrong key");
}

TEST_CASE("an RSA modulus may change within a section") {
  const Records first, second;
  CHECK(outcome(number("n", first.key.n) + first.verification(0, "P") + number("n", second.key.n) +
                second.verification(0, "P")) == "2 passed");
}

TEST_CASE("signing records without d are verified") {
  const Records r;
  CHECK(outcome(r.public_key() + r.signing("SHA256") + r.signing("SHA256", 1)) ==
        "1 passed, wrong S");
}

TEST_CASE("the primitives' records without d are checked by the public operation") {
  const Records r;
  const auto without_d = [&](const std::string& records) {
    return outcome(tb::replaced(records, number("d", r.key.d), ""), Profile::fast);
  };
  const Int cube = golden::modular_power(5, r.key.e, r.key.n);
  CHECK(without_d(r.decryption_of(5) + r.decryption(r.key.n, "Fail")) == "2 passed");
  CHECK(without_d(r.decryption_of(5, 1) + r.decryption(5, "Fail")) ==
        "0 passed, wrong c, wrong Result");
  CHECK(without_d(r.primitive(cube, "05") + r.primitive(r.key.n, "FAIL")) == "2 passed");
  CHECK(without_d(r.primitive(cube, "06") + r.primitive(5, "FAIL")) ==
        "0 passed, wrong S, wrong S");
}

TEST_CASE("PSS records run, with their salt or without") {
  const Records r;
  const Int s = r.sign_with("pss -sigopt rsa_pss_saltlen:" + std::string{GENERATE("0", "20")});
  const std::string record = Records::signed_as(s), salt = r.salt_of(s), n = number("n", r.key.n);
  const std::string other = line("SaltVal", std::string(40, '1')), e = number("e", r.key.e);
  CAPTURE(record, salt);

  CHECK(outcome(r.private_key() + record + salt + record, Profile::fast) == "2 passed");
  CHECK(outcome(r.public_key() + record) == "1 passed");
  CHECK(outcome(r.private_key() + record + other) == "0 passed, wrong S");
  CHECK(outcome(r.public_key() + record + Records::signed_as(s + 1)) == "1 passed, wrong S");
  CHECK(outcome(n + e + record + salt + line("Result", "P")) == "1 passed");
  CHECK(outcome(n + e + record + other + line("Result", "P")) == "0 passed, wrong Result");
  CHECK(outcome(n + e + record + salt + line("Result", "F")) == "0 passed, wrong Result");
}

TEST_CASE("the padding is that of the good signatures, else the title's, and X9.31 is skipped") {
  const Records r;
  const std::string pkcs1 = "SigVer PKCS#1 Ver 1.5", pss = "SigVer PKCS#1 RSASSA-PSS",
                    x931 = "SigVer RSA (X9.31)",
                    skipped = "0 passed, this build has no X9.31 padding";
  const auto record = [&](const std::string& padding, const std::string& result,
                          const Int& error = 0) {
    return number("n", r.key.n) + number("e", r.key.e) +
           Records::signed_as(r.sign_with(padding) + error) + line("Result", result);
  };
  for (const std::string& title : {pkcs1, pss, x931, std::string{"SigVer"}}) {
    CAPTURE(title);
    CHECK(titled(title, record("pkcs1", "P") + record("pss", "F")) == "2 passed");
    CHECK(titled(title, record("pkcs1", "F") + record("pss", "P")) == "2 passed");
    CHECK(titled(title, record("x931", "P") + record("x931", "F", 1)) == skipped);
  }
  CHECK(titled(x931, record("x931", "F", 1)) == skipped);
  CHECK(titled(pss, record("pss", "P", 1)) == "0 passed, wrong Result");
  CHECK(titled(pkcs1, record("pss", "F")) == "1 passed");
  CHECK(titled("SigVer", record("x931", "F")) == skipped);
  // Files that were joined keep their own titles.
  CHECK(titled(x931, record("x931", "F", 1) + "# " + pss + "\n[mod = 512]\n" +
                         record("pss", "F", 1)) == "1 passed, this build has no X9.31 padding");
}

TEST_CASE("the notes of NIST's older RSA files carry no meaning") {
  const Records r;
  const std::string notes =
      "SaltVal = 00\nEM with hash moved = 01ff\nIR with trailer wrong =6b\nResult";
  CHECK(outcome(number("n", r.key.n) + "!!\r\n" +
                tb::replaced(r.verification(0, "P") + r.verification(1, "F"), "Result", notes)) ==
        "2 passed");
}

TEST_CASE("a file may end in a salt, but not in the middle of one") {
  const Records r;
  const Int s = r.sign_with("pss -sigopt rsa_pss_saltlen:20");
  const std::string record = Records::signed_as(s) + r.salt_of(s);
  const std::string whole{sim::trim(r.private_key() + record + record)};
  CHECK(outcome(whole) == "2 passed");
  CHECK_THROWS_WITH(outcome(whole.substr(0, whole.size() - 2)),
                    "f:15: the file is cut in the middle of SaltVal");
}

TEST_CASE("RSA records beyond this build are skipped, and malformed ones are named") {
  const Records r;
  CHECK(outcome(r.private_key() + line("SHAAlg", "SHA7") + r.message("SHA1")) ==
        "0 passed, this build has no hash 'SHA7'");
  CHECK(outcome(number("n", tb::random_modulus(8192)) + r.verification(0, "P")) ==
        "0 passed, this build has no RSA above 4096 bits");
  CHECK_THROWS_WITH(outcome(r.decryption(5, "Maybe")),
                    "f:10: Result is 'Maybe', neither Pass nor Fail");
  CHECK_THROWS_AS(outcome(r.primitive(5, "none")), sim::Error);
}
