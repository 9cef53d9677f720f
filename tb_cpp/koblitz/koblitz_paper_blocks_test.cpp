// The blocks of the `paper` Koblitz unit, each alone.
#include <algorithm>

#include "golden/binary_field.h"
#include "golden/joint_expansion.h"
#include "sim/model/model.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::JointExpansion;
using golden::KleinianPair;
using golden::TauDigits;

namespace {

constexpr int m = 163;
constexpr int longest = m + 8;
const golden::ZTau ring{1};

Int all_ones() { return golden::power_of_two(m) - 1; }
int coin() { return tb::random_int(0, 1); }

void pulse(sim::Model& model, const char* pin) {
  model[pin].set(1);
  model.tick();
  model[pin].set(0);
}

class BasisConverter {
 public:
  BasisConverter() { model_.reset(); }

  Int to_normal(const Int& polynomial) {
    model_["polynomial_in"].set(polynomial);
    pulse(model_, "to_normal");
    Int normal;
    for (int i = 0; i < m; ++i, model_.tick()) normal = 2 * normal + model_["normal_out"].get();
    REQUIRE_FALSE(model_["busy"].high());
    return normal;
  }

  Int to_polynomial(const Int& normal) {
    pulse(model_, "to_polynomial");
    for (int i = m - 1; i >= 0; --i, model_.tick()) model_["normal_in"].set(normal >> i & 1);
    REQUIRE_FALSE(model_["busy"].high());
    return model_["polynomial_out"].get();
  }

 private:
  sim::Model model_{"basis_converter_163"};
};

// What a recoder offers for two rows of digits, under random stalls on both sides. A step
// multiplies the terms before it by τ̄ = −(τ − 1).
JointExpansion recode(sim::Model& model, const std::array<TauDigits, 2>& rows) {
  constexpr std::array<std::array<int, 2>, 4> points{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  const auto digit = [&](size_t row, size_t i) { return i < rows[row].size() ? rows[row][i] : 0; };
  pulse(model, "load");

  JointExpansion terms;
  size_t column = 0;
  for (int cycle = 0; !model["term_top"].high(); ++cycle, model.tick()) {
    if (cycle > 10'000) FAIL("the recoder does not finish");
    model["column"].set(2 * digit(1, column) + digit(0, column));
    model["column_valid"].set(coin());
    model["term_ready"].set(coin());
    if (model["column_valid"].high() && model["column_ready"].high()) ++column;
    if (!model["term_valid"].high() || !model["term_ready"].high()) continue;

    if (model["term_step"].high()) {
      for (auto& term : terms) term = {-term.p, -term.q, term.a, term.b + 1};
    } else {
      const int sign = model["term_negative"].high() ? -1 : 1;
      const auto& point = points.at(model["term_point"].get().get_ui());
      const auto power = static_cast<int>(model["term_power"].get().get_ui());
      terms.push_back({sign * point[0], sign * point[1], power, 0});
    }
  }
  return terms;
}

}  // namespace

TEST_CASE("the basis converter goes there and back, and squaring rotates its coordinates") {
  BasisConverter converter;
  CHECK(converter.to_normal(1) == all_ones());
  // Both directions are linear, so the powers of z settle every element.
  for (int i = 0; i < m; ++i) {
    const Int a = golden::power_of_two(i);
    const Int normal = converter.to_normal(a);
    const Int rotated = (normal << 1 | normal >> (m - 1)) & all_ones();
    CHECK(converter.to_polynomial(normal) == a);
    CHECK(converter.to_polynomial(rotated) == golden::nist_field(m).square(a));
  }
}

TEST_CASE("the Massey–Omura multiplier yields a product in 41 cycles") {
  BasisConverter converter;
  sim::Model model{"massey_omura_163"};
  model.reset();

  const std::vector<Int> operands{0, 1, all_ones(), tb::random_bits(m), tb::random_bits(m)};
  for (const Int& a : operands) {
    for (const Int& b : operands) {
      model["a"].set(converter.to_normal(a));
      model["b"].set(converter.to_normal(b));
      pulse(model, "start");
      model["a"].set(tb::random_bits(m));
      Int product;
      int cycles = 0;
      for (; model["busy"].high() && cycles < 100; ++cycles, model.tick()) {
        product = 16 * product + model["digit"].get();
      }
      CHECK(cycles == 41);
      CHECK(converter.to_polynomial(product & all_ones()) == golden::nist_field(m).multiply(a, b));
    }
  }
}

TEST_CASE("the lazy-reduction converter yields the reference's digits") {
  sim::Model model{"lazy_converter_163"};
  std::vector<Int> scalars{0, all_ones()};
  // Runs of ones and of zeros carry across every boundary between the divider's segments.
  for (int i = 0; i < m; ++i) {
    scalars.insert(scalars.end(), {golden::power_of_two(i), all_ones() >> i, tb::random_bits(m)});
  }

  for (const Int& k : scalars) {
    const bool stalls = coin() == 1;
    model["k"].set(k);
    pulse(model, "load");
    TauDigits digits;
    int cycles = 0;
    for (; digits.size() < longest + 10 && cycles < 10'000; ++cycles, model.tick()) {
      model["run"].set(stalls ? coin() : 1);
      model["digit_ready"].set(stalls ? coin() : 1);
      if (model["digit_valid"].high() && model["digit_ready"].high()) {
        digits.push_back(model["digit"].high() ? 1 : 0);
      }
    }

    CAPTURE(k, stalls);
    auto expected = ring.unsigned_expansion(ring.lazy_reduce(k, m));
    expected.resize(longest + 10);
    REQUIRE(digits == expected);
    if (!stalls) REQUIRE(cycles == 2 * (m + longest + 10) - 1);
  }
}

TEST_CASE("the JTDFE recoder offers a shortest sum for every block, in every place") {
  sim::Model model{"jtdfe_recoder_163"};
  golden::Jtdfe reference{ring, 5, 4};
  constexpr int blocks = 35;

  for (int first = 0; first < 1024; first += blocks) {
    std::array<TauDigits, 2> rows;
    for (int block = first; block < first + blocks; ++block) {
      for (int i = 0; i < 10; ++i) rows.at(i / 5).push_back(block >> i & 1);
    }
    const KleinianPair pair{ring.evaluate(rows[0]), ring.evaluate(rows[1])};
    const auto terms = recode(model, rows);
    CAPTURE(first);
    CHECK(evaluate(ring, terms) == pair);
    CHECK(terms.size() == reference.expand(pair).size());
  }
  CHECK(recode(model, {}).empty());
}

TEST_CASE("the τJSF recoder offers the reference's terms, up to the longest") {
  sim::Model model{"tjsf_recoder_163"};
  int full_length = 0;
  while (full_length < 20) {
    KleinianPair pair;
    const int length = tb::random_int(longest - 4, longest);
    for (auto& value : pair) {
      TauDigits digits(length);
      std::generate(digits.begin(), digits.end(), coin);
      value = ring.evaluate(digits);
    }
    const auto expected = tjsf(ring, pair);
    if (expected.back().a >= longest) continue;  // no reduced scalars give this
    if (expected.back().a == longest - 1) ++full_length;
    REQUIRE(recode(model, {ring.unsigned_expansion(pair[0]), ring.unsigned_expansion(pair[1])}) ==
            expected);
  }
  CHECK(recode(model, {}).empty());
}
