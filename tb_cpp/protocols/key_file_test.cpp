// The readers of key files and signatures, on what the `openssl` program writes.
#include <map>

#include "golden/compression.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/base/text.h"
#include "sim/openssl/oracle.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/keys/key.h"
#include "sim/protocols/keys/spelling.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::Point;
using sim::KeyUse;
using tb::asn1;
using tb::asn1_integer;
using tb::openssl;

namespace {

template <class Key>
Key read(const std::string& contents, KeyUse use) {
  return std::get<Key>(sim::parse_key(contents, "f", use));
}

// Decompressed if need be.
Point point_of(const std::string& contents) {
  const auto key = read<sim::CurveKey>(contents, KeyUse::as_public);
  if (!key.compressed) return key.point.value();
  return golden::decompress(*key.curve, key.compressed->x, key.compressed->y_bit).value();
}

// "status: message"
std::string refusal(const std::string& contents, KeyUse use = KeyUse::as_private) {
  try {
    sim::parse_key(contents, "f", use);
    return "none";
  } catch (const sim::Error& error) {
    return name(error.status()) + ": " + error.what();
  }
}

// A seeded key, with its public point, as the file `key` in a directory.
struct CurveFiles {
  explicit CurveFiles(const std::string& name) : curve{sim::curve_named(name)} {
    const std::string point = tb::public_key_der(curve, q);
    const std::string fields{sim::der::first(tb::private_key_der(curve, d)).contents};
    dir.write(
        "key",
        asn1(0x30, fields + asn1(0xa1, std::string{sim::der::first(point).parts()[1].whole})));
  }

  const golden::Curve& curve;
  Int d = tb::random_secret(curve);
  Point q = sim::Oracle{curve}.multiply(d, curve.generator);
  tb::TempDir dir;
};

}  // namespace

TEST_CASE("a key on a curve is read from every form that OpenSSL writes") {
  const CurveFiles files{
      GENERATE(filter(&tb::openssl_has, values<std::string>({"P-256", "K-233"})))};
  for (const std::string format : {" -outform PEM", " -outform DER"}) {
    for (const char* command :
         {"ec -in key", "pkcs8 -topk8 -nocrypt -in key", "ec -in key -conv_form compressed",
          "ec -in key -param_enc explicit", "pkey -in key -ec_param_enc explicit"}) {
      CAPTURE(command, format);
      const std::string text = openssl(files.dir, command + format);
      CHECK(read<sim::CurveKey>(text, KeyUse::as_private).curve == &files.curve);
      CHECK(read<sim::CurveKey>(text, KeyUse::as_private).secret == files.d);
      CHECK(point_of(text) == files.q);
    }
    for (const char* command :
         {"pkey -in key -pubout", "ec -in key -pubout -conv_form hybrid",
          "req -new -key key -subj /CN=a", "req -new -x509 -key key -subj /CN=a"}) {
      CAPTURE(command, format);
      const std::string text = openssl(files.dir, command + format);
      CHECK(point_of(text) == files.q);
      CHECK(refusal(text) == "bad_input: f holds only a public key, and a private key is needed");
    }
    const std::string parameters =
        openssl(files.dir, "ecparam -name " + files.curve.aliases[0] + format);
    const std::string bare = openssl(files.dir, "ec -in key -no_public" + format);
    CHECK(read<sim::CurveKey>(parameters + bare, KeyUse::as_private).secret == files.d);
    CHECK_FALSE(read<sim::CurveKey>(bare, KeyUse::as_public).point);
    CHECK(tb::contains(refusal(parameters), "but no key"));
  }
}

TEST_CASE("compressed points and explicit parameters are read on every curve") {
  for (const golden::Curve* curve : tb::in_openssl(sim::named_curves())) {
    const CurveFiles files{curve->name};
    CAPTURE(curve->name, files.d);
    std::string der = openssl(
        files.dir, "ec -in key -pubout -conv_form compressed -param_enc explicit -outform DER");
    CHECK(read<sim::CurveKey>(der, KeyUse::as_public).curve == curve);
    CHECK(point_of(der) == files.q);
    der[der.size() - sim::bytes_for(curve->bits()) - 1] ^= 1;
    CHECK(point_of(der) == curve->negate(files.q));
  }
}

TEST_CASE("an invalid point is read as it stands, for the engines to refuse") {
  const auto& curve = sim::curve_named(GENERATE("P-224", "B-163"));
  const auto key_of = [&](const auto& point) {
    return read<sim::CurveKey>(tb::public_key_der(curve, point), KeyUse::as_public);
  };
  const auto compressed = [&](const Int& x) {
    return '\2' + sim::to_octets(x, sim::bytes_for(curve.bits()));
  };
  const Int ones = golden::power_of_two(8 * sim::bytes_for(curve.bits())) - 1;
  CHECK(key_of(Point{0, 0}).point == Point{0, 0});
  CHECK(key_of(Point{ones, 1}).point == Point{ones, 1});
  CHECK(key_of(compressed(ones)).compressed.value().x == ones);

  const auto refusal_of = [&](const std::string& point) {
    return refusal(tb::public_key_der(curve, point), KeyUse::as_public);
  };
  CHECK(refusal_of({'\0'}) == "not_on_curve: f has the point at infinity as its public key");
  CHECK(tb::contains(refusal_of(""), "not in a form for " + curve.name));
  CHECK(tb::contains(refusal_of(compressed(1) + 'x'), "not in a form for"));
  const size_t size = sim::bytes_for(curve.bits());
  const std::string g =
      sim::to_octets(curve.generator.x, size) + sim::to_octets(curve.generator.y, size);
  CHECK((refusal_of('\6' + g) == "none") != (refusal_of('\7' + g) == "none"));
}

