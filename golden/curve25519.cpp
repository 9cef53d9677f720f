#include "golden/curve25519.h"

#include <stdexcept>

#include "golden/modular.h"

namespace golden {

namespace {

using edwards25519::p;

Int reduce(const Int& value) {
  Int rest;
  mpz_mod(rest.get_mpz_t(), value.get_mpz_t(), p().get_mpz_t());
  return rest;
}

Int divide(const Int& numerator, const Int& denominator) {
  return reduce(numerator * modular_inverse(denominator, p()));
}

Int low_255_bits(std::string_view bytes) {
  if (bytes.size() != 32) throw std::invalid_argument{"a string of Curve25519 has 32 bytes"};
  return from_little_endian(bytes) % power_of_two(255);
}

}  // namespace

Int from_little_endian(std::string_view bytes) {
  Int value;
  mpz_import(value.get_mpz_t(), bytes.size(), -1, 1, 0, 0, bytes.data());
  return value;
}

std::string to_little_endian(const Int& value, size_t length) {
  if (value < 0 || static_cast<size_t>(bit_length(value)) > 8 * length) {
    throw std::invalid_argument{"the value does not fit in the string"};
  }
  std::string bytes(length, '\0');
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
  return bytes;
}

Int clamp(std::string_view bytes) { return low_255_bits(bytes) / 8 * 8 | power_of_two(254); }

// The ladder of RFC 7748, section 5.
std::string x25519(std::string_view k, std::string_view u) {
  const Int scalar = clamp(k), x1 = low_255_bits(u);
  Int x2 = 1, z2 = 0, x3 = x1, z3 = 1;
  for (int t = 254; t >= 0; --t) {
    const auto swap_if_set = [&] {
      if (!bit(scalar, t)) return;
      x2.swap(x3);
      z2.swap(z3);
    };
    swap_if_set();
    const Int a = x2 + z2, b = x2 - z2, aa = a * a, bb = b * b, e = aa - bb;
    const Int da = (x3 - z3) * a, cb = (x3 + z3) * b;
    x3 = reduce((da + cb) * (da + cb));
    z3 = reduce(x1 * (da - cb) * (da - cb));
    x2 = reduce(aa * bb);
    z2 = reduce(e * (aa + 121665 * e));
    swap_if_set();
  }
  return to_little_endian(reduce(x2 * modular_power(z2, p() - 2, p())));
}

std::string x25519_base(std::string_view k) { return x25519(k, to_little_endian(9)); }

namespace edwards25519 {

const Int& p() {
  static const Int value = power_of_two(255) - 19;
  return value;
}

const Int& d() {
  static const Int value = divide(-121665, 121666);
  return value;
}

const Int& order() {
  static const Int value = power_of_two(252) + Int{"27742317777372353535851937790883648493"};
  return value;
}

const Point& base() {
  static const Point value = decode(to_little_endian(divide(4, 5))).value();
  return value;
}

bool contains(const Point& point) {
  const Int xx = point.x * point.x, yy = point.y * point.y;
  return reduce(yy - xx - 1 - d() * xx * yy) == 0;
}

Point negate(const Point& point) { return {reduce(-point.x), point.y}; }

Point add(const Point& first, const Point& second) {
  const Int xx = first.x * second.x, yy = first.y * second.y, t = reduce(d() * xx * yy);
  return {divide(first.x * second.y + second.x * first.y, 1 + t), divide(yy + xx, 1 - t)};
}

Point multiply(const Int& k, const Point& point) {
  Point sum = neutral();
  for (int i = bit_length(k) - 1; i >= 0; --i) {
    sum = add(sum, sum);
    if (bit(k, i)) sum = add(sum, point);
  }
  return sum;
}

std::string encode(const Point& point) { return to_little_endian(point.y + (point.x % 2 << 255)); }

// RFC 8032, section 5.1.3.
std::optional<Point> decode(std::string_view bytes) {
  const Int y = low_255_bits(bytes);
  const bool odd = bit(from_little_endian(bytes), 255);
  if (y >= p()) return {};
  const Int xx = divide(y * y - 1, d() * y * y + 1);
  Point point{modular_power(xx, (p() + 3) / 8, p()), y};
  if (!contains(point)) point.x = reduce(point.x * modular_power(2, (p() - 1) / 4, p()));
  if (!contains(point) || (point.x == 0 && odd)) return {};
  return bit(point.x, 0) == odd ? point : negate(point);
}

}  // namespace edwards25519

}  // namespace golden
