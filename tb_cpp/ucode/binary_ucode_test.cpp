// The binary-field scheduler: its words are run on a cycle-true model of the datapath, and must
// give what the formulas give.
#include <deque>
#include <map>
#include <utility>

#include "golden/binary_field.h"
#include "tb_cpp/support/support.h"
#include "ucode/gf2m/schedule.h"

using golden::Int;
using namespace ucode::gf2m;

namespace {

class Datapath {
 public:
  Datapath(const Machine& machine, std::vector<Int> inputs)
      : machine_{machine}, inputs_{std::move(inputs)}, products_(machine.latency) {}

  // The first word is fetched while `select` still has its old value.
  void run(const ScheduledRoutine& routine, int select = 0) {
    for (const Word& word : routine.words) {
      step(word);
      select_ = select;
    }
  }

  const Int& operand(Word::Port port) const { return operands_[port]; }
  std::map<int, bool> flags;

 private:
  void step(const Word& word) {
    const auto& field = golden::nist_field(machine_.m);
    products_.push_back(field.multiply(operand(Word::a), operand(Word::b)));
    const std::array<Int, 2> results{
        products_.front() ^ operand(Word::c),
        field.frobenius(operand(Word::u) ^ operand(Word::v), squarings_)};
    products_.pop_front();
    REQUIRE((squarings_ <= 1 || operand(Word::v) == 0));
    ++since_product_;
    if (word.multiply) REQUIRE(std::exchange(since_product_, 0) >= machine_.passes);
    if (word.flag) flags[*word.flag] = operand(Word::u) == 0;

    for (size_t port = 0; port < operands_.size(); ++port) {
      const auto& read = word.operands.at(select_)[port];
      REQUIRE_FALSE((port == Word::b && read && read->source >= Source::product_now));
      const int source = read ? static_cast<int>(read->source) : 0;
      if (port == Word::u && word.input) {
        operands_[port] = inputs_.at(*word.input);
      } else {
        operands_[port] = !read        ? Int{0}
                          : source < 2 ? banks_[source].at(read->address)
                                       : results[source - 2];
      }
    }
    for (const int unit : {0, 1}) {
      if (word.stores[unit]) banks_[unit][*word.stores[unit]] = results[unit];
    }
    squarings_ = word.power == 0 ? 0 : machine_.powers.at(word.power - 1);
  }

  Machine machine_;
  std::vector<Int> inputs_;
  std::deque<Int> products_;
  std::array<Int, 5> operands_;
  std::array<std::map<int, Int>, 2> banks_;
  int squarings_ = 0, select_ = 0, since_product_ = machine_.passes;
};

std::string fault(const std::string& text) {
  try {
    schedule(parse_program(text, "f"), {163, 0, {1, 2, 3}});
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "none";
}

}  // namespace

TEST_CASE("scheduled routines compute their formulas at every latency") {
  const int m = GENERATE(163, 233);
  const int latency = GENERATE(0, 1, 2);
  const Machine machine = best_machine(m, latency, tb::random_int(1, 6));
  const auto& field = golden::nist_field(m);
  const Microcode code = schedule(parse_program(R"(
      input p q
      routine begin
        x = p
        y = p * q
      routine step  # x changes unit, and both are read after their new values are known
        t = x * y + x^16
        y = (x + y + q)^2
        x = t
      routine end
        flag same = x + x
        flag empty = y
        output x * y^-1, x * x + y * y + p + q)",
                                                "f"),
                                  machine);
  const Int p = tb::random_bits(m), q = tb::random_bits(m);
  Datapath datapath{machine, {p, q}};

  Int x = p, y = field.multiply(p, q);
  datapath.run(code.routines[0]);
  for (int round = 0; round < 3; ++round) {
    const Int t = field.multiply(x, y) ^ field.frobenius(x, 4);
    y = field.square(x ^ y ^ q);
    x = t;
    datapath.run(code.routines[1]);
  }
  datapath.run(code.routines[2]);

  CHECK(datapath.operand(Word::u) == field.divide(x, y));
  CHECK(datapath.operand(Word::v) == (field.square(x ^ y) ^ p ^ q));
  CHECK(datapath.flags == std::map<int, bool>{{0, true}, {1, false}});
}

TEST_CASE("a loop's rounds overlap, and each reads the variable that select chooses") {
  const auto [latency, passes] = GENERATE(table<int, int>({{0, 1}, {1, 1}, {2, 1}, {4, 3}}));
  const Machine machine{163, latency, {1, 2, 3}, passes};
  const auto& field = golden::nist_field(163);
  const Microcode code = schedule(parse_program(R"(
      input p q
      choose z = x y
      routine begin
        x = p * q
        y = q
      loop step
        t = x^2
        s = z * y + z
        y = (y + z)^4
        x = s * s + t
      routine end
        output x, z)",
                                                "f"),
                                  machine);
  const Int p = tb::random_bits(163), q = tb::random_bits(163);
  Datapath datapath{machine, {p, q}};
  REQUIRE(code.routines.size() == 5);

  Int x = field.multiply(p, q), y = q;
  datapath.run(code.routines[0]);
  for (int round = 0, rounds = tb::random_int(1, 20); round < rounds; ++round) {
    const int select = tb::random_int(0, 1);
    const Int z = select == 0 ? x : y;
    x = field.square(field.multiply(z, y) ^ z ^ x);
    y = field.frobenius(y ^ z, 2);
    datapath.run(code.routines[round == 0 ? 1 : 2], select);
  }
  datapath.run(code.routines[3]);
  datapath.run(code.routines[4], 1);

  CHECK(datapath.operand(Word::u) == x);
  CHECK(datapath.operand(Word::v) == y);
}

TEST_CASE("a faulty microprogram is refused with its place") {
  CHECK(fault("input p\nx = p") == "f:2: a statement outside a routine");
  CHECK(fault("input p\nroutine r\nx = p * y") == "f:3: y has no value");
  CHECK(fault("input p\nroutine r\nx = p^3") == "f:3: an exponent is -1 or a power of two");
  CHECK(fault("input p\nroutine r\nx = (p + p") == "f:3: expected ')'");
  CHECK(fault("input p\nchoose z = x y\nroutine r\nx = z") == "f:4: z has no value");
  CHECK(fault("include nothing") == "cannot read nothing.uc");
  CHECK(fault("input p\nroutine r\nx = p p") == "f:3: unexpected 'p'");
}
