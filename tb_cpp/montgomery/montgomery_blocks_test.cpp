// The fold and the inverter of the Montgomery engine, each by itself.
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using golden::power_of_two;

namespace {

class Inverter {
 public:
  struct Answer {
    Int value;
    int cycles;
  };

  Inverter() { model_.reset(); }

  void start(const Int& x, const Int& m, int bytes) {
    for (const Int& number : {m, x}) {
      pulse("next");
      model_.tick();
      for (int at = 0; at < bytes; at += lane_bytes) {
        model_["write_address"].set(at);
        model_["write_lane"].set(Int{number >> 8 * at & 0xffff});
        pulse("write");
      }
      model_.tick();
    }
    model_["bytes"].set(bytes);
    pulse("start");
  }

  // With its sign, from more lanes than there are segments.
  Answer invert(const Int& x, const Int& m, int bytes) {
    constexpr int read_bytes = 100;
    start(x, m, bytes);
    Answer answer{0, 0};
    for (; model_["busy"].high(); ++answer.cycles) model_.tick();
    for (int at = 0; at <= read_bytes; at += lane_bytes) {
      model_["read_address"].set(at);
      model_.tick();
      if (at > 0) answer.value |= model_["read_lane"].get() << 8 * (at - lane_bytes);
    }
    if (answer.value >> (8 * read_bytes - 1) != 0) answer.value -= power_of_two(8 * read_bytes);
    return answer;
  }

 private:
  static constexpr int lane_bytes = 2;

  void pulse(const std::string& pin) {
    model_[pin].set(1);
    model_.tick();
    model_[pin].set(0);
  }

  sim::Model model_{"montgomery_inverter", {sim::Profile::fast, tb::random_int(1, 1 << 30)}};
};

// How many division steps bring g to 0.
int steps_for(Int f, Int g) {
  int steps = 0;
  for (int twice_delta = 1; g != 0; ++steps) {
    const bool odd = g % 2 != 0, swaps = odd && twice_delta > 0;
    const Int sum = swaps ? Int{g - f} : odd ? Int{g + f} : g;
    if (swaps) f = g;
    g = sum / 2;
    twice_delta = swaps ? 2 - twice_delta : 2 + twice_delta;
  }
  return steps;
}

}  // namespace

TEST_CASE("the fold gives a congruent word within its bound, for patterned rows") {
  sim::Model fold{"montgomery_fold"};
  tb::check_fold(fold, 20'000);
}

TEST_CASE("the fold keeps its bound with every choice of full and empty parts") {
  sim::Model fold{"montgomery_fold"};
  const bool is_25519 = GENERATE(false, true);
  const auto [p, word_bound, sum_bits] = tb::folded_prime(is_25519);
  const int most = 1 << (sum_bits - 512);
  fold["is_25519"].set(is_25519 ? 1 : 0);
  // The word is linear in the parts, so its extremes are among these. The low eight are only added.
  for (const int top : {-most, most - 4}) {
    for (int choice = 0; choice < 512; ++choice) {
      Int row = choice >= 256 ? Int{power_of_two(256) - 1} : Int{0};
      for (int part = 0; part < 8; ++part) {
        if ((choice >> part & 1) != 0) row |= Int{0xffffffffU} << 32 * (8 + part);
      }
      fold["u"].set(row);
      fold["v"].set(row + (Int{top & 0xfffff} << 512));
      for (int cycle = 0; cycle < 4; ++cycle) fold.tick();
      const Int word = fold["word"].get();
      CAPTURE(top, choice);
      REQUIRE((word - 2 * row - top * power_of_two(512)) % p == 0);
      REQUIRE(word < word_bound);
    }
  }
}

TEST_CASE("the inverter is right at every length, in cycles that depend on the length alone") {
  Inverter inverter;
  for (int bytes = 1; bytes <= 72; ++bytes) {
    const int bits = 8 * bytes;
    std::optional<int> cycles;
    for (const Int& m : {tb::random_modulus(bits), Int{power_of_two(bits) - 1},
                         Int{tb::patterned(bits) | 3}, Int{3}}) {
      // One that is cut short leaves nothing behind.
      inverter.start(1, m, bytes);
      for (const Int& x : {Int{0}, Int{1}, Int{m - 1}, Int{m / 2}, Int{power_of_two(bits - 1) % m},
                           Int{tb::patterned(bits) % m}, tb::random_below(m)}) {
        CAPTURE(bytes, m, x);
        const auto answer = inverter.invert(x, m, bytes);
        if (x == 0) REQUIRE(answer.value == 0);
        if (gcd(x, m) == 1) REQUIRE((answer.value * x - 1) % m == 0);
        REQUIRE(abs(answer.value) < 1024 * m);
        REQUIRE(answer.cycles == cycles.value_or(answer.cycles));
        cycles = answer.cycles;
      }
    }
    // Beside its steps, it takes a cycle for each of its 37 segments, and one more.
    CHECK(*cycles - 38 >= (9437 * bits + 1) / 4096 + 1);
  }
}

TEST_CASE("the inverter is right for the numbers of one byte that take the most steps") {
  Inverter inverter;
  int hard = 0;
  for (Int m = 3; m < 256; m += 2) {
    for (Int x = 1; x < m; ++x) {
      if (gcd(x, m) != 1 || steps_for(m, x) < 17) continue;
      ++hard;
      CAPTURE(m, x);
      REQUIRE((inverter.invert(x, m, 1).value * x - 1) % m == 0);
    }
  }
  CHECK(hard > 100);
}
