#include "ucode/montgomery/formula.h"

#include <algorithm>

namespace ucode::montgomery {

namespace {

// ± constant · factors
struct Term {
  bool negative = false;
  int constant = 1;
  std::vector<Variable> factors{};
  bool times_one = false;  // x * 1, which is a product

  bool is_product() const { return factors.size() == 2 || times_one; }
  bool is_variable() const {
    return !negative && constant == 1 && factors.size() == 1 && !times_one;
  }
};

Term read_term(Line& line, const Variables& variables, bool negative) {
  Term term{.negative = negative};
  if (line.at_number()) {
    term.constant = line.number(Arithmetic::max_constant);
    if (!line.accept("*")) return term;
  }
  term.factors.push_back(variables.read(line.take(), line));
  if (line.accept("*")) {
    term.times_one = line.accept("1");
    if (!term.times_one) term.factors.push_back(variables.read(line.take(), line));
  }
  const auto wide = [](const Variable& factor) { return factor.wide; };
  if (!term.is_variable() && std::any_of(term.factors.begin(), term.factors.end(), wide)) {
    throw line.error("a double-length value can only start a sum");
  }
  return term;
}

std::vector<Term> read_sum(Line& line, const Variables& variables) {
  std::vector<Term> terms{read_term(line, variables, line.accept("-"))};
  while (line.peek() == "+" || line.peek() == "-") {
    terms.push_back(read_term(line, variables, line.take().text == "-"));
  }
  return terms;
}

// The instruction that adds one term to a sum.
Arithmetic add_term(const Term& term, bool wide, const Line& line) {
  if (!term.is_product()) {
    if (wide || (!term.factors.empty() && term.factors[0].wide)) {
      throw line.error("a sum mixes single and double lengths");
    }
    Arithmetic op{.constant = term.constant, .subtract = term.negative};
    if (!term.factors.empty()) op.a = term.factors[0].place;
    return op;
  }
  const bool twice = wide && term.constant == 2;
  if (term.negative || (term.constant != 1 && !twice)) {
    throw line.error("a product can only be added, once or (at double length) twice");
  }
  Arithmetic op{.shape = wide ? Shape::full : Shape::low, .twice = twice};
  op.b = term.factors.back().place;
  if (!term.times_one) op.a = term.factors[0].place;
  return op;
}

}  // namespace

void Variables::declare(Line& line, int units) {
  const int unit = (free_unit_ + units - 1) / units * units;
  free_unit_ = unit + units;
  if (free_unit_ > first_table_unit) throw line.error("the working memory is full");
  declare_at(line, unit, units > long_units);
}

void Variables::declare_at(Line& line, int unit, bool wide) {
  const auto name = line.take().text;
  if (!globals_.emplace(name, Variable{{.id = unit}, wide}).second) {
    throw line.error(name + " is declared twice");
  }
}

std::optional<Variable> Variables::find(const Token& name) const {
  if (globals_.contains(name.text)) return globals_.at(name.text);
  const std::pair key{name.scope, name.text};
  if (temporaries_.contains(key)) return temporaries_.at(key);

  const bool upper = name.text.ends_with(".hi");
  if (!upper && !name.text.ends_with(".lo")) return std::nullopt;
  const auto whole = find({name.text.substr(0, name.text.rfind('.')), name.scope});
  if (!whole || !whole->wide) return std::nullopt;
  return Variable{{whole->place.temporary, whole->place.id, upper}};
}

Variable Variables::read(const Token& name, const Line& line) const {
  const auto variable = find(name);
  if (!variable) throw line.error(name.text + " has no value here");
  return *variable;
}

Variable Variables::write(const Token& name, bool wide, const Line& line) {
  const auto known = find(name);
  if (known && !known->place.temporary) {
    if (known->wide != wide) throw line.error(name.text + " has another length");
    return *known;
  }
  return temporaries_[{name.scope, name.text}] = {new_temporary(), wide};
}

std::vector<Arithmetic> translate_formula(Line& line, Variables& variables) {
  const bool test = line.accept("test");
  std::optional<Token> destination;
  if (line.peek(1) == "=") {
    destination = line.take();
    line.expect("=");
  } else if (!test) {
    throw line.error(line.peek(1) == "(" ? "no such macro" : "no such statement");
  }

  auto terms = read_sum(line, variables);
  const auto is_wide = [](const Term& term) {
    return term.is_product() || (term.is_variable() && term.factors[0].wide);
  };
  const bool wide = !line.accept("low") && std::any_of(terms.begin(), terms.end(), is_wide);
  const bool reduced = wide && line.accept("mod");

  std::vector<Arithmetic> ops;
  std::optional<Place> sum;
  const auto append = [&](Arithmetic op) {
    op.d = variables.new_temporary();
    ops.push_back(op);
    return op.d;
  };
  if (terms[0].is_variable() && terms[0].factors[0].wide == wide && (terms.size() > 1 || reduced)) {
    sum = terms[0].factors[0].place;
    terms.erase(terms.begin());
  }
  for (const Term& term : terms) {
    Arithmetic op = add_term(term, wide, line);
    op.c = sum;
    sum = append(op);
  }
  if (reduced) {  // Montgomery's reduction: (sum + (sum·m′ mod R)·m)/R
    const Token name = line.take();
    const Place inverse = variables.read({name.text + ".inv", name.scope}, line).place;
    const auto quotient = append({.shape = Shape::low, .a = sum, .b = inverse});
    append({.shape = Shape::high, .c = sum, .a = quotient, .b = variables.read(name, line).place});
  }

  Arithmetic& last = ops.back();
  last.test = test;
  last.d.reset();
  if (destination) last.d = variables.write(*destination, last.wide_d(), line).place;
  if (line.accept("if")) {
    last.write_when = line.choice({"no_carry", "carry"}) ? WriteWhen::carry : WriteWhen::no_carry;
    if (!last.d || last.d->temporary) throw line.error("only a global can be kept as it is");
  }
  if (test && (last.shape != Shape::linear || (last.a && last.constant != 1))) {
    throw line.error("only a plain sum or difference can be tested");
  }
  const auto overwrites = [&](const std::optional<Place>& factor) {
    return last.d && factor && last.d->temporary == factor->temporary && last.d->id == factor->id;
  };
  if ((last.shape == Shape::low || last.wide_d()) && (overwrites(last.a) || overwrites(last.b))) {
    throw line.error("an unreduced product cannot replace its factor");
  }
  return ops;
}

}  // namespace ucode::montgomery
