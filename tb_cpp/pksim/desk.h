// A user's directory, with pksim and the `openssl` program at hand.
#pragma once

#include <nlohmann/json.hpp>

#include "sim/base/files.h"
#include "sim/base/octets.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/support.h"

namespace tb {

// A directory with a message, a private key `key` and its public key `pub`.
struct Desk {
  Desk() { dir.write("message", sim::to_octets(random_bits(800), 100)); }
  explicit Desk(const std::string& der) : Desk{} {
    dir.write("der", der);
    openssl(dir, "pkey -in der -out key && openssl pkey -in der -pubout -out pub");
  }
  explicit Desk(const golden::Curve& curve) : Desk{private_key_der(curve, random_secret(curve))} {}
  explicit Desk(sim::Curve25519 curve) : Desk{private_key_der(curve, random_string(32))} {}

  // Runs a script in the directory, where $p is pksim.
  Finished shell(const std::string& script) const {
    return run({"bash", "-c", "p=$PWD/build/pksim; cd \"$0\" && { " + script + "\n}", dir.path()});
  }

  nlohmann::json pksim(const std::string& words, int exit_code = 0) const {
    const auto finished = shell("$p --json " + words);
    CAPTURE(words, finished.out, finished.err);
    REQUIRE(finished.exit_code == exit_code);
    return nlohmann::json::parse(finished.out);
  }

  std::string message_of(const std::string& words, int exit_code) const {
    return pksim(words, exit_code).value("message", "");
  }

  void check_both_ways(const std::string& ours = "", const std::string& theirs = "-sha256") const {
    CHECK(pksim("sign --key key --in message --out ours " + ours)["status"] == "ok");
    CHECK(openssl(dir, "dgst " + theirs + " -verify pub -signature ours message") ==
          "Verified OK\n");
    openssl(dir, "dgst " + theirs + " -sign key -out theirs message");
    CAPTURE(sim::from_octets(contents("theirs")));
    CHECK(pksim("verify --key pub --in message --sig theirs " + ours)["valid"] == true);
  }

  std::string contents(const std::string& name) const { return sim::read_file(dir / name); }

  TempDir dir;
};

}  // namespace tb
