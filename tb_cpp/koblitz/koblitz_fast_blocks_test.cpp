// The blocks of the `fast` Koblitz unit and its microcode tool, each alone.
#include <algorithm>
#include <set>
#include <utility>

#include "golden/joint_expansion.h"
#include "sim/model/model.h"
#include "tb_cpp/koblitz/koblitz_support.h"
#include "ucode/koblitz/fast/lower.h"
#include "ucode/koblitz/jtdfe_table.h"

using golden::Int;
using golden::Kleinian;
using golden::KleinianPair;
using golden::TauDigits;
using golden::ZTau;

namespace {

void load(sim::Model& model, const Int& k, const Int& l) {
  model["k"].set(k);
  model["l"].set(l);
  model["load"].set(1);
  model.tick();
  model["load"].set(0);
  model["k"].set(0);
}

TauDigits digits_of(const ZTau& ring, const Int& k, int m) {
  return ring.unsigned_expansion(ring.lazy_reduce(k, m));
}

struct Recoded {
  KleinianPair sum;
  size_t terms = 0;                                  // without those that bridge a gap
  std::vector<std::pair<unsigned long, int>> steps;  // each point, and the gap after it
};

// Follows Horner's rule through what pk_koblitz_terms offers, under random stalls.
Recoded recode(sim::Model& model, const ZTau& ring, const std::vector<KleinianPair>& stored) {
  constexpr unsigned infinity = 23;
  Recoded result;
  for (int cycle = 0; !model["done"].high(); ++cycle, model.tick()) {
    if (cycle > 10'000) FAIL("the recoder does not finish");
    model["ready"].set(tb::random_int(0, 2) / 2);
    if (!model["valid"].high() || !model["ready"].high()) continue;

    const auto point = model["point"].get().get_ui();
    const auto gap = static_cast<int>(model["gap"].get().get_ui());
    if (gap > 6) FAIL("a gap is too long for the datapath");
    const KleinianPair term = point == infinity ? KleinianPair{} : stored.at(point);
    result.steps.emplace_back(point, gap);
    result.terms += point == infinity ? 0 : 1;
    for (const size_t row : {0, 1}) {
      const Kleinian sum = result.sum[row] + (model["negative"].high() ? -1 : 1) * term[row];
      result.sum[row] = ring.multiply(sum, ring.power({0, 1}, gap));
    }
  }
  return result;
}

}  // namespace

TEST_CASE("the fast Koblitz unit's converters yield the reference's digits") {
  const auto [m, a] = GENERATE(table<int, int>({{163, 1}, {571, 0}}));
  const ZTau ring{a};
  sim::Model model{"koblitz_columns_" + std::to_string(m)};
  const Int ones = golden::power_of_two(m) - 1;
  // Runs of ones and of zeros end at every place in the divider's segments.
  std::vector<std::array<Int, 2>> pairs{{0, 0}, {1, 0}};
  for (int i = 0; i < m; ++i) {
    pairs.push_back({golden::power_of_two(i), ones >> i});
    pairs.push_back({tb::random_bits(m), tb::random_bits(m)});
  }

  for (const auto& [k, l] : pairs) {
    CAPTURE(k, l);
    load(model, k, l);
    REQUIRE(model.tick_until(model["ready"], 1000) == m + 6U);
    std::array<TauDigits, 2> rows;
    for (; !model["bottom"].high() && rows[0].size() < 1000; model.tick()) {
      model["pop"].set(tb::random_int(0, 1));
      if (!model["pop"].high()) continue;
      const auto column = static_cast<int>(model["column"].get().get_ui());
      rows[0].insert(rows[0].begin(), column % 2);
      rows[1].insert(rows[1].begin(), column / 2);
    }

    std::array expected{digits_of(ring, k, m), digits_of(ring, l, m)};
    const size_t length = std::max(expected[0].size(), expected[1].size()) | 1U;
    for (auto& row : expected) {
      row.resize(length);
      row.insert(row.begin(), 4, 0);
    }
    REQUIRE(rows == expected);
  }
}

TEST_CASE("the fast Koblitz unit's JTDFE has a shortest sum for every block") {
  const auto [m, a] = GENERATE(table<int, int>({{163, 1}, {233, 0}}));
  const ZTau ring{a};
  // The terms stay inside their block.
  const auto shortest = ucode::koblitz::search_table({ring.mu(), 5, 4, 4});
  sim::Model model{"koblitz_terms_" + std::to_string(m)};
  std::vector<KleinianPair> stored;
  for (int b = 0; b <= 4; ++b) {
    const Kleinian power = ring.power({ring.mu(), -1}, b);
    stored.insert(stored.end(),
                  {{power, {}}, {Kleinian{}, power}, {power, power}, {power, -1 * power}});
  }

  std::set<unsigned> seen;
  for (int round = 0; seen.size() < 768; ++round) {
    REQUIRE(round < 2000);
    // Short scalars too, for every way in which the last block can overhang.
    const int bits = round % 4 == 0 ? round / 4 % 12 : m;
    const Int k = tb::random_bits(bits), l = tb::random_bits(bits);
    CAPTURE(k, l);
    const std::array rows{digits_of(ring, k, m), digits_of(ring, l, m)};
    size_t terms = 0;
    for (int top = m + 7; top >= 0; --top) {
      std::array<unsigned, 2> block{};
      for (int i = 0; i < 10; ++i) {
        const int place = top - 4 + i % 5;
        const TauDigits& row = rows.at(i / 5);
        if (place >= 0 && place < std::ssize(row)) block.at(i / 5) |= row[place] << i % 5;
      }
      if ((block[0] | block[1]) < 16) continue;
      terms += shortest[32 * block[1] + block[0]].size();
      seen.insert(32 * block[1] + block[0]);
      top -= 4;
    }

    load(model, k, l);
    const Recoded recoded = recode(model, ring, stored);
    REQUIRE(recoded.sum == KleinianPair{ring.lazy_reduce(k, m), ring.lazy_reduce(l, m)});
    REQUIRE(recoded.terms == terms);
  }
}

// Only one expansion has these digits and this spacing.
TEST_CASE(
    "the fast Koblitz unit's width-5 NAF has the scalar's value, and four zeros after a digit") {
  const auto [m, a] = GENERATE(table<int, int>({{163, 1}, {233, 0}}));
  const ZTau ring{a};
  sim::Model model{"koblitz_terms_wtnaf_" + std::to_string(m)};
  const auto conjugate = [&](int b) { return ring.power({ring.mu(), -1}, b); };
  const Kleinian tau{0, 1};
  std::vector<KleinianPair> stored(16);
  for (int i = 0; i < 8; ++i) {
    const std::array sums{tau - conjugate(1), tau - ring.mu() * conjugate(2), tau + conjugate(3)};
    stored[i][0] = stored[8 + i][1] = i < 5 ? conjugate(i) : sums.at(i - 5);
  }

  for (int round = 0; round < 500; ++round) {
    const int bits = round % 4 == 0 ? round / 4 % 12 : m;
    const Int k = tb::random_bits(bits), l = tb::random_bits(bits);
    CAPTURE(k, l);
    load(model, k, l);
    const Recoded recoded = recode(model, ring, stored);
    REQUIRE(recoded.sum == KleinianPair{ring.lazy_reduce(k, m), ring.lazy_reduce(l, m)});

    std::array<int, 3> since{5, 5, 5};  // columns, for P, Q and O
    int closest = 5;
    for (const auto& [point, gap] : recoded.steps) {
      closest = std::min(closest, std::exchange(since.at(point / 8), 0));
      for (int& columns : since) columns += gap;
    }
    REQUIRE(closest == 5);
  }
}

TEST_CASE("an addition keeps the fast Koblitz unit's multiplier busy in every cycle") {
  const int a = GENERATE(0, 1);
  const auto program = ucode::gf2m::read_program("ucode/koblitz/fast/jtdfe.uc");
  const auto loop = ucode::koblitz::lower(program, {163, a}).at("add_term");
  CHECK(loop.products() == 7 + a);
  CHECK(loop.length() == 7 + a);
}

TEST_CASE("the fast Koblitz unit's microcode tool names a fault") {
  std::string crowded = "input x\nroutine r\nv = x^2\nsum = v^-1";
  for (int i = 0; i < 40; ++i) crowded += " + v*v^2";
  const auto [source, message] = GENERATE_COPY(table<std::string, std::string>({
      {"routine r\noutput x, x", "nothing sets 'x'"},
      {"input x\nroutine r\ny = root(x)", "f:3: 'root' is not known here"},
      {"input x\nroutine r\nflag odd = x", "f:3: 'odd' is not known here"},
      {"input x\nroutine r\nflag finite = trace(x)", "f:3: off_subgroup takes a trace"},
      {"input x\nroutine r\ny = x + term.S", "f:3: a term's coordinate can only be"},
      {"input x\nroutine r\ny = tau_gap(tau_gap(x))", "f:3: one gap at a time"},
      {"input x\nroutine r\ntable.24.S = x", "f:3: the table is not so long"},
      {"loop r\nold = x\nx = x^2\ny = old^2", "f:4: a kept variable's old value is gone"},
      {crowded, "out of registers"},
      {"routine r\nx. = 1", "f:2: expected a word after '.'"},
      {"macro m(x)\nend\nroutine r\nm()", "f:4: wrong number of arguments for m"},
      {"macro m()\nm()\nend\nroutine r\nm()", "f:2: macros nest too deeply"},
      {"routine r\nm(x)", "f:2: no such macro"},
      {"macro m()", "f: a macro has no end"},
  }));
  std::string error;
  try {
    ucode::koblitz::lower(ucode::gf2m::parse_program(source, "f"), {163, 1});
  } catch (const std::runtime_error& thrown) {
    error = thrown.what();
  }
  CAPTURE(source, error);
  CHECK(error.starts_with(message));
}
