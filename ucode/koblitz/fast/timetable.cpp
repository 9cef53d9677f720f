#include "ucode/koblitz/fast/timetable.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace ucode::koblitz {
namespace {

using Kind = Value::Kind;

constexpr int registers = 32;  // in a bank; 0 takes the results that nobody reads
constexpr int latency = 2;     // of both units
// A routine lasts until its stores, flags and outputs have happened: this long from their word.
constexpr int store_cycles = 3, flag_cycles = 5, output_cycles = 2;

}  // namespace

int Timetable::ready(Value value) const {
  return value.kind == Kind::result ? results_[value.index].ready : 0;
}

Where Timetable::bank(Value value) const {
  if (value.kind == Kind::result) return results_[value.index].bank;
  return value.kind == Kind::zero ? Where::none : Where::outside;
}

Value Timetable::place(Unit& unit, Operation operation, int earliest) {
  constexpr std::array lateness{0, 0, 1};  // c is read a cycle after a and b
  int cycle = std::max(earliest, 0);
  for (size_t i = 0; i < 3; ++i)
    cycle = std::max(cycle, ready(operation.operands[i]) - lateness[i]);
  while (unit.contains(cycle)) ++cycle;

  for (size_t i = 0; i < 3; ++i) {
    if (operation.operands[i].kind != Kind::result) continue;
    Result& source = results_[operation.operands[i].index];
    if (source.overwritten) throw std::runtime_error{"a kept variable's old value is gone"};
    source.last_read = std::max(source.last_read, cycle + lateness[i]);
  }
  operation.result = {Kind::result, static_cast<int>(results_.size())};
  results_.push_back({&unit == &multiplier_ ? Where::products : Where::linears, cycle + latency});
  length_ = std::max(length_, cycle + 1);
  return (unit[cycle] = operation).result;
}

Value Timetable::in_register(Value value) {
  if (value.kind == Kind::result) return value;
  if (!copies_.contains(value)) copies_.emplace(value, linear(value));
  return copies_.at(value);
}

Value Timetable::product(Value a, Value b, Value c) {
  if (a.kind == Kind::coordinate) std::swap(a, b);
  if (b.kind != Kind::coordinate) b = in_register(b);
  if (c.kind != Kind::zero) c = in_register(c);
  a = in_register(a);
  if (b.kind == Kind::coordinate) return place(multiplier_, {{a, b, c}, {}});

  // Nothing is forwarded to b, so it is the older factor.
  if (ready(b) > ready(a)) std::swap(a, b);
  return place(multiplier_, {{a, b, c}, {}}, ready(b) + 1);
}

Value Timetable::linear(Value u, Value v, int squarings, Gap gap) {
  if (u.kind == Kind::coordinate || v.kind == Kind::coordinate) {
    throw std::runtime_error{"a term's coordinate can only be one of two factors"};
  }
  // A word without operands begins no operation, so 0 is 1 + 1.
  if (u.kind == Kind::zero && v.kind == Kind::zero) u = v = {Kind::one};
  if (u.kind == Kind::one || v.kind == Kind::input) std::swap(u, v);
  if (u.kind == Kind::one) u = in_register(u);
  if (v.kind == Kind::input) v = in_register(v);
  return place(linear_unit_, {{u, v}, {}, squarings, gap});
}

Timetable::Operation* Timetable::linear_source(Value value) {
  const auto found = linear_unit_.find(ready(value) - latency);
  return found != linear_unit_.end() && found->second.result == value ? &found->second : nullptr;
}

void Timetable::store(Value value, int point, int coordinate) {
  if (linear_source(value) == nullptr || linear_source(value)->store) value = linear(value);
  linear_source(value)->store = 8 * point + coordinate;
  length_ = std::max(length_, ready(value) - latency + store_cycles);
}

void Timetable::raise(Value value, Flag flag) {
  if (linear_source(value) == nullptr || linear_source(value)->flag != Flag::none) {
    value = linear(value);
  }
  linear_source(value)->flag = flag;
  length_ = std::max(length_, ready(value) - latency + flag_cycles);
}

