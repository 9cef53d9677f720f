#include "ucode/common/source.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace ucode {

namespace {

constexpr int max_depth = 8;  // of macros, and of includes

// (a, b, c)
std::vector<Token> read_list(Line& line) {
  std::vector<Token> list;
  line.expect("(");
  if (line.peek() != ")") {
    do {
      list.push_back(line.take());
    } while (line.accept(","));
  }
  line.expect(")");
  line.expect_end();
  return list;
}

// A parameter stands for a whole word, or for a part of one that a dot follows: P.x, table.n.S.
Token substitute(const Token& token, const std::map<std::string, Token>& arguments, int scope) {
  if (arguments.contains(token.text)) return arguments.at(token.text);
  Token result{"", scope};
  size_t start = 0;
  for (size_t dot = 0; (dot = token.text.find('.', start)) != std::string::npos; start = dot + 1) {
    const std::string part = token.text.substr(start, dot - start);
    const auto argument = arguments.find(part);
    if (argument != arguments.end() && start == 0) result.scope = argument->second.scope;
    result.text += (argument == arguments.end() ? part : argument->second.text) + ".";
  }
  result.text += token.text.substr(start);
  return result;
}

class Reader {
 public:
  void add_file(const SourceFile& file, int depth) {
    std::istringstream text{file.text};
    Macro* open = nullptr;
    int number = 0;
    for (std::string source; std::getline(text, source);) {
      Line line{file.name + ":" + std::to_string(++number), source};
      if (line.done()) continue;
      if (line.accept("macro")) {
        const auto name = line.take().text;
        if (open != nullptr || macros_.contains(name)) throw line.error("cannot define " + name);
        open = &macros_[name];
        open->parameters = read_list(line);
      } else if (open != nullptr && line.accept("end")) {
        line.expect_end();
        open = nullptr;
      } else if (open != nullptr) {
        open->body.push_back(line);
      } else if (line.accept("include")) {
        if (depth == max_depth) throw line.error("includes nest too deeply");
        const auto path =
            std::filesystem::path{file.name}.replace_filename(line.take().text + ".uc");
        line.expect_end();
        add_file(read_source(path), depth + 1);
      } else {
        add_line(line, 0);
      }
    }
    if (open != nullptr) throw std::runtime_error{file.name + ": a macro has no end"};
  }

  std::vector<Line> lines;

 private:
  struct Macro {
    std::vector<Token> parameters;
    std::vector<Line> body;
  };

  void add_line(Line line, int depth) {
    if (line.peek(1) != "(" || !macros_.contains(line.peek())) return lines.push_back(line);

    const std::string name = line.take().text;
    const auto& [parameters, body] = macros_.at(name);
    if (depth == max_depth) throw line.error("macros nest too deeply");
    const auto given = read_list(line);
    if (given.size() != parameters.size())
      throw line.error("wrong number of arguments for " + name);
    std::map<std::string, Token> arguments;
    for (size_t i = 0; i < given.size(); ++i) arguments[parameters[i].text] = given[i];

    const int scope = ++scopes_;
    for (const Line& inner : body) {
      std::vector<Token> tokens = inner.tokens();
      for (Token& token : tokens) token = substitute(token, arguments, scope);
      add_line(inner.with_tokens(tokens), depth + 1);
    }
  }

  std::map<std::string, Macro> macros_;
  int scopes_ = 0;
};

}  // namespace

SourceFile read_source(const std::string& path) {
  const std::ifstream in{path};
  if (!in) throw std::runtime_error{"cannot read " + path};
  std::ostringstream text;
  text << in.rdbuf();
  return {path, text.str()};
}

std::vector<Line> read_lines(const std::vector<SourceFile>& files) {
  Reader reader;
  for (const SourceFile& file : files) reader.add_file(file, 0);
  return reader.lines;
}

}  // namespace ucode
