// ECDSA, ECDH and RSA signatures from keys: against libcrypto, and against RFC 6979's answers.
#include "sim/protocols/protocols.h"

#include <functional>

#include "golden/binary_curve.h"
#include "golden/compression.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/openssl/key.h"
#include "sim/openssl/oracle.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/pkcs1.h"
#include "sim/protocols/rfc6979.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/party.h"
#include "tb_cpp/support/rfc_vectors.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::Point;
using sim::CurveKey;
using sim::Hash;
using sim::Profile;
using sim::Scheme;
using sim::Status;
using tb::Party;

namespace {

Int hex(const char* digits) { return Int{digits, 16}; }

std::string random_digest(const Hash& hash) {
  return sim::to_octets(tb::random_bits(8 * hash.size()), hash.size());
}

void check_both_ways(const Party& party, const Hash& hash, const std::string& digest,
                     Profile profile) {
  const std::string ours = sign(party.key, {hash}, digest, profile).bytes;
  const std::string theirs = party.sign(hash, digest);
  CAPTURE(party.key.curve->name, *party.key.secret, hash.name(), sim::from_octets(digest),
          sim::from_octets(theirs));
  CHECK(party.verify(hash, digest, ours));
  CHECK(verify(party.key, {hash}, digest, theirs, profile).valid);
}

Status status_of(const std::function<void()>& action) {
  try {
    action();
    return Status::ok;
  } catch (const sim::Error& error) {
    return error.status();
  }
}

const Scheme sha256{Hash{"sha256"}};

}  // namespace

TEST_CASE("the reference's ECDSA and ECDH agree with OpenSSL on every curve") {
  for (const golden::Curve* curve : tb::in_openssl(sim::named_curves())) {
    const Party party{*curve}, peer{*curve};
    const Hash hash{std::array{"sha1", "sha256", "sha512"}.at(tb::random_int(0, 2))};
    const std::string digest = random_digest(hash);
    check_both_ways(party, hash, digest, Profile::golden);
    for (const bool cofactor : {false, true}) {
      CAPTURE(curve->name, cofactor);
      CHECK(shared_secret(party.key, peer.key, cofactor, Profile::golden).bytes ==
            peer.derive(party, cofactor));
    }
  }
}

TEST_CASE("the nonces and signatures are those of RFC 6979, appendix A") {
  const Int k163 = hex("09A4D6792295A7F730FC3F2B49CBC0F62E862272F");
  const Int p256 = hex("C9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721");
  const Int p521 =
      hex("0FAD06DAA62BA3B25D2FB40133DA757205DE67F5BB0018FEE8C86E1B68C7E75CAA896EB32F1F47C70855836A"
          "6D16FCC1466F6D8FBEC67DB89EC0C08B0E996B83538");
  const auto nonce = [](const char* curve, const Int& d, const char* name, const char* message) {
    const Hash hash{name};
    return sim::Rfc6979{sim::curve_named(curve).order, d, hash, hash.digest(message)}.next();
  };
  // The first two candidates of this one are above the order.
  CHECK(nonce("K-163", k163, "sha256", "sample") ==
        hex("23AF4074C90A02B3FE61D286D5C87F425E6BDD81B"));
  CHECK(nonce("K-163", k163, "sha1", "sample") == hex("09744429FA741D12DE2BE8316E35E84DB9E5DF1CD"));
  CHECK(nonce("K-163", k163, "sha224", "sample") ==
        hex("323E7B28BFD64E6082F5B12110AA87BC0D6A6E159"));
  CHECK(nonce("P-256", p256, "sha256", "sample") ==
        hex("A6E3C57DD01ABE90086538398355DD4C3B17AA873382B0F24D6129493D8AAD60"));
  CHECK(nonce("P-256", p256, "sha256", "test") ==
        hex("D16B6AE827F17175E040871A1C7EC3500192C4C92677336EC2537ACAEE0008E0"));
  CHECK(nonce("P-256", p256, "sha512", "sample") ==
        hex("5FA81C63109BADB88C1F367B47DA606DA28CAD69AA22C4FE6AD7DF73A7173AA5"));

  const Profile profile = GENERATE(Profile::golden, Profile::fast);
  for (const auto& [curve, d, bits, message, signature] : tb::rfc6979_vectors()) {
    // The longer curves take long to simulate.
    if (profile == Profile::fast && curve > "P-256" && bits != 512) continue;
    CAPTURE(curve, bits, message);
    const Hash hash{"sha" + std::to_string(bits)};
    const auto ours =
        sign(CurveKey{&sim::curve_named(curve), d}, {hash}, hash.digest(message), profile);
    CHECK(sim::der::decode_signature(ours.bytes) == signature);
    CHECK(ours.nonce_cycles.has_value() == (profile == Profile::fast));
  }
}

