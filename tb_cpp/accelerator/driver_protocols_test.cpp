// The driver's results, through the bus, against the reference.
#include "golden/modular.h"
#include "sim/base/curve.h"
#include "sim/engines/koblitz.h"
#include "sim/engines/ladder.h"
#include "sim/engines/montgomery.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/koblitz/koblitz_support.h"

using golden::Int;
using golden::modular_power;
using golden::Point;
using sim::DriverNumber;
using sim::Profile;

TEST_CASE("the driver's tables hold the reference's fifteen curves") {
  for (const pk_curve* table : pk_nist_curves) {
    CAPTURE(table->name);
    // It takes the table only if every number agrees.
    const sim::DriverCurve chosen{sim::curve_named(table->name)};
    CHECK(static_cast<const pk_curve*>(chosen) == table);
  }
  golden::PrimeCurve changed = golden::prime_curve("P-256");
  changed.generator.y += 1;
  const sim::DriverCurve own{changed};
  CHECK(static_cast<const pk_curve*>(own) != &pk_p256);
}

TEST_CASE("the driver signs, verifies and agrees on every kind of curve") {
  const auto* name = GENERATE("P-192", "P-521", "brainpoolP160r1", "K-163", "B-163", "K-233",
                              "B-283", "K-409", "B-571");
  CAPTURE(name);
  const golden::Curve& curve = sim::curve_named(name);
  tb::Accelerator accelerator{sim::binary_field_of(curve)};
  const Int d = tb::random_secret(curve), k = tb::random_secret(curve);
  const Point q = curve.multiply(d, curve.generator);
  const tb::Bytes digest = tb::random_bytes(64);

  const auto [r, s] = tb::ecdsa(curve, d, digest, k);
  const auto signature = accelerator.sign(curve, d, digest, k);
  CHECK(signature.code == PK_OK);
  CHECK(signature.r == r);
  CHECK(signature.s == s);
  CHECK(accelerator.verify(curve, q, digest, r, s).code == PK_OK);
  CHECK(accelerator.ecdh(curve, k, q, true).value == curve.multiply(curve.cofactor * k, q).x);
}

