// `make sim`: each engine registers its part with sim::Register<Part>.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "sim/base/registry.h"
#include "sim/base/setup.h"

namespace demo {

// One operation on a key that OpenSSL has just made.
struct Row {
  std::string engine;     // "ladder fast"
  std::string operation;  // "B-163 public key"
  uint64_t cycles;
  bool agrees;
  std::string oracle = "OpenSSL";  // what it agrees with
};

struct Part {
  int position;  // in the table, lowest first
  std::function<std::vector<Row>()> run;
};

// The engine of the accelerator's rows, and their set-up.
constexpr auto on_the_bus = "driver and bus";

inline sim::Setup prepared() {
  sim::Setup setup;
  setup.prepared = true;
  return setup;
}

}  // namespace demo