TEST_CASE("the hardware's nonce is the host's, and its cycles are counted apart") {
  const Party party{sim::curve_named(GENERATE("P-256", "K-163"))};
  sim::Setup prepared;
  prepared.prepared = true;
  const auto signed_by = [&](const Hash& hash) {
    const std::string digest = random_digest(hash);
    auto ours = sign(party.key, {hash}, digest, prepared);
    CHECK(ours.bytes == sign(party.key, {hash}, digest, Profile::golden).bytes);
    return ours;
  };
  const auto by_hardware = signed_by(Hash{"sha256"}), by_host = signed_by(Hash{"sha3-256"});
  CHECK(by_hardware.nonce_cycles > 0);
  if (party.key.curve->name == "P-256") CHECK(by_hardware.nonce_cycles <= 2200);
  CHECK_FALSE(by_host.nonce_cycles);
  CHECK(by_hardware.cycles == by_host.cycles);
}

TEST_CASE("a compressed key is decompressed by the hardware on a prime curve, and counted apart") {
  const Profile profile = GENERATE(Profile::golden, Profile::fast);
  const std::string name = GENERATE("P-256", "P-224", "K-163");
  const auto& curve = sim::curve_named(name);
  const Party ours{curve}, theirs{curve};
  sim::Setup setup{profile};
  setup.prepared = true;
  const auto exchange = [&](const Int& x, bool y_bit) {
    return shared_secret(ours.key, CurveKey{.curve = &curve, .compressed = {{x, y_bit}}}, false,
                         setup);
  };
  const Point q = theirs.key.point.value();
  const auto whole = shared_secret(ours.key, theirs.key, false, setup);
  const auto compressed = exchange(q.x, golden::compression_bit(curve, q));
  CHECK(compressed.bytes == whole.bytes);
  CHECK(compressed.cycles == whole.cycles);
  CHECK(compressed.decompression_cycles.has_value() ==
        (profile == Profile::fast && name[0] == 'P'));
  CHECK_FALSE(whole.decompression_cycles);

  // Only a signature tells y from -y.
  const Hash hash{"sha256"};
  const std::string digest = random_digest(hash), signature = theirs.sign(hash, digest);
  for (const bool y_bit : {false, true}) {
    const CurveKey key{.curve = &curve, .compressed = {{q.x, y_bit}}};
    CHECK(verify(key, {hash}, digest, signature, setup).valid ==
          (y_bit == golden::compression_bit(curve, q)));
  }

  Int without_y = 1;
  while (golden::decompress(curve, without_y, false)) ++without_y;
  CHECK(status_of([&] { exchange(without_y, false); }) == Status::not_on_curve);
  CHECK(status_of([&] { exchange(golden::power_of_two(curve.bits()), true); }) ==
        Status::out_of_range);
}

TEST_CASE("digests of all zeros, all ones and any length sign and verify") {
  const Profile profile = GENERATE(Profile::golden, Profile::fast, Profile::lean);
  INFO(name(profile));
  for (const char* curve : {"P-192", "K-163", "B-163"}) {
    const Party party{sim::curve_named(curve)};
    check_both_ways(party, Hash{"sha1"}, std::string(20, '\0'), profile);
    check_both_ways(party, Hash{"sha512"}, std::string(64, '\xff'), profile);
  }
}

TEST_CASE("a changed, zero or oversized r or s is an invalid signature") {
  const Profile profile = GENERATE(Profile::golden, Profile::fast);
  const Party party{sim::curve_named(GENERATE("P-192", "K-163", "B-163"))};
  const Int& n = party.key.curve->order;
  const std::string digest = random_digest(sha256.hash);
  const auto [r, s] =
      sim::der::decode_signature(sign(party.key, sha256, digest, profile).bytes).value();
  const auto valid = [&](const golden::Signature& signature) {
    return verify(party.key, sha256, digest, sim::der::encode_signature(signature), profile).valid;
  };
  CAPTURE(name(profile), party.key.curve->name);
  CHECK(valid({r, n - s}));
  for (const golden::Signature& wrong :
       std::vector<golden::Signature>{{r ^ 1, s},
                                      {r, s ^ 1},
                                      {0, s},
                                      {r, 0},
                                      {n, s},
                                      {r, n},
                                      {r + n, s},
                                      {r, s + n},
                                      {r + golden::power_of_two(1024), s},
                                      {r, s + golden::power_of_two(1024)}}) {
    CAPTURE(wrong.r, wrong.s);
    CHECK_FALSE(valid(wrong));
  }
}

