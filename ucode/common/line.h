// A line of microcode as tokens, which a language's parser reads from left to right.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace ucode {

// A word of letters, digits, underscores and dots; == or !=; or any other one character.
struct Token {
  std::string text;
  int scope = 0;  // each use of a macro has its own. A language may keep names apart by it
};

class Line {
 public:
  // `where` is "file:line". A # starts a comment.
  Line(std::string where, const std::string& source);
  // A line of a macro, with its arguments put in.
  Line with_tokens(std::vector<Token> tokens) const;

  const std::vector<Token>& tokens() const { return tokens_; }
  const std::string& where() const { return where_; }
  // As it was written, without its indentation.
  const std::string& source() const { return source_; }
  // The tokens, with a space between them.
  std::string text() const;
  std::runtime_error error(const std::string& message) const;

  bool done() const { return next_ == tokens_.size(); }
  // The text of a token that is yet to be taken; empty beyond the end.
  std::string peek(size_t ahead = 0) const;
  bool at_number() const;
  bool accept(const std::string& text);

  // These throw if the line holds something else.
  Token take();
  void expect(const std::string& text);
  void expect_end() const;
  int number(int max);
  // The position of the next token among `words`.
  int choice(const std::vector<std::string>& words);

 private:
  std::string where_, source_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  bool expanded_ = false;
};

}  // namespace ucode
