// X25519 and Ed25519 in pksim, with the `openssl` program as the other party.
#include <filesystem>

#include "sim/protocols/keys/spelling.h"
#include "tb_cpp/pksim/desk.h"
#include "tb_cpp/support/rfc_vectors.h"

using golden::to_little_endian;
using sim::Curve25519;
using sim::encode_hex;
using tb::contains;
using tb::Desk;
using tb::openssl;
using tb::random_string;

namespace {

const std::string sign = "sign --key key --in message --out ours ";
const std::string verify = "verify --key pub --in message --sig theirs ";

// With OpenSSL's signature of the message in `theirs`.
struct Signer : Desk {
  explicit Signer(size_t length = 32) : Desk{Curve25519::ed25519} {
    dir.write("message", random_string(length));
    openssl(dir, "pkeyutl -sign -rawin -inkey key -in message -out theirs");
  }
};

// With another's keys in `other` and `peer`, and OpenSSL's secret in `secret`.
struct Exchange : Desk {
  Exchange() : Desk{Curve25519::x25519} {
    dir.write("other", tb::private_key_der(Curve25519::x25519, random_string(32)));
    openssl(dir, "pkey -in other -pubout -out peer");
    secret = encode_hex(openssl(dir, "pkeyutl -derive -inkey key -peerkey peer"));
  }

  std::string secret;
};

void check_refusal(const Desk& desk, const std::string& words, const std::string& status,
                   const std::string& part) {
  const auto reply = desk.pksim(words, status == "bad_input" || status == "unsupported" ? 2 : 1);
  CAPTURE(words, reply.dump());
  CHECK(reply["status"] == status);
  CHECK(contains(reply["message"], part));
  CHECK_FALSE(std::filesystem::exists(desk.dir / "ours"));
}

}  // namespace

TEST_CASE("pksim's Ed25519 signatures are OpenSSL's, and it verifies those") {
  const std::string profile = GENERATE("fast", "lean", "golden");
  const std::string arch = "--arch " + profile;
  const Signer desk;
  const auto reply = desk.pksim(sign + arch);
  CHECK(reply.contains("cycles") == (profile != "golden"));
  CHECK_FALSE(reply.contains("nonce_cycles"));
  CHECK(desk.contents("ours") == desk.contents("theirs"));
  CHECK(desk.pksim(verify + arch)["valid"] == true);
  desk.dir.write("message", desk.contents("message") + "!");
  CHECK(desk.pksim(verify + arch, 1)["valid"] == false);
}

TEST_CASE("pksim gives the signatures of RFC 8032: an empty message, contexts and Ed25519ph") {
  const std::string profile = GENERATE("fast", "golden");
  for (const auto& vector : tb::ed25519_vectors()) {
    const auto& [prehash, context] = vector.variant;
    if (profile == "fast" && vector.name != "1" && vector.name != "foo" && !prehash) continue;
    CAPTURE(profile, vector.name);
    const Desk desk;
    desk.dir.write("key", tb::private_key_der(Curve25519::ed25519, vector.seed));
    desk.dir.write("pub", tb::public_key_der(Curve25519::ed25519, vector.public_key));
    desk.dir.write("message", vector.message);
    desk.dir.write("theirs", vector.signature);
    std::string words = "--arch " + profile + (prehash ? " --ed25519ph" : "");
    if (!context.empty()) words += " --context " + context;
    desk.pksim(sign + words);
    CHECK(desk.contents("ours") == vector.signature);
    CHECK(desk.pksim(verify + words)["valid"] == true);
    if (prehash || !context.empty()) desk.pksim(verify + "--arch golden", 1);
  }
}

TEST_CASE("Ed25519ph takes a digest, and a context of any bytes") {
  const std::string arch = GENERATE(" --arch fast", " --arch golden");
  const Desk desk;
  const std::string seed = random_string(32), context = '\0' + random_string(254);
  const std::string right = golden::ed25519_sign(seed, desk.contents("message"), {true, context});
  desk.dir.write("key", tb::private_key_der(Curve25519::ed25519, seed));
  openssl(desk.dir, "dgst -sha512 -binary -out digest message");
  const std::string words = " --key key --in digest --prehashed --hash SHA-512 --ed25519ph" + arch +
                            " --context-hex " + encode_hex(context);
  desk.pksim("sign --out ours" + words);
  CHECK(desk.contents("ours") == right);
  CHECK(desk.pksim("verify --sig ours" + words)["valid"] == true);
}

