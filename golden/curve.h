// Elliptic curves in affine coordinates: what binary and prime curves have in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "golden/int.h"

namespace golden {

struct Point {
  Int x, y;
  bool infinity = false;  // x and y are then 0

  static Point at_infinity() { return {0, 0, true}; }
  bool is_infinity() const { return infinity; }
  bool operator==(const Point&) const = default;
};

struct CurveParameters {
  std::string name;                  // NIST's, where it has one
  std::vector<std::string> aliases;  // SEC's and others; the first is OpenSSL's
  Int a, b;
  Point generator;
  Int order;  // of the generator
  Int cofactor;
};

class Curve : public CurveParameters {
 public:
  explicit Curve(CurveParameters parameters) : CurveParameters{std::move(parameters)} {}
  virtual ~Curve() = default;

  // The length of a field element: m, or the bit length of p.
  virtual int bits() const = 0;
  virtual bool in_field(const Int& value) const = 0;
  // Whether a point with coordinates in the field satisfies the curve's equation.
  virtual bool contains(const Point& p) const = 0;

  virtual Point negate(const Point& p) const = 0;
  // The sum of any two points of the curve: equal, opposite or at infinity too.
  virtual Point add(const Point& p, const Point& q) const = 0;
  // k·P for k ≥ 0, by doubling and adding from the left.
  Point multiply(const Int& k, const Point& p) const;
};

}  // namespace golden