TEST_CASE("the driver's protocols meet their edge cases") {
  const golden::Curve& curve = sim::curve_named(GENERATE("brainpoolP160r1", "K-163", "B-163"));
  CAPTURE(curve.name);
  tb::Accelerator accelerator{163};
  const Int& n = curve.order;
  const Point& g = curve.generator;

  const auto pair = accelerator.generate_key(curve);
  const Int& d = pair.value;
  const Point& q = pair.point;
  REQUIRE(q == curve.multiply(d, g));
  CHECK((d > 0 && d < n));
  CHECK(accelerator.public_key(curve, n - 1).point == curve.negate(g));
  CHECK(accelerator.validate(curve, q).code == PK_OK);
  CHECK(accelerator.ecdh(curve, n - 1, q, false).value == q.x);

  for (const tb::Bytes& digest : {tb::Bytes(32), tb::Bytes(32, 0xff), tb::random_bytes(21),
                                  tb::random_bytes(20), tb::random_bytes(3), tb::Bytes{}}) {
    CAPTURE(digest.size());
    const Int k = tb::random_secret(curve);
    const auto [r, s] = tb::ecdsa(curve, d, digest, k);
    CHECK(accelerator.sign(curve, d, digest, k).s == s);
    CHECK(accelerator.verify(curve, q, digest, r, s).valid());
  }

  const tb::Bytes digest = tb::random_bytes(16);
  const auto drawn = accelerator.sign(curve, d, digest);
  CHECK(accelerator.sign(curve, d, digest).r != drawn.r);
  const auto verify = [&](const Point& key, const Int& r, const Int& s) {
    return accelerator.verify(curve, key, digest, r, s).code;
  };
  CHECK(verify(q, drawn.r, drawn.s) == PK_OK);
  CHECK(verify(g, drawn.r, drawn.s) == PK_BAD_SIGNATURE);
  CHECK(verify(q, drawn.r + n, drawn.s) == PK_BAD_SIGNATURE);
  CHECK(verify(q, drawn.r, drawn.s + n) == PK_BAD_SIGNATURE);
  for (const Int& bad : {Int{0}, n, Int{n << 64}}) {
    CHECK(verify(q, bad, drawn.s) == PK_BAD_SIGNATURE);
    CHECK(verify(q, drawn.r, bad) == PK_BAD_SIGNATURE);
    CHECK(accelerator.sign(curve, bad, digest, 1).code == PK_OUT_OF_RANGE);
    CHECK(accelerator.sign(curve, d, digest, bad).code == PK_BAD_NONCE);
    CHECK(accelerator.ecdh(curve, bad, q, false).code == PK_OUT_OF_RANGE);
    CHECK(accelerator.public_key(curve, bad).code == PK_OUT_OF_RANGE);
  }

  // With z = -r·d, s is 0, and the verifier's sum is the point at infinity.
  const Int z = tb::ecdsa(curve, 0, digest, 1)[1];
  const Int r = g.x % n, fatal_d = (n - z) * modular_power(r, n - 2, n) % n;
  CHECK(accelerator.sign(curve, fatal_d, digest, 1).code == PK_BAD_NONCE);
  CHECK(verify(curve.multiply(fatal_d, g), r, 1) == PK_BAD_SIGNATURE);

  std::vector<std::pair<Point, pk_status>> bad_keys{
      {{q.x, q.y ^ 1}, PK_NOT_ON_CURVE},
      {{0, 0}, PK_NOT_ON_CURVE},
      {{q.x + golden::power_of_two(curve.bits()), q.y}, PK_OUT_OF_RANGE},
      {{q.x, q.y + golden::power_of_two(600)}, PK_OUT_OF_RANGE}};
  if (const auto* binary = dynamic_cast<const golden::BinaryCurve*>(&curve)) {
    bad_keys.emplace_back(binary->point_of_order_two(), PK_NOT_IN_SUBGROUP);
    bad_keys.emplace_back(curve.add(g, binary->point_of_order_two()), PK_NOT_IN_SUBGROUP);
  }
  for (const auto& [key, refusal] : bad_keys) {
    CAPTURE(key);
    CHECK(accelerator.validate(curve, key).code == refusal);
    CHECK(accelerator.ecdh(curve, d, key, false).code == refusal);
    CHECK(accelerator.ecdh(curve, d, key, true).code == refusal);
    CHECK(verify(key, drawn.r, drawn.s) == refusal);
  }
}

TEST_CASE("the driver validates every point of a prime curve with a cofactor") {
  const golden::PrimeCurve curve = tb::curve_with_cofactor();
  tb::Accelerator accelerator;
  for (const Point& q : curve.points()) {
    if (q.infinity) continue;
    CAPTURE(q);
    const bool inside = curve.multiply(7, q).infinity;
    const auto reply = accelerator.ecdh(curve, 3, q, true);
    CHECK(reply.code == (inside ? PK_OK : PK_NOT_IN_SUBGROUP));
    if (inside) CHECK(reply.value == curve.multiply(12, q).x);
  }
}

TEST_CASE("cofactor ECDH gives the secret where the cofactor is above the order") {
  // y² = x³ + x + 4 modulo 29 has 33 points.
  golden::PrimeCurve curve{29, 1, 4};
  REQUIRE(curve.points().size() == 33);
  curve.order = 3;
  curve.cofactor = 11;
  tb::Accelerator accelerator;
  for (const Point& point : curve.points()) {
    const Point q = curve.multiply(11, point);
    if (q.infinity) continue;
    curve.generator = q;
    const auto reply = accelerator.ecdh(curve, 2, q, true);
    CHECK(reply.code == PK_OK);
    CHECK(reply.value == curve.multiply(22, q).x);
  }
}

