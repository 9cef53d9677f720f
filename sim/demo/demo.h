// `make sim`: each engine registers its part with sim::Register<Part>.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "sim/base/registry.h"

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

}  // namespace demo
