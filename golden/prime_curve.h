// The curves y² = x³ + ax + b over GF(p).
#pragma once

#include <vector>

#include "golden/curve.h"

namespace golden {

class PrimeCurve : public Curve {
 public:
  // Throws std::invalid_argument unless p is a prime above 3, a and b lie in [0, p), and
  // 4a³ + 27b² is not 0.
  PrimeCurve(Int p, CurveParameters parameters);
  // A curve without a name. Its generator is the point at infinity, and its cofactor, which is not
  // known, is 0.
  PrimeCurve(const Int& p, const Int& a, const Int& b);

  int bits() const override { return bit_length(p); }
  bool in_field(const Int& value) const override { return value >= 0 && value < p; }
  bool contains(const Point& point) const override;
  Point negate(const Point& point) const override;
  Point add(const Point& first, const Point& second) const override;

  // Every point, the one at infinity first. It tries all p² pairs, so it is for tiny curves.
  std::vector<Point> points() const;

  Int p;

 private:
  Int reduce(const Int& value) const;
  Int divide(const Int& numerator, const Int& denominator) const;
};

// P-192 to P-521, secp256k1, and brainpoolP160r1 to brainpoolP512r1, in that order.
const std::vector<PrimeCurve>& prime_curves();

// One of those by any of its names, spelt exactly. Throws std::out_of_range otherwise.
const PrimeCurve& prime_curve(std::string_view name);

}  // namespace golden
