// What to synthesize.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace synth {

struct Config {
  std::string name;
  std::string top;
  std::map<std::string, std::string> parameters;  // the values are Verilog literals
  std::string mapping;                            // "flat" or "hier"
};

// Each of `parameters` is NAME=VALUE. A value that is a word becomes a string, with or without
// its quotes, so that it survives make and the shell. Throws on anything malformed.
Config make_config(const std::string& name, const std::string& top,
                   const std::vector<std::string>& parameters, const std::string& mapping);

// The Verilog of a module `pk_probe` that only instantiates the top, as `dut`.
std::string probe_verilog(const Config& config);

struct Module;

// The Verilog of a module `pk_registered`: the top, with a register on every port but `clk`.
std::string wrapper_verilog(const Config& config, const Module& top);

}  // namespace synth
