#include "ucode/gf2m/program.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

namespace ucode::gf2m {

namespace {

using Kind = Expression::Kind;

using Tokens = std::vector<std::string>;

bool in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

Tokens tokens_of(const std::string& line) {
  Tokens tokens;
  for (size_t i = 0; i < line.size() && line[i] != '#'; ++i) {
    if (std::isspace(static_cast<unsigned char>(line[i])) != 0) continue;
    if (i == 0 || !in_word(line[i]) || !in_word(line[i - 1])) tokens.emplace_back();
    tokens.back() += line[i];
  }
  return tokens;
}

// Recursive descent over one line.
class Line {
 public:
  Line(Tokens tokens, std::string place) : place_{std::move(place)}, tokens_{std::move(tokens)} {}

  void add_to(Program& program) {
    if (at_end()) return;
    if (take("input")) {
      while (!at_end()) program.inputs.push_back(name());
    } else if (take("routine")) {
      program.routines.push_back({name()});
    } else if (take("loop")) {
      program.routines.push_back({name(), true});
    } else if (take("choose")) {
      const std::string target = name();
      expect("=");
      program.choices.push_back({target, {name(), name()}});
    } else if (program.routines.empty()) {
      fail("a statement outside a routine");
    } else {
      program.routines.back().statements.push_back(statement(program));
    }
    if (!at_end()) fail("unexpected '" + tokens_[next_] + "'");
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw std::runtime_error{place_ + ": " + message};
  }

  bool at_end() const { return next_ == tokens_.size(); }

  bool take(const std::string& token) {
    const bool found = !at_end() && tokens_[next_] == token;
    next_ += found ? 1 : 0;
    return found;
  }

  void expect(const std::string& token) {
    if (!take(token)) fail("expected '" + token + "'");
  }

  std::string name() {
    if (at_end() || std::isalpha(static_cast<unsigned char>(tokens_[next_][0])) == 0) {
      fail("expected a name");
    }
    std::string whole = tokens_[next_++];
    while (take(".")) {
      if (at_end() || !in_word(tokens_[next_][0])) fail("expected a word after '.'");
      whole += "." + tokens_[next_++];
    }
    return whole;
  }

  Statement statement(Program& program) {
    if (take("output")) {
      Expression first = sum();
      expect(",");
      return {Statement::Kind::output, "", {std::move(first), sum()}, place_};
    }
    const bool is_flag = take("flag");
    const std::string target = name();
    expect("=");
    auto& flags = program.flags;
    if (is_flag && std::find(flags.begin(), flags.end(), target) == flags.end()) {
      flags.push_back(target);
    }
    return {is_flag ? Statement::Kind::flag : Statement::Kind::assign, target, {sum()}, place_};
  }

  Expression sum() {
    Expression whole{Kind::sum, {product()}};
    while (take("+")) whole.operands.push_back(product());
    return whole.operands.size() == 1 ? whole.operands.front() : whole;
  }

  Expression product() {
    Expression left = power();
    while (take("*")) left = {Kind::product, {left, power()}};
    return left;
  }

  Expression power() {
    Expression base = atom();
    if (!take("^")) return base;
    if (take("-")) {
      expect("1");
      return {Kind::inverse, {base}};
    }
    const unsigned long exponent =
        at_end() ? 0 : std::strtoul(tokens_[next_++].c_str(), nullptr, 10);
    if (!std::has_single_bit(exponent)) fail("an exponent is -1 or a power of two");
    return {Kind::power, {base}, "", std::countr_zero(exponent)};
  }

  Expression atom() {
    if (take("(")) return bracketed();
    if (take("0") || take("1")) return {Kind::variable, {}, tokens_[next_ - 1]};
    Expression named{Kind::variable, {}, name()};
    if (take("(")) named.operands.push_back(bracketed());
    return named;
  }

  Expression bracketed() {
    Expression inner = sum();
    expect(")");
    return inner;
  }

  std::string place_;
  Tokens tokens_;
  size_t next_ = 0;
};

std::string read_text(const std::string& file) {
  const std::ifstream in{file};
  if (!in) throw std::runtime_error{"cannot read " + file};
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

// Expands includes and macros, and parses the lines that result.
class Reader {
 public:
  Program program;

  void add_file(const std::string& text, const std::string& file, bool is_included) {
    std::istringstream lines{text};
    int number = 0;
    Macro* open = nullptr;
    for (std::string line; std::getline(lines, line);) {
      const std::string place = file + ":" + std::to_string(++number);
      const Tokens tokens = tokens_of(line);
      if (tokens.empty()) continue;
      if (open != nullptr && tokens == Tokens{"end"}) {
        open = nullptr;
      } else if (open != nullptr) {
        open->lines.emplace_back(tokens, place);
      } else if (tokens.size() > 1 && tokens[0] == "macro") {
        open = &(macros_[tokens[1]] = Macro{{tokens.begin() + 2, tokens.end()}});
      } else if (tokens.size() == 2 && tokens[0] == "include") {
        if (is_included) throw std::runtime_error{place + ": an include within an include"};
        const auto other = std::filesystem::path{file}.replace_filename(tokens[1] + ".uc").string();
        add_file(read_text(other), other, true);
      } else {
        add_line(tokens, place, 0);
      }
    }
    if (open != nullptr) throw std::runtime_error{file + ": a macro has no end"};
  }

 private:
  struct Macro {
    Tokens parameters;
    std::vector<std::pair<Tokens, std::string>> lines{};  // each with its place
  };

  void add_line(const Tokens& tokens, const std::string& place, size_t depth) {
    const auto macro = macros_.find(tokens[0]);
    if (macro == macros_.end()) return Line{tokens, place}.add_to(program);

    const auto& [parameters, lines] = macro->second;
    if (tokens.size() != parameters.size() + 1) {
      throw std::runtime_error{place + ": " + tokens[0] + " takes " +
                               std::to_string(parameters.size()) + " words"};
    }
    if (depth == macros_.size()) throw std::runtime_error{place + ": a macro uses itself"};
    for (auto [body, body_place] : lines) {
      for (std::string& token : body) {
        const auto found = std::find(parameters.begin(), parameters.end(), token);
        if (found != parameters.end()) token = tokens[1 + (found - parameters.begin())];
      }
      add_line(body, body_place, depth + 1);
    }
  }

  std::map<std::string, Macro> macros_;
};

}  // namespace

Program parse_program(const std::string& text, const std::string& file) {
  Reader reader;
  reader.add_file(text, file, false);
  if (reader.program.routines.empty()) throw std::runtime_error{file + ": no routine"};
  return reader.program;
}

Program read_program(const std::string& file) { return parse_program(read_text(file), file); }

}  // namespace ucode::gf2m
