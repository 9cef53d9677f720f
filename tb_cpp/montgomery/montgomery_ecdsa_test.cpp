// The Montgomery engine's ECDSA, its comb and its fold, against the reference.
#include <set>

#include "golden/modular.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using golden::modular_inverse;
using golden::Point;
using golden::PrimeCurve;
using sim::Montgomery;
using sim::Status;
using tb::check_signature;
using tb::curve_with_generator;
using tb::random_secret;

namespace {

bool is_valid(const Montgomery::Response& response) {
  REQUIRE((response.status == Status::ok || response.rejected));
  return !response.rejected;
}

bool should_be_valid(const PrimeCurve& curve, const Point& q, const Int& z, const Int& r,
                     const Int& s) {
  const Int& n = curve.order;
  if (r == 0 || r >= n || s == 0 || s >= n) return false;
  const Int w = modular_inverse(s, n);
  const Point sum =
      curve.add(curve.multiply(z * w % n, curve.generator), curve.multiply(r * w % n, q));
  return !sum.infinity && sum.x % n == r;
}

// The first point from this x on. p is 3 modulo 4.
Point point_from(const PrimeCurve& curve, Int x) {
  for (;; ++x) {
    Point point{
        x, golden::modular_power(x * x * x + curve.a * x + curve.b, (curve.p + 1) / 4, curve.p)};
    if (curve.contains(point)) return point;
  }
}

}  // namespace

TEST_CASE("tiny arrays sign with every nonce and judge every r, on tiny curves of each kind") {
  auto engine = GENERATE(tb::montgomery_tiny, tb::montgomery_bare).power_up();
  // The order is above p; a little below it; and far below it, with a cofactor.
  const PrimeCurve curve =
      GENERATE(curve_with_generator(17, 2, 2, 19), curve_with_generator(23, 1, 19, 19),
               curve_with_generator(23, 1, 1, 7));
  const Int& n = curve.order;
  const Int d = random_secret(curve);
  const Point q = curve.multiply(d, curve.generator);
  CAPTURE(curve.p, n, d);

  // Verification goes another way before a signature has built the comb.
  for (const bool signs : {false, true}) {
    for (Int k = 1; signs && k < n; ++k) check_signature(engine, curve, d, k, tb::random_bits(8));
    const Int z = tb::random_bits(8), s = random_secret(curve);
    for (Int r = 0; r <= n; ++r) {
      CAPTURE(z, r, s);
      REQUIRE(is_valid(engine.verify(curve, q, z, r, s)) == should_be_valid(curve, q, z, r, s));
    }
    for (Int k = 1; k < n; ++k) {
      const Int r = curve.multiply(k, curve.generator).x % n;
      const Int fitting = (z + r * d) * modular_inverse(k, n) % n;
      CAPTURE(z, k);
      REQUIRE(is_valid(engine.verify(curve, q, z, r, fitting)) == (r != 0 && fitting != 0));
    }
  }
}

TEST_CASE("a digest below twice the order is reduced, in the same cycles") {
  using Slot = sim::Montgomery::Slot;
  auto engine = tb::montgomery_tiny.power_up();
  std::set<uint64_t> cycles;
  for (const int n : {131, 251}) {
    for (int z = 0; z < 512; ++z) {
      const auto response = engine.run({sim::Montgomery::Operation::digest_reduce,
                                        2,
                                        0,
                                        0,
                                        {{Slot::modulus, n, 2}, {Slot::a, z, 2}}});
      REQUIRE(response.status == (z < 2 * n ? Status::ok : Status::out_of_range));
      if (z >= 2 * n) continue;
      REQUIRE(response.result == z % n);
      cycles.insert(response.cycles.value());
    }
  }
  CHECK(cycles.size() == 1);
}

TEST_CASE("the comb gives every multiple, at every length of a tiny array") {
  auto engine = tb::montgomery_tiny.power_up();
  // Most of its entries are at infinity, or equal.
  const PrimeCurve curve = curve_with_generator(23, 1, 1, 7);
  for (const int bytes : {1, 2, 3}) {
    const auto request = [&](Montgomery::Operation operation, const Int& scalar) {
      using enum Montgomery::Slot;
      const Point& g = curve.generator;
      return engine.run({operation,
                         bytes,
                         0,
                         0,
                         {{modulus, curve.p, bytes},
                          {curve_a, curve.a, bytes},
                          {curve_b, curve.b, bytes},
                          {x, g.x, bytes},
                          {y, g.y, bytes},
                          {k, scalar, bytes}}});
    };
    REQUIRE(request(Montgomery::Operation::prepare_curve, 0).status == Status::ok);
    for (int round = 0; round < 40; ++round) {
      const Int k = round < 8 * bytes ? golden::power_of_two(round) : tb::random_bits(8 * bytes);
      const auto response = request(Montgomery::Operation::base_multiply, k);
      CAPTURE(bytes, k);
      REQUIRE(response.status == Status::ok);
      REQUIRE(Point{response.result, response.result_y, response.infinity} ==
              curve.multiply(k, curve.generator));
    }
  }
}

