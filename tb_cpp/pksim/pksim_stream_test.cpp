// `pksim digest`, and the long messages that it and Ed25519 take as a stream.
#include <filesystem>
#include <fstream>

#include "sim/base/message.h"
#include "sim/openssl/hash.h"
#include "sim/protocols/curve25519.h"
#include "sim/protocols/keys/spelling.h"
#include "tb_cpp/pksim/desk.h"

using sim::Curve25519;
using sim::encode_hex;
using sim::Message;
using tb::contains;
using tb::Desk;
using tb::random_string;

namespace {

constexpr size_t long_bytes = Message::piece_bytes + 77;

std::string openssl_digest(const std::string& hash, const std::string& message) {
  return encode_hex(sim::Hash{hash}.digest(message));
}

}  // namespace

TEST_CASE("pksim digest gives OpenSSL's digests, at the edges of the padding") {
  const std::string hash = GENERATE("sha224", "sha256", "sha384", "sha512");
  const Desk desk;
  const size_t block = hash < "sha384" ? 64 : 128, edge = block - block / 8;
  for (const size_t length : {size_t{0}, edge - 1, edge, block - 1, block}) {
    CAPTURE(hash, length);
    const std::string message = random_string(length);
    desk.dir.write("message", message);
    const auto reply = desk.pksim("digest --in message --hash " + hash);
    CHECK(reply["digest"] == openssl_digest(hash, message));
    CHECK(reply["cycles"] > 0);
  }
}

TEST_CASE("pksim digest streams a file or standard input, in at most 1.5 cycles a byte") {
  const Desk desk;
  const std::string message = random_string(long_bytes);
  desk.dir.write("message", message);
  const auto from_file = desk.pksim("digest --in message");
  CHECK(from_file["digest"] == openssl_digest("sha256", message));
  CHECK(from_file["cycles"] > long_bytes / 2);
  CHECK(from_file["cycles"] <= long_bytes * 3 / 2);
  CHECK(desk.pksim("digest --in - --arch lean < <(cat message)") == from_file);
  CHECK(desk.pksim("digest --in - --hash SHA-512 --arch golden < message") ==
        nlohmann::json{{"status", "ok"}, {"digest", openssl_digest("sha512", message)}});
}

TEST_CASE("pksim digest names what it cannot do") {
  const Desk desk;
  CHECK(contains(desk.message_of("digest --in message --hash sha1", 2), "engine has no 'sha1'"));
  CHECK(contains(desk.message_of("digest --in message --arch paper", 2), "has no hash engine"));
  CHECK(contains(desk.message_of("digest --in absent", 2), "cannot read absent"));
  CHECK(contains(desk.message_of("digest --in .", 2), "Is a directory"));
  const auto list = desk.pksim("list");
  CHECK(list["digest"]["profiles"] == nlohmann::json{"fast", "lean", "golden"});
  CHECK(list["curve25519"]["profiles"] == list["digest"]["profiles"]);
}

TEST_CASE("Ed25519 signs all of a long message, from a file or a pipe") {
  const std::string profile = GENERATE("fast", "golden");
  const Desk desk{Curve25519::ed25519};
  const std::string sign = "sign --key key --out ours --arch " + profile;
  const std::string verify = "verify --key pub --sig ours --arch " + profile;
  // The first is longer than the hardware holds, and the second than pksim does.
  for (const size_t length : {size_t{4097}, long_bytes}) {
    desk.dir.write("message", random_string(length));
    const std::string right = tb::openssl(desk.dir, "pkeyutl -sign -rawin -inkey key -in message");
    desk.pksim(sign + " --in message");
    CHECK(desk.contents("ours") == right);
  }
  const std::string right = desk.contents("ours");
  CHECK(desk.shell("mkdir spool; cat message | TMPDIR=spool $p " + sign + " --in -").exit_code ==
        0);
  CHECK(desk.contents("ours") == right);
  CHECK(std::filesystem::is_empty(desk.dir / "spool"));
  CHECK(desk.pksim(verify + " --in - < <(cat message)")["valid"] == true);
  CHECK(desk.pksim(verify + " --in - < <(head -c -1 message)", 1)["valid"] == false);

  desk.pksim(sign + " --in - --ed25519ph < <(cat message)");
  tb::openssl(desk.dir, "dgst -sha512 -binary -out digest message");
  desk.pksim("verify --key pub --sig ours --arch golden --in digest --ed25519ph --prehashed");
  CHECK(desk.pksim(verify + " --in message --ed25519ph")["valid"] == true);
}

TEST_CASE("signing reads standard input again from where it stood, or says why it cannot") {
  const Desk desk{Curve25519::ed25519};
  desk.dir.write("message", random_string(long_bytes));
  const std::string right = tb::openssl(desk.dir, "pkeyutl -sign -rawin -inkey key -in message");
  const std::string sign = "$p sign --key key --in - --out - --arch golden";
  desk.dir.write("headed", "title\n" + desk.contents("message"));
  CHECK(desk.shell("{ read -r title; " + sign + "; } < headed").out == right);

  const auto finished = desk.shell("cat message | TMPDIR=absent " + sign);
  CHECK(finished.exit_code == 2);
  CHECK(finished.out.empty());
  CHECK(contains(finished.err, "cannot keep a copy in absent"));
}

TEST_CASE("a message larger than pksim's memory is signed and verified") {
  const Desk desk{Curve25519::ed25519};
  const std::string words = " --key key --in - --arch golden < <(head -c 48M /dev/zero)";
  const auto finished = desk.shell("ulimit -d 32768; $p sign --out ours" + words +
                                   " && $p verify --sig ours" + words);
  CAPTURE(finished.err);
  CHECK(finished.out == "valid = true\n");
}

TEST_CASE("a file that changes between Ed25519's two passes is refused, and the next one signed") {
  const sim::Profile profile = GENERATE(sim::Profile::fast, sim::Profile::golden);
  const tb::TempDir dir;
  const std::string seed = random_string(32), text = random_string(long_bytes);
  const sim::Key25519 key{Curve25519::ed25519, seed};
  const std::string path = dir.write("message", text);

  // The first piece is read here, and again in the second pass.
  Message changing = Message::in_file(path, 2);
  std::fstream{path}.put(static_cast<char>(~text[0]));
  try {
    sign(key, {}, changing, profile);
    FAIL("it was signed");
  } catch (const sim::Error& error) {
    CHECK(error.status() == sim::Status::bad_input);
    CHECK(contains(error.what(), "changed between the two passes"));
  }
  Message steady{"steady"};
  CHECK(sign(key, {}, steady, profile).bytes == golden::ed25519_sign(seed, "steady"));
}
