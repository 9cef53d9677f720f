// What blinding does to the registers of pk_ladder_blinded, which no port shows.
#include <algorithm>

#include "Vladder_fast_163__Syms.h"
#include "Vladder_lean_163__Syms.h"
#include "sim/engines/ladder.h"
#include "tb_cpp/support/spy.h"

using golden::Int;
using sim::Profile;

namespace {

const golden::BinaryCurve& b163() { return golden::binary_curve("B-163"); }

struct Spies {
  tb::Spy<Vladder_fast_163__Syms> fast{"ladder_fast_163"};
  tb::Spy<Vladder_lean_163__Syms> lean{"ladder_lean_163"};

  std::string state(Profile profile) const {
    return profile == Profile::fast ? fast.state() : lean.state();
  }
};

bool holds(const std::string& state, const Int& element) {
  std::string bytes(21, 0);
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, element.get_mpz_t());
  return tb::contains(state, bytes);
}

}  // namespace

TEST_CASE("lambda scales both points of the blinded ladder") {
  const Profile profile = GENERATE(Profile::fast, Profile::lean);
  const auto& field = b163().field;
  const Spies spies;
  sim::Ladder ladder{b163(), profile};

  for (int round = 0; round < 4; ++round) {
    const Int lambda = tb::random_bits(162) << 1 | round % 2;
    CAPTURE(name(profile), lambda);

    // Each leading 0 of the scalar takes S = (z*x : z) and T = (t : 0) to another such pair.
    Int z = lambda, t = profile == Profile::fast ? lambda : field.square(lambda);
    for (int bit = 0; bit < 8; ++bit) {
      z = field.square(field.multiply(t, z));
      t = field.square(field.square(t));
    }
    std::vector<Int> unseen{z, field.multiply(z, b163().generator.x), t};

    ladder.request_blinded(1, lambda, b163().generator);
    for (int cycle = 0; cycle < 100; ++cycle) {
      const std::string state = spies.state(profile);
      std::erase_if(unseen, [&](const Int& element) { return holds(state, element); });
      ladder.model().tick();
    }
    CAPTURE(unseen);
    CHECK(unseen.empty());
    ladder.model().reset();
  }
}

// Two models that power up alike get different secrets, and must be alike again afterwards.
TEST_CASE("a plain request on zeros leaves nothing of a blinded one") {
  const Profile profile = GENERATE(Profile::fast, Profile::lean);
  const Spies spies;
  golden::BinaryCurve zeros = b163();
  zeros.a = zeros.b = 0;

  struct States {
    std::string clean;
    std::vector<std::string> used, overwritten;
  };
  const auto run = [&] {
    sim::Ladder ladder{b163(), profile};
    sim::Model& model = ladder.model();
    States states{spies.state(profile), {}, {}};
    // A reset cuts the request short in each of its phases, or comes after its response.
    for (const int delay : {0, 1, 2, 7, 300, 545, 1640, 2000}) {
      ladder.set_curve(b163());
      ladder.request_blinded(tb::random_bits(264), tb::random_bits(163), b163().generator);
      model["req_long_k"].set(0);
      model["req_random"].set(0);
      for (int i = 0; i < delay; ++i) model.tick();
      model.reset();
      states.used.push_back(spies.state(profile));
      ladder.set_curve(zeros);
      REQUIRE(ladder.multiply(0, {0, 0}).status == sim::Status::bad_input);
      states.overwritten.push_back(spies.state(profile));
    }
    return states;
  };
  const States first = run(), second = run();

  // The C++ objects' pointers.
  const std::vector<size_t> no_state = tb::differences(first.clean, second.clean);
  CHECK(no_state.size() < first.clean.size() / 10);
  const auto count_differences = [&](const std::string& one, const std::string& other) {
    return std::ranges::count_if(tb::differences(one, other), [&](size_t at) {
      return !std::ranges::binary_search(no_state, at);
    });
  };
  for (size_t i = 0; i < first.used.size(); ++i) {
    CAPTURE(name(profile), i);
    CHECK(count_differences(first.used[i], second.used[i]) > 0);
    CHECK(count_differences(first.overwritten[i], second.overwritten[i]) == 0);
  }
}
