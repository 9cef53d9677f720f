// The study's field, digits, formulas and methods.
#include <fmt/format.h>

#include "golden/study/multiplier.h"
#include "golden/study/recoding.h"
#include "sim/openssl/oracle.h"
#include "tb_cpp/support/support.h"

using namespace golden::study;
using golden::Int;
using golden::Point;
using golden::PrimeCurve;

namespace {

// The fifteen pairs, with each set of formulas.
std::vector<Algorithm> algorithms(int width = default_width) {
  std::vector<Algorithm> all;
  for (const Formulas formulas : {Formulas::tuned, Formulas::paper}) {
    for (const Coordinates coordinates : all_coordinates) {
      for (const Method method : all_methods) all.push_back({coordinates, method, width, formulas});
    }
  }
  return all;
}

struct Case {
  Int k;
  Point p, product;
};

void check(const PrimeCurve& curve, const Algorithm& algorithm, const std::vector<Case>& cases) {
  CAPTURE(curve.name, curve.a, curve.b, name(algorithm.coordinates), name(algorithm.method),
          algorithm.width, name(algorithm.formulas));
  Multiplier multiplier{curve, algorithm};
  for (const Case& one : cases) {
    const Point product = multiplier.multiply(one.k, one.p);
    if (product == one.product) continue;
    CAPTURE(one.k, one.p);
    REQUIRE(product == one.product);
  }
  SUCCEED();
}

// As the literature writes a cost: "1I 2M 2S".
std::string cost(const Counts& after, const Counts& before = {}) {
  return fmt::format("{}I {}M {}S", after.inversions - before.inversions,
                     after.products - before.products, after.squarings - before.squarings);
}

// Of a doubling, an addition and a mixed addition on P-256.
template <class System>
std::string costs(bool a_is_minus_three) {
  const PrimeCurve& curve = golden::prime_curve("P-256");
  Field field{curve.p};
  const Constants c{field.element(1), field.element(curve.a), a_is_minus_three};
  const Affine g{field.element(curve.generator.x), field.element(curve.generator.y), false};
  const System p = doubled(System::from(g, c), c), q = doubled(p, c);

  const Counts start = field.counts();
  doubled(p, c);
  const Counts doubling = field.counts();
  added(p, q, c);
  const Counts addition = field.counts();
  added(p, g, c);
  return cost(doubling, start) + ", " + cost(addition, doubling) + ", " +
         cost(field.counts(), addition);
}

}  // namespace

TEST_CASE("the study's field agrees with plain integers") {
  std::vector<Int> primes{5, golden::power_of_two(64) - 59, golden::power_of_two(64) + 13};
  for (const auto& curve : golden::prime_curves()) primes.push_back(curve.p);

  for (const Int& p : primes) {
    Field field{p};
    const std::vector<Int> values{0, 1, p / 2, p - 1, tb::random_below(p), tb::random_below(p)};
    for (const Int& a : values) {
      CAPTURE(p, a);
      const Element x = field.element(a);
      CHECK(x.is_zero() == (a == 0));
      CHECK((x + -x).is_zero());
      CHECK(field.value(square(x)) == Int{a * a % p});
      CHECK(field.value(7 * x) == Int{7 * a % p});
      if (a != 0) CHECK(Int{field.value(invert(x)) * a % p} == 1);
      for (const Int& b : values) {
        CAPTURE(b);
        const Element y = field.element(b);
        CHECK(field.value(x + y) == Int{(a + b) % p});
        CHECK(field.value(x - y) == Int{(p + a - b) % p});
        CHECK(field.value(x * y) == Int{a * b % p});
      }
    }
    CHECK_THROWS_AS(invert(field.element(0)), std::domain_error);
  }
  CHECK_THROWS_AS(Field{golden::power_of_two(607) - 1}, std::invalid_argument);
}

TEST_CASE("the digits of a scalar are small, odd and far apart, and add up to it") {
  CHECK(recode(0, 3).empty());
  CHECK(recode(14, 1) == std::vector{0, 1, 1, 1});
  CHECK(recode(14, 2) == std::vector{0, -1, 0, 0, 1});

  for (int width = 1; width <= max_width; ++width) {
    const Int k = tb::random_bits(521);
    CAPTURE(width, k);
    const std::vector<int> digits = recode(k, width);
    Int total;
    int last = -width;
    for (int i = 0; i < static_cast<int>(digits.size()); ++i) {
      if (digits[i] == 0) continue;
      CHECK(digits[i] % 2 != 0);
      CHECK(std::abs(digits[i]) <= 1 << (width - 1));
      CHECK(i - last >= width);
      last = i;
      total += Int{digits[i]} << i;
    }
    CHECK(total == k);
    CHECK(digits.back() > 0);
  }
  CHECK_THROWS_AS(recode(-1, 2), std::invalid_argument);
  CHECK_THROWS_AS(recode(1, 0), std::invalid_argument);
  CHECK_THROWS_AS(recode(1, max_width + 1), std::invalid_argument);
}

