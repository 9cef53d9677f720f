// A JSON document whose values know their lines, read within limits.
#pragma once

#include <string>
#include <vector>

namespace sim::vectors {

struct Json {
  enum class Type { null, word, string, array, object };  // a word is a number, true or false

  Type type;
  int line;
  std::string key{};   // in an object
  std::string text{};  // of a word or a string
  std::vector<Json> items{};
};

// Throws Error (bad_input), with `file` and a line, for text that is no JSON, is nested more than
// 32 deep, or has over two million values.
Json parse_json(const std::string& text, const std::string& file);

}  // namespace sim::vectors
