// The stock openssl program with the provider, up to TLS on loopback.
#include <filesystem>

#include "sim/base/files.h"
#include "tb_cpp/provider/provider_support.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/modular_support.h"

namespace {

using namespace tb::provider;
using tb::contains;

// In a script, $P prefers the provider and $Q does so in the other order. The system's openssl.cnf
// may choose groups of its own, and is not read.
constexpr char prelude[] = R"(set -ef
unset PKCORE_DEVICE
export OPENSSL_CONF=/dev/null OPENSSL_MODULES=$0 PKCORE_LOG=log
P='-provider pkcore -provider default -propquery ?provider=pkcore'
Q='-provider default -provider pkcore -propquery ?provider=pkcore'
)";

// The server chooses a free port and prints it.
constexpr char connection[] = R"(
: >server.out
PKCORE_LOG=server.log timeout 120 openssl s_server $server -accept 127.0.0.1:0 -naccept 1 -www \
  >server.out 2>&1 &
trap 'kill $! 2>/dev/null || true; cat server.out' EXIT
until address=$(sed -n 's/^ACCEPT //p' server.out) && [ -n "$address" ]; do kill -0 $!; sleep 0.05; done
printf 'GET / HTTP/1.0\r\n\r\n' | timeout 120 openssl s_client $client -connect "$address" \
  -verify_return_error -ign_eof
wait $!
)";

struct Shell {
  Shell() { dir.write("message", tb::random_string(100)); }

  tb::Finished attempt(const std::string& script) const {
    return sim::run_program({"sh", "-c", prelude + script, modules_folder()}, dir.path());
  }

  // Gives what it prints.
  std::string run(const std::string& script) const {
    const tb::Finished finished = attempt(script);
    CAPTURE(script, finished.out, finished.err);
    REQUIRE(finished.exit_code == 0);
    return finished.out;
  }

  std::string logged(const std::string& script) const {
    run(script);
    return take_log(dir / "log");
  }

  // Writes NAME.key, NAME.pub and a self-signed NAME.crt, without the provider.
  void identity(const std::string& name, const std::string& der) const {
    dir.write("der", der);
    run("n=" + name + R"(
        openssl pkey -in der -out $n.key
        openssl pkey -in der -pubout -out $n.pub
        openssl req -x509 -key $n.key -subj /CN=$n -addext basicConstraints=CA:true -out $n.crt)");
  }

  // Fetches a page, and gives the server's log, a bar, and the client's.
  std::string handshake(const std::string& protocol, const std::string& server,
                        const std::string& client) const {
    const std::string out = run("server=\"-key server.key -cert server.crt " + server +
                                "\" client=\"-CAfile server.crt " + client + "\"" + connection);
    CHECK(contains(out, "HTTP/1.0 200 ok"));
    CHECK(contains(out, "New, " + protocol));
    return take_log(dir / "server.log") + " | " + take_log(dir / "log");
  }

  const tb::TempDir dir;
};

}  // namespace

