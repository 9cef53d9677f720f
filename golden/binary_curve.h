// The curves y² + xy = x³ + ax² + b over GF(2^m).
#pragma once

#include <vector>

#include "golden/binary_field.h"
#include "golden/curve.h"

namespace golden {

class BinaryCurve : public Curve {
 public:
  BinaryCurve(BinaryField field, CurveParameters parameters)
      : Curve{std::move(parameters)}, field{std::move(field)} {}

  int bits() const override { return field.degree(); }
  bool in_field(const Int& value) const override { return field.contains(value); }
  bool contains(const Point& p) const override;
  Point negate(const Point& p) const override;
  Point add(const Point& p, const Point& q) const override;

  bool is_koblitz() const { return b == 1 && a <= 1; }
  // (0, √b), the one point that is its own negative.
  Point point_of_order_two() const { return {0, field.square_root(b)}; }

  BinaryField field;
};

// K-163, B-163, ... K-571, B-571, from FIPS 186-4, appendix D.1.3.
const std::vector<BinaryCurve>& binary_curves();

// One of those by its NIST name, spelt exactly. Throws std::out_of_range otherwise.
const BinaryCurve& binary_curve(std::string_view name);

}  // namespace golden
