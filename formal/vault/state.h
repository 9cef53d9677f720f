// The terms that stand for numbers, and the memories that hold them.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "formal/vault/given.h"

namespace formal::vault {

struct Violation : std::runtime_error {
  using runtime_error::runtime_error;
};

inline void require(bool holds, const Text& otherwise) {
  if (!holds) throw Violation{otherwise};
}

struct Term {
  Text text;
  bool secret = false;
  std::set<int> runs{};  // the instructions that have computed it

  void include(const Term& part) {
    secret |= part.secret;
    runs.insert(part.runs.begin(), part.runs.end());
  }
};

inline Text list(const std::vector<Text>& parts) {
  Text all;
  for (const Text& part : parts) all += (all.empty() ? "" : ", ") + part;
  return all;
}

inline Text call(const Text& name, const std::vector<Text>& operands) {
  return name + "(" + list(operands) + ")";
}

struct Write {
  Place place;
  Term term;
};
using Memory = std::vector<Write>;  // the oldest first. What no write covers is stale

// All that is known after some instructions of one request.
struct State {
  int operation, pc = operation;
  std::map<Condition, bool> facts{{Condition::always, true}};
  std::map<int, int> longest{{m, 512}, {e, 512}, {p, 512}};
  bool has_32_bytes = false, armed = false;
  Memory work{}, record{}, result{};
  std::map<int, Memory> engines{};
  std::vector<Term> sum{}, receipt{};
  Text kind{};
  std::set<Text> spent{}, confirmed{};  // random bytes; what a check has compared

  bool knows(Condition condition, bool value = true) const {
    return facts.contains(condition) && facts.at(condition) == value;
  }
  bool creates() const { return operation >= seal && operation <= seal_derived; }

  int plain(int length) const { return length == m && has_32_bytes ? 32 : length; }
  int most_words(int length) const {
    const int bytes = is_number(length)         ? length
                      : length == twice_m       ? 2 * longest.at(m)
                      : length == blinded_bytes ? longest.at(m) * 3 / 2 + 2
                                                : longest.at(length);
    return (bytes + 3) / 4;
  }

  // The term that was written to just this place. Or else `{A, B@8}:LENGTH`, which has A, and over
  // it B from word 8 on, and zeros where a write of zeros lies below both.
  Term read(const Memory& memory, const Place& place) const {
    const int length = plain(place.length);
    std::bitset<record_words> open;
    for (int word = 0; word < most_words(length); ++word) open.set(word);
    Term whole;
    std::vector<Text> parts;
    for (size_t i = memory.size(); i-- > 0 && open.any();) {
      const auto& [written, term] = memory[i];
      const int offset = written.address - place.address, size = plain(written.length);
      const bool same = offset == 0 && size == length;
      bool shows = false;
      for (int word = std::max(offset, 0); word < std::min(offset + most_words(size), record_words);
           ++word) {
        shows |= open[word];
        if (is_number(size) || same) open.reset(word);
      }
      if (same && parts.empty()) return term;
      if (!shows) continue;
      whole.include(term);
      parts.push_back(offset == 0 || term.text == "0" ? term.text
                                                      : term.text + "@" + std::to_string(offset));
    }
    require(open.none(), "it may read a stale word");
    while (!parts.empty() && parts.back() == "0") parts.pop_back();
    std::ranges::reverse(parts);
    const Text size = is_number(length) ? std::to_string(length)
                                        : std::array{"m", "e", "p", "blinded", "2m"}.at(length - m);
    whole.text = parts.empty() ? "0" : "{" + list(parts) + "}:" + size;
    return whole;
  }
};

}  // namespace formal::vault