TEST_CASE("all fifteen pairs multiply as OpenSSL does") {
  const auto& curve = GENERATE(from_range(golden::prime_curves()));
  const sim::Oracle oracle{curve};
  const Int& n = curve.order;
  const Point p = oracle.multiply(tb::random_below(n), curve.generator);

  // The last addition of n is of opposite points, and 128n + 5 goes on from infinity.
  std::vector<Int> scalars{0, 1,     2,           n - 1,
                           n, n + 1, 128 * n + 5, golden::power_of_two(curve.bits()) - 1};
  // With d = −n modulo 2^width as its last digit, n + 2d ends in the addition of equal points.
  for (const int width : {1, 2, default_width}) {
    scalars.emplace_back(n + 2 * recode(golden::power_of_two(curve.bits() + 1) - n, width).front());
  }
  std::vector<Case> cases{{3, Point::at_infinity(), Point::at_infinity()}};
  for (const Int& k : scalars) cases.push_back({k, p, oracle.multiply(k, p)});
  const Int k = tb::random_below(n);
  cases.push_back({k, curve.generator, oracle.multiply(k, curve.generator)});

  for (const Algorithm& algorithm : algorithms()) check(curve, algorithm, cases);
}

TEST_CASE("a window may have any width") {
  const PrimeCurve& curve = golden::prime_curve("P-192");
  const Int k = tb::random_below(curve.order);
  const Case one{k, curve.generator, sim::Oracle{curve}.multiply(k, curve.generator)};
  for (int width = 1; width <= max_width; ++width) {
    for (const Algorithm& algorithm : algorithms(width)) {
      if (algorithm.method == Method::window) check(curve, algorithm, {one});
    }
  }
}

TEST_CASE("all fifteen pairs are right for every point and scalar of tiny curves") {
  // Among them are a = −3 and a = 0, and points with x = 0, with y = 0, and of order 3, 4 and 7,
  // which put infinity into a window's table.
  const auto& [a, b] = GENERATE(table<int, int>({{1, 1}, {22, 0}, {20, 1}, {20, 3}, {0, 1}}));
  const PrimeCurve curve{23, a, b};
  const std::vector<Point> points = curve.points();

  std::vector<Case> cases;
  for (const Point& p : points) {
    for (int k = 0; k < 64; ++k) cases.push_back({k, p, curve.multiply(k, p)});
  }
  for (const Algorithm& algorithm : algorithms()) check(curve, algorithm, cases);
}

TEST_CASE("each formula costs what the manual says") {
  CHECK(costs<Affine>(false) == "1I 2M 2S, 1I 2M 1S, 1I 2M 1S");
  CHECK(costs<Projective>(false) == "0I 7M 5S, 0I 12M 2S, 0I 9M 2S");
  CHECK(costs<Jacobian>(false) == "0I 4M 6S, 0I 12M 4S, 0I 8M 3S");
  CHECK(costs<Chudnovsky>(false) == "0I 5M 6S, 0I 11M 3S, 0I 8M 3S");
  CHECK(costs<ModifiedJacobian>(false) == "0I 4M 4S, 0I 13M 6S, 0I 9M 5S");

  CHECK(costs<Affine>(true) == "1I 2M 2S, 1I 2M 1S, 1I 2M 1S");
  CHECK(costs<Projective>(true) == "0I 7M 3S, 0I 12M 2S, 0I 9M 2S");
  CHECK(costs<Jacobian>(true) == "0I 4M 4S, 0I 12M 4S, 0I 8M 3S");
  CHECK(costs<Chudnovsky>(true) == "0I 5M 4S, 0I 11M 3S, 0I 8M 3S");
  CHECK(costs<ModifiedJacobian>(true) == "0I 4M 4S, 0I 12M 6S, 0I 8M 5S");
}

TEST_CASE("a multiplication costs the sum of its steps") {
  const PrimeCurve& curve = golden::prime_curve("P-256");
  const auto cost_of_255 = [&](Method method, Formulas formulas) {
    Multiplier multiplier{curve, {Coordinates::jacobian, method, 3, formulas}};
    multiplier.multiply(255, curve.generator);
    return cost(multiplier.counts());
  };
  // Each ends with 1I 3M 1S for the affine result. First 7 doublings and 7 additions,
  CHECK(cost_of_255(Method::binary, Formulas::paper) == "1I 115M 71S");
  CHECK(cost_of_255(Method::binary, Formulas::tuned) == "1I 87M 50S");
  // then, for 256 − 1, 8 doublings and 1 addition,
  CHECK(cost_of_255(Method::naf, Formulas::paper) == "1I 47M 53S");
  CHECK(cost_of_255(Method::naf, Formulas::tuned) == "1I 43M 36S");
  // and then a doubling and an addition more for 3P, which the tuned formulas make affine.
  CHECK(cost_of_255(Method::window, Formulas::paper) == "1I 63M 63S");
  CHECK(cost_of_255(Method::window, Formulas::tuned) == "2I 62M 45S");
}
