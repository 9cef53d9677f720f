// What the Koblitz engine's tests share.
#pragma once

#include <vector>

#include "golden/binary_curve.h"
#include "golden/ztau.h"
#include "tb_cpp/support/support.h"

namespace tb {

// Of a tiny curve with b = 1. Where x is not 0, y = x·z for a root of z² + z = x + a + 1/x².
inline std::vector<golden::Point> finite_points(const golden::BinaryCurve& curve) {
  const auto& field = curve.field;
  const int size = 1 << curve.bits();
  std::vector<std::vector<int>> roots(size);
  for (int z = 0; z < size; ++z) roots[field.square(z).get_ui() ^ z].push_back(z);

  std::vector<golden::Point> points{{0, 1}};
  for (int x = 1; x < size; ++x) {
    const golden::Int right = x ^ curve.a ^ field.square(field.invert(x));
    for (const int z : roots[right.get_ui()]) points.push_back({x, field.multiply(x, z)});
  }
  return points;
}

// For a = 1, 2·71 points over GF(2^7); for a = 0, 4·23² points over GF(2^11). The order is that of
// the subgroup, and the generator some point of it.
inline const golden::BinaryCurve& tiny_koblitz_curve(int a) {
  const auto with_generator = [](golden::BinaryCurve curve) {
    curve.generator = curve.multiply(curve.cofactor, finite_points(curve).back());
    return curve;
  };
  static const auto one =
      with_generator({golden::BinaryField{{7, 1, 0}}, {"K-7", {}, 1, 1, {}, 71, 2}});
  static const auto zero =
      with_generator({golden::BinaryField{{11, 2, 0}}, {"K-11", {}, 0, 1, {}, 529, 4}});
  return a == 1 ? one : zero;
}

// A scalar whose reduced expansion has these digits, but for a few at each end. Modulo τ^m − 1 =
// r0 + r1·τ, whose norm is the number of points, τ is the integer −r0/r1.
inline golden::Int scalar_with_digits(const golden::ZTau& ring, int m,
                                      const golden::TauDigits& digits) {
  const auto modulus = ring.power({0, 1}, m) - golden::Kleinian{1, 0};
  const golden::Int points = ring.norm(modulus);
  golden::Int inverse;
  REQUIRE(mpz_invert(inverse.get_mpz_t(), modulus.r1.get_mpz_t(), points.get_mpz_t()) != 0);
  const auto value = ring.evaluate(digits);
  return ((value.r0 - value.r1 * modulus.r0 * inverse) % points + points) % points;
}

}  // namespace tb
