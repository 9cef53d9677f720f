#include "ucode/koblitz/fast/lower.h"

#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>
#include <utility>

#include "ucode/gf2m/machine.h"

namespace ucode::koblitz {
namespace {

using gf2m::Expression;
using gf2m::Statement;
using Kind = Expression::Kind;

constexpr Value zero{Value::Kind::zero}, one{Value::Kind::one};
constexpr int stored_points = 24;

// In the datapath's order.
const std::vector<std::string> coordinates{"S", "U", "XX", "ZZ", "T"};
const std::vector<std::string> flags{"", "off_curve", "off_subgroup", "finite"};

int index_of(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::runtime_error{"'" + name + "' is not known here"};
  return static_cast<int>(found - names.begin());
}

// What the routines learn of each other.
struct Shared {
  std::map<std::string, Kept> kept;  // the variables that some routine reads before it sets them
  std::set<int> coordinates_read;

  bool operator==(const Shared&) const = default;
};

// The search prices three powers, where this machine has all up to 7. So try it on several threes.
std::vector<int> inversion_addends(int m) {
  std::vector<int> best;
  int least = 0;
  for (int middle = 2; middle < max_squarings; ++middle) {
    const auto addends = gf2m::inversion_chain({m, 0, {1, middle, max_squarings}}).addends;
    int steps = 0;
    for (const int addend : addends) steps += 1 + (addend + max_squarings - 1) / max_squarings;
    if (best.empty() || steps < least) std::tie(best, least) = std::pair{addends, steps};
  }
  return best;
}

class Lowering {
 public:
  Lowering(const gf2m::Program& program, const Target& target, Shared& shared)
      : target_{target}, shared_{shared} {
    variables_ = {{"0", zero}, {"1", one}, {"a", target.a == 1 ? one : zero}};
    for (const auto& input : program.inputs) {
      variables_[input] = {Value::Kind::input, index_of(program.inputs, input)};
    }
  }

  Timetable run(const gf2m::Routine& routine) {
    for (const Statement& statement : routine.statements) {
      try {
        execute(statement);
      } catch (const std::exception& error) {
        throw std::runtime_error{statement.place + ": " + error.what()};
      }
    }
    for (auto& [name, kept] : shared_.kept) {
      if (!variables_.contains(name)) continue;
      kept.ready = std::max(kept.ready, table_.ready(variables_[name]) - table_.length());
    }
    table_.allocate(static_cast<int>(shared_.kept.size()));
    return table_;
  }

 private:
  // A sum, of values and of products.
  struct Terms {
    std::vector<Value> values;
    std::vector<std::pair<Value, Value>> products;
  };

  void execute(const Statement& statement) {
    const Expression& first = statement.values.front();
    if (statement.kind == Statement::Kind::output) {
      const Value u = evaluate(first);
      table_.output(u, evaluate(statement.values.back()));
    } else if (statement.kind == Statement::Kind::flag) {
      const auto flag = static_cast<Flag>(index_of(flags, statement.name));
      const bool is_trace = first.name == "trace" && !first.operands.empty();
      if (is_trace != (flag == Flag::off_subgroup)) {
        throw std::runtime_error{"off_subgroup takes a trace, and no other flag does"};
      }
      const Value value = evaluate(is_trace ? first.operands.front() : first);
      if (value != zero) table_.raise(value, flag);
    } else if (statement.name.starts_with("table.")) {
      const int point = std::strtol(&statement.name[statement.name.find('.') + 1], nullptr, 10);
      const int coordinate = coordinate_of(statement.name);
      if (point >= stored_points) throw std::runtime_error{"the table is not so long"};
      if (shared_.coordinates_read.contains(coordinate)) {
        table_.store(evaluate(first), point, coordinate);
      }
    } else {
      assign(statement.name, evaluate(first));
    }
  }

  static int coordinate_of(const std::string& name) {
    return index_of(coordinates, name.substr(name.rfind('.') + 1));
  }

  void assign(const std::string& name, Value value) {
    if (const auto found = shared_.kept.find(name); found != shared_.kept.end()) {
      Kept& kept = found->second;
      if (kept.bank == Where::none) {
        kept.bank = table_.bank(value) == Where::products ? Where::products : Where::linears;
      }
      value = table_.write(kept, value, variable(name));
    }
    variables_[name] = value;
  }

  Value variable(const std::string& name) {
    if (name.starts_with("term.")) {
      shared_.coordinates_read.insert(coordinate_of(name));
      return {Value::Kind::coordinate, coordinate_of(name)};
    }
    if (!variables_.contains(name)) {
      const Kept fresh{.address = static_cast<int>(shared_.kept.size()) + 1};
      variables_[name] = table_.read(shared_.kept.try_emplace(name, fresh).first->second);
    }
    return variables_[name];
  }

  // 0 or 1, if the expression plainly is. This is asked first, so that a factor of 0 costs nothing.
  std::optional<bool> constant(const Expression& e) const {
    if (e.operands.empty()) {
      const auto found = variables_.find(e.name);
      if (found == variables_.end() || found->second > one) return std::nullopt;
      return found->second == one;
    }
    if (e.kind == Kind::variable) return std::nullopt;
    std::optional<bool> result = e.kind != Kind::sum;
    for (const Expression& operand : e.operands) {
      const auto part = constant(operand);
      if (e.kind != Kind::sum && part == false) return false;
      if (!part) result.reset();
      if (e.kind == Kind::sum && part && result) result = *result != *part;
    }
    return result;
  }

