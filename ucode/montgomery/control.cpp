#include "ucode/montgomery/control.h"

namespace ucode::montgomery {

namespace {

// Each word's position is its code.
const std::vector<std::string> conditions{
    "always",       "carry",          "no_carry",       "index_zero",   "index_nonzero",
    "more_digits",  "no_more_digits", "r_bit_clear",    "mod_empty",    "mod_too_long",
    "exp_misfit",   "prime_misfit",   "curve_too_long", "differs",      "kept",
    "not_kept",     "one_word",       "folds",          "no_fold",      "no_comb",
    "no_inverter",  "old_table",      "old_tooth",      "more_entries", "no_25519",
    "not_32_bytes", "combs_apart",    "unblindable",    "beyond_field", "no_checks"};
const std::vector<std::string> lengths{"mod_bytes", "exp_bytes", "prime_bytes", "twice_mod_bytes"};
const std::map<std::string, Stretch> stretches{{"mask_bytes", Stretch::mask},
                                               {"blinded_bytes", Stretch::blinded},
                                               {"blinded_prime_bytes", Stretch::blinded_prime}};
const std::vector<std::string> statuses{
    "ok",          "out_of_range", "not_on_curve", "not_in_subgroup",
    "bad_modulus", "unsupported",  "bad_input",    "rejected"};
const std::vector<std::string> digits{"nibble", "bit", "signed", "teeth"};
constexpr int max_argument = 15;

int look_up(const std::map<std::string, int>& names, const std::string& kind, Line& line) {
  const auto found = names.find(line.take().text);
  if (found == names.end()) throw line.error("no such " + kind);
  return found->second;
}

Control with_length(Control op, Line& line) {
  op.argument = 0;
  if (line.at_number()) {
    op.stretch = Stretch::fixed;
    op.fixed_bytes = line.number(max_fixed_bytes);
    line.expect("bytes");
  } else if (stretches.contains(line.peek())) {
    op.stretch = stretches.at(line.take().text);
  } else {
    op.argument = line.choice(lengths);
  }
  return op;
}

Control conditional(Control op, Line& line) {
  using enum Condition;
  if (line.accept("if")) op.condition = static_cast<Condition>(line.choice(conditions));
  op.drain = op.condition == carry || op.condition == no_carry || op.condition == differs;
  return op;
}

std::optional<Control> branch(Line& line) {
  if (line.accept("jump")) return conditional({.target = line.take().text}, line);
  if (line.accept("call")) return Control{.opcode = Opcode::call, .target = line.take().text};
  if (line.accept("return")) return conditional({.opcode = Opcode::return_}, line);
  if (line.accept("refuse")) {
    return conditional({.opcode = Opcode::finish, .argument = line.choice(statuses)}, line);
  }
  if (!line.accept("finish")) return std::nullopt;
  const int argument = line.accept("infinity_if_carry") ? infinity_if_carry : 0;
  return Control{.opcode = Opcode::finish, .argument = argument, .drain = true};
}

// load NAME from SLOT LENGTH, store NAME to SLOT LENGTH; `inverter` may stand for the last two. A
// load may end in `masked` or `clamped`, or be from `constant` NAME.
Control move(Opcode opcode, Line& line, const Variables& variables, const Names& names) {
  const Variable variable = variables.read(line.take(), line);
  if (variable.place.temporary || !variable.place.common()) {
    throw line.error("only a global outside the tables and contexts can be moved");
  }
  line.expect(opcode == Opcode::load ? "from" : "to");
  Control op{
      .opcode = opcode, .argument = of_inverter, .unit = variable.place.unit(), .drain = true};
  if (opcode == Opcode::load && line.accept("constant")) {
    op.load = Load::constant;
    op.slot = look_up(names.constants, "constant", line);
    op.argument = Line{"", "twice_mod_bytes"}.choice(lengths);
  } else if (!line.accept("inverter")) {
    op.slot = look_up(names.slots, "slot", line);
    op = with_length(op, line);
    if (opcode == Opcode::load && !line.done()) {
      op.load = line.choice({"masked", "clamped"}) == 0 ? Load::masked : Load::clamped;
    }
  }
  if (variable.wide) op.argument += double_length;
  return op;
}

std::optional<Control> on_digits(Line& line, const Names& names) {
  if (line.accept("source")) {
    const int first = look_up(names.slots, "slot", line);
    const int second = line.done() ? first : look_up(names.slots, "slot", line);
    return Control{.opcode = Opcode::source, .argument = second, .slot = first};
  }
  if (line.accept("scan")) return with_length({.opcode = Opcode::scan}, line);
  if (line.accept("rescan")) {
    return Control{.opcode = Opcode::rescan, .argument = 2 * line.choice(digits)};
  }
  if (line.accept("advance")) {
    return Control{.opcode = Opcode::advance, .argument = line.number(max_argument)};
  }
  if (line.accept("fetch")) {
    const int which = line.accept("second") ? second_index : 0;
    return Control{.opcode = Opcode::fetch, .argument = which + 2 * line.choice(digits)};
  }
  if (line.accept("next_entry")) return Control{.opcode = Opcode::next_entry};
  if (!line.accept("index")) return std::nullopt;
  const int sign = line.choice({"-", "=", "+"}) - 1;
  if (sign != 0) line.expect("=");
  const int value = line.number(max_argument);
  if (sign == 0) return Control{.opcode = Opcode::set_index, .argument = value};
  return Control{.opcode = Opcode::add_index, .argument = sign * value & max_argument};
}

std::optional<Control> on_context(Line& line, const Names& names) {
  static const std::map<std::string, Opcode> opcodes{
      {"keep", Opcode::keep}, {"forget", Opcode::forget}, {"recall", Opcode::recall}};
  if (!opcodes.contains(line.peek())) return std::nullopt;
  Control op{.opcode = opcodes.at(line.take().text)};
  op.slot = look_up(names.contexts, "context", line);
  if (op.opcode != Opcode::forget) op = with_length(op, line);
  op.drain = op.opcode == Opcode::keep;
  return op;
}

}  // namespace

Control unsupported() {
  return {.opcode = Opcode::finish, .argument = Line{"", "unsupported"}.choice(statuses)};
}

std::optional<Control> translate_control(Line& line, const Variables& variables,
                                         const Names& names) {
  if (auto op = branch(line)) return op;
  if (auto op = on_digits(line, names)) return op;
  if (auto op = on_context(line, names)) return op;
  if (line.accept("length")) {
    return Control{.opcode = Opcode::length, .argument = line.choice(lengths), .drain = true};
  }
  if (line.accept("load")) return move(Opcode::load, line, variables, names);
  if (line.accept("store")) return move(Opcode::store, line, variables, names);
  if (line.accept("erase")) return Control{.opcode = Opcode::erase, .drain = true};
  if (line.accept("invert"))
    return Control{.opcode = Opcode::invert, .argument = line.choice(lengths)};
  if (line.accept("settle")) return Control{.opcode = Opcode::advance, .drain = true};
  if (line.accept("await")) return Control{.opcode = Opcode::await};
  return std::nullopt;
}

}  // namespace ucode::montgomery
