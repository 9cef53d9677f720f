// a^16 in GF(2^163), as two levels of sums of six.
#pragma once

#include <string>

namespace ucode::gf2m {

std::string sixteenth_power_verilog();

}  // namespace ucode::gf2m
