// The ECDSA kinds of CAVP record, in files laid out like NIST's, with signatures from OpenSSL.
#include "golden/modular.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/base/text.h"
#include "sim/openssl/oracle.h"
#include "sim/protocols/keys/der.h"
#include "sim/vectors/cavp_reader.h"
#include "tb_cpp/protocols/vector_support.h"
#include "tb_cpp/support/party.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using sim::Profile;

namespace {

// The makers of records from one signature. Its nonce is recovered with the private key.
class Records {
 public:
  Records(const std::string& curve_name, const std::string& hash_name, size_t message_size = 128)
      : curve_{sim::curve_named(curve_name)},
        message_{sim::to_octets(tb::random_bits(8 * message_size - 8), message_size)},
        digest_{sim::Hash{hash_name}.digest(message_)} {
    const tb::Party key{curve_, d_};
    signature_ = sim::der::decode_signature(key.sign(sim::Hash{hash_name}, digest_)).value();
    const Int& n = curve_.order;
    const Int e = golden::leftmost_bits(digest_, golden::bit_length(n));
    k_ = (e + signature_.r * d_) * golden::modular_inverse(signature_.s, n) % n;
  }

  std::string signing() const { return bytes(message_) + secrets(); }
  std::string component() const { return bytes(digest_) + secrets(); }
  std::string response() const { return bytes(message_) + point() + signature(); }
  std::string verification(const std::string& result) const {
    return response() + "Result = " + result + "\r\n";
  }

 private:
  static std::string bytes(const std::string& message) {
    return "\r\nMsg = " + sim::to_hex(sim::from_octets(message), 8 * message.size()) + "\r\n";
  }
  std::string number(const std::string& name, const Int& value) const {
    return name + " = " + sim::to_hex(value, curve_.bits()) + "\r\n";
  }
  std::string point() const {
    const auto q = sim::Oracle{curve_}.multiply(d_, curve_.generator);
    return number("Qx", q.x) + number("Qy", q.y);
  }
  std::string signature() const { return number("R", signature_.r) + number("S", signature_.s); }
  std::string secrets() const { return number("d", d_) + point() + number("k", k_) + signature(); }

  const golden::Curve& curve_;
  std::string message_, digest_;
  Int d_ = tb::random_secret(curve_), k_;
  golden::Signature signature_;
};

// The same text with one digit of a field changed.
std::string changed(std::string text, const std::string& field) {
  char& digit = text[text.find("\n" + field + " = ") + 20];
  digit = digit == '0' ? '1' : '0';
  return text;
}

std::string outcome(const std::string& text, Profile profile = Profile::golden) {
  UNSCOPED_INFO(text);
  return tb::outcome(sim::vectors::parse(text, "f"), profile);
}

}  // namespace

TEST_CASE("each kind of ECDSA record passes, in one file") {
  const Profile profile = GENERATE(Profile::golden, Profile::fast);
  const std::string curve = GENERATE("P-192", "K-163", "B-163");
  const Records r{curve, "SHA-256"};
  const std::string heading = "[" + curve + ",SHA-256]\r\n";
  CHECK(outcome(heading + r.signing() + r.component() + heading + r.response() + heading +
                    r.verification("P (0 )") + changed(r.verification("F (3 - S changed)"), "S") +
                    changed(r.verification("F (4 - Q changed)"), "Qy"),
                profile) == "6 passed");
}

TEST_CASE("a signing record without k is verified") {
  std::string text = "[P-224,SHA-256]" + Records{"P-224", "SHA-256"}.signing();
  text.erase(text.find("k = "), text.find("R = ") - text.find("k = "));
  CHECK(outcome(text) == "1 passed");
  CHECK(outcome(changed(text, "S")) == "0 passed, wrong S");
}

TEST_CASE("a heading without a hash means SHA-1, and a message may be as long as a digest") {
  CHECK(outcome("[B-163]" + Records{"B-163", "SHA-1"}.signing()) == "1 passed");
  CHECK(outcome("[B-163]" + Records{"B-163", "SHA-224"}.signing()) == "0 passed, wrong S");
  CHECK(outcome("[b163, sha-512/224]" + Records{"B-163", "SHA-512/224", 28}.signing()) ==
        "1 passed");
}

TEST_CASE("one changed digit fails an ECDSA record") {
  const Records r{"K-163", "SHA-1"};
  const std::map<std::string, std::string> shows_in{
      {"Msg", "S"}, {"d", "S"}, {"Qx", "Qx"}, {"Qy", "Qy"}, {"k", "R"}, {"R", "R"}, {"S", "S"}};
  for (const auto& [field, wrong] : shows_in) {
    CHECK(outcome("[K-163]" + changed(r.signing(), field)) == "0 passed, wrong " + wrong);
    CHECK(outcome("[K-163]" + changed(r.component(), field)) == "0 passed, wrong " + wrong);
  }
  for (const char* field : {"Msg", "Qx", "Qy", "R", "S"}) {
    CHECK(outcome("[K-163]" + changed(r.response(), field)) == "0 passed, wrong S");
    CHECK(outcome("[K-163]" + changed(r.verification("P (0 )"), field)) ==
          "0 passed, wrong Result");
  }
  CHECK(outcome("[K-163]" + r.verification("F (1 - Message changed)")) == "0 passed, wrong Result");
}

TEST_CASE("ECDSA records beyond a build are skipped, and cut or malformed ones are refused") {
  const Records r{"B-163", "SHA-1"};
  CHECK(outcome("[B-163,SHA-7]" + r.signing()) == "0 passed, this build has no hash 'SHA-7'");
  CHECK(outcome("[B-164]" + r.signing()) == "0 passed, this build has no curve 'B-164'");
  CHECK(outcome("[B-163]" + r.signing(), Profile::paper) ==
        "0 passed, the paper profile has no ECDSA, which needs the accelerator");

  CHECK_THROWS_WITH(sim::vectors::parse("[B-163]" + r.verification("Maybe"), "f"),
                    "f:7: Result is 'Maybe', neither Pass nor Fail");
  CHECK_THROWS_WITH(outcome("[B-163]" + r.verification("P") + "[B-163]" + r.response()),
                    "f:13: the record that starts at line 9 has no Result; is the file cut?");
}

TEST_CASE("a small file cannot fill the memory") {
  std::string text = "[" + std::string(1 << 20, 'x') + "]\n";
  for (int i = 0; i < 300; ++i) text += "d = 1\nQx = 1\nQy = 1\n";
  CHECK_THROWS_WITH(sim::vectors::parse(text, "f"), "f:767: the records take more than 256 MiB");

  text.clear();
  for (int i = 0; i <= 2'000'000; ++i) text += "a=\n";
  CHECK_THROWS_WITH(sim::vectors::parse(text, "f"),
                    "f:2000001: the file has over two million lines of text");
}
