// The blocks of the `paper` Montgomery array, each alone.
#include <map>

#include "sim/model/model.h"
#include "tb_cpp/support/support.h"

using golden::Int;

namespace {

const Int radix = 0x10000;

// Zero and all ones come often, since the carries are longest there.
Int random_word(int bits = 16) {
  switch (tb::random_int(0, 3)) {
    case 0:
      return 0;
    case 1:
      return golden::power_of_two(bits) - 1;
    default:
      return tb::random_bits(bits);
  }
}

// One turn of a processing element: what it reads, and what it should make of that.
struct Turn {
  bool first = tb::random_int(0, 3) == 0;
  Int x = random_word(), y = random_word(), a = random_word();
  Int u = random_word(), m = random_word(), carry = random_word(17);

  Int sum() const { return (first ? 0 : a) + x * y + u * m + carry; }
};

// Drives an element through its three states. A pin has its value only in the cycle that may read
// it, and noise in the others.
class Element {
 public:
  Element(const std::string& model_name, std::vector<std::string> own_ports)
      : model{model_name}, ports_{std::move(own_ports)} {
    ports_.insert(ports_.end(), {"first_in", "x_in", "y", "u_in", "m"});
    model.reset();
  }

  void state_1(const Turn& turn) {
    step(true,
         {{"first_in", turn.first ? 1 : 0}, {"x_in", turn.x}, {"y", turn.y}, {"a_in", turn.a}});
  }
  void state_2(const Turn& turn) {
    step(false, {{"u_in", turn.u}, {"m", turn.m}, {"carry_in", turn.carry}});
  }
  void state_3() { step(false, {}); }

  Int operator[](const char* port) const { return model[port].get(); }

  sim::Model model;

 private:
  void step(bool enable, const std::map<std::string, Int>& values) {
    model["enable_in"].set(enable ? 1 : 0);
    for (const std::string& port : ports_) {
      const sim::Pin pin = model[port];
      pin.set(values.contains(port) ? values.at(port) : tb::random_bits(pin.width()));
    }
    model.tick();
  }

  std::vector<std::string> ports_;
};

// The first two states of an element that has a neighbour to pass its words on to.
void check_passing_on(Element& element, const Turn& turn) {
  element.state_1(turn);
  CHECK(element["enable_out"] == 1);
  CHECK(element["first_out"] == (turn.first ? 1 : 0));
  CHECK(element["x_out"] == turn.x);
  element.state_2(turn);
  CHECK(element["enable_out"] == 0);
  CHECK(element["u_out"] == turn.u);
}

constexpr int turns = 2000;

}  // namespace

TEST_CASE("a GPE adds two products, a word and a carry, and holds the sum") {
  Element gpe{"systolic_gpe", {"a_in", "carry_in"}};
  for (int i = 0; i < turns; ++i) {
    const Turn turn;
    check_passing_on(gpe, turn);
    for (int idle = tb::random_int(1, 3); idle > 0; --idle) {
      REQUIRE(gpe["carry_out"] * radix + gpe["a_out"] == turn.sum());
      gpe.state_3();
    }
  }
}

TEST_CASE("an IPE divides its sum by the radix, and reports a remainder") {
  Element ipe{"systolic_ipe", {"a_in"}};
  for (int i = 0; i < turns; ++i) {
    Turn turn;
    turn.carry = 0;
    check_passing_on(ipe, turn);
    REQUIRE(ipe["carry_out"] == turn.sum() / radix);
    REQUIRE(ipe["inexact"] == (turn.sum() % radix != 0 ? 1 : 0));
    ipe.state_3();
    REQUIRE(ipe["inexact"] == 0);
  }
}

TEST_CASE("an FPE yields two words, and adds the upper one in its next turn") {
  Element fpe{"systolic_fpe", {"carry_in"}};
  Int top = 0;
  for (int i = 0; i < turns; ++i) {
    Turn turn;
    turn.first = turn.first || i == 0;
    turn.a = top;
    turn.m /= 4;  // 4m < R
    turn.y /= 2;  // y < 2m
    fpe.state_1(turn);
    fpe.state_2(turn);
    fpe.state_3();
    REQUIRE(fpe["a_top"] * radix + fpe["a_out"] == turn.sum());
    top = turn.sum() / radix;
  }
}

TEST_CASE("the CU makes a quotient word every three cycles") {
  sim::Model cu{"systolic_cu"};
  for (int i = 0; i < turns; ++i) {
    const Turn turn;
    const Int m_prime = random_word();
    cu["m_prime"].set(m_prime);
    for (int cycle = 0; cycle < 3; ++cycle) {
      cu["x"].set(cycle == 1 ? turn.x : random_word());
      cu["y0"].set(cycle == 0 ? turn.y : random_word());
      cu["accumulate"].set(cycle == 2 ? 1 : 0);
      cu["first"].set(cycle == 2 ? Int{turn.first ? 1 : 0} : tb::random_bits(1));
      cu["a0"].set(cycle == 2 ? turn.a : random_word());
      cu.tick();
    }
    REQUIRE(cu["u"].get() == ((turn.first ? 0 : turn.a) + turn.x * turn.y) * m_prime % radix);
  }
}