TEST_CASE("an Ed25519 key and its signature are read in each of their forms") {
  const Signer desk;
  openssl(desk.dir, "req -new -x509 -key key -subj /CN=a -out certificate");
  openssl(desk.dir, "req -new -key key -subj /CN=a -outform DER -out request");
  const std::string der = openssl(desk.dir, "pkey -in key -pubout -outform DER");
  const std::string point = der.substr(der.size() - 32);
  desk.dir.write("pub.der", der);
  const std::string words = "verify --arch golden --in message --sig theirs --key ";
  for (const char* key :
       {"pub.der", "certificate", "request", "key", "der", "pub --curve ed25519"}) {
    desk.pksim(words + key);
  }
  for (const std::string& bare :
       {point, encode_hex(point) + "\r\n", sim::encode_base64(point), tb::asn1(4, point)}) {
    desk.dir.write("bare", bare);
    desk.pksim(words + "bare --curve Ed25519");
    check_refusal(desk, words + "bare", "bad_input", "--curve Ed25519");
  }
  check_refusal(desk, words + "pub --curve X25519", "bad_input",
                "Ed25519, and --curve says X25519");

  for (const std::string format : {"raw", "hex", "base64"}) {
    const std::string signing = "sign --arch golden --key key --in message --out spelt ";
    const std::string verifying = "verify --arch golden --key key --in message --sig spelt ";
    const std::string option = "--sig-format " + format;
    desk.pksim(signing + option);
    desk.pksim(verifying + option);
    if (format == "raw") {
      CHECK(desk.contents("spelt") == desk.contents("theirs"));
    } else {
      CHECK(contains(desk.message_of(verifying, 1), option));
    }
  }
}

TEST_CASE("an Ed25519 signature with S + L, or of another length, is invalid") {
  const std::string arch = GENERATE("--arch fast", "--arch golden");
  const Signer desk;
  const std::string right = desk.contents("theirs");
  desk.dir.write("theirs", tb::with_order_added(right));
  CHECK(desk.pksim(verify + arch, 1)["valid"] == false);
  desk.dir.write("theirs", right.substr(1));
  CHECK(contains(desk.message_of(verify + arch, 1), "it has 63 bytes"));
}

TEST_CASE("pksim verify refuses a bad Ed25519 key by name") {
  const std::string arch = GENERATE("--arch fast", "--arch golden");
  const Signer desk;
  for (const auto& [point, status] : tb::bad_ed25519_keys()) {
    desk.dir.write("pub", point);
    check_refusal(desk, verify + arch + " --curve Ed25519", name(status), "the public key");
  }
}

TEST_CASE("pksim names an option or a key that does not fit X25519 or Ed25519") {
  const Signer desk;
  desk.dir.write("x", tb::private_key_der(Curve25519::x25519, random_string(32)));
  desk.dir.write("p256", tb::private_key_der(sim::curve_named("P-256"), 5));
  desk.dir.write("long", tb::private_key_der(Curve25519::ed25519, random_string(64)));
  desk.dir.write("raw", "\x01" + random_string(63));
  desk.dir.write("short", tb::public_key_der(Curve25519::x25519, random_string(31)));
  const std::string with_key = "sign --in message --out ours --key ";
  const std::string k = " --k " + std::string(64, '1');
  for (const auto& [words, part] : std::map<std::string, std::string>{
           {with_key + "long", "key of 64 bytes; an Ed25519 private key is its seed of 32 bytes"},
           {with_key + "raw", "an Ed25519 private key is its seed of 32 bytes"},
           {with_key + "x", "X25519, which only exchanges"},
           {with_key + "pub", "only a public key"},
           {with_key + "p256 --context a", "--context is for Ed25519, and the key is for P-256"},
           {with_key + "p256 --ed25519ph", "--ed25519ph is for Ed25519"},
           {sign + "--hash sha256", "always SHA-512"},
           {sign + "--pss", "--pss is for RSA"},
           {sign + "--prehashed", "with --ed25519ph"},
           {sign + "--prehashed --ed25519ph", "has 32 bytes, and a digest by sha512 has 64"},
           {sign + "--context ''", "1 byte or more"},
           {sign + "--context " + std::string(256, 'a'), "the limit is 255"},
           {sign + "--context a --context-hex 61", "not both"},
           {sign + "--context-hex 616", "whole bytes"},
           {"verify --key x --in message --sig theirs", "X25519, which only exchanges"},
           {"ecdh --key key --peer pub", "private key is for Ed25519, which only signs"},
           {"ecdh --key x --peer pub", "peer's key is for Ed25519"},
           {"ecdh --key x --peer p256", "on X25519, the peer's on P-256"},
           {"ecdh --key x --peer short", "public key of 31 bytes"},
           {"ecdh --key x --peer x --cofactor", "--cofactor is not for X25519"},
           {"x25519 --u 09" + k, "--u has 2 hex digits, and needs 64"},
           {"x25519 --k xyz", "--k"}}) {
    check_refusal(desk, words, "bad_input", part);
  }
  check_refusal(desk, sign + "--arch paper", "unsupported", "paper profile has no X25519");
  check_refusal(desk, "pmul --curve X25519" + k, "unsupported", "`pksim x25519`");
}

