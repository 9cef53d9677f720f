// --blind and --sealed, with the `openssl` program as the other party.
#include <fmt/format.h>

#include <filesystem>

#include "golden/curve25519.h"
#include "sim/base/curve.h"
#include "sim/protocols/keys/spelling.h"
#include "tb_cpp/pksim/desk.h"
#include "tb_cpp/support/modular_support.h"

using sim::Curve25519;
using tb::contains;
using tb::Desk;
using tb::openssl;

TEST_CASE("pksim gives the same signature plainly, blinded and sealed") {
  const std::string kind = GENERATE("P-256", "B-163", "Ed25519", "RSA");
  if (kind == "B-163" && !tb::openssl_has(kind)) return;
  const Desk desk = kind == "Ed25519" ? Desk{Curve25519::ed25519}
                    : kind == "RSA"   ? Desk{tb::private_key_der(tb::random_rsa_key(512, 512))}
                                      : Desk{sim::curve_named(kind)};
  const std::string sign = "sign --key key --in message --prepared --out ";
  const auto plain = desk.pksim(sign + "plain"), blinded = desk.pksim(sign + "blinded --blind"),
             sealed = desk.pksim(sign + "sealed --sealed");
  CAPTURE(kind, plain.dump(), blinded.dump(), sealed.dump());
  CHECK(desk.contents("blinded") == desk.contents("plain"));
  CHECK(desk.contents("sealed") == desk.contents("plain"));
  CHECK(blinded["cycles"] > plain["cycles"]);
  CHECK_FALSE((blinded.contains("check_cycles") || blinded.contains("sealing_cycles")));
  CHECK((sealed["check_cycles"] > 0 && sealed["sealing_cycles"] > 0));
  CHECK(sealed["cycles"].get<int>() - sealed["check_cycles"].get<int>() >= blinded["cycles"]);
}

TEST_CASE("pksim signs any hash's digest with a sealed key") {
  const Desk desk{sim::curve_named("P-256")};
  desk.check_both_ways("--hash sha3-256", "-sha3-256");
  desk.pksim("sign --key key --in message --out ours --hash sha3-256 --sealed");
  CHECK(openssl(desk.dir, "dgst -sha3-256 -verify pub -signature ours message") == "Verified OK\n");
}

TEST_CASE("pksim's blinded and sealed exchanges give OpenSSL's secret") {
  const bool x25519 = GENERATE(true, false);
  const auto make = [&] {
    return x25519 ? Desk{Curve25519::x25519} : Desk{sim::curve_named("P-256")};
  };
  const Desk desk = make(), other = make();
  desk.dir.write("peer", other.contents("pub"));
  const std::string secret =
      sim::encode_hex(openssl(desk.dir, "pkeyutl -derive -inkey key -peerkey peer"));
  for (const std::string option : {"--blind", "--sealed", "--blind --sealed --arch lean"}) {
    CHECK(desk.pksim("ecdh --key key --peer peer " + option)["secret"] == secret);
  }
}

TEST_CASE("pksim names what it cannot blind or seal") {
  const std::string option = GENERATE("--blind", "--sealed");
  const Desk desk{Curve25519::x25519};
  desk.dir.write("twist", tb::public_key_der(Curve25519::x25519, golden::to_little_endian(2)));
  const auto twist = desk.pksim("ecdh --key key --peer twist " + option, 1);
  CHECK((twist["status"] == "not_on_curve" && contains(twist["message"], "twist")));
  for (const std::string profile : {"paper", "golden"}) {
    const auto command = fmt::format("ecdh --key key --peer pub --arch {} {}", profile, option);
    CHECK(contains(desk.message_of(command, 2), option + " needs the accelerator"));
  }

  const Desk lopsided{tb::private_key_der(tb::random_rsa_key(60, 964))};
  CHECK(contains(lopsided.message_of("sign --key key --in message --out ours " + option, 2),
                 option == "--blind" ? "cannot blind this key" : "cannot seal this key"));
  CHECK_FALSE(std::filesystem::exists(lopsided.dir / "ours"));
}
