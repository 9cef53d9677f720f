// Lists that fill themselves at start-up, so that one file is all that it takes to add a model, a
// command, a kind of record or rows of the demonstration to a program.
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
