// What the tests of the Montgomery engine share.
#pragma once

#include <algorithm>
#include <deque>

#include "golden/curve25519.h"
#include "golden/modular.h"
#include "sim/engines/montgomery.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/support.h"

namespace tb {

struct MontgomeryBuild {
  std::string model;
  int word_bits;
  int max_bits;

  sim::Montgomery power_up() const { return {model, {sim::Profile::fast, random_int(1, 1 << 30)}}; }
};

inline const MontgomeryBuild montgomery_fast{"montgomery_fast", 272, 4096};
inline const MontgomeryBuild montgomery_lean{"montgomery_lean", 96, 4096};
inline const MontgomeryBuild montgomery_tiny{"montgomery_tiny", 8, 120};
inline const MontgomeryBuild montgomery_curves{"montgomery_curves", 96, 768};
// Without the comb and the inverter.
inline const MontgomeryBuild montgomery_bare{"montgomery_bare", 16, 120};
inline const MontgomeryBuild montgomery_plain{"montgomery_plain_25519", 64, 1024};

// The value of a reply that must be `ok`.
inline golden::Int value_of(const sim::ModularReply& reply) {
  REQUIRE(reply.status == sim::Status::ok);
  return reply.value;
}

// The cycles of a response, whose result must be this little-endian string.
inline uint64_t gives(const sim::Montgomery::Response& response, const std::string& expected) {
  REQUIRE(response.status == sim::Status::ok);
  REQUIRE(response.result == golden::from_little_endian(expected));
  return response.cycles.value();
}

// A tiny curve, with its first point of the prime order n for a generator.
inline golden::PrimeCurve curve_with_generator(int p, int a, int b, int n) {
  golden::PrimeCurve curve{p, a, b};
  const auto points = curve.points();
  const auto found = std::ranges::find_if(points, [&](const golden::Point& point) {
    return !point.infinity && curve.multiply(n, point).infinity;
  });
  if (found == points.end()) throw std::logic_error{"the curve has no point of that order"};
  curve.generator = *found;
  curve.order = n;
  return curve;
}

// The engine must give the reference's signature, or reject the nonce where that has a 0.
inline sim::Montgomery::Response check_signature(sim::Montgomery& engine,
                                                 const golden::PrimeCurve& curve,
                                                 const golden::Int& d, const golden::Int& k,
                                                 const golden::Int& z) {
  const golden::Int r = curve.multiply(k, curve.generator).x % curve.order;
  const golden::Int s = (z + r * d) * golden::modular_inverse(k, curve.order) % curve.order;
  auto response = engine.sign(curve, d, k, z);
  CAPTURE(d, k, z);
  REQUIRE(response.rejected == (r == 0 || s == 0));
  if (!response.rejected) {
    REQUIRE(response.status == sim::Status::ok);
    REQUIRE((response.result == r && response.result_y == s));
  }
  return response;
}

// What the header of pk_mont_fold promises for a prime.
struct FoldedPrime {
  golden::Int p, word_bound;
  int sum_bits;
};

inline FoldedPrime folded_prime(bool is_25519) {
  if (is_25519) return {golden::edwards25519::p(), 79 * golden::power_of_two(256), 530};
  return {golden::prime_curve("P-256").p, 20 * golden::power_of_two(256), 526};
}

// Sends a model of pk_mont_fold a sum in each cycle: for either prime, positive and negative, near
// multiples of p, and split into two patterned rows.
inline void check_fold(sim::Model& fold, int count) {
  constexpr size_t latency = 4;
  const golden::Int wrap = golden::power_of_two(532);
  std::deque<std::pair<golden::Int, FoldedPrime>> sums;
  for (int i = 0; i < count; ++i) {
    const bool is_25519 = random_int(0, 1) == 0;
    const FoldedPrime prime = folded_prime(is_25519);
    golden::Int sum = i % 3 == 0   ? patterned(prime.sum_bits)
                      : i % 3 == 1 ? golden::Int{patterned(261) * patterned(261)}
                                   : golden::Int{patterned(269) * prime.p + random_int(0, 2) - 1};
    if (random_int(0, 1) == 0) sum = -sum;
    const golden::Int u = patterned(532);
    fold["is_25519"].set(is_25519 ? 1 : 0);
    fold["u"].set(u);
    fold["v"].set((sum - u + 2 * wrap) % wrap);
    fold.tick();
    sums.emplace_back(sum, prime);
    if (sums.size() < latency) continue;
    const auto& [sent, modulus] = sums.front();
    CAPTURE(sent, modulus.p);
    REQUIRE((fold["word"].get() - sent) % modulus.p == 0);
    REQUIRE(fold["word"].get() < modulus.word_bound);
    sums.pop_front();
  }
}

}  // namespace tb
