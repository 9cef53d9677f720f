// Each block of rtl/gf2m alone, against golden.
#include <deque>
#include <optional>

#include "golden/binary_field.h"
#include "sim/model/model.h"
#include "tb_cpp/support/support.h"

using golden::Int;

namespace {

struct Blocks {
  explicit Blocks(int m)
      : field{m == 7 ? golden::BinaryField{{7, 1, 0}} : golden::nist_field(m)},
        model{"gf2m_blocks_" + std::to_string(m)} {}

  void set(const Int& a, const Int& b) {
    model["a"].set(a);
    model["b"].set(b);
    model.eval();
  }

  // Every element of the small field; else the extremes and some random ones.
  std::vector<Int> elements() const {
    const int m = field.degree();
    std::vector<Int> values{0, 1, golden::power_of_two(m - 1), golden::power_of_two(m) - 1};
    for (int i = 2; i < (m == 7 ? 128 : 10); ++i)
      values.push_back(m == 7 ? Int{i} : tb::random_bits(m));
    return values;
  }

  golden::BinaryField field;
  sim::Model model;
};

}  // namespace

#define EVERY_FIELD GENERATE(7, 163, 233, 283, 409, 571)

TEST_CASE("the combinational multipliers give golden's products") {
  Blocks blocks{EVERY_FIELD};
  const auto elements = blocks.elements();
  for (const Int& a : elements) {
    for (const Int& b : elements) {
      CAPTURE(a, b);
      blocks.set(a, b);
      REQUIRE(blocks.model["schoolbook"].get() == golden::carryless_product(a, b));
      REQUIRE(blocks.model["karatsuba"].get() == golden::carryless_product(a, b));
      REQUIRE(blocks.model["digit_product"].get() == blocks.field.multiply(a, b));
    }
  }
}

TEST_CASE("the pipelined multipliers take new operands in every cycle") {
  Blocks blocks{EVERY_FIELD};
  std::deque<Int> products;
  for (const Int& a : blocks.elements()) {
    const Int b = tb::random_bits(blocks.field.degree());
    blocks.set(a, b);
    if (products.size() >= 2) {
      CHECK(blocks.model["product_after_1"].get() == products[0]);
      CHECK(blocks.model["product_after_2"].get() == products[1]);
    }
    products.push_front(blocks.field.multiply(a, b));
    blocks.model.tick();
  }
}

// The product is linear in b, and the bits that differ from the rest are at its two ends.
TEST_CASE("the matrix multiplier is right for every power of z, with new operands in every cycle") {
  Blocks blocks{EVERY_FIELD};
  const int m = blocks.field.degree();
  std::vector<Int> factors = blocks.elements();
  for (int i = 0; i < m; ++i) factors.push_back(golden::power_of_two(i));

  blocks.set(0, factors.back());
  blocks.model.tick();
  Int b = factors.back();
  for (const Int& next_b : factors) {
    const Int a = tb::random_bits(m);
    CAPTURE(a, b);
    blocks.set(a, next_b);
    REQUIRE(blocks.model["matrix_b"].get() == b);
    blocks.model.tick();
    REQUIRE(blocks.model["matrix_product"].get() == blocks.field.multiply(a, b));
    b = next_b;
  }
}

TEST_CASE("each choice of the linear unit is right for every power of z") {
  Blocks blocks{EVERY_FIELD};
  const golden::BinaryField& field = blocks.field;
  for (int i = 0; i < field.degree(); ++i) {
    const Int u = golden::power_of_two(i), v = tb::random_bits(field.degree());
    int select = 0;
    for (const Int& expected :
         {Int{u ^ v}, field.square(u ^ v), field.frobenius(u, 4), field.frobenius(u, 5)}) {
      CAPTURE(i, select);
      blocks.model["select"].set(select++);
      blocks.set(u, v);
      REQUIRE(blocks.model["linear_result"].get() == expected);
    }
  }
}

TEST_CASE("the folded multiplier takes new operands in every third cycle") {
  Blocks blocks{EVERY_FIELD};
  std::optional<Int> previous;
  for (const Int& a : blocks.elements()) {
    const Int b = tb::random_bits(blocks.field.degree());
    for (const int pass : {0, 1, 2}) {
      blocks.model["select"].set(pass);
      blocks.set(a, b);
      if (pass == 1 && previous) CHECK(blocks.model["folded_product"].get() == *previous);
      blocks.model.tick();
    }
    previous = blocks.field.multiply(a, b);
  }
}

// Reduction is linear, so that the powers of z decide it.
TEST_CASE("the reduction is right for every power of z, and for sums of them") {
  Blocks blocks{EVERY_FIELD};
  const int width = 2 * blocks.field.degree() - 1;
  std::vector<Int> values{golden::power_of_two(width) - 1, tb::random_bits(width)};
  for (int i = 0; i < width; ++i) values.push_back(golden::power_of_two(i));
  for (const Int& value : values) {
    blocks.model["wide"].set(value);
    blocks.model.eval();
    REQUIRE(blocks.model["reduced"].get() == blocks.field.reduce(value));
  }
}

TEST_CASE("the squarer and each tap of the power unit give golden's powers") {
  Blocks blocks{EVERY_FIELD};
  for (const Int& a : blocks.elements()) {
    int select = 0;
    for (const int squarings : {0, 1, 3, 9}) {
      CAPTURE(a, squarings);
      blocks.model["select"].set(select++);
      blocks.set(a, 0);
      CHECK(blocks.model["power"].get() == blocks.field.frobenius(a, squarings));
    }
    CHECK(blocks.model["square"].get() == blocks.field.square(a));
  }
}
