// The seam between a Verilated class and sim::Model, which hides the class's type.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

class VerilatedContext;
class VerilatedVcdC;

namespace sim {

// Where Verilator keeps a port: `words` words of `word_size` bytes, the lowest first.
struct Port {
  const char* name;
  void* data;
  size_t word_size;
  size_t words;
  int width;
};

class Rtl {
 public:
  virtual ~Rtl() = default;
  virtual void eval() = 0;
  virtual void trace(VerilatedVcdC& wave) = 0;

  std::vector<Port> ports;
  // Brings all logic up to date with registers that were changed from outside. Few models have it.
  std::function<void()> settle;
};

// One entry of the registry for each model linked into the program.
struct RtlMaker {
  std::string name;
  std::function<std::unique_ptr<Rtl>(VerilatedContext&)> make;
};

}  // namespace sim