void Timetable::output(Value u, Value v) {
  const Operation operation{{in_register(u), in_register(v)}, {}};
  const int after_all = linear_unit_.empty() ? 0 : linear_unit_.rbegin()->first + 1;
  const Value both = place(linear_unit_, operation, after_all);
  length_ = std::max(length_, ready(both) - latency + output_cycles);
}

Value Timetable::read(const Kept& kept) {
  results_.push_back({kept.bank, kept.ready, kept.address});
  return {Kind::result, static_cast<int>(results_.size()) - 1};
}

Value Timetable::write(const Kept& kept, Value value, Value old) {
  const int in_use_until = std::max(results_[old.index].last_read, ready(old));
  if (bank(value) != kept.bank || results_[value.index].address != 0 ||
      ready(value) <= in_use_until) {
    value = in_register(value);
    if (kept.bank == Where::products) {
      const Value one = in_register({Kind::one});
      value = place(multiplier_, {{value, one}, {}}, std::max(in_use_until, ready(one) + 1));
    } else {
      value = place(linear_unit_, {{value}, {}}, in_use_until);
    }
  }
  results_[old.index].overwritten = true;
  results_[value.index].address = kept.address;
  return value;
}

void Timetable::allocate(int kept) {
  std::vector<int> order(results_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int x, int y) { return results_[x].ready < results_[y].ready; });

  std::map<Where, std::array<int, registers>> busy_until;
  for (const int index : order) {
    Result& result = results_[index];
    if (result.address != 0 || result.last_read < 0) continue;
    auto& bank = busy_until[result.bank];
    result.address = kept + 1;
    while (result.address < registers && bank[result.address] >= result.ready) ++result.address;
    if (result.address >= registers) throw std::runtime_error{"out of registers"};
    bank[result.address] = result.last_read;
  }
}

std::uint64_t Timetable::field(Value value) const {
  const int address = value.kind == Kind::result ? results_[value.index].address : value.index;
  return static_cast<std::uint64_t>(bank(value)) << 5 | address;
}

std::vector<std::uint64_t> Timetable::words() const {
  std::vector<std::uint64_t> words(length_);
  for (const auto& [cycle, op] : multiplier_) {
    words[cycle] |= field(op.operands[0]) | field(op.operands[1]) << 7 |
                    field(op.operands[2]) << 14 | field(op.result) % registers << 35;
  }
  for (const auto& [cycle, op] : linear_unit_) {
    const std::uint64_t rest = op.squarings | static_cast<int>(op.gap) << 3 |
                               (op.store ? 256 + *op.store : 0) << 5 |
                               static_cast<int>(op.flag) << 14;
    words[cycle] |= field(op.operands[0]) << 21 | field(op.operands[1]) << 28 |
                    field(op.result) % registers << 40 | rest << 45;
  }
  return words;
}

std::string Timetable::name(Value value) const {
  if (value.kind == Kind::zero || value.kind == Kind::one)
    return value.kind == Kind::one ? "1" : "0";
  const char* prefix = value.kind == Kind::input        ? "input"
                       : value.kind == Kind::coordinate ? "term"
                       : bank(value) == Where::products ? "p"
                                                        : "l";
  return prefix + std::to_string(field(value) % registers);
}

std::string Timetable::listing() const {
  constexpr std::array gaps{"", " + gap", " + last gap"};
  std::string text;
  for (int cycle = 0; cycle < length_; ++cycle) {
    std::string left = "-", right = "-";
    if (multiplier_.contains(cycle)) {
      const Operation& op = multiplier_.at(cycle);
      left = fmt::format("{} = {} * {} + {}", name(op.result), name(op.operands[0]),
                         name(op.operands[1]), name(op.operands[2]));
    }
    if (linear_unit_.contains(cycle)) {
      const Operation& op = linear_unit_.at(cycle);
      right = fmt::format("{} = ({} + {})^2^({}{})", name(op.result), name(op.operands[0]),
                          name(op.operands[1]), op.squarings, gaps.at(static_cast<int>(op.gap)));
      if (op.store) right += fmt::format(", to table {}.{}", *op.store / 8, *op.store % 8);
      if (op.flag != Flag::none) right += fmt::format(", to flag {}", static_cast<int>(op.flag));
    }
    text += fmt::format("  {:3}  {:<24}  {}\n", cycle, left, right);
  }
  return text;
}

}  // namespace ucode::koblitz
