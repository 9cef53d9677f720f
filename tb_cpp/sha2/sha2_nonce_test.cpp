// The hash engine's nonces by RFC 6979.
#include "golden/binary_curve.h"
#include "golden/prime_curve.h"
#include "sim/protocols/rfc6979.h"
#include "tb_cpp/sha2/sha2_support.h"
#include "tb_cpp/support/rfc_vectors.h"

using golden::Int;
using sim::Sha2;
using sim::Status;

namespace {

Int number(const Sha2::Response& response) {
  REQUIRE(response.status == Status::ok);
  return sim::from_octets(tb::backwards(response.result));
}

Int reduced(const std::string& digest, const Int& n) {
  return golden::leftmost_bits(digest, golden::bit_length(n)) % n;
}

}  // namespace

TEST_CASE("the hash engine's nonces give the signatures of RFC 6979") {
  Sha2 engine;
  for (const auto& [name, d, bits, message, signature] : tb::rfc6979_vectors()) {
    const auto& curve = golden::prime_curve(name);
    const Int z = reduced(tb::openssl_sha2(bits).digest(message), curve.order);
    const Int k = number(engine.nonce(bits, curve.order, d, z));
    CAPTURE(name, bits, message);
    CHECK(curve.multiply(k, curve.generator).x % curve.order == signature.r);
  }
}

TEST_CASE("the hash engine goes from nonce to nonce as the host does, on the binary curves") {
  const int bits = GENERATE(224, 256, 384, 512);
  Sha2 engine;
  for (const auto& curve : golden::binary_curves()) {
    const Int &n = curve.order, d = tb::random_below(n);
    const std::string digest(bits / 8, '\xff');  // above n, if it is long enough
    sim::Rfc6979 host{n, d, tb::openssl_sha2(bits), digest};
    for (size_t skipped = 0; skipped < 3; ++skipped) {
      CAPTURE(bits, n, skipped);
      REQUIRE(number(engine.nonce(bits, n, d, reduced(digest, n), "", skipped)) == host.next());
    }
  }
}

TEST_CASE("a nonce's order may have any bit length, and randomness may be added") {
  Sha2 engine;
  int rejections = 0;
  for (int length = 2; length <= 576; ++length) {
    const int bits = std::array{224, 256, 384, 512}.at(tb::random_int(0, 3));
    const Int n = golden::power_of_two(length - 1) + tb::random_bits(length - 1);
    const Int d = tb::random_below(n), z = tb::random_below(n);
    const std::string randomness = tb::random_string(length % 3 == 0 ? length % 513 : 0);
    const tb::Nonce nonce = tb::rfc6979_nonce(bits, n, d, z, randomness);
    CAPTURE(bits, n, d, z);
    REQUIRE(number(engine.nonce(bits, n, d, z, randomness)) == nonce.k);
    rejections += nonce.rejections;
  }
  CHECK(rejections > 100);
}

TEST_CASE("candidates of 0 and of n are rejected, and 1 and n - 1 are not") {
  Sha2 engine;
  for (size_t skipped = 0; skipped <= 15; ++skipped) {
    CHECK(number(engine.nonce(256, 3, 2, 1, "", skipped)) ==
          tb::rfc6979_nonce(256, 3, 2, 1, "", skipped).k);
  }
}

TEST_CASE("a nonce's numbers may be stated longer than the order") {
  const Int n = golden::binary_curve("K-233").order, d = tb::random_below(n), z = n - 1;
  Sha2 engine;
  for (const size_t bytes : {29, 30, 33, 72}) {
    const auto slot = [&](const Int& value) {
      return tb::backwards(sim::to_octets(value, bytes)) + tb::random_string(9);
    };
    const auto response = engine.run({Sha2::op(Sha2::Kind::nonce, 384),
                                      bytes,
                                      0,
                                      0,
                                      {{Sha2::Slot::order, slot(n)},
                                       {Sha2::Slot::private_key, slot(d)},
                                       {Sha2::Slot::digest, slot(z)}}});
    CHECK(number(response) == tb::rfc6979_nonce(384, n, d, z).k);
    CHECK(engine.read_result(100).substr(29) == std::string(71, '\0'));
  }
}

TEST_CASE("an order with no good nonce ends the search, and shows no candidate") {
  Sha2 engine;
  const auto response = engine.nonce(224, 1, 0, 0);
  CHECK(response.rejected);
  CHECK(response.cycles < 100'000);
  CHECK(engine.read_result(8) == std::string(8, '\0'));
  CHECK(number(engine.nonce(224, 251, 7, 9)) == tb::rfc6979_nonce(224, 251, 7, 9).k);
}

TEST_CASE("a nonce's cycles depend on the count of rejected candidates alone") {
  const Int n = GENERATE(golden::prime_curve("P-256").order, golden::binary_curve("K-163").order);
  Sha2 engine;
  std::map<int, uint64_t> cycles;  // by that count
  for (int i = 0; i < 30; ++i) {
    const Int d = i == 0 ? Int{1} : tb::random_below(n), z = i == 0 ? Int{0} : tb::random_below(n);
    const uint64_t now = engine.nonce(256, n, d, z).cycles;
    CHECK(cycles.emplace(tb::rfc6979_nonce(256, n, d, z).rejections, now).first->second == now);
  }
  CHECK(cycles.at(0) <= 1700);
}
