// pksim sign, verify, ecdh and --bus, with the `openssl` program as the other party.
#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/base/text.h"
#include "tb_cpp/pksim/desk.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/party.h"
#include "tb_cpp/support/support.h"

using nlohmann::json;
using tb::Desk;
using tb::openssl;

namespace {

const golden::Curve& p224() { return sim::curve_named("P-224"); }

}  // namespace

TEST_CASE("signatures and shared secrets go both ways with OpenSSL on all fifteen curves") {
  REQUIRE(tb::nist_curves().size() == 15);
  for (const golden::Curve* curve : tb::in_openssl(tb::nist_curves())) {
    CAPTURE(curve->name);
    const Desk desk{*curve}, peer{*curve};
    desk.check_both_ways();

    desk.dir.write("peer", openssl(peer.dir, "ec -in key -pubout -conv_form compressed"));
    const std::string secret = openssl(desk.dir, "pkeyutl -derive -inkey key -peerkey peer");
    const json reply = desk.pksim("ecdh --key key --peer peer --out secret");
    CHECK(reply["secret"] == sim::to_hex(sim::from_octets(secret), curve->bits()));
    CHECK(reply["cycles"] > 0);
    CHECK(desk.contents("secret") == secret);
  }
}

TEST_CASE("RSA signatures go both ways with OpenSSL from 1,024 to 4,096 bits") {
  const int bits = GENERATE(1024, 2048, 3072, 4096);
  const Desk desk{tb::private_key_der(tb::random_rsa_key(bits / 2, bits / 2))};
  desk.check_both_ways();
  CHECK(desk.contents("ours") == desk.contents("theirs"));
}

TEST_CASE("PSS, the other hashes and the other kinds of key go both ways too") {
  const Desk rsa{tb::private_key_der(tb::random_rsa_key(513, 512))};
  rsa.check_both_ways("--pss", "-sha256 -sigopt rsa_padding_mode:pss");
  rsa.check_both_ways("--pss --hash SHA-512 --arch golden", "-sha512 -sigopt rsa_padding_mode:pss");
  openssl(
      rsa.dir,
      "dgst -sign key -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:0 -out theirs message");
  CHECK(rsa.pksim("verify --key key --in message --sig theirs --pss")["valid"] == true);
  CHECK(rsa.pksim("verify --key key --in message --sig theirs", 1)["valid"] == false);
  for (const std::string hash : {"sha1", "sha224", "sha384", "sha512-224", "sha512-256", "sha3-224",
                                 "sha3-256", "sha3-384", "sha3-512"}) {
    rsa.check_both_ways("--arch golden --hash " + hash, "-" + hash);
  }

  for (const std::string kind : {"RSA -pkeyopt rsa_keygen_primes:3", "RSA-PSS"}) {
    const Desk desk;
    openssl(desk.dir, "genpkey -algorithm " + kind + " -pkeyopt rsa_keygen_bits:1024 -out key");
    openssl(desk.dir, "pkey -in key -pubout -out pub");
    INFO(desk.contents("key"));
    desk.check_both_ways();
  }
  Desk{sim::curve_named(tb::openssl_has("brainpoolP160r1") ? "brainpoolP160r1" : "P-224")}
      .check_both_ways("--arch lean");
  Desk{sim::curve_named("secp256k1")}.check_both_ways();
}

TEST_CASE("cofactor ECDH agrees with OpenSSL on every profile") {
  const tb::Party party{sim::curve_named("B-163")};
  const Desk desk;
  desk.dir.write("key", tb::private_key_der(*party.key.curve, party.key.secret.value()));
  desk.dir.write("pub", tb::public_key_der(*party.key.curve, party.key.point.value()));
  const std::string secret = party.derive(party, true);
  for (const std::string profile : {"paper", "fast", "lean", "golden"}) {
    const json reply = desk.pksim("ecdh --key key --peer pub --cofactor --arch " + profile);
    CHECK(reply["secret"] == sim::to_hex(sim::from_octets(secret), 163));
    CHECK(reply.contains("cycles") == (profile != "golden"));
  }
}