TEST_CASE("a small accelerator tells its longest curve, and calls a longer one unsupported") {
  tb::Accelerator accelerator{"accelerator_small"};
  CHECK(accelerator.device()->curve_bytes == 47);
  const auto &fits = golden::prime_curve("P-256"), &too_long = golden::prime_curve("P-384");
  CHECK(accelerator.validate(fits, fits.generator).code == PK_OK);
  CHECK(accelerator.validate(too_long, too_long.generator).code == PK_UNSUPPORTED);

  // A driver that does not know the register hears the same from the engine.
  accelerator.device()->curve_bytes = 66;
  const auto reply = accelerator.validate(too_long, too_long.generator);
  CHECK(reply.code == PK_UNSUPPORTED);
  CHECK(reply.cycles);
}

TEST_CASE("the accelerator's RECODING reaches its Koblitz engine") {
  tb::Accelerator accelerator{"accelerator_small"};
  const auto& curve = tb::tiny_koblitz_curve(1);
  const Point& g = curve.generator;
  sim::Koblitz wtnaf{curve, Profile::fast, sim::Recoding::wtnaf};
  sim::Koblitz jtdfe{curve, Profile::fast, sim::Recoding::jtdfe};
  const auto reply = accelerator.double_multiply(curve, 45, g, 103, g);
  CHECK(reply.point == curve.multiply(148, g));
  CHECK(reply.cycles == wtnaf.double_multiply(45, g, 103, g).cycles);
  CHECK(reply.cycles != jtdfe.double_multiply(45, g, 103, g).cycles);
}

TEST_CASE("the driver's raw point operations meet their edge cases") {
  const golden::Curve& curve = sim::curve_named(GENERATE("brainpoolP160r1", "K-163", "B-163"));
  CAPTURE(curve.name);
  tb::Accelerator accelerator{163};
  const Point& g = curve.generator;
  const Int &n = curve.order, limit = golden::power_of_two(curve.bits());

  for (const Int& k : std::vector<Int>{limit - 1, 0, 1, 2, n - 1, n, n + 1}) {
    CHECK(accelerator.multiply(curve, k, g).point == curve.multiply(k, g));
  }
  CHECK(accelerator.multiply(curve, limit, g).code == PK_OUT_OF_RANGE);
  CHECK(accelerator.double_multiply(curve, 1, g, limit, g).code == PK_OUT_OF_RANGE);
  CHECK(accelerator.double_multiply(curve, 1, g, 0, {1, 2}).code == PK_NOT_ON_CURVE);

  const Point q = curve.multiply(tb::random_secret(curve), g), minus_g = curve.negate(g);
  for (const auto& [k, l, second] : std::vector<std::tuple<Int, Int, Point>>{{3, 5, g},
                                                                             {7, 7, g},
                                                                             {7, 7, minus_g},
                                                                             {0, 9, q},
                                                                             {9, 0, q},
                                                                             {0, 0, q},
                                                                             {n, limit - 1, q}}) {
    CAPTURE(k, l);
    CHECK(accelerator.double_multiply(curve, k, g, l, second).point ==
          curve.add(curve.multiply(k, g), curve.multiply(l, second)));
  }
  if (const auto* binary = dynamic_cast<const golden::BinaryCurve*>(&curve)) {
    const Point t = binary->point_of_order_two();
    CHECK(accelerator.multiply(curve, 3, t).point == t);
    CHECK(accelerator.multiply(curve, 4, t).point.infinity);
  }
}