TEST_CASE("faulty keys are refused with the right status") {
  const auto& curve = sim::curve_named(GENERATE("P-192", "K-163", "B-163"));
  const auto* binary = dynamic_cast<const golden::BinaryCurve*>(&curve);
  std::vector profiles{Profile::golden, Profile::fast, Profile::lean};
  if (binary != nullptr) profiles.push_back(Profile::paper);
  const Profile profile = GENERATE_COPY(from_range(profiles));
  CAPTURE(name(profile), curve.name);
  const Party party{curve};
  const std::string digest = random_digest(sha256.hash);
  const std::string signature = party.sign(sha256.hash, digest);

  const auto check_point = [&](const Point& point, Status expected) {
    const CurveKey key{.curve = &curve, .point = point};
    CAPTURE(point);
    for (const bool cofactor : {false, true}) {
      CHECK(status_of([&] { shared_secret(party.key, key, cofactor, profile); }) == expected);
    }
    for (const std::string& bytes : {signature, std::string{}}) {
      CHECK(status_of([&] { verify(key, sha256, digest, bytes, profile); }) ==
            (profile == Profile::paper ? Status::unsupported : expected));
    }
  };
  const Point& g = curve.generator;
  check_point({g.x, g.y ^ 1}, Status::not_on_curve);
  check_point({0, 0}, Status::not_on_curve);
  check_point({g.x, g.y + golden::power_of_two(curve.bits())}, Status::out_of_range);
  if (binary != nullptr) {
    check_point(binary->point_of_order_two(), Status::not_in_subgroup);
    check_point(curve.add(g, binary->point_of_order_two()), Status::not_in_subgroup);
  }

  for (const Int& d : {Int{0}, curve.order, golden::power_of_two(1000)}) {
    const CurveKey key{&curve, d};
    CHECK(status_of([&] { shared_secret(key, party.key, false, profile); }) ==
          Status::out_of_range);
    CHECK(status_of([&] { sign(key, sha256, digest, profile); }) ==
          (profile == Profile::paper ? Status::unsupported : Status::out_of_range));
  }
  CHECK(shared_secret(party.key, party.key, false, profile).bytes == party.derive(party, false));
}

TEST_CASE("the engine derives a missing public key, and a secret keeps its leading zeros") {
  const auto& curve = sim::curve_named("B-163");
  const sim::Oracle oracle{curve};
  Int d = 2;
  while (golden::bit_length(oracle.multiply(d, curve.generator).x) > 160) ++d;
  const Party ours{curve, d}, peer{curve, 1};

  const auto whole = shared_secret(ours.key, peer.key, false, Profile::fast);
  const auto derived = shared_secret(ours.key, CurveKey{&curve, 1}, false, Profile::fast);
  CHECK(whole.bytes == ours.derive(peer, false));
  CHECK(whole.bytes[0] == '\0');
  CHECK(derived.bytes == whole.bytes);
  CHECK(derived.cycles > whole.cycles);
}

TEST_CASE("RSA signatures are OpenSSL's on every profile, whatever the primes") {
  const Profile profile = GENERATE(Profile::golden, Profile::paper, Profile::fast, Profile::lean);
  INFO(name(profile));
  const std::string digest = random_digest(sha256.hash);
  for (const auto& numbers : {tb::random_rsa_key(200, 313), tb::random_rsa_key(313, 199, 3)}) {
    const auto openssl = sim::openssl::Key::from_der(tb::private_key_der(numbers));
    const std::string right = openssl.sign(sha256.hash, digest);
    const auto valid = [&](const std::string& signature, const Scheme& scheme = sha256) {
      return verify(sim::RsaKey{numbers}, scheme, digest, signature, profile).valid;
    };
    for (const bool has_crt : {true, false}) {
      sim::RsaKey key{numbers, true, has_crt};
      CHECK(sign(key, sha256, digest, profile).bytes == right);
      key.numbers.dp += 2;
      key.numbers.d += 2;
      CHECK(status_of([&] { sign(key, sha256, digest, profile); }) == Status::bad_input);
    }
    CHECK(valid(right));
    CHECK_FALSE(valid(right, {sha256.hash, true}));
    CHECK_FALSE(valid('\0' + right));
    CHECK_FALSE(valid(sim::to_octets(sim::from_octets(right) ^ 1, right.size())));
    CHECK_FALSE(valid(sim::to_octets(numbers.n, 0)));
  }
}

TEST_CASE("every bit of a PSS encoding counts") {
  const std::string digest = random_digest(sha256.hash);
  for (const int bits : {8 * 33 + 2, 512, 513, 519, 1025}) {
    const sim::Pss pss{sha256.hash, {sha256.hash}, digest, bits};
    const sim::Pss other{sha256.hash, {sha256.hash}, random_digest(sha256.hash), bits};
    const Int encoded = pss.encode_with_random_salt();
    CAPTURE(bits, encoded);
    CHECK(golden::bit_length(encoded) < bits);
    CHECK(pss.salt_of(encoded).value().size() == std::min<size_t>(32, pss.longest_salt()));
    CHECK_FALSE(other.salt_of(encoded));
    CHECK_FALSE(pss.salt_of(0));
    for (int i = 0; i < bits; ++i) CHECK_FALSE(pss.salt_of(encoded ^ golden::power_of_two(i)));
  }
  CHECK_THROWS_WITH(sim::Pss(sha256.hash, {sha256.hash}, digest, 8 * 33 + 1),
                    "the modulus is too short for sha256");
}