TEST_CASE("a message may be empty, piped, or larger than any other file") {
  const Desk desk{p224()};
  desk.dir.write("message", "");
  desk.check_both_ways();
  std::filesystem::resize_file(desk.dir / "message", 65 << 20);
  desk.check_both_ways();
  desk.pksim("sign --key key --in - --out piped <message");
  CHECK(desk.contents("piped") == desk.contents("ours"));
  CHECK(desk.pksim("sign --key message --in key --out ours", 2)["message"] ==
        "message is larger than 64 MiB");
  CHECK(desk.pksim("verify --key key --in key --sig message", 2)["message"] ==
        "message is larger than 64 MiB");
}

TEST_CASE("signing writes a waveform") {
  const Desk desk;
  desk.dir.write("key", tb::private_key_der(sim::curve_named("B-163"), 5));
  desk.pksim("sign --key key --in message --out ours --wave wave.vcd");
  CHECK(tb::contains(desk.contents("wave.vcd"), "$enddefinitions"));
}

TEST_CASE("an invalid signature or public key is a no, with its cause") {
  const Desk desk{p224()};
  desk.pksim("sign --key key --in message --out ours");
  const auto verdict = [&](const std::string& words) {
    const json reply = desk.pksim("verify " + words, 1);
    CHECK(reply.value("valid", false) == false);
    return reply["status"].get<std::string>() + ": " + reply["message"].get<std::string>();
  };
  CHECK(tb::contains(verdict("--key pub --in key --sig ours"), "ok: the signature is invalid"));
  CHECK(tb::contains(verdict("--key pub --in message --sig ours --hash sha1"), "does not fit"));
  desk.dir.write("longer", desk.contents("ours") + '\0');
  CHECK(tb::contains(verdict("--key pub --in message --sig longer"), "strict DER"));
  desk.dir.write("off", tb::public_key_der(p224(), golden::Point{1, 1}));
  CHECK(verdict("--key off --in message --sig ours") ==
        "not_on_curve: the public key is not on P-224");
}

TEST_CASE("a refusal names its cause, and writes no file") {
  const Desk desk{p224()};
  const std::string key = desk.contents("key");
  desk.dir.write("cut", key.substr(0, key.size() / 2));
  desk.dir.write("empty", "");
  desk.dir.write("zero", tb::private_key_der(p224(), 0));
  desk.dir.write("k163", tb::private_key_der(sim::curve_named("K-163"), 5));
  golden::RsaKey rsa = tb::random_rsa_key(256, 256);
  desk.dir.write("rsa", tb::private_key_der(rsa));
  rsa.n = golden::power_of_two(4096) + 1;
  desk.dir.write("long", tb::private_key_der(rsa));
  openssl(desk.dir, "pkey -in key -aes128 -passout pass:word -out locked");
  openssl(desk.dir, "ecparam -genkey -name brainpoolP256t1 -out unknown");
  const auto files = [&] {
    return std::distance(std::filesystem::directory_iterator{desk.dir.path()}, {});
  };
  const auto before = files();

  const auto check = [&](const std::string& words, int exit_code, const std::string& cause) {
    const std::string message = desk.pksim(words, exit_code).value("message", "");
    CAPTURE(words, message);
    CHECK(tb::contains(message, cause));
    CHECK(files() == before);
  };
  const std::string sign = "sign --in message --out out --key ", ecdh = "ecdh --out out --key ";
  check(sign + "locked", 2, "locked is encrypted");
  check(sign + "cut", 2, "cut is cut");
  check(sign + "empty", 2, "empty is empty");
  check(sign + "unknown", 2, "the curve brainpoolP256t1");
  check(sign + "pub", 2, "only a public key");
  check(sign + "missing", 2, "cannot read missing");
  check(sign + "zero", 1, "the private key is 0");
  check(sign + "long", 1, "4097 bits");
  check(sign + "rsa --hash sha512", 1, "too short for sha512");
  check(sign + "key --hash md4", 2, "no hash 'md4'");
  check(sign + "key --pss", 2, "PSS is for RSA");
  check(sign + "k163 --arch paper", 2, "no ECDSA");
  check(sign + "key --arch golden --bus", 2, "--bus needs the accelerator");
  check("sign --key key --in . --out out", 2, "cannot read .");
  check("sign --key key --in message --out no/out", 2, "cannot write no/out");
  check("sign --key key --in message --out ./key", 2, "--out names the same file as --key");
  check(ecdh + "key --peer k163", 2, "the private key on P-224, the peer's on K-163");
  check(ecdh + "key --peer rsa", 2, "the peer's key is for RSA");
  CHECK(desk.contents("key") == key);
}

