#include "ucode/gf2m/program.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <stdexcept>

#include "ucode/common/source.h"

namespace ucode::gf2m {

namespace {

using Kind = Expression::Kind;

// Recursive descent over one line. A name's scope is ignored on purpose: macros share their
// temporaries, so that one can go on from what another has left.
class Parser {
 public:
  explicit Parser(Line line) : line_{std::move(line)} {}

  void add_to(Program& program) {
    if (line_.accept("input")) {
      while (!line_.done()) program.inputs.push_back(name());
    } else if (line_.accept("routine")) {
      program.routines.push_back({name()});
    } else if (line_.accept("loop")) {
      program.routines.push_back({name(), true});
    } else if (line_.accept("choose")) {
      const std::string target = name();
      line_.expect("=");
      program.choices.push_back({target, {name(), name()}});
    } else if (program.routines.empty()) {
      throw line_.error("a statement outside a routine");
    } else {
      program.routines.back().statements.push_back(statement(program));
    }
    line_.expect_end();
  }

 private:
  std::string name() {
    const std::string word = line_.peek();
    if (std::isalpha(static_cast<unsigned char>(word[0])) == 0)
      throw line_.error("expected a name");
    if (word.ends_with('.')) throw line_.error("expected a word after '.'");
    return line_.take().text;
  }

  Statement statement(Program& program) {
    if (line_.accept("output")) {
      Expression first = sum();
      line_.expect(",");
      return {Statement::Kind::output, "", {std::move(first), sum()}, line_.where()};
    }
    if (line_.peek(1) == "(") throw line_.error("no such macro");
    const bool is_flag = line_.accept("flag");
    const std::string target = name();
    line_.expect("=");
    auto& flags = program.flags;
    if (is_flag && std::find(flags.begin(), flags.end(), target) == flags.end()) {
      flags.push_back(target);
    }
    return {
        is_flag ? Statement::Kind::flag : Statement::Kind::assign, target, {sum()}, line_.where()};
  }

  Expression sum() {
    Expression whole{Kind::sum, {product()}};
    while (line_.accept("+")) whole.operands.push_back(product());
    return whole.operands.size() == 1 ? whole.operands.front() : whole;
  }

  Expression product() {
    Expression left = power();
    while (line_.accept("*")) left = {Kind::product, {left, power()}};
    return left;
  }

  Expression power() {
    Expression base = atom();
    if (!line_.accept("^")) return base;
    if (line_.accept("-")) {
      line_.expect("1");
      return {Kind::inverse, {base}};
    }
    const unsigned long exponent =
        line_.at_number() ? std::strtoul(line_.take().text.c_str(), nullptr, 10) : 0;
    if (!std::has_single_bit(exponent)) throw line_.error("an exponent is -1 or a power of two");
    return {Kind::power, {base}, "", std::countr_zero(exponent)};
  }

  Expression atom() {
    if (line_.accept("(")) return bracketed();
    if (line_.peek() == "0" || line_.peek() == "1") return {Kind::variable, {}, line_.take().text};
    Expression named{Kind::variable, {}, name()};
    if (line_.accept("(")) named.operands.push_back(bracketed());
    return named;
  }

  Expression bracketed() {
    Expression inner = sum();
    line_.expect(")");
    return inner;
  }

  Line line_;
};

}  // namespace

Program parse_program(const std::string& text, const std::string& file) {
  Program program;
  for (const Line& line : read_lines({{file, text}})) Parser{line}.add_to(program);
  if (program.routines.empty()) throw std::runtime_error{file + ": no routine"};
  return program;
}

Program read_program(const std::string& file) {
  return parse_program(read_source(file).text, file);
}

}  // namespace ucode::gf2m
