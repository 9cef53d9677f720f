// A design as Yosys's `write_json` describes it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace synth {

// Yosys numbers one-bit nets from 2.
using Net = int;
inline constexpr Net no_net = 0;  // a constant

struct Port {
  std::string name;
  std::vector<Net> nets;  // least significant first
};

struct Cell {
  std::string name;
  std::string type;
  std::vector<Port> ports;
  std::map<std::string, std::string, std::less<>> parameters;  // without memory and LUT contents

  // The nets of a port; none if it is not connected.
  const std::vector<Net>& nets(std::string_view port) const;
  int number(std::string_view parameter, int otherwise = 0) const;
  std::string text(std::string_view parameter, std::string_view otherwise) const;
};

struct Module {
  std::string source;  // the file that defines it
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::vector<Port> inouts;
  std::vector<Cell> cells;
  std::vector<std::string> net_names;  // by net: of its names, the one that tells a reader most
};

using Design = std::map<std::string, Module, std::less<>>;

// Reads one cell at a time, because the JSON tree of a large engine would take gigabytes.
Design read_design(const std::filesystem::path& json_file);

}  // namespace synth