  void gather(const Expression& e, Terms& terms) {
    if (const auto value = constant(e)) {
      if (*value) terms.values.push_back(one);
    } else if (e.kind == Kind::sum) {
      for (const Expression& operand : e.operands) gather(operand, terms);
    } else if (e.kind != Kind::product) {
      terms.values.push_back(e.operands.empty() ? variable(e.name) : evaluate(e));
    } else if (constant(e.operands[0]) || constant(e.operands[1])) {
      gather(e.operands[constant(e.operands[0]) ? 1 : 0], terms);
    } else {
      const Value left = evaluate(e.operands[0]);
      terms.products.emplace_back(left, evaluate(e.operands[1]));
    }
  }

  // e^(2^(squarings + gap))
  Value evaluate(const Expression& e, int squarings = 0, Gap gap = Gap::none) {
    if (const auto value = constant(e)) return *value ? one : zero;
    if (e.kind == Kind::power) return evaluate(e.operands[0], squarings + e.squarings, gap);
    if (e.kind == Kind::inverse) {
      return power(inverse_root(evaluate(e.operands[0])), zero, squarings + 1, gap);
    }
    if (e.kind == Kind::variable && !e.operands.empty()) {
      const int function = index_of({"half_trace", "tau_gap", "tau_last_gap"}, e.name);
      if (function == 0) return power(half_trace(evaluate(e.operands[0])), zero, squarings, gap);
      if (gap != Gap::none) throw std::runtime_error{"one gap at a time"};
      return evaluate(e.operands[0], squarings, static_cast<Gap>(function));
    }

    Terms terms;
    gather(e, terms);
    auto& [values, products] = terms;
    while (values.size() > (products.empty() ? 2 : 1)) {
      std::stable_sort(values.begin(), values.end(),
                       [&](Value x, Value y) { return table_.ready(x) < table_.ready(y); });
      values[1] = table_.linear(values[0], values[1]);
      values.erase(values.begin());
    }
    values.resize(2);
    // Each product takes the sum so far as its addend, so the one that can begin first goes first.
    const auto ready = [&](const auto& p) {
      return std::max(table_.ready(p.first), table_.ready(p.second));
    };
    std::stable_sort(products.begin(), products.end(),
                     [&](const auto& x, const auto& y) { return ready(x) < ready(y); });
    for (const auto& [left, right] : products) values[0] = table_.product(left, right, values[0]);
    return power(values[0], values[1], squarings, gap);
  }

  // (u + v)^(2^(squarings + gap)). A gap is at most 6, which leaves room for one more squaring.
  Value power(Value u, Value v, int squarings, Gap gap = Gap::none) {
    while (v != zero || squarings > 0 || gap != Gap::none) {
      const int now = std::min(squarings, gap == Gap::none ? max_squarings : 1);
      u = table_.linear(u, std::exchange(v, zero), now, std::exchange(gap, Gap::none));
      squarings -= now;
    }
    return u;
  }

  // x^(2^(m-1) - 1), the square root of 1/x, by Itoh and Tsujii's chain.
  Value inverse_root(Value x) {
    std::map<int, Value> known{{1, x}};
    for (const int addend : inversion_addends(target_.m)) {
      const auto [n, last] = *known.rbegin();
      known[n + addend] = table_.product(power(last, zero, addend), known.at(addend));
    }
    return known.rbegin()->second;
  }

  // The sum of x^(4^i) for i up to (m - 1)/2, by doubling the number n of its terms.
  Value half_trace(Value x) {
    const auto goal = static_cast<unsigned>(target_.m + 1) / 2;
    Value sum = x;
    for (int bit = static_cast<int>(std::bit_width(goal)) - 2; bit >= 0; --bit) {
      const int n = static_cast<int>(goal >> (bit + 1));
      const bool one_more = (goal >> bit & 1U) != 0;
      sum = power(sum, power(sum, zero, 2 * n), one_more ? 2 : 0);
      if (one_more) sum = table_.linear(sum, x);
    }
    return sum;
  }

  const Target& target_;
  Shared& shared_;
  Timetable table_;
  std::map<std::string, Value> variables_;
};

}  // namespace

// A routine may leave results in the pipeline, which delays the next one's start. So this lowers
// all of them again until nothing changes. The loops go first, and so choose the kept variables'
// banks.
std::map<std::string, Timetable> lower(const gf2m::Program& program, const Target& target) {
  auto routines = program.routines;
  std::stable_partition(routines.begin(), routines.end(), [](const auto& r) { return r.is_loop; });

  for (Shared shared;;) {
    const Shared before = shared;
    std::map<std::string, Timetable> tables;
    for (const auto& routine : routines) {
      tables.emplace(routine.name, Lowering{program, target, shared}.run(routine));
    }
    if (shared != before) continue;
    for (const auto& [name, kept] : shared.kept) {
      if (kept.bank == Where::none) throw std::runtime_error{"nothing sets '" + name + "'"};
    }
    return tables;
  }
}

}  // namespace ucode::koblitz
