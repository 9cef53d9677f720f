#include "ucode/gf2m/lower.h"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

namespace ucode::gf2m {

namespace {

using Kind = Expression::Kind;
using Op = Operation::Kind;

int index_of(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

void collect_reads(const Expression& expression, const std::set<std::string>& assigned,
                   std::set<std::string>& unassigned) {
  if (expression.kind == Kind::variable && !assigned.contains(expression.name)) {
    unassigned.insert(expression.name);
  }
  for (const auto& operand : expression.operands) collect_reads(operand, assigned, unassigned);
}

// The variables that some routine reads before it has set them.
std::set<std::string> kept_names(const Program& program) {
  std::set<std::string> names;
  for (const Routine& routine : program.routines) {
    std::set<std::string> assigned{program.inputs.begin(), program.inputs.end()};
    for (const Statement& statement : routine.statements) {
      for (const auto& value : statement.values) collect_reads(value, assigned, names);
      if (statement.kind == Statement::Kind::assign) assigned.insert(statement.name);
    }
  }
  for (const Choice& choice : program.choices) {
    names.insert(choice.variables.begin(), choice.variables.end());
  }
  return names;
}

int kept_index(const std::vector<Kept>& kept, const std::string& name) {
  const auto found =
      std::find_if(kept.begin(), kept.end(), [&](const Kept& one) { return one.name == name; });
  return found == kept.end() ? -1 : static_cast<int>(found - kept.begin());
}

class RoutineLowering {
 public:
  RoutineLowering(const Program& program, const Machine& machine, std::vector<Kept>& kept)
      : program_{program}, machine_{machine}, kept_{kept} {}

  std::vector<Operation> run(const Routine& routine, const std::set<std::string>& to_keep) {
    for (const Statement& statement : routine.statements) lower(statement);
    for (const auto& variable : variables_) {
      if (to_keep.contains(variable.first)) keep(variable.first, variable.second);
    }
    return operations_;
  }

 private:
  void lower(const Statement& statement) {
    place_ = statement.place;
    const Value value = lower(statement.values.front());
    if (statement.kind == Statement::Kind::output) {
      add({Op::output, {value, stored(lower(statement.values.back()))}});
    } else if (statement.kind == Statement::Kind::flag) {
      add({.kind = Op::test,
           .operands = {value},
           .flag = index_of(program_.flags, statement.name),
           .label = statement.name});
    } else {
      variables_[statement.name] = value;
      if (value.kind == Value::Kind::result) operations_[value.index].label = statement.name;
    }
  }

  Value lower(const Expression& expression) {
    const auto& operands = expression.operands;
    switch (expression.kind) {
      case Kind::variable:
        return variable(expression.name);
      case Kind::sum:
        return sum(operands, 0);
      case Kind::product:
        return sum({expression}, 0);
      case Kind::power:
        return sum(operands[0].kind == Kind::sum ? operands[0].operands : operands,
                   expression.squarings);
      case Kind::inverse:
        return invert(stored(lower(operands[0])));
    }
    throw std::logic_error{"unknown kind of expression"};
  }

  Value variable(const std::string& name) const {
    if (variables_.contains(name)) return variables_.at(name);
    if (const int i = index_of(program_.inputs, name); i >= 0) return {Value::Kind::input, i};
    if (const int i = kept_index(kept_, name); i >= 0) return {Value::Kind::kept, i};
    for (size_t i = 0; i < program_.choices.size(); ++i) {
      const Choice& choice = program_.choices[i];
      const bool is_set = kept_index(kept_, choice.variables[0]) >= 0 &&
                          kept_index(kept_, choice.variables[1]) >= 0;
      if (choice.name == name && is_set) return {Value::Kind::chosen, static_cast<int>(i)};
    }
    throw std::runtime_error{place_ + ": " + name + " has no value"};
  }

  // (the sum of the terms)^(2^squarings). A product takes one other term along as its addend, and
  // the first power takes two terms.
  Value sum(const std::vector<Expression>& terms, int squarings) {
    std::vector<Value> values;
    for (const auto& term : terms) {
      if (term.kind != Kind::product) values.push_back(lower(term));
    }
    for (const auto& term : terms) {
      if (term.kind != Kind::product) continue;
      if (values.empty()) values.emplace_back();
      const Value left = lower(term.operands[0]), right = lower(term.operands[1]);
      values.back() = multiply(left, right, values.back());
    }
    for (; values.size() > 2; values.pop_back()) {
      values[values.size() - 2] = power(values[values.size() - 2], values.back(), 0);
    }
    if (values.size() == 1 && squarings == 0) return values[0];
    return power(values[0], values.size() == 2 ? values[1] : Value{}, squarings);
  }

  Value multiply(Value a, Value b, Value c = {}) {
    // An addend can be read in a loop's next round, when `select` has changed.
    if (c.kind == Value::Kind::chosen && machine_.latency > 0) c = power(c, {}, 0);
    return add({Op::multiply, {stored(a), stored(b), stored(c)}});
  }

  Value power(Value u, Value v, int squarings) {
    if (v.kind == Value::Kind::input) std::swap(u, v);
    v = stored(v);
    if (squarings == 0) return add({Op::power, {u, v}});
    if (v.kind != Value::Kind::zero) {
      u = add({Op::power, {u, v}, 1});
      --squarings;
    }
    for (const int step : split_power(machine_, squarings)) u = add({Op::power, {u}, step});
    return u;
  }

  // a^(2^m - 2), which is 0 for 0.
  Value invert(Value a) {
    std::map<int, Value> known{{1, a}};  // n -> a^(2^n - 1)
    int n = 1;
    for (const int addend : inversion_chain(machine_).addends) {
      const Value longer = multiply(power(known.at(n), {}, addend), known.at(addend));
      n += addend;
      known[n] = longer;
    }
    return power(known.at(n), {}, 1);
  }

  // An input reaches any operand but u through a copy, made once.
  Value stored(Value value) {
    if (value.kind != Value::Kind::input) return value;
    if (!copies_.contains(value.index)) {
      copies_[value.index] =
          add({.kind = Op::power, .operands = {value}, .label = program_.inputs[value.index]});
    }
    return copies_.at(value.index);
  }

  // A kept variable lives in the bank of the unit that sets it first. A value from anywhere else
  // passes through that unit.
  void keep(const std::string& name, Value value) {
    value = stored(value);
    const bool is_free = value.kind == Value::Kind::result && operations_[value.index].keep_as < 0;
    if (kept_index(kept_, name) < 0) {
      kept_.push_back({name, is_free ? operations_[value.index].unit() : linear});
    }
    const int index = kept_index(kept_, name);
    if (!is_free || operations_[value.index].unit() != kept_[index].bank) {
      value = kept_[index].bank == linear ? power(value, {}, 0) : multiply({}, {}, value);
    }
    operations_[value.index].keep_as = index;
    operations_[value.index].label = name;
  }

  Value add(Operation operation) {
    operations_.push_back(std::move(operation));
    return {Value::Kind::result, static_cast<int>(operations_.size()) - 1};
  }

  const Program& program_;
  const Machine& machine_;
  std::vector<Kept>& kept_;
  std::string place_;
  std::map<std::string, Value> variables_;
  std::map<int, Value> copies_;
  std::vector<Operation> operations_;
};

}  // namespace

Lowered lower(const Program& program, const Machine& machine) {
  const std::set<std::string> to_keep = kept_names(program);
  Lowered lowered;
  for (const Routine& routine : program.routines) {
    lowered.routines.push_back(
        RoutineLowering{program, machine, lowered.kept}.run(routine, to_keep));
  }
  for (const Choice& choice : program.choices) {
    lowered.choices.push_back({kept_index(lowered.kept, choice.variables[0]),
                               kept_index(lowered.kept, choice.variables[1])});
  }
  return lowered;
}

}  // namespace ucode::gf2m
