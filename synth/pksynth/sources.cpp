#include "synth/pksynth/sources.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <stdexcept>

#include "sim/base/files.h"

namespace synth {
namespace {

namespace fs = std::filesystem;

// The length of the string or comment at the start of `text`, or else 1.
std::size_t token_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (!text.starts_with('"')) return 1;
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

// Yosys obeys a comment that starts with "synthesis" or "synopsys".
bool is_plain_comment(std::string_view token) {
  if (!token.starts_with("//") && !token.starts_with("/*")) return false;
  const auto body = token.substr(std::min(token.find_first_not_of(" \t", 2), token.size()));
  return !body.starts_with("synthesis") && !body.starts_with("synopsys");
}

std::set<std::string> words_of(const std::string& code) {
  std::set<std::string> words;
  std::string word;
  for (const char c : code + ' ') {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
      word += c;
    } else if (!word.empty()) {
      words.insert(word);
      word.clear();
    }
  }
  return words;
}

}  // namespace

std::string strip_verilog(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

  std::string code;
  char gap = 0;  // what stands for the comments and white space since the last token
  while (!text.empty()) {
    const auto token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    if (token == "\n") {
      gap = '\n';  // it ends a compiler directive
    } else if (token == " " || token == "\t" || token == "\r" || is_plain_comment(token)) {
      if (gap == 0) gap = ' ';
    } else {
      if (gap != 0 && !code.empty()) code += gap;
      gap = 0;
      code += token;
    }
  }
  return code + '\n';
}

std::string digest(std::string_view text) {
  const std::vector<unsigned char> bytes(text.begin(), text.end());
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256(bytes.data(), bytes.size(), hash.data());
  return fmt::format("{:02x}", fmt::join(hash.begin(), hash.begin() + 8, ""));
}

Sources::Sources(const std::vector<fs::path>& places) {
  for (const auto& place : places) {
    if (!fs::is_directory(place)) {
      add(place);
      continue;
    }
    for (const auto& entry : fs::recursive_directory_iterator{place}) {
      if (entry.is_regular_file() && entry.path().extension() == ".v") add(entry.path());
    }
  }
}

void Sources::add(const fs::path& path) {
  const File file{fs::absolute(path), strip_verilog(sim::read_file(path))};
  const auto& known = files_.try_emplace(path.filename(), file).first->second;
  if (known.code != file.code) {
    throw std::runtime_error(
        fmt::format("{} and {} have the same name", known.path.string(), file.path.string()));
  }
}

std::vector<std::string> Sources::reachable_from(const std::string& top) const {
  std::vector<std::string> names{top + ".v"};
  if (!has(names.front())) {
    throw std::runtime_error(fmt::format("no module {0}: the sources have no file {0}.v", top));
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const auto& word : words_of(at(names[i]).code)) {
      const auto name = word + ".v";
      if (has(name) && std::find(names.begin(), names.end(), name) == names.end()) {
        names.push_back(name);
      }
    }
  }
  return names;
}

}  // namespace synth
