// The binary fields and curves of golden/ against OpenSSL.
#include "golden/binary_curve.h"
#include "sim/openssl/curve.h"
#include "tb_cpp/support/support.h"

namespace openssl = sim::openssl;
using golden::Int;
using golden::Point;

TEST_CASE("the generator of each of golden's binary curves has its order") {
  const auto& curve = GENERATE(from_range(golden::binary_curves()));
  CAPTURE(curve.name);
  CHECK(curve.contains(curve.generator));
  CHECK(curve.multiply(curve.order - 1, curve.generator) == curve.negate(curve.generator));
}

#ifndef OPENSSL_NO_EC2M

TEST_CASE("golden's binary fields agree with OpenSSL") {
  const auto& field = golden::nist_field(GENERATE(163, 233, 283, 409, 571));
  const auto context = openssl::own(BN_CTX_new(), BN_CTX_free);
  const auto polynomial = openssl::to_bignum(field.polynomial());
  const auto result = openssl::to_bignum(0);

  for (int round = 0; round < 20; ++round) {
    const Int a = tb::random_bits(field.degree()), b = tb::random_bits(field.degree()) | 1;
    const auto big_a = openssl::to_bignum(a), big_b = openssl::to_bignum(b);
    CAPTURE(a, b);

    BN_GF2m_mod_mul(result.get(), big_a.get(), big_b.get(), polynomial.get(), context.get());
    CHECK(field.multiply(a, b) == openssl::to_int(result.get()));
    BN_GF2m_mod_inv(result.get(), big_b.get(), polynomial.get(), context.get());
    CHECK(field.invert(b) == openssl::to_int(result.get()));
    BN_GF2m_mod_sqrt(result.get(), big_a.get(), polynomial.get(), context.get());
    CHECK(field.square_root(a) == openssl::to_int(result.get()));
  }
  CHECK_THROWS_AS(field.invert(0), std::domain_error);
}

TEST_CASE("golden's binary curves have OpenSSL's constants") {
  const auto& curve = GENERATE(from_range(golden::binary_curves()));
  CAPTURE(curve.name);
  const auto theirs = openssl::Curve{curve}.parameters();

  CHECK(curve.a == theirs.a);
  CHECK(curve.b == theirs.b);
  CHECK(curve.generator == theirs.generator);
  CHECK(curve.order == theirs.order);
  CHECK(curve.cofactor == theirs.cofactor);
}

TEST_CASE("golden's binary curves multiply and add as OpenSSL does") {
  const auto& curve = GENERATE(from_range(golden::binary_curves()));
  CAPTURE(curve.name);
  const openssl::Curve oracle{curve};
  const Point& g = curve.generator;
  const Point t = curve.point_of_order_two();
  const Point p = oracle.multiply(tb::random_below(curve.order), g);

  for (const Int& k : std::vector<Int>{0, 1, 2, curve.order, tb::random_bits(curve.bits())}) {
    CHECK(curve.multiply(k, p) == oracle.multiply(k, p));
  }
  const std::vector points{Point::at_infinity(), g, curve.negate(g), t, p};
  for (const Point& first : points) {
    CHECK(curve.contains(first));
    for (const Point& second : points) CHECK(curve.add(first, second) == oracle.add(first, second));
  }
  CHECK_FALSE(curve.contains({g.x, g.y ^ 1}));
  CHECK_FALSE(curve.contains({0, 0}));
}

#endif
