// pksim sign, verify and ecdh with signatures, digests and public keys in the forms that users
// have.
#include <fmt/format.h>

#include "sim/base/curve.h"
#include "sim/protocols/keys/der.h"
#include "tb_cpp/pksim/desk.h"
#include "tb_cpp/support/modular_support.h"

using tb::contains;
using tb::Desk;
using tb::openssl;

namespace {

const std::string verify = "verify --arch golden --in message ";
const std::string sign = "sign --arch golden --key key --in message ";

Desk rsa_desk() { return Desk{tb::private_key_der(tb::random_rsa_key(512, 512))}; }

}  // namespace

TEST_CASE("--sig-format reads and writes each form, and without it the form is named") {
  const auto& curve = sim::curve_named(
      GENERATE(filter(&tb::openssl_has, values<std::string>({"P-256", "P-521", "K-233"}))));
  const Desk desk{curve};
  desk.pksim(sign + "--out der");
  const auto [r, s] = sim::der::decode_signature(desk.contents("der")).value();
  const size_t half = sim::bytes_for(golden::bit_length(curve.order));
  desk.dir.write("raw", sim::to_octets(r, half) + sim::to_octets(s, half));
  desk.shell(
      "od -An -v -tx1 der | tr -d ' \\n' >hex; echo >>hex; base64 -w0 der >base64; echo >>base64");

  for (const std::string form : {"raw", "hex", "base64"}) {
    CAPTURE(curve.name, form);
    const std::string option = " --sig-format " + form;
    desk.pksim(fmt::format("{}--out ours{}", sign, option));
    CHECK(desk.contents("ours") == desk.contents(form));
    const std::string words = fmt::format("{}--key pub --sig {}", verify, form);
    CHECK(desk.pksim(words + option)["valid"] == true);
    CHECK(contains(desk.message_of(words, 1), "give" + option));
    CHECK(contains(desk.message_of(fmt::format("{} --hash sha1{}", words, option), 1),
                   "does not fit"));
    CHECK(contains(desk.message_of(fmt::format("{}--key pub --sig der{}", verify, option), 1),
                   "give --sig-format der"));
  }
  desk.shell(
      "openssl dgst -sign key -hex -out labelled message; base64 der | sed 's/$/\\r/' >wrapped; "
      "base64 raw >jws");
  CHECK(desk.pksim(verify + "--key pub --sig labelled --sig-format hex")["valid"] == true);
  CHECK(desk.pksim(verify + "--key pub --sig wrapped --sig-format base64")["valid"] == true);
  CHECK(contains(desk.message_of(verify + "--key pub --sig jws", 1), "raw r‖s in base64"));
  CHECK(contains(desk.message_of(sign + "--out ours --sig-format pem", 2),
                 "unknown signature format"));
}

TEST_CASE("an RSA signature may be spelled too") {
  const Desk desk = rsa_desk();
  desk.shell("openssl dgst -sign key message | base64 >theirs");
  CHECK(desk.pksim(verify + "--key pub --sig theirs --sig-format base64")["valid"] == true);
  CHECK(contains(desk.message_of(verify + "--key pub --sig theirs", 1), "--sig-format base64"));
}

TEST_CASE("--prehashed takes the digest, as `openssl pkeyutl` does") {
  const Desk desk = GENERATE(true, false) ? rsa_desk() : Desk{sim::curve_named("P-256")};
  openssl(desk.dir, "dgst -sha384 -binary -out digest message");
  openssl(desk.dir, "pkeyutl -sign -inkey key -in digest -pkeyopt digest:sha384 -out theirs");
  const std::string words = " --key key --in digest --prehashed";
  CHECK(desk.pksim("verify --sig theirs --hash sha384" + words)["valid"] == true);
  desk.pksim("sign --out ours --hash sha384" + words);
  CHECK(openssl(desk.dir, "dgst -sha384 -verify pub -signature ours message") == "Verified OK\n");

  CHECK(contains(desk.message_of("sign --out ours" + words, 2),
                 "has 48 bytes, and a digest by sha256 has 32"));
  desk.shell("sha256sum message >digest");
  CHECK(contains(desk.message_of("sign --out ours" + words, 2), "seems to be hex"));
  CHECK(contains(desk.message_of("sign --out ours --key key --in /dev/zero --prehashed", 2),
                 "too long"));
}

