#include "ucode/montgomery/formula.h"

#include <algorithm>

namespace ucode::montgomery {

namespace {

// What keeps a sum within the bounds of rtl/montgomery/pk_mont_fold.v.
constexpr size_t max_folded_terms = 16;

// ± constant · factors
struct Term {
  bool negative = false;
  SignedBy signed_by = SignedBy::none;
  int constant = 1;
  std::vector<Variable> factors{};
  bool times_one = false;  // x * 1, which is a product

  bool is_product() const { return factors.size() == 2 || times_one; }
  bool is_positive() const { return !negative && signed_by == SignedBy::none; }
  bool is_variable() const {
    return is_positive() && constant == 1 && factors.size() == 1 && !times_one;
  }
  bool can_be_addend() const { return is_variable() && factors[0].place.common(); }
  bool is_wide() const { return is_product() || (is_variable() && factors[0].wide); }
};

Term read_term(Line& line, const Variables& variables, bool negative) {
  Term term{.negative = negative};
  if (line.at_number()) {
    term.constant = line.number(Arithmetic::max_constant);
    if (!line.accept("*")) return term;
  } else if (line.peek() == "sign" || line.peek() == "second_sign") {
    term.signed_by = line.take().text == "sign" ? SignedBy::first : SignedBy::second;
    line.expect("*");
  }
  term.factors.push_back(variables.read(line.take(), line));
  if (line.accept("*")) {
    term.times_one = line.accept("1");
    if (!term.times_one) term.factors.push_back(variables.read(line.take(), line));
  }
  const auto wide = [](const Variable& factor) { return factor.wide; };
  if (!term.is_variable() && std::ranges::any_of(term.factors, wide)) {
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

// An instruction with the term's factors and sign.
Arithmetic multiply(const Term& term, Shape shape, const Line& line) {
  Arithmetic op{.shape = shape, .subtract = term.negative, .signed_by = term.signed_by};
  if (!term.factors.empty()) op.b = term.factors.back().place;
  if (term.factors.size() < 2) {
    op.constant = term.constant;
    return op;
  }
  op.a = term.factors[0].place;
  if (!op.a->common()) std::swap(op.a, op.b);
  if (!op.a->common()) throw line.error("only one factor can be kept, or an entry of a table");
  op.twice = term.constant == 2;
  if (term.constant != 1 && !op.twice) throw line.error("a product can be taken once or twice");
  return op;
}

// The instruction that adds one term to a sum.
Arithmetic add_term(const Term& term, bool wide, const Line& line) {
  if (term.is_product()) return multiply(term, wide ? Shape::full : Shape::low, line);
  if (wide || term.is_wide()) throw line.error("a sum mixes single and double lengths");
  return multiply(term, Shape::linear, line);
}

std::optional<Token> read_destination(Line& line, bool optional) {
  if (line.peek(1) != "=") {
    if (optional) return std::nullopt;
    throw line.error(line.peek(1) == "(" ? "no such macro" : "no such statement");
  }
  Token name = line.take();
  line.expect("=");
  return name;
}

}  // namespace

std::vector<Arithmetic> translate_formula(Line& line, Variables& variables) {
  const bool test = line.accept("test");
  const auto destination = read_destination(line, test);
  auto terms = read_sum(line, variables);
  const bool wide = !line.accept("low") && std::ranges::any_of(terms, &Term::is_wide);
  const bool reduced = wide && line.accept("mod");

  std::vector<Arithmetic> ops;
  std::optional<Place> sum;
  const auto append = [&](Arithmetic op) {
    op.d = variables.new_temporary();
    ops.push_back(op);
    return op.d;
  };
  if (terms[0].can_be_addend() && terms[0].factors[0].wide == wide &&
      (terms.size() > 1 || reduced)) {
    sum = terms[0].factors[0].place;
    terms.erase(terms.begin());
  }
  if (wide && !sum && !std::ranges::all_of(terms, &Term::is_positive)) {
    throw line.error("a product can only be subtracted from a double-length variable");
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
  if (test && (last.shape != Shape::linear || (last.b && last.constant != 1))) {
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

std::vector<Arithmetic> translate_folded(Line& line, Variables& variables, Prime prime) {
  const Token destination = *read_destination(line, false);
  auto terms = read_sum(line, variables);
  if (line.accept("mod")) line.take();
  if (terms.size() > max_folded_terms) throw line.error("too many terms to fold");

  // The only double-length values here are multiples of the modulus.
  if (!terms[0].is_product() && terms[0].is_wide()) terms.erase(terms.begin());
  if (terms.size() == 1 && terms[0].is_variable() &&
      variables.rename(destination, terms[0].factors[0])) {
    return {};
  }
  std::optional<Place> addend;
  if (terms.size() > 1 && terms[0].can_be_addend()) {
    addend = terms[0].factors[0].place;
    terms.erase(terms.begin());
  }

  // The hardware negates what it has summed so far. So the last term is positive, and a term with a
  // digit's sign is the first of two.
  std::stable_partition(terms.begin(), terms.end(),
                        [](const Term& term) { return !term.is_positive(); });
  if (terms.empty() || !terms.back().is_positive()) terms.push_back({.constant = 0});
  std::vector<Arithmetic> ops;
  for (size_t i = 0; i < terms.size(); ++i) {
    Arithmetic op = multiply(terms[i], Shape::low, line);
    op.fold = true;
    op.prime = prime;
    op.subtract = terms[i].negative && terms[i + 1].is_positive();
    if (op.signed_by != SignedBy::none && (i != 0 || !terms[1].is_positive())) {
      throw line.error("beside a digit's sign, a folded sum has no other");
    }
    ops.push_back(op);
  }
  ops.back().c = addend;
  ops.back().d = variables.write(destination, false, line).place;
  return ops;
}

}  // namespace ucode::montgomery