TEST_CASE("--bus gives the reference's answers and refusals") {
  const Desk desk;
  const auto check = [&](const std::string& words, int exit_code = 0) {
    json reply = desk.pksim(words + " --bus", exit_code);
    if (exit_code == 0) CHECK(reply["cycles"] > 0);
    reply.erase("cycles");
    CHECK(reply == desk.pksim(words + " --arch golden", exit_code));
  };
  for (const char* name : {"P-192", "K-163", "B-163"}) {
    const golden::Curve& curve = sim::curve_named(name);
    const std::string on = " --curve " + curve.name, k = sim::to_hex(tb::random_secret(curve));
    const std::string q =
        " --qx " + sim::to_hex(curve.generator.x) + " --qy " + sim::to_hex(curve.generator.y);
    check(fmt::format("pmul{} --k {}", on, k));
    check("pmul --k 0" + on);
    check("pmul --k 1 --x 0 --y 0" + on, 1);
    check("pmul --k " + sim::to_hex(golden::power_of_two(curve.bits())) + on, 1);
    check(fmt::format("dmul{} --k {} --l 7{}", on, k, q));
  }
  check("modexp --base 3 --exp 2 --mod 9");
  check("modexp --base 0 --exp 0 --mod 3");
  check("modexp --base 5 --exp 10000000000000001 --mod fffb --public");
  check("modexp --base 5 --exp 3 --mod fffb --exp-bits 100");
  check("modexp --base 9 --exp 2 --mod 9", 1);
  for (const std::string modulus : {"0", "1", "a"})
    check("modexp --base 0 --exp 2 --mod " + modulus, 1);
  check("montmul --a 100 --b 1 --mod fb", 1);

  const json product = desk.pksim("montmul --a 7 --b 9 --mod fb --bus");
  CHECK((golden::Int{product["result"].get<std::string>(), 16} << product["r_bits"].get<int>()) %
            251 ==
        63);
}

TEST_CASE("--prepared counts the one-time work apart, and changes no result") {
  const tb::Desk curve{sim::curve_named("P-256")}, rsa;
  tb::openssl(rsa.dir, "genrsa -out key 1024");
  for (const auto& [desk, words] : std::vector<std::pair<const tb::Desk*, std::string>>{
           {&curve, "sign --key key --in message --out sig"},
           {&curve, "verify --key pub --in message --sig sig"},
           {&curve, "ecdh --key key --peer pub"},
           {&curve, "pmul --curve P-256 --k 1234"},
           {&curve, "pmul --curve P-256 --k 1234 --bus"},
           {&curve,
            "dmul --curve secp192r1 --k 1 --l 2 --qx "
            "188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012 --qy "
            "07192b95ffc8da78631011ed6b24cdd573f977a11e794811"},
           {&rsa, "sign --key key --in message --out sig"},
           {&rsa, "verify --key key --in message --sig sig"}}) {
    CAPTURE(words);
    auto first = desk->pksim(words), prepared = desk->pksim(words + " --prepared");
    CHECK_FALSE(first.contains("setup_cycles"));
    CHECK(prepared["setup_cycles"] > 0);
    CHECK(prepared["cycles"] < first["cycles"]);
    prepared.erase("setup_cycles");
    prepared["cycles"] = first["cycles"];
    CHECK(prepared == first);
  }
  CHECK(curve.pksim("pmul --curve B-163 --k 5 --prepared")["setup_cycles"] == 0);
  CHECK_FALSE(
      curve.pksim("pmul --curve P-256 --k 5 --prepared --arch golden").contains("setup_cycles"));
  CHECK_FALSE(
      curve.pksim("ecdh --key key --peer pub --prepared --arch golden").contains("setup_cycles"));
}
