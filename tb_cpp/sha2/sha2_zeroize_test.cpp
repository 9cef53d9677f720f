// Two hash engines that power up alike get different operands. A zeroize must make them alike
// again.
#include <algorithm>

#include "Vsha2_fast__Syms.h"
#include "tb_cpp/sha2/sha2_support.h"
#include "tb_cpp/support/spy.h"

using sim::Sha2;

namespace {

// The model's state at power-up, after each use, and after the zeroize that follows.
struct States {
  std::string clean;
  std::vector<std::string> used{}, zeroized{};
};

States use_and_zeroize() {
  std::vector<tb::Sha2Case> cases = tb::sha2_cases(256);
  for (const auto& wide : tb::sha2_cases(512)) cases.push_back(wide);

  const tb::Spy<Vsha2_fast__Syms> spy{"sha2_fast"};
  Sha2 engine;
  States states{spy.state()};
  for (const auto& [request, result] : cases) {
    for (const int cycles : {0, 25, 110, 300, 1550}) {  // until a reset, or 0 for none
      for (int slot = 0; slot <= static_cast<int>(Sha2::Slot::second); ++slot) {
        engine.write(static_cast<Sha2::Slot>(slot), tb::random_string(Sha2::slot_bytes));
      }
      engine.start(request);
      for (int i = 0; i < cycles; ++i) engine.model().tick();
      if (cycles == 0) {
        CHECK(engine.await(request).result.starts_with(result));
      } else {
        engine.model().reset();
      }
      engine.model()["wr_data"].set(0);
      states.used.push_back(spy.state());
      REQUIRE(engine.run({Sha2::zeroize}).status == sim::Status::ok);
      states.zeroized.push_back(spy.state());
    }
  }
  return states;
}

}  // namespace

TEST_CASE("a zeroize leaves nothing of any operand in the hash engine") {
  const States first = use_and_zeroize(), second = use_and_zeroize();
  const std::vector<size_t> pointers = tb::differences(first.clean, second.clean);
  CHECK(pointers.size() < first.clean.size() / 10);
  for (size_t i = 0; i < first.used.size(); ++i) {
    CAPTURE(i);
    CHECK(tb::differences(first.used[i], second.used[i]).size() > pointers.size() + 2000);
    std::vector<size_t> left = tb::differences(first.zeroized[i], second.zeroized[i]);
    std::erase_if(left, [&](size_t at) { return std::ranges::binary_search(pointers, at); });
    CAPTURE(left);
    REQUIRE(left.empty());
  }
}