TEST_CASE("the driver computes modulo odd numbers of any length") {
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  for (const int bits : {4096, 2, 2056, 8, 33, 1025, 24}) {
    CAPTURE(bits);
    const Int m = tb::random_bits(bits) | 1 | golden::power_of_two(bits - 1);
    const Int a = tb::random_below(m), b = tb::random_below(m), e = tb::random_bits(20);
    const Int wide = tb::random_bits(std::min(2 * bits, 4096));
    const DriverNumber modulus{m}, first{a, 600}, second{b};
    DriverNumber result{0, modulus.size()};
    const auto value = [&](pk_status status) { return status == PK_OK ? result.value() : -1; };

    CHECK(value(pk_add(device, modulus, first, second, result.data())) == (a + b) % m);
    CHECK(value(pk_subtract(device, modulus, first, second, result.data())) == (a + m - b) % m);
    CHECK(value(pk_multiply(device, modulus, first, second, result.data())) == a * b % m);
    CHECK(value(pk_reduce(device, modulus, DriverNumber{wide}, result.data())) == wide % m);
    CHECK(accelerator.power(a, e, m).value == modular_power(a, e, m));
    CHECK(accelerator.rsa_public(a, 3, m).value == modular_power(a, 3, m));
    const auto product = accelerator.montgomery_product(a, b, m);
    CHECK((product.value << product.r_bits) % m == a * b % m);
  }

  DriverNumber padded{golden::power_of_two(4799)};
  CHECK(pk_add(device, DriverNumber{7, 600}, DriverNumber{5}, DriverNumber{4}, padded.data()) ==
        PK_OK);
  CHECK(padded.value() == 2);

  CHECK(accelerator.power(3, 2, 9).value == 0);
  CHECK(accelerator.power(0, 0, 9).value == 1);
  for (const int m : {0, 1, 10}) CHECK(accelerator.power(0, 2, m).code == PK_BAD_MODULUS);
  CHECK(accelerator.power(9, 2, 9).code == PK_OUT_OF_RANGE);
  CHECK(accelerator.power(1, 2, golden::power_of_two(4096) + 1).code == PK_OUT_OF_RANGE);
  CHECK(accelerator.power(1, golden::power_of_two(4096), 9).code == PK_OUT_OF_RANGE);

  golden::RsaKey key = tb::small_rsa_key();
  const Int input = tb::random_below(key.n);
  CHECK(accelerator.rsa_private(input, key).value == modular_power(input, key.d, key.n));
  key.dp += 2;
  CHECK(accelerator.rsa_private(input, key).code == PK_BAD_INPUT);
}

TEST_CASE("the accelerator counts an engine's cycles as the engine alone does") {
  tb::Accelerator accelerator{163};
  const auto& curve = golden::binary_curve("B-163");
  CHECK(accelerator.multiply(curve, 5, curve.generator).cycles ==
        sim::Ladder{curve, Profile::fast}.multiply(5, curve.generator).cycles);
  CHECK(accelerator.montgomery_product(2, 3, 7).cycles ==
        sim::Montgomery{}
            .run({.operation = sim::Montgomery::Operation::montgomery_product,
                  .mod_bytes = 1,
                  .operands = {{sim::Montgomery::Slot::modulus, 7, 1},
                               {sim::Montgomery::Slot::a, 2, 1},
                               {sim::Montgomery::Slot::b, 3, 1}}})
            .cycles);
}

TEST_CASE("signing takes the same cycles for every key, nonce and digest") {
  const golden::Curve& curve = sim::curve_named(GENERATE("P-256", "K-163"));
  tb::Accelerator accelerator{sim::binary_field_of(curve)};
  const auto cycles = [&](const Int& d, const std::optional<Int>& k, const tb::Bytes& digest) {
    const uint64_t before = accelerator.port().cycles();
    const auto reply = accelerator.sign(curve, d, digest, k);
    REQUIRE(reply.code == PK_OK);
    return std::pair{*reply.cycles, accelerator.port().cycles() - before};
  };
  const Int last = curve.order - 1;
  accelerator.prepare(curve);

  const auto given = cycles(1, 1, tb::Bytes(32));
  CHECK(cycles(last, last, tb::Bytes(32, 0xff)) == given);
  CHECK(cycles(tb::random_secret(curve), tb::random_secret(curve), tb::random_bytes(32)) == given);
  const auto drawn = cycles(1, {}, tb::Bytes(32));
  CHECK(cycles(tb::random_secret(curve), {}, tb::random_bytes(32)) == drawn);

  // Everything but the engines: the bus's transfers, and the moves between slots and engines.
  CHECK(given.second - given.first < 2000);
  CHECK(drawn.second - drawn.first < 2000);
}
