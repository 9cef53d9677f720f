// Lists that fill themselves at start-up, so that an engine's files are all that it takes to add
// its commands, record kinds and demonstration rows to a program.
#pragma once

#include <utility>
#include <vector>

namespace sim {

template <class Entry>
std::vector<Entry>& registry() {
  static std::vector<Entry> entries;
  return entries;
}

// A constant of this type at namespace scope adds one entry.
template <class Entry>
struct Register {
  explicit Register(Entry entry) { registry<Entry>().push_back(std::move(entry)); }
};

}  // namespace sim
