#include "synth/pksynth/config.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "synth/pksynth/netlist.h"

namespace synth {
namespace {

bool is_word(std::string_view text, std::string_view also_allowed) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' ||
           also_allowed.find(c) != std::string_view::npos;
  });
}

std::string to_literal(std::string value) {
  std::erase(value, '\\');
  const bool is_bare_string = std::isalpha(static_cast<unsigned char>(value.front())) != 0;
  return is_bare_string ? fmt::format("\"{}\"", value) : value;
}

std::string instance(const Config& config, const std::vector<std::string>& connections) {
  std::vector<std::string> overrides;
  overrides.reserve(config.parameters.size());
  for (const auto& [name, value] : config.parameters) {
    overrides.push_back(fmt::format(".{}({})", name, value));
  }
  return fmt::format("  {} {}dut ({});\n", config.top,
                     overrides.empty() ? "" : fmt::format("#({}) ", fmt::join(overrides, ", ")),
                     fmt::join(connections, ", "));
}

}  // namespace

Config make_config(const std::string& name, const std::string& top,
                   const std::vector<std::string>& parameters, const std::string& mapping) {
  if (!is_word(top, "")) throw std::runtime_error(fmt::format("'{}' is no module name", top));
  if (!is_word(name, "-+=.") || name.starts_with('.')) {
    throw std::runtime_error(fmt::format("'{}' cannot name a configuration", name));
  }
  if (mapping != "flat" && mapping != "hier") {
    throw std::runtime_error(fmt::format("the mapping is flat or hier, not '{}'", mapping));
  }
  Config config{name, top, {}, mapping};
  for (const auto& parameter : parameters) {
    const auto equals = parameter.find('=');
    if (equals == std::string::npos || !is_word(parameter.substr(0, equals), "") ||
        parameter.find_first_not_of('\\', equals + 1) == std::string::npos) {
      throw std::runtime_error(fmt::format("a parameter is NAME=VALUE, not '{}'", parameter));
    }
    config.parameters[parameter.substr(0, equals)] = to_literal(parameter.substr(equals + 1));
  }
  return config;
}

std::string probe_verilog(const Config& config) {
  return fmt::format("module pk_probe;\n{}endmodule\n", instance(config, {}));
}

std::string wrapper_verilog(const Config& config, const Module& top) {
  if (!top.inouts.empty()) {
    throw std::runtime_error(fmt::format("cannot register the inout port {}", top.inouts[0].name));
  }
  std::vector<std::string> pins{"input wire clk"};
  std::vector<std::string> connections;
  std::string body;
  for (const auto& port : top.inputs) {
    if (port.name == "clk") {
      connections.emplace_back(".clk(clk)");
      continue;
    }
    const auto msb = port.nets.size() - 1;
    pins.push_back(fmt::format("input wire [{}:0] pin_{}", msb, port.name));
    connections.push_back(fmt::format(".{0}(in_{0}_q)", port.name));
    body += fmt::format("  reg [{0}:0] in_{1}_q;\n  always @(posedge clk) in_{1}_q <= pin_{1};\n",
                        msb, port.name);
  }
  for (const auto& port : top.outputs) {
    const auto msb = port.nets.size() - 1;
    pins.push_back(fmt::format("output reg [{}:0] out_{}_q", msb, port.name));
    connections.push_back(fmt::format(".{0}(out_{0}_d)", port.name));
    body +=
        fmt::format("  wire [{0}:0] out_{1}_d;\n  always @(posedge clk) out_{1}_q <= out_{1}_d;\n",
                    msb, port.name);
  }
  return fmt::format("module pk_registered (\n  {}\n);\n{}{}endmodule\n", fmt::join(pins, ",\n  "),
                     body, instance(config, connections));
}

}  // namespace synth