TEST_CASE_METHOD(Shell, "genpkey's keys come from the device, and software reads them") {
  CHECK(logged(R"(
    openssl genpkey $P -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out ec
    openssl genpkey $Q -algorithm X25519 -outform DER -out x
    openssl genpkey $P -algorithm ED25519 -aes256 -pass pass:word -out ed
    openssl genpkey $P -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa
    openssl genpkey $P -genparam -algorithm EC -pkeyopt ec_paramgen_curve:P-224 -out curve
    openssl genpkey $P -paramfile curve -out templated # its maker is the file's reader: software
    openssl genpkey $P -algorithm SM2 -out sm2
    for key in ec x ed rsa templated sm2; do
      openssl pkey -in $key -passin pass:word -check -text >expected
      openssl pkey $P -in $key -passin pass:word -check -text | cmp - expected
      openssl pkey -in $key -passin pass:word -pubout >expected
      openssl pkey $P -in $key -passin pass:word -pubout | cmp - expected
    done)") == "keygen EC, keygen X25519, keygen ED25519");
}

TEST_CASE_METHOD(Shell, "dgst and pkeyutl take ordinary key files") {
  identity("ec", seeded_key("P-224"));
  const auto [conversion, reading] = GENERATE(table<std::string, std::string>({
      {"pkey -traditional -aes128 -passout pass:word", "-passin pass:word"},
      {"pkcs8 -topk8 -passout pass:word -outform DER", "-passin pass:word -keyform DER"},
      {"ec -conv_form compressed", ""},
      {"ec -param_enc explicit", ""},
      {"ec -no_public -outform DER", ""},
  }));
  CHECK(logged("openssl " + conversion + " -in ec.key -out key; reading='" + reading + R"('
    openssl dgst $P -sha256 -sign key $reading -out signature message
    openssl dgst -sha256 -verify ec.pub -signature signature message
    openssl pkey $P -in key -passin pass:word -pubout -out public
    openssl dgst $Q -sha256 -verify public -signature signature message)") == "sign EC, verify EC");
}

TEST_CASE_METHOD(Shell, "pkeyutl signs, verifies, derives, encrypts and decrypts on the device") {
  identity("ed", seeded_key("ED25519"));
  identity("rsa", seeded_key("RSA"));
  dir.write("x", seeded_key("X25519"));
  CHECK(logged(R"(
    openssl pkeyutl $P -sign -rawin -inkey ed.key -in message -out signature
    openssl pkeyutl -sign -rawin -inkey ed.key -in message | cmp - signature
    openssl pkeyutl $Q -verify -rawin -certin -inkey ed.crt -in message -sigfile signature
    openssl pkey -in x -pubout -out peer
    openssl pkeyutl $P -derive -inkey x -peerkey peer -out secret
    openssl pkeyutl -derive -inkey x -peerkey peer | cmp - secret
    oaep='-pkeyopt rsa_padding_mode:oaep'
    openssl rsa -in rsa.key -traditional -out traditional
    openssl pkeyutl $P -encrypt -pubin -inkey rsa.pub $oaep -in secret -out ciphertext
    openssl pkeyutl $P -decrypt -inkey traditional $oaep -in ciphertext | cmp - secret
    openssl pkeyutl -sign -inkey rsa.key -in secret -out signature
    openssl pkeyutl $P -verifyrecover -inkey rsa.key -in signature | cmp - secret)") ==
        "sign ED25519, verify ED25519, derive X25519, encrypt RSA, decrypt RSA");
}

TEST_CASE_METHOD(Shell, "req, x509 and verify make and check a chain on the device") {
  identity("ca", seeded_key("RSA"));
  CHECK(logged(R"(
    openssl req $P -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout leaf.key \
      -subj /CN=leaf -out request)") == "keygen EC, sign EC");
  const std::string issued = logged(
      "openssl x509 $Q -req -in request -CA ca.crt -CAkey ca.key -sigopt rsa_padding_mode:pss -out "
      "leaf");
  // OpenSSL 3.5 verifies the request twice.
  CHECK(tb::replaced(issued, "verify EC, verify EC", "verify EC") == "verify EC, sign RSA");
  CHECK(logged("openssl verify -CAfile ca.crt leaf; openssl verify $P -CAfile ca.crt leaf") ==
        "verify RSA");
}

TEST_CASE("a private key matches its certificate in either order, and no other") {
  const Shell shell;
  const Accelerated ours;
  const std::string type = GENERATE("P-256", "ED25519", "RSA"), der = seeded_key(type);
  shell.identity("own", der);
  shell.run("openssl x509 -in own.crt -pubkey -noout | openssl pkey -pubin -outform DER -out spki");
  const std::string certified = sim::read_file(shell.dir / "spki");
  for (const auto& [key, equal] : {std::pair{der, 1}, {seeded_key(type), 0}}) {
    CHECK(EVP_PKEY_eq(ours.imported(key).get(), ours.key(certified).get()) == equal);
    CHECK(EVP_PKEY_eq(ours.key(certified).get(), ours.imported(key).get()) == equal);
  }
}

TEST_CASE_METHOD(Shell, "the manual's openssl.cnf loads a copy of the module, and sets it up") {
  std::filesystem::copy(modules_folder() + "/pkcore.so", dir / "copy.so");
  std::string config = tb::example("docs/openssl.md", "ini");
  config = tb::replaced(config, "/usr/local/lib/ossl-modules/pkcore.so", dir / "copy.so");
  config = tb::replaced(config, "/dev/ttyUSB1", dir / "absent");
  dir.write("openssl.cnf", tb::replaced(config, "/var/log/pkcore.log", "configured.log"));
  const std::string script =
      "unset OPENSSL_MODULES PKCORE_LOG; OPENSSL_CONF=openssl.cnf openssl genpkey -algorithm "
      "X25519";

  const tb::Finished refused = attempt(script);
  CHECK(refused.exit_code == 1);
  CHECK(contains(refused.err, "absent: No such file"));
  CHECK(contains(run("export PKCORE_DEVICE=sim; " + script), "BEGIN PRIVATE KEY"));
  CHECK(take_log(dir / "configured.log") == "keygen X25519");
}

TEST_CASE_METHOD(Shell, "without a query, the provider that was loaded first does the work") {
  CHECK(logged("openssl genpkey -provider pkcore -provider default -algorithm X25519") ==
        "keygen X25519");
  CHECK(logged("openssl genpkey -provider default -provider pkcore -algorithm X25519").empty());
}

TEST_CASE_METHOD(Shell, "the module exports its entry alone") {
  CHECK(run("nm -D --defined-only --format=just-symbols $0/pkcore.so") == "OSSL_provider_init\n");
}

TEST_CASE_METHOD(Shell, "TLS 1.3 runs on the device in the server, the client, or both") {
  SECTION("the server, with P-256 and X25519") {
    identity("server", seeded_key("P-256"));
    CHECK(handshake("TLSv1.3", "$P", "-groups X25519") ==
          "keygen X25519, derive X25519, sign EC | ");
  }
  SECTION("the client, with Ed25519 and P-256") {
    identity("server", seeded_key("ED25519"));
    CHECK(handshake("TLSv1.3", "", "$Q -groups P-256") ==
          " | keygen EC, derive EC, verify ED25519");
  }
  SECTION("both, with RSA, P-256 and a client's certificate") {
    identity("server", tb::private_key_der(tb::random_rsa_key(1024, 1024)));
    identity("client", seeded_key("ED25519"));
    CHECK(handshake("TLSv1.3", "$Q -Verify 1 -verify_return_error -CAfile client.crt",
                    "$P -groups P-256 -key client.key -cert client.crt") ==
          "keygen EC, derive EC, sign RSA, verify ED25519 | "
          "keygen EC, derive EC, verify RSA, sign ED25519");
  }
  SECTION("the client, when the server asks for another group") {
    identity("server", seeded_key("P-256"));
    CHECK(handshake("TLSv1.3", "-groups P-256", "$P -groups X25519:P-256") ==
          " | keygen X25519, keygen EC, derive EC, verify EC");
  }
  SECTION("both, with the default groups") {
    // From OpenSSL 3.5 on, that is the X25519 half of a hybrid, and a second share goes unused.
    identity("server", seeded_key("P-256"));
    const std::string logs = handshake("TLSv1.3", "$P", "$P");
    CHECK(logs.starts_with("keygen X25519, derive X25519, sign EC | keygen X25519, "));
    CHECK(logs.ends_with("keygen X25519, derive X25519, verify EC"));
  }
}

TEST_CASE_METHOD(Shell, "TLS 1.2 and other groups still work") {
  identity("server", seeded_key("P-256"));
  CHECK(handshake("TLSv1.2", "$P", "$P -tls1_2 -groups P-256") ==
        "keygen EC, sign EC, derive EC | verify EC, keygen EC, derive EC");
  CHECK(handshake("TLSv1.3", "$P", "$P -groups X448") == "sign EC | verify EC");
}