TEST_CASE("the Montgomery engine signs and verifies on every named prime curve") {
  using Row = std::pair<tb::MontgomeryBuild, std::vector<std::string>>;
  const auto [build, names] =
      GENERATE(Row{tb::montgomery_fast, {}}, Row{tb::montgomery_lean, {"P-192", "P-384"}},
               Row{tb::montgomery_curves, {"P-256"}});
  auto engine = build.power_up();
  for (const auto& curve : golden::prime_curves()) {
    if (!names.empty() && std::ranges::count(names, curve.name) == 0) continue;
    CAPTURE(build.model, curve.name);
    const Int d = random_secret(curve), z = tb::random_bits(curve.bits());
    const auto signature = check_signature(engine, curve, d, random_secret(curve), z);
    CHECK(is_valid(engine.verify(curve, curve.multiply(d, curve.generator), z, signature.result,
                                 signature.result_y)));
  }
}

TEST_CASE("edge scalars give the right multiples of G and signatures, in equal cycles") {
  auto engine = tb::montgomery_fast.power_up();
  const auto& curve = golden::prime_curve(GENERATE("P-256", "brainpoolP160r1"));
  const Int &n = curve.order, ones = golden::power_of_two(curve.bits()) - 1;
  const Point& g = curve.generator;
  check_signature(engine, curve, 1, 1, 1);
  const auto by_comb = engine.multiply_base(curve, 5).cycles,
             by_buckets = engine.multiply(curve, 5, g).cycles;
  const auto signing = check_signature(engine, curve, 1, 1, 0).cycles;

  // The last three have only the signed digits 8, -7, and -6 and 1 by turns.
  for (const Int& k : std::vector<Int>{0, 1, 2, n - 1, n, n + 1, ones, tb::patterned(curve.bits()),
                                       ones / 15 * 8, ones / 15 * 8 + 1, ones / 255 * 10}) {
    CAPTURE(k);
    const auto first = engine.multiply_base(curve, k), second = engine.multiply(curve, k, g);
    CHECK(first.point == curve.multiply(k, g));
    CHECK(second.point == first.point);
    CHECK((first.cycles == by_comb && second.cycles == by_buckets));
    if (k % n != 0) CHECK(check_signature(engine, curve, n - k % n, k % n, k).cycles == signing);
  }
}