TEST_CASE("an RSA key is read from every form that OpenSSL writes") {
  const golden::RsaKey key = tb::random_rsa_key(256, 256);
  const tb::TempDir dir;
  dir.write("key", tb::private_key_der(key));
  for (const std::string format : {" -outform PEM", " -outform DER"}) {
    for (const char* command : {"rsa -in key -traditional", "pkcs8 -topk8 -nocrypt -in key"}) {
      const auto ours = read<sim::RsaKey>(openssl(dir, command + format), KeyUse::as_private);
      CHECK(tb::private_key_der(ours.numbers) == tb::private_key_der(key));
      CHECK(ours.has_crt);
    }
    for (const char* command : {"rsa -in key -pubout", "rsa -in key -RSAPublicKey_out",
                                "req -new -x509 -key key -subj /CN=a"}) {
      const std::string text = openssl(dir, command + format);
      CHECK(read<sim::RsaKey>(text, KeyUse::as_public).numbers.n == key.n);
      CHECK(read<sim::RsaKey>(text, KeyUse::as_public).numbers.e == key.e);
      CHECK(tb::contains(refusal(text), "only a public key"));
    }
  }
}

TEST_CASE(
    "an X25519 or Ed25519 key is read whole or not at all, and its public half is not trusted") {
  const auto curve = GENERATE(sim::Curve25519::x25519, sim::Curve25519::ed25519);
  const std::string secret = '\0' + tb::random_string(31), der = tb::private_key_der(curve, secret);
  // PKCS #8's second version also has a public key, here a wrong one.
  std::string fields{sim::der::first(der).contents};
  fields[2] = 1;
  fields += asn1(0x81, '\0' + secret);
  for (const std::string& text : {der, asn1(0x30, fields)}) {
    const auto key = read<sim::Key25519>(text, KeyUse::as_public);
    CHECK(key.curve == curve);
    CHECK(key.secret == secret);
    CHECK_FALSE(key.point);
  }
  CHECK(read<sim::Key25519>(tb::public_key_der(curve, secret), KeyUse::as_public).point == secret);
  for (const size_t length : {0, 31, 33, 64}) {
    CHECK(tb::contains(refusal(tb::private_key_der(curve, tb::random_string(length))),
                       "private key of " + std::to_string(length) + " bytes"));
  }
}

TEST_CASE("the layout of PEM text makes no difference") {
  const CurveFiles files{"P-256"};
  const std::string pem = openssl(files.dir, "pkey -in key");
  const auto with_ends = [&](const std::string& end) { return tb::replaced(pem, "\n", end); };
  std::string utf16 = "\xff\xfe";
  for (const char c : with_ends("\r\n")) utf16 += std::string{c, '\0'};
  const std::string certificate = openssl(files.dir, "req -new -x509 -key key -subj /CN=a -text");

  for (const std::string& text :
       {with_ends("\r\n"), with_ends("\r"), with_ends("\n\n  "), with_ends(" "), with_ends(""),
        with_ends("\\n"), utf16, "\xef\xbb\xbf" + pem, certificate + pem, pem + "and more\n"}) {
    CAPTURE(text);
    CHECK(read<sim::CurveKey>(text, KeyUse::as_private).secret == files.d);
  }
}

TEST_CASE("a key file that cannot be used is refused with its cause") {
  const CurveFiles files{"P-256"};
  const auto check = [&](const std::string& command, const std::string& expected) {
    const std::string message = refusal(openssl(files.dir, command));
    CAPTURE(command, message);
    CHECK(message.starts_with(expected));
  };
  check("pkey -in key -aes128 -passout pass:word", "bad_input: f is encrypted");
  check("ec -in key -aes128 -passout pass:word", "bad_input: f is encrypted");
  check("pkcs8 -topk8 -in key -passout pass:word -outform DER", "bad_input: f is encrypted");
  check("pkey -in key | openssl pkcs12 -export -nocerts -passout pass:word",
        "bad_input: f is a PKCS #12");
  check("genpkey -algorithm ed448", "unsupported: f holds a key of the type ED448");
  for (const std::string form : {"", " -param_enc explicit -outform DER"}) {
    check("ecparam -genkey -name brainpoolP256t1" + form,
          "unsupported: f is on the curve brainpoolP256t1");
  }

  // P-256 with another order.
  std::string odd = openssl(files.dir, "ec -in key -param_enc explicit -outform DER");
  odd[odd.find(sim::to_octets(files.curve.order, 32)) + 31] ^= 2;
  CHECK(refusal(odd).starts_with("unsupported: f has explicit curve parameters"));

  CHECK(refusal("") == "bad_input: f is empty");
  CHECK(refusal(" \r\n") == "bad_input: f is empty");
  CHECK(tb::contains(refusal("Dear reader,\n"), "neither PEM nor DER"));
  std::string pem = openssl(files.dir, "pkey -in key");
  pem[40] = '!';
  CHECK(tb::contains(refusal(pem), "is not whole base64"));
}