TEST_CASE("PSS takes another hash for its mask, and a salt's length") {
  const Desk desk = rsa_desk();
  const std::string pss = "-sha256 -sigopt rsa_padding_mode:pss";
  desk.check_both_ways("--mgf1-hash sha1", pss + " -sigopt rsa_mgf1_md:sha1");
  CHECK(desk.pksim(verify + "--key pub --sig theirs --pss", 1)["valid"] == false);
  for (const std::string length : {"0", "94"}) {
    desk.check_both_ways("--pss --salt-length " + length,
                         fmt::format("{} -sigopt rsa_pss_saltlen:{}", pss, length));
    CHECK(desk.pksim(verify + "--key pub --sig theirs --salt-length 20", 1)["valid"] == false);
  }
  CHECK(contains(desk.message_of(sign + "--out ours --salt-length 95", 1), "at most 94 bytes"));
}

TEST_CASE("an RSA-PSS key's parameters are followed, and a choice against them is refused") {
  const Desk desk;
  openssl(desk.dir,
          "genpkey -algorithm RSA-PSS -pkeyopt rsa_keygen_bits:1024 -out key -pkeyopt "
          "rsa_pss_keygen_md:sha384 "
          "-pkeyopt rsa_pss_keygen_mgf1_md:sha1 -pkeyopt rsa_pss_keygen_saltlen:24");
  openssl(desk.dir, "pkey -in key -pubout -out pub");
  INFO(desk.contents("key"));
  desk.check_both_ways("", "-sha384");
  CHECK(contains(desk.message_of(sign + "--out ours --hash sha256", 2), "allows only --hash"));
  CHECK(contains(desk.message_of(sign + "--out ours --mgf1-hash sha384", 2),
                 "allows only --mgf1-hash"));
  CHECK(contains(desk.message_of(sign + "--out ours --salt-length 23", 2), "at least 24 bytes"));
}

TEST_CASE("an RSA key whose CRT values or primes are 0 signs as the whole key does") {
  golden::RsaKey key = tb::random_rsa_key(256, 256);
  const Desk desk{tb::private_key_der(key)};
  const std::string right = openssl(desk.dir, "dgst -sign key message");
  for (golden::Int* number : {&key.q_inverse, &key.dp, &key.dq, &key.p, &key.q}) {
    *number = 0;
    desk.dir.write("sparse", tb::private_key_der(key));
    desk.pksim("sign --key sparse --in message --out ours");
    CHECK(desk.contents("ours") == right);
  }
}

TEST_CASE("--curve reads a bare point, and without it the curve is named") {
  const Desk desk{sim::curve_named("P-256")};
  desk.shell(
      "openssl dgst -sign key -out sig message; openssl pkey -in key -pubout -outform DER | tail "
      "-c 65 >sec1; "
      "tail -c 64 sec1 >xy; od -An -v -tx1 sec1 >hex; base64 sec1 >base64; "
      "openssl ec -in key -pubout -conv_form compressed -outform DER | tail -c 33 >compressed");
  const auto secret = desk.pksim("ecdh --arch golden --key key --peer pub")["secret"];
  for (const std::string file : {"sec1", "xy", "hex", "base64", "compressed"}) {
    const std::string words = fmt::format("{}--sig sig --key {}", verify, file);
    CHECK(desk.pksim(words + " --curve prime256v1")["valid"] == true);
    CHECK(desk.pksim("ecdh --arch golden --key key --curve P-256 --peer " + file)["secret"] ==
          secret);
    CHECK(contains(desk.message_of(words, 2),
                   file == "compressed" ? "--curve NAME" : "--curve P-256"));
  }
  CHECK(contains(desk.message_of(verify + "--sig sig --key pub --curve P-384", 2),
                 "a key for P-256, and --curve says P-384"));
}

TEST_CASE("swapped files and a chain in the wrong order are named") {
  const Desk desk = GENERATE(true, false) ? rsa_desk() : Desk{sim::curve_named("P-256")};
  desk.shell(
      "openssl dgst -sign key -out sig message; "
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ca -subj "
      "/CN=root -out root; "
      "openssl req -new -key key -subj /CN=leaf | openssl x509 -req -CA root -CAkey ca -set_serial "
      "2 -out leaf; "
      "cat leaf root >upward; cat root leaf >downward");
  CHECK(contains(desk.message_of(verify + "--key sig --sig pub", 2),
                 "--key and --sig seem to be swapped"));
  CHECK(desk.pksim(verify + "--key upward --sig sig")["valid"] == true);
  CHECK(contains(desk.message_of(verify + "--key downward --sig sig", 2), "starts with its root"));
  desk.shell("openssl pkey -in ca -pubout | cat - pub >two");
  CHECK(contains(desk.message_of(verify + "--key two --sig sig", 1),
                 "of the 2 keys in two, the first was used"));
}
