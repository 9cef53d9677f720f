// The constants of a Verilog file, for the generators whose source is the RTL.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ucode/common/source.h"

namespace ucode {

struct Constant {
  std::string name;
  uint32_t value;
  std::string comment;  // after it on its line, and on the lines below that continue that
};

// Each NAME = NUMBER in the file, in order. One that is given by an expression is left out.
std::vector<Constant> verilog_constants(const SourceFile& file);

// Throws std::runtime_error if the file has no such constant.
uint32_t verilog_constant(const SourceFile& file, const std::string& name);

}  // namespace ucode
