// `make bench`: each engine registers its rows with sim::Register<Suite>, from
// synth/bench/engines/.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/registry.h"

namespace bench {

// What a row is compared with: so many copies of a configuration, each doing the operation.
struct Rival {
  std::string config, operation;
  int copies = 1;
};

struct Benchmark {
  // A synthesis configuration: ENGINE-PROFILE-BITS. A variant is a profile such as "paper-tjsf".
  std::string config;
  std::string operation;  // "B-163 k·P"
  // Runs the RTL. Its operands are fixed, because a test repeats it to check the manual.
  std::function<std::uint64_t()> cycles;
  std::optional<Rival> rival{};  // by default the same operation on baseline()
  std::string partner{};         // a configuration that does a part of the work, on the same clock

  std::string engine() const;
  std::string profile() const;
  std::string baseline() const;  // ENGINE-paper-BITS
};

using Suite = std::vector<Benchmark>;

// Every registered benchmark: by engine, size and operation, with `paper` ahead of its rivals.
std::vector<Benchmark> benchmarks();

}  // namespace bench