TEST_CASE("pksim ecdh gives OpenSSL's X25519 secret") {
  const std::string profile = GENERATE("fast", "lean", "golden");
  const std::string words = "ecdh --key key --arch " + profile + " --peer ";
  const Exchange desk;
  CHECK(desk.pksim(words + "peer --out secret")["secret"] == desk.secret);
  CHECK(encode_hex(desk.contents("secret")) == desk.secret);
  if (profile != "lean") CHECK(desk.pksim(words + "other")["secret"] == desk.secret);
}

TEST_CASE("a u of low order gives zeros from x25519, and a refusal from ecdh") {
  const std::string profile = GENERATE("fast", "golden");
  const std::string arch = " --arch " + profile;
  const Exchange desk;
  auto points = tb::low_order_u();
  if (profile == "fast") points.resize(2);
  for (const std::string& u : points) {
    const std::string words =
        "x25519 --k " + encode_hex(random_string(32)) + " --u " + encode_hex(u);
    CHECK(desk.pksim(words + arch)["result"] == std::string(64, '0'));
    desk.dir.write("peer", u);
    check_refusal(desk, "ecdh --key key --peer peer --curve X25519 --out ours" + arch,
                  "not_in_subgroup", "low order");
  }
}

TEST_CASE("pksim x25519 masks and reduces u, takes the twist, and generates keys by the comb") {
  const Desk desk;
  const auto run = [&](const std::string& k, const std::string& words) {
    return desk.pksim("x25519 --prepared --k " + encode_hex(k) + words);
  };
  // This u has bit 255 set, and lies on the twist.
  const auto twist = tb::x25519_vectors().at(1), base = tb::x25519_vectors().at(2);
  const auto first = run(twist.k, " --u " + encode_hex(twist.u));
  CHECK(first["result"] == encode_hex(twist.result));

  const auto by_ladder =
      run(base.k, " --u " + encode_hex(to_little_endian(golden::edwards25519::p() + 9)));
  const auto by_comb = run(base.k, "");
  CHECK(by_ladder["result"] == encode_hex(base.result));
  CHECK(by_comb["result"] == encode_hex(base.result));
  CHECK(by_ladder["cycles"] == first["cycles"]);
  CHECK(2 * by_comb["cycles"].get<int>() < by_ladder["cycles"]);
  CHECK(by_comb["setup_cycles"] > 0);
  CHECK(run(base.k, " --arch golden") ==
        nlohmann::json{{"status", "ok"}, {"result", encode_hex(base.result)}});
}

TEST_CASE("--prepared counts the work for an Ed25519 key apart, and no key changes the cycles") {
  const Signer desk, other;
  const auto first = desk.pksim(sign), prepared = desk.pksim(sign + "--prepared");
  CHECK(desk.contents("ours") == desk.contents("theirs"));
  CHECK_FALSE(first.contains("setup_cycles"));
  CHECK(prepared["setup_cycles"] > 0);
  CHECK(prepared["cycles"] < first["cycles"]);
  CHECK(other.pksim(sign + "--prepared") == prepared);
}
