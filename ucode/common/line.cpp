#include "ucode/common/line.h"

#include <algorithm>
#include <cctype>

namespace ucode {

namespace {

bool in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.'; }

bool belong_together(char first, char second) {
  return (in_word(first) && in_word(second)) || ((first == '=' || first == '!') && second == '=');
}

}  // namespace

Line::Line(std::string where, const std::string& source)
    : where_{std::move(where)},
      source_{source.substr(std::min(source.find_first_not_of(" \t"), source.size()))} {
  for (size_t i = 0; i < source.size() && source[i] != '#'; ++i) {
    if (std::isspace(static_cast<unsigned char>(source[i]))) continue;
    if (i == 0 || !belong_together(source[i - 1], source[i])) tokens_.emplace_back();
    tokens_.back().text += source[i];
  }
}

Line Line::with_tokens(std::vector<Token> tokens) const {
  Line line = *this;
  line.tokens_ = std::move(tokens);
  line.expanded_ = true;
  return line;
}

std::string Line::text() const {
  std::string text;
  for (const Token& token : tokens_) text += (text.empty() ? "" : " ") + token.text;
  return text;
}

std::runtime_error Line::error(const std::string& message) const {
  return std::runtime_error{where_ + ": " + message + (expanded_ ? " in `" + text() + "`" : "")};
}

std::string Line::peek(size_t ahead) const {
  return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead].text : "";
}

bool Line::at_number() const {
  return !done() && peek().find_first_not_of("0123456789") == std::string::npos;
}

bool Line::accept(const std::string& text) {
  if (peek() != text) return false;
  ++next_;
  return true;
}

Token Line::take() {
  if (done()) throw error("the line ends too early");
  return tokens_[next_++];
}

void Line::expect(const std::string& text) {
  if (!accept(text)) throw error("expected '" + text + "'");
}

void Line::expect_end() const {
  if (!done()) throw error("unexpected '" + peek() + "'");
}

int Line::number(int max) {
  constexpr size_t max_digits = 9;
  if (!at_number() || peek().size() > max_digits || std::stoi(peek()) > max) {
    throw error("expected a number up to " + std::to_string(max));
  }
  return std::stoi(take().text);
}

int Line::choice(const std::vector<std::string>& words) {
  const auto word = take().text;
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) throw error("unexpected '" + word + "'");
  return static_cast<int>(found - words.begin());
}

}  // namespace ucode