TEST_CASE("a key in a form that OpenSSL does not read is named, with its conversion") {
  const CurveFiles files{"P-256"};
  const std::string der = openssl(files.dir, "pkey -in key -pubout -outform DER");
  const std::map<std::string, std::string> advice{
      {"ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTY= me@host\n",
       "OpenSSH public key; `ssh-keygen -e"},
      {"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me@host\n", "its bare point, for --curve Ed25519"},
      {"-----BEGIN OPENSSH PRIVATE KEY-----\nAAAAC3NzaC1lZDI1NTE5\n-----END OPENSSH PRIVATE "
       "KEY-----\n",
       "an Ed25519 key in OpenSSH's format"},
      {"ssh-rsa AAAAB3NzaC1yc2E=\n", "OpenSSH public key"},
      {"---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n---- END SSH2 PUBLIC KEY ----\n", "RFC 4716"},
      {"PuTTY-User-Key-File-3: ssh-rsa\n", "puttygen"},
      {"-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nAAAA\n-----END PGP PUBLIC KEY BLOCK-----\n",
       "OpenPGP"},
      {R"({"keys": [{"kty": "EC", "crv": "P-256"}]})", "JSON Web Key (JWK); convert it"},
      {"<RSAKeyValue><Modulus>AQAB</Modulus></RSAKeyValue>", "XML"},
      {sim::encode_base64(der), "base64 without its BEGIN and END lines; `base64 -d"},
      {sim::encode_hex(der), "DER in hex; `xxd -r -p"},
      {der.substr(der.size() - 65), "bare (raw) point"},
      {sim::encode_hex(sim::to_octets(files.d, 32)), "raw key of 32 bytes"},
      {sim::der::encode_signature({files.q.x, files.q.y}), "is an ECDSA signature"}};
  for (const auto& [contents, expected] : advice) {
    const std::string message = refusal(contents, KeyUse::as_public);
    CAPTURE(contents, message);
    CHECK(tb::contains(message, expected));
  }
}

TEST_CASE("a key file that is cut anywhere says so, and no damage gets past the reader's errors") {
  const CurveFiles files{"P-224"};
  const std::string der = openssl(files.dir, "pkcs8 -topk8 -nocrypt -in key -outform DER");
  const std::string pem{sim::trim(openssl(files.dir, "pkey -in key"))};
  for (const std::string& whole : {der, pem}) {
    for (size_t length = 1; length < whole.size(); ++length) {
      const std::string message = refusal(whole.substr(0, length));
      CAPTURE(length, message);
      CHECK((message.starts_with("bad_input: f ") && tb::contains(message, "is cut")));
    }
  }
  for (const std::string& whole :
       {der, pem, openssl(files.dir, "req -new -x509 -key key -subj /CN=a -outform DER")}) {
    for (size_t at = 0; at < whole.size(); ++at) {
      std::string damaged = whole;
      damaged[at] ^= static_cast<char>(1 << tb::random_int(0, 7));
      CHECK_NOTHROW(refusal(damaged, KeyUse::as_public));
    }
  }
}

TEST_CASE("only strict DER is a signature") {
  using sim::der::decode_signature;
  const golden::Signature signature{0x80, golden::power_of_two(1000)};
  const std::string r = asn1_integer(signature.r), s = asn1_integer(signature.s);
  const std::string der = asn1(0x30, r + s);
  CHECK(sim::der::encode_signature(signature) == der);
  CHECK(decode_signature(der) == signature);

  const std::string one = asn1_integer(1), three = r + s + one;
  for (const std::string& faulty : {der + '\0', asn1(0x30, r), asn1(0x30, three), asn1(0x31, r + s),
                                    asn1(0x30, asn1(2, "\x80") + s),        // negative
                                    asn1(0x30, asn1(2, {'\0', '\1'}) + s),  // a needless zero
                                    asn1(0x30, asn1(2, "") + s),            // no digits
                                    asn1(0x30, asn1(4, "\1") + s),          // no INTEGER
                                    "\x30\x81\x06" + (one + one),  // a needlessly long length
                                    "\x30\x80" + (r + s) + '\0' + '\0'}) {  // an indefinite one
    CAPTURE(faulty);
    CHECK_FALSE(decode_signature(faulty));
  }
  for (size_t length = 0; length < der.size(); ++length) {
    CHECK_FALSE(decode_signature(der.substr(0, length)));
  }
}