TEST_CASE("patterned field elements give the right points through the fold") {
  auto engine = tb::montgomery_fast.power_up();
  const auto& p256 = golden::prime_curve("P-256");
  const Int& p = p256.p;
  const auto element = [&] {
    return tb::random_int(0, 4) == 0 ? Int{p - 1} : Int{tb::patterned(256) % p};
  };

  // Any a, x and y make a curve over that prime. Points of small order are another test's.
  for (int round = 0; round < 30; ++round) {
    const Int a = element(), x = element(), y = element();
    const Int b = ((y * y - x * x * x - a * x) % p + p) % p;
    if ((4 * a * a * a + 27 * b * b) % p == 0) continue;
    const PrimeCurve curve{p, a, b};
    const Point point{x, y};
    if (curve.multiply(720'720, point).infinity) continue;
    const Int k = tb::patterned(256);
    CAPTURE(a, x, y, k);
    const auto reply = engine.multiply(curve, k, point);
    REQUIRE(reply.status == Status::ok);
    REQUIRE(reply.point == curve.multiply(k, point));
    REQUIRE(*reply.cycles < 20'000);  // which only the fold is
  }
  for (const Int& x : {Int{0}, Int{p - 9}, tb::patterned(224)}) {
    const Point q = point_from(p256, x);
    const Int k = tb::patterned(256), l = tb::patterned(256);
    CHECK(engine.double_multiply(p256, k, p256.generator, l, q).point ==
          p256.add(p256.multiply(k, p256.generator), p256.multiply(l, q)));
  }
}

TEST_CASE("verification meets x above n, and equal and opposite terms, with and without the comb") {
  const auto [build, name] =
      GENERATE(table<tb::MontgomeryBuild, std::string>({{tb::montgomery_fast, "P-256"},
                                                        {tb::montgomery_fast, "secp256k1"},
                                                        {tb::montgomery_lean, "P-192"}}));
  auto engine = build.power_up();
  const auto& curve = golden::prime_curve(name);
  const Int& n = curve.order;
  const Point& g = curve.generator;

  for (const bool prepared : {false, true}) {
    CAPTURE(build.model, name, prepared);
    if (prepared) engine.prepare(curve);

    // The key is chosen to fit a point whose x is n or more.
    const Point high = point_from(curve, n + 1 + tb::random_bits(60));
    const Int r = high.x - n, s = random_secret(curve), z = random_secret(curve);
    const Point q = curve.multiply(modular_inverse(r, n),
                                   curve.add(curve.multiply(s, high), curve.multiply(n - z, g)));
    CHECK(is_valid(engine.verify(curve, q, z, r, s)));
    CHECK_FALSE(is_valid(engine.verify(curve, q, z, high.x, s)));

    // With z = r·d the two terms are equal, and with z = -r·d they are opposite.
    const Int d = random_secret(curve), k = random_secret(curve);
    const Int x = curve.multiply(k, g).x % n, equal = x * d % n;
    const Int half = 2 * equal * modular_inverse(k, n) % n;
    CHECK(is_valid(engine.verify(curve, curve.multiply(d, g), equal, x, half)));
    CHECK_FALSE(is_valid(engine.verify(curve, curve.multiply(d, g), n - equal, x, half)));
  }
}

TEST_CASE("a bad key, nonce or signature is refused quickly, and the next one works") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const auto& curve = golden::prime_curve("P-192");
  const Point& g = curve.generator;
  const auto quick = [](const Montgomery::Response& response) {
    CHECK(*response.cycles < 10'000);
    return response;
  };
  for (const Int& bad : {Int{0}, curve.order}) {
    CHECK(quick(engine.sign(curve, bad, 1, 1)).status == Status::out_of_range);
    CHECK(quick(engine.sign(curve, 1, bad, 1)).rejected);
    CHECK(quick(engine.verify(curve, g, 1, bad, 1)).rejected);
    CHECK(quick(engine.verify(curve, g, 1, 1, bad)).rejected);
  }
  CHECK(quick(engine.verify(curve, {g.x, g.y + 1}, 1, 1, 1)).status == Status::not_on_curve);
  CHECK(quick(engine.verify(curve, {curve.p, g.y}, 1, 1, 1)).status == Status::out_of_range);
  PrimeCurve wrong = curve;
  wrong.generator.y += 1;
  CHECK(quick(engine.sign(wrong, 1, 1, 1)).status == Status::not_on_curve);
  wrong = curve;
  wrong.order += 1;
  CHECK(quick(engine.sign(wrong, 1, 1, 1)).status == Status::bad_modulus);
  check_signature(engine, curve, random_secret(curve), random_secret(curve), 1);

  // A nonce that shares a factor with the order has no inverse.
  wrong.order = curve.order / 6 * 6 - 3;
  CHECK(engine.sign(wrong, 1, 3, 1).status == Status::bad_modulus);
}

TEST_CASE("a composite p or order is refused alike with the inverter and without") {
  using Operation = Montgomery::Operation;
  auto engine = GENERATE(tb::montgomery_tiny, tb::montgomery_bare).power_up();
  const auto status = [&](Operation operation, const std::vector<int>& slots) {
    Montgomery::Request request{operation, 1, 1};
    for (size_t i = 0; i < slots.size(); ++i)
      request.operands.push_back({static_cast<Montgomery::Slot>(i), slots[i], 1});
    return engine.run(request).status;
  };
  // Modulo 15, 6 times 6 is 6.
  for (const auto operation : {Operation::sign_scalars, Operation::verify_scalars}) {
    CHECK(status(operation, {15, 1, 0, 1, 0, 0, 0, 1, 6}) == Status::bad_modulus);
  }
  for (const auto operation : {Operation::prepare_curve, Operation::verify}) {
    CHECK(status(operation, {35, 0, 1, 1, 1, 1, 37, 0, 1, 2, 1}) == Status::bad_modulus);
  }
}
